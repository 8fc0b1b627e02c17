package doc

import (
	"slices"

	"pinwheel/internal/behavior/graph"
)

// These edits check nothing. They are for refactorings, which work out a whole change first.

// Put gives each key its node. A key that the file does not have adds one.
func (d *Doc) Put(keys []string, nodes []graph.Node) {
	d.change(func(g *graph.Document) {
		for k, key := range keys {
			if i, ok := d.lookup().byKey[key]; ok {
				g.Nodes[i] = nodes[k]
			} else {
				g.Nodes = append(g.Nodes, nodes[k])
			}
		}
	})
}

// Replace removes some nodes, adds others, and replaces all edges. If heir is one of the removed
// nodes, the last new one takes its place in the file, in its list and on its edges.
func (d *Doc) Replace(removed map[string]bool, heir string, nodes []graph.Node, edges []graph.Edge) {
	d.change(func(g *graph.Document) {
		added := slices.Clone(nodes)
		g.Nodes, g.Edges = g.Nodes[:0], edges
		for i, key := range d.Keys() {
			if key == heir {
				g.Nodes, added = append(g.Nodes, nodes[len(nodes)-1]), added[:len(added)-1]
			} else if !removed[key] {
				g.Nodes = append(g.Nodes, d.graph.Nodes[i].Clone())
			}
		}
		g.Nodes = append(g.Nodes, added...)
		renamePositions(g, func(key string) (string, bool) { return key, !removed[key] })
		if heir != "" {
			d.renameNodeReferences(g, map[string]string{heir: nodes[len(nodes)-1].ID})
		}
	})
}

// SetEffects makes changes outside the file a part of the open undo step. It must be called within Together.
func (d *Doc) SetEffects(e Effects) { d.open.Effects = e }
