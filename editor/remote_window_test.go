package editor

import (
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"pinwheel/internal/wintest"
)

func TestAttachingBetweenTwoWindows(t *testing.T) {
	pinwheel := wintest.NewProgram("pinwheel")
	defer pinwheel.Close()
	dir := copySample(t)
	cacheDir := t.TempDir()
	cache := []string{"XDG_CACHE_HOME=" + cacheDir, "LocalAppData=" + cacheDir}
	game := pinwheel.Start(t, wintest.Options{Args: []string{"play", "--listen", dir, "--scene", "level1"}, Env: cache})
	printed := regexp.MustCompile(`attach (127\.0\.0\.1:\S+)`).FindStringSubmatch(game.Output())
	if printed == nil {
		t.Fatalf("it printed no address: %s", game.Output())
	}
	// The game's window ticks only when told to, and a client waits for it as it joins, edits and saves.
	whileGameRuns := func(do func()) {
		var ticking sync.WaitGroup
		done := make(chan struct{})
		defer ticking.Wait()
		defer close(done)
		ticking.Go(func() {
			for {
				select {
				case <-done:
					return
				case <-time.After(20 * time.Millisecond):
					game.Step(1)
				}
			}
		})
		do()
	}
	shoot := func(w *wintest.Window, name string) { w.Save(filepath.Join(t.ArtifactDir(), name+".png")) }

	var w *wintest.Window
	whileGameRuns(func() {
		w = pinwheel.Start(t, wintest.Options{Args: []string{"attach", printed[1], "--name", "laptop"}, Env: cache})
		w.Await("Live on Player")
		w.Click("#timeline/rewind")
		w.Find("Read-only")
		shoot(w, "watching")
		w.Click("Go live")
		w.Click("Ask for control")
		w.Await("Asking for control…")
	})
	game.Await("laptop asks for control")
	shoot(game, "asked")
	game.Click("Give control")
	whileGameRuns(func() {
		w.Await("You have control")
		u := user{w, t, dir}
		w.Wheel(w.At("Edit Behavior"), -4)
		u.set(u.ending("transform/position/x"), "77")
		w.Key("Ctrl+Shift+S")
		w.Await("~Saved ")
		shoot(w, "holding")
	})
	game.Key("F1")
	game.Find("laptop has control")
	shoot(game, "host")
	if status := game.Exit(func(w *wintest.Window) { w.Key("Ctrl+Q") }); status != 0 {
		t.Errorf("the game ended with status %d: %s", status, game.Output())
	}
	w.Await("~The game has ended.")
	shoot(w, "ended")
}
