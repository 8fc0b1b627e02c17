package doc

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// RenameNamed changes every param that names one thing of another file.
func (d *Doc) RenameNamed(kind vm.Names, name, to string) {
	for _, key := range d.Keys() {
		for _, param := range d.naming(d.Node(key), kind) {
			if d.Node(key).Text(param) == name {
				d.SetParam(key, param, source.NewString(to))
			}
		}
	}
}

// RenameInput moves what feeds an input to another name, for a pin that another file declares.
func (d *Doc) RenameInput(key, pin, to string) {
	d.changeNode(key, func(n *graph.Node) {
		if b := n.Binding(pin); b != nil && n.Binding(to) == nil {
			b.Pin = to
		}
	})
}
