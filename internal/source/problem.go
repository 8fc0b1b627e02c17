// Package source reads the text files that people write, and says what is
// wrong with them and where. JSON becomes a tree of values that know their
// line and column, and is written back in one canonical form.
package source

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Pos is a place in a file. Both count from 1, and Col counts characters.
type Pos struct{ Line, Col int }

// Severity says whether a problem makes its file unusable.
type Severity uint8

const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// A Problem is one thing wrong in one place. The command line prints it, and
// the editor shows it at Node and Pin when they are set.
type Problem struct {
	File string
	Pos
	Node, Pin string
	Severity  Severity
	Text      string
}

// String returns "file:line:col: severity: text", always on one line.
func (p Problem) String() string {
	return OneLine(fmt.Sprintf("%s:%d:%d: %s: %s", p.File, max(p.Line, 1), max(p.Col, 1), p.Severity, p.Text))
}

// Problems is a list of problems, in any order.
type Problems []Problem

// HasErrors reports whether any problem is worse than a warning.
func (ps Problems) HasErrors() bool {
	return slices.ContainsFunc(ps, func(p Problem) bool { return p.Severity == Error })
}

// Sorted returns a copy in file and line order, without duplicates.
func (ps Problems) Sorted() Problems {
	sorted := slices.Clone(ps)
	slices.SortFunc(sorted, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col), cmp.Compare(a.Text, b.Text))
	})
	return slices.Compact(sorted)
}

// String returns one line for each problem.
func (ps Problems) String() string {
	var text strings.Builder
	for _, p := range ps {
		text.WriteString(p.String() + "\n")
	}
	return text.String()
}

// OneLine escapes control characters, so that users' text cannot forge a line
// of output or send escape sequences to a terminal.
func OneLine(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			line.WriteRune(r)
		}
	}
	return line.String()
}
