package project

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"pinwheel/internal/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A mirror is what a watcher has reported of a folder.
type mirror struct {
	t       *testing.T
	store   *Store
	watcher *Watcher
	files   map[string]string
}

func watched(t *testing.T) *mirror { return watchedWith(t, (*fsnotify.Watcher).Add) }

func watchedWith(t *testing.T, add func(*fsnotify.Watcher, string) error) *mirror {
	dir := filepath.Join(t.TempDir(), "mein Spiel, größer")
	must(t, os.MkdirAll(filepath.Join(dir, ScenesDir), 0o777))
	store, err := Open(dir + "/./") // as a shell completes it
	must(t, err)
	watcher, err := store.watch(add)
	must(t, err)
	t.Cleanup(watcher.Close)
	return &mirror{t, store, watcher, map[string]string{}}
}

func (m *mirror) path(name string) string { return filepath.Join(m.store.Dir, name) }

func (m *mirror) write(name, text string) {
	must(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o777))
	must(m.t, os.WriteFile(m.path(name), []byte(text), 0o666))
}

// removeAll deletes a folder. For Windows it deletes only the files, since Wine keeps a folder for as long as it is watched.
func (m *mirror) removeAll(name string) {
	if runtime.GOOS != "windows" {
		must(m.t, os.RemoveAll(m.path(name)))
	}
	for _, c := range m.store.Scan() {
		if strings.HasPrefix(c.Path, name+"/") {
			must(m.t, os.Remove(m.path(c.Path)))
		}
	}
}

// catchUp waits until the mirror is what is on disk.
func (m *mirror) catchUp() {
	m.t.Helper()
	want := map[string]string{}
	for _, c := range m.store.Scan() {
		want[c.Path] = string(c.Data)
	}
	for deadline := time.Now().Add(time.Minute); !maps.Equal(m.files, want); time.Sleep(5 * time.Millisecond) {
		for _, c := range m.watcher.Take() {
			m.files[c.Path] = string(c.Data)
			if c.Removed {
				delete(m.files, c.Path)
			}
		}
		if time.Now().After(deadline) {
			m.t.Fatalf("the watcher reported %.300v, want %.300v", fmt.Sprint(m.files), fmt.Sprint(want))
		}
	}
}

func TestEveryWayOfSavingIsNoticed(t *testing.T) {
	m, name := watched(t), "assets/new/deep/a.lua"
	for _, change := range []func(){
		func() { m.write(name, "1") },
		func() { m.write(name, "2") },
		func() { m.write("assets/.a.tmp", "3"); must(t, os.Rename(m.path("assets/.a.tmp"), m.path(name))) },
		func() { must(t, os.Remove(m.path(name))); m.write(name, "4") },
		func() { must(t, m.store.Write(name, []byte("5"))) },
		func() { must(t, os.Rename(m.path("assets/new"), m.path("assets/moved"))) },
		func() { m.write("assets/moved/deep/a.lua", "6") },
		func() { m.removeAll("assets"); m.write("assets/moved/deep/a.lua", "7") },
		func() { m.write("assets/moved/deep/a.lua", "8") },
		func() { m.write(SettingsFile, "9") },
		func() { m.removeAll("assets") },
	} {
		change()
		m.catchUp()
	}
	if got := m.watcher.Watches(); got != 2 && runtime.GOOS != "windows" {
		t.Errorf("%d folders are watched, want the root and scenes", got)
	}
}

func TestFiveHundredFilesAtOnceEndAtTheirLatest(t *testing.T) {
	m := watched(t)
	for version := range 4 {
		for i := range 500 {
			m.write(fmt.Sprintf("assets/%d/%d.lua", i%20, i), fmt.Sprint(version))
		}
	}
	m.catchUp()
	if len(m.files) != 500 || m.files["assets/19/499.lua"] != "3" {
		t.Errorf("%d files", len(m.files))
	}
}

