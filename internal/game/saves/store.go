package saves

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"pinwheel/internal/source"
)

// Files is the text of a game's save files, by name. Each is as Save.Format writes it.
type Files map[string]string

// A Storage is a place for one game's files.
type Storage interface {
	// Locate returns where a file is kept, for messages.
	Locate(name string) string
	// List returns the files' names in order.
	List() ([]string, error)
	Read(name string) (string, error)
	// Write replaces a file wholly or not at all.
	Write(name, text string) error
	// Rename moves a file to a name that is free.
	Rename(from, to string) error
	Remove(name string) error
	// WriteInterval is the least number of frames between two writes of a value that keeps changing.
	WriteInterval() int
}

// A Store reads a game's saves at the start, and writes what the game then asks for. It is for one goroutine.
type Store struct {
	storage Storage
	atStart Files
	stored  Files
	// blocked has the files that could be neither read nor set aside. They are never overwritten.
	blocked map[string]bool
	failing map[string]string // why a file's last write failed
	report  func(source.Problem)

	problems source.Problems
	values   []Value // of ValuesFile, with those that this version of the game does not know
	changed  bool    // whether values has yet to be written
	wait     int     // the frames until values may be written again
}

// Open reads every save. One that is damaged, or from a newer version, is renamed and reported.
// Report is called with each problem, now or in a later write. All are warnings, since the game goes on.
func Open(storage Storage, report func(source.Problem)) *Store {
	s := &Store{storage: storage, stored: Files{}, blocked: map[string]bool{}, failing: map[string]string{}, report: report}
	names, err := storage.List()
	if err != nil {
		s.warnf("", source.Pos{}, "the saves cannot be read: %v", err)
		s.blocked[""] = true
	}
	for _, name := range names {
		if IsSaveFile(name) {
			s.read(name, names)
		}
	}
	s.atStart = maps.Clone(s.stored)
	return s
}

func (s *Store) read(name string, taken []string) {
	text, err := s.storage.Read(name)
	if err != nil && !errors.Is(err, source.ErrTooLarge) {
		s.warnf(name, source.Pos{}, "this save cannot be read, and will not be overwritten: %v", err)
		s.blocked[name] = true
		return
	}
	save, problems := Parse(name, text)
	if err != nil {
		problems = source.Problems{{Text: err.Error()}}
	}
	if len(problems) > 0 {
		s.setAside(name, problems[0], taken)
		return
	}
	s.stored[name] = save.Format() // so that how a file is laid out cannot affect a hash
	if name == ValuesFile {
		s.values = save.Values
	}
}

func (s *Store) setAside(name string, why source.Problem, taken []string) {
	aside := name + ".bad"
	for n := 2; slices.Contains(taken, aside); n++ {
		aside = fmt.Sprintf("%s.bad%d", name, n)
	}
	if err := s.storage.Rename(name, aside); err != nil {
		s.warnf(name, why.Pos, "this save cannot be used (%s) or set aside (%v), and will not be overwritten", why.Text, err)
		s.blocked[name] = true
		return
	}
	s.warnf(name, why.Pos, "this save was set aside as %s: %s", aside, why.Text)
}

func (s *Store) warnf(name string, at source.Pos, format string, args ...any) {
	p := source.Problem{File: s.storage.Locate(name), Pos: at, Severity: source.Warning, Text: fmt.Sprintf(format, args...)}
	s.problems = append(s.problems, p)
	s.report(p)
}

// Restart makes the saves as they are now those that the next run starts with.
func (s *Store) Restart() {
	s.Flush()
	s.atStart = maps.Clone(s.stored)
}

// AtStart returns the saves as Open found them, or as they were at the last Restart.
func (s *Store) AtStart() Files { return s.atStart }

// Empty reports whether the store has no save, and had none at the start.
func (s *Store) Empty() bool { return len(s.atStart)+len(s.stored) == 0 && !s.changed }

// Problems lists all that has been reported. A nil Store has none.
func (s *Store) Problems() source.Problems {
	if s == nil {
		return nil
	}
	return s.problems
}

// Put writes a file, or removes it if text is "". It does nothing if the file is already so.
func (s *Store) Put(name, text string) {
	var err error
	switch {
	case s.stored[name] == text:
		return
	case s.blocked[name] || s.blocked[""]:
		err = errors.New("what is there could not be read at the start")
	case text == "":
		err = s.storage.Remove(name)
	default:
		err = s.storage.Write(name, text)
	}
	if err == nil {
		s.stored[name] = text
		delete(s.failing, name)
	} else if s.failing[name] != err.Error() {
		s.failing[name] = err.Error()
		s.warnf(name, source.Pos{}, "the game could not be saved: %v", err)
	}
}

// SetValue changes a saved game value. Tick or Flush writes it.
func (s *Store) SetValue(v Value) {
	if i := slices.IndexFunc(s.values, func(old Value) bool { return old.Name == v.Name }); i >= 0 {
		s.values[i] = v
	} else {
		s.values = append(s.values, v)
	}
	s.changed = true
}

// Tick is called once in each frame. It writes changed values, unless it did so a moment ago.
func (s *Store) Tick() {
	s.wait = max(0, s.wait-1)
	if s.wait == 0 {
		s.Flush()
	}
}

// Flush writes changed values now. Call it before quitting. A nil Store does nothing.
func (s *Store) Flush() {
	if s == nil || !s.changed {
		return
	}
	text := Save{Values: s.values}.Format()
	if len(text) > source.MaxText {
		s.changed = false
		s.warnf(ValuesFile, source.Pos{}, "the saved values were not written: %v", source.ErrTooLarge)
		return
	}
	s.Put(ValuesFile, text)
	s.changed, s.wait = s.stored[ValuesFile] != text, s.storage.WriteInterval()
}
