package workspace

import (
	"cmp"
	"slices"
	"strings"

	"pinwheel/editor/internal/history"
	"pinwheel/editor/internal/refs"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// RenameNode gives a node of a behavior a new id. It renames the node's overrides too, in the same undo step.
func (w *Workspace) RenameNode(f *File, key, id string) error {
	w.load(interp.Renames{})
	others := w.changesFrom(w.rewriteFor(interp.Renames{File: f.Path, Nodes: map[string]string{key: id}}), f.Path)
	effects, err := f.Doc.RenameNode(key, id, others...)
	w.applyEffects(f, effects)
	return err
}

// rewriteFor returns how other files change when a node or a var is renamed.
func (w *Workspace) rewriteFor(r interp.Renames) history.Rewrite {
	for from, to := range r.Vars {
		return w.varRename(r.File, from, to).rewrite
	}
	return w.nodeRename(r.File, r.Nodes)
}

func (w *Workspace) nodeRename(file string, ids map[string]string) history.Rewrite {
	content := w.session.Content()
	inEntities := eachEntity(content, func(behavior string, components *source.Value) *source.Value {
		if !slices.Contains(content.Includes(behavior), file) {
			return components
		}
		for _, v := range components.Get("behavior_graph", "vars").Members() {
			if i := strings.LastIndex(v.Key, "/"); i >= 0 { // it is a Subtree's own var
				components = renamedVar(components, v.Key, renamedID(content, behavior, v.Key[:i], file, ids)+v.Key[i:])
			}
		}
		return eachOverride(components, func(node source.Field) source.Field {
			if n := refs.CompiledNode(content, behavior, node.Key); n != nil && n.File == file {
				node.Value = renamedValues(node.Value, n.Op, ops.NamesState, ids)
			}
			node.Key = renamedID(content, behavior, node.Key, file, ids)
			return node
		})
	})
	return func(path string, data []byte) []byte {
		return refs.Rewrite(content, path, inEntities(path, data), func(ref refs.Ref) string {
			if id := renamedID(content, ref.Behavior, ref.Name, file, ids); ref.Kind == refs.NamesNode && id != ref.Name {
				return id
			}
			return ""
		})
	}
}

// renamedID follows an id such as "outer/inner" down through Subtrees, and renames the part that is in file.
func renamedID(content *project.Content, behavior, id, file string, ids map[string]string) string {
	parts := strings.Split(id, "/")
	for i, part := range parts {
		if behavior == file {
			parts[i] = cmp.Or(ids[part], part)
			break
		}
		outer := content.File(behavior)
		if outer == nil || outer.Doc() == nil || outer.Doc().Node(part) == nil {
			break
		}
		behavior = refs.AssetPath(outer.Doc().Node(part).Text("path"))
	}
	return strings.Join(parts, "/")
}

// renamedValues changes the overridden params that name one kind of thing.
func renamedValues(fields *source.Value, op *ops.Op, kind ops.Names, names map[string]string) *source.Value {
	for _, p := range op.Params {
		if v := fields.Get(p.Name); p.Names == kind && v.Is(source.String) && names[v.Text] != "" {
			fields = fields.With(p.Name, source.NewString(names[v.Text]))
		}
	}
	return fields
}

func renamedKey(object *source.Value, from, to string) *source.Value {
	if object.Get(from) == nil || object.Get(to) != nil {
		return object
	}
	renamed := source.NewObject(slices.Clone(object.Fields)...)
	renamed.Fields[slices.IndexFunc(object.Fields, func(f source.Field) bool { return f.Key == from })].Key = to
	return renamed
}

// eachEntity rewrites the components of each entity in a scene or a prefab, given the behavior that it runs.
func eachEntity(content *project.Content, edit func(behavior string, components *source.Value) *source.Value) history.Rewrite {
	return func(path string, data []byte) []byte {
		kind := project.KindOf(path)
		if kind != project.SceneKind && kind != project.PrefabKind {
			return data
		}
		before, problems := source.ParseJSON(path, data)
		if problems.HasErrors() {
			return data
		}
		after := refs.EachEntity(content, before, func(e refs.Entity) *source.Value {
			if components := e.Get("components"); components.Is(source.Object) {
				return e.With("components", edit(e.Behavior, components))
			}
			return e.Value
		})
		if after.Equal(before) {
			return data
		}
		return project.FormatJSON(kind, after)
	}
}

func eachOverride(components *source.Value, edit func(node source.Field) source.Field) *source.Value {
	overrides := components.Get("behavior_graph", "overrides")
	if !overrides.Is(source.Object) {
		return components
	}
	edited := source.NewObject()
	for _, node := range overrides.Fields {
		// A stale override that already has the new name is replaced.
		if now := edit(node); now.Key != node.Key || edited.Get(now.Key) == nil {
			edited = edited.With(now.Key, now.Value)
		}
	}
	return components.WithPath([]string{"behavior_graph", "overrides"}, edited)
}
