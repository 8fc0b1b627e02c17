// Package timeline is the editor's handle on a session's past: the scrub bar,
// the trails over the game view, and saving a run as a test.
//
//	t := timeline.New(s, timeline.Host{...})
//
//	// In each tick with the editor open:
//	t.Update(u, editorHasKeyboard)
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
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// Height is what Draw needs.
const Height = 44.0

const (
	leap       = 2 * world.Rate // frames, for the rewind button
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
	Select func(vm.Entity)
	// Exists and Write take a project path, such as "tests/jump.play".
	Exists func(path string) bool
	Write  func(path string, data []byte) error
}

// A Timeline shows one session.
type Timeline struct {
	s      *session.Session
	host   Host
	saving *saveDialog // nil unless it is open
	wheel  float64     // frames that the wheel has asked for, short of a whole one
	points []ui.Vec2
}

// New makes the timeline of a session.
func New(s *session.Session, host Host) *Timeline { return &Timeline{s: s, host: host} }

// Commands lists all that the timeline can do, in the group "Timeline". Update takes their shortcuts.
func (t *Timeline) Commands() command.List {
	first, last := t.s.Span()
	frame := t.frame()
	newCommand := func(title, chord string, enabled bool, run func()) command.Command {
		return command.Command{Group: "Timeline", Title: title, Chord: chord, Enabled: enabled, Run: run}
	}
	return command.List{
		newCommand("Back one frame", ",", frame > first, func() { t.seek(t.frame() - 1) }),
		newCommand("Forward one frame", ".", true, t.forward),
		newCommand("Back two seconds", "Shift+,", frame > first, func() { t.seek(t.frame() - leap) }),
		newCommand("Forward two seconds", "Shift+.", frame < last, func() { t.seek(t.frame() + leap) }),
		newCommand("Return to the present", "", frame < last, func() { t.seek(t.s.ReplayEnd()) }),
		newCommand("Save as a test…", "", frame > 0, t.openSave),
	}
}

// Update takes the shortcuts if keyboard is set, shows any dialog, and spends a
// few milliseconds on the track and the prediction. Nothing else need call Session.Work.
func (t *Timeline) Update(u *ui.UI, keyboard bool) {
	if keyboard && u.PendingKeys() {
		for _, c := range t.Commands() {
			if c.Enabled && c.Chord != "" && u.Repeating(c.Chord) {
				c.Run()
			}
		}
	}
	t.drawSave(u)
	t.s.Work(workBudget)
}

func (t *Timeline) frame() int64 { return t.s.World().Frame() }

// seek pauses the game at a frame, or at the nearest that is kept.
func (t *Timeline) seek(frame int64) {
	t.host.SetPlaying(false)
	first, last := t.s.Span()
	if frame = max(first, min(frame, last)); frame != t.frame() {
		t.s.Scrub(frame)
	}
	if t.s.Rewound() && !t.s.Following() {
		if e := Player(t.s.World()); e != 0 {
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

// Player is the entity tagged "player", or else the one that a camera follows.
func Player(w *world.World) (followed vm.Entity) {
	for _, e := range w.Entities() {
		if slices.Contains(w.Tags(e), "player") {
			return e
		}
		if name := w.Spec(e).Camera.Follow; name != 0 && followed == 0 {
			followed = w.Find(name)
		}
	}
	return followed
}
