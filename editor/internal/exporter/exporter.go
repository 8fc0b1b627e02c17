// Package exporter is the dialog that exports a game from the editor. The export runs on a goroutine,
// so the user may go on working.
//
// Widgets have ids under "export".
package exporter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/export"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

const dialogWidth = 560

// Files is the project's files, with their unsaved edits.
type Files interface {
	Bytes(path string) []byte
	Store() *project.Store
}

// Choices are what the user has set in the dialog.
type Choices struct {
	Target export.Target `json:",omitempty"` // "" is this system
	Folder string        `json:",omitempty"` // as typed; "" is the default
	Zip    bool          `json:",omitempty"`
	Editor bool          `json:",omitempty"`
}

// An Exporter exports one session's project, once at a time.
type Exporter struct {
	Choices

	s       *session.Session
	files   Files
	open    bool
	job     *job   // nil unless an export is running
	summary string // of an export that has just succeeded
	failure error  // of the last export, until the choices change
}

// A job is an export that is running. Its results may be read once done is closed.
type job struct {
	cancel  context.CancelFunc
	done    chan struct{}
	step    atomic.Pointer[string]
	ticks   int
	summary string
	err     error
}

// New makes an exporter, with its dialog closed.
func New(s *session.Session, files Files) *Exporter { return &Exporter{s: s, files: files} }

// Open shows the dialog, or the progress of an export that is running.
func (x *Exporter) Open() { x.open, x.summary, x.failure = true, "", nil }

// Close stops any export, and waits for it to end.
func (x *Exporter) Close() {
	if x.job != nil {
		x.job.cancel()
		<-x.job.done
	}
}

// Update draws the dialog if it is open, and reports an export that has ended. Call it in every tick.
func (x *Exporter) Update(u *ui.UI) {
	x.collect(u)
	switch {
	case !x.open:
	case x.job != nil:
		x.drawProgress(u)
	case x.summary != "":
		x.open = u.Dialog("export/done", ui.Dialog{Title: "The game is exported", Text: x.summary, Buttons: []string{"Close"}, Width: dialogWidth}) < 0
	default:
		x.drawChoices(u)
	}
}

func (x *Exporter) collect(u *ui.UI) {
	j := x.job
	if j == nil {
		return
	}
	j.ticks++
	select {
	case <-j.done:
	default:
		return
	}
	j.cancel()
	x.job, x.summary, x.failure = nil, j.summary, j.err
	switch {
	case x.open:
	case j.err != nil:
		u.Toast("The export failed. "+ui.Sentence(j.err), theme.Failure)
	default:
		u.Toast(j.summary, theme.Success)
	}
}

func (x *Exporter) target() export.Target { return cmp.Or(x.Target, export.Host()) }

// folder is where exports go. A relative one starts from the project's, or else from the working folder.
func (x *Exporter) folder() string {
	typed := ui.ExpandHome(cmp.Or(strings.TrimSpace(x.Folder), "exports"))
	if filepath.IsAbs(typed) {
		return typed
	}
	joined := filepath.Join(x.files.Store().Folder.Path, typed)
	absolute, _ := filepath.Abs(joined) // Without a working folder, the export says what is wrong.
	return cmp.Or(absolute, joined)
}

// out is the path to export to. Its name has the target, so that one folder can hold them all.
func (x *Exporter) out() string {
	name := saves.Slug(x.s.Content().Settings.Title) + "-" + saves.Slug(x.target().Title())
	if x.Zip {
		name += ".zip"
	}
	return filepath.Join(x.folder(), name)
}

// obstacle says why the game cannot be exported as chosen, or returns nil.
func (x *Exporter) obstacle() error {
	if x.s.Content().Problems.HasErrors() {
		return errors.New("the project has errors. Fix those in Problems first")
	}
	if root := x.files.Store().Folder.Path; root != "" {
		inside, _ := filepath.Rel(root, x.folder())
		if top, _, _ := strings.Cut(filepath.ToSlash(inside), "/"); top == project.AssetsDir || top == project.ScenesDir {
			return fmt.Errorf("choose a folder outside %s/, or the export becomes a part of the game", top)
		}
	}
	return nil
}

