package browsertest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"pinwheel/internal/wintest"
)

// Command returns the path of the pinwheel command. It is kept in the user's cache folder, where
// the go command links it again only when the source has changed, so all tests share one build.
func Command(t testing.TB) string {
	t.Helper()
	wintest.NeedGo(t)
	root := run(t, exec.Command("go", "list", "-m", "-f", "{{.Dir}}"))
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(cache, "pinwheel-tests", fmt.Sprintf("%.8x", sha256.Sum256([]byte(root))))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	defer lock.Close()
	command := filepath.Join(dir, "pinwheel")
	run(t, exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", command, "pinwheel"))
	return command
}

// Export exports the project in a folder for the web, with more of the command's flags, and returns the site's folder.
func Export(t testing.TB, dir string, flags ...string) string {
	t.Helper()
	Need(t)
	site := filepath.Join(t.TempDir(), "site")
	run(t, exec.Command(Command(t), append([]string{"export", dir, "--web", "--out", site}, flags...)...))
	return site
}

func run(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	var errors strings.Builder
	command.Stderr = &errors
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", command, err, output, &errors)
	}
	return strings.TrimSpace(string(output))
}
