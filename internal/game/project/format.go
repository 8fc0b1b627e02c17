package project

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// Format is a behavior, scene, prefab or settings file as the editor saves it.
// It gives nil if rewriting the file would lose some of it, with the reasons.
func Format(path string, data []byte) ([]byte, source.Problems) {
	if KindOf(path) == Behavior {
		doc, problems := graph.Parse(path, data)
		if problems.HasErrors() {
			return nil, problems
		}
		return doc.Format(), nil
	}
	r := reader{Reader: source.Reader{File: path}}
	v := r.json(&File{Path: path, Data: data})
	if r.Problems.HasErrors() {
		return nil, r.Problems
	}
	return FormatJSON(KindOf(path), v), nil
}

// FormatJSON is the canonical text of a scene, a prefab or settings: one line
// for each entity of a scene, and for each component of a prefab.
func FormatJSON(kind Kind, v *source.Value) []byte {
	v = inOrder(v, "$schema", "version", "title", "view", "seed", "gravity", "bounds", "background", "audio_refs", "actions", "values", "components", "entities")
	v = tidyComponents(v)
	if entities := v.Get("entities"); entities.Is(source.List) {
		tidy := source.NewList()
		for _, e := range entities.Items {
			tidy.Items = append(tidy.Items, tidyComponents(inOrder(e, "name", "prefab", "components")))
		}
		v = v.With("entities", tidy)
	}
	return source.Format(v, func(path []string) bool {
		return len(path) == 0 || len(path) == 1 && slices.Contains([]string{"entities", "components", "actions", "values", "audio_refs"}, path[0])
	})
}

// inOrder sorts an object's keys as listed. Others go last, as they were.
func inOrder(v *source.Value, keys ...string) *source.Value {
	if !v.Is(source.Object) {
		return v
	}
	rank := func(f source.Field) uint { return uint(slices.Index(keys, f.Key)) }
	sorted := source.NewObject(slices.Clone(v.Fields)...)
	slices.SortStableFunc(sorted.Fields, func(a, b source.Field) int { return cmp.Compare(rank(a), rank(b)) })
	return sorted
}

// tidyComponents leaves out empty overrides and vars.
func tidyComponents(owner *source.Value) *source.Value {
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
