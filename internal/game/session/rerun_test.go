package session_test

import (
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
)

func TestPinsNeverShowValuesFromBeforeAnEdit(t *testing.T) {
	s := sessiontest.Start(t, session.Options{})
	s.Select(s.World().Named("Hero"))
	sessiontest.MissTheJump(s)
	shows := func(node, want string) {
		t.Helper()
		view, _ := s.View()
		got := "nothing"
		if value, known := view.Input(view.Program().Node(node), 0); known {
			got = value.String()
		}
		if got != want {
			t.Errorf("in frame %d, %s shows %s, want %s", s.World().Frame(), node, got, want)
		}
	}
	s.Scrub(61)
	played := s.World().Hash()
	shows("run", "100")
	sessiontest.Edit(t, s, sessiontest.HeroFile, `"value": 100`, `"value": 70`, interp.Renames{})
	shows("run", "70")
	shows("leap", "-200")
	if s.World().Hash() != played {
		t.Error("the preview has changed the rewound world")
	}
	s.Do(session.Action{Kind: session.SetVar, Entity: s.Selected(), Name: "jump", Value: types.FloatValue(300)})
	shows("leap", "-300")

	s.Scrub(70)
	shows("leap", "-200") // it last ran in frame 61, and the edit does not touch it
	sessiontest.Edit(t, s, sessiontest.HeroFile, `"scale": -1`, `"scale": -2`, interp.Renames{})
	shows("leap", "nothing")
	shows("run", "70")
}
