package templates

import (
	"cmp"
	"os"
	"testing"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// This logs the game's hash after each second of play, which .ci/processors compares.
func TestEveryTemplatePassesItsPlayTests(t *testing.T) {
	stores := map[string]*project.Store{"platformer": {FS: os.DirFS("../..")}}
	for _, name := range Names() {
		store := cmp.Or(stores[name], &project.Store{FS: os.DirFS(name)})
		content := world.LoadStore(world.Catalog(), store)
		if content.Problems.HasErrors() || len(store.Plays()) == 0 {
			t.Fatalf("%s has %d play tests, and these problems: %v", name, len(store.Plays()), content.Problems)
		}
		for _, path := range store.Plays() {
			t.Run(name+"/"+path, func(t *testing.T) { playAndLogHashes(t, store, content, path) })
		}
	}
}

func playAndLogHashes(t *testing.T, store *project.Store, content *project.Content, path string) {
	data, err := store.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	file, problems := play.Parse(path, data)
	s := session.New(content, cmp.Or(file.Scene, "main"), file.Options(session.Options{WatchAll: file.ExpectsNodes(), Forget: true}))
	player := play.Player{File: file, Session: s, Store: store}
	for s.World().Frame() < file.Frames() {
		problems = append(problems, player.Step()...)
		if frame := s.World().Frame(); frame%60 == 0 || frame == file.Frames() {
			t.Logf("hash of %s to frame %d: %016x", t.Name(), frame, s.World().Hash())
		}
	}
	if len(problems) > 0 {
		t.Error(problems)
	}
}
