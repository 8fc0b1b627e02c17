package session_test

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

func TestANewLargeTextInEveryFrameStaysWithinTheBudgetAndRewinds(t *testing.T) {
	const budget, frames = 4 << 20, 10_000
	content := world.Load(world.Catalog(), []project.Change{
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [{"name": "E", "components": {"script": {"path": "s.lua"}}}]}`)},
		{Path: "assets/s.lua", Data: []byte(`local filler = string.rep("x", 60000); state = {n = 0}
			function on_update() state.n = state.n + 1; Game.set("text", state.n .. filler) end`)},
	})
	s := session.New(content, "main", session.Options{Budget: budget})
	before, hashes := liveHeap(), make([]uint64, 1, frames+1)
	for range frames {
		s.Step(input.State{})
		hashes = append(hashes, s.World().Hash())
	}
	if problems := s.Problems(); len(problems) > 0 {
		t.Fatal(problems)
	}
	// The texts add up to 600 MB.
	if grown := liveHeap() - before; s.Memory() > budget || grown > 2*budget {
		t.Errorf("the timeline reports %d bytes, and Go's heap has grown by %d", s.Memory(), grown)
	}
	first, last := s.Span()
	if last-first < 5*session.KeyframeEvery {
		t.Errorf("the timeline reaches only from frame %d to %d", first, last)
	}
	for _, frame := range []int64{first, first + 47, last - 1, last} {
		s.Scrub(frame)
		value, _ := s.World().Value("text")
		if s.World().Hash() != hashes[frame] || value.Text != fmt.Sprint(frame, strings.Repeat("x", 60000)) {
			t.Errorf("frame %d differs after rewinding: the text begins %.8q", frame, value.Text)
		}
	}
}

func TestFiftyNewTextsInEveryFrameStayUnder200MB(t *testing.T) {
	const limit, frames = 200 << 20, 40_000
	var entities []string
	for i := range 50 {
		entities = append(entities, fmt.Sprintf(`{"name": "E%d", "components": {"behavior_graph": {"graph_path": "e.behavior"}}}`, i))
	}
	s := session.New(world.Load(world.Catalog(), []project.Change{
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [` + strings.Join(entities, ", ") + `]}`)},
		{Path: "assets/e.behavior", Data: []byte(`{"version": 1, "vars": {"line": {"type": "string"}}, "edges": [{"from": "tick", "to": "write"}], "nodes": [
			{"id": "tick", "op": "OnTick"},
			{"id": "write", "op": "SetVar", "params": {"name": "line"}, "in": {"value": {"formula": "pad(self.name + ' ' + round(age * 60), 400)"}}}]}`)},
	}), "main", session.Options{})
	before, most := liveHeap(), 0
	for frame := range frames {
		s.Step(input.State{})
		if frame%4000 == 3999 {
			most = max(most, liveHeap()-before)
		}
	}
	// The texts add up to 800 MB.
	line, _, _ := s.World().Behaviors().Var(s.World().Named("E7"), heap.HandleOf("line"))
	if want := fmt.Sprintf("%400s", "E7 40000"); line.Text != want || most > limit {
		t.Errorf("the text is %q, and Go's heap grew by up to %d bytes", line.Text, most)
	}
	t.Logf("Go's heap grew by up to %d MB", most>>20)
}
