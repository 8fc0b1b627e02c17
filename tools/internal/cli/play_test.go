package cli

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/internal/game/world"
)

func TestARecordingThatCannotBeWrittenIsRefusedBeforePlaying(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(frozen, "pinwheel.json", "run.play")} {
		pinwheel("play", frozen, "--record", path).want(t, 2, "cannot record: ")
	}
}

func TestAProgramWhoseProjectIsInASubfolderIsToldSo(t *testing.T) {
	t.Chdir(t.TempDir())
	var out bytes.Buffer
	status := Run([]string{"check"}, &Env{Sample: fstest.MapFS{"game/scenes/main.scene": {}}, Catalog: world.Catalog(), Stdout: &out, Stderr: &out})
	if status != statusFailed || !strings.Contains(out.String(), "fs.Sub") {
		t.Errorf("got status %d and %q", status, &out)
	}
}
