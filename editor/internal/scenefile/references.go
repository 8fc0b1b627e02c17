package scenefile

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// A reference is one of an entity's values that names another entity.
type reference struct {
	keys []string // under "components"
	name string
}

// renameReferences updates the cameras, starting vars and overrides in this file that refer to an
// entity or its descendants, including those inherited from a prefab. Call it before the entity's name changes.
func (f *File) renameReferences(content *project.Content, from, to string) error {
	f.renamed = append(f.renamed, [2]string{from, to})
	specs, renamed := f.specs(content), map[string]string{}
	exists := map[heap.Handle]bool{}
	for _, spec := range specs {
		exists[spec.Name] = true
		if spec.Name != heap.HandleOf(from) {
			continue
		}
		for _, moved := range content.Subtree(spec) {
			name := content.Names.Text(moved.Name)
			renamed[name] = to + name[len(from):]
		}
	}
	newName := func(name string) string {
		if now, ok := renamed[name]; ok {
			return now
		}
		return name
	}
	for _, spec := range specs {
		owner := content.Names.Text(spec.Name)
		for _, ref := range references(content, spec) {
			scope := scopeOf(content, spec, ref.name, exists)
			name := newName(ref.name)
			if scope != "" {
				name = newName(scope + "/" + ref.name)
				if prefix := newName(scope) + "/"; strings.HasPrefix(newName(owner)+"/", prefix) {
					name = strings.TrimPrefix(name, prefix)
				}
			}
			if name == ref.name || spec.File != f.Path {
				continue
			}
			if err := f.Set(owner, ref.keys, source.NewString(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// scopeOf returns the entity or ancestor from which a name is the path to a descendant, or "" for a full name.
func scopeOf(content *project.Content, from *project.Spec, name string, exists map[heap.Handle]bool) string {
	for ; from != nil; from = from.Parent {
		if scope := content.Names.Text(from.Name); exists[heap.HandleOf(scope+"/"+name)] {
			return scope
		}
	}
	return ""
}

func references(content *project.Content, spec *project.Spec) (all []reference) {
	for c := range spec.Components.Types() {
		for _, field := range c.Fields {
			if field.Names == project.NamesEntity {
				all = append(all, reference{[]string{c.Name, field.Name}, field.JSON(spec.Components, content.Names).Text})
			}
		}
	}
	if spec.Setup != nil {
		all = append(all, behaviorReferences(spec)...)
	}
	return slices.DeleteFunc(all, func(r reference) bool { return r.name == "" })
}

func behaviorReferences(spec *project.Spec) (all []reference) {
	program := spec.Setup.Program
	for _, start := range spec.Setup.Vars {
		if start.Value.Type == types.Entity {
			all = append(all, reference{VarKeys(program.Vars[start.Var].Name), start.Value.Text})
		}
	}
	for _, node := range spec.Overrides.Members() {
		if n := program.Node(node.Key); n != nil {
			for _, in := range n.In {
				if in.Type == types.Entity {
					all = append(all, reference{OverrideKeys(node.Key, in.Name), source.TextOf(node.Value.Get(in.Name))})
				}
			}
		}
	}
	return all
}
