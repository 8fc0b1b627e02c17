package tools_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/browsertest"
)

func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS=-mod=mod -buildvcs=false", "GOWORK=off")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

func TestAnotherModuleRunsItsOwnOpsAndExportsThem(t *testing.T) {
	repository, _ := filepath.Abs("..")
	module, elsewhere := t.TempDir(), t.TempDir()
	if err := os.CopyFS(module, os.DirFS("../examples/ownop")); err != nil {
		t.Fatal(err)
	}
	sums, _ := os.ReadFile("../go.sum")
	if err := os.WriteFile(filepath.Join(module, "go.sum"), sums, 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, module, "go", "mod", "init", "mygame")
	run(t, module, "go", "mod", "edit", "-require=pinwheel@v0.0.0", "-replace=pinwheel="+repository)
	run(t, module, "go", "build", "-o", "mygame.exe", ".")

	program, exported := filepath.Join(module, "mygame.exe"), filepath.Join(elsewhere, "game.exe")
	if out := run(t, module, program, "check"); out != "" {
		t.Errorf("check said %s", out)
	}
	if out := run(t, module, program, "ops"); !strings.Contains(out, "Orbit(center:vec2, radius:float=80)") {
		t.Error("ops does not list Orbit")
	}
	run(t, module, program, "export", "--out", exported)
	for _, out := range []string{run(t, module, program, "sim", "--frames", "30"), run(t, elsewhere, exported, "sim", "--frames", "30")} {
		// One radian round a circle of 80 about (320, 180).
		if !strings.Contains(out, `"position": [363.22`) || !strings.Contains(out, `"glow": "succeeded"`) || strings.Contains(out, "faults") {
			t.Errorf("sim printed %s", out)
		}
	}

	site := filepath.Join(elsewhere, "site")
	run(t, module, program, "export", "--web", "--out", site)
	browsertest.CheckPlayerSize(t, site)
	if wasm, _ := os.ReadFile(filepath.Join(site, "game.wasm")); !strings.Contains(string(wasm), "Goes once around a point.") {
		t.Error("the web player lacks Orbit")
	}
}
