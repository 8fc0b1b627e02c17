package doc

import "pinwheel/internal/behavior/graph"

// RenameInput moves what feeds an input to another name, for a pin that another file declares.
func (d *Doc) RenameInput(key, pin, to string) {
	d.changeNode(key, func(n *graph.Node) {
		if b := n.Binding(pin); b != nil && n.Binding(to) == nil {
			b.Pin = to
		}
	})
}
