package schema

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

func generated(t *testing.T, name string) *source.Value {
	t.Helper()
	files, err := Files(world.Catalog())
	if err != nil {
		t.Fatal(err)
	}
	path := Dir + "/" + name + ".schema.json"
	v, problems := source.ParseJSON(path, files[path])
	if len(problems) > 0 || !strings.Contains(EditorSettings, path) {
		t.Fatalf("%s must be JSON that the editor settings name: %v", path, problems)
	}
	return v
}

// The readers list the keys that they know when they meet a strange one.
func TestSchemasHaveTheKeysThatTheReadersKnow(t *testing.T) {
	const strange = `{"qqqqqqqqqq": 1}`
	paths := map[string]string{"behavior": "assets/x.behavior", "scene": project.ScenePath("x"), "prefab": project.PrefabPath("x"), "settings": project.SettingsFile}
	for _, c := range []struct{ schema, at, content string }{
		{"behavior", "", `"qqqqqqqqqq": 1`},
		{"behavior", "properties nodes items", `"nodes": [` + strange + `]`},
		{"behavior", "properties edges items", `"edges": [` + strange + `]`},
		{"behavior", "properties vars additionalProperties", `"vars": {"v": ` + strange + `}`},
		{"behavior", "definitions float_input", `"nodes": [{"id": "a", "op": "Wait", "in": {"seconds": ` + strange + `}}]`},
		{"scene", "", `"qqqqqqqqqq": 1`},
		{"scene", "properties entities items", `"entities": [` + strange + `]`},
		{"scene", "properties bounds", `"bounds": ` + strange},
		{"prefab", "", `"qqqqqqqqqq": 1`},
		{"settings", "", `"qqqqqqqqqq": 1`},
	} {
		problems := world.Load(world.Catalog(), []project.Change{{Path: paths[c.schema], Data: []byte(`{"version": 1, ` + c.content + `}`)}}).Problems
		listed := regexp.MustCompile(`unknown key.*the choices are (.*)`).FindStringSubmatch(problems.String())
		if listed == nil {
			t.Fatalf("no keys are listed for %s: %v", c.content, problems)
		}
		var described []string
		for _, f := range generated(t, c.schema).Get(strings.Fields(c.at + " properties")...).Members() {
			described = append(described, f.Key)
		}
		if known := slices.Sorted(strings.SplitSeq(listed[1], ", ")); !slices.Equal(described, known) {
			t.Errorf("%s %s: the schema has %v, and the reader %v", c.schema, c.at, described, known)
		}
	}
}

func TestEveryReferenceIsDefined(t *testing.T) {
	for _, name := range []string{"behavior", "scene", "prefab", "settings"} {
		s := generated(t, name)
		refs := regexp.MustCompile(`"#/definitions/([^"]*)"`).FindAllStringSubmatch(s.String(), -1)
		if len(refs) == 0 {
			t.Errorf("%s refers to nothing", name)
		}
		for _, ref := range refs {
			if s.Get("definitions", ref[1]) == nil {
				t.Errorf("%s does not define %s", name, ref[0])
			}
		}
	}
}

func TestChoicesAreSpelledAsFreelyAsPinwheelReadsThem(t *testing.T) {
	forms := choice([]string{"Add", "Pow"}, "+", "^")["anyOf"].([]object)
	pattern := regexp.MustCompile(forms[1]["pattern"].(string))
	for word, want := range map[string]bool{"add": true, " POW ": true, "+": true, "^": true, "": false, "Ad": false, "Add+": false} {
		if pattern.MatchString(word) != want {
			t.Errorf("%q: want %v", word, want)
		}
	}
}
