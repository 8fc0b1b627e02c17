package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/geom"
)

// A Reader takes typed values out of JSON and collects what is wrong. Every
// method accepts an absent value, and returns the fallback for it or for a
// wrong one. The what argument names the value in a message.
type Reader struct {
	File     string
	Node     string // set on each problem, while a node is being read
	Problems Problems
}

// Errorf reports an error.
func (r *Reader) Errorf(at Pos, format string, args ...any) {
	r.Problems = append(r.Problems, Problem{File: r.File, Pos: at, Node: r.Node, Text: fmt.Sprintf(format, args...)})
}

// Warnf reports a warning.
func (r *Reader) Warnf(at Pos, format string, args ...any) {
	r.Errorf(at, format, args...)
	r.Problems[len(r.Problems)-1].Severity = Warning
}

// Mismatch returns the end of a message about a value of the wrong type: "must be a number, not ...".
func Mismatch(want string, v *Value) string {
	got := [...]string{Null: "null", List: "a list", Object: "an object"}[v.Kind]
	switch v.Kind {
	case Bool, Number:
		got = v.String()
	case String:
		got = fmt.Sprintf("the text %.60q", v.Text)
		bare := strings.ToLower(strings.TrimSpace(v.Text))
		if _, err := strconv.ParseFloat(bare, 64); err == nil || bare == "true" || bare == "false" {
			got += "; write it without quotes"
		}
	}
	return fmt.Sprintf("must be %s, not %s", want, got)
}

func (r *Reader) expect(v *Value, kind Kind, what, want string) bool {
	if v != nil && v.Kind != kind {
		r.Errorf(v.Pos, "%s %s", what, Mismatch(want, v))
	}
	return v.Is(kind)
}

// Number reads a number.
func (r *Reader) Number(v *Value, what string, fallback float64) float64 {
	if r.expect(v, Number, what, "a number") {
		return v.Number
	}
	return fallback
}

// Bool reads true or false.
func (r *Reader) Bool(v *Value, what string, fallback bool) bool {
	if r.expect(v, Bool, what, "true or false") {
		return v.Bool
	}
	return fallback
}

// String reads text. Its fallback is "".
func (r *Reader) String(v *Value, what string) string {
	if r.expect(v, String, what, "text in quotes") {
		return v.Text
	}
	return ""
}

// Vec2 reads [x, y].
func (r *Reader) Vec2(v *Value, what string, fallback geom.Vec2) geom.Vec2 {
	switch vec, isVec2 := v.Vec2(); {
	case isVec2:
		return vec
	case v.Is(List) && len(v.Items) == 2:
		return geom.V(r.Number(v.Items[0], "x of "+what, fallback.X), r.Number(v.Items[1], "y of "+what, fallback.Y))
	case v.Is(List):
		r.Errorf(v.Pos, "%s must be two numbers, [x, y], not %d", what, len(v.Items))
	default:
		r.expect(v, List, what, "[x, y]")
	}
	return fallback
}

// List reads a list's items.
func (r *Reader) List(v *Value, what string) []*Value {
	if r.expect(v, List, what, "a list in [ ]") {
		return v.Items
	}
	return nil
}

// Map reads an object that may have any keys.
func (r *Reader) Map(v *Value, what string) []Field {
	if r.expect(v, Object, what, "an object in { }") {
		return v.Fields
	}
	return nil
}

// Object reports whether v is an object, and reports each key of it that is not in keys.
func (r *Reader) Object(v *Value, what string, keys ...string) bool {
	for _, f := range r.Map(v, what) {
		if !slices.Contains(keys, f.Key) {
			r.Errorf(f.Pos, "%s has an unknown key %q%s", what, f.Key, HintOrList(f.Key, keys))
		}
	}
	return v.Is(Object)
}

// Require returns the value of key in object, and reports it if it is missing.
func (r *Reader) Require(object *Value, what, key string) *Value {
	v := object.Get(key)
	if v == nil && object.Is(Object) && !r.reportedAsMisspelled(object, key) {
		r.Errorf(object.Pos, "%s needs %q", what, key)
	}
	return v
}

// reportedAsMisspelled reports whether a key is missing only because of a typo that has been reported.
func (r *Reader) reportedAsMisspelled(object *Value, key string) bool {
	recent := r.Problems[max(0, len(r.Problems)-len(object.Fields)):]
	return slices.ContainsFunc(object.Fields, func(f Field) bool {
		return Hint(f.Key, []string{key}) != "" && slices.ContainsFunc(recent, func(p Problem) bool { return p.Pos == f.Pos && p.Severity == Error })
	})
}

// Version checks a file's "version" against the newest that this build reads.
// It returns false if the rest of the file should not be read.
func (r *Reader) Version(file *Value, newest int) bool {
	if !r.expect(file, Object, "the file", "an object in { }") {
		return false
	}
	v := r.Require(file, "the file", "version")
	switch version := r.Number(v, `"version"`, 1); {
	case version > float64(newest):
		r.Errorf(v.Pos, "the file is version %s, from a newer Pinwheel; this one reads up to version %d", v, newest)
		return false
	case version < 1 || version != float64(int(version)):
		r.Errorf(v.Pos, "there is no version %s; the newest is %d", v, newest)
	}
	return true
}
