package editor

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/project"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// A question is a dialog. The game waits while one shows.
type question struct {
	title, text string
	answers     []answer // Enter gives the first, and Escape the last

	// With check, there is a field, whose text must pass for the first answer.
	check         func(typed string) error
	typed, suffix string
}

type answer struct {
	label string
	do    func() // may be nil
}

// postponed is what the user has said to ask about later.
type postponed struct{ recovery, conflicts bool }

// check shows an error, and reports whether there was none.
func (e *Editor) check(err error) bool {
	if err != nil {
		e.u.Toast(ui.Sentence(err), theme.Warning)
	}
	return err == nil
}

// listed names some files in a sentence.
func listed(paths []string) string {
	const most = 6
	var names []string
	for _, name := range paths[:min(len(paths), most)] {
		names = append(names, path.Base(name))
	}
	if len(paths) > most {
		names = append(names, fmt.Sprintf("and %d more", len(paths)-most))
	}
	return strings.Join(names, ", ")
}

func pathsOf(files []*workspace.File) (paths []string) {
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	return paths
}

func (e *Editor) drawDialogs() {
	u := e.u
	switch f := e.files.Conflict(); {
	case e.quitting:
		if !u.Commit() {
			e.quitting = false
			e.askQuit()
		}
	case e.question != nil:
	case len(e.files.Recoverable()) > 0 && !e.postponed.recovery:
		e.askRecover()
	case f == nil:
		e.postponed.conflicts = false
	case !e.postponed.conflicts && !u.Input().Buttons[rawinput.MouseLeft].Down && !u.KeyboardBusy():
		e.askConflict(f)
	}
	if q := e.question; q != nil {
		if i := q.draw(u); i >= 0 {
			if e.question = nil; q.answers[i].do != nil {
				q.answers[i].do()
			}
		}
	} else if e.sheet {
		e.drawSheet()
	}
}

func (q *question) draw(u *ui.UI) int {
	const field = "dialog/field"
	d := ui.Dialog{Title: q.title, Text: q.text, Width: 480}
	for _, a := range q.answers {
		d.Buttons = append(d.Buttons, a.label)
	}
	if q.check != nil {
		err := q.check(q.typed)
		d.Focus, d.Invalid, d.BodyHeight = field, err != nil, 48
		d.Body = func(r ui.Rect) {
			row, wrong := ui.CutTop(&r, 26), err != nil && q.typed != ""
			if q.suffix != "" {
				u.Label(ui.CutRight(&row, u.Width(q.suffix, theme.Dim())+6), q.suffix, theme.Dim().Right())
			}
			if edit := u.TextField(field, row, q.typed, ui.TextOptions{Placeholder: "Name", Invalid: wrong}); edit.Changed {
				q.typed = edit.Text
			}
			if wrong {
				u.Label(r, ui.Sentence(err), theme.Small().In(theme.Failure))
			}
		}
	}
	return u.Dialog(ui.ID("dialog").With(q.title), d)
}

// askName asks for the name of a file in a folder.
func (e *Editor) askName(title, verb, dir, stem, ext string, do func(path string) error) {
	full := func(typed string) string { return dir + "/" + strings.TrimSuffix(strings.TrimSpace(typed), ext) + ext }
	q := &question{title: title, text: "In " + dir + "/", typed: stem, suffix: ext}
	q.check = func(typed string) error {
		if full(typed) == full(stem) && verb == "Rename" {
			return errors.New("type another name")
		}
		return e.files.CanCreate(full(typed))
	}
	q.answers = []answer{{verb, func() {
		e.onDisk(title, func() error { return do(full(q.typed)) }, func() { e.assets.reveal(full(q.typed)) })
	}}, {"Cancel", nil}}
	e.question = q
}

// onDisk does something that writes files, and then what is next. It first gets the project a folder, if it needs one.
func (e *Editor) onDisk(what string, do func() error, next func()) {
	switch err := do(); {
	case err == nil:
		next()
	case errors.Is(err, project.ErrReadOnly):
		e.askFolder(func() { e.onDisk(what, do, next) })
	case errors.Is(err, workspace.ErrConflict):
		e.postponed.conflicts = false
	default:
		e.question = &question{title: what + " failed", text: ui.Sentence(err) + " Your edits are still here.", answers: []answer{
			{"Try again", func() { e.onDisk(what, do, next) }}, {"Close", nil},
		}}
	}
}

