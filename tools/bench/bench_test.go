package main

import "testing"

func TestBaselinesAgreeWithTheGraphs(t *testing.T) {
	for _, graph := range []string{"steer", "steer-trig"} {
		s := newSteerComparison(graph, 300, 30)
		alternate(1, s.graph.behaviorPhase(30), s.inGo, s.inLua)
		if difference := s.maxDifference(); !(difference < 1e-9) {
			t.Errorf("%s: they are %g apart", graph, difference)
		}
		near := 0
		for _, p := range s.native.pos {
			if p.Len() < 200 {
				near++
			}
		}
		if near < 120 || near > 180 {
			t.Errorf("%s: %d of 300 are near the target, want about half", graph, near)
		}
	}
}

func TestBusyAndListBaselinesAgreeWithTheGraphs(t *testing.T) {
	for _, w := range []busy{busyMachines(), busyTrees()} {
		if _, agree := w.compare(300, 1); !agree {
			t.Errorf("%s disagree", w.name)
		}
	}
	if _, agree := compareLoops(20, 1); !agree {
		t.Error("the loops disagree")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if got := allocations(5000); got != 0 {
		t.Errorf("%d allocations a frame", got)
	}
}

func TestAGuardsStateIsSmall(t *testing.T) {
	if size := load(guardFiles(1)).Program("guard.behavior").StateSize(); size > 256 {
		t.Errorf("%d bytes", size)
	}
}

func TestSteerAsAFormulaGivesTheBitsOfItsNodes(t *testing.T) {
	formula, nodes := newRewindable(load(steerFormulaFiles(300)), 1), newRewindable(load(steerFiles("steer", 300)), 1)
	alternate(1, formula.behaviorPhase(30), nodes.behaviorPhase(30))
	if !haveSameMotion(formula, nodes) {
		t.Error("they differ")
	}
}
