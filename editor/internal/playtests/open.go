package playtests

import (
	"fmt"
	"path"
	"time"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

// A run that opens within this many ticks shows no dialog.
const quietTicks = 12

// An opening is a play file being played into a session of its own, which then replaces the game.
type opening struct {
	test  *play.Test
	frame int64
	ticks int // how long it has taken
}

// Open replaces the game with the run of a play file, paused at a frame. That takes some ticks. The
// whole file is played, so the timeline has what follows the frame too.
func (t *Tests) Open(file *play.File, frame int64) {
	t.opening = &opening{test: t.start(file, session.Options{Keep: max(frame, 1)}), frame: frame}
}

// Watch is Open for one of the project's play files. If the file has an error, it shows that line.
func (t *Tests) Watch(name string, frame int64) {
	file, problems := play.Parse(name, t.host.Files.Bytes(name))
	if problems.HasErrors() {
		t.host.ShowLine(name, problems[0].Line)
		return
	}
	t.Open(file, frame)
}

func (t *Tests) updateOpening(u *ui.UI) {
	o, name := t.opening, path.Base(t.opening.test.File.Name)
	for start := time.Now(); !o.test.Done() && time.Since(start) < 2*workBudget; {
		o.test.Advance()
	}
	o.ticks++
	switch {
	case o.test.Session == nil:
		t.opening = nil
		u.Toast(fmt.Sprintf("Cannot play %s: %s.", name, o.test.Problems[0].Text), theme.Failure)
	case o.test.Done():
		t.opening = nil
		adopted := t.s.Adopt(o.test.Session)
		if adopted {
			t.s.Scrub(o.frame)
			t.host.Opened()
		}
	case o.ticks > quietTicks:
		body := func(r ui.Rect) { u.ProgressBar(r, progressOf(o.test)) }
		if u.Dialog("tests/opening", ui.Dialog{Title: "Playing " + name, Buttons: []string{"Cancel"}, Body: body, BodyHeight: 8}) >= 0 {
			t.opening = nil
		}
	}
}

func progressOf(test *play.Test) float64 {
	return float64(test.Session.World().Frame()) / float64(max(test.File.Frames(), 1))
}
