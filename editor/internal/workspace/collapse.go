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
	return refactor.PlanCollapse(f.Doc, keys, func(name string) bool {
		// A text's {name} and a script's self.name are not in quotes, so any mention counts.
		return slices.ContainsFunc(w.session.Content().Paths(), func(path string) bool {
			return path != f.Path && bytes.Contains(w.Bytes(path), []byte(name))
		}) || f.Doc.RefersTo(project.NamesEntityVar, name) || slices.ContainsFunc(f.Doc.Keys(), func(key string) bool {
			return f.Doc.Node(key).Binding("vars."+name) != nil
		})
	})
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
