package play_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// record saves a session as a test, which must pass.
func record(t *testing.T, s *session.Session, wantFaithful bool) string {
	t.Helper()
	text, faithful, err := play.Record(s)
	if err != nil || faithful != wantFaithful {
		t.Fatalf("faithful %t, error %v:\n%s", faithful, err, text)
	}
	if problems := run(s.Content(), string(text), play.MaxFrame); len(problems) > 0 {
		t.Fatalf("%v:\n%s", problems, text)
	}
	return string(text)
}

func TestRandomRunsPassAsTests(t *testing.T) {
	for dir, scene := range map[string]string{"../../..": "level1", "../../../internal/templates/topdown": "main", "../session/sessiontest/testdata": "main"} {
		content := sessiontest.Load(t, &project.Store{FS: os.DirFS(dir)})
		for seed := range uint64(2) {
			s, random := session.New(content, scene, session.Options{}), rand.New(rand.NewPCG(seed, 2))
			var in input.State
			for range 400 {
				in.Tapped = input.Keys{}
				key, _ := input.Parse([]string{"ArrowRight", "ArrowLeft", "ArrowDown", "Space", "MouseLeft"}[random.IntN(5)])
				switch random.IntN(20) {
				case 0, 1, 2:
					in.Down.Set(key, !in.Down.Has(key))
				case 3:
					in.Tapped.Set(key, true)
				case 4:
					in.Mouse = geom.V(320*random.Float64(), 180*random.Float64())
				case 5:
					in.Stick = geom.V(random.Float64(), 0)
				}
				s.Step(in)
			}
			record(t, s, true)
		}
	}
}

func TestARecordingHasTheActionsAndCatchesAChange(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	before, w := s.Content(), s.World()
	s.Do(session.Action{Kind: session.GoToScene, Name: "main"})
	s.Select(w.Named("Guard"))
	s.SetBreakpoints([]session.Breakpoint{{Breakpoint: debug.Breakpoint{Node: "pace", Entity: w.Named("Guard")}}})
	s.Do(session.Action{Kind: session.SetVar, Entity: w.Named("Hero"), Name: "motto", Value: types.StringValue("say \"hi\"\n# twice")})
	s.Do(session.Action{Kind: session.RestartEntity, Entity: w.Named("Far floor")})
	sessiontest.MissTheJump(s)
	s.Scrub(40)
	sessiontest.Edit(t, s, sessiontest.HeroFile, `"default": 200`, `"default": 330`, interp.Renames{})
	sessiontest.Hold(s, 80)
	s.Do(session.Action{Kind: session.SendEvent, Name: "alarm", Value: types.FloatValue(2)})
	s.Do(session.Action{Kind: session.MoveEntity, Entity: s.World().Named("Guard"), Value: types.Value{Type: types.Vec2, X: 7.5, Y: -3}})
	sessiontest.Hold(s, 3)

	text := record(t, s, true)
	for _, want := range []string{"1    scene main", `restart "Far floor"`, `"say \"hi\"\n# twice"`, "pause Guard", "61   press Space", "121  event alarm 2", "121  move Guard 7.5 -3", "123  expect Guard state", "123  expect Hero position == [200, 95] ~0.1"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
	if !run(before, text, play.MaxFrame).HasErrors() {
		t.Error("the test passes with the weak jump too")
	}
}

func TestARecordingUnderChangedFiles(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	s.Do(session.Action{Kind: session.PauseEntity, Entity: s.World().Named("Sentry")})
	sessiontest.MissTheJump(s)
	sessiontest.Edit(t, s, sessiontest.HeroFile, `"default": 200`, `"default": 330`, interp.Renames{})
	sessiontest.Edit(t, s, "scenes/main.scene", "Sentry", "Lookout", interp.Renames{})
	if text := record(t, s, false); strings.Contains(text, "Sentry") {
		t.Errorf("it names an entity that is gone:\n%s", text)
	}
}

func TestWhatCannotBeRecorded(t *testing.T) {
	s := sessiontest.Start(t, session.Options{Budget: 1})
	if _, _, err := play.Record(s); err == nil || !strings.Contains(err.Error(), "nothing has been played") {
		t.Errorf("at the start: %v", err)
	}
	for range 50 {
		sessiontest.Hold(s, 1, "ArrowLeft")
		sessiontest.Hold(s, 1)
	}
	if _, _, err := play.Record(s); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("past the budget: %v", err)
	}
}

func TestAReleaseAndAPressInOneFrameAreBothRecorded(t *testing.T) {
	s, space := sessiontest.Start(t, session.Options{}), input.Of("Space")
	for _, in := range []input.State{{Down: space}, {Down: space, Tapped: space}, {Down: space, Tapped: space}, {Tapped: space}} {
		s.Step(in)
	}
	want := "1    press Space\n2    release Space\n2    press Space\n3    release Space\n3    press Space\n4    release Space\n4    tap Space\n"
	if text := record(t, s, true); !strings.Contains(text, want) {
		t.Errorf("recorded:\n%s", text)
	}
}

func TestARecordingHasTheMouseMovesThatAScriptReads(t *testing.T) {
	for _, reading := range []string{"Input.hovered() ~= nil", "input.mouse() > 0"} {
		content := world.Load(world.Catalog(), []project.Change{
			{Path: "assets/s.lua", Data: []byte(`local input = Input
				function on_update(e) Game.set("over", ` + reading + `) end`)},
			{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [
				{"name": "Panel", "components": {"box": {"anchor": "center", "size": [9, 9]}, "panel": {}, "script": {"path": "s.lua"}}}]}`)},
		})
		s := session.New(content, "main", session.Options{})
		s.Step(input.State{Mouse: content.Settings.View.Scale(0.5)})
		if text := record(t, s, true); !strings.Contains(text, "expect game over == true") {
			t.Errorf("with %s:\n%s", reading, text)
		}
	}
}
