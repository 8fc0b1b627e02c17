package editor

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// A dialog asks the user to choose an answer. The game waits while one shows.
type dialog struct {
	title, text string
	answers     []answer // Enter gives the first, and Escape the last

	// If validate is set, there is a text field, whose text must be valid for the first answer.
	validate      func(typed string) error
	typed, suffix string
	oldName       string // of what is being renamed. It is not valid, but is not shown as an error
}

type answer struct {
	label string
	do    func() // may be nil
}

// postponed is what the user has said to ask about later.
type postponed struct{ recovery, conflicts bool }

// succeeded reports whether err is nil, and otherwise shows it in a toast.
func (e *editor) succeeded(err error) bool {
	if err != nil {
		e.u.Toast(ui.Sentence(err), theme.Warning)
	}
	return err == nil
}

// fileNames joins the first few base names of paths, for a sentence.
func fileNames(paths []string) string {
	const maxNames = 6
	var names []string
	for _, name := range paths[:min(len(paths), maxNames)] {
		names = append(names, path.Base(name))
	}
	if len(paths) > maxNames {
		names = append(names, fmt.Sprintf("and %d more", len(paths)-maxNames))
	}
	return strings.Join(names, ", ")
}

// drawDialogs opens the next dialog that is due, and draws the one that is open.
func (e *editor) drawDialogs() {
	u := e.u
	e.acceptDrop()
	switch f := e.files.Conflict(); {
	case e.quitting:
		if !u.Commit() {
			e.quitting = false
			e.askQuit()
		}
	case e.dialog != nil:
	case len(e.files.Recoverable()) > 0 && !e.postponed.recovery:
		e.askRecover()
	case f == nil:
		e.postponed.conflicts = false
	case !e.postponed.conflicts && !u.Input().Buttons[rawinput.MouseLeft].Down && !u.KeyboardBusy():
		e.askConflict(f)
	}
	if d := e.dialog; d != nil {
		if i := d.draw(u); i >= 0 {
			e.dialog = nil
			if d.answers[i].do != nil {
				d.answers[i].do()
			}
		}
	} else if e.showShortcuts {
		e.drawShortcuts()
	} else {
		e.assets.drawChooser()
	}
	e.serveFilePickers()
}

// draw returns the index of the answer chosen, or -1.
func (d *dialog) draw(u *ui.UI) int {
	const field = "dialog/field"
	box := ui.Dialog{Title: d.title, Text: d.text, Width: 480}
	for _, a := range d.answers {
		box.Buttons = append(box.Buttons, a.label)
	}
	if d.validate != nil {
		err := d.validate(d.typed)
		box.Focus, box.Invalid, box.BodyHeight = field, err != nil, 48
		box.Body = func(r ui.Rect) {
			row, wrong := ui.CutTop(&r, 26), err != nil && d.typed != "" && d.typed != d.oldName
			if d.suffix != "" {
				u.Label(ui.CutRight(&row, u.Width(d.suffix, theme.Dim())+6), d.suffix, theme.Dim().Right())
			}
			if edit := u.TextField(field, row, d.typed, ui.TextOptions{Placeholder: "Name", Invalid: wrong}); edit.Changed {
				d.typed = edit.Text
			}
			if wrong {
				u.Label(r, ui.Sentence(err), theme.Small().In(theme.Failure))
			}
		}
	}
	return u.Dialog(ui.ID("dialog").With(d.title), box)
}

// A namePrompt asks for the name of a new file in a folder.
type namePrompt struct {
	title, button  string
	dir, stem, ext string // the stem is only a suggestion
	renamed        string // the path of the file that gets the name, or "" for a new file
}

func (e *editor) askName(p namePrompt, do func(path string) error) {
	full := func(typed string) string {
		return p.dir + "/" + strings.TrimSuffix(strings.TrimSpace(typed), p.ext) + p.ext
	}
	d := &dialog{title: p.title, text: "In " + p.dir + "/", typed: p.stem, suffix: p.ext}
	if p.renamed != "" {
		d.oldName = p.stem
	}
	d.validate = func(typed string) error {
		if full(typed) == p.renamed {
			return errors.New("type another name")
		}
		return e.files.CanRename(p.renamed, full(typed))
	}
	d.answers = []answer{{p.button, func() {
		e.tryWriting(p.title, func() error { return do(full(d.typed)) }, func() { e.assets.reveal(full(d.typed)) })
	}}, {"Cancel", nil}}
	e.dialog = d
}
