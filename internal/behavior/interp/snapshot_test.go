package interp_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
)

func TestTextThatNothingHoldsIsFreed(t *testing.T) {
	r, e := start(t, `'vars': {'now': {'type': 'string'}, 'first': {'type': 'string'}}, 'nodes': [{'id': 't', 'op': 'OnSpawn'}, {'id': 'on', 'op': 'OnEvent', 'params': {'name': 'reset'}},
		{'id': 'keep', 'op': 'SetVar', 'params': {'name': 'first'}, 'in': {'value': {'var': 'now'}}},
		{'id': 'reset', 'op': 'SetVar', 'params': {'name': 'now'}, 'in': {'value': {'value': 'a literal'}}}], 'edges': [{'from': 't', 'to': 'keep'}, {'from': 'on', 'to': 'reset'}]`)
	text := func(i int) string { return fmt.Sprint(i, strings.Repeat("x", 60_000)) }
	read := func(name string) string {
		value, _, _ := r.Var(e, heap.HandleOf(name))
		return value.Text
	}
	var early interp.Snapshot
	for i := range 100 {
		r.set(e, "now", types.StringValue(text(i)))
		r.step(1)
		if i == 10 {
			r.Runtime.Save(&early)
		}
	}
	equal(t, "whether the heap is under 1 MB", r.Heap().Size() < 1<<20, true)
	equal(t, "whether the first text is kept", read("first") == text(0), true)
	r.step(1, "reset")
	equal(t, "the literal", read("now"), "a literal")
	r.Runtime.Restore(&early)
	equal(t, "whether the snapshot's text is back", read("now") == text(10), true)
}

// randomRig compiles the same random behaviors for a seed, each time afresh.
func randomRig(t *testing.T, seed uint64) *rig {
	s := &sketcher{Rand: rand.New(rand.NewPCG(seed, 0))}
	probe := (&ledger{}).probe()
	probe.Code = interp.Code{Tick: func(b *interp.Batch, i interp.Lane, _ bool) interp.Status { return interp.Until(b.Random(i) < 0.3) }}
	r := newRig(t, probe)
	r.compileText("inner", s.task(2).text())
	s.dynamic = true
	r.compileText("main", s.task(4).text())
	return r
}

func encode(t *testing.T, r *rig) []byte {
	var s interp.Snapshot
	r.Runtime.Save(&s)
	data, err := s.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAnEncodedSnapshotPlaysOnAlikeInAnotherRuntime(t *testing.T) {
	for seed := range uint64(40) {
		here, there := randomRig(t, seed), randomRig(t, seed)
		for i := range 3 {
			here.set(here.add(here.programs["main"]), "a", types.BoolValue(i > 0))
		}
		here.step(20, "ping")
		s, err := interp.DecodeSnapshot(encode(t, here), slices.Collect(maps.Values(there.programs)))
		if err != nil {
			t.Fatal(err)
		}
		there.entities = here.entities
		there.Runtime.Restore(s)
		for frame := range 20 {
			if here.hash() != there.hash() {
				t.Fatalf("seed %d differs %d frames later", seed, frame)
			}
			here.step(1)
			there.step(1)
		}
	}
}

func TestASnapshotOfOtherFilesIsRefused(t *testing.T) {
	r, _ := start(t, sentry)
	edited := newRig(t).compile("main", strings.Replace(sentry, "80", "81", 1))
	_, err := interp.DecodeSnapshot(encode(t, r), []*interp.Program{edited})
	equal(t, "the error", fmt.Sprint(err), `the snapshot ran another version of "main"`)
}

func FuzzDecodeSnapshot(f *testing.F) {
	f.Add(0, byte(0))
	f.Add(120, byte(0xff))
	f.Fuzz(func(t *testing.T, at int, to byte) {
		r, e := start(t, sentry)
		r.step(3)
		data := encode(t, r)
		data[uint(at)%uint(len(data))] = to
		s, err := interp.DecodeSnapshot(data, []*interp.Program{r.Program(e)})
		if err == nil {
			r.Runtime.Restore(s)
			r.hash()
		}
	})
}
