// Package sessiontest is a small game for the tests of sessions, play files and
// the editor's panels.
//
// In the scene "main", Hero stands on a floor with a gap. It runs with the
// arrows, jumps with Space at the var "jump", and restarts the scene if it falls
// in. Guard and Sentry share a machine that goes between "resting" and "pacing",
// and to "alarmed" on the event "alarm". Tally's script counts frames and jumps.
// The key F gives Hero a fault, and N leads to the scene "other".
package sessiontest

import (
	"bytes"
	"embed"
	"io/fs"
	"os"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// The game's behaviors.
const (
	HeroFile  = "assets/behaviors/hero.behavior"
	GuardFile = "assets/behaviors/guard.behavior"
)

//go:embed testdata
var files embed.FS

// Store holds the game's files.
func Store() *project.Store {
	game, _ := fs.Sub(files, "testdata") // the name is valid
	return &project.Store{FS: game}
}

// Load compiles a project, which must have no errors.
func Load(t testing.TB, store *project.Store) *project.Content {
	t.Helper()
	content := world.LoadStore(world.Catalog(), store)
	if content.Problems.HasErrors() {
		t.Fatal(content.Problems)
	}
	return content
}

// Start begins the game.
func Start(t testing.TB, o session.Options) *session.Session {
	t.Helper()
	return session.New(Load(t, Store()), "main", o)
}

// Hold plays some frames with these keys down.
func Hold(s *session.Session, frames int, keys ...string) {
	for range frames {
		s.Step(input.State{Down: input.Of(keys...)})
	}
}

// MissTheJump runs Hero at the gap and jumps too weakly, in frame 61. It is falling into the gap at the end, in frame 120.
func MissTheJump(s *session.Session) {
	Hold(s, 60, "ArrowRight")
	Hold(s, 1, "ArrowRight", "Space")
	Hold(s, 59, "ArrowRight")
}

// Edit replaces some text throughout a file, as the editor would.
func Edit(t testing.TB, s *session.Session, path, from, to string, renames interp.Renames) {
	t.Helper()
	data := s.Content().File(path).Data
	if !bytes.Contains(data, []byte(from)) {
		t.Fatalf("%s has no %s", path, from)
	}
	s.Load([]project.Change{{Path: path, Data: bytes.ReplaceAll(data, []byte(from), []byte(to))}}, renames)
}

// Copy copies a project to a folder that lasts as long as the test.
func Copy(t testing.TB, dir string) string {
	t.Helper()
	copied, err := (&project.Store{FS: os.DirFS(dir)}).CopyTo(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return copied.Dir
}

// Watch opens a folder and watches it until the test ends.
func Watch(t testing.TB, dir string) (*project.Store, *project.Watcher) {
	t.Helper()
	store, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	watcher, err := store.Watch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(watcher.Close)
	return store, watcher
}
