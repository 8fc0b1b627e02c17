package source

import (
	"bytes"
	"strings"
	"testing"
)

func TestBadJSONNamesThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "f:1:1: error: the file is empty",
		"{\n  // why\n}":             "f:2:3: error: JSON does not allow comments",
		"{\"a\": 1 /* why */}":       "f:1:9: error: JSON does not allow comments",
		"{\"a\": 1} // why":          "f:1:10: error: JSON does not allow comments",
		"{\"a\": [1,\r\n]}":          "f:1:9: error: JSON does not allow a trailing comma",
		"{\"a\": 1,\n}":              "f:1:8: error: JSON does not allow a trailing comma",
		"{'a': 1}":                   "f:1:2: error: JSON text goes in straight double quotes",
		`{"é": “x”}`:                 "f:1:7: error: JSON text goes in straight double quotes",
		`{"a": "sprites\hero.png"}`:  "f:1:15: error: a backslash in JSON text must be doubled",
		"{\"a\": \"caf\xe9\"}":       "f:1:11: error: the text is not UTF-8",
		"{\x00\"\x00":                "f:1:2: error: the text is not UTF-8",
		`{"a": [1`:                   "f:1:9: error: the file ends too soon",
		`{"a": 1, "a": 2}`:           `f:1:10: error: the key "a" is repeated`,
		`[NaN]`:                      "f:1:2: error: JSON has no NaN",
		`[1e999]`:                    "f:1:2: error: the number 1e999 is too large",
		"{\n<<<<<<< HEAD":            "f:2:1: error: a merge conflict",
		"{\"a\": 1\n\"b\": 2}":       "f:2:1: error: a comma or a closing bracket is missing",
		`[1 2]`:                      "f:1:4: error: a comma or a closing bracket is missing",
		`{"a" 1}`:                    "f:1:6: error: a colon is missing",
		"{\"a\": \"b,\r\n}":          "f:1:10: error: a closing quote is missing",
		`{a: 1}`:                     "f:1:2: error: keys and text go in double quotes",
		`[True]`:                     "f:1:2: error: keys and text go in double quotes",
		`[none]`:                     "f:1:3: error: keys and text go in double quotes",
		`{} {}`:                      "f:1:4: error: there is more text after the end",
		strings.Repeat("[", 1000000): "f:1:129: error: lists and objects are nested deeper than the limit of 128",
	} {
		if _, problems := ParseJSON("f", []byte(text)); !strings.HasPrefix(problems.String(), want) {
			t.Errorf("%.30q: got %q, want %q", text, problems, want)
		}
	}
}

func TestFormatKeepsTextAndNumbersAsWritten(t *testing.T) {
	text := []byte("{\n  \"big\": 12345678901234567890,\n  \"list\": [1.50, \"<é>\\n\\\"\", null, {\"a\": true}]\n}\n")
	v, problems := ParseJSON("f", text)
	if got := Format(v, func(path []string) bool { return len(path) == 0 }); len(problems) > 0 || !bytes.Equal(got, text) {
		t.Errorf("got %s%s", got, problems)
	}
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	v, _ := ParseJSON("f", []byte(`{"a": {"b": 1}, "c": 2}`))
	edited := v.WithPath([]string{"a", "b"}, nil).WithPath([]string{"d", "e"}, NewNumber(3)).With("c", NewBool(true))
	if got := v.String() + edited.String(); got != `{"a": {"b": 1}, "c": 2}{"a": {}, "c": true, "d": {"e": 3}}` {
		t.Error(got)
	}
}

func TestResolveStaysInsideTheProject(t *testing.T) {
	for ref, want := range map[string]string{
		`sprites\hero.png`: "assets/sprites/hero.png", "./a/../b": "assets/b", "../scenes/x": "scenes/x",
		"../../x": "", "/etc/x": "", `C:\x`: "", " ": "",
	} {
		if got, err := Resolve("assets", ref); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", ref, got, err)
		}
	}
}

func TestAProblemIsAlwaysOneLine(t *testing.T) {
	if got := (Problem{File: "a\nb", Text: "\x1b[2J"}).String(); got != `a\nb:1:1: error: \x1b[2J` {
		t.Error(got)
	}
}

func TestAStreamedItemLastsOnlyIfItIsKept(t *testing.T) {
	long := "[" + strings.Repeat(`{"n": 1.50}, `, 200) + "[]]"
	text := []byte(`{"list": [{"a": [1.0, "x\ny", {}], "b": null}, ` + long + `, {"a": true}], "after": [2]}`)
	whole, _ := ParseJSON("f", text)
	var kept []*Value
	var lent *Value
	rest, problems := StreamJSON("f", text, "list", func(v *Value) { lent, kept = v, append(kept, v.Keep()) })
	if got, want := NewList(kept...).String(), whole.Get("list").String(); got != want || len(problems) > 0 {
		t.Errorf("kept %s, want %s; %v", got, want, problems)
	}
	if after := rest.Get("after"); !lent.Is(Null) || after.Keep() != after || !after.Equal(whole.Get("after")) {
		t.Errorf("the lent item is %v, and what follows the list is %v", lent, after)
	}
}

func TestARepeatOfTheStreamedKeyIsLeftOut(t *testing.T) {
	var items []string
	_, problems := StreamJSON("f", []byte(`{"list": [1], "list": [2]}`), "list", func(v *Value) { items = append(items, v.String()) })
	if len(items) != 1 || items[0] != "1" || len(problems) != 1 {
		t.Errorf("got %v, with the problems %v", items, problems)
	}
}
