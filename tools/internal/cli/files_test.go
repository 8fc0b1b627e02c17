package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

func TestACommandFindsTheProjectAbove(t *testing.T) {
	dir := frozenCopy(t)
	writeFile(t, filepath.Join(dir, "scenes/broken.scene"), []byte("{"))
	// A folder that is only named "scenes" makes no project.
	if err := os.Mkdir(filepath.Join(dir, "assets/scenes"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "assets/behaviors"))
	for _, args := range [][]string{{"check"}, {"test"}, {"fmt", "--check"}, {"sim", "--frames", "1"}, {"export", "--out", "game"}} {
		pinwheel(args...).want(t, 1, filepath.FromSlash("../../scenes/broken.scene:1:"))
	}
}

func TestFmtWritesNothingOverTheLimit(t *testing.T) {
	name, start, end := filepath.Join(t.TempDir(), "a.scene"), `{"version":1,"entities":[{"name":"`, `"}]}`
	writeFile(t, name, []byte(start+strings.Repeat("a", source.MaxText-len(start+end))+end))
	pinwheel("fmt", name).want(t, 1, "cannot be written", "over the limit of 32 MiB")
	if info, err := os.Stat(name); err != nil || info.Size() != source.MaxText {
		t.Errorf("the file is now %v, %v", info, err)
	}
}

func TestNamesThatOtherSystemsCannotHold(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux holds all of these names")
	}
	dir := frozenCopy(t)
	for _, name := range []string{"CON.lua", "a./x.lua", "a/b.lua", "a/B.lua", `a\b.lua`} {
		writeFile(t, filepath.Join(dir, "assets", name), nil)
	}
	pinwheel("check", dir).want(t, 0, "CON.lua:1:1: warning: on Windows the name CON", "end with a dot", "the same file as assets/a/B.lua", "cannot have any of")
	for _, flags := range [][]string{nil, {"--web"}} {
		pinwheel(append([]string{"export", dir, "--out", filepath.Join(dir, "out")}, flags...)...).want(t, 1, "would be taken for assets/a/b.lua")
	}
}

func TestAProgramGoesByItsOwnName(t *testing.T) {
	for arg, want := range map[string]string{"--help": "Usage: heist ", "--version": "heist (devel) go1.", "--wrong": `Run "heist --help"`} {
		var out bytes.Buffer
		Run([]string{arg}, &Env{Name: "heist", Catalog: world.Catalog(), Stdout: &out, Stderr: &out})
		if !strings.Contains(out.String(), want) || strings.Contains(out.String(), "pinwheel") {
			t.Errorf("%s printed %s", arg, &out)
		}
	}
}

func TestOneOfAThingIsSingular(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "scenes/main.scene"), []byte(`{"version": 1}`))
	writeFile(t, filepath.Join(dir, "a.play"), []byte("1 expect faults == 0"))
	pinwheel("test", dir).want(t, 0, "(1 frame, 1 expectation)")
}
