package interp_test

import (
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

func TestAPushFreezesLimitsAndServicesButNotCooldowns(t *testing.T) {
	r, _ := start(t, `'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['a', 'b']},
		{'id': 'a', 'op': 'State', 'params': {'lifetime': 'repeat'}, 'active': ['once', 'h'], 'transitions': ['t']},
		{'id': 'once', 'op': 'Log', 'params': {'label': 'shot'}, 'decorators': ['ok', 'cool']}, {'id': 'ok', 'op': 'ForceSuccess'},
		{'id': 'cool', 'op': 'Cooldown', 'in': {'seconds': {'value': 0.2}}},
		{'id': 'h', 'op': 'Hold', 'decorators': ['limit'], 'services': ['s']}, {'id': 'limit', 'op': 'TimeLimit', 'in': {'seconds': {'value': 0.0667}}},
		{'id': 's', 'op': 'Service', 'params': {'interval': 0.05}}, `+logs("look")+`,
		{'id': 't', 'op': 'Transition', 'params': {'to': 'b', 'on': 'event', 'event': 'noise', 'mode': 'push'}},
		{'id': 'b', 'op': 'State', 'params': {'when_done': 'return'}, 'active': ['w']}, {'id': 'w', 'op': 'Wait', 'in': {'seconds': {'value': 0.15}}}],
		'edges': [{'from': 's', 'to': 'look'}]`)
	r.step(2)
	r.step(15, "noise")
	r.wantLog("1:shot 2:look 15:look 17:shot")
}

func TestALowerAbortWaitsForItsNodesOtherConditions(t *testing.T) {
	r, e := start(t, `'vars': {'a': {'type': 'bool'}, 'b': {'type': 'bool'}}, 'root': 'r', 'nodes': [
		{'id': 'r', 'op': 'Selector', 'children': ['hi', 'lo']}, {'id': 'hi', 'op': 'Log', 'params': {'label': 'hi'}, 'decorators': ['ca', 'cb']}, {'id': 'lo', 'op': 'Hold'},
		{'id': 'ca', 'op': 'Condition', 'params': {'abort': 'lower'}, 'in': {'cond': {'var': 'a'}}}, {'id': 'cb', 'op': 'Condition', 'in': {'cond': {'var': 'b'}}}]`)
	r.step(1)
	r.set(e, "a", types.BoolValue(true))
	r.step(2)
	r.set(e, "b", types.BoolValue(true))
	r.step(1)
	r.wantLog("4:hi")
}

func TestTrueFalseTrueAborts(t *testing.T) {
	r, e := start(t, `'vars': {'a': {'type': 'bool', 'default': true}}, 'root': 'r', 'nodes': [
		{'id': 'r', 'op': 'Selector', 'children': ['hi', 'lo']}, {'id': 'hi', 'op': 'Log', 'params': {'label': 'hi'}, 'decorators': ['c', 'no']}, {'id': 'lo', 'op': 'Hold'},
		{'id': 'c', 'op': 'Condition', 'params': {'abort': 'lower'}, 'in': {'cond': {'var': 'a'}}}, {'id': 'no', 'op': 'ForceFailure'}]`)
	for _, value := range []bool{true, true, false, true, true} {
		r.set(e, "a", types.BoolValue(value))
		r.step(1)
	}
	r.wantLog("1:hi 4:hi")
}

func TestRandomSelectorDrawsByWeight(t *testing.T) {
	r, e := start(t, `'root': 'r', 'nodes': [{'id': 'r', 'op': 'RandomSelector', 'params': {'fail_weight': 1}, 'children': ['a', 'b', 'never']},
		{'id': 'a', 'op': 'Log', 'params': {'label': 'a'}, 'weight': 2}, {'id': 'never', 'op': 'Log', 'params': {'label': 'never'}, 'weight': 0}, `+logs("b")+`]`)
	r.step(4000)
	log := strings.Join(r.log, " ")
	if a, b := strings.Count(log, "a"), strings.Count(log, "b"); a < 1850 || a > 2150 || b < 880 || b > 1120 || strings.Contains(log, "never") {
		t.Errorf("a ran %d times and b %d, want about 2000 and 1000", a, b)
	}
	equal(t, "completions", r.view(e).Trace().Completions, 4000)
}

func TestADynamicSubtreeSharesVarsAndFailsCleanly(t *testing.T) {
	r, e := start(t, `'vars': {'plan': {'type': 'string', 'default': 'inner'}, 'n': {'type': 'float', 'default': 1}}, 'root': 'd',
		'nodes': [{'id': 'd', 'op': 'DynamicSubtree', 'in': {'path': {'var': 'plan'}}}]`)
	r.compile("inner", `'vars': {'n': {'type': 'float'}}, 'root': 's', 'nodes': [{'id': 's', 'op': 'SetVar', 'params': {'name': 'n'}, 'in': {'value': {'var': 'n', 'scale': 2}}}]`)
	r.step(1)
	equal(t, "allocations", testing.AllocsPerRun(2, func() { r.step(1) }), 0)
	n, _, _ := r.Var(e, heap.HandleOf("n"))
	equal(t, "n", n.X, 16)
	for path, want := range map[string]string{"nowhere": "missing", "main": "limit of 32"} {
		r.set(e, "plan", types.StringValue(path))
		r.step(1)
		if r.status(e, "d") != interp.Failed || len(r.NewFaults()) != 1 || !strings.Contains(r.NewFaults()[0].Message, want) {
			t.Errorf("%s: %v with faults %v", path, r.status(e, "d"), r.NewFaults())
		}
	}
}

const machineOf = `'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['a', 'b']},
	{'id': 'a', 'op': 'State', 'entry': ['in'], 'active': ['q'], 'exit': ['out']}, {'id': 'b', 'op': 'State', 'entry': ['b_in']},
	{'id': 'q', 'op': 'Sequence', 'children': ['go', 'w', 'end'], 'decorators': []}, {'id': 'w', 'op': 'Wait', 'in': {'seconds': {'value': 0.0667}}},
	{'id': 'limit', 'op': 'TimeLimit', 'in': {'seconds': {'value': 0.0167}}}, `

func TestAReloadRestartsOnlyWhatLostItsPlace(t *testing.T) {
	text := machineOf + logs("in", "out", "b_in", "go", "end") + "]"
	for name, c := range map[string]struct{ old, new, want string }{
		"nothing":              {"", "", "1:in 2:go 6:end"},
		"the task goes":        {"['go', 'w', 'end']", "['go', 'end']", "1:in 2:go 4:go 4:end"},
		"the row goes":         {"'active': ['q']", "'active': ['end']", "1:in 2:go 4:in 5:end"},
		"the state goes":       {"['a', 'b']", "['b']", "1:in 2:go 4:out 4:b_in"},
		"the row moves":        {"'entry': ['in'], 'active': ['q']", "'entry': ['in', 'q']", "1:in 2:go 4:in 5:go"},
		"it gains a decorator": {"'decorators': []", "'decorators': ['limit']", "1:in 2:go"},
		"the root changes":     {"'root': 'm'", "'root': 'b_in'", "1:in 2:go 4:out 4:b_in 5:b_in 6:b_in"},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := start(t, text)
			r.step(3)
			r.reload(strings.Replace(text, c.old, c.new, 1))
			r.step(3)
			r.wantLog(c.want)
		})
	}
}

