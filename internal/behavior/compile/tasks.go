package compile

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// resolveLists resolves the root and every list. Nodes that are reached go first, so
// that a half-built one never takes a child from them.
func (c *compiler) resolveLists() {
	if root := c.root; root != nil {
		root.Listed = true
		c.checkRoot(root)
	}
	for _, reached := range []bool{true, false} {
		for _, n := range c.nodes {
			if n.reached == reached && n.Op != nil {
				c.resolveListsOf(n)
			}
		}
	}
}

func (c *compiler) checkRoot(root *node) {
	if root.Op != nil && !root.Op.Fits(graph.Children) {
		c.errorf(root, root.scope.doc.Root.Pos, "", " is a %s, and the root must be a task", root.Op.Kind)
	}
}

func (c *compiler) resolveListsOf(n *node) {
	if inner := n.spliced; inner != nil {
		c.checkRoot(inner)
		c.addToList(n, inner, graph.Children)
	}
	for l := range graph.ListCount {
		for _, ref := range n.doc.Lists[l] {
			switch child := n.scope.nodes[ref.ID]; {
			case !n.Op.Has(l):
				c.errorf(n, ref.Pos, "", " cannot have %q", l)
			case child == nil:
				c.errorf(n, ref.Pos, "", " lists %q in its %s, and there is no such node%s", ref.ID, l, c.hint(ref.ID, n.scope.ids))
			case child.Op != nil && !child.Op.Fits(l):
				c.errorf(n, ref.Pos, "", " lists %q in its %s, where a %s (%s) does not belong%s", ref.ID, l, child.Op.Kind, child.Op.Name, adviceFor(child, l))
			case child.Listed || child.Local == child.scope.doc.Root.ID:
				c.errorf(n, ref.Pos, "", " lists %q, which is already %s; a node has one role", ref.ID, child.role())
			case child.reached == n.reached:
				c.addToList(n, child, l)
			}
		}
	}
}

func adviceFor(child *node, l graph.List) string {
	switch {
	case l == graph.Decorators || l == graph.Services || l == graph.States || l == graph.Transitions:
	case child.is(ops.Gate):
		return "; put it on an edge from a Do"
	case child.is(ops.Data):
		return "; wire it to a Check"
	}
	return ""
}

func (c *compiler) addToList(owner, child *node, l graph.List) {
	child.Listed, child.owner, child.Owner = true, owner, owner.Node
	owner.owned = append(owner.owned, child)
	owner.Lists[l] = append(owner.Lists[l], child.Node)
}

func (n *node) role() string {
	if n.owner == nil || n.owner.scope != n.scope {
		return "the root"
	}
	return `listed by "` + n.owner.Local + `"`
}

// paramPos is where a param or an input is written, if it is.
func (n *node) paramPos(name string) source.Pos {
	if b := n.doc.Binding(name); b != nil {
		return b.Pos
	}
	return posOf(n.doc.Param(name))
}

// checkTasks checks a task and all that it owns.
func (c *compiler) checkTasks(n *node, depth int) {
	if n == nil || n.Op == nil {
		return
	}
	if depth > maxTaskDepth {
		c.errorf(n, n.Pos, "", " is nested deeper than the limit of %d tasks", maxTaskDepth)
		return
	}
	if w := n.doc.Weight; w != nil {
		n.Weight = w.Number
		if w.Number < 0 {
			c.errorf(n, w.Pos, "", " has a negative weight")
		}
	}
	for i := range n.Params {
		if n.Params[i].Names == ops.NamesState {
			c.resolveState(n, &n.Params[i])
		}
	}
	if n.Op.Check != nil {
		n.Op.Check(checker{c, n})
	}
	for l, list := range n.Lists {
		for _, child := range list {
			if l := graph.List(l); l == graph.Children || l >= graph.Entry && l <= graph.Exit {
				c.checkTasks(c.byID[child.ID], depth+1)
			} else {
				c.checkTasks(c.byID[child.ID], depth)
			}
		}
	}
}

// resolveState finds the state that a param names, in the nearest machine around its node.
func (c *compiler) resolveState(n *node, p *ir.Param) {
	machine := n.owner
	for machine != nil && !machine.is(ops.Machine) {
		machine = machine.owner
	}
	if machine == nil {
		return
	}
	if target := n.scope.nodes[p.Value.Text]; target != nil && target.owner == machine && target.is(ops.State) {
		p.From = target.Node
	} else if n.doc.Param(p.Name).Is(source.String) {
		c.errorf(n, n.paramPos(p.Name), p.Name, " leads to %q, which is not a state of %q%s", p.Value.Text, machine.Local,
			c.hint(p.Value.Text, func() []string { return localIDs(machine.Lists[graph.States]) }))
	}
}

// A checker is the ops.Checker of one node.
type checker struct {
	c *compiler
	n *node
}

func (k checker) ID() string               { return k.n.Local }
func (k checker) Op() *ops.Op              { return k.n.Op }
func (k checker) Count(l graph.List) int   { return len(k.n.doc.Lists[l]) }
func (k checker) Text(param string) string { return k.n.Param(k.n.Op.Params.Index(param)).Text }

func (k checker) Literal(input string) (types.Value, bool) {
	in := &k.n.In[k.n.pins.Index(input)]
	k.c.noteChecked(k.n, in)
	return in.Value, in.Source == ir.Literal
}

func (k checker) Owner() ops.Checker {
	if k.n.owner == nil {
		return nil
	}
	return checker{k.c, k.n.owner}
}

func (k checker) Errorf(param, format string, args ...any) {
	k.c.errorf(k.n, k.n.paramPos(param), param, format, args...)
}

func (k checker) Warnf(param, format string, args ...any) {
	k.c.warnf(k.n, k.n.paramPos(param), param, format, args...)
}

func localIDs(nodes []*ir.Node) []string {
	ids := make([]string, 0, len(nodes))
	for _, n := range nodes {
		ids = append(ids, n.Local)
	}
	return ids
}
