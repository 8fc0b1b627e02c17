package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A Collapse is the plan for moving a selection into a new file, and leaving a Subtree in its place.
//
// The selection is one task with all that is under it, or a part of a flow. What it reads from
// other nodes becomes the file's inputs, and what other nodes read from it becomes its outputs.
type Collapse struct {
	// Name suggests a name for the file.
	Name string

	d      *doc.Doc
	top    string          // the task, or "" for a part of a flow
	part   flowPart        // if there is no top
	inside map[string]bool // the nodes of the new file
	moved  map[string]bool // those of them that leave the old one; the rest are data nodes that both need

	vars    []graph.Var     // of the new file
	feeds   []graph.Binding // the Subtree's inputs
	inputs  map[output]string
	outputs map[output]string
}

// An output is one output of a node.
type output struct {
	node  string
	index int
}

// PlanCollapse works out how a selection would collapse, or says why it cannot. isKnownElsewhere
// reports whether some other file may use a var by name, which then has to stay shared.
func PlanCollapse(d *doc.Doc, keys []string, isKnownElsewhere func(name string) bool) (*Collapse, error) {
	if d.ReadOnly() {
		return nil, d.WhyReadOnly()
	}
	c := &Collapse{d: d, inputs: map[output]string{}, outputs: map[output]string{}}
	if err := c.chooseNodes(keys); err != nil {
		return nil, err
	}
	c.addDataNodes(keys)
	if err := c.check(); err != nil {
		return nil, err
	}
	if err := c.chooseRoles(isKnownElsewhere); err != nil {
		return nil, err
	}
	c.addPins()
	return c, nil
}

// chooseNodes finds the task that has all the other selected nodes under it, or else the part of a flow.
func (c *Collapse) chooseNodes(keys []string) (err error) {
	d := c.d
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return d.Is(key, ops.Data) || d.Is(key, ops.Trigger) })
	for _, key := range keys {
		op, under := d.Op(key), map[string]bool{}
		if op == nil || !op.Fits(graph.Children) || d.InFlow(key) && (!d.WaitsOnEdge(key) || op.ControlPorts != nil) {
			continue
		}
		markOwned(d, key, under)
		if !slices.ContainsFunc(keys, func(other string) bool { return !under[other] }) {
			c.top, c.Name, c.inside = key, key, under
			for _, decorator := range d.Listed(key, graph.Decorators) { // they concern its siblings, so they stay
				delete(c.inside, decorator)
			}
			return nil
		}
	}
	c.inside = map[string]bool{}
	for _, key := range keys {
		if d.InFlow(key) {
			markOwned(d, key, c.inside)
		}
	}
	if len(keys) == 0 || slices.ContainsFunc(keys, func(key string) bool { return !c.inside[key] }) {
		return errors.New("select one branch of a tree, or a part of one flow")
	}
	c.part, err = findFlowPart(d, c.inside)
	if err == nil {
		c.Name = c.part.entries[0]
	}
	return err
}

// markOwned marks a node, all that it lists, and the flows that those start.
func markOwned(d *doc.Doc, key string, seen map[string]bool) {
	seen[key] = true
	var owned []string
	for list := range graph.ListCount {
		owned = append(owned, d.Listed(key, list)...)
	}
	if !d.InFlow(key) {
		owned = append(owned, flowFrom(d, key)...)
	}
	for _, other := range owned {
		if !seen[other] {
			markOwned(d, other, seen)
		}
	}
}

