package session_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
)

func setJump(s *session.Session, speed float64) {
	s.Do(session.Action{Kind: session.SetVar, Entity: s.World().Named("Hero"), Name: "jump", Value: types.FloatValue(speed)})
}

func varOf(s *session.Session, entity, name string) string {
	value, _, exists := s.World().Behaviors().Var(s.World().Named(entity), heap.HandleOf(name))
	if !exists {
		return "no such var"
	}
	return value.String()
}

func clearsTheGap(trail []session.Point) bool {
	return !slices.ContainsFunc(trail, func(p session.Point) bool { return p.At.Y > 100 }) && trail[len(trail)-1].At.X > 170
}

func TestChangingTheJumpInThePast(t *testing.T) {
	edits := map[string]func(*session.Session){
		"the live var": func(s *session.Session) { setJump(s, 330) },
		"the file": func(s *session.Session) {
			sessiontest.Edit(t, s, sessiontest.HeroFile, `"default": 200`, `"default": 330`, interp.Renames{})
		},
		"the scene": func(s *session.Session) {
			sessiontest.Edit(t, s, "scenes/main.scene", `hero.behavior"`, `hero.behavior", "vars": {"jump": 330}`, interp.Renames{})
		},
	}
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			s := sessiontest.Start(t, session.Options{})
			sessiontest.MissTheJump(s)
			s.Select(s.World().Named("Hero"))
			s.Scrub(40)
			s.Work(time.Hour)
			if s.Edited() || clearsTheGap(s.Prediction()) || s.Prediction()[80].At != s.Track()[120].At {
				t.Fatal("with no change, the prediction is not the recording")
			}
			edit(s)
			if !s.Edited() {
				t.Error("the change is not reported")
			}
			if !clearsTheGap(comesTrue(t, s)) {
				t.Error("the stronger jump does not clear the gap")
			}
		})
	}
}

func TestASecondTryIsNotUndoneByTheFirst(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	sessiontest.MissTheJump(s)
	s.Select(s.World().Named("Hero"))
	s.Scrub(50)
	setJump(s, 210)
	sessiontest.Hold(s, 70)
	s.Scrub(40)
	setJump(s, 330)
	if !clearsTheGap(comesTrue(t, s)) {
		t.Errorf("the jump is %s", varOf(s, "Hero", "jump"))
	}
}

func TestADraggedValueDoesNotStarveThePrediction(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	sessiontest.MissTheJump(s)
	s.Select(s.World().Named("Hero"))
	s.Scrub(40)
	for i := range session.Lookahead {
		setJump(s, 330+float64(i))
		s.Work(0)
	}
	if len(s.Prediction()) == 0 {
		t.Error("no prediction was finished")
	}
}

func TestTakingOverFromTheTape(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	sessiontest.Hold(s, 60, "ArrowRight")
	s.Scrub(10)
	speed := func() float64 { return s.World().Velocity(s.World().Named("Hero")).X }
	sessiontest.Hold(s, 5, "ArrowRight") // still held from before, so not a press
	sessiontest.Hold(s, 5)
	if !s.Replaying() || s.ReplayEnd() != 60 || speed() != 100 {
		t.Fatalf("replaying %t up to %d, at speed %v", s.Replaying(), s.ReplayEnd(), speed())
	}
	// Going back in the middle of a replay keeps the rest of the tape.
	s.Scrub(5)
	sessiontest.Hold(s, 30)
	if !s.Replaying() || speed() != 100 {
		t.Fatal("the tape was lost")
	}
	sessiontest.Hold(s, 1, "ArrowLeft")
	if s.Replaying() || speed() != -100 {
		t.Fatal("a key did not take over in its own frame")
	}
	sessiontest.Hold(s, 1)
	if speed() != 0 || s.ReplayEnd() != 37 {
		t.Error("the tape came back")
	}
}

func TestTheTapeRunsOut(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	sessiontest.Hold(s, 20, "ArrowRight")
	want := s.World().Hash()
	s.Scrub(3)
	sessiontest.Hold(s, 17)
	if s.World().Hash() != want || s.Replaying() {
		t.Error("playing on with no change did not end as the recording did")
	}
}

func TestRenamesKeepStateWhereverTheyAreMade(t *testing.T) {
	for _, renamedAt := range []int64{20, 60, 90} {
		t.Run(fmt.Sprint(renamedAt), func(t *testing.T) {
			s, plain := sessiontest.Start(t, session.Options{}), sessiontest.Start(t, session.Options{})
			sessiontest.Hold(plain, 100)
			sessiontest.Hold(s, 90)
			s.SetBreakpoints([]session.Breakpoint{{Breakpoint: debug.Breakpoint{File: sessiontest.GuardFile, Node: "pacing"}, StopsGame: true}})
			s.Scrub(renamedAt)
			sessiontest.Edit(t, s, sessiontest.GuardFile, `"steps"`, `"paces"`, interp.Renames{File: sessiontest.GuardFile, Vars: map[string]string{"steps": "paces"}})
			sessiontest.Edit(t, s, sessiontest.GuardFile, `"pacing"`, `"walking"`, interp.Renames{File: sessiontest.GuardFile, Nodes: map[string]string{"pacing": "walking"}})
			sessiontest.Edit(t, s, sessiontest.GuardFile, `[1, 0]`, `[2, 0]`, interp.Renames{})
			s.Scrub(60)
			if varOf(s, "Guard", "paces") != "no such var" {
				t.Error("the past does not run the files of its time")
			}
			sessiontest.Hold(s, 40)
			view, _ := s.World().Debugger().View(s.World().Named("Guard"))
			if got, want := varOf(s, "Guard", "paces"), varOf(plain, "Guard", "steps"); got != want || view.CurrentState() != "walking" {
				t.Errorf("%s paces in state %q, want %s in walking", got, view.CurrentState(), want)
			}
			if hits := s.Hits(); len(hits) != 2 || hits[0].Breakpoint.Node != "walking" {
				t.Errorf("the breakpoint did not follow: %v", hits)
			}
		})
	}
}

