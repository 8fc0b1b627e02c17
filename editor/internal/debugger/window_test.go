package debugger

import (
	"strings"
	"testing"

	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

func TestABreakpointInTheWindow(t *testing.T) {
	program := wintest.NewProgram("pinwheel")
	defer program.Close()
	w := program.Start(t, wintest.Options{
		Args: []string{"play", sessiontest.Copy(t, "../../.."), "--scene", "level1", "--edit"},
		Env:  []string{"XDG_CACHE_HOME=" + t.TempDir()}, Height: 1000,
	})
	selectEntity := func(name string) {
		t.Helper()
		item, ok := w.Items().In(w.Find("#entities")).Find(name)
		if !ok {
			t.Fatalf("%s is not listed: %v", name, w.Items())
		}
		w.ClickAt(item.Rect.Center(), rawinput.MouseLeft)
	}
	// place is the inspector's live position of the selected entity.
	place := func() string {
		t.Helper()
		for _, item := range w.Items() {
			if strings.HasPrefix(item.Text, "now ") {
				return item.Text
			}
		}
		t.Fatalf("no live position: %v", w.Items())
		return ""
	}
	moves := func(name string) bool {
		selectEntity(name)
		before := place()
		w.Step(8)
		return place() != before
	}

	selectEntity("Guard")
	w.Click("#canvas/node/keep_watch")
	w.Key("F9")
	w.Await("~stopped at keep_watch")
	w.Key("Shift+F9")
	if !moves("Walker 2") || moves("Guard") {
		t.Fatal("the walker has stopped, or the guard has not")
	}

	// It stopped as a stare of 150 frames began, so that many steps end it, however long the level runs meanwhile.
	w.Click("#debugger/step")
	for range 148 {
		w.Key("F8")
	}
	w.Find("~› stare")
	w.Key("F8")
	if w.Has("~› stare") {
		t.Fatal("the stare outlasts 150 steps")
	}
	w.Click("Resume")
	w.Step(5)
	if w.Has("Resume") || !w.Has("~› stare") {
		t.Fatalf("after resuming: %v", w.Items())
	}
}
