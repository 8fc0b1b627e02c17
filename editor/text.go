package editor

import (
	"cmp"
	"fmt"
	"path/filepath"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/textfile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// Typed text reaches the game after a pause of this many ticks. A script keeps the first value that
// it sees for a name in its state, so it must not see the 1 and the 10 on the way to 100.
const typingPauseTicks = 30

// textEditorKey names the user's own editor among their preferences.
const textEditorKey = "text-editor"

const newScript = `-- What the script remembers between frames.
state = {}

function on_start(entity)
end

function on_update(entity, dt)
end
`

// showLine opens a file with the caret on a line, which counts from 1.
func (e *editor) showLine(path string, line int) {
	e.show(path)
	if f := e.files.Current(); f != nil && f.Path == path {
		e.tab(f).text.GoTo(line)
		e.tab(f).asText = line > 0
	}
}

// drawText edits a file as text.
func (e *editor) drawText(r ui.Rect, f *workspace.File) {
	env := textfile.Env{Path: f.Path, Data: f.Bytes(), Problems: e.problemsIn(f), Keyboard: e.focus == e.document}
	if edit, changed := e.tab(f).text.Draw(e.u, r, env); changed {
		e.files.HoldBack(f)
		e.typedAt = e.u.Input().Tick
		e.files.Edit(fmt.Sprint("Type ", edit.Step), true, project.Change{Path: f.Path, Data: edit.Data})
	}
}

func (e *editor) problemsIn(f *workspace.File) source.Problems {
	if !project.IsPlay(f.Path) {
		return e.session.Problems()
	}
	return e.tab(f).playProblems.of(f)
}

// playProblems caches what is wrong in a play file, which the game itself never reads.
type playProblems struct {
	text     string
	problems source.Problems
}

func (p *playProblems) of(f *workspace.File) source.Problems {
	if p.text != string(f.Bytes()) {
		p.text = string(f.Bytes())
		_, p.problems = play.Parse(f.Path, f.Bytes())
	}
	return p.problems
}

func (e *editor) loadTypedText() {
	if !e.drafting && e.u.Input().Tick-e.typedAt > typingPauseTicks {
		e.files.HoldBack(nil)
	}
}

// drawCodeStatus draws the buttons under a script or a play file, and returns what to say beside them.
func (e *editor) drawCodeStatus(bar *ui.Rect, f *workspace.File) string {
	button := func(id ui.ID, label string) bool {
		clicked := e.u.Button("status/"+id, ui.CutRight(bar, e.u.ButtonWidth(label)), label)
		ui.CutRight(bar, 4)
		return clicked
	}
	if e.canOpenExternally() && button("external", "Open in my editor") {
		e.openExternally(f)
	}
	line := fmt.Sprintf("Line %d. ", e.tab(f).text.Line())
	if project.IsPlay(f.Path) {
		if button("watch", "Watch") {
			e.tests.Watch(f.Path, 0)
		}
		if button("run", "Run") {
			e.tests.Run(f.Path)
		}
		return line
	}
	if file := e.session.Content().File(f.Path); file != nil && file.Problems.HasErrors() {
		return line + "It has errors, so the last good version runs."
	}
	return line + "Edits run as soon as you pause."
}

func (e *editor) textCommands() command.List {
	f, possible := e.files.Current(), e.canOpenExternally()
	isText := f != nil && !project.KindOf(f.Path).IsBinary()
	return command.List{
		{ID: "file.openExternally", Group: command.Project, Title: "Open in my editor", Chord: "Ctrl+Shift+O", Separator: true, Enabled: possible && isText, Run: func() { e.openExternally(f) }},
		{ID: "file.chooseEditor", Group: command.Project, Title: "Choose my editor…", Enabled: possible, Run: func() { e.askTextEditor(func() {}) }},
	}
}

// canOpenExternally reports whether the project is in a folder that other programs can read.
func (e *editor) canOpenExternally() bool { return e.files.Store().Dir != "" }

// openExternally saves a file, and opens it at the caret's line in the user's own editor.
func (e *editor) openExternally(f *workspace.File) {
	open := func() {
		file := filepath.Join(e.files.Store().Folder.Path, filepath.FromSlash(f.Path))
		e.succeeded(textfile.OpenWith(e.textEditor, file, e.tab(f).text.Line()))
	}
	saveAndOpen := open
	if f.Unsaved() {
		saveAndOpen = func() { e.save(open, f) }
	}
	e.textEditor = cmp.Or(e.textEditor, string(e.files.Preference(textEditorKey)))
	if textfile.CheckCommand(e.textEditor) == nil {
		saveAndOpen()
	} else {
		e.askTextEditor(saveAndOpen)
	}
}

func (e *editor) askTextEditor(next func()) {
	d := &dialog{
		title: "Choose your text editor", validate: textfile.CheckCommand,
		typed: cmp.Or(e.textEditor, string(e.files.Preference(textEditorKey)), textfile.DefaultCommand),
		text: "Give the command that opens a file at a line. For example:\n\n" + textfile.DefaultCommand +
			"\nsubl {file}:{line}\nnotepad++ -n{line} {file}\nxterm -e vim +{line} {file}",
	}
	d.answers = []answer{{"Use it", func() {
		e.textEditor = d.typed
		e.files.SetPreference(textEditorKey, []byte(d.typed))
		next()
	}}, {"Cancel", nil}}
	e.dialog = d
}