func TestScriptsScenesAndTheLogGoBack(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	for range 3 {
		sessiontest.Hold(s, 1, "Space")
		sessiontest.Hold(s, 39)
	}
	sessiontest.Hold(s, 10, "N")
	if s.World().SceneName() != "other" || len(s.Log()) != 3 {
		t.Fatalf("in scene %s with log %v", s.World().SceneName(), s.Log())
	}
	s.Scrub(50)
	sessiontest.Hold(s, 5, "Space")
	frames, _ := s.World().Value("frames")
	jumps, _ := s.World().Value("jumps")
	if s.World().SceneName() != "main" || frames.X != 55 || jumps.X != 3 || len(s.Log()) != 3 || s.Log()[2].Frame != 51 {
		t.Errorf("scene %s, %v frames, %v jumps, log %v", s.World().SceneName(), frames, jumps, s.Log())
	}
}

func TestActionsWhilePausedSurviveALookAtThePast(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	sessiontest.Hold(s, 45)
	setJump(s, 1)
	s.Scrub(10)
	if got := varOf(s, "Hero", "jump"); got != "200" {
		t.Errorf("in the past the jump is %s", got)
	}
	setJump(s, 2)
	s.Scrub(999)
	if varOf(s, "Hero", "jump") != "1" || s.Rewound() {
		t.Errorf("in the present the jump is %s", varOf(s, "Hero", "jump"))
	}
}

func TestTheTrackIsTheSameWheneverTheEntityWasSelected(t *testing.T) {
	var tracks [2]string
	for i := range tracks {
		s := sessiontest.Start(t, session.Options{})
		if i == 0 {
			s.Select(s.World().Named("Hero"))
			s.Work(time.Hour)
		}
		sessiontest.MissTheJump(s)
		sessiontest.Hold(s, 60, "F") // it falls, and the scene starts again
		sessiontest.Hold(s, 9, "Space")
		s.Select(s.World().Named("Hero"))
		s.Work(time.Hour)
		track := s.Track()
		if len(track) != 190 || len(track[61].Did) == 0 || len(track[181].Did) == 0 || len(track[61].Events) != 1 || len(track[121].Faults) != 1 {
			t.Fatalf("%d points, with %+v, %+v and %+v", len(track), track[61], track[121], track[181])
		}
		tracks[i] = fmt.Sprint(track)
	}
	if tracks[0] != tracks[1] {
		t.Errorf("watched:\n%s\nsurveyed:\n%s", tracks[0], tracks[1])
	}
}

func TestABreakpointFollowsItsEntityThroughARestart(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	s.SetBreakpoints([]session.Breakpoint{{Breakpoint: debug.Breakpoint{Node: "pace", Entity: s.World().Named("Guard")}, Who: "Guard"}})
	s.Do(session.Action{Kind: session.GoToScene, Name: "main"})
	sessiontest.Hold(s, 60)
	if guard, sentry := varOf(s, "Guard", "steps"), varOf(s, "Sentry", "steps"); guard != "1" || sentry == "1" {
		t.Errorf("the guard took %s steps and the sentry %s", guard, sentry)
	}
}

func TestTheTimelineKeepsAMinute(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	sessiontest.Hold(s, 2*session.KeptFrames+7)
	first, last := s.Span()
	s.Scrub(0)
	if last-first != session.KeptFrames+7 || s.World().Frame() != first {
		t.Errorf("it spans %d to %d, and went back to %d", first, last, s.World().Frame())
	}
}

func TestTheBudgetHolds(t *testing.T) {
	s := sessiontest.Start(t, session.Options{Budget: 400 << 10})
	var hashes []uint64
	for frame := range 3000 {
		if frame%100 == 50 {
			sessiontest.Edit(t, s, sessiontest.GuardFile, `"nodes"`, ` "nodes"`, interp.Renames{})
		}
		hashes = append(hashes, s.World().Hash())
		var in input.State
		in.Mouse.X = float64(frame)
		s.Step(in)
		if s.Memory() > s.Budget() {
			t.Fatalf("in frame %d it holds %d bytes", frame, s.Memory())
		}
	}
	first, last := s.Span()
	s.Scrub(first + 1)
	if first == 0 || last-first < 60 || s.World().Hash() != hashes[first+1] {
		t.Errorf("it spans %d to %d, or its start is wrong", first, last)
	}
	if _, whole := s.Recording(); whole {
		t.Error("the input is said to be whole")
	}
}

func TestKeepAndForget(t *testing.T) {
	s := sessiontest.Start(t, session.Options{Keep: 45, Budget: 1})
	sessiontest.Hold(s, 45, "ArrowLeft")
	want := s.World().Hash()
	sessiontest.Hold(s, 500)
	s.Scrub(45)
	if s.World().Hash() != want {
		t.Error("the kept frame was lost")
	}
	s = sessiontest.Start(t, session.Options{Forget: true})
	sessiontest.Hold(s, 100, "ArrowLeft")
	s.Scrub(5)
	if s.Rewound() || s.Memory() != 0 {
		t.Error("a session that forgets has kept something")
	}
}
