//go:build linux

package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

func TestAReadOnlyProjectRunsAndIsLeftAlone(t *testing.T) {
	dir := frozenCopy(t)
	untidy := filepath.Join(dir, "scenes/extra.scene")
	writeFile(t, untidy, []byte(`{"version":1}`))
	chmodAll := func(mode fs.FileMode) {
		_ = filepath.WalkDir(filepath.Dir(filepath.Dir(dir)), func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) })
	}
	chmodAll(0o555)
	t.Cleanup(func() { chmodAll(0o755) })

	// Root may write anything, so one thread, which ends with its goroutine, reaches files as nobody.
	results := make(chan outcome)
	go func() {
		runtime.LockOSThread()
		_ = syscall.Setfsuid(65534)
		results <- pinwheel("sim", dir, "--frames", "5")
		results <- pinwheel("fmt", dir)
	}()
	(<-results).want(t, 0, `"frame": 5`)
	(<-results).want(t, 1, "extra.scene:1:1: error: cannot be written: permission denied")
	if got, _ := os.ReadFile(untidy); string(got) != `{"version":1}` {
		t.Errorf("the file became %s", got)
	}
}
