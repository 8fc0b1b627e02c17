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
	"pinwheel/internal/console"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

// tryWriting calls do, which writes files, and then next if that succeeded. If the project is built
// in, it asks for a folder and tries again. After any other failure, it offers to try again.
func (e *editor) tryWriting(what string, do func() error, next func()) {
	err := do()
	switch {
	case err == nil:
		next()
	case errors.Is(err, project.ErrReadOnly):
		e.askFolder(func() { e.tryWriting(what, do, next) })
	case errors.Is(err, workspace.ErrConflict):
		e.postponed.conflicts = false
	default:
		answers := []answer{{"Try again", func() { e.tryWriting(what, do, next) }}, {"Close", nil}}
		if e.remote.client != nil { // The host may be an export, whose files are built in.
			answers = slices.Insert(answers, 0, answer{"Save a copy…", e.askCopyFolder})
		}
		e.dialog = &dialog{title: what + " failed", text: ui.Sentence(err) + " Your edits are still here.", answers: e.page.withRemedies(err, answers...)}
	}
}

// save saves files, any of which may be nil. If that succeeds it calls next, which may be nil.
func (e *editor) save(next func(), files ...*workspace.File) {
	files = slices.DeleteFunc(files, func(f *workspace.File) bool { return f == nil })
	before := e.files.Unsaved()
	e.tryWriting("Save", func() error { return e.files.Save(files...) }, func() {
		left := e.files.Unsaved()
		saved := slices.DeleteFunc(before, func(f *workspace.File) bool { return slices.Contains(left, f) })
		switch {
		case len(saved) > 0 && e.page.savesInMemory():
			e.u.Toast("Saved only until this page closes. Download the project to keep it.", theme.Warning)
		case len(saved) > 0:
			e.u.Toast("Saved "+fileNames(workspace.PathsOf(saved)), theme.Success)
		case len(left) > 0:
			e.u.Toast(fmt.Sprintf("Nothing to save here. %s saves %s.", e.u.ChordLabel("Ctrl+Shift+S"), fileNames(workspace.PathsOf(left))), theme.Accent)
		}
		if next != nil {
			next()
		}
	})
}

func (e *editor) existsOnDisk(name string) bool {
	_, err := e.files.Store().Read(name)
	return err == nil
}

// writeToDisk writes a file that the game does not read, such as a test.
func (e *editor) writeToDisk(name string, data []byte) error {
	err := e.files.Store().Write(name, data)
	e.tests.Refresh()
	if errors.Is(err, project.ErrReadOnly) {
		e.askFolder(func() {})
		return errors.New("the project had no folder. Once it is copied to one, save again")
	}
	return err
}

// askFolder asks where to copy a built-in project, which cannot be saved in place.
func (e *editor) askFolder(next func()) {
	const text = "This project is built into the program, or in a zip file. Choose a new or empty folder for your own copy, and your edits are saved there."
	e.askEmptyFolder("Copy the project to a folder", text, "Copy and save", func(dir string) error {
		err := e.copyProjectTo(dir)
		if err == nil {
			e.u.Toast("Next time, start it with: pinwheel play "+console.Quote(dir), theme.Accent)
			next()
		}
		return err
	})
}

// askEmptyFolder asks for a folder that is new or empty, again and again until use succeeds.
func (e *editor) askEmptyFolder(title, text, button string, use func(dir string) error) {
	slug := strings.Join(strings.FieldsFunc(strings.ToLower(e.session.Content().Settings.Title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
	suggested, _ := filepath.Abs("my-" + slug)
	d := &dialog{title: title, text: text, typed: suggested}
	d.validate = func(typed string) error {
		if strings.TrimSpace(typed) == "" {
			return errors.New("the folder needs a name")
		}
		if entries, _ := os.ReadDir(ui.ExpandHome(typed)); len(entries) > 0 {
			return errors.New("that folder is not empty")
		}
		return nil
	}
	d.answers = []answer{{button, func() {
		if !e.succeeded(use(ui.ExpandHome(d.typed))) {
			e.dialog = d
		}
	}}, {"Cancel", nil}}
	e.dialog = d
}

// copyProjectTo moves the work on a built-in project to a folder, whose files then reload as they change.
func (e *editor) copyProjectTo(dir string) error {
	if err := e.files.CopyTo(dir); err != nil {
		return err
	}
	watcher, err := e.files.Store().Watch()
	if err != nil {
		e.u.Toast(fmt.Sprintf("Files will not reload when they change: %v.", err), theme.Warning)
	}
	e.watcher = watcher
	e.player.SetWatcher(watcher)
	return nil
}

func (e *editor) askDelete(name string) {
	backup := ""
	remove := func() (err error) { backup, err = e.files.Delete(name); return err }
	e.dialog = &dialog{title: "Delete " + path.Base(name) + "?", text: "Files that use it will show in Problems. Undo brings it back.", answers: []answer{
		{"Delete", func() { e.tryWriting("Delete", remove, func() { e.reportBackup("A copy is kept", backup) }) }}, {"Cancel", nil},
	}}
}

func (e *editor) reportBackup(what, where string) {
	if where != "" {
		e.u.Toast(what+" in "+where, theme.Accent)
	}
}

func (e *editor) askQuit() {
	if e.remote.client != nil {
		e.askQuitClient()
		return
	}
	if h := e.remote.host; h != nil {
		h.TakeBack() // Saving needs control.
	}
	unsaved := e.files.Unsaved()
	if len(unsaved) == 0 {
		e.player.Quit()
		return
	}
	e.dialog = &dialog{title: "Save before quitting?", text: "Not saved: " + fileNames(workspace.PathsOf(unsaved)) + ".", answers: []answer{
		{"Save all", func() { e.save(e.player.Quit, unsaved...) }},
		{"Don't save", func() { e.files.Abandon(); e.player.Quit() }},
		{"Cancel", nil},
	}}
}

func (e *editor) askRecover() {
	e.dialog = &dialog{title: "Restore unsaved work?", text: "The last run ended without saving " + fileNames(e.files.Recoverable()) + ".", answers: []answer{
		{"Restore", func() { e.files.Recover(true); e.focus = e.document }},
		{"Discard", func() { e.files.Recover(false) }},
		{"Ask next time", func() { e.postponed.recovery = true }},
	}}
}

func (e *editor) askConflict(f *workspace.File) {
	title, theirs := path.Base(f.Path)+" has changed on disk", "Use the disk's"
	if f.DeletedOnDisk() {
		title, theirs = path.Base(f.Path)+" has been deleted on disk", "Let it go"
	}
	choose := func(mine bool) func() {
		return func() { e.reportBackup("The other version is kept", e.files.Resolve(f, mine)) }
	}
	e.dialog = &dialog{title: title, text: "You have unsaved edits to it. Whichever you choose, Undo brings back the other.", answers: []answer{
		{"Keep my edits", choose(true)}, {theirs, choose(false)}, {"Later", func() { e.postponed.conflicts = true }},
	}}
}
