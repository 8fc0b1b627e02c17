package session_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/source"
)

// countingStorage notes each change that reaches storage.
type countingStorage struct {
	saves.Storage
	changes []string
}

func (c *countingStorage) Write(name, text string) error {
	c.changes = append(c.changes, name)
	return c.Storage.Write(name, text)
}

func (c *countingStorage) Remove(name string) error {
	c.changes = append(c.changes, "-"+name)
	return c.Storage.Remove(name)
}

// startSaving begins a game in which S earns gold and saves, L loads, and D deletes the save.
func startSaving(t *testing.T, dir string, seed int64) (*session.Session, *countingStorage) {
	content := sessiontest.Load(t, &project.Store{FS: fstest.MapFS{
		"pinwheel.json":     {Data: []byte(`{"version": 1, "random_seed": true, "values": {"gold": 0, "roll": 0, "best": {"type": "float", "saved": true}}}`)},
		"scenes/main.scene": {Data: []byte(`{"version": 1, "entities": [{"name": "E", "components": {"script": {"path": "s.lua"}}}]}`)},
		"assets/s.lua": {Data: []byte(`function on_update(e)
			Game.set("roll", math.random())
			if Input.pressed("S") then Game.add("gold", 1) Game.add("best", 1) Game.save("a # [b") end
			if Input.pressed("L") then Game.load("a # [b") end
			if Input.pressed("D") then Game.delete_save("a # [b") end
		end`)},
	}})
	storage := &countingStorage{Storage: saves.InFolder(dir, "a-game")}
	o := session.Options{Saves: saves.Open(storage, func(p source.Problem) { t.Error(p) })}
	o.World.Seed = seed
	return session.New(content, "main", o), storage
}

func TestRewindingPastASaveWritesNothingTwice(t *testing.T) {
	s, storage := startSaving(t, t.TempDir(), 0)
	for _, key := range []string{"S", "S", "D", "S"} {
		sessiontest.Hold(s, 70)
		sessiontest.Hold(s, 1, key)
	}
	sessiontest.Hold(s, 5)
	written, end, hash := len(storage.changes), s.World().Frame(), s.World().Hash()
	if written != 7 {
		t.Fatalf("the live run made the changes %q", storage.changes)
	}
	wantNoWrites := func(after string) {
		t.Helper()
		s.Options().Saves.Flush()
		if len(storage.changes) != written {
			t.Errorf("%s made the changes %q", after, storage.changes[written:])
		}
	}

	s.Select(s.World().Named("E"))
	s.Scrub(10)
	s.Work(time.Hour)
	wantNoWrites("a scrub and a prediction")
	for s.Rewound() {
		s.Replay()
	}
	wantNoWrites("a replay")
	s.Scrub(10)
	sessiontest.Hold(s, int(end-10))
	if s.World().Hash() != hash {
		t.Error("the resumed run ended differently")
	}
	sessiontest.Hold(s, 100)
	wantNoWrites("resuming")

	s.Scrub(10)
	sessiontest.Edit(t, s, "assets/s.lua", `"gold", 1`, `"gold", 2`, interp.Renames{})
	sessiontest.Hold(s, 100)
	wantNoWrites("resuming under an edit")
	sessiontest.Hold(s, 1, "S")
	if len(storage.changes) == written {
		t.Error("nothing was written after the player took over")
	}
}

func TestARecordingHoldsItsSavesAndItsSeed(t *testing.T) {
	dir := t.TempDir()
	first, _ := startSaving(t, dir, 0)
	sessiontest.Hold(first, 1, "S")

	s, _ := startSaving(t, dir, 77)
	for _, key := range []string{"L", "S", "X", "L", "D"} {
		sessiontest.Hold(s, 3, key)
	}
	text, sameEnding, err := play.Record(s)
	if err != nil || !sameEnding || !strings.Contains(string(text), "\nseed 77\n") || !strings.Contains(string(text), "expect game best == 2") {
		t.Fatalf("%v, %v:\n%s", err, sameEnding, text)
	}

	later, storage := startSaving(t, dir, 0)
	file, problems := play.Parse("run.play", text)
	replay := play.Player{File: file, Session: session.New(s.Content(), file.Scene, file.Options(later.Options()))}
	for range file.Frames() {
		problems = append(problems, replay.Step()...)
	}
	if len(problems) > 0 || len(storage.changes) > 0 || replay.Session.World().Hash() != s.World().Hash() {
		t.Errorf("the replay made the changes %q, and gave: %s", storage.changes, problems)
	}
}

func TestARestartBeginsWithWhatWasSaved(t *testing.T) {
	dir := t.TempDir()
	s, _ := startSaving(t, dir, 1)
	sessiontest.Hold(s, 1, "S")
	sessiontest.Hold(s, 1)
	sessiontest.Hold(s, 1, "S")
	s.Restart("main", 2)
	fresh, _ := startSaving(t, dir, 2)
	sessiontest.Hold(s, 3)
	sessiontest.Hold(fresh, 3)
	best, _ := s.World().Value("best")
	if best.X != 2 || s.World().Hash() != fresh.World().Hash() {
		t.Errorf("after a restart the values are %v, and in a new program %v", s.World().Values(), fresh.World().Values())
	}
}
