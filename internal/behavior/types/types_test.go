package types

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/source"
)

func json(text string) *source.Value {
	v, _ := source.ParseJSON("", []byte(text))
	return v
}

func TestTypesHaveOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		" float ":                            "float",
		"{ a:vec2[] ,b : {c:float} } []":     "{a: vec2[], b: {c: float}}[]",
		"flaot[]":                            `; did you mean "float"?`,
		"[]float":                            errSyntax.Error(),
		"{}":                                 errSyntax.Error(),
		"{a: float, a: bool}":                `; it has the field "a" twice`,
		"float" + strings.Repeat("[]", 1000): errTooLong.Error(),
	} {
		parsed, err := FromText(text)
		got := parsed.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%.40q gives %q, want %q", text, got, want)
		}
	}
	fields := Type("{a: vec2, b: {c: float, d: bool}[], e: float}").Fields()
	if got := fmt.Sprint(fields); got != "[{a vec2 0} {b {c: float, d: bool}[] 2} {e float 3}]" {
		t.Errorf("the fields are %s", got)
	}
}

func TestValuesGoThroughJSON(t *testing.T) {
	const stock Type = "{name: string, at: vec2, who: entity, tags: string[]}[]"
	for text, want := range map[string]string{
		`[{"tags": ["a", ""], "at": [1, -2], "who": "Door"}, {}]`: `[{"name": "", "at": [1, -2], "who": "Door", "tags": ["a", ""]}, {"name": "", "at": [0, 0], "who": null, "tags": []}]`,
		`[{}, {"nme": "x"}]`:      `has item 1, which has an unknown field "nme"; did you mean "name"?`,
		`[{"tags": ["a", true]}]`: `has item 0, which has field "tags", which has item 1, which must be a string (text in quotes), not true`,
	} {
		value, err := FromJSON(stock, json(text))
		got := value.JSON().String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gives\n%s, want\n%s", text, got, want)
		}
	}
}

func TestAnUntypedValueIsConverted(t *testing.T) {
	for _, c := range []struct {
		json string
		to   Type
		want string
	}{
		{`[3, 4]`, Vec2, "3, 4"},
		{`{"y": 4, "x": 3}`, Vec2, "3, 4"},
		{`[{"a": 1}, {"b": []}, {"b": ["x"]}]`, "{b: string[], c: bool}[]", `[{b: [], c: false}, {b: [], c: false}, {b: ["x"], c: false}]`},
		{`[]`, "{a: float}", "{a: 0}"},
		{`1.5`, String, `"1.5"`},
		{`"text"`, "float[]", "[]"},
	} {
		if got := Convert(Infer(json(c.json)), c.to); got.String() != c.want || got.Type != c.to {
			t.Errorf("%s as %s is %s, want %s", c.json, c.to, got, c.want)
		}
	}
}

func FuzzType(f *testing.F) {
	f.Add("{a: vec2, b: {c: entity}[]}[]", `[{"a": [1, 2], "b": [{"c": null}]}]`)
	f.Fuzz(func(t *testing.T, spelling, text string) {
		parsed, ok := Parse(spelling)
		if again, _ := Parse(parsed.String()); ok && again != parsed {
			t.Fatalf("%q reads back as %q", parsed, again)
		}
		if json(text) == nil {
			return
		}
		value := Convert(Infer(json(text)), parsed)
		if again, err := FromJSON(parsed, value.JSON()); err != nil || again != value {
			t.Fatalf("%v reads back as %v: %v", value, again, err)
		}
	})
}