func (x *Exporter) start() {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{cancel: cancel, done: make(chan struct{})}
	j.step.Store(new("Packing the game."))
	request := export.Request{Content: x.s.Content(), Target: x.target(), Editor: x.Editor, Progress: func(step string) { j.step.Store(&step) }}
	for _, path := range request.Content.Paths() {
		request.Files = append(request.Files, project.Change{Path: path, Data: x.files.Bytes(path)})
	}
	out := x.out()
	go func() {
		defer close(j.done)
		j.summary, j.err = export.Write(ctx, request, out)
		if j.err != nil && ctx.Err() != nil {
			j.err = errors.New("the export was stopped")
		}
	}()
	x.job = j
}

func (x *Exporter) drawProgress(u *ui.UI) {
	const ticksPerSecond = 60
	j := x.job
	body := func(r ui.Rect) {
		u.Label(ui.CutRight(&r, 44), fmt.Sprintf("%d s", j.ticks/ticksPerSecond), theme.Dim().Right())
		u.BusyBar(r)
	}
	dialog := ui.Dialog{
		Title: "Exporting for " + x.target().Title(), Text: *j.step.Load(), Width: dialogWidth,
		Buttons: []string{"Go on working", "Stop"}, Body: body, BodyHeight: 20,
	}
	switch u.Dialog("export/progress", dialog) {
	case 0:
		x.open = false
	case 1:
		j.cancel()
	}
}

func (x *Exporter) drawChoices(u *ui.UI) {
	const lineHeight, lines = theme.RowHeight + 6, 4
	note, style := "It is written to "+x.out()+", with any edits that you have not saved.", theme.Dim()
	obstacle := x.obstacle()
	if err := cmp.Or(obstacle, x.failure); err != nil {
		note, style.Color = ui.Sentence(err), theme.Failure
	}
	before := x.Choices
	body := func(r ui.Rect) {
		line := func(label string) ui.Rect {
			row := ui.Inset(ui.CutTop(&r, lineHeight), 0, 3)
			u.Label(ui.CutLeft(&row, 72), label, theme.Dim())
			return row
		}
		x.drawTarget(u, line("For"))
		if typed := u.TextField("export/folder", line("Folder"), x.Folder, ui.TextOptions{Placeholder: "exports"}); typed.Changed {
			x.Folder = typed.Text
		}
		x.Zip = x.Zip != u.Checkbox("export/zip", line(""), "As a zip file, which itch.io takes", x.Zip)
		x.Editor = x.Editor != u.Checkbox("export/editor", line(""), "Let players open the editor with F1", x.Editor)
		ui.CutTop(&r, theme.Gap)
		u.Paragraph(r, note, style)
	}
	noteHeight := max(u.ParagraphHeight(note, style, dialogWidth-2*ui.DialogMargin), 2*style.LineHeight())
	chosen := u.Dialog("export", ui.Dialog{
		Title: "Export the game", Buttons: []string{"Export", "Cancel"}, Invalid: obstacle != nil,
		Width: dialogWidth, Body: body, BodyHeight: lines*lineHeight + theme.Gap + noteHeight,
	})
	if x.Choices != before {
		x.failure = nil
	}
	switch chosen {
	case 0:
		x.start()
	case 1:
		x.open = false
	}
}

func (x *Exporter) drawTarget(u *ui.UI, r ui.Rect) {
	targets := export.Targets()
	if !slices.Contains(targets, export.Host()) {
		targets = append(targets, export.Host())
	}
	choices := make([]ui.Choice, len(targets))
	for i, t := range targets {
		choices[i].Label = t.Title()
		if t == export.Host() {
			choices[i].Summary = "this computer"
		}
	}
	if title, picked := u.Picker("export/target", r, x.target().Title(), ui.PickerOptions{Choices: func() []ui.Choice { return choices }}); picked {
		x.Target = targets[slices.IndexFunc(choices, func(c ui.Choice) bool { return c.Label == title })]
	}
}
