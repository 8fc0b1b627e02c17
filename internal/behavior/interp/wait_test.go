package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// edges writes a file's edges from a list such as "a>b b.then>c".
func edges(list string) string {
	var written []string
	for _, edge := range strings.Fields(list) {
		from, to, _ := strings.Cut(edge, ">")
		from, port, named := strings.Cut(from, ".")
		if !named {
			port = "exec"
		}
		written = append(written, fmt.Sprintf("{'from': '%s', 'out': '%s', 'to': '%s'}", from, port, to))
	}
	return "'edges': [" + strings.Join(written, ", ") + "]"
}

func wait(id string, frames float64) string {
	return fmt.Sprintf("{'id': '%s', 'op': 'Wait', 'in': {'seconds': {'value': %v}}}", id, frames/60)
}

// logOf is a Log node that logs a formula's value.
func logOf(id, formula string) string {
	return fmt.Sprintf("{'id': '%s', 'op': 'Log', 'params': {'label': '%[1]s'}, 'in': {'value': {'formula': '%s'}}}", id, formula)
}

func forEach(id, items string) string {
	return fmt.Sprintf("{'id': '%s', 'op': 'ForEach', 'in': {'items': {'formula': '%s'}}}", id, items)
}

func nodes(list ...string) string { return "'nodes': [" + strings.Join(list, ", ") + "], " }

const onSpawn = "{'id': 'spawn', 'op': 'OnSpawn'}"

func TestAWaitGoesOnByTheEdgeThatItCameBy(t *testing.T) {
	r, _ := start(t, nodes(onSpawn, wait("nap", 2), logs("a", "b", "after_a", "after_b", "woke"))+
		edges("spawn>a a>nap a>after_a spawn>b b>nap b>after_b nap>woke"))
	r.step(6)
	r.wantLog("1:a 3:woke 3:after_a 3:b 5:woke 5:after_b")
}

func TestBreakAfterAWaitEndsOnlyTheInnerLoop(t *testing.T) {
	r, e := start(t, nodes(onSpawn, forEach("outer", "[10, 20]"), forEach("inner", "[1, 2, 3]"), wait("nap", 1), logOf("sum", "outer + inner"),
		"{'id': 'enough', 'op': 'If', 'in': {'cond': {'formula': 'inner == 2'}}}, {'id': 'stop', 'op': 'Break'}", logs("rest", "row", "done"))+
		edges("spawn>outer outer.body>inner inner.body>nap nap>sum sum>enough enough.then>stop inner.body>rest inner.done>row outer.done>done"))
	r.step(2)
	p := r.Program(e)
	at, seconds := r.view(e).WaitingAt(p.Node("spawn"))
	taken, count := r.view(e).Loop(p.Node("inner"))
	equal(t, "where it waits", fmt.Sprint(at.ID, " ", seconds, taken, count), "nap 0 2 3")
	r.step(4)
	r.wantLog("2:sum=11 2:rest 3:sum=12 3:row 4:sum=21 4:rest 5:sum=22 5:row 5:done")
}

func TestATreeOnAnEdgeReadsItsTriggerAndLeavesByFailed(t *testing.T) {
	r, _ := start(t, nodes("{'id': 'on', 'op': 'OnTimer', 'params': {'interval_seconds': 0}}", wait("nap", 1), logOf("say", "on"),
		"{'id': 'tree', 'op': 'Sequence', 'children': ['nap', 'say', 'hold'], 'decorators': ['limit']}, {'id': 'hold', 'op': 'Hold'}",
		"{'id': 'limit', 'op': 'TimeLimit', 'in': {'seconds': {'value': 0.05}}}", logs("won", "lost"))+edges("on>tree tree>won tree.failed>lost"))
	r.step(5)
	r.wantLog("2:say=0 4:lost 5:say=3")
}

func TestATaskChoosesItsPortAndKeepsItsOutput(t *testing.T) {
	choose := ops.Op{
		Name: "Choose", Kind: ops.Task, ControlPorts: []string{"first", "second", ops.FailedPort}, Out: ops.Gives(types.Float),
		Code: interp.Code{
			Tick: func(b *interp.Batch, i interp.Lane, first bool) interp.Status {
				b.Out(0)[i] = float64(b.Entity(i).Slot())
				return interp.Until(!first)
			},
			Port: func(b *interp.Batch, i interp.Lane) int { return int(b.Out(0)[i]) },
		},
	}
	r, e := start(t, nodes(onSpawn, "{'id': 'ask', 'op': 'Choose'}", logs("one"), wait("nap", 1), logOf("two", "ask"))+
		edges("spawn>ask ask.first>one ask.second>nap nap>two"), choose)
	r.add(r.Program(e))
	r.step(3)
	r.wantLog("2:one 3:two=1")
}

