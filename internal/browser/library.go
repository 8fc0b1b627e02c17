package browser

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
	"pinwheel/internal/source"
)

// The keys of the storage, each of which starts with a prefix:
//
//	projects/ID         an Entry, as JSON
//	files/ID/PATH       a file of a project
//	cache/ID/NAME       a file of the editor's cache for that project
//	current/GAME        the ID of the project that was last open in the page of a published game
const entryPrefix, filesPrefix, cachePrefix, currentPrefix = "projects/", "files/", "cache/", "current/"

// A Library is the projects in a browser's storage. It is for one goroutine.
type Library struct {
	Published map[string][]byte // the files of the game that the page came with

	storage Storage // nil if the browser refuses it
}

// An Entry describes a project in a library.
type Entry struct {
	ID, Title string
	Saved     time.Time // to the nanosecond, so it also tells one save from another
}

// OpenLibrary opens the library for the page of a published game.
// If the browser refuses its storage, the library is empty and its projects live in memory.
func OpenLibrary(b Browser, published map[string][]byte) *Library {
	storage, err := b.OpenStorage()
	if err != nil {
		return &Library{Published: published}
	}
	return &Library{Published: published, storage: storage}
}

// List returns the projects, the latest first.
func (l *Library) List() (entries []Entry, err error) {
	if l.storage == nil {
		return nil, nil
	}
	values, err := l.storage.Read(entryPrefix)
	for id, value := range values {
		entry := Entry{Title: "A project"}
		_ = json.Unmarshal(value, &entry) // The files are worth opening even if this is damaged.
		entry.ID = id
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Saved.Compare(a.Saved), cmp.Compare(a.ID, b.ID)) })
	return entries, err
}

// entry returns the zero Entry for a project that is not stored.
func (l *Library) entry(id string) (Entry, error) {
	entries, err := l.List()
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.ID == id }); i >= 0 {
		return entries[i], nil
	}
	return Entry{}, err
}

// Start returns the project that was last open in this page, or else the published game.
// That is not stored until it is edited, so a visitor who only plays always gets its latest version.
func (l *Library) Start() *Project {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(l.Published)) {
		fmt.Fprintf(hash, "%q %x\n", name, sha256.Sum256(l.Published[name]))
	}
	publishedID := fmt.Sprintf("%.8x", hash.Sum(nil))
	if l.storage != nil {
		current, _ := l.storage.Read(l.currentKey()) // A failure is reported at the first write.
		for _, id := range []string{string(current[""]), publishedID} {
			if p, err := l.load(id); err == nil {
				return p
			}
		}
	}
	return l.newProject(publishedID, l.Published)
}

// currentKey stays the same when the game is published again, even at another path.
func (l *Library) currentKey() string {
	settings := l.Published[project.SettingsFile]
	return currentPrefix + cmp.Or(setting(settings, "id"), setting(settings, "title"))
}

// setting returns a text from a settings file, or "".
func setting(settings []byte, key string) string {
	root, _ := source.ParseJSON(project.SettingsFile, settings)
	return source.TextOf(root.Get(key))
}

// Open returns a stored project, which the page starts with from now on.
func (l *Library) Open(id string) (*Project, error) {
	p, err := l.load(id)
	if err == nil {
		_ = l.storage.Apply(p.asCurrent()) // If this fails, the project is still in the list after a reload.
	}
	return p, err
}

func (l *Library) load(id string) (*Project, error) {
	entry, err := l.entry(id)
	if err != nil {
		return nil, err
	}
	if entry.ID == "" {
		return nil, errors.New("that project is no longer in this browser")
	}
	files, err := l.storage.Read(filesPrefix + id + "/")
	if err != nil {
		return nil, err
	}
	p := l.newProject(id, files)
	p.stored, p.saved = true, entry.Saved
	return p, nil
}

// Add makes a new project, which the page starts with from now on. If it cannot be stored, its Problem says so.
func (l *Library) Add(files map[string][]byte) *Project {
	p := l.newProject(rand.Text()[:16], files)
	p.Keep()
	return p
}

// Delete removes a project, with its unsaved work.
func (l *Library) Delete(id string) error {
	removals := []safefile.Change{{Name: entryPrefix + id, Remove: true}}
	for _, prefix := range []string{filesPrefix + id + "/", cachePrefix + id + "/"} {
		values, err := l.storage.Read(prefix)
		if err != nil {
			return err
		}
		for name := range values {
			removals = append(removals, safefile.Change{Name: prefix + name, Remove: true})
		}
	}
	return l.storage.Apply(removals...)
}
