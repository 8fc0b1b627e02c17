// Package refactor changes how a behavior is written, and not how it plays: nodes into a formula, a
// formula into nodes, and a selection into a file of its own.
//
// The forms differ in when things are worked out. A data node runs at most once a firing, and needs
// all its inputs. A formula is worked out whenever its pin is read, and "and", "or" and "? :" skip
// a side. A Subtree reads its inputs when it starts, and data nodes run afresh after it. A change
// that could alter a read or a random draw for one of these reasons is refused, and its error says why.
// A change that is refused edits nothing, and any other is one undo step.
//
// A formula that faults, such as by an index outside its list, faults in both forms. The fault is
// that of the node that has the part, so what runs after it may differ.
package refactor

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
)

// effects is what working out a value depends on, and what it does besides giving the value.
type effects struct {
	draws      bool // from the random stream
	runsGoCode bool // of a user's op that is not pure
	mayFault   bool
	readsWorld bool
	vars       map[string]bool
	nodes      map[string]bool // all that it reads, through any number of data nodes
}

// An effectsFinder adds up effects.
type effectsFinder struct {
	effects
	d *doc.Doc
	// surely leaves out the sides that a formula may skip.
	surely bool
}

func newFinder(d *doc.Doc) *effectsFinder {
	return &effectsFinder{d: d, effects: effects{vars: map[string]bool{}, nodes: map[string]bool{}}}
}

func effectsOfExpr(d *doc.Doc, e *typecheck.Expr) effects {
	f := newFinder(d)
	f.addExpr(e)
	return f.effects
}

func effectsOfNode(d *doc.Doc, key string) effects {
	f := newFinder(d)
	f.addNode(key)
	return f.effects
}

func (f *effectsFinder) addOp(op *ops.Op) {
	f.draws = f.draws || op.Is(ops.Random)
	f.runsGoCode = f.runsGoCode || op.Is(ops.Foreign) && !op.Is(ops.Pure) || op.State > 0
	f.mayFault = f.mayFault || op.Is(ops.MayFault|ops.Foreign)
	f.readsWorld = f.readsWorld || !op.Is(ops.Pure|ops.Random)
}

func (f *effectsFinder) addExpr(e *typecheck.Expr) {
	switch e.Kind {
	case typecheck.Var:
		f.vars[e.Name] = true
	case typecheck.Output:
		f.addNode(e.Name)
	case typecheck.Call:
		f.addOp(e.Op)
		for i, p := range e.Params {
			if e.Op.Params[i].Names == ops.NamesVar && p.Written != nil {
				f.vars[p.Written.Text] = true
			}
		}
		for pin, operand := range operands(e) {
			if !f.surely || !pin.Lazy {
				f.addExpr(operand)
			}
		}
	}
}

func (f *effectsFinder) addNode(key string) {
	if f.nodes[key] {
		return
	}
	f.nodes[key] = true
	if !f.d.Is(key, ops.Data) {
		return
	}
	f.addOp(f.d.Op(key))
	for _, name := range f.d.VarsUsedBy(key) {
		f.vars[name] = true
	}
	f.addInputs(key)
}

func (f *effectsFinder) addInputs(key string) {
	for _, b := range f.d.Node(key).In {
		switch doc.SourceOf(&b) {
		case doc.FromWire:
			f.addNode(b.From)
		case doc.FromFormula:
			f.addExpr(f.d.Formula(key, b.Pin).Expr)
		}
	}
}

// operands yields what a call works out, in order: its computed params, and then its inputs.
func operands(e *typecheck.Expr) iter.Seq2[ops.Pin, *typecheck.Expr] {
	return func(yield func(ops.Pin, *typecheck.Expr) bool) {
		for i, p := range e.Params {
			if p.Computed != nil && !yield(e.Op.Params[i], p.Computed) {
				return
			}
		}
		for i, arg := range e.Args {
			if arg != nil && !yield(e.In[i], arg) {
				return
			}
		}
	}
}

// whyNotRepeatable says what a value does that makes each time count, or returns "".
func (fx effects) whyNotRepeatable() string {
	switch {
	case fx.draws:
		return "draws a random number"
	case fx.runsGoCode:
		return "runs a Go op that is not pure"
	}
	return ""
}

// whyVaries says how a value could differ if it were worked out again after some nodes have run, or returns "".
func (fx effects) whyVaries(d *doc.Doc, run []string) string {
	if why := fx.whyNotRepeatable(); why != "" {
		return why
	}
	for _, key := range run {
		op := d.Op(key)
		switch {
		case op == nil || op.Kind != ops.Action && !d.WaitsOnEdge(key):
		case fx.nodes[key]:
			return fmt.Sprintf("reads %q, which runs in the same firing", key)
		case d.WaitsOnEdge(key) && (fx.readsWorld || len(fx.vars) > 0):
			return fmt.Sprintf("reads what may change during %q", key)
		case len(writtenVars(d, key)) > 0:
			if name := writtenVars(d, key)[0]; fx.vars[name] {
				return fmt.Sprintf("reads var %q, which %q writes", name, key)
			}
		case fx.readsWorld:
			return fmt.Sprintf("reads the world, which %q may change", key)
		}
	}
	return ""
}

// writtenVars lists the vars that an action names.
func writtenVars(d *doc.Doc, key string) (names []string) {
	if d.Is(key, ops.Action) {
		for _, p := range d.Op(key).Params {
			if p.Names == ops.NamesVar {
				names = append(names, d.Node(key).Text(p.Name))
			}
		}
	}
	return names
}

