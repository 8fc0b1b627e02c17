package doc

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// maxCopiedNodes is the size of the largest file whose graph is replaced in every frame of a drag.
// The canvas lays out each new graph, so up to this size a node's width follows its values as they change.
const maxCopiedNodes = 200

// canSetInPlace reports whether an edit replaces a number with another, in a large file and in a named gesture.
func (d *Doc) canSetInPlace(n *graph.Node, name string, value *source.Value) bool {
	inGesture := d.depth > 0 && d.open != nil && d.open.gesture != ""
	return inGesture && len(d.graph.Nodes) > maxCopiedNodes && !d.ReadOnly() && n.NumberSlot(name, value) != nil
}

// setInPlace changes a number without replacing the graph, so all that was worked out from the graph's shape stays valid.
func (d *Doc) setInPlace(key, name string, value *source.Value) {
	*d.Node(key).NumberSlot(name, value) = value
	d.unrecorded, d.changedInPlace = append(d.unrecorded, d.lookup().byKey[key]), d.graph
}

// formatUnrecorded is the canonical text, given that only the unrecorded nodes have changed.
func (d *Doc) formatUnrecorded() []byte {
	text := d.canonical
	for _, index := range d.unrecorded {
		text = d.graph.FormatNode(text, index)
	}
	return text
}

// replaceChangedGraph makes a graph that was changed in place count as a new one.
func (d *Doc) replaceChangedGraph() {
	if d.graph == d.changedInPlace {
		replaced := *d.graph
		d.graph = &replaced
	}
	d.changedInPlace = nil
}
