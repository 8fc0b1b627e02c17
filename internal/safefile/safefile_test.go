package safefile

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"pinwheel/internal/safefile/safefiletest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(name, text string) Change { return Change{Name: name, Data: []byte(text)} }

func oldFiles() map[string]string { return map[string]string{"a": "old a", "sub/b": "old b"} }

func oldFolder(t *testing.T) Folder {
	f := Folder{Path: t.TempDir()}
	for name, text := range oldFiles() {
		must(t, WriteFile(f.join(name), []byte(text), 0))
	}
	return f
}

func TestAnInterruptedChangeLeavesTheOldFilesOrTheNew(t *testing.T) {
	for name, c := range map[string]struct {
		changes []Change
		want    map[string]string
	}{
		"replace": {[]Change{write("a", "new")}, map[string]string{"a": "new", "sub/b": "old b"}},
		"create":  {[]Change{write("sub/c", "new")}, map[string]string{"a": "old a", "sub/b": "old b", "sub/c": "new"}},
		"remove":  {[]Change{{Name: "a", Remove: true}}, map[string]string{"sub/b": "old b"}},
		"rename": {
			[]Change{{Name: "a", Remove: true}, write("new/deep/c", "old a"), write("sub/b", "new")},
			map[string]string{"new/deep/c": "old a", "sub/b": "new"},
		},
		"case": {[]Change{write("A", "old a"), {Name: "a", Remove: true}}, map[string]string{"A": "old a", "sub/b": "old b"}},
	} {
		t.Run(name, func(t *testing.T) {
			safefiletest.InterruptEachStep(t,
				func() string { return oldFolder(t).Path },
				func(dir string, beforeStep func() error) error { return Folder{dir, beforeStep}.Apply(c.changes...) },
				func(dir string, succeeded bool) {
					must(t, Folder{Path: dir}.Recover())
					got, want := safefiletest.Files(t, dir), oldFiles()
					if len(c.changes) == 1 { // No log names its temporary file, which a kill leaves behind.
						maps.DeleteFunc(got, func(name, _ string) bool { return strings.Contains(name, idPrefix) })
					}
					if succeeded {
						want = c.want
					} else if _, err := os.Stat(filepath.Join(dir, "new")); err == nil {
						t.Fatal("a new folder is left")
					}
					if !maps.Equal(got, want) {
						t.Fatalf("found %q, want %q", got, want)
					}
				})
		})
	}
}

// halfDone changes a and sub/b, on a disk that stops working once a has changed.
func halfDone(t *testing.T) Folder {
	f := oldFolder(t)
	failing := Folder{f.Path, func() error {
		if data, _ := os.ReadFile(f.join("a")); string(data) == "new" {
			return errors.New("the disk is gone")
		}
		return nil
	}}
	if failing.Apply(write("a", "new"), write("sub/b", "new")) == nil {
		t.Fatal("it succeeded")
	}
	return f
}

func TestRecoveryCanBeInterrupted(t *testing.T) {
	safefiletest.InterruptEachStep(t,
		func() string { return halfDone(t).Path },
		func(dir string, beforeStep func() error) error { return Folder{dir, beforeStep}.Recover() },
		func(dir string, _ bool) {
			must(t, Folder{Path: dir}.Recover())
			if got := safefiletest.Files(t, dir); !maps.Equal(got, oldFiles()) {
				t.Fatalf("found %q", got)
			}
		})
}

func TestRecoveryKeepsAnEditMadeSince(t *testing.T) {
	f := halfDone(t)
	must(t, os.WriteFile(f.join("a"), []byte("edited"), 0o666))
	must(t, f.Recover())
	if got := safefiletest.Files(t, f.Path); !maps.Equal(got, map[string]string{"a": "edited", "sub/b": "old b"}) {
		t.Errorf("found %q", got)
	}
}

func TestRecoveryLeavesALivingChangeAlone(t *testing.T) {
	f := oldFolder(t)
	must(t, Folder{f.Path, f.Recover}.Apply(write("a", "1"), write("sub/b", "2")))
	if got := safefiletest.Files(t, f.Path); !maps.Equal(got, map[string]string{"a": "1", "sub/b": "2"}) {
		t.Errorf("found %q", got)
	}
}

func TestPermissionsAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	f := oldFolder(t)
	must(t, os.Chmod(f.join("a"), 0o770))
	must(t, f.Apply(write("a", "new")))
	if info, _ := os.Stat(f.join("a")); info.Mode() != 0o770 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

// On Windows, a file that is open cannot be replaced or removed.
func TestAFileThatIsHeldForAMomentIsChanged(t *testing.T) {
	for _, c := range []Change{write("a", "new"), {Name: "a", Remove: true}} {
		f := oldFolder(t)
		held, err := os.Open(f.join("a"))
		must(t, err)
		time.AfterFunc(50*time.Millisecond, func() { _ = held.Close() })
		must(t, f.Apply(c))
		if got := safefiletest.Files(t, f.Path)["a"]; got != string(c.Data) {
			t.Errorf("found %q", got)
		}
	}
}
