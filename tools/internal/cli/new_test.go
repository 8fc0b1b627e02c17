package cli

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/internal/behavior/ops"

	"pinwheel/internal/game/world"
)

// expectRun runs a command line, and fails unless it has this status and prints this text.
func expectRun(t *testing.T, env Env, status int, text string, args ...string) {
	t.Helper()
	var out bytes.Buffer
	env.Stdout, env.Stderr = &out, &out
	if env.Catalog == nil {
		env.Catalog = world.Catalog()
	}
	if got := Run(args, &env); got != status || !strings.Contains(out.String(), text) {
		t.Fatalf("%q gave status %d, want %d and %q in:\n%s", args, got, status, text, &out)
	}
}

func plant(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.CopyFS(dir, fstest.MapFS{name: {Data: []byte(text)}}); err != nil {
		t.Fatal(err)
	}
}

func textOf(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestNewNeverOverwrites(t *testing.T) {
	for _, name := range []string{"notes.txt", "scenes/main.scene", ".vscode/settings.json", ".vscode"} {
		dir := t.TempDir()
		plant(t, dir, name, "mine")
		expectRun(t, Env{}, statusFailed, "is not empty", "new", dir)
		if entries, _ := os.ReadDir(dir); len(entries) != 1 || textOf(t, dir, name) != "mine" {
			t.Errorf("with %s there, new changed the folder: %v", name, entries)
		}
	}
	dir := t.TempDir()
	plant(t, dir, "file", "mine")
	expectRun(t, Env{}, statusFailed, "cannot make the folder", "new", filepath.Join(dir, "file"))
}

func TestNewInAFreshRepositoryIsTitledAfterItsFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Fox's café & co")
	plant(t, dir, ".git/HEAD", "mine")
	t.Chdir(dir)
	expectRun(t, Env{}, 0, "pinwheel play .\n", "new", ".")
	if settings := textOf(t, "pinwheel.json"); !strings.Contains(settings, `"title": "Fox's café & co"`) {
		t.Errorf("the settings are %s", settings)
	}
}

func TestNewExplainsAMissingTemplate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "game")
	expectRun(t, Env{}, statusUsage, `"topdown"`, "new", dir, "--template", "top-down")
	for _, builtIn := range []fs.FS{nil, fstest.MapFS{"scenes/main.scene": {Data: []byte(`{"version": 1}`)}}} {
		expectRun(t, Env{Sample: builtIn}, statusFailed, `lacks the template "platformer"`, "new", dir, "--template", "platformer")
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("a refusal left a folder behind")
	}
}

func TestSchemasAreRefreshedWithAProgramsOwnOps(t *testing.T) {
	dir := t.TempDir()
	expectRun(t, Env{}, 0, "Made", "new", dir)
	settings := filepath.Join(dir, ".vscode", "settings.json")
	if err := os.WriteFile(settings, []byte("{} // mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	own := Env{Catalog: world.Catalog()}
	if err := own.Catalog.Add(ops.Op{Name: "Juggle", Kind: ops.Action, In: ops.Pins{ops.Float("balls")}}); err != nil {
		t.Fatal(err)
	}
	expectRun(t, own, 0, "add these to your .vscode/settings.json", "ops", "--schema", dir)
	if text := textOf(t, dir, "schemas", "behavior.schema.json"); !strings.Contains(text, `"Juggle"`) || !strings.Contains(text, `"balls"`) {
		t.Error("the schema lacks the program's own op")
	}
	if textOf(t, settings) != "{} // mine" {
		t.Error("the user's editor settings were replaced")
	}
	if err := os.Remove(settings); err != nil {
		t.Fatal(err)
	}
	expectRun(t, own, 0, "Wrote", "ops", "--schema", dir)
	if !strings.Contains(textOf(t, settings), "behavior.schema.json") {
		t.Error("missing editor settings were not written")
	}
}
