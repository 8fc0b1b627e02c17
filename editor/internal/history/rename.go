package history

import (
	"slices"

	"pinwheel/internal/game/project"
)

// A Rewrite returns a file's content as it must be after some rename, which may be unchanged.
type Rewrite func(path string, data []byte) []byte

func (c *Change) rewrite(r Rewrite) {
	if c.Before != nil {
		c.Before = r(c.Path, c.Before)
	}
	if c.After != nil {
		c.After = r(c.Path, c.After)
	}
}

// FollowRename applies the rename of a node, a var or another name to the stored versions, so that undoing
// another step does not bring the old name back. Pass the zero Move for a rename that is new.
//
// A rename belongs to the behaviors that it changes, so their other steps are reached in order
// and need no rewriting, except for those that the move skipped.
func (h *History) FollowRename(m Move, r Rewrite) {
	for _, s := range slices.Concat(h.done, h.undone) {
		for i, c := range s.Changes {
			outOfOrder := slices.Contains(m.skipped, s) && m.belongsTo(c.Path)
			if outOfOrder || s != m.Step && project.KindOf(s.Changes[0].Path) != project.Behavior {
				s.Changes[i].rewrite(r)
			}
		}
	}
}

// RenameFile gives a file's steps to its new path, and rewrites the references in every stored version.
func (h *History) RenameFile(from, to string, r Rewrite) {
	h.Forget(to)
	follow := func(path *string) {
		if *path == from {
			*path = to
		}
	}
	for _, s := range slices.Concat(h.done, h.undone) {
		follow(&s.Renames.File)
		for i := range s.owners {
			follow(&s.owners[i])
		}
		for i := range s.Changes {
			s.Changes[i].rewrite(r)
			follow(&s.Changes[i].Path)
		}
	}
}
