package project

import (
	"strings"

	"pinwheel/internal/source"
)

// maxTextSearches bounds the work of placing warnings, since each search may read a whole file.
const maxTextSearches = 100

// A textFinder finds where a component's text was written, which a component does not remember.
type textFinder struct {
	parsed   map[*File]*source.Value // nil for a file that is not JSON
	searches int
}

// find returns the place of the first string, from some place on, that is a text or has it as a placeholder. Failing that, it returns from.
func (t *textFinder) find(f *File, from source.Pos, text string) source.Pos {
	t.searches++
	if t.searches > maxTextSearches {
		return from
	}
	if _, isParsed := t.parsed[f]; !isParsed {
		t.parsed[f], _ = source.ParseJSON(f.Path, f.Data)
	}
	placeholder := "{" + text + "}"
	found := firstString(t.parsed[f], func(v *source.Value) bool {
		isAfter := v.Line > from.Line || v.Line == from.Line && v.Col >= from.Col
		return isAfter && (v.Text == text || strings.Contains(v.Text, placeholder))
	})
	if found == nil {
		return from
	}
	return found.Pos
}

func firstString(v *source.Value, matches func(*source.Value) bool) *source.Value {
	if v == nil || v.Is(source.String) && matches(v) {
		return v
	}
	for _, item := range v.Items {
		if found := firstString(item, matches); found != nil {
			return found
		}
	}
	for _, f := range v.Fields {
		if found := firstString(f.Value, matches); found != nil {
			return found
		}
	}
	return nil
}
