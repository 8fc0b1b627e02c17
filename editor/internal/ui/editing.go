package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pinwheel/internal/rawinput"
	"pinwheel/internal/typeset"
)

// editing is the text of the one field that is being typed in.
type editing struct {
	id       ID
	original string
	buffer
	undo, redo []buffer
	typing     bool // the last change was typed, so more typing joins its undo step
	scroll     Vec2
	blinkFrom  int  // the tick at which the caret last moved
	committing bool // the field is to commit when it is next drawn
}

// buffer is text with a selection between two byte offsets.
type buffer struct {
	text          string
	caret, anchor int
}

func (b *buffer) selection() typeset.Span {
	return typeset.Span{From: min(b.caret, b.anchor), To: max(b.caret, b.anchor)}
}

func (b *buffer) selectAll() { b.anchor, b.caret = 0, len(b.text) }

func (e *editing) changed() bool { return e.text != e.original }

func (e *editing) caretShows(tick int) bool { return (tick-e.blinkFrom)/blinkTicks%2 == 0 }

func (e *editing) move(to int, extend bool) {
	e.caret, e.typing = to, false
	if !extend {
		e.anchor = to
	}
}

// replace puts text in place of the selection, without the characters that a field cannot show.
func (e *editing) replace(text string, multiline, typed bool) {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' && multiline:
			return r
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, text)
	e.insert(text, typed)
}

// insert puts text in place of the selection. Typed text joins the undo step of what was typed before it.
func (e *editing) insert(text string, typed bool) {
	s := e.selection()
	if text == "" && s.From == s.To {
		return
	}
	if !typed || !e.typing {
		e.undo = append(e.undo, e.buffer)
	}
	e.text = e.text[:s.From] + text + e.text[s.To:]
	e.move(s.From+len(text), false)
	e.redo, e.typing = nil, typed
}

// restore undoes or redoes one step, by moving it from one stack to the other.
func (e *editing) restore(from, to *[]buffer) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, e.buffer)
		e.buffer, *from, e.typing = (*from)[last], (*from)[:last], false
	}
}

// nextOffset is the offset one character or one word from the caret.
func (e *editing) nextOffset(forward, word bool) int {
	switch {
	case forward && word:
		return len(e.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(e.text[e.caret:], notInWord), inWord))
	case word:
		return len(strings.TrimRightFunc(strings.TrimRightFunc(e.text[:e.caret], notInWord), inWord))
	case forward:
		return nextRune(e.text, e.caret)
	}
	_, size := utf8.DecodeLastRuneInString(e.text[:e.caret])
	return e.caret - size
}

func (e *editing) selectWord() {
	e.anchor = len(strings.TrimRightFunc(e.text[:e.caret], inWord))
	e.caret = len(e.text) - len(strings.TrimLeftFunc(e.text[e.caret:], inWord))
}

func nextRune(text string, at int) int {
	_, size := utf8.DecodeRuneInString(text[at:])
	return at + size
}

func inWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
func notInWord(r rune) bool { return !inWord(r) }

// editKey applies a key to the text, and reports whether it is an editing key.
func (f field) editKey(e *editing, press rawinput.KeyPress) bool {
	u := f.u
	extend, ctrl := press.Mods&rawinput.Shift != 0, press.Mods&rawinput.Ctrl != 0
	word, s := press.Mods&(rawinput.Ctrl|rawinput.Alt) != 0, e.selection()
	key := press.Key
	if u.in.Mac && ctrl && key == "Left" {
		key, ctrl = "Home", false
	} else if u.in.Mac && ctrl && key == "Right" {
		key, ctrl = "End", false
	}
	switch {
	case key == "Left" && s.From != s.To && press.Mods == 0:
		e.move(s.From, false)
	case key == "Right" && s.From != s.To && press.Mods == 0:
		e.move(s.To, false)
	case key == "Left" || key == "Right":
		e.move(e.nextOffset(key == "Right", word), extend)
	case key == "Backspace" || key == "Delete":
		if s.From == s.To {
			e.anchor = e.nextOffset(key == "Delete", word)
		}
		e.replace("", false, false)
	case key == "Home" || key == "End":
		line := typeset.Span{From: 0, To: len(e.text)}
		if lines := f.lines(e.text); !ctrl {
			line = caretRange(lines, lineOf(lines, e.caret), e.text)
		}
		if key == "Home" {
			line.To = line.From
		}
		e.move(line.To, extend)
	case (key == "Up" || key == "Down") && f.Multiline:
		at := f.pointOf(e.text, e.caret)
		at.Y += f.style.LineHeight() * 1.5
		if key == "Up" {
			at.Y -= f.style.LineHeight() * 2
		}
		e.move(f.offsetAt(e.text, at), extend)
	case key == "Enter" && f.Multiline && !ctrl && (!f.enterCommits || extend):
		e.replace("\n", true, false)
	case !ctrl:
		return false
	case key == "A":
		e.selectAll()
	case key == "C" || key == "X":
		if s.From != s.To {
			u.Copy(e.text[s.From:s.To])
		}
		if key == "X" {
			e.replace("", false, false)
		}
	case key == "V":
		e.replace(strings.TrimRight(u.Paste(), "\r\n"), f.Multiline, false)
	case key == "Z" && !extend:
		e.restore(&e.undo, &e.redo)
	case key == "Z" || key == "Y":
		e.restore(&e.redo, &e.undo)
	default:
		return false
	}
	return true
}