// addDataNodes takes along the data nodes that the selection reads. One that is not selected stays
// outside and feeds an input, if its value is the same when the Subtree starts as when it is read.
func (c *Collapse) addDataNodes(selected []string) {
	d, control := c.d, c.keysInside()
	staysOutside := func(key string) bool {
		fx := effectsOfNode(d, key)
		readsInside := slices.ContainsFunc(slices.Collect(maps.Keys(fx.nodes)), func(id string) bool { return c.inside[id] && !d.Is(id, ops.Data) })
		return c.top == "" && !slices.Contains(selected, key) && !fx.mayFault && !readsInside && fx.whyVaries(d, control) == ""
	}
	for queue := slices.Clone(control); len(queue) > 0; queue = queue[1:] {
		for _, id := range d.Reads(queue[0]) {
			if d.Is(id, ops.Data) && !c.inside[id] && !staysOutside(id) {
				c.inside[id], queue = true, append(queue, id)
			}
		}
	}
	outside := newFinder(d)
	for _, key := range d.Keys() {
		if !c.inside[key] {
			outside.addInputs(key)
		}
	}
	c.moved = maps.Clone(c.inside)
	maps.DeleteFunc(c.moved, func(key string, _ bool) bool { return outside.nodes[key] && d.Is(key, ops.Data) })
}

// keysInside lists the nodes of the new file, in the old file's order.
func (c *Collapse) keysInside() []string {
	return slices.DeleteFunc(slices.Clone(c.d.Keys()), func(key string) bool { return !c.inside[key] })
}

func (c *Collapse) check() error {
	d := c.d
	for _, key := range c.keysInside() {
		if d.Node(key).ID != key || d.Op(key) == nil {
			return fmt.Errorf("%q has a problem; fix that first", key)
		}
		for _, b := range d.Node(key).In {
			if doc.SourceOf(&b) != doc.FromFormula {
				continue
			}
			if _, err := checkedFormula(d, key, b.Pin); err != nil {
				return err
			}
		}
		if err := checkNotOverridden(d, key); err != nil && !c.moved[key] {
			return err
		}
	}
	if c.top == "" {
		return c.part.check(d, c.inside)
	}
	for _, e := range d.Graph().Edges {
		if c.inside[e.To.ID] && !c.inside[e.From.ID] && e.To.ID != c.top {
			return fmt.Errorf("%q also leads to %q, which would move to the new file", e.From.ID, e.To.ID)
		}
	}
	return nil
}

// chooseRoles declares the vars that the selection uses. One that nothing else uses becomes local,
// and one that cannot change while the selection runs becomes an input. The rest stay shared.
func (c *Collapse) chooseRoles(isKnownElsewhere func(string) bool) error {
	d, inside := c.d, c.keysInside()
	takesTime := c.top != "" || slices.ContainsFunc(inside, d.WaitsOnEdge)
	for _, v := range d.Graph().Vars {
		users := d.VarUsers(v.Name)
		if !slices.ContainsFunc(users, func(key string) bool { return c.inside[key] }) {
			continue
		}
		isWritten := slices.ContainsFunc(users, func(key string) bool { return slices.Contains(writtenVars(d, key), v.Name) })
		isOnlyRead := !slices.ContainsFunc(users, func(key string) bool { return c.inside[key] && namesVar(d, key, v.Name) })
		isOnlyInside := !slices.ContainsFunc(users, func(key string) bool { return !c.moved[key] })
		switch {
		case isOnlyRead && (!takesTime || v.Role != graph.Shared && !isWritten):
			v.Role = graph.Input
			c.feeds = append(c.feeds, graph.Binding{Pin: v.Name, Var: v.Name})
		case isWritten && isOnlyInside && (v.Role == graph.Local || v.Role == graph.Shared && !isKnownElsewhere(v.Name)):
			v.Role = graph.Local
		case v.Role != graph.Shared:
			return fmt.Errorf("var %q is this file's %s, so another file cannot share it; make it shared first", v.Name, v.Role)
		}
		c.vars = append(c.vars, v)
	}
	return nil
}

// namesVar reports whether a node takes a var by name, to write it or to ask whether it is set.
func namesVar(d *doc.Doc, key, name string) bool {
	n := d.Node(key)
	return slices.ContainsFunc(d.Op(key).Params, func(p ops.Pin) bool { return p.Names == ops.NamesVar && n.Text(p.Name) == name }) ||
		slices.ContainsFunc(d.References(key), func(r typecheck.Reference) bool { return r.Names == ops.NamesVar && r.InText && r.Name == name })
}

