package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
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
// entities, map objects and spawners that set it.
func (w *Workspace) RenameVar(f *File, name, to string) (err error) {
	if name == to {
		return nil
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
	w.warnOfMentions(name, func(path string) bool {
		kind := project.KindOf(path)
		return kind == project.Script || kind == project.MapPart || r.ambiguous && r.isReadIn(path)
	})
	return nil
}

// A varRename is the rename of a var, with the behaviors that it affects.
type varRename struct {
	content   *project.Content
	file      string
	from, to  string
	declared  graph.Var       // in file
	affected  map[string]bool // the behaviors that run on an entity with the var, Subtrees included
	declaring map[string]bool // those of them that declare the var or get it from a Subtree
	// ambiguous is whether an unrelated behavior has a var of the same name. A node that reads
	// another entity's var may then mean either, and is left alone.
	ambiguous bool
}

func (w *Workspace) varRename(file, from, to string) varRename {
	content := w.session.Content()
	r := varRename{content: content, file: file, from: from, to: to, affected: map[string]bool{}, declaring: map[string]bool{file: true}}
	if v := r.varIn(file, from); v != nil {
		r.declared = *v
	}
	declares := func(path string) bool { return r.varIn(path, from) != nil }
	for grown := r.declared.Role == graph.Shared; grown; {
		grown = false
		for _, path := range content.Paths() {
			included := content.Includes(path)
			if !slices.ContainsFunc(included, func(inner string) bool { return r.declaring[inner] }) {
				continue
			}
			for _, inner := range included {
				r.affected[inner] = true
				if v := r.varIn(inner, from); !r.declaring[inner] && (v == nil && inner == path || v != nil && v.Role == graph.Shared) {
					r.declaring[inner], grown = true, true
				}
			}
		}
	}
	r.ambiguous = slices.ContainsFunc(content.Paths(), func(path string) bool { return !r.declaring[path] && declares(path) })
	return r
}

// varIn is a behavior's declaration of a var, or nil.
func (r varRename) varIn(path, name string) *graph.Var {
	if f := r.content.File(path); f != nil && f.Doc != nil {
		return f.Doc.Var(name)
	}
	return nil
}

// check says how the new name would clash with one in another file, or returns nil.
func (r varRename) check() error {
	isOtherType := func(p ops.Pin) bool { return p.Name == r.to && !types.Compatible(p.Type, r.declared.Type) }
	typesClash := slices.ContainsFunc(r.content.EntityVars(), isOtherType)
	for _, path := range r.content.Paths() {
		if project.KindOf(path) != project.Behavior {
			continue
		}
		d, ref := openBehavior(r.content, path, r.content.File(path).Data), project.AssetRef(path)
		if v := r.varIn(path, r.to); v != nil && path != r.file && r.affected[path] && (v.Role == graph.Shared || r.declaring[path]) {
			return fmt.Errorf("%s shares its vars with this file, and has one named %q", ref, r.to)
		}
		if path != r.file && r.declaring[path] && r.varIn(path, r.from) != nil {
			if err := d.CanNameVar(r.to); err != nil {
				return fmt.Errorf("%s shares this var, and there %w", ref, err)
			}
		}
		readsEither := func(ref typecheck.Reference) bool {
			return ref.Names == project.NamesEntityVar && !ref.InText && (ref.Name == r.to || ref.Name == r.from && !r.ambiguous)
		}
		if typesClash && slices.ContainsFunc(d.Keys(), func(key string) bool { return slices.ContainsFunc(d.References(key), readsEither) }) {
			return fmt.Errorf("another behavior has a var %q of another type, so a formula in %s could not tell the type of vars.%[1]s", r.to, ref)
		}
	}
	return nil
}

// openBehavior opens a version of a behavior that is in no tab.
func openBehavior(content *project.Content, path string, data []byte) *doc.Doc {
	d := doc.Open(path, data, content.Catalog)
	d.Project = content
	return d
}

// isReadIn reports whether a behavior reads a var of the old name from other entities.
func (r varRename) isReadIn(path string) bool {
	return project.KindOf(path) == project.Behavior &&
		openBehavior(r.content, path, r.content.File(path).Data).RefersTo(project.NamesEntityVar, r.from)
}

func (r varRename) spawns(prefab string) bool {
	return r.declaring[behaviorOf(r.content, r.content.Prefab(heap.HandleOf(prefab)))]
}

func (r varRename) rewrite(path string, data []byte) []byte {
	switch project.KindOf(path) {
	case project.Behavior:
		d := openBehavior(r.content, path, data)
		if r.declaring[path] {
			_, _ = d.RenameVar(r.from, r.to) // a file that does not declare it stays as it is
		}
		r.renameOutsideUses(d)
		return d.Bytes()
	case project.Map, project.MapPart:
		return renameProperty(path, data, r.spawns, r.from, r.to)
	}
	return eachEntity(r.content, r.entity)(path, data)
}

// renameOutsideUses changes the nodes that set or read the var on another entity, or through a Subtree's pin.
func (r varRename) renameOutsideUses(d *doc.Doc) {
	if !r.ambiguous {
		d.RenameReferences(project.NamesEntityVar, r.from, r.to)
	}
	for _, key := range d.Keys() {
		if n := d.Node(key); n.Binding("vars."+r.from) != nil && r.spawns(n.Text("prefab_id")) {
			d.RenameInput(key, "vars."+r.from, "vars."+r.to)
		}
		if d.Op(key).Is(ops.Includes) && assetPath(d.Node(key).Text("path")) == r.file {
			switch r.declared.Role {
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
		n := compiledNode(r.content, behavior, node.Key)
		if n == nil {
			return node
		}
		if k := n.Op.Params.Index("prefab_id"); k >= 0 && r.spawns(cmp.Or(source.TextOf(node.Value.Get("prefab_id")), n.Params[k].Value.Text)) {
			node.Value = renamedKey(node.Value, "vars."+r.from, "vars."+r.to)
		}
		if !r.ambiguous {
			node.Value = renamedValues(node.Value, n.Op, project.NamesEntityVar, map[string]string{r.from: r.to})
		}
		if r.declaring[n.File] {
			node.Value = renamedValues(node.Value, n.Op, ops.NamesVar, map[string]string{r.from: r.to})
		}
		if r.isCall(n) && r.declared.Role == graph.Input {
			node.Value = renamedKey(node.Value, r.from, r.to)
		}
		return node
	})
	for _, v := range components.Get("behavior_graph", "vars").Members() {
		if subtree, ok := strings.CutSuffix(v.Key, "/"+r.from); ok && r.isCall(compiledNode(r.content, behavior, subtree)) {
			components = renamedVar(components, v.Key, subtree+"/"+r.to)
		}
	}
	if r.declaring[behavior] {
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
		return r.declaring[behavior] ||
			!r.ambiguous && !isProperty && !isGameValue(r.from) && isAnAncestors(r.content, func(behavior string) bool { return r.declaring[behavior] })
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
			if name == r.from && (base == "self" && r.declaring[behavior] || !r.ambiguous && isEntity(base)) {
				return formula.QuoteName(r.to)
			}
			return ""
		},
	}
}

// isCall reports whether a node, which may be nil, is a Subtree of the var's file.
func (r varRename) isCall(n *ir.Node) bool {
	return n != nil && n.Op.Is(ops.Includes) && assetPath(n.Param(0).Text) == r.file
}

// renamedVar renames one of an entity's starting vars.
func renamedVar(components *source.Value, from, to string) *source.Value {
	if vars := components.Get("behavior_graph", "vars"); vars != nil {
		return components.WithPath([]string{"behavior_graph", "vars"}, renamedKey(vars, from, to))
	}
	return components
}
