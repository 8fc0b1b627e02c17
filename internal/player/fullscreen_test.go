package player_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/player"
	"pinwheel/internal/source"
)

// startFullscreenGame begins a game in which F switches the value pinwheel_fullscreen, and R resets the values.
func startFullscreenGame(t *testing.T, values, savesDir string) *rig {
	content := sessiontest.Load(t, &project.Store{FS: fstest.MapFS{
		"pinwheel.json":     {Data: []byte(`{"version": 1, "values": ` + values + `}`)},
		"scenes/main.scene": {Data: []byte(`{"version": 1, "entities": [{"name": "E", "components": {"script": {"path": "s.lua"}}}]}`)},
		"assets/s.lua": {Data: []byte(`function on_update(e)
			if Input.pressed("F") then Game.set("pinwheel_fullscreen", not Game.get("pinwheel_fullscreen")) end
			if Input.pressed("R") then Game.reset_values() end
		end`)},
	}})
	store := saves.Open(saves.InFolder(savesDir, "game"), func(p source.Problem) { t.Error(p) })
	r := &rig{t: t}
	r.Player = player.New(session.New(content, "main", session.Options{Saves: store}), nil, &r.platform)
	return r
}

// play taps some keys and runs three ticks, as the window does.
func (r *rig) play(keys ...string) {
	r.next.Tapped = input.Of(keys...)
	for range 3 {
		r.tick()
		r.fullscreen = r.SyncFullscreen(r.fullscreen)
	}
}

func (r *rig) wantFullscreen(after string, window, game bool) {
	r.t.Helper()
	if value := r.Session().World().Fullscreen(); r.fullscreen != window || value != game {
		r.t.Fatalf("after %s, the window's fullscreen is %t and the game's is %t", after, r.fullscreen, value)
	}
}

func TestTheGameLearnsThatTheUserLeftTheFullScreen(t *testing.T) {
	r := startFullscreenGame(t, `{}`, t.TempDir())
	r.play("F")
	r.wantFullscreen("the game asks", true, true)
	r.fullscreen = false
	r.play()
	r.wantFullscreen("the user leaves", false, false)
	r.play("F")
	r.wantFullscreen("the game asks again", true, true)

	s := r.Session()
	recorder, err := play.NewRecorder(s)
	if err != nil {
		t.Fatal(err)
	}
	for !recorder.Done() {
		recorder.Step()
	}
	if text, same, err := recorder.Result(); err != nil || !same || !strings.Contains(string(text), "fullscreen false") {
		t.Errorf("the recording ends alike: %t, with the error %v:\n%s", same, err, text)
	}
	s.Scrub(5)
	r.fullscreen = r.SyncFullscreen(r.fullscreen)
	r.wantFullscreen("a scrub", true, false)
}

func TestAResetKeepsTheFullScreenThatTheUserChose(t *testing.T) {
	r := startFullscreenGame(t, `{}`, t.TempDir())
	r.fullscreen = true
	r.play()
	r.play("R")
	r.wantFullscreen("a reset", true, false)
}

func TestASavedFullscreenFollowsTheWindowIntoTheNextRun(t *testing.T) {
	const values = `{"pinwheel_fullscreen": {"type": "bool", "saved": true}}`
	dir := t.TempDir()
	r := startFullscreenGame(t, values, dir)
	r.fullscreen = true
	r.play()
	r.Session().Options().Saves.Flush()

	r = startFullscreenGame(t, values, dir)
	if !r.SyncFullscreen(false) {
		t.Error("the next run does not ask for the full screen")
	}
	r.play()
	r.wantFullscreen("a few ticks of a slow window", false, true)
}
