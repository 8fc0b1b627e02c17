package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// faultsWith runs a crowd for two frames with several settings, which must all give the same. It gives the last frame's faults.
func faultsWith(t *testing.T, text string, crowd int, setUp func(r *rig, i int, e interp.Entity), extra ...ops.Op) []interp.Fault {
	t.Helper()
	var faults []interp.Fault
	var first string
	for k, o := range []interp.Options{{}, {BatchSize: 7, Cores: 3}} {
		r := newRigWith(t, o, extra...)
		p := r.compileText("main", text)
		for i := range crowd {
			setUp(r, i, r.add(p))
		}
		if k == 1 {
			r.Watch(r.entities[1])
		}
		r.step(2)
		faults = slices.Clone(r.NewFaults())
		outcome := fmt.Sprint(r.hash())
		for _, f := range faults {
			outcome += fmt.Sprint(f.Entity, f.Message)
		}
		if k == 0 {
			first = outcome
		} else if outcome != first {
			t.Errorf("other entities are stopped with %+v", o)
		}
	}
	return faults
}

func TestARunawayFormulaStopsOnlyItsOwnEntity(t *testing.T) {
	faults := faultsWith(t, setsOut("float", "sum(map(range(zero), a => count(range(zero), b => true)))"), 300, func(r *rig, i int, e interp.Entity) {
		r.set(e, "zero", types.FloatValue(3+5000*types.Truth(i == 280)))
	})
	if len(faults) != 1 || faults[0].Entity.Slot() != 280 || !strings.Contains(faults[0].Message, "1,000,000 steps") {
		t.Errorf("the faults are %v", faults)
	}
}

func TestACrowdSharesOneBudgetOfSteps(t *testing.T) {
	faults := faultsWith(t, setsOut("float", "sum(range(zero))"), 600, func(r *rig, _ int, e interp.Entity) { r.set(e, "zero", types.FloatValue(20_000)) })
	if len(faults) == 0 || len(faults) > 400 || !strings.Contains(faults[0].Message, "all entities together") {
		t.Errorf("%d entities faulted, the first with %v", len(faults), faults[:min(1, len(faults))])
	}
}

func TestAFrameHasOneBudgetOfWork(t *testing.T) {
	const each = 100_000
	ran := 0
	costly := ops.Op{Name: "Costly", Kind: ops.Action, MaxWork: each, Code: interp.Code{Run: func(b *interp.Batch) {
		for _, i := range b.Sel {
			allowed := b.Spend(i, each)
			ran += int(types.Truth(allowed))
		}
	}}}
	text := `{"version": 1, "nodes": [{"id": "t", "op": "OnTick"}, {"id": "c", "op": "Costly"}], "edges": [{"from": "t", "to": "c"}]}`
	faults := faultsWith(t, text, 5000, func(*rig, int, interp.Entity) {}, costly)
	const frames = 4
	equal(t, "entities that ran in a frame", ran/frames, interp.MaxFrameWork/each-1)
	if len(faults) != 1 || !strings.Contains(faults[0].Message, "units of work") {
		t.Errorf("the faults are %v", faults)
	}
}

func TestALimitEndsTheWholeFiring(t *testing.T) {
	r, _ := start(t, nodes(onSpawn, "{'id': 'again', 'op': 'OnSpawn'}", forEach("outer", "range(2000)"), forEach("inner", "range(2000)"), logs("done", "later", "other"))+
		edges("spawn>outer outer.body>inner outer.done>done spawn>later again>other"))
	r.step(1)
	r.wantLog("1:other")
	equal(t, "the node at fault", r.NewFaults()[0].NodeID(), "inner")
}

func TestLiveMemoryIsBounded(t *testing.T) {
	r := newRig(t)
	p := r.compileText("main", setsOut("float[][]", "out + [repeat(random(0, 1), 100000)]"))
	for range 20 {
		r.add(p)
	}
	for len(r.NewFaults()) == 0 && r.Frame() < 30 {
		r.step(1)
	}
	if len(r.NewFaults()) != 20 || !strings.Contains(r.NewFaults()[0].Message, "256 MiB") {
		t.Fatalf("the faults are %v", r.NewFaults())
	}
	for _, e := range r.entities {
		r.set(e, "out", types.Value{Type: "float[][]"})
	}
	r.step(2)
	equal(t, "faults once the lists are gone", len(r.NewFaults()), 0)
}
