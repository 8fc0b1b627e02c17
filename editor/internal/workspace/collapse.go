package workspace

import (
	"bytes"
	"slices"

	"pinwheel/editor/internal/refactor"
	"pinwheel/internal/game/project"
)

// PlanSubtree works out how a selection would collapse into a file of its own, or says why it cannot.
func (w *Workspace) PlanSubtree(f *File, keys []string) (*refactor.Collapse, error) {
	w.Sync()
	return refactor.PlanCollapse(f.Doc, keys, func(name string) bool { return w.mayUseVar(f, name) })
}

// mayUseVar reports whether anything but an entity's own nodes in f may use a var by name. A text
// or a script has no quotes around it, so any mention in another file counts.
func (w *Workspace) mayUseVar(f *File, name string) bool {
	mentions := func(path string) bool { return path != f.Path && bytes.Contains(w.Bytes(path), []byte(name)) }
	setsOnSpawn := func(key string) bool { return f.Doc.Node(key).Binding("vars."+name) != nil }
	return slices.ContainsFunc(w.Paths(), mentions) ||
		f.Doc.RefersTo(project.NamesEntityVar, name) || slices.ContainsFunc(f.Doc.Keys(), setsOnSpawn)
}

// MakeSubtree moves a selection to a new file, and leaves a Subtree in its place. The overrides of
// its nodes follow them. It returns the Subtree's id.
func (w *Workspace) MakeSubtree(f *File, keys []string, path string) (string, error) {
	if err := w.CanCreate(path); err != nil {
		return "", err
	}
	plan, err := w.PlanSubtree(f, keys)
	if err != nil {
		return "", err
	}
	id, others := plan.SubtreeID(path), w.changesFrom(w.nodeRename(f.Path, plan.Renames(path)), f.Path)
	w.applyEffects(f, plan.Apply(path, project.AssetRef(path), others...))
	return id, nil
}
