package interp_test

import (
	"slices"
	"testing"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

const guardTree = `'vars': {'hurt': {'type': 'bool'}, 'seen': {'type': 'bool'}, 'other': {'type': 'bool'}}, 'root': 'r', 'nodes': [
	{'id': 'r', 'op': 'Selector', 'children': ['flee', 'fight', 'watch']},
	{'id': 'flee', 'op': 'Hold', 'decorators': ['c1']}, {'id': 'fight', 'op': 'Hold', 'decorators': ['c2']},
	{'id': 'watch', 'op': 'Wait', 'in': {'seconds': {'value': 1000}}},
	{'id': 'c1', 'op': 'Condition', 'params': {'abort': 'both'}, 'in': {'cond': {'var': 'hurt'}}},
	{'id': 'c2', 'op': 'Condition', 'params': {'abort': 'both'}, 'in': {'cond': {'var': 'seen'}}}]`

func TestSettledAgentsVisitNothingAndAllocateNothing(t *testing.T) {
	r := newRig(t)
	p := r.compile("main", guardTree)
	for range 1000 {
		r.add(p)
	}
	r.step(1)
	settled := r.Visits()
	for _, e := range r.entities {
		r.set(e, "other", types.BoolValue(true))
	}
	equal(t, "allocations", testing.AllocsPerRun(59, func() { r.step(1) }), 0)
	equal(t, "visits over 60 frames", r.Visits()-settled, 0)

	for _, e := range r.entities {
		r.set(e, "seen", types.BoolValue(true))
	}
	r.step(1)
	if r.Visits()-settled < 1000 {
		t.Errorf("a watched var made only %d visits", r.Visits()-settled)
	}
	for _, e := range r.entities {
		equal(t, "the active node", r.view(e).Trace().ActiveNode, "fight")
	}
}

func TestTraceOfATree(t *testing.T) {
	r, e := start(t, `'vars': {'go': {'type': 'bool'}}, 'root': 'r', 'nodes': [
		{'id': 'r', 'op': 'Sequence', 'children': ['luck', 'w', 'spin']},
		{'id': 'luck', 'op': 'Succeed', 'decorators': ['chance', 'rest']}, {'id': 'chance', 'op': 'Chance', 'in': {'probability': {'value': 1}}},
		{'id': 'rest', 'op': 'SetTagCooldown', 'params': {'tag': 'x'}, 'in': {'seconds': {'value': 1}}},
		{'id': 'w', 'op': 'Wait', 'in': {'seconds': {'value': 0.05}}},
		{'id': 'spin', 'op': 'Succeed', 'decorators': ['c', 'many']}, {'id': 'c', 'op': 'Condition', 'in': {'cond': {'var': 'go'}}},
		{'id': 'many', 'op': 'Loop', 'in': {'count': {'value': 5000}}}]`)
	r.step(1)
	trace := r.view(e).Trace()
	if trace.Draw <= 0 || trace.Draw >= 1 {
		t.Errorf("the draw is %v", trace.Draw)
	}
	equal(t, "the trace", trace, debug.Trace{ActiveNode: "w", Busy: 8, Draw: trace.Draw})
	equal(t, "the path", slices.Equal(r.view(e).ActivePath(nil), []string{"r", "w"}), true)
	equal(t, "allocations", testing.AllocsPerRun(10, func() { trace = r.view(e).Trace() }), 0)
	r.step(3)
	equal(t, "the trace", r.view(e).Trace(), debug.Trace{Condition: "c", Result: interp.Failed, Completions: 1, Busy: 4, Draw: trace.Draw})
	equal(t, "the cooldown", r.view(e).Cooldown("x"), 57.0/60)
	answer, asked := r.view(e).Answer(r.Program(e).Node("chance"))
	equal(t, "the chance's answer", answer && asked, true)

	r.set(e, "go", types.BoolValue(true))
	r.step(4)
	trace = r.view(e).Trace()
	equal(t, "overran, with the condition true", trace.Overran && trace.ConditionAnswer, true)
	equal(t, "the fault's node", r.Faults(e).Faults[0].NodeID(), "spin")
	r.step(2)
	equal(t, "repeats of the fault", r.Faults(e).Overflow, 2)
	r.ClearFaults(e)
	equal(t, "faults", len(r.Faults(e).Faults), 0)
}

const sentry = `'vars': {'distance': {'type': 'float', 'default': 143}}, 'root': 'm', 'nodes': [
	{'id': 'm', 'op': 'StateMachine', 'states': ['calm', 'alert', 'over']},
	{'id': 'calm', 'op': 'State', 'params': {'lifetime': 'repeat', 'success_event': 'lap'}, 'entry': ['hello'], 'active': ['lap'], 'transitions': ['near']},
	{'id': 'hello', 'op': 'Succeed'}, {'id': 'lap', 'op': 'Succeed'},
	{'id': 'near', 'op': 'Transition', 'params': {'to': 'alert', 'mode': 'push'}, 'in': {'cond': {'from': 'close'}}},
	{'id': 'close', 'op': 'Compare', 'params': {'op': '<'}, 'in': {'a': {'var': 'distance'}, 'b': {'value': 80}}},
	{'id': 'alert', 'op': 'State', 'active': ['inner'], 'exit': ['slow', 'never'], 'transitions': ['done']},
	{'id': 'slow', 'op': 'Hold'}, {'id': 'never', 'op': 'Succeed'},
	{'id': 'inner', 'op': 'StateMachine', 'states': ['look']},
	{'id': 'look', 'op': 'State', 'params': {'when_done': 'finish', 'result': 'failure'}, 'active': ['w']},
	{'id': 'w', 'op': 'Wait', 'in': {'seconds': {'value': 0.02}}},
	{'id': 'done', 'op': 'Transition', 'params': {'to': 'over', 'on': 'finish'}},
	{'id': 'over', 'op': 'State', 'params': {'when_done': 'finish'}}]`

func TestTraceOfAMachine(t *testing.T) {
	r, e := start(t, sentry)
	trace := func() debug.Trace { return r.view(e).Trace() }
	state := func(id string) debug.StateView { return r.view(e).State(r.Program(e).Node(id)) }
	r.step(3)
	equal(t, "the hosted work", trace().Hosted, debug.Hosted{Lifetime: "repeat", Cycles: 2, Result: interp.Succeeded, ResultFrame: 3, Event: "lap"})
	equal(t, "calm", state("calm"), debug.StateView{Active: true, Groups: [3]interp.Status{interp.Succeeded, interp.Running}, Pass: 2})
	r.set(e, "distance", types.FloatValue(50))
	r.step(1)
	equal(t, "the transition", trace().Transition, "near")
	equal(t, "the cause", trace().Cause, debug.Cause{Node: "close", Op: "Lt", Operands: [2]debug.Operand{
		{Name: "distance", Value: types.FloatValue(50)}, {Value: types.FloatValue(80)}}})
	equal(t, "the machine", trace().Machine, debug.MachineTrace{Node: "m", Phase: "entering", Suspended: 1})
	equal(t, "calm is suspended", state("calm").Suspended, true)
	r.step(1)
	equal(t, "the state", trace().State, "alert")
	equal(t, "the nested machine", trace().Nested, debug.MachineTrace{Node: "inner", Phase: "active"})
	equal(t, "the path", slices.Equal(r.view(e).ActivePath(nil), []string{"m", "alert", "inner", "look", "w"}), true)
	equal(t, "allocations", testing.AllocsPerRun(10, func() { trace() }), 0)
	r.step(1)
	equal(t, "the nested machine", trace().Nested, debug.MachineTrace{Node: "inner", Phase: "ended", Ended: true, Result: interp.Failed})
	equal(t, "the phase", trace().Machine.Phase, "exit")
	equal(t, "slow", r.status(e, "slow"), interp.Deferred)
	equal(t, "over", r.status(e, "over"), interp.Resting)
	r.step(1)
	equal(t, "slow", r.status(e, "slow"), interp.Canceled)
	equal(t, "never", r.status(e, "never"), interp.Skipped)
	equal(t, "alert", r.status(e, "alert"), interp.Failed)
	equal(t, "calm", r.status(e, "calm"), interp.Running)
	r.step(5)
	equal(t, "the machine", trace().Machine, debug.MachineTrace{Node: "m", Phase: "ended", Ended: true, Result: interp.Succeeded})
	equal(t, "completions", trace().Completions, 1)
	equal(t, "m", r.status(e, "m"), interp.Succeeded)
}

// The kinds for requests are produced by the world's tasks, and tested there.
func TestHistoryHasEveryKindInOrder(t *testing.T) {
	r, e := start(t, `'vars': {'go': {'type': 'bool'}}, 'root': 'm', 'nodes': [
		{'id': 'm', 'op': 'StateMachine', 'states': ['a']}, {'id': 'a', 'op': 'State', 'params': {'active_run': 'together'}, 'active': ['set', 'd'], 'transitions': ['t']},
		{'id': 'set', 'op': 'SetVar', 'params': {'name': 'go'}, 'in': {'value': {'value': true}}},
		{'id': 'd', 'op': 'DynamicSubtree', 'in': {'path': {'value': 'inner'}}, 'decorators': ['c']}, {'id': 'c', 'op': 'Condition', 'in': {'cond': {'var': 'go'}}},
		{'id': 't', 'op': 'Transition', 'params': {'to': 'a'}}]`)
	r.compile("inner", `'root': 's', 'nodes': [{'id': 's', 'op': 'Succeed'}]`)
	r.step(1)
	history, version := r.view(e).History(nil)
	var kinds []interp.EntryKind
	for _, entry := range history {
		if !slices.Contains(kinds, entry.Kind) {
			kinds = append(kinds, entry.Kind)
		}
	}
	// By number, since those are stable.
	if want := []interp.EntryKind{0, 2, 7, 3, 6, 11, 12, 4, 5, 1}; !slices.Equal(kinds, want) {
		t.Errorf("the kinds first come as %v, want %v", kinds, want)
	}
	r.ClearHistory(e)
	if history, now := r.view(e).History(nil); len(history) > 0 || now == version {
		t.Errorf("after clearing: %v, version %d", history, now)
	}
}

func TestHistoryIsARingThatIsCounted(t *testing.T) {
	r := newRig(t)
	e := r.add(r.compile("main", `'root': 's', 'nodes': [{'id': 's', 'op': 'Succeed'}]`))
	r.OpenHistory(e, 0)
	r.OpenHistory(e, 0)
	r.CloseHistory(e)
	r.step(100)
	history, _ := r.view(e).History(nil)
	equal(t, "entries", len(history), debug.DefaultHistory)
	equal(t, "the last", history[len(history)-1], interp.Entry{Frame: 100, Kind: interp.StepEnded})
	r.CloseHistory(e)
	history, _ = r.view(e).History(nil)
	equal(t, "entries once closed", len(history), 0)
}

func TestResumingClearsCreditsAndDespawningForgetsAll(t *testing.T) {
	r, e := start(t, `'root': 'a', 'nodes': [`+logs("a")+`]`)
	r.PauseEntity(e)
	r.StepEntity(e)
	r.StepEntity(e)
	r.step(1)
	r.ResumeEntity(e)
	r.PauseEntity(e)
	r.step(3)
	r.wantLog("1:a")
	p := r.Program(e)
	r.Release(e)
	r.Attach(e, &interp.Setup{Program: p}, 0)
	r.step(1)
	r.wantLog("1:a 5:a")
}

func TestEventsForAPausedEntityAreKeptUpToALimit(t *testing.T) {
	r, e := start(t, `'nodes': [{'id': 'on', 'op': 'OnEvent', 'params': {'name': 'x'}}, `+logs("a")+`], 'edges': [{'from': 'on', 'to': 'a'}]`)
	r.PauseEntity(e)
	r.step(1, slices.Repeat([]string{"x", "unheard"}, 300)...)
	r.ResumeEntity(e)
	r.step(2)
	equal(t, "events heard", len(r.log), interp.MaxPausedEvents)
}

func TestResetIsSilentAndAbortIsNot(t *testing.T) {
	r, e := start(t, `'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['s'], 'decorators': ['cool']},
		{'id': 'cool', 'op': 'TagCooldown', 'params': {'tag': 'x'}}, {'id': 's', 'op': 'State', 'entry': ['in'], 'exit': ['out']}, `+logs("in", "out")+`]`)
	r.step(2)
	r.Reset(e, &interp.Setup{Program: r.Program(e)})
	r.step(2)
	r.Abort(e)
	r.StartCooldown(e, "x", 0.05)
	r.step(4)
	r.wantLog("1:in 3:in 5:out 7:in")
}

func TestABreakpointForAFileReachesEveryEntityThroughASubtree(t *testing.T) {
	r := newRig(t)
	r.compile("part", `'root': 'q', 'nodes': [{'id': 'q', 'op': 'Sequence', 'children': ['w', 'a']}, {'id': 'w', 'op': 'Wait', 'in': {'seconds': {'value': 0.02}}}, `+logs("a")+`]`)
	p := r.compile("main", `'root': 'sub', 'nodes': [{'id': 'sub', 'op': 'Subtree', 'params': {'path': 'part'}}]`)
	r.add(p)
	r.add(p)
	r.SetBreakpoints([]debug.Breakpoint{{File: "part", Node: "a"}})
	r.step(1)
	equal(t, "hits", len(r.Hits()), 0)
	r.step(1)
	if hits := r.Hits(); len(hits) != 2 || hits[1].Entity != r.entities[1] || hits[1].Node.ID != "sub/a" {
		t.Errorf("the hits are %v", hits)
	}
}

func TestAnEventOutlastsTheGamesPauseAndThenTheDebuggers(t *testing.T) {
	r, e := start(t, `'nodes': [{'id': 'on', 'op': 'OnEvent', 'params': {'name': 'x'}}, `+logs("heard")+`], 'edges': [{'from': 'on', 'to': 'heard'}]`)
	r.PauseEntity(e)
	r.Begin(true)
	r.Run([]interp.Signal{{On: ops.OnEvent, Name: heap.HandleOf("x")}})
	r.step(1)
	r.ResumeEntity(e)
	r.step(2)
	r.wantLog("3:heard")
}
