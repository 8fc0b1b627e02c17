package canvas

import (
	"bytes"
	"slices"

	"pinwheel/internal/behavior/graph"
)

// Retrace undoes or redoes, and turns to the page of what that changed if none of it is on this one.
func (c *Canvas) Retrace(do func()) {
	text := func(n *graph.Node) []byte { return (&graph.Document{Nodes: []graph.Node{*n}}).Format() }
	before := map[string][]byte{}
	for _, key := range c.doc.Keys() {
		before[key] = text(c.doc.Node(key))
	}
	do()
	changed := slices.DeleteFunc(slices.Clone(c.doc.Keys()), func(key string) bool { return bytes.Equal(before[key], text(c.doc.Node(key))) })
	c.later(func() {
		if len(changed) > 0 && !slices.ContainsFunc(changed, func(key string) bool { return c.scene.parts[key] != nil }) {
			c.Reveal(changed[0])
		}
	})
}
