package export_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"pinwheel/internal/templates"
)

func TestEveryTemplateIsCleanPlaysAndExports(t *testing.T) {
	for _, name := range templates.Names() {
		t.Run(name, func(t *testing.T) {
			dir := newProject(t, name)
			p := pinwheel.in(dir).withoutGo()
			if out := p.run(t, 0, "", "check") + p.run(t, 0, "", "fmt", "--check"); out != "" {
				t.Errorf("check and fmt say:\n%s", out)
			}
			p.run(t, 0, " passed, 0 failed", "test")
			for _, file := range []string{"README.md", ".vscode/settings.json", "schemas/behavior.schema.json", "tests"} {
				_, err := os.Stat(filepath.Join(dir, file))
				must(t, err)
			}
			want := hash(t, p)

			// The export needs no Go and no project, and takes no notice of the one that it is run in.
			game := program{path: filepath.Join(t.TempDir(), "new folder", "game.exe"), dir: t.TempDir()}.withoutGo()
			p.run(t, 0, "Exported", "export", "--out", game.path)
			must(t, os.RemoveAll(dir))
			must(t, os.Mkdir(filepath.Join(game.dir, "scenes"), 0o777))
			write(t, filepath.Join(game.dir, "scenes", "main.scene"), `{"version": 1}`)
			if got := hash(t, game); got != want {
				t.Errorf("the export reaches state %s, and its project %s", got, want)
			}
		})
	}
}

// hash is the state after two seconds, in which nothing may go wrong.
func hash(t *testing.T, p program) string {
	t.Helper()
	var frame struct {
		Hash     string
		Entities []struct{ Name string }
		Faults   []struct{ Message string }
	}
	must(t, json.Unmarshal([]byte(p.run(t, 0, "", "sim", "--frames", "120", "--brief")), &frame))
	if frame.Hash == "" || len(frame.Entities) == 0 || len(frame.Faults) > 0 {
		t.Fatalf("the last frame is %+v", frame)
	}
	return frame.Hash
}

func TestAnExportNeverHoldsAnother(t *testing.T) {
	dir := newProject(t, "empty")
	game := program{path: filepath.Join(dir, "assets", "game.exe"), dir: dir}
	pinwheel.in(dir).run(t, 0, "Exported", "export", "--out", game.path)
	first := read(t, game.path)
	pinwheel.in(dir).run(t, 0, "Exported", "export", "--out", game.path)
	if read(t, game.path) != first {
		t.Error("exporting again, over an export in assets/, gave other bytes")
	}
	game.run(t, 0, "Exported", "export", "--out", "copy.exe")
	if read(t, filepath.Join(dir, "copy.exe")) != first {
		t.Error("an export's export of itself gave other bytes")
	}
}

func TestExportLeavesOtherFilesAlone(t *testing.T) {
	dir := newProject(t, "empty")
	p := pinwheel.in(dir)
	file := filepath.Join(dir, "thesis.exe")
	for _, text := range []string{"", "mine", "PK\x05\x06" + string(make([]byte, 18)), read(t, pinwheel.path)} {
		write(t, file, text)
		p.run(t, 1, "not an earlier export", "export", "--out", file)
		p.run(t, 1, "cannot be one", "export", "--out", file, "--web")
		if read(t, file) != text {
			t.Errorf("%.10q was replaced", text)
		}
	}
	p.run(t, 1, "is a folder", "export", "--out", "assets")
	p.run(t, 1, "is a folder", "export", "--out", "dist/")
	p.run(t, 1, "not an earlier export", "export", "--out", ".", "--web")
	p.run(t, 1, "cannot write", "export", "--out", filepath.Join(file, "game"))
	p.run(t, 2, "--out", "export")
}

func TestExportRefusesAProjectThatCannotPlay(t *testing.T) {
	dir := newProject(t, "empty")
	p, broken := pinwheel.in(dir), filepath.Join(dir, "assets", "behaviors", "broken.behavior")
	write(t, broken, "{\n  oops")
	p.run(t, 1, "broken.behavior:2:3: error", "export", "--out", "out")
	p.run(t, 1, "broken.behavior:2:3: error", "export", "--out", "out", "--web")
	must(t, os.Remove(broken))
	must(t, os.Rename(filepath.Join(dir, "scenes", "main.scene"), filepath.Join(dir, "scenes", "level.scene")))
	p.run(t, 1, "starts in scene main", "export", "--out", "out")
	if left, _ := filepath.Glob(filepath.Join(dir, "out*")); left != nil {
		t.Errorf("a refusal left %v", left)
	}
}
