package timeline

import (
	"errors"
	"strings"
	"testing"
	"time"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// A rig is a timeline on a game in which the jump has just been missed.
type rig struct {
	*uitest.Driver
	s       *session.Session
	playing bool
	files   map[string]string
	refusal error
	line    *Timeline
}

func newRig(t *testing.T) *rig {
	r := &rig{s: sessiontest.Start(t, session.Options{}), playing: true, files: map[string]string{}}
	sessiontest.MissTheJump(r.s)
	line, u := New(r.s, Host{
		Playing: func() bool { return r.playing }, SetPlaying: func(on bool) { r.playing = on },
		Step: func() { sessiontest.Hold(r.s, 1) }, Select: r.s.Select,
		Exists: func(path string) bool { return r.files[path] != "" },
		Write: func(path string, data []byte) error {
			if r.refusal == nil {
				r.files[path] = string(data)
			}
			return r.refusal
		},
	}), ui.New(nil)
	r.line, line.recordBudget = line, time.Hour
	r.Driver = uitest.New(t, func(in rawinput.Snapshot) *draw.Frame {
		u.Begin(in)
		window := u.Window()
		line.Commands().RunShortcuts(u)
		line.Update(u)
		r.s.Work(time.Hour)
		line.Draw(u, ui.CutBottom(&window, Height))
		line.DrawTrails(u, window, func(p geom.Vec2) ui.Vec2 { return p })
		return u.End()
	})
	return r
}

func (r *rig) scrub(frame float64) {
	bar := r.Find("#timeline/bar").Grow(-4)
	r.Drag(bar.Center(), geom.V(bar.Min.X+bar.W()*frame/minSpan, bar.Center().Y))
}

// trailEnd is the last point of the line in a color.
func (r *rig) trailEnd(color draw.Color) (end ui.Vec2) {
	for _, c := range r.Frame.Cmds {
		if c.Kind == draw.CmdLine && c.Color == color {
			end = c.Points[len(c.Points)-1]
		}
	}
	return end
}

func TestTheTrailBends(t *testing.T) {
	r := newRig(t)
	r.scrub(40)
	r.Find("frame 40 · −1.33 s")
	if r.playing || r.s.World().Name(r.s.Selected()) != "Hero" || r.trailEnd(playedColor).Y < 110 || r.Has("With your change") {
		t.Fatalf("playing %t, trail to %v, with %v", r.playing, r.trailEnd(playedColor), r.Items())
	}
	sessiontest.Edit(t, r.s, sessiontest.HeroFile, `"default": 200`, `"default": 330`, interp.Renames{})
	r.Step(1)
	if r.trailEnd(changedColor).Y > 95 || r.trailEnd(changedColor).X < 170 {
		t.Errorf("the new trail ends at %v", r.trailEnd(changedColor))
	}
	r.scrub(70)
	r.Find("~go further back")
	r.Click("Play on")
	sessiontest.Hold(r.s, 1)
	r.Step(1)
	r.Find("Replaying your input; press a key to take over")
	if !r.playing {
		t.Error("the game is still paused")
	}
}

func TestKeysAndButtons(t *testing.T) {
	r := newRig(t)
	for _, step := range []struct {
		do    string
		frame int64
	}{
		{",", 119}, {".", 120}, {".", 121}, {"Shift+,", 1}, {"#timeline/rewind", 0}, {"#timeline/forward", 1},
		{"Shift+.", 121}, {"#timeline/back", 120}, {"#timeline/now", 121},
	} {
		if step.do[0] == '#' {
			r.Click(step.do)
		} else {
			r.Key(step.do)
		}
		if got := r.s.World().Frame(); got != step.frame || r.playing {
			t.Fatalf("%s led to frame %d, want %d", step.do, got, step.frame)
		}
	}
	r.s.Select(r.s.World().Named("Guard"))
	r.Step(1)
	if bar := r.Find("#timeline/bar"); r.Find("pacing").Min.X < bar.Min.X+bar.W()*30/minSpan {
		t.Error("the band begins before the guard has rested")
	}
}

func TestSaveAsATest(t *testing.T) {
	r := newRig(t)
	r.files["tests/main-1.play"], r.refusal = "kept", errors.New("the disk is full")
	r.Click("Save as a test")
	r.Find("tests/main-2.play")
	r.Type("../up")
	r.Key("Enter")
	r.Find("~A name cannot have a /")
	rename := func(name string) {
		r.Click("#timeline/name")
		r.Key("Ctrl+A")
		r.Type(name)
		r.Step(1)
	}
	rename("main-1")
	r.Find("Replace")
	rename("missed.play")
	r.Click("Save")
	r.Find("Not saved: the disk is full")
	r.refusal = nil
	r.Click("Save")
	if text := r.files["tests/missed.play"]; len(r.files) != 2 || !strings.Contains(text, "61   press Space") || r.Has("#timeline/name") {
		t.Errorf("saved %v", r.files)
	}
}

func TestAnEndlessFallIsMarkedOnce(t *testing.T) {
	var track []session.Point
	marks := 0
	for frame := range 100 {
		track = append(track, session.Point{Exists: true, At: geom.V(0, float64(frame*frame))})
		if breaksAt(track, frame) {
			marks++
		}
	}
	if marks != 1 {
		t.Errorf("%d marks", marks)
	}
}

func TestSavingALongRunIsSpreadOverTicks(t *testing.T) {
	r := newRig(t)
	r.line.recordBudget = 0 // which leaves one frame for each tick
	r.Click("Save as a test")
	r.Click("Save")
	r.Find("~Playing the run again")
	if len(r.files) > 0 {
		t.Fatal("the whole run was played at once")
	}
	r.Step(120)
	if !strings.Contains(r.files["tests/main-1.play"], "120  expect faults") || r.Has("#timeline/name") {
		t.Errorf("saved %v", r.files)
	}
}