// flowsThrough lists each flow that a node is on: its nodes, in the order in which control first reaches them.
func flowsThrough(d *doc.Doc, key string) (flows [][]string) {
	entered := map[string]bool{}
	for _, e := range d.Graph().Edges {
		entered[e.To.ID] = true
	}
	if !entered[key] {
		return nil
	}
	for _, start := range d.Keys() {
		if entered[start] || len(d.Edges(start)) == 0 {
			continue
		}
		if flow := flowFrom(d, start); slices.Contains(flow, key) {
			flows = append(flows, flow)
		}
	}
	return flows
}

func flowFrom(d *doc.Doc, start string) (flow []string) {
	seen := map[string]bool{}
	var visit func(key string)
	visit = func(key string) {
		if seen[key] {
			return
		}
		seen[key], flow = true, append(flow, key)
		for _, edges := range edgesByPort(d, key) {
			for _, e := range edges {
				visit(e.To.ID)
			}
		}
	}
	visit(start)
	return flow
}

// edgesByPort groups the edges that leave a node, in the order of its ports.
func edgesByPort(d *doc.Doc, key string) (ports [][]graph.Edge) {
	for _, port := range d.Endpoints(key, doc.ControlOut) {
		ports = append(ports, slices.DeleteFunc(slices.Clone(d.Edges(key)), func(e graph.Edge) bool { return e.Port() != port.Name }))
	}
	return ports
}

// runsTwice reports whether one firing of a flow can reach a node along two paths. The items of a
// loop do not count, since data nodes run afresh for each.
func runsTwice(d *doc.Doc, flow []string, key string) bool {
	known := map[string]int{key: 1}
	var paths func(from string) int
	paths = func(from string) int {
		if _, done := known[from]; !done {
			known[from] = 0 // what a cycle of edges sees
			for _, edges := range edgesByPort(d, from) {
				sum := 0
				for _, e := range edges {
					sum = min(sum+paths(e.To.ID), 2)
				}
				known[from] = max(known[from], sum)
			}
		}
		return known[from]
	}
	return paths(flow[0]) > 1
}

// consumers lists the nodes that are not data nodes, and that need a node: itself, or its readers' consumers.
func consumers(d *doc.Doc, key string) (found []string) {
	seen := map[string]bool{}
	var visit func(key string)
	visit = func(key string) {
		if seen[key] {
			return
		}
		seen[key] = true
		if !d.Is(key, ops.Data) {
			found = append(found, key)
			return
		}
		for _, reader := range d.Readers(key) {
			visit(reader)
		}
	}
	visit(key)
	return found
}

// checkRepeats says why it matters whether a value is worked out once a firing or each time that
// its reader runs, or returns nil.
func checkRepeats(d *doc.Doc, reader, what string, fx effects) error {
	for _, flow := range flowsThrough(d, reader) {
		if why := fx.whyVaries(d, flow); why != "" && runsTwice(d, flow, reader) {
			return fmt.Errorf("%s %s, and %q can run twice in one firing: a formula is worked out each time, and a node only once", what, why, reader)
		}
	}
	return nil
}

// checkSkips says why it matters whether the sides that "and", "or" or "? :" may skip are worked
// out, or returns nil. The expression is a part of text, a formula of reader.
func checkSkips(d *doc.Doc, reader, text string, e *typecheck.Expr) error {
	first := newFinder(d)
	first.surely = true
	first.addExpr(e)
	for pin, side := range operands(e) {
		if !pin.Lazy {
			continue
		}
		if why := whyNotSkippable(d, reader, side, first.nodes); why != "" {
			return fmt.Errorf("%.60s %s: a formula may skip that side, and a node needs all its inputs", side.Span.Of(text), why)
		}
	}
	return nil
}

// whyNotSkippable leaves out the nodes that have surely run by the time that a side is reached.
func whyNotSkippable(d *doc.Doc, reader string, side *typecheck.Expr, done map[string]bool) string {
	f := newFinder(d)
	maps.Copy(f.nodes, done)
	f.addExpr(side)
	if why := f.whyNotRepeatable(); why != "" {
		return why
	}
	if f.mayFault {
		return "can fault"
	}
	for _, shared := range slices.Sorted(maps.Keys(f.nodes)) {
		if done[shared] || !d.Is(shared, ops.Data) {
			continue
		}
		for _, consumer := range consumers(d, reader) {
			switch why := whyTimingMatters(d, shared, consumer); {
			case why == "":
			case side.Kind == typecheck.Output && side.Name == shared:
				return "is also used later, and " + why
			default:
				return fmt.Sprintf("needs %q, which other nodes use later and which %s", shared, why)
			}
		}
	}
	return ""
}

// whyTimingMatters says how a data node could give later nodes of a firing another value, if one
// consumer did not make it run first. It returns "" if it could not.
func whyTimingMatters(d *doc.Doc, shared, consumer string) string {
	users := consumers(d, shared)
	for _, flow := range flowsThrough(d, consumer) {
		from, to := slices.Index(flow, consumer), 0
		for i, key := range flow {
			if !slices.Contains(users, key) {
				continue
			}
			if runsTwice(d, flow, key) {
				from, to = 0, len(flow)
			}
			to = max(to, i)
		}
		if why := effectsOfNode(d, shared).whyVaries(d, flow[from:to]); why != "" {
			return why
		}
	}
	return ""
}

// checkNotOverridden says which entity would lose an override if a node were replaced, or returns nil.
func checkNotOverridden(d *doc.Doc, key string) error {
	if d.Project == nil {
		return nil
	}
	if who := d.Project.Overrider(d.File, key); who != "" {
		return fmt.Errorf("%s overrides a value of %q, and would lose that; keep the value in a var instead", who, key)
	}
	return nil
}
