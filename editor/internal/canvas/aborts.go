package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
)

// abortable caches the nodes that the selected condition can abort, which the canvas shades.
type abortable struct {
	graph     *graph.Document
	condition string
	nodes     map[string]bool
}

func (a *abortable) by(d *doc.Doc, condition string) map[string]bool {
	if a.graph != d.Graph() || a.condition != condition {
		*a = abortable{d.Graph(), condition, findAbortable(d, condition)}
	}
	return a.nodes
}

func findAbortable(d *doc.Doc, condition string) map[string]bool {
	slot, listed := d.PlaceOf(condition)
	if !listed || slot.List != graph.Decorators {
		return nil
	}
	nodes := map[string]bool{}
	var addTree func(key string)
	addTree = func(key string) {
		nodes[key] = true
		for _, child := range d.Listed(key, d.ListBelow(key)) {
			addTree(child)
		}
	}
	mode := aborts(d.Node(condition))
	if mode == "self" || mode == "both" {
		addTree(slot.Owner)
	}
	if parent, ok := d.PlaceOf(slot.Owner); ok && parent.List == graph.Children && (mode == "lower" || mode == "both") {
		siblings := d.Listed(parent.Owner, graph.Children)
		for _, later := range siblings[slices.Index(siblings, slot.Owner)+1:] {
			addTree(later)
		}
	}
	return nodes
}
