package refactor

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func unknownElsewhere(string) bool { return false }

// collapse returns the new file.
func (r *rig) collapse(keys ...string) ([]byte, error) {
	r.t.Helper()
	plan, err := PlanCollapse(r.Doc, keys, unknownElsewhere)
	if err != nil {
		return nil, err
	}
	effects := plan.Apply("assets/part.behavior", "part.behavior")
	r.reload(effects.Changes...)
	return effects.Changes[0].After, nil
}

// double is a file that is a function.
var double = map[string]string{"assets/double.behavior": `'vars': {'x': {'type': 'float', 'role': 'input'}, 'y': {'type': 'float', 'role': 'output'}},
	'root': 'it', 'nodes': [` + set("it", "y", "x * 2") + `]`}

// busy has a loop, waits, a branch, a gate, a join, a call, shared data nodes, and a tree.
var busy = flow(
	chain("tick first step each.body item pause late", "each.done call if.then yes join", "if.else no join", "join once last", "do counted")+", 'root': 'tree'",
	log("first", "roll + twice"), set("step", "n", "n + 1"), named("roll", "random(0, 1)"), named("twice", "n * 2"), named("size", "len(list)"),
	`{'id': 'each', 'op': 'ForEach', 'in': {'items': {'var': 'list'}}}`, log("item", "each.item + twice + roll"),
	`{'id': 'pause', 'op': 'Wait', 'in': {'seconds': {'value': 0.02}}}`, log("late", "each.index + size"),
	`{'id': 'call', 'op': 'Subtree', 'params': {'path': 'double.behavior'}, 'in': {'x': {'from': 'size'}}}`,
	`{'id': 'if', 'op': 'If', 'in': {'cond': {'formula': 'random(0, 1) < 0.5'}}}`, log("yes", "call.y + twice"), set("no", "on", "not on"),
	log("join", "twice + (on ? 1 : 0)"), `{'id': 'once', 'op': 'Once'}`, log("last", "call"),
	`{'id': 'tree', 'op': 'Sequence', 'children': ['branch', 'after']}`, log("after", "inner.y + n"),
	`{'id': 'branch', 'op': 'Sequence', 'decorators': ['when'], 'children': ['inner', 'rest', 'do']}`,
	`{'id': 'when', 'op': 'Condition', 'in': {'cond': {'formula': 'twice > 0'}}}`,
	`{'id': 'inner', 'op': 'Subtree', 'params': {'path': 'double.behavior'}, 'in': {'x': {'from': 'twice'}}}`,
	`{'id': 'rest', 'op': 'Wait', 'in': {'seconds': {'value': 0.05}}}`, `{'id': 'do', 'op': 'Do'}`, log("counted", "inner + roll"),
)

func TestARandomCollapsePlaysAlike(t *testing.T) {
	const seeds, frames = 200, 14
	first := newRig(t, busy, double)
	want, collapsed := first.play(frames, 0, false), 0
	order := slices.Concat(flowFrom(first.Doc, "tick"), []string{"tree", "branch", "when", "inner", "rest", "do", "counted", "after"})
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 2))
		from := random.IntN(len(order))
		keys := slices.Concat(order[from:min(len(order), from+1+random.IntN(9))], []string{"roll", "twice", "size"})
		keys = slices.DeleteFunc(keys, func(string) bool { return random.IntN(6) == 0 })
		if _, err := PlanCollapse(first.Doc, keys, unknownElsewhere); err != nil {
			continue
		}
		r := newRig(t, busy, double)
		file, _ := r.collapse(keys...)
		collapsed++
		if got := r.play(frames, 0, false); got != want {
			t.Fatalf("collapsing %v gives\n%s\nwant\n%s\n%s%s", keys, got, want, r.Bytes(), file)
		}
		if undone := r.Undo(); r.CanUndo() || undone.Changes[0].After != nil || string(r.Bytes()) != string(json(busy)) {
			t.Fatalf("one undo did not take back collapsing %v", keys)
		}
	}
	if collapsed < seeds/5 {
		t.Errorf("only %d selections collapsed", collapsed)
	}
}

func TestCollapseWorksOutRoles(t *testing.T) {
	r := newRig(t, flow(chain("tick each.body flip if.then show", "each.done total"),
		`{'id': 'each', 'op': 'ForEach', 'in': {'items': {'var': 'list'}}}`, set("flip", "on", "not on"), named("size", "len(list)"),
		`{'id': 'if', 'op': 'If', 'in': {'cond': {'formula': 'on and each.item < n + size'}}}`, log("show", "each"), log("total", "n")), nil)
	want := r.play(3, 0, false)
	file, err := r.collapse("flip", "if")
	if err != nil || r.play(3, 0, false) != want {
		t.Fatalf("error %v, or it plays differently", err)
	}
	r.wrote(file, `"n": {"type": "float", "default": 2, "role": "input"}`, `"on": {"type": "bool", "role": "local"}`, `"item": {"type": "float", "role": "input"}`,
		`"size": {"type": "float", "role": "input"}`, `"reached_show": {"type": "bool", "role": "output"}`, "on and item < n + size", "!list")
	r.wrote(r.Bytes(), `{"id": "part", "op": "Subtree", "params": {"path": "part.behavior"}, "in": {"n": {"var": "n"}, "item": {"from": "each"}, "size": {"from": "size"}}}`, `!"on"`)
}

func TestABranchKeepsItsDecoratorsAndItsPlace(t *testing.T) {
	r := newRig(t, busy, double)
	file, err := r.collapse("rest", "branch", "when")
	if err != nil {
		t.Fatal(err)
	}
	r.wrote(file, `"y": {"type": "float", "role": "output"}`, `"id": "twice"`, "!when")
	r.wrote(r.Bytes(), `{"id": "branch", "op": "Subtree", "params": {"path": "part.behavior"}, "decorators": ["when"]}`, `["branch", "after"]`, "branch.y + n", `"id": "twice"`, "!rest")
}

func TestCollapseRefusals(t *testing.T) {
	for keys, reason := range map[string]string{
		"rest after":  "select one branch",
		"yes no":      "more than one place",
		"each":        `"item" runs for each item of "each"`,
		"if yes join": "more than one place",
		"first":       `"roll" draws a random number`,
	} {
		r := newRig(t, busy, double)
		_, err := r.collapse(strings.Fields(keys)...)
		r.refused(err, reason)
	}
	r := newRig(t, flow(chain("tick a", "spawn a"), `{'id': 'spawn', 'op': 'OnSpawn'}`, log("a", "1")), nil)
	_, err := r.collapse("a")
	r.refused(err, `both "tick" and "spawn"`)
}
