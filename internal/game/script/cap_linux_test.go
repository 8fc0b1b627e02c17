//go:build !race

package script

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestUnderAMemoryCap(t *testing.T) {
	const inChild, limit = "PINWHEEL_TEST_CAPPED", 384 << 20
	if os.Getenv(inChild) != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
			t.Fatal(err)
		}
		t.Run("runaways", TestRunaways)
		t.Run("source", TestCompileProblems)
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestUnderAMemoryCap$", "-test.v", "-test.timeout=2m")
	child.Env = append(os.Environ(), inChild+"=1", "GOMAXPROCS=2")
	if out, err := child.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestUnderAMemoryCap/runaways") {
		t.Fatalf("%v\n%s", err, out)
	}
}
