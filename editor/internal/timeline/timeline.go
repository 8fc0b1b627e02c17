// Package timeline lets the user rewind a session. It has the scrub bar,
// the trails over the game view, and saving a run as a test.
//
//	t := timeline.New(s, timeline.Host{...})
//
//	// In each tick with the editor open:
//	t.Update(u)
//	t.Draw(u, ui.CutBottom(&bottom, timeline.Height))
//	t.DrawTrails(u, gameView, worldToScreen) // after the game's picture
//
// The host steps the session as always. A Step from a rewound frame plays on
// from there, so the game must not be stepped while it is paused.
//
// Widgets have the ids "timeline/" and bar, rewind, back, play, forward, now,
// save and name.
package timeline

import (
	"slices"
	"time"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// Height is what Draw needs.
const Height = 44.0

const (
	skipFrames = 2 * world.Rate // frames, for the rewind button
	workBudget = 5 * time.Millisecond
)

// Host is what the timeline asks of the editor around it. All of it must be set.
type Host struct {
	Playing func() bool
	// SetPlaying runs or pauses the whole game. Running it should give the game the keyboard.
	SetPlaying func(bool)
	// Step runs one frame of a paused game.
	Step func()
	// Select selects an entity, as a click on it would. Rewinding with nothing selected picks the player.
	Select func(interp.Entity)
	// Exists and Write take a project path, such as "tests/jump.play".
	Exists func(path string) bool
	Write  func(path string, data []byte) error
}

// A Timeline shows one session.
type Timeline struct {
	s      *session.Session
	host   Host
	saving *saveDialog // nil unless it is open
	wheel  float64     // the fraction of a frame that the wheel has scrolled and seek has not used
	points []ui.Vec2
	colors stateColors

	recordBudget time.Duration // for each tick, while a test is being saved
}

// New makes the timeline of a session.
func New(s *session.Session, host Host) *Timeline {
	return &Timeline{s: s, host: host, recordBudget: 2 * workBudget}
}

// Commands lists all that the timeline can do, in the group "Timeline".
func (t *Timeline) Commands() command.List {
	first, last := t.s.Span()
	frame := t.frame()
	return command.List{
		{ID: "timeline.back", Group: command.Timeline, Title: "Back one frame", Chord: ",", Repeats: true, Enabled: frame > first, Run: func() { t.seek(t.frame() - 1) }},
		{ID: "timeline.forward", Group: command.Timeline, Title: "Forward one frame", Chord: ".", Repeats: true, Enabled: true, Run: t.forward},
		{ID: "timeline.skipBack", Group: command.Timeline, Title: "Back two seconds", Chord: "<", Repeats: true, Enabled: frame > first, Run: func() { t.seek(t.frame() - skipFrames) }},
		{ID: "timeline.skipForward", Group: command.Timeline, Title: "Forward two seconds", Chord: ">", Repeats: true, Enabled: frame < last, Run: func() { t.seek(t.frame() + skipFrames) }},
		{ID: "timeline.toPresent", Group: command.Timeline, Title: "Return to the present", Enabled: frame < last, Run: func() { t.seek(t.s.ReplayEnd()) }},
		{ID: "timeline.saveTest", Group: command.Timeline, Title: "Save as a test…", Enabled: frame > 0, Run: t.openSave},
	}
}

// Update draws the save dialog if it is open, and gives the session a few milliseconds to compute
// the track and the prediction.
func (t *Timeline) Update(u *ui.UI) {
	t.drawSave(u)
	t.s.Work(workBudget)
}

func (t *Timeline) frame() int64 { return t.s.World().Frame() }

// seek pauses the game at a frame, or at the nearest that is kept.
func (t *Timeline) seek(frame int64) {
	t.host.SetPlaying(false)
	first, last := t.s.Span()
	frame = max(first, min(frame, last))
	if frame != t.frame() {
		t.s.Scrub(frame)
	}
	if t.s.Rewound() && !t.s.Following() {
		if e := PlayerEntity(t.s.World()); e != 0 {
			t.host.Select(e)
		}
	}
}

func (t *Timeline) forward() {
	if t.s.Rewound() {
		t.seek(t.frame() + 1)
		return
	}
	t.host.SetPlaying(false)
	t.host.Step()
}

// PlayerEntity is the entity tagged "player", or else the one that a camera follows.
func PlayerEntity(w *world.World) (followed interp.Entity) {
	for _, e := range w.Entities() {
		if slices.Contains(w.Tags(e), "player") {
			return e
		}
		if name := component.Get[world.Camera](w.Spec(e).Components).Follow; name != 0 && followed == 0 {
			followed = w.Find(name)
		}
	}
	return followed
}
