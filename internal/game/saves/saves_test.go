package saves

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/safefile"
	"pinwheel/internal/safefile/safefiletest"
	"pinwheel/internal/source"
)

func open(dir string) *Store {
	return Open(folder{safefile.Folder{Path: dir}}, func(source.Problem) {})
}

func withFiles(t *testing.T, files Files) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func inScene(name string) string { return Save{Scene: name}.Format() }

func TestASaveSurvivesAKillAtEachStep(t *testing.T) {
	const damaged = `{"version": 1, "sce`
	before := Files{"slot-a.json": inScene("old"), "slot-b.json": inScene("kept"), "slot-c.json": damaged}
	safefiletest.InterruptEachStep(t,
		func() string { return withFiles(t, before) },
		func(dir string, beforeStep func() error) error {
			s := Open(folder{safefile.Folder{Path: dir, BeforeStep: beforeStep}}, func(source.Problem) {})
			s.Put("slot-a.json", inScene("new"))
			if len(s.Problems()) > 1 {
				return os.ErrInvalid
			}
			return nil
		},
		func(dir string, succeeded bool) {
			found := open(dir).AtStart()
			if a := found["slot-a.json"]; len(found) != 2 || found["slot-b.json"] != inScene("kept") || a != inScene("new") && (succeeded || a != inScene("old")) {
				t.Errorf("the next run finds %q", found)
			}
			if got := safefiletest.Files(t, dir)["slot-c.json.bad"]; got != damaged {
				t.Errorf("the damaged save was set aside as %q", got)
			}
		})
}

func TestABadSaveIsSetAsideAndReported(t *testing.T) {
	for _, c := range []struct{ text, says string }{
		{"", "empty"},
		{"\x00\x00\x00\x00", "set aside"},
		{`{"version": 1, "values": {"gold": 5`, "set aside"},
		{`{"version": 2}`, "newer"},
		{`{"values": {}}`, "version"},
		{`[1]`, "a save must be"},
		{`{"version": 1, "values": {"gold": {"type": "float", "value": "x"}}}`, `"gold" must be`},
	} {
		dir := withFiles(t, Files{ValuesFile: c.text, ValuesFile + ".bad": "an earlier one", "slot-a.json": inScene("a"), "notes.txt": "mine"})
		s := open(dir)
		if len(s.Problems()) != 1 || s.Problems().HasErrors() || !strings.Contains(s.Problems()[0].Text, c.says) || len(s.AtStart()) != 1 {
			t.Errorf("%q: the problems are %q, and the saves %q", c.text, s.Problems(), s.AtStart())
		}
		want := map[string]string{ValuesFile + ".bad": "an earlier one", ValuesFile + ".bad2": c.text, "slot-a.json": inScene("a"), "notes.txt": "mine"}
		if diff := cmp.Diff(want, safefiletest.Files(t, dir)); diff != "" {
			t.Errorf("%q: %s", c.text, diff)
		}
	}
}

func TestWhatCannotBeReadIsNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "slot-a.json"), 0o777); err != nil {
		t.Fatal(err)
	}
	s := open(dir)
	for _, scene := range []string{"one", "two", "three"} {
		s.Put("slot-a.json", inScene(scene))
	}
	if len(s.Problems()) != 2 || !strings.Contains(s.Problems()[1].Text, "could not be saved") {
		t.Errorf("the problems are %s", s.Problems())
	}
}

func TestNamesStayInsideTheFolder(t *testing.T) {
	names := []string{"../../x", `..\..\x`, "/etc/x", "..", ".", "", "CON", "con", "a", "A", "%41", "é", "e\u0301", "a.", "a\x00b", strings.Repeat("?", 64)}
	root := t.TempDir()
	dir := filepath.Join(root, "deep", "saves")
	for _, game := range names {
		s := Open(InFolder(dir, game), func(p source.Problem) { t.Error(p) })
		s.Put(SlotFile(game), inScene(game+"!"))
	}
	folded := map[string]bool{}
	for path := range safefiletest.Files(t, root) {
		folded[strings.ToLower(filepath.Dir(path))], folded[strings.ToLower(filepath.Base(path))] = true, true
		if !strings.HasPrefix(path, "deep/saves/") || strings.Count(path, "/") != 3 {
			t.Errorf("a save is at %q", path)
		}
	}
	if len(folded) != 2*len(names) {
		t.Errorf("some names share a folder or a file: %q", slices.Sorted(maps.Keys(folded)))
	}
	for _, game := range names {
		found := Open(InFolder(dir, game), func(p source.Problem) { t.Error(p) }).AtStart()
		if slot, ok := SlotOf(SlotFile(game)); !ok || slot != game || found[SlotFile(game)] != inScene(game+"!") {
			t.Errorf("%q came back as %q, in %q", game, slot, found)
		}
	}
}

func TestAValueThatKeepsChangingIsWrittenOnceASecond(t *testing.T) {
	dir := withFiles(t, Files{ValuesFile: `{"version": 1, "values": {"unknown": true}}`})
	s, versions := open(dir), map[string]bool{}
	for frame := range 150 {
		s.SetValue(Value{Name: "time", Value: types.FloatValue(float64(frame))})
		s.Tick()
		versions[safefiletest.Files(t, dir)[ValuesFile]] = true
	}
	s.Flush()
	save, _ := Parse("", open(dir).AtStart()[ValuesFile])
	want := []Value{{Name: "unknown", Value: types.BoolValue(true)}, {Name: "time", Value: types.FloatValue(149)}}
	if len(versions) != 3 || !slices.Equal(save.Values, want) {
		t.Errorf("there were %d writes, and then %v", len(versions), save.Values)
	}
}

func TestAnyTextAndNumberComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, number := "n"+rapid.String().Draw(t, "name"), rapid.Float64().Draw(t, "number")
		values := []Value{
			{Name: name, Value: types.FloatValue(number)}, {Name: "unset", Unset: true},
			{Name: "list", Value: types.InferList([]types.Value{types.StringValue(name)})}, {Name: "who", Value: types.Value{Type: types.Entity, Text: name}},
		}
		save := Save{Scene: name, Values: values, Scenes: []Scene{{name, []Entity{{Name: name, Health: &number, Vars: values}}}}}
		read, problems := Parse("", save.Format())
		if diff := cmp.Diff(save, read); diff != "" || len(problems) > 0 {
			t.Fatal(diff, problems)
		}
	})
}

func FuzzParse(f *testing.F) {
	frozen, _ := filepath.Glob("../../../testdata/saves/v1/*/*.json")
	for _, path := range frozen {
		data, _ := os.ReadFile(path)
		f.Add(string(data))
	}
	f.Add(`{"version": 1, "values": {"a": null, "b": [1], "c": {"type": "{x: vec2}[]", "value": [{}]}}, "scenes": {"": {"": {"health": 1e308}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		save, problems := Parse("", text)
		if len(problems) > 0 {
			return
		}
		again, problems := Parse("", save.Format())
		if len(problems) > 0 || again.Format() != save.Format() {
			t.Fatalf("%s was read again as %s: %s", save.Format(), again.Format(), problems)
		}
	})
}
