package doc

import "pinwheel/internal/behavior/graph"

// maxCopiedNodes is the size of the largest file whose graph is replaced in every frame of a drag.
// The canvas lays out each new graph, so up to this size a node's width follows its values as they change.
const maxCopiedNodes = 200

// mayChangeInPlace reports whether a named gesture is changing a large file. Its numbers then change
// without a new graph, so that all that was derived from the graph's shape stays valid.
func (d *Doc) mayChangeInPlace() bool {
	inGesture := d.depth > 0 && d.open != nil && d.open.gesture != ""
	return inGesture && len(d.graph.Nodes) > maxCopiedNodes && !d.ReadOnly()
}

// setNodeInPlace copies into a node the numbers of one that is otherwise alike. Pointers to its bindings stay valid.
func (d *Doc) setNodeInPlace(index int, edited *graph.Node) {
	n := &d.graph.Nodes[index]
	copy(n.Params, edited.Params)
	copy(n.In, edited.In)
	n.Weight = edited.Weight
	if typing := d.lookup().typing; typing != nil {
		for k := range n.In {
			delete(typing.formulas, &n.In[k])
		}
	}
	d.changedInPlace = d.graph
	d.unrecorded = d.graph.FormatNode(d.latestCanonical(), index)
}

func (d *Doc) setVarInPlace(index int, edited graph.Var) {
	d.graph.Vars[index] = edited
	d.changedInPlace = d.graph
	d.unrecorded = d.graph.FormatVar(d.latestCanonical(), index)
}

// latestCanonical is the canonical text with the changes that have been made in place.
func (d *Doc) latestCanonical() []byte {
	if d.unrecorded != nil {
		return d.unrecorded
	}
	return d.canonical
}

// replaceChangedGraph makes a graph that was changed in place count as a new one.
func (d *Doc) replaceChangedGraph() {
	if d.graph == d.changedInPlace {
		replaced := *d.graph
		d.graph = &replaced
	}
	d.changedInPlace = nil
}