func TestAReloadKeepsAWaitingFiring(t *testing.T) {
	all := nodes(onSpawn, "{'id': 'other', 'op': 'OnEvent', 'params': {'name': 'x'}}", forEach("each", "[1, 2]"), wait("nap", 2), logOf("item", "each"), logs("new", "done"))
	const before = "spawn>each each.body>nap nap>item each.done>done"
	for name, c := range map[string]struct{ edges, want string }{
		"a node comes before the wait": {"spawn>each each.body>new new>nap nap>item each.done>done", "3:item=1 3:new 5:item=2 5:done"},
		"a second edge leads to it":    {"spawn>new new>nap " + before, "3:item=1 5:item=2 5:done"},
		"it moves to another trigger":  {"other>each each.body>nap nap>item each.done>done", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := start(t, all+edges(before))
			r.step(2)
			r.reload(all + edges(c.edges))
			r.step(5)
			r.wantLog(c.want)
		})
	}
}

func TestASuspendedStateFreezesItsDo(t *testing.T) {
	r, _ := start(t, "'root': 'm', "+nodes(`{'id': 'm', 'op': 'StateMachine', 'states': ['a', 'b']}, {'id': 'a', 'op': 'State', 'active': ['do'], 'transitions': ['t']},
		{'id': 't', 'op': 'Transition', 'params': {'to': 'b', 'on': 'event', 'event': 'x', 'mode': 'push'}}, {'id': 'do', 'op': 'Do'},
		{'id': 'b', 'op': 'State', 'params': {'when_done': 'return'}, 'active': ['away']}`, wait("away", 4), wait("nap", 3), logs("woke"))+edges("do>nap nap>woke"))
	r.step(1)
	r.step(10, "x")
	r.wantLog("9:woke")
}

func TestATransitionGivesTheFirstSignalAndItsCondCanTestIt(t *testing.T) {
	r, e := start(t, "'root': 'm', "+nodes(`{'id': 'm', 'op': 'StateMachine', 'states': ['a', 'b']}, {'id': 'a', 'op': 'State', 'transitions': ['ow']},
		{'id': 'ow', 'op': 'Transition', 'params': {'to': 'b', 'on': 'damaged'}, 'in': {'cond': {'formula': 'ow.value > 1'}}},
		{'id': 'b', 'op': 'State', 'entry': ['say']}`, logOf("say", "ow.value"))+edges(""))
	for _, amounts := range [][]float64{{1}, nil, {5, 7}, nil, nil} {
		r.step(1)
		for _, amount := range amounts { // after the behavior phase, as a contact's damage comes
			r.Send(&interp.Signal{On: ops.OnDamaged, Target: e, Value: amount})
		}
	}
	r.wantLog("5:say=5")
}

func TestEachSubtreeNodeHasItsOwnLocalsAndARenameKeepsThem(t *testing.T) {
	r := newRig(t)
	r.compile("count", `'vars': {'by': {'type': 'float', 'default': 1, 'role': 'input'}, 'total': {'type': 'float', 'role': 'output'}}, 'root': 'add',
		'nodes': [{'id': 'add', 'op': 'SetVar', 'params': {'name': 'total'}, 'in': {'value': {'formula': 'total + by'}}}]`)
	text := nodes("{'id': 'tick', 'op': 'OnTick'}, {'id': 'ones', 'op': 'Subtree', 'params': {'path': 'count'}}",
		"{'id': 'tens', 'op': 'Subtree', 'params': {'path': 'count'}, 'in': {'by': {'value': 10}}}", logOf("sum", "ones + tens.total")) + edges("tick>ones ones>tens tens>sum")
	e := r.add(r.compile("main", text))
	r.step(2)
	r.swapTo(r.compile("main", strings.ReplaceAll(text, "tens", "big")), interp.Renames{File: "main", Nodes: map[string]string{"tens": "big"}})
	r.step(1)
	r.wantLog("1:sum=11 2:sum=22 3:sum=33")
	total, _, _ := r.Var(e, heap.HandleOf("big/total"))
	equal(t, "the total", total.X, 30)
}