// save saves files, any of which may be nil, and then does what is next, if anything.
func (e *Editor) save(next func(), files ...*workspace.File) {
	files = slices.DeleteFunc(files, func(f *workspace.File) bool { return f == nil })
	before := e.files.Unsaved()
	e.onDisk("Save", func() error { return e.files.Save(files...) }, func() {
		left := e.files.Unsaved()
		saved := slices.DeleteFunc(before, func(f *workspace.File) bool { return slices.Contains(left, f) })
		switch {
		case len(saved) > 0:
			e.u.Toast("Saved "+listed(pathsOf(saved)), theme.Success)
		case len(left) > 0:
			e.u.Toast(fmt.Sprintf("Nothing to save here. %s saves %s.", e.u.ChordLabel("Ctrl+Shift+S"), listed(pathsOf(left))), theme.Accent)
		}
		if next != nil {
			next()
		}
	})
}

// writeBeside writes a file that the game does not read, such as a test.
func (e *Editor) writeBeside(name string, data []byte) error {
	err := e.files.Store().Write(name, data)
	if errors.Is(err, project.ErrReadOnly) {
		e.askFolder(func() {})
		return errors.New("the project had no folder. Once it is copied to one, save again")
	}
	return err
}

func (e *Editor) askFolder(next func()) {
	slug := strings.Join(strings.FieldsFunc(strings.ToLower(e.session.Content().Settings.Title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
	suggested, _ := filepath.Abs("my-" + slug)
	q := &question{title: "Copy the project to a folder", typed: suggested,
		text: "This project is built into the program. Choose a new or empty folder for your own copy, and your edits are saved there."}
	folder := func(typed string) string {
		if rest, ok := strings.CutPrefix(filepath.ToSlash(typed), "~/"); ok {
			if home, err := os.UserHomeDir(); err == nil {
				return filepath.Join(home, rest)
			}
		}
		return typed
	}
	q.check = func(typed string) error {
		if entries, _ := os.ReadDir(folder(typed)); len(entries) > 0 || strings.TrimSpace(typed) == "" {
			return errors.New("that folder is not empty")
		}
		return nil
	}
	q.answers = []answer{{"Copy and save", func() {
		if dir := folder(q.typed); e.check(e.files.MoveTo(dir)) {
			e.u.Toast("Next time, start it with: pinwheel play "+dir, theme.Accent)
			next()
		} else {
			e.question = q
		}
	}}, {"Cancel", nil}}
	e.question = q
}

func (e *Editor) askDelete(name string) {
	aside := ""
	remove := func() (err error) { aside, err = e.files.Delete(name); return err }
	e.question = &question{title: "Delete " + path.Base(name) + "?", text: "Files that use it will show in Problems.", answers: []answer{
		{"Delete", func() { e.onDisk("Delete", remove, func() { e.tellOfCopy("A copy is kept", aside) }) }}, {"Cancel", nil},
	}}
}

func (e *Editor) tellOfCopy(what, where string) {
	if where != "" {
		e.u.Toast(what+" in "+where, theme.Accent)
	}
}

func (e *Editor) askQuit() {
	unsaved := e.files.Unsaved()
	if len(unsaved) == 0 {
		e.done = true
		return
	}
	e.question = &question{title: "Save before quitting?", text: "Not saved: " + listed(pathsOf(unsaved)) + ".", answers: []answer{
		{"Save all", func() { e.save(func() { e.done = true }, unsaved...) }},
		{"Don't save", func() { e.files.Abandon(); e.done = true }},
		{"Cancel", nil},
	}}
}

func (e *Editor) askRecover() {
	e.question = &question{title: "Restore unsaved work?", text: "The last run ended without saving " + listed(e.files.Recoverable()) + ".", answers: []answer{
		{"Restore", func() { e.files.Recover(true); e.focus = onEditor }},
		{"Discard", func() { e.files.Recover(false) }},
		{"Ask next time", func() { e.postponed.recovery = true }},
	}}
}

func (e *Editor) askConflict(f *workspace.File) {
	title, theirs := path.Base(f.Path)+" has changed on disk", "Use the disk's"
	if f.DeletedOnDisk() {
		title, theirs = path.Base(f.Path)+" has been deleted on disk", "Let it go"
	}
	choose := func(mine bool) func() {
		return func() { e.tellOfCopy("The other version is kept", e.files.Resolve(f, mine)) }
	}
	e.question = &question{title: title, text: "You have unsaved edits to it. Whichever you choose, Undo brings back the other.", answers: []answer{
		{"Keep my edits", choose(true)}, {theirs, choose(false)}, {"Later", func() { e.postponed.conflicts = true }},
	}}
}
