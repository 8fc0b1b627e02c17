package workspace

import "pinwheel/internal/game/project"

// Import writes files to disk. The new ones are one undo step, and those that replace others are another. Each replaced file is backed up.
func (w *Workspace) Import(files ...project.Change) error {
	if w.store.ReadOnly() {
		return project.ErrReadOnly
	}
	var added, replacing []project.Change
	for _, c := range files {
		if old := w.Bytes(c.Path); old == nil {
			added = append(added, c)
		} else {
			w.backUp(c.Path, old)
			replacing = append(replacing, c)
		}
	}
	if err := w.Add(added...); err != nil || len(replacing) == 0 {
		return err
	}
	w.Edit("Import", false, replacing...)
	return w.Save(w.active)
}
