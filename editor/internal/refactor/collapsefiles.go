package refactor

import (
	"maps"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// SubtreeID is the id of the Subtree that names a file. In place of a task it has that task's id.
func (c *Collapse) SubtreeID(file string) string {
	if c.top != "" && (len(c.outputs) == 0 || !c.d.IsHidden(c.top)) {
		return c.top
	}
	return doc.UnusedName(stem(file), func(id string) bool { return c.d.Node(id) != nil && !c.moved[id] || c.d.IsHidden(id) })
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Renames gives the id that each node that moves will have in the compiled behavior, so that overrides can follow.
func (c *Collapse) Renames(file string) map[string]string {
	ids := map[string]string{}
	for key := range c.moved {
		ids[key] = c.SubtreeID(file) + "/" + key
	}
	return ids
}

// Apply makes the change to the old file, as one undo step with otherFiles. The caller applies the
// effects, the last of which creates the new file. The Subtree names that file by ref.
func (c *Collapse) Apply(file, ref string, otherFiles ...doc.Change) (effects doc.Effects) {
	d, id := c.d, c.SubtreeID(file)
	effects.Changes = append(slices.Clone(otherFiles), doc.Change{Path: file, After: c.newFile(stem(file))})
	subtree := graph.Node{ID: id, Op: doc.OpSubtree, Params: textParam("path", ref), In: c.feeds}
	position, isPlaced := d.Position(c.Name)
	var changed []string
	var nodes []graph.Node
	for _, key := range d.Keys() {
		if !c.moved[key] && slices.ContainsFunc(d.Reads(key), func(id string) bool { return c.moved[id] }) {
			changed, nodes = append(changed, key), append(nodes, redirected(d, key, c.outputs, id))
		}
	}
	b := &builder{taken: func(other string) bool { return other == id || d.Node(other) != nil || d.IsHidden(other) }}
	if c.top == "" {
		b.edges = c.part.outerEdges(d, c.moved, id, b)
	} else {
		top := d.Node(c.top)
		subtree.Weight, subtree.Lists[graph.Decorators] = top.Weight, top.Lists[graph.Decorators]
		b.edges = slices.DeleteFunc(slices.Clone(d.Graph().Edges), c.hasEdge)
	}
	d.Together(func() {
		d.Put(changed, nodes)
		d.Replace(c.moved, c.top, append(b.nodes, subtree), b.edges)
		for _, v := range c.vars {
			if v.Role == graph.Local {
				d.DeleteVar(v.Name)
			}
		}
		if isPlaced {
			d.Move(map[string]doc.Position{id: position})
		}
		d.SetEffects(effects)
	})
	return effects
}

// hasEdge reports whether an edge moves to the new file.
func (c *Collapse) hasEdge(e graph.Edge) bool { return c.inside[e.From.ID] && c.inside[e.To.ID] }

func (c *Collapse) newFile(name string) []byte {
	d := c.d
	g := &graph.Document{Name: name, Vars: c.vars, Root: graph.Ref{ID: c.top}}
	positions := map[string]doc.Position{}
	for _, key := range c.keysInside() {
		n := redirected(d, key, c.inputs, "")
		if key == c.top {
			n.Weight, n.Lists[graph.Decorators] = nil, nil
		}
		g.Nodes = append(g.Nodes, n)
		if position, ok := d.Position(key); ok && c.inside[position.Page] {
			positions[key] = position
		}
	}
	b := &builder{taken: func(id string) bool { return c.inside[id] || g.Var(id) != nil }}
	var setters []string
	for _, o := range slices.SortedFunc(maps.Keys(c.outputs), func(a, b output) int { return strings.Compare(c.outputs[a], c.outputs[b]) }) {
		_, out := d.Pins(o.node)
		setters = append(setters, b.setVar(c.outputs[o], wireFrom(o.node, out, o.index)))
	}
	switch {
	case c.top == "":
		g.Root.ID = c.part.addInnerFlow(d, c.inside, setters, b)
	case len(setters) > 0:
		sequence := graph.Node{Op: doc.OpSequence}
		for _, id := range append([]string{c.top}, setters...) {
			sequence.Lists[graph.Children] = append(sequence.Lists[graph.Children], graph.Ref{ID: id})
		}
		g.Root.ID = b.add(sequence)
		fallthrough
	default:
		b.edges = slices.DeleteFunc(slices.Clone(d.Graph().Edges), func(e graph.Edge) bool { return !c.hasEdge(e) })
	}
	g.Nodes, g.Edges = append(g.Nodes, b.nodes...), b.edges
	file := doc.Open("", g.Format(), d.Catalog())
	file.Move(positions)
	return file.Bytes()
}

// A builder collects the nodes and edges that a file gains.
type builder struct {
	taken func(id string) bool // by the file's other nodes
	nodes []graph.Node
	edges []graph.Edge
}

// add gives a node an unused id, and returns that.
func (b *builder) add(n graph.Node) string {
	n.ID = doc.UnusedName(doc.DefaultID(n.Op), func(id string) bool {
		return b.taken(id) || slices.ContainsFunc(b.nodes, func(other graph.Node) bool { return other.ID == id })
	})
	b.nodes = append(b.nodes, n)
	return n.ID
}

func (b *builder) setVar(name string, value graph.Binding) string {
	value.Pin = "value"
	return b.add(graph.Node{Op: doc.OpSetVar, Params: textParam("name", name), In: []graph.Binding{value}})
}

// edgesTo is an edge from a port to each of some nodes.
func edgesTo(from, port string, targets ...string) (edges []graph.Edge) {
	if port == graph.DefaultPort {
		port = ""
	}
	for _, to := range targets {
		edges = append(edges, graph.Edge{From: graph.Ref{ID: from}, Out: port, To: graph.Ref{ID: to}})
	}
	return edges
}

func textParam(name, text string) []source.Field {
	return []source.Field{{Key: name, Value: source.NewString(text)}}
}
