package interp_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
)

// runCrowd runs one random behavior on many entities, and describes each frame.
func runCrowd(t *testing.T, seed uint64, batchSize int) (frames []string) {
	s := &sketcher{Rand: rand.New(rand.NewPCG(seed, 1)), busy: true}
	l := &ledger{t: t, running: map[float64]bool{}}
	r, root := newRigWith(t, interp.Options{BatchSize: batchSize}, l.probe()), s.task(1+s.IntN(3))
	program := r.compileText("main", root.text())
	for range 60 {
		r.add(program)
	}
	for frame := range 40 {
		if frame == 25 {
			r.swapTo(r.compileText("main", s.mutate(root).text()), interp.Renames{})
		}
		for range 8 {
			r.set(r.entities[s.IntN(len(r.entities))], s.pick("a", "b", "c"), types.BoolValue(s.IntN(2) == 0))
		}
		r.log = nil
		r.step(1, []string{"ping"}[:s.IntN(8)/7]...)
		frames = append(frames, fmt.Sprint("hash ", r.hash(), ", work ", r.Work(), ", faults ", len(r.NewFaults()), ", log ", r.log))
	}
	return frames
}

func TestSteppingTogetherChangesNothing(t *testing.T) {
	for seed := range uint64(300) {
		alone, together := runCrowd(t, seed, 1), runCrowd(t, seed, 0)
		for frame := range alone {
			if alone[frame] != together[frame] {
				t.Fatalf("seed %d, frame %d:\n   alone: %.200s\ntogether: %.200s", seed, frame, alone[frame], together[frame])
			}
		}
	}
}
