package doc

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// SetNote sets a node's free text.
func (d *Doc) SetNote(key, note string) { d.changeNode(key, func(n *graph.Node) { n.Note = note }) }

// SetWeight sets a child's weight, for a parent that picks among its children at random.
func (d *Doc) SetWeight(key string, weight float64) {
	d.changeNode(key, func(n *graph.Node) { n.Weight = numberOrNil(weight, 1) })
}

// numberOrNil is x as JSON, or nil if x is the value that a file leaves out.
func numberOrNil(x, omitted float64) *source.Value {
	if x == omitted {
		return nil
	}
	return source.NewNumber(x)
}

// SetParam sets a param, or clears it if value is nil. If that changes the node's pins, its
// bindings are fitted to them. A param that was given as an input stops being one.
func (d *Doc) SetParam(key, name string, value *source.Value) {
	before, _ := d.Pins(key)
	d.changeNode(key, func(n *graph.Node) {
		setParam(n, name, value)
		if op := d.Op(key); op != nil && op.Params.Index(name) >= 0 {
			n.In = slices.DeleteFunc(n.In, func(b graph.Binding) bool { return b.Pin == name })
		}
		d.refitBindings(d.graph, n, before)
	})
}

func setParam(n *graph.Node, name string, value *source.Value) {
	n.Params = source.NewObject(n.Params...).With(name, value).Fields
}
