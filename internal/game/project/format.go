package project

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// Format rewrites a behavior, scene, prefab or settings file as the editor saves
// it. If that would lose part of the file, it returns nil and the reasons.
func Format(path string, data []byte) ([]byte, source.Problems) {
	if KindOf(path) == Behavior {
		doc, problems := graph.Parse(path, data)
		if problems.HasErrors() {
			return nil, problems
		}
		return doc.Format(), nil
	}
	r := (&Environment{}).newReader(path)
	v := r.parseJSON(data)
	if r.Problems.HasErrors() {
		return nil, r.Problems
	}
	return FormatJSON(KindOf(path), v), nil
}

// FormatJSON returns the canonical text of a scene, a prefab or settings: one line
// for each entity and each child, and for each component of a prefab.
func FormatJSON(kind Kind, v *source.Value) []byte {
	v = sortKeys(v, "$schema", "version", "title", "id", "icon", "start_scene", "random_seed", "view", "seed", "gravity", "bounds", "background", "audio_refs", "actions", "values", "components", "children", "entities")
	v = sortEntities(sortEntities(omitEmptyOverrides(v), "entities"), "children")
	return source.Format(v, func(path []string) bool {
		if len(path) > 1 && path[0] == "values" {
			return isTable(v.Get("values", path[1], "default")) && (len(path) == 2 || len(path) == 3 && path[2] == "default")
		}
		if len(path) > 1 {
			return path[len(path)-1] == "children" && !slices.Contains(path, "components") && (path[0] == "entities" || path[0] == "children")
		}
		return len(path) == 0 || slices.Contains([]string{"entities", "components", "children", "actions", "values", "audio_refs"}, path[0])
	})
}

// sortEntities puts in order the keys of each entity in one of an object's lists, and of their descendants.
func sortEntities(owner *source.Value, key string) *source.Value {
	entities := owner.Get(key)
	if !entities.Is(source.List) {
		return owner
	}
	return owner.With(key, source.ListOf(entities.Items, func(e *source.Value) *source.Value {
		return sortEntities(omitEmptyOverrides(sortKeys(e, "name", "prefab", "removed", "components", "children")), "children")
	}))
}

// isTable reports whether a value is a list of several records, which gets a line for each.
func isTable(v *source.Value) bool {
	return v.Is(source.List) && len(v.Items) > 1 && v.Items[0].Is(source.Object)
}

// sortKeys puts an object's keys in the listed order. Other keys go last, in their old order.
func sortKeys(v *source.Value, keys ...string) *source.Value {
	if !v.Is(source.Object) {
		return v
	}
	rank := func(f source.Field) uint { return uint(slices.Index(keys, f.Key)) }
	sorted := source.NewObject(slices.Clone(v.Fields)...)
	slices.SortStableFunc(sorted.Fields, func(a, b source.Field) int { return cmp.Compare(rank(a), rank(b)) })
	return sorted
}

// omitEmptyOverrides removes empty overrides and vars from an entity's or a prefab's behavior.
func omitEmptyOverrides(owner *source.Value) *source.Value {
	behavior := owner.Get("components", "behavior_graph")
	if !behavior.Is(source.Object) {
		return owner
	}
	empty := func(v *source.Value) bool { return v.Is(source.Object) && len(v.Fields) == 0 }
	for _, node := range behavior.Get("overrides").Members() {
		if empty(node.Value) {
			behavior = behavior.WithPath([]string{"overrides", node.Key}, nil)
		}
	}
	for _, key := range []string{"overrides", "vars"} {
		if empty(behavior.Get(key)) {
			behavior = behavior.With(key, nil)
		}
	}
	if empty(behavior) && owner.Get("prefab") != nil {
		behavior = nil
	}
	return owner.WithPath([]string{"components", "behavior_graph"}, behavior)
}