func TestARenameKeepsState(t *testing.T) {
	text := `'vars': {'count': {'type': 'float'}}, ` + machineOf + logs("in", "out", "b_in", "go", "end") + "]"
	r, e := start(t, text)
	r.step(3)
	r.set(e, "count", types.FloatValue(7))
	renamed := strings.NewReplacer("'w'", "'nap'", "'a'", "'first'", "'count'", "'total'").Replace(text)
	r.swapTo(r.compile("main", renamed), interp.Renames{File: "main", Nodes: map[string]string{"w": "nap", "a": "first"}, Vars: map[string]string{"count": "total"}})
	r.step(3)
	r.wantLog("1:in 2:go 6:end")
	total, _, _ := r.Var(e, heap.HandleOf("total"))
	equal(t, "total", total.X, 7)
}

func TestASharedDataNodeRunsOnceAFiringAcrossJoins(t *testing.T) {
	runs := 0
	counter := ops.Op{Name: "Count", Kind: ops.Data, Out: ops.Gives(types.Float), Code: interp.Code{Run: func(b *interp.Batch) { runs += len(b.Sel) }}}
	r, _ := start(t, `'nodes': [{'id': 't', 'op': 'OnTick'}, {'id': 'n', 'op': 'Count'}, {'id': 'join', 'op': 'Log', 'params': {'label': 'j'}, 'in': {'value': {'from': 'n'}}}],
		'edges': [{'from': 't', 'to': 'join'}, {'from': 't', 'to': 'join'}]`, counter)
	r.step(2)
	r.wantLog("1:j=0 1:j=0 2:j=0 2:j=0")
	equal(t, "runs", runs, 2)
}

