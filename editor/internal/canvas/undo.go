package canvas

import (
	"bytes"
	"slices"

	"pinwheel/internal/behavior/graph"
)

// UndoAndReveal calls do, which undoes or redoes a step. If none of the nodes that this changes is
// on the current page, it shows the first of them.
func (c *Canvas) UndoAndReveal(do func()) {
	text := func(n *graph.Node) []byte { return (&graph.Document{Nodes: []graph.Node{*n}}).Format() }
	before := map[string][]byte{}
	for _, key := range c.doc.Keys() {
		before[key] = text(c.doc.Node(key))
	}
	do()
	changed := slices.DeleteFunc(slices.Clone(c.doc.Keys()), func(key string) bool { return bytes.Equal(before[key], text(c.doc.Node(key))) })
	c.later(func() {
		if len(changed) > 0 && !slices.ContainsFunc(changed, func(key string) bool { return c.diagram.nodes[key] != nil }) {
			c.Reveal(changed[0])
		}
	})
}
