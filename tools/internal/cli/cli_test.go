package cli

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

const frozen = "../../../testdata/v1"

func frozenCopy(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "mein Spiel größer 遊び")
	if err := os.CopyFS(dir, os.DirFS(frozen)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func rewrite(t *testing.T, path string, edit func([]byte) []byte) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, edit(data))
}

func (o outcome) want(t *testing.T, status int, texts ...string) {
	t.Helper()
	for _, text := range append(texts, "") {
		if o.status != status || !strings.Contains(o.stdout+o.stderr, text) {
			t.Fatalf("want status %d and %q, got %d:\n%.1500s%.1500s", status, text, o.status, o.stdout, o.stderr)
		}
	}
}

func TestAProjectOfVersion1OpensWholeAndPlaysTheSame(t *testing.T) {
	for _, args := range [][]string{{"check", frozen}, {"fmt", "--check", frozen}} {
		if got := pinwheel(args...); got != (outcome{}) {
			t.Errorf("%s: %+v", args[0], got)
		}
	}
	pinwheel("test", frozen).want(t, 0, "ok   tests/playthrough.play", " 0 failed")
}

func lastHash(t *testing.T, dir string) any {
	return decodeFrames(t, pinwheel("sim", dir, "--frames", "300", "--input", filepath.Join(dir, "tests/playthrough.play")))[0]["hash"]
}

func TestEveryTextFileReadsTheSameAsOtherEditorsSaveIt(t *testing.T) {
	want := lastHash(t, frozen)
	for _, form := range []string{"crlf", "cr", "bom", "utf-16"} {
		dir := frozenCopy(t)
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
			if kind := project.KindOf(path); !entry.IsDir() && kind != project.Image && kind != project.Sound {
				rewrite(t, path, func(data []byte) []byte {
					return savedAs(form, []byte(strings.ReplaceAll(string(data), `": "sprites/`, `": "sprites\\`)))
				})
			}
			return nil
		})
		if got := lastHash(t, dir); got != want {
			t.Errorf("%s gives the hash %v, want %v", form, got, want)
		}
	}
}

func TestEachKindOfMistakeIsNamed(t *testing.T) {
	half := func(data []byte) []byte { return data[:len(data)/2] }
	replace := func(old, with string) func([]byte) []byte {
		return func(data []byte) []byte { return []byte(strings.Replace(string(data), old, with, 1)) }
	}
	for _, c := range []struct {
		file string
		edit func([]byte) []byte
		want string
	}{
		{"assets/sprites/hero.png", half, "hero.png:1:1: error: cannot be read as an image: it is cut short"},
		{"assets/sounds/jump.wav", half, "jump.wav:1:1: error: cannot be read as a sound: the file is cut short"},
		{"assets/scripts/score.lua", replace("function", "functoin"), "score.lua:"},
		{"scenes/level1.scene", replace(`"version": 1`, `"version": "1"`), "write it without quotes"},
		{"scenes/level1.scene", replace(`"gravity"`, `"Gravity "`), `did you mean "gravity"?`},
		{"scenes/level1.scene", replace(`"prefab": "walker"`, `"prefab": "Walker"`), `there is no prefab "Walker"; did you mean "walker"?`},
		{"scenes/level1.scene", replace(`"Walker 2"`, `"Walker 1"`), `the name "Walker 1" is already taken`},
		{"assets/prefabs/walker.prefab", replace("walker.behavior", "Walker.behavior"), `did you mean "behaviors/walker.behavior"?`},
		{"assets/prefabs/walker.prefab", replace(`"components": {`, `"components": { // parts`), "JSON does not allow comments"},
		{"assets/behaviors/walker.behavior", replace(`"Patrol"`, `"patrol"`), `did you mean "Patrol"?`},
		{"pinwheel.json", replace(`"version": 1`, `"version": 2`), "from a newer Pinwheel"},
		{"tests/jump.play", replace("Space", "Spcae"), `did you mean "Space"?`},
	} {
		dir := frozenCopy(t)
		rewrite(t, filepath.Join(dir, c.file), c.edit)
		pinwheel("check", dir).want(t, 1, c.want)
		pinwheel("check", filepath.Join(dir, c.file)).want(t, 1, c.want)
		pinwheel("check", filepath.Join(dir, "assets/behaviors/coin.behavior")).want(t, 0)
		if !project.IsPlay(c.file) {
			pinwheel("sim", dir, "--frames", "1").want(t, 1, c.want)
		}
	}
}

