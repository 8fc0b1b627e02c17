package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// RenameVar gives a var a new name. The same undo step renames it in the files that share
// it through a Subtree, and in the entities, map objects and spawners that set it.
func (w *Workspace) RenameVar(f *File, name, to string) (err error) {
	if name == to {
		return nil
	}
	w.load(interp.Renames{})
	r := w.varRename(f.Path, name, to)
	for _, path := range r.content.Paths() {
		if g := r.content.File(path).Doc; r.affected[path] && path != f.Path && g != nil && g.Var(to) != nil {
			return fmt.Errorf("%s shares its vars with this file, and has one named %q", project.AssetRef(path), to)
		}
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
	from, to  string
	affected  map[string]bool // the behaviors that run on an entity with the var, Subtrees included
	declaring map[string]bool // those of them that declare the var or get it from a Subtree
	// ambiguous is whether an unrelated behavior has a var of the same name. A node that reads
	// another entity's var may then mean either, and is left alone.
	ambiguous bool
}

func (w *Workspace) varRename(file, from, to string) varRename {
	content := w.session.Content()
	r := varRename{content: content, from: from, to: to, affected: map[string]bool{}, declaring: map[string]bool{file: true}}
	declares := func(path string) bool {
		f := content.File(path)
		return f != nil && f.Doc != nil && f.Doc.Var(from) != nil
	}
	for grown := true; grown; {
		grown = false
		for _, path := range content.Paths() {
			included := content.Includes(path)
			if !slices.ContainsFunc(included, func(inner string) bool { return r.declaring[inner] }) {
				continue
			}
			for _, inner := range included {
				r.affected[inner] = true
				if !r.declaring[inner] && (inner == path || declares(inner)) {
					r.declaring[inner], grown = true, true
				}
			}
		}
	}
	r.ambiguous = slices.ContainsFunc(content.Paths(), func(path string) bool { return !r.declaring[path] && declares(path) })
	return r
}

// isReadIn reports whether a behavior reads a var of the old name from other entities.
func (r varRename) isReadIn(path string) bool {
	return project.KindOf(path) == project.Behavior &&
		doc.Open(path, r.content.File(path).Data, r.content.Catalog).RefersTo(project.NamesEntityVar, r.from)
}

func (r varRename) spawns(prefab string) bool { return r.declaring[prefabBehavior(r.content, prefab)] }

func (r varRename) rewrite(path string, data []byte) []byte {
	switch project.KindOf(path) {
	case project.Behavior:
		d := doc.Open(path, data, r.content.Catalog)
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

// renameOutsideUses changes the nodes that set or read the var on another entity.
func (r varRename) renameOutsideUses(d *doc.Doc) {
	if !r.ambiguous {
		d.RenameReferences(project.NamesEntityVar, r.from, r.to)
	}
	for _, key := range d.Keys() {
		if n := d.Node(key); n.Binding("vars."+r.from) != nil && r.spawns(n.Text("prefab_id")) {
			d.RenameInput(key, "vars."+r.from, "vars."+r.to)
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
		if r.declaring[behavior] {
			node.Value = renamedValues(node.Value, n.Op, ops.NamesVar, map[string]string{r.from: r.to})
		}
		return node
	})
	if !r.declaring[behavior] {
		return components
	}
	if vars := components.Get("behavior_graph", "vars"); vars != nil {
		components = components.WithPath([]string{"behavior_graph", "vars"}, renamedKey(vars, r.from, r.to))
	}
	if text := source.TextOf(components.Get("text", "text")); r.from != "value" && strings.Contains(text, "{"+r.from+"}") {
		components = components.WithPath([]string{"text", "text"}, source.NewString(strings.ReplaceAll(text, "{"+r.from+"}", "{"+r.to+"}")))
	}
	return components
}
