package browser

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
)

var errOtherTab = errors.New("the project has been saved in another tab; reload this page, and your edits are put on top of that version")

// A Project is one that is open. Its files are all in memory, and each write reaches the storage before it returns.
type Project struct {
	ID    string
	Store *project.Store

	library *Library
	stored  bool
	saved   time.Time // when this page last read or wrote its entry
	changed bool      // whether it has been written to in this page
	failure error     // of the latest write
}

func (l *Library) newProject(id string, files map[string][]byte) *Project {
	p := &Project{ID: id, library: l}
	p.Store = project.InMemory(files, projectWriter{p})
	p.Store.ID = "browser: " + id
	return p
}

// Stored reports whether the project is in the library.
func (p *Project) Stored() bool { return p.stored }

// Changed reports whether any file has been saved since the project was opened.
func (p *Project) Changed() bool { return p.changed }

// Problem is why the project cannot be stored, or nil.
func (p *Project) Problem() error {
	if p.library.storage == nil {
		return ErrRefused
	}
	return p.failure
}

// Keep stores the project, unless it is stored or that has just failed. See Problem for the result.
func (p *Project) Keep() {
	if !p.stored && p.Problem() == nil {
		p.Retry()
	}
}

// Retry stores the project now, as after room has been made for it.
func (p *Project) Retry() {
	err := p.write(nil)
	if errors.Is(err, errOtherTab) {
		p.stored = true
	}
}

// Files returns all the saved files, by path.
func (p *Project) Files() map[string][]byte {
	files := map[string][]byte{}
	_ = fs.WalkDir(p.Store.FS, ".", func(name string, entry fs.DirEntry, _ error) error { // Memory can always be read.
		if !entry.IsDir() {
			files[name], _ = fs.ReadFile(p.Store.FS, name)
		}
		return nil
	})
	return files
}

type projectWriter struct{ *Project }

// Apply succeeds where there is no storage at all, so that the user can work and then download the project.
func (w projectWriter) Apply(changes ...safefile.Change) error {
	if len(changes) == 0 {
		return nil
	}
	if w.library.storage != nil {
		if err := w.write(changes); err != nil {
			return &safefile.Error{Name: changes[0].Name, Err: err}
		}
		w.library.storage.Persist()
	}
	w.changed = true
	return nil
}

// write stores changes, and with them the whole project if it is new or another tab has deleted it.
func (p *Project) write(changes []safefile.Change) error {
	before, err := p.library.entry(p.ID)
	if err == nil && before.ID != "" && !before.Saved.Equal(p.saved) {
		return errOtherTab
	}
	if before.ID == "" {
		var all []safefile.Change
		for name, data := range p.Files() {
			all = append(all, safefile.Change{Name: name, Data: data})
		}
		changes = append(all, changes...)
	}
	// A page's clock is coarse, and two saves must not share a time.
	now := slices.MaxFunc([]time.Time{time.Now(), p.saved.Add(time.Nanosecond)}, time.Time.Compare).Round(0)
	entry, _ := json.Marshal(Entry{Title: cmp.Or(titleIn(changes), before.Title, "Untitled"), Saved: now}) // It has nothing that cannot be encoded.
	writes := []safefile.Change{{Name: entryPrefix + p.ID, Data: entry}, p.asCurrent()}
	for _, c := range changes {
		c.Name = filesPrefix + p.ID + "/" + c.Name
		writes = append(writes, c)
	}
	if err == nil {
		err = p.library.storage.Apply(writes...)
	}
	p.failure = err
	if err == nil {
		p.stored, p.saved = true, now
	}
	return err
}

func (p *Project) asCurrent() safefile.Change {
	return safefile.Change{Name: p.library.currentKey(), Data: []byte(p.ID)}
}

// titleIn returns the title that changes give a project, or "".
func titleIn(changes []safefile.Change) (title string) {
	for _, c := range changes {
		if c.Name == project.SettingsFile {
			title = setting(c.Data, "title")
		}
	}
	return title
}

// A Cache is the editor's cache for one project.
type Cache struct {
	storage Storage
	prefix  string
}

// Cache returns nil if the browser refuses its storage.
func (p *Project) Cache() *Cache {
	if p.library.storage == nil {
		return nil
	}
	return &Cache{p.library.storage, cachePrefix + p.ID + "/"}
}

// List returns the names of the files in a folder, in order.
func (c *Cache) List(folder string) []string {
	values, _ := c.storage.Read(c.prefix + folder + "/") // What cannot be read now is offered by a later run.
	return slices.Sorted(maps.Keys(values))
}

func (c *Cache) Read(name string) ([]byte, error) {
	values, err := c.storage.Read(c.prefix + name)
	if data, ok := values[""]; ok {
		return data, nil
	}
	return nil, cmp.Or(err, fs.ErrNotExist)
}

func (c *Cache) Write(name string, data []byte) error {
	return c.storage.Apply(safefile.Change{Name: c.prefix + name, Data: data})
}

// Remove deletes a file, if it is there.
func (c *Cache) Remove(name string) error {
	return c.storage.Apply(safefile.Change{Name: c.prefix + name, Remove: true})
}

// TryLock is the storage's.
func (c *Cache) TryLock(name string) func() { return c.storage.TryLock(c.prefix + name) }

// Locate returns "", since the user cannot look in the storage.
func (*Cache) Locate(string) string { return "" }