func TestNoLinkLeadsOutOfTheProject(t *testing.T) {
	m, outside := watched(t), t.TempDir()
	secret := filepath.Join(outside, "secret.lua")
	must(t, os.WriteFile(secret, []byte("secret"), 0o666))
	m.write("assets/real.lua", "real")
	for link, target := range map[string]string{"assets/file.lua": secret, "assets/folder": outside, "assets/loop": ".", "assets/alias.lua": "real.lua"} {
		err := os.Symlink(target, m.path(link))
		if _, missing := os.Lstat(m.path(link)); missing != nil { // Wine reports success, and makes no link.
			t.Skipf("this system makes no links: %v", err)
		}
	}
	got := ""
	for _, c := range m.store.Scan() {
		got += fmt.Sprintf("%s %s %v\n", c.Path, c.Data, c.Err)
	}
	if want := "assets/alias.lua real <nil>\nassets/file.lua  a link leads outside the project\n" +
		"assets/folder  a link leads outside the project\nassets/real.lua real <nil>\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
	for _, name := range []string{"assets/file.lua", "assets/folder/new.lua", "../escape.lua"} {
		if m.store.Write(name, []byte("x")) == nil {
			t.Errorf("%s was written", name)
		}
	}
	must(t, m.store.Write("assets/alias.lua", []byte("through")))
	real, _ := os.ReadFile(m.path("assets/real.lua"))
	kept, _ := os.ReadFile(secret)
	if entries, _ := os.ReadDir(outside); string(real)+" "+string(kept) != "through secret" || len(entries) != 1 {
		t.Errorf("the files hold %q and %q", real, kept)
	}
	if _, err := m.store.CopyTo(outside); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Errorf("copying onto files gave %v", err)
	}
}

func TestOnlyCleanPathsAreWatched(t *testing.T) {
	watchedWith(t, func(notifier *fsnotify.Watcher, folder string) error {
		if folder != filepath.Clean(folder) || !filepath.IsAbs(folder) {
			t.Errorf("asked to watch %q", folder)
		}
		return notifier.Add(folder)
	})
}

func TestOverTheLimitOfWatchesEditsAreSeenAndAProblemSaysWhatToDo(t *testing.T) {
	m := watchedWith(t, func(*fsnotify.Watcher, string) error { return syscall.ENOSPC })
	if got := m.watcher.Problems(); len(got) != 1 || !strings.Contains(got[0].Text, "max_user_watches") {
		t.Errorf("the problems are %v", got)
	}
	m.write("assets/a.lua", "1")
	m.catchUp()
}

func TestAFolderThatReplacesTheProjectIsFollowed(t *testing.T) {
	m := watched(t)
	m.write("assets/a.lua", "1")
	m.catchUp()
	dir := m.store.Folder.Path
	if err := os.Rename(dir, dir+" old"); err != nil {
		t.Skipf("this system does not move a watched folder: %v", err)
	}
	for deadline := time.Now().Add(time.Minute); len(m.watcher.Problems()) == 0; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("no problem says that the folder is gone")
		}
	}
	if changes := m.watcher.Take(); len(changes) > 0 || m.store.Write("assets/a.lua", nil) == nil {
		t.Fatalf("with no folder, the changes are %v, or a write succeeded", changes)
	}
	must(t, os.CopyFS(dir, os.DirFS(dir+" old")))
	for _, text := range []string{"2", "3"} {
		m.write("assets/a.lua", text)
		m.catchUp()
		if m.files["assets/a.lua"] != text {
			t.Fatalf("got %v, want %s", m.files, text)
		}
	}
}

func TestNothingIsWrittenThatCannotBeRead(t *testing.T) {
	store := watched(t).store
	for _, name := range []string{"scenes/a.scene", "tests/a.play"} {
		if err := store.Write(name, make([]byte, source.MaxText+1)); !errors.Is(err, source.ErrTooLarge) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
