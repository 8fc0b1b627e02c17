package main

import (
	"testing"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
)

func TestChildrenAllocateNothingInASteadyFrame(t *testing.T) {
	w := world.New(load(parentFiles(10_000)), "main", world.Options{})
	if got := testing.AllocsPerRun(10, func() { w.Step(input.State{}, nil) }); got != 0 {
		t.Errorf("%v allocations a frame", got)
	}
	if parent, child := w.Locate(w.Named("e9999")), w.Locate(w.Named("e9999/Sword")); parent.X == 0 || child.X != parent.X-8 {
		t.Errorf("the child is at %v, and its parent at %v", child, parent)
	}
}
