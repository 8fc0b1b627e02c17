package doc

import (
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

// TransitionsTo lists the transitions that lead to a state.
func (d *Doc) TransitionsTo(state string) (keys []string) {
	for _, key := range d.Keys() {
		if d.Is(key, ops.Transition) && d.Node(key).Text("to") == state {
			keys = append(keys, key)
		}
	}
	return keys
}

// transitionID is an unused id for a transition to a state.
func (d *Doc) transitionID(state string) string {
	return UnusedName("to_"+strings.ReplaceAll(state, "/", "_"), func(id string) bool { return d.Node(id) != nil })
}

// NameNewState renames a state, and the transition that was made with it. Nothing else may refer
// to either yet, and CanRenameNode must allow the name.
func (d *Doc) NameNewState(key, name string) {
	if name == key {
		return
	}
	names := map[string]string{key: name}
	if made := d.TransitionsTo(key); len(made) > 0 {
		names[made[0]] = d.transitionID(name)
	}
	d.change(func(g *graph.Document) {
		d.renameNodeReferences(g, names)
		for old, id := range names {
			g.Nodes[d.lookup().byKey[old]].ID = id
		}
	})
}
