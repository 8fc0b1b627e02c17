package refactor

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/source"
)

// A flowPart is how control enters and leaves some nodes of a flow.
type flowPart struct {
	entries []string // in the order in which they run
	exits   []exit   // likewise
}

// An exit is the edges by which one port leads out of a flowPart.
type exit struct {
	from, port string
	targets    []string
	isSure     bool   // control that enters the part always gets here
	flag       string // if it is not sure, the output that says whether control did
}

// findFlowPart checks that control enters some nodes in one place, and leaves only after all of
// them have run, as it must with a Subtree in their place.
func findFlowPart(d *doc.Doc, inside map[string]bool) (p flowPart, err error) {
	p.entries, err = findEntries(d, inside)
	if err != nil {
		return p, err
	}
	w := &exitFinder{d: d, inside: inside, leaves: map[string]bool{}}
	w.follow("", graph.DefaultPort, p.entries, true)
	p.exits = w.exits
	return p, w.err
}

func findEntries(d *doc.Doc, inside map[string]bool) (entries []string, err error) {
	var unwired []string
	for _, key := range d.Keys() {
		if inside[key] && d.InFlow(key) && d.IsUnreferenced(key) {
			unwired = append(unwired, key)
		}
		for _, edges := range edgesByPort(d, key) {
			targets := targetsOf(edges)
			first := slices.IndexFunc(targets, func(id string) bool { return inside[id] })
			if inside[key] || first < 0 {
				continue
			}
			entered := slices.DeleteFunc(slices.Clone(targets), func(id string) bool { return !inside[id] })
			if !slices.Equal(entered, targets[first:first+len(entered)]) || entries != nil && !slices.Equal(entries, entered) {
				return nil, errors.New("control enters the selection in more than one place, and a Subtree has one way in")
			}
			entries = entered
		}
	}
	if entries == nil && len(unwired) == 1 {
		return unwired, nil
	}
	if entries == nil || len(unwired) > 0 {
		return nil, errors.New("select nodes that are all on one flow")
	}
	return entries, nil
}

func targetsOf(edges []graph.Edge) (ids []string) {
	for _, e := range edges {
		ids = append(ids, e.To.ID)
	}
	return ids
}

// An exitFinder follows control through a flowPart, in the order of a firing.
type exitFinder struct {
	d      *doc.Doc
	inside map[string]bool
	leaves map[string]bool // for each node so far, whether an exit can be reached from it
	loops  []string        // around the node that it is at
	exits  []exit
	err    error
}

// follow goes along the edges of one port, and reports whether they lead to an exit.
func (w *exitFinder) follow(from, port string, targets []string, isSure bool) (leaves bool) {
	own := exit{from: from, port: port, isSure: isSure}
	for _, to := range targets {
		switch {
		case !w.inside[to] && len(w.loops) > 0:
			w.err = fmt.Errorf("%q runs for each item of %q, so select it too", to, w.loops[0])
		case !w.inside[to]:
			own.targets, leaves = append(own.targets, to), true
		case leaves:
			w.err = fmt.Errorf("control leaves the selection and comes back to %q; select what runs in between too", to)
		default:
			leaves = w.visit(to, isSure)
		}
	}
	if own.targets != nil {
		w.exits = append(w.exits, own)
	}
	return leaves
}

func (w *exitFinder) visit(key string, isSure bool) (leaves bool) {
	d, op := w.d, w.d.Op(key)
	if op.Is(ops.EndsLoop) && len(w.loops) == 0 {
		w.err = fmt.Errorf("%q ends a loop that is not selected", key)
	}
	if leaves, seen := w.leaves[key]; seen {
		if leaves && len(w.loops) > 0 {
			w.err = fmt.Errorf("%q runs for each item of %q, so select all that it leads to", key, w.loops[0])
		}
		return leaves
	}
	w.leaves[key] = false // what a cycle of edges sees
	for i, edges := range edgesByPort(d, key) {
		if len(edges) == 0 {
			continue
		}
		around, isBody := w.loops, op.Is(ops.Loops) && i == 0
		if isBody {
			w.loops = append(slices.Clip(around), key)
		}
		isInstantAction := op.Kind != ops.Gate && op.Kind != ops.Decorator && !d.WaitsOnEdge(key)
		alwaysPasses := op.Is(ops.Loops) && !isBody || i == 0 && (isInstantAction || op.Is(ops.CountsDown) && !d.InTree(key))
		portLeaves := w.follow(key, edges[0].Port(), targetsOf(edges), isSure && alwaysPasses)
		w.loops, leaves = around, leaves || portLeaves
	}
	w.leaves[key] = leaves
	return leaves
}

