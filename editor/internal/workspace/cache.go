package workspace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
)

// A Cache holds what the editor keeps outside its projects: journals, backups and its own state.
// Names have slashes, and several editors may share one cache.
type Cache interface {
	// List returns the base names of the files in a folder, in order.
	List(folder string) []string
	Read(name string) ([]byte, error)
	Write(name string, data []byte) error
	Remove(name string) error
	// TryLock claims a name until unlock is called or this editor dies. It returns nil if the name is taken.
	TryLock(name string) (unlock func())
	// Locate says where the user can find a file, or returns "" if they cannot.
	Locate(name string) string
}

// FolderCache returns the cache in a folder on disk, or nil for "".
func FolderCache(dir string) Cache {
	if dir == "" {
		return nil
	}
	return folderCache(dir)
}

type folderCache string

func (c folderCache) Locate(name string) string {
	return filepath.Join(string(c), filepath.FromSlash(name))
}

func (c folderCache) List(folder string) (names []string) {
	entries, _ := os.ReadDir(c.Locate(folder)) // A folder is made by the first write to it.
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (c folderCache) Read(name string) ([]byte, error) { return os.ReadFile(c.Locate(name)) }

func (c folderCache) Write(name string, data []byte) error {
	if err := c.makeFolderOf(name); err != nil {
		return err
	}
	return safefile.WriteFile(c.Locate(name), data, 0o600)
}

func (c folderCache) makeFolderOf(name string) error {
	return os.MkdirAll(c.Locate(path.Dir(name)), 0o700)
}

func (c folderCache) Remove(name string) error { return safefile.Remove(c.Locate(name)) }

func (c folderCache) TryLock(name string) func() {
	_ = c.makeFolderOf(name) // The write that follows reports a failure.
	if lock := safefile.TryLock(c.Locate(name)); lock != nil {
		return lock.Release
	}
	return nil
}

const preferencesFolder = "preferences"

// cacheFolder names the folder that a project has in a cache.
func cacheFolder(store *project.Store, title string) string {
	identity := "built in: " + title
	switch {
	case store.ID != "":
		identity = store.ID
	case store.Dir != "":
		identity, _ = filepath.Abs(store.Dir)
		if resolved, err := filepath.EvalSymlinks(identity); err == nil {
			identity = resolved
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(identity)))
}

// Remember keeps a small file of the editor's own for the next run on this project, if there is a cache.
func (w *Workspace) Remember(name string, data []byte) {
	if j := &w.journal; j.cache != nil {
		_ = j.cache.Write(path.Join(j.dir, name), data) // The editor works as well without it.
	}
}

// Recall returns what Remember was last given for a name, or nil.
func (w *Workspace) Recall(name string) (data []byte) {
	if j := &w.journal; j.cache != nil {
		data, _ = j.cache.Read(path.Join(j.dir, name))
	}
	return data
}

// SetPreference is Remember for something that holds in all of the user's projects.
func (w *Workspace) SetPreference(name string, data []byte) {
	if cache := w.journal.cache; cache != nil {
		_ = cache.Write(path.Join(preferencesFolder, name), data) // The user is then asked again.
	}
}

// Preference returns what SetPreference was last given for a name, or nil.
func (w *Workspace) Preference(name string) (data []byte) {
	if cache := w.journal.cache; cache != nil {
		data, _ = cache.Read(path.Join(preferencesFolder, name))
	}
	return data
}

// backUp copies a version that is about to be lost to the cache. It returns where the copy is, or "".
func (w *Workspace) backUp(name string, data []byte) string {
	j := &w.journal
	if j.cache == nil || data == nil {
		return ""
	}
	to := path.Join(j.dir, fmt.Sprintf("%s-%.3x-%s", timestamp(), sha256.Sum256(data), path.Base(name)))
	if j.cache.Locate(to) == "" {
		return ""
	}
	if err := j.cache.Write(to, data); err != nil {
		return ""
	}
	return j.cache.Locate(to)
}