func TestWrongUsageIsStatus2(t *testing.T) {
	for _, args := range [][]string{
		{"sim", frozen}, {"sim", frozen, "--frames", "many"}, {"sim", frozen, "--frames=-1"}, {"sim", frozen, "--frames", "2", "--every", "0"},
		{"sim", frozen, "--frames", "2", "--rewind-to", "3"}, {"sim", frozen, "--frames", "2", "--input", "nowhere"},
		{"check", "nowhere"}, {"test", t.TempDir()}, {"ops", "--xml"}, {"chekc"},
	} {
		pinwheel(args...).want(t, 2, "--help")
	}
	pinwheel("sim", "--help").want(t, 0, "--rewind-to")
	pinwheel("sim", frozen, "--frames", "1", "--scene", "levle1").want(t, 1, `did you mean "level1"?`)
}

func TestAFailingTestNamesTheLineTheFrameAndBothValues(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "scenes/main.scene"), []byte(`{"version": 1, "entities": [{"name": "A b", "components": {"velocity": {"x": 60}}}]}`))
	writeFile(t, filepath.Join(dir, "far.play"), []byte("# it should get far\n3 expect \"A b\" x > 10\n"))
	pinwheel("test", dir).want(t, 1, `far.play:2:1: error: frame 3: expected "A b" x > 10, got 3`, "0 passed, 1 failed")
}

func TestRewindingFarBackPrintsTheSameFrames(t *testing.T) {
	frames := decodeFrames(t, pinwheel("sim", frozen, "--frames", "4200", "--every", "700", "--brief", "--rewind-to", "45", "--input", frozen+"/tests/playthrough.play"))
	for i, f := range frames[:6] {
		if again := frames[6+i]; again["frame"] != f["frame"] || again["hash"] != f["hash"] {
			t.Errorf("frame %v had the hash %v, and then frame %v had %v", f["frame"], f["hash"], again["frame"], again["hash"])
		}
	}
}

func TestFmt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "loose.behavior")
	writeFile(t, path, savedAs("utf-16", []byte(`{"editor":{"mine":[1]},"nodes":[{"op":"Nonsense","id":"é"}],"version":1}`)))
	pinwheel("fmt", "--check", path).want(t, 1, "loose.behavior")
	pinwheel("fmt", path).want(t, 0, "loose.behavior")
	pinwheel("fmt", "--check", path).want(t, 0)
	want := "{\n  \"version\": 1,\n  \"nodes\": [\n    {\"id\": \"é\", \"op\": \"Nonsense\"}\n  ],\n  \"editor\": {\n    \"mine\": [\n      1\n    ]\n  }\n}\n"
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("got %s", got)
	}
	pinwheel("check", path).want(t, 0, "loose.behavior:4:", "warning")

	lossy := `{"version": 1, "nodes": [{"id": "a", "op": "Once", "colour": "red"}]}`
	writeFile(t, path, []byte(lossy))
	pinwheel("fmt", path).want(t, 1, `unknown key "colour"`)
	if got, _ := os.ReadFile(path); string(got) != lossy {
		t.Errorf("a file that would lose a key became %s", got)
	}
}

func TestOpsListsTheCatalog(t *testing.T) {
	var ops []struct{ Op, Summary string }
	if err := json.Unmarshal([]byte(pinwheel("ops", "--json").stdout), &ops); err != nil || len(ops) != len(world.Catalog().Ops()) {
		t.Fatal(len(ops), err)
	}
	text := pinwheel("ops")
	for _, op := range ops {
		text.want(t, 0, op.Op+"(", op.Summary)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	dir, odd := t.TempDir(), "a\"b\\c\n<%s>\u2028\x1b"
	quoted, _ := json.Marshal(odd)
	writeFile(t, filepath.Join(dir, "scenes/main.scene"), fmt.Appendf(nil,
		`{"version": 1, "entities": [{"name": %s, "components": {"tags": [%[1]s], "behavior_graph": {"graph_path": "a.behavior"}}}]}`, quoted))
	writeFile(t, filepath.Join(dir, "assets/a.behavior"), fmt.Appendf(nil,
		`{"version": 1, "root": %s, "nodes": [{"id": %[1]s, "op": "Log", "params": {"label": %[1]s}}, {"id": "x\ny", "op": %[1]s}]}`, quoted))
	got := pinwheel("sim", dir, "--frames", "1")
	if line := items(decodeFrames(t, got)[0], "log")[0]; line["entity"] != odd || line["label"] != odd || strings.Count(got.stderr, "\n") != 2 {
		t.Errorf("got %q and %q", line, got.stderr)
	}
}

func TestATagInAnotherLetterCaseIsAWarning(t *testing.T) {
	dir := frozenCopy(t)
	rewrite(t, filepath.Join(dir, "assets/prefabs/player.prefab"), func(data []byte) []byte { return []byte(strings.Replace(string(data), `["player"`, `["Player "`, 1)) })
	pinwheel("check", dir).want(t, 0, `uses the tag "player", and the project also has "Player "`)
}