// check says why a Subtree cannot be where the part is, or returns nil.
func (p flowPart) check(d *doc.Doc, inside map[string]bool) error {
	flows := flowsThrough(d, p.entries[0])
	if len(flows) > 1 {
		return fmt.Errorf("both %q and %q reach the selection, and a Subtree belongs to one flow", flows[0][0], flows[1][0])
	}
	for _, flow := range flows {
		if op := d.Op(flow[0]); op.Kind == ops.Service || op.Kind == ops.Trigger && op.On == ops.OnDespawn {
			return fmt.Errorf("the flow of %q must end at once, so it cannot have a Subtree", flow[0])
		}
		if err := p.checkDataNodes(d, inside, flow); err != nil {
			return err
		}
	}
	return nil
}

// checkDataNodes looks for a data node whose one value would become two, since data nodes run
// afresh in a Subtree and after it.
func (p flowPart) checkDataNodes(d *doc.Doc, inside map[string]bool, flow []string) error {
	start := slices.Index(flow, p.entries[0])
	for _, key := range d.Keys() {
		if !d.Is(key, ops.Data) {
			continue
		}
		// Consumers share one value only if they are on the same side of the Subtree, and run once.
		type side struct{ inside, before bool }
		sides, repeats := map[side]bool{}, false
		from, to := len(flow), 0 // the part of the flow that runs between them
		for _, consumer := range consumers(d, key) {
			i := slices.Index(flow, consumer)
			if i < 0 {
				continue
			}
			if runsTwice(d, flow, consumer) && (!inside[consumer] || runsTwice(d, flow, p.entries[0])) {
				repeats = true
				from, to = 0, len(flow)
			}
			sides[side{inside[consumer], i < start}] = true
			from, to = min(from, i), max(to, i)
		}
		if len(sides) < 2 && !repeats {
			continue
		}
		if why := effectsOfNode(d, key).whyVaries(d, flow[from:to]); why != "" {
			return fmt.Errorf("%q %s, and would run again in or after the Subtree; keep its value in a var first", key, why)
		}
	}
	return nil
}

// addInnerFlow adds the part's edges to the new file, and a Do that starts them, whose id it
// returns. The setters run last.
func (p flowPart) addInnerFlow(d *doc.Doc, inside map[string]bool, setters []string, b *builder) string {
	root := b.add(graph.Node{Op: doc.OpDo})
	var flagEdges []graph.Edge
	for _, x := range p.exits {
		if x.flag != "" {
			b.edges = append(b.edges, edgesTo(root, "", b.setVar(x.flag, graph.Binding{Value: source.NewBool(false)}))...)
			flagEdges = append(flagEdges, edgesTo(x.from, x.port, b.setVar(x.flag, graph.Binding{Value: source.NewBool(true)}))...)
		}
	}
	own := slices.DeleteFunc(slices.Clone(d.Graph().Edges), func(e graph.Edge) bool { return !inside[e.From.ID] || !inside[e.To.ID] })
	b.edges = slices.Concat(b.edges, edgesTo(root, "", p.entries...), own, flagEdges, edgesTo(root, "", setters...))
	return root
}

// outerEdges is the old file's edges, with a Subtree in place of the part. It adds an If for each exit that is not sure.
func (p flowPart) outerEdges(d *doc.Doc, moved map[string]bool, subtree string, b *builder) (edges []graph.Edge) {
	for _, e := range d.Graph().Edges {
		switch {
		case moved[e.From.ID]:
		case e.To.ID == p.entries[0]:
			edges = append(edges, edgesTo(e.From.ID, e.Port(), subtree)...)
		case !moved[e.To.ID]:
			edges = append(edges, e)
		}
	}
	for _, x := range p.exits {
		if x.flag == "" {
			edges = append(edges, edgesTo(subtree, "", x.targets...)...)
			continue
		}
		branch := b.add(graph.Node{Op: doc.OpIf, In: []graph.Binding{{Pin: "cond", From: subtree, Out: x.flag}}})
		edges = slices.Concat(edges, edgesTo(subtree, "", branch), edgesTo(branch, "then", x.targets...))
	}
	return edges
}
