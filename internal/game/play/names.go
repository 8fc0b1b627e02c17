package play

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// NamesNode is the kind of a Name that is a node's id, or a state's.
const NamesNode ops.Names = "node"

// A Name is a word of a play file that names something in the project.
type Name struct {
	Kind       ops.Names
	Text       string
	Entity     string // the one that has the var or the node
	Writes     bool   // the line sets it or sends it
	Line       int    // from 1
	Start, End int    // in the text, with any quotes
}

// Quote writes a name as a word of a play file.
func Quote(name string) string {
	_, isButton := input.Parse("Mouse" + name)
	if _, err := strconv.ParseFloat(name, 64); err == nil || isButton {
		return source.NewString(name).String() // or a click would take it for a place or a button
	}
	return quoteIfNeeded(name)
}

// Names lists the names in a play file's text, in order. It passes over what it cannot read.
func Names(text []byte) (names []Name) {
	for i, span := range regexp.MustCompile(`[^\r\n]*(?:\r\n?|\n|$)`).FindAllIndex(text, -1) {
		s, l := &scanner{line: string(text[span[0]:span[1]])}, &namedLine{}
		for !s.atEnd() {
			text := s.word()
			l.words = append(l.words, Name{Text: text, Line: i + 1, Start: span[0] + s.start, End: span[0] + s.at})
			l.quoted = append(l.quoted, s.quoted)
		}
		l.findNames()
		names = append(names, slices.DeleteFunc(l.words, func(word Name) bool { return word.Kind == "" })...)
	}
	return names
}

// A namedLine is the words of a line, of which the names get a Kind.
type namedLine struct {
	words  []Name
	quoted []bool
	entity string
}

// keyword is a word in lower case, or "" if it is in quotes or missing.
func (l *namedLine) keyword(i int) string {
	if i >= len(l.words) || l.quoted[i] {
		return ""
	}
	return strings.ToLower(l.words[i].Text)
}

func (l *namedLine) mark(i int, kind ops.Names, writes bool) {
	if i >= len(l.words) {
		return
	}
	l.words[i].Kind, l.words[i].Entity, l.words[i].Writes = kind, l.entity, writes
	if kind == project.NamesEntity {
		l.entity = l.words[i].Text
	}
}

func (l *namedLine) findNames() {
	if l.keyword(0) == "scene" {
		l.mark(1, ops.NamesScene, false)
		return
	}
	verb := l.keyword(1)
	if slices.ContainsFunc(verbUsages(), func(u verbUsage) bool { return u.verb == verb && strings.HasPrefix(u.arguments, "ENTITY") }) {
		l.mark(2, project.NamesEntity, false)
	}
	switch verb {
	case "scene":
		l.mark(2, ops.NamesScene, false)
	case "event":
		l.mark(2, ops.NamesEvent, true)
	case "set", "unset":
		l.mark(3, ops.NamesVar, true)
	case "break":
		l.mark(3, NamesNode, false)
	case "click", "mouse":
		target := 2
		if _, isButton := input.Parse("Mouse" + l.keyword(2)); isButton && verb == "click" {
			target++
		}
		if _, err := strconv.ParseFloat(l.keyword(target), 64); err != nil {
			l.mark(target, project.NamesEntity, false)
		}
	case "expect":
		l.findExpectedNames()
	}
}

func (l *namedLine) findExpectedNames() {
	switch l.keyword(2) {
	case "scene":
		l.mark(4, ops.NamesScene, false)
	case "count":
		l.mark(3, ops.NamesTag, false)
	case "game":
		l.mark(3, project.NamesValue, false)
	}
	if slices.Contains(gameSubjects(), l.keyword(2)) {
		return
	}
	l.mark(2, project.NamesEntity, false)
	switch subject := l.keyword(3); {
	case subject == "var":
		l.mark(4, ops.NamesVar, false)
	case subject == "node":
		l.mark(4, NamesNode, false)
	case subject == "state":
		l.mark(5, NamesNode, false)
	case subject == "parent" && l.keyword(5) != "null":
		l.mark(5, project.NamesEntity, false)
	}
}
