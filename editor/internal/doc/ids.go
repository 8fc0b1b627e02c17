package doc

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/graph"
)

var numberSuffix = regexp.MustCompile(`_\d+$`)

// UnusedName is name if that is free, and otherwise the first of name_2, name_3, ... that is.
func UnusedName(name string, taken func(string) bool) string {
	stem := name
	if taken(name) {
		stem = numberSuffix.ReplaceAllString(name, "")
	}
	for n := 2; taken(name); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

// DefaultID is the id of a new node of an op, if that is free.
func DefaultID(name string) string {
	var id strings.Builder
	for i, r := range strings.ReplaceAll(name, "/", "") {
		if unicode.IsUpper(r) && i > 0 {
			id.WriteByte('_')
		}
		id.WriteRune(unicode.ToLower(r))
	}
	return id.String()
}

// HasDefaultID reports whether a node's id says nothing that the node does not. Numbers and
// punctuation aside, it is then the op's name, "n" or "node". A transition's starts with "to_".
func HasDefaultID(n *graph.Node) bool {
	id := lettersOf(n.ID)
	return id == "" || id == "n" || id == "node" || id == lettersOf(n.Op) || n.Param("to") != nil && strings.HasPrefix(n.ID, "to_")
}

// lettersOf is a name's letters, in lower case.
func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
