package doc

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// CanExtract says why nodes cannot become a subtree file, or returns nil.
func (d *Doc) CanExtract(keys []string) error {
	_, err := d.branchRoot(keys)
	return err
}

// branchRoot finds the one task among keys that contains all the other tasks among them.
func (d *Doc) branchRoot(keys []string) (top string, err error) {
	ix := d.lookup()
	for _, key := range keys {
		if d.InTree(key) && (top == "" || ix.within(top, key)) {
			top = key
		}
	}
	if top == "" || d.CanBeRoot(top) != nil || slices.ContainsFunc(keys, func(key string) bool { return d.InTree(key) && !ix.within(key, top) }) {
		return "", errors.New("select one task, or one branch of a tree")
	}
	return top, nil
}

// Extracted predicts the ids after Extract, so that overrides can be updated: each node inside
// becomes "top/id", and top becomes the Subtree.
func (d *Doc) Extracted(keys []string) (top string, inside []string) {
	top, _ = d.branchRoot(keys)
	if top == "" {
		return "", nil
	}
	undecorated, needed := &Doc{Project: d.Project, catalog: d.catalog, graph: d.graph.Clone()}, map[string]bool{}
	undecorated.graph.Node(top).Lists[graph.Decorators] = nil
	undecorated.MarkReachable(top, needed)
	return top, slices.DeleteFunc(slices.Clone(d.Keys()), func(key string) bool { return !needed[key] })
}

// Extract moves a branch of a tree to a new file, and replaces it with a Subtree that names path.
// The last change in the effects creates that file. The branch's decorators and weight stay here,
// since they concern its siblings.
func (d *Doc) Extract(keys []string, file, path string, otherFiles ...Change) (Effects, error) {
	if err := d.CanExtract(keys); err != nil {
		return Effects{}, err
	}
	top, inside := d.Extracted(keys)
	var effects Effects
	d.Together(func() {
		old := *d.Node(top)
		d.changeNode(top, func(n *graph.Node) { n.Lists[graph.Decorators], n.Weight = nil, nil })
		needed := map[string]bool{}
		for _, key := range inside {
			needed[key] = true
		}
		inner := d.excerpt(needed, nil)
		inner.Name, inner.Root.ID = top, top
		moved := map[string]bool{top: true}
		d.addExclusive(moved, needed, func(string) bool { return false })
		delete(moved, top)
		d.change(func(g *graph.Document) {
			n := graph.Node{ID: top, Op: OpSubtree, Weight: old.Weight}
			n.Lists[graph.Decorators] = old.Lists[graph.Decorators]
			setParam(&n, "path", source.NewString(path))
			g.Nodes[d.lookup().byKey[top]] = n
			g.Edges = slices.DeleteFunc(g.Edges, func(e graph.Edge) bool { return e.From.ID == top })
		})
		d.remove(moved)
		effects.Changes = append(slices.Clone(otherFiles), Change{Path: file, After: inner.Format()})
		d.open.Effects = effects
	})
	return effects, nil
}
