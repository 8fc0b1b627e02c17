package ui

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// holdBackShortcuts delays a shortcut by a frame if a code area has yet to get what was typed before it.
func (u *UI) holdBackShortcuts() {
	if i := slices.IndexFunc(u.keys, isShortcut); i > 0 || i == 0 && u.in.Text != "" {
		u.keys, u.laterKeys = u.keys[:i], append(u.laterKeys, u.keys[i:]...)
	}
}

// takeKeys applies this frame's text and editing keys, and leaves the other keys.
func (a codeArea) takeKeys() {
	u := a.u
	if text := withoutControls(u.in.Text); text != "" {
		a.insert(text, true)
		a.findLines()
	}
	u.in.Text = ""
	u.keys = slices.DeleteFunc(u.keys, func(press rawinput.KeyPress) bool {
		before := a.text
		taken := a.key(press) || !isShortcut(press)
		if a.text != before {
			a.findLines()
		}
		return taken
	})
	if len(a.undo) > 0 { // The caller keeps the history, so this one only counts the steps.
		a.step++
		a.undo, a.goalX = nil, 0
	}
}

// withoutControls drops the control characters of a text, except tabs and line breaks.
func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// key applies a key to the text, and reports whether it is an editing key.
func (a codeArea) key(press rawinput.KeyPress) bool {
	key, extend, ctrl := press.Key, press.Mods&rawinput.Shift != 0, press.Mods&rawinput.Ctrl != 0
	line, page := a.lines[a.lineAt(a.caret)], max(1, int(a.view.H()/codeLineHeight)-1)
	if by, ok := map[rawinput.Key]int{"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page}[key]; ok && !ctrl {
		a.moveLines(by, extend)
		return true
	}
	a.goalX = 0
	before, indent := a.text[line.From:a.caret], indentOf(a.text[line.From:line.To])
	switch {
	case ctrl && (key == "Z" || key == "Y" || key == "Enter" || key == "Up" || key == "Down"):
		return false
	case ctrl && key == "V":
		a.insert(withoutControls(a.u.Paste()), false)
	case ctrl && key == "/" && a.Comment != "":
		a.toggleComment()
	case key == "Escape":
		a.u.Focus("")
	case key == "Enter":
		a.breakLine()
	case key == "Tab" && extend:
		unit := a.indentUnit()
		a.changeLines(func(line string) string { return strings.TrimPrefix(line, unit) })
	case key == "Tab" && a.lineAt(a.anchor) != a.lineAt(a.caret):
		unit := a.indentUnit()
		a.changeLines(func(line string) string { return unit + line })
	case key == "Tab":
		a.insert(a.indentUnit(), true)
	case key == "Home" && !ctrl && before != indent:
		a.move(line.From+len(indent), extend)
	case key == "Backspace" && press.Mods == 0 && a.caret == a.anchor && before == indentOf(before) && strings.HasSuffix(before, a.indentUnit()):
		a.anchor -= len(a.indentUnit())
		a.insert("", false)
	default:
		unwrapped := field{TextOptions: TextOptions{Multiline: true}, u: a.u, style: a.style, inner: geom.XYWH(0, 0, math.Inf(1), 0)}
		return unwrapped.editKey(&a.editing, press)
	}
	return true
}

func (a codeArea) moveLines(by int, extend bool) {
	at := a.pointOf(a.caret)
	a.goalX = max(a.goalX, at.X)
	switch target := a.lineAt(a.caret) + by; {
	case target < 0:
		a.move(0, extend)
	case target >= len(a.lines):
		a.move(len(a.text), extend)
	default:
		a.move(a.offsetAt(geom.V(a.goalX, (float64(target)+0.5)*codeLineHeight)), extend)
	}
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// indentUnit is the indent of the first indented line, or else two spaces.
func (a codeArea) indentUnit() string {
	for line := range strings.SplitSeq(a.text, "\n") {
		if indent := indentOf(line); indent != "" && indent != line {
			return indent
		}
	}
	return "  "
}

func (a codeArea) breakLine() {
	from := a.selection().From
	before := a.text[a.lines[a.lineAt(from)].From:from]
	indent := indentOf(before)
	if a.OpensBlock != nil && a.OpensBlock(before) {
		indent += a.indentUnit()
	}
	a.insert("\n"+indent, false)
}

// selectedLines is the whole lines that the selection touches, without the last line break.
func (a codeArea) selectedLines() (from, to int) {
	s := a.selection()
	return a.lines[a.lineAt(s.From)].From, a.lines[a.lineAt(max(s.From, s.To-1))].To
}

// changeLines rewrites the selected lines that are not blank.
func (a codeArea) changeLines(change func(line string) string) {
	from, to := a.selectedLines()
	lines := strings.Split(a.text[from:to], "\n")
	for i, line := range lines {
		if line != indentOf(line) {
			lines[i] = change(line)
		}
	}
	hadSelection, changed := a.caret != a.anchor, strings.Join(lines, "\n")
	a.anchor, a.caret = from, to
	a.insert(changed, false)
	if hadSelection {
		a.anchor = from
	}
}

// toggleComment comments the selected lines out, unless they all are, and then it brings them back.
func (a codeArea) toggleComment() {
	from, to := a.selectedLines()
	allComments := !slices.ContainsFunc(strings.Split(a.text[from:to], "\n"), func(line string) bool {
		code := line[len(indentOf(line)):]
		return code != "" && !strings.HasPrefix(code, a.Comment)
	})
	a.changeLines(func(line string) string {
		indent := indentOf(line)
		if code := line[len(indent):]; allComments {
			return indent + strings.TrimPrefix(strings.TrimPrefix(code, a.Comment), " ")
		}
		return indent + a.Comment + " " + line[len(indent):]
	})
}
