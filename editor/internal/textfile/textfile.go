// Package textfile edits a file as text: a script, a play file, or any other that has no view of its
// own. It colors the syntax, shows problems at their lines, and can hand a file to the user's own editor.
package textfile

import (
	"bytes"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const byteOrderMark = "\uFEFF"

// A View is the editor of one file. The zero value is ready.
type View struct {
	ui.CodeState

	data []byte // the file as last seen
	text string // the same, in UTF-8 and with plain line breaks
}

// Env is what a view shows in one frame.
type Env struct {
	Path     string
	Data     []byte
	Problems source.Problems // those of other files are left out
	Keyboard bool            // whether it may take keys
}

// An Edit is a change that the user made.
type Edit struct {
	Data []byte // the whole file, with the kind of line break that it had
	Step int    // edits with the same Step belong to one undo step
}

// ID is the widget that edits a file.
func ID(path string) ui.ID { return ui.ID("text").With(path) }

// Draw draws the view, and returns what the user changed.
func (v *View) Draw(u *ui.UI, r ui.Rect, env Env) (edit Edit, changed bool) {
	if !bytes.Equal(env.Data, v.data) {
		text, err := source.Text(env.Data)
		if err != nil {
			u.Label(r, ui.Sentence(err), theme.Dim().Center())
			return Edit{}, false
		}
		v.data, v.text = env.Data, strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	problems := slices.DeleteFunc(slices.Clone(env.Problems), func(p source.Problem) bool { return p.File != env.Path })
	lang := languageOf(env.Path)
	typed := u.CodeArea(ID(env.Path), r, &v.CodeState, v.text, ui.CodeOptions{
		Keyboard: env.Keyboard, Comment: lang.comment, Highlight: lang.highlight, OpensBlock: lang.opensBlock,
		Annotate: func(line int, row, rest ui.Rect) {
			// A problem at the end of the file may be past its last line.
			last := func() bool { return line == strings.Count(v.text, "\n")+1 }
			if i := slices.IndexFunc(problems, func(p source.Problem) bool { return p.Line == line || p.Line > line && last() }); i >= 0 {
				drawProblem(u, ID(env.Path), row, rest, problems[i])
			}
		},
	})
	if !typed.Changed {
		return Edit{}, false
	}
	v.data, v.text = encodeLike(env.Data, typed.Text), typed.Text
	return Edit{v.data, typed.Step}, true
}

// encodeLike keeps a file's Windows line breaks and its UTF-8 byte order mark. UTF-16 becomes UTF-8.
func encodeLike(old []byte, text string) []byte {
	if decoded, _ := source.Text(old); bytes.Contains(decoded, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	return []byte(text)
}

func drawProblem(u *ui.UI, id ui.ID, row, rest ui.Rect, p source.Problem) {
	color := theme.Warning
	if p.Severity == source.Error {
		color = theme.Failure
	}
	u.Fill(row, 0, color.Alpha(0.14))
	u.Label(rest, p.Text, theme.Small().In(color))
	if u.PointerOver(row) && u.Width(p.Text, theme.Small()) > rest.W() {
		u.Tooltip(id, p.Text)
	}
	u.Fill(ui.CutLeft(&row, 3), 0, color)
}
