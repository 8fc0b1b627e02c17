package browsertest

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"pinwheel/internal/safefile"
	"pinwheel/internal/wintest"
)

// Command returns the path of the pinwheel command, which has the players for browsers beside it,
// as in a release. They are kept in the user's cache folder until the source changes, so the tests
// of all packages share one build of each.
func Command(t testing.TB) string {
	t.Helper()
	wintest.NeedGo(t)
	root := run(t, exec.Command("go", "list", "-m", "-f", "{{.Dir}}"))
	cache, err := os.UserCacheDir()
	must(t, err)
	dir := filepath.Join(cache, "pinwheel-tests", fmt.Sprintf("%.8x", sha256.Sum256([]byte(root))))
	must(t, os.MkdirAll(dir, 0o777))
	lock := flock.New(filepath.Join(dir, "lock"))
	must(t, lock.Lock())
	defer lock.Close()
	command := filepath.Join(dir, "pinwheel")
	run(t, exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", command, "pinwheel"))
	updatePlayers(t, command, root)
	return command
}

// updatePlayers packs the files of one real export as the command's players.zip, unless that is of this source.
func updatePlayers(t testing.TB, command, root string) {
	t.Helper()
	players, stamp := filepath.Join(filepath.Dir(command), "players.zip"), filepath.Join(filepath.Dir(command), "players.version")
	version := wasmVersion(t)
	if built, _ := os.ReadFile(stamp); string(built) == version {
		return
	}
	site := t.TempDir()
	run(t, exec.Command(command, "export", root, "--web", "--editor", "--source", root, "--out", site))
	info, err := buildinfo.ReadFile(command)
	must(t, err)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for part, name := range map[string]string{"editor.wasm": "game.wasm", "player.wasm": "player.wasm", "wasm_exec.js": "wasm_exec.js"} {
		data, err := os.ReadFile(filepath.Join(site, name))
		must(t, err)
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: part, Method: zip.Store})
		must(t, err)
		_, err = entry.Write(data)
		must(t, err)
	}
	must(t, archive.SetComment(info.Path+" "+info.Main.Version))
	must(t, archive.Close())
	must(t, safefile.WriteFile(players, packed.Bytes(), 0))
	must(t, safefile.WriteFile(stamp, []byte(version), 0))
}

// wasmVersion is the build ids of all the packages in both players.
func wasmVersion(t testing.TB) (version string) {
	t.Helper()
	for _, tags := range []string{"", "pinwheel_player"} {
		list := exec.Command("go", "list", "-trimpath", "-buildvcs=false", "-tags", tags, "-deps", "-export", "-f", "{{.BuildID}}", "pinwheel")
		list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
		version += run(t, list)
	}
	return version
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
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
