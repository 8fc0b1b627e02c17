package doc

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// Choices returns a function that lists the names that a node's pins can take. Vars and states come
// from this file. Other names come from project, which may be nil, and from this file's other nodes.
func (d *Doc) Choices(key string, project func(ops.Names) []string) func(ops.Names) []string {
	return func(kind ops.Names) (names []string) {
		switch kind {
		case ops.NamesVar:
			for _, v := range d.graph.Vars {
				names = append(names, v.Name)
			}
			return names
		case ops.NamesType:
			for _, t := range CompositeTypes(d.Project) {
				names = append(names, t.String())
			}
			return names
		case ops.NamesState:
			return d.Listed(d.MachineOf(key), graph.States)
		}
		if project != nil {
			names = slices.Clone(project(kind))
		}
		for _, other := range d.Keys() {
			for _, name := range d.namesUsedBy(other, kind) {
				if name != "" && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		return names
	}
}

// CompositeTypes lists the types of a project's vars and game values that are lists or records, and
// of their items. The project may be nil.
func CompositeTypes(project ops.Declarations) (found []types.Type) {
	if project == nil {
		return nil
	}
	for _, pin := range slices.Concat(project.GameValues(), project.EntityVars()) {
		for t := pin.Type; !t.IsSimple(); t = t.Item() {
			found = append(found, t)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
