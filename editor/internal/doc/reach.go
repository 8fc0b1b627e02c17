package doc

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

// MarkReachable adds a node to seen, and recursively the nodes that it lists or passes control to
// and the data nodes that it reads.
func (d *Doc) MarkReachable(key string, seen map[string]bool) {
	if d.Node(key) == nil || seen[key] {
		return
	}
	seen[key] = true
	for l := range graph.ListCount {
		for _, owned := range d.Listed(key, l) {
			d.MarkReachable(owned, seen)
		}
	}
	for _, e := range d.Edges(key) {
		d.MarkReachable(e.To.ID, seen)
	}
	for _, id := range d.Reads(key) {
		if d.Is(id, ops.Data) {
			d.MarkReachable(id, seen)
		}
	}
}

// withDependents returns the nodes with those that cannot exist without them: all that they list
// except children, and all that only their rows and transitions use.
func (d *Doc) withDependents(keys []string) map[string]bool {
	set, nested := map[string]bool{}, map[string]bool{}
	var add func(key string)
	add = func(key string) {
		if d.Node(key) == nil || set[key] {
			return
		}
		set[key] = true
		if slot, ok := d.SlotOf(key); ok && (IsRow(slot.List) || slot.List == graph.Transitions) {
			d.MarkReachable(key, nested)
		}
		for l := range graph.ListCount {
			for _, owned := range d.Listed(key, l) {
				if l != graph.Children {
					add(owned)
				}
			}
		}
	}
	for _, key := range keys {
		add(key)
	}
	d.addExclusive(set, nested, func(key string) bool {
		position, placed := d.Position(key)
		return placed && !nested[position.Page] && !d.IsAttached(key)
	})
	return set
}

// addExclusive adds to set the candidates that no node outside it needs, except the independent
// ones.
func (d *Doc) addExclusive(set, candidates map[string]bool, independent func(key string) bool) {
	needed := make(map[string]bool, len(d.Keys()))
	for key := range set {
		needed[key] = true
	}
	for _, key := range d.Keys() {
		if !candidates[key] || independent(key) {
			d.MarkReachable(key, needed)
		}
	}
	for key := range candidates {
		if !needed[key] {
			set[key] = true
		}
	}
}
