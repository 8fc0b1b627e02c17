package workspace

import (
	"slices"

	"pinwheel/internal/game/project"
)

// Plays lists the project's play files, in order. The game does not load them and nothing watches
// them, so this reads the disk, and brings those that are open here up to date.
func (w *Workspace) Plays() []string {
	paths := w.store.Plays()
	for _, f := range w.all() {
		if project.IsPlay(f.Path) {
			w.compareWithDisk(f)
			paths = append(paths, f.Path)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return w.files[path] != nil && w.Bytes(path) == nil })
}

// Writes counts the times that the workspace has written to the project. Plays may differ after each.
func (w *Workspace) Writes() int { return w.writes }

// Paths lists every file of the project: those that the game loads, and then the play files.
func (w *Workspace) Paths() []string {
	return append(slices.DeleteFunc(slices.Clone(w.session.Content().Paths()), project.IsPlay), w.Plays()...)
}

// readPlay returns a play file as it is on disk, or nil.
func (w *Workspace) readPlay(path string) []byte {
	data, err := w.store.Read(path)
	if err != nil {
		return nil
	}
	return nonNil(data)
}
