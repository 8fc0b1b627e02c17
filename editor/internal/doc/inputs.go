package doc

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
)

// Names reports whether some param names a thing of another file.
func (d *Doc) Names(kind vm.Names, name string) bool {
	return slices.ContainsFunc(d.graph.Nodes, func(n graph.Node) bool {
		return slices.ContainsFunc(d.naming(&n, kind), func(param string) bool { return n.Text(param) == name })
	})
}

// RenameNamed changes every such param.
func (d *Doc) RenameNamed(kind vm.Names, name, to string) {
	d.change(func(g *graph.Document) {
		for i := range g.Nodes {
			d.renameParams(&g.Nodes[i], kind, map[string]string{name: to})
		}
	})
}

// RenameInput moves what feeds an input to another name, for a pin that another file declares.
func (d *Doc) RenameInput(key, pin, to string) {
	d.changeNode(key, func(n *graph.Node) {
		if b := n.Binding(pin); b != nil && n.Binding(to) == nil {
			b.Pin = to
		}
	})
}
