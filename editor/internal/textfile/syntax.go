package textfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

const (
	commentColor = theme.TextDim
	keywordColor = theme.PinList
	stringColor  = theme.PinString
	numberColor  = theme.PinFloat
	callColor    = theme.PinRecord
)

// A larger text is not colored, since all of it is scanned at each keystroke.
const maxHighlighted = 1 << 20

var (
	luaBlockStart  = regexp.MustCompile(`(\b(then|do|else|repeat)|\bfunction\b[^()]*\([^()]*\)|[{(])\s*(--.*)?$`)
	jsonBlockStart = regexp.MustCompile(`[{\[]\s*$`)
)

// A language is as much of a syntax as colors and indents need.
type language struct {
	comment      string // what starts a line comment, or ""
	quotes       string
	longBrackets bool // whether [[ and [=[ start strings and comments, as in Lua
	keywords     []string
	blockStart   *regexp.Regexp // matches a line that the next is indented under; may be nil
}

func languageOf(path string) language {
	switch {
	case project.KindOf(path) == project.Script:
		const keywords = "and break do else elseif end false for function if in local nil not or repeat return then true until while"
		return language{comment: "--", quotes: `"'`, longBrackets: true, keywords: strings.Fields(keywords), blockStart: luaBlockStart}
	case project.IsPlay(path):
		return language{comment: "#", quotes: `"`, keywords: play.Verbs()}
	}
	return language{quotes: `"`, keywords: []string{"true", "false", "null"}, blockStart: jsonBlockStart}
}

func (l language) opensBlock(line string) bool {
	return l.blockStart != nil && l.blockStart.MatchString(line)
}

func (l language) highlight(text string) (runs []ui.ColorRun) {
	if len(text) > maxHighlighted {
		return nil
	}
	for at := 0; at < len(text); {
		length, color := l.token(text[at:])
		if color != 0 {
			runs = append(runs, ui.ColorRun{Span: typeset.Span{From: at, To: at + length}, Color: color})
		}
		at += length
	}
	return runs
}

// token returns the length of the token that a text starts with, and its color or 0.
func (l language) token(text string) (int, draw.Color) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case l.comment != "" && strings.HasPrefix(text, l.comment):
		if length := l.longBracket(text[len(l.comment):]); length > 0 {
			return len(l.comment) + length, commentColor
		}
		return lengthWhile(text, func(r rune) bool { return r != '\n' }), commentColor
	case strings.ContainsRune(l.quotes, first):
		return quotedLength(text), stringColor
	case unicode.IsDigit(first):
		return lengthWhile(text, func(r rune) bool { return inName(r) || r == '.' }), numberColor
	case inName(first):
		length := lengthWhile(text, inName)
		if slices.Contains(l.keywords, text[:length]) {
			return length, keywordColor
		}
		if strings.HasPrefix(text[length:], "(") {
			return length, callColor
		}
		return length, 0
	}
	if length := l.longBracket(text); length > 0 {
		return length, stringColor
	}
	return size, 0
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func lengthWhile(text string, accept func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, accept))
}

// quotedLength measures a string with its quotes. One that is not closed ends with its line.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			return i
		case text[0]:
			return i + 1
		}
	}
	return len(text)
}

// longBracket measures the long bracket that a text starts with, or returns 0. One that is not closed ends with the text.
func (l language) longBracket(text string) int {
	if !l.longBrackets || !strings.HasPrefix(text, "[") {
		return 0
	}
	level := text[1 : 1+lengthWhile(text[1:], func(r rune) bool { return r == '=' })]
	body, opens := strings.CutPrefix(text[1+len(level):], "[")
	if !opens {
		return 0
	}
	_, after, _ := strings.Cut(body, "]"+level+"]")
	return len(text) - len(after)
}