// addPins declares a var for each output that is read across the edge of the selection.
func (c *Collapse) addPins() {
	d := c.d
	for _, key := range d.Keys() {
		for _, o := range outputsRead(d, key) {
			_, out := d.Pins(o.node)
			name, t := out[o.index].Name, out[o.index].Type
			if name == "value" && !doc.HasDefaultID(d.Node(o.node)) {
				name = o.node
			}
			switch {
			case c.inside[key] && !c.inside[o.node] && c.inputs[o] == "":
				feed := wireFrom(o.node, out, o.index)
				feed.Pin = c.declare(name, t, graph.Input)
				c.inputs[o], c.feeds = feed.Pin, append(c.feeds, feed)
			case !c.moved[key] && c.moved[o.node] && c.outputs[o] == "":
				c.outputs[o] = c.declare(name, t, graph.Output)
			}
		}
	}
	for i, exit := range c.part.exits {
		if !exit.isSure {
			c.part.exits[i].flag = c.declare("reached_"+exit.targets[0], types.Bool, graph.Output)
		}
	}
}

// declare adds a var to the new file, under a name that hides nothing there.
func (c *Collapse) declare(name string, t types.Type, role graph.Role) string {
	name = doc.UnusedName(name, func(name string) bool {
		return c.inside[name] || slices.Contains(typecheck.BuiltInNames(), name) || name == "path" ||
			slices.ContainsFunc(c.vars, func(v graph.Var) bool { return v.Name == name })
	})
	c.vars = append(c.vars, graph.Var{Name: name, Type: t, Role: role})
	return name
}

// outputsRead lists the outputs that a node's wires and formulas read.
func outputsRead(d *doc.Doc, key string) (read []output) {
	for _, b := range d.Node(key).In {
		switch doc.SourceOf(&b) {
		case doc.FromWire:
			if index := wiredIndex(d, &b); index >= 0 {
				read = append(read, output{b.From, index})
			}
		case doc.FromFormula:
			eachOutput(d.Formula(key, b.Pin).Expr, func(e *typecheck.Expr, _ bool) { read = append(read, output{e.Name, e.Index}) })
		}
	}
	return read
}

// redirected is a copy of a node that reads some outputs from vars, or with subtree set, from that node's outputs.
func redirected(d *doc.Doc, key string, names map[output]string, subtree string) graph.Node {
	n := d.Node(key).Clone()
	for i := range n.In {
		b := &n.In[i]
		name := names[output{b.From, wiredIndex(d, b)}]
		switch {
		case doc.SourceOf(b) == doc.FromFormula:
			b.Formula = source.NewString(redirectedFormula(b.Formula.Text, d.Formula(key, b.Pin), names, subtree))
		case name != "" && subtree != "":
			b.From, b.Out = subtree, name
		case name != "":
			b.From, b.Out, b.Var = "", "", name
		}
	}
	return n
}

func redirectedFormula(text string, f *typecheck.Formula, names map[output]string, subtree string) string {
	var edits []doc.TextEdit
	var introduced []typecheck.Reference
	eachOutput(f.Expr, func(e *typecheck.Expr, _ bool) {
		name := names[output{e.Name, e.Index}]
		if name == "" {
			return
		}
		edit := doc.TextEdit{Span: e.Span, Text: formula.QuoteName(name)}
		if subtree != "" {
			edit.Text = formula.QuoteName(subtree) + "." + edit.Text
		}
		edits, introduced = append(edits, edit), append(introduced, typecheck.Reference{Name: cmp.Or(subtree, name), Span: e.Span})
	})
	if len(edits) == 0 {
		return text
	}
	return doc.ApplyEdits(text, append(edits, doc.AvoidCapture(f.Syntax, introduced)...))
}
