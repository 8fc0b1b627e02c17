//go:build unix

package export_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"pinwheel/internal/wintest"
)

func TestCtrlCKeepsARecordingInAFolderThatWasMissing(t *testing.T) {
	driven, err := build(t.TempDir(), "-tags", "ebitenginevmguest", "pinwheel")
	must(t, err)
	launcher := wintest.NewProgram("./testdata/launch")
	t.Cleanup(launcher.Close)
	dir, home := newProject(t, "empty"), t.TempDir()
	pid := filepath.Join(home, "pid")
	w := launcher.Start(t, wintest.Options{
		Args: []string{"/bin/sh", "-c", `echo $$ >"$0"; exec "$@"`, pid, driven.path, "--record", "runs/é 1.play"},
		Dir:  dir, Env: []string{"HOME=" + home, "XDG_CACHE_HOME=" + home},
	})
	w.Step(5)
	status := w.Exit(func(w *wintest.Window) {
		must(t, exec.Command("/bin/sh", "-c", `kill -INT "$(cat "$0")"`, pid).Run())
		w.Await("the end of the program")
	})
	if status != 0 {
		t.Fatalf("it ended with status %d: %s", status, w.Output())
	}
	pinwheel.in(dir).run(t, 0, "ok   runs/é 1.play", "test")
}
