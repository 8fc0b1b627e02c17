package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/refs"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// RenameVar gives a var a new name. The same undo step renames it in the files that share
// it through a Subtree or have it as a Subtree's pin, in the formulas that read it, and in the
// entities, map objects, spawners, scripts and play files that set it.
func (w *Workspace) RenameVar(f *File, name, to string) (err error) {
	if name == to {
		return nil
	}
	if hasBraces(to) {
		return errBraces
	}
	w.load(interp.Renames{})
	r := w.varRename(f.Path, name, to)
	if err := r.check(); err != nil {
		return err
	}
	var effects doc.Effects
	f.Doc.Together(func() {
		effects, err = f.Doc.RenameVar(name, to, w.changesFrom(r.rewrite, f.Path)...)
		if err == nil {
			r.renameOutsideUses(f.Doc)
		}
	})
	if err != nil {
		return err
	}
	w.applyEffects(f, effects)
	w.renames = append(w.renames, Rename{Symbol: refs.Symbol{Kind: ops.NamesVar, Name: name, Behavior: f.Path}, To: to})
	return nil
}

// A varRename is the rename of a var, with the behaviors that it affects.
type varRename struct {
	content  *project.Content
	file     string
	from, to string
	refs.VarScope
}

func (w *Workspace) varRename(file, from, to string) varRename {
	content := w.session.Content()
	return varRename{content, file, from, to, refs.ScopeOf(content, file, from)}
}

// check says how the new name would clash with one in another file, or returns nil.
func (r varRename) check() error {
	isOtherType := func(p ops.Pin) bool { return p.Name == r.to && !types.Compatible(p.Type, r.Declared.Type) }
	typesClash := slices.ContainsFunc(r.content.EntityVars(), isOtherType)
	for _, path := range r.content.Paths() {
		if project.KindOf(path) != project.Behavior {
			continue
		}
		d, ref := refs.OpenBehavior(r.content, path, r.content.File(path).Data), project.AssetRef(path)
		if v := refs.VarIn(r.content, path, r.to); v != nil && path != r.file && r.Affected[path] && (v.Role == graph.Shared || r.Declaring[path]) {
			return fmt.Errorf("%s shares its vars with this file, and has one named %q", ref, r.to)
		}
		if path != r.file && r.Declaring[path] && refs.VarIn(r.content, path, r.from) != nil {
			if err := d.CanNameVar(r.to); err != nil {
				return fmt.Errorf("%s shares this var, and there %w", ref, err)
			}
		}
		readsEither := func(ref typecheck.Reference) bool {
			return ref.Names == project.NamesEntityVar && !ref.InText && (ref.Name == r.to || ref.Name == r.from && !r.Ambiguous)
		}
		if typesClash && slices.ContainsFunc(d.Keys(), func(key string) bool { return slices.ContainsFunc(d.References(key), readsEither) }) {
			return fmt.Errorf("another behavior has a var %q of another type, so a formula in %s could not tell the type of vars.%[1]s", r.to, ref)
		}
	}
	return nil
}

func (r varRename) spawns(prefab string) bool {
	return r.Declaring[refs.PrefabBehavior(r.content, prefab)]
}

func (r varRename) rewrite(path string, data []byte) []byte {
	switch project.KindOf(path) {
	case project.Behavior:
		d := refs.OpenBehavior(r.content, path, data)
		if r.Declaring[path] {
			_, _ = d.RenameVar(r.from, r.to) // a file that does not declare it stays as it is
		}
		r.renameOutsideUses(d)
		return d.Bytes()
	case project.Map, project.MapPart:
		return renameProperty(path, data, r.spawns, r.from, r.to)
	}
	return refs.Rewrite(r.content, path, eachEntity(r.content, r.entity)(path, data), func(ref refs.Ref) string {
		if ref.Kind == ops.NamesVar && ref.Name == r.from && (r.Declaring[ref.Behavior] || ref.Behavior == "" && !r.Ambiguous) {
			return r.to
		}
		return ""
	})
}