func TestPairedSineAndCosineAreBothSeen(t *testing.T) {
	r, e := start(t, `'vars': {'angle': {'type': 'float', 'default': 1}, 'v': {'type': 'vec2'}}, 'nodes': [{'id': 't', 'op': 'OnTick'},
		{'id': 'cos', 'op': 'MathUnary', 'params': {'op': 'Cos'}, 'in': {'in': {'var': 'angle', 'scale': 2}}},
		{'id': 'sin', 'op': 'MathUnary', 'params': {'op': 'Sin'}, 'in': {'in': {'var': 'angle', 'scale': 2}}},
		{'id': 'both', 'op': 'MakeVec2', 'in': {'x': {'from': 'cos'}, 'y': {'from': 'sin'}}},
		{'id': 'set', 'op': 'SetVar', 'params': {'name': 'v'}, 'in': {'value': {'from': 'both'}}}], 'edges': [{'from': 't', 'to': 'set'}]`)
	r.step(1)
	v, _, _ := r.Var(e, heap.HandleOf("v"))
	equal(t, "v", v.String(), "-0.416, 0.909")
	angle, _ := r.view(e).Input(r.Program(e).Node("sin"), 0)
	equal(t, "the sine's input", angle.X, 2)
	equal(t, "the sine", r.status(e, "sin"), interp.Succeeded)
}

func TestAnEndedMachineStaysEndedOnlyAsTheWholeRoot(t *testing.T) {
	text := `'root': 'q', 'nodes': [{'id': 'q', 'op': 'Sequence', 'children': ['m', 'h']}, {'id': 'h', 'op': 'Hold'}, {'id': 'again', 'op': 'Loop'},
		{'id': 'm', 'op': 'StateMachine', 'states': ['a']}, {'id': 'a', 'op': 'State', 'params': {'when_done': 'finish'}, 'active': ['x']}, ` + logs("x") + "]"
	asRoot := strings.Replace(text, "'root': 'q'", "'root': 'm'", 1)
	r, _ := start(t, text)
	r.step(2)
	r.reload(asRoot)
	r.step(2)
	r.reload(asRoot)
	r.step(1)
	r.wantLog("1:x 3:x")

	r, _ = start(t, strings.Replace(asRoot, "'states'", "'decorators': ['again'], 'states'", 1))
	r.step(2)
	r.wantLog("1:x 2:x")
}

func TestAFinishedStateGoesOnWhenItIsMadeToRepeat(t *testing.T) {
	text := `'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['a']}, {'id': 'a', 'op': 'State', 'params': {'lifetime': 'once'}, 'active': ['x']}, ` + logs("x") + "]"
	r, _ := start(t, text)
	r.step(2)
	r.reload(strings.Replace(text, "once", "repeat", 1))
	r.step(2)
	r.wantLog("1:x 3:x 4:x")
}