// renameOutsideUses changes the nodes that set or read the var on another entity, or through a Subtree's pin.
func (r varRename) renameOutsideUses(d *doc.Doc) {
	if !r.Ambiguous {
		d.RenameReferences(project.NamesEntityVar, r.from, r.to)
	}
	for _, key := range d.Keys() {
		if n := d.Node(key); n.Binding("vars."+r.from) != nil && r.spawns(n.Text("prefab_id")) {
			d.RenameInput(key, "vars."+r.from, "vars."+r.to)
		}
		if d.Op(key).Is(ops.Includes) && refs.AssetPath(d.Node(key).Text("path")) == r.file {
			switch r.Declared.Role {
			case graph.Input:
				d.RenameInput(key, r.from, r.to)
			case graph.Output:
				d.RenameOutput(key, r.from, r.to)
			}
		}
	}
}

func (r varRename) entity(behavior string, components *source.Value) *source.Value {
	components = eachOverride(components, func(node source.Field) source.Field {
		n := refs.CompiledNode(r.content, behavior, node.Key)
		if n == nil {
			return node
		}
		if k := n.Op.Params.Index("prefab_id"); k >= 0 && r.spawns(cmp.Or(source.TextOf(node.Value.Get("prefab_id")), n.Params[k].Value.Text)) {
			node.Value = renamedKey(node.Value, "vars."+r.from, "vars."+r.to)
		}
		if !r.Ambiguous {
			node.Value = renamedValues(node.Value, n.Op, project.NamesEntityVar, map[string]string{r.from: r.to})
		}
		if r.Declaring[n.File] {
			node.Value = renamedValues(node.Value, n.Op, ops.NamesVar, map[string]string{r.from: r.to})
		}
		if r.isCall(n) && r.Declared.Role == graph.Input {
			node.Value = renamedKey(node.Value, r.from, r.to)
		}
		return node
	})
	for _, v := range components.Get("behavior_graph", "vars").Members() {
		if subtree, ok := strings.CutSuffix(v.Key, "/"+r.from); ok && r.isCall(refs.CompiledNode(r.content, behavior, subtree)) {
			components = renamedVar(components, v.Key, subtree+"/"+r.to)
		}
	}
	if r.Declaring[behavior] {
		components = renamedVar(components, r.from, r.to)
	}
	return r.inComponents(behavior).apply(r.content, components)
}

// inComponents renames the var for the components of an entity that runs a behavior. They see the
// vars of its ancestors too, but a prefab's are unknown, so the name must then mean nothing else.
func (r varRename) inComponents(behavior string) componentRename {
	isGameValue := func(name string) bool { return r.content.GameValues().Index(name) >= 0 }
	seesVar := func() bool {
		isProperty := slices.ContainsFunc(world.Properties(), func(p world.Property) bool { return p.Name == r.from })
		return r.Declaring[behavior] ||
			!r.Ambiguous && !isProperty && !isGameValue(r.from) && isAnAncestors(r.content, func(behavior string) bool { return r.Declaring[behavior] })
	}
	isEntity := func(name string) bool {
		return name == "parent" || slices.ContainsFunc(r.content.Specs, func(spec *project.Spec) bool { return spec.ShortName == heap.HandleOf(name) })
	}
	return componentRename{
		bare: func(name string) string {
			switch {
			case name == r.from && seesVar():
				return formula.QuoteName(r.to)
			case name == r.to && isGameValue(name) && seesVar(): // the var is about to hide it
				return "game." + formula.QuoteName(name)
			}
			return ""
		},
		field: func(base, name string) string {
			if name == r.from && (base == "self" && r.Declaring[behavior] || !r.Ambiguous && isEntity(base)) {
				return formula.QuoteName(r.to)
			}
			return ""
		},
	}
}

// isCall reports whether a node, which may be nil, is a Subtree of the var's file.
func (r varRename) isCall(n *ir.Node) bool {
	return n != nil && n.Op.Is(ops.Includes) && refs.AssetPath(n.Param(0).Text) == r.file
}

// renamedVar renames one of an entity's starting vars.
func renamedVar(components *source.Value, from, to string) *source.Value {
	if vars := components.Get("behavior_graph", "vars"); vars != nil {
		return components.WithPath([]string{"behavior_graph", "vars"}, renamedKey(vars, from, to))
	}
	return components
}
