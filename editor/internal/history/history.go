// Package history is the editor's undo history: one list of steps for all the files of a project.
//
// A step holds whole versions of each file that it changes, and it belongs to some of those files:
// the one that was edited, and any other behavior that changed with it. Undo in a file takes the
// latest step that belongs to that file, so it may skip later steps in other files.
//
// The history changes no file. Undo and Redo return the step for the caller to apply.
package history

import (
	"slices"

	"pinwheel/internal/behavior/interp"

	"pinwheel/internal/game/project"
)

// budget is how many bytes of old versions the steps of one file may hold.
const budget = 128 << 20

// A Change is two versions of a file. Nil bytes mean that the file does not exist.
type Change struct {
	Path          string
	Before, After []byte
}

// A Step is one undoable edit.
type Step struct {
	Changes []Change       // the first is of the file that the user edited
	Renames interp.Renames // for the running game, so that it keeps the state of what was renamed

	// Rewrite and Unrewrite are set if the step renames something that belongs to no behavior, such as a tag.
	// They apply it to any version of any file, and take it back.
	Rewrite, Unrewrite Rewrite

	// OnDisk is set if the step only creates files, or only deletes them. Such a step reaches the disk
	// at once. While its files are deleted, OnDisk has what the disk held for each.
	OnDisk map[string][]byte
	// OtherPath is set if the step renames its file, and is the path that the file does not have now.
	OtherPath string

	owners    []string // the files in which it can be undone
	discarded []*Step  // the redo steps that adding it removed, for Retract
}

// IsFileOperation reports whether the step creates, deletes or renames files, rather than edits them.
func (s *Step) IsFileOperation() bool { return s.OnDisk != nil || s.OtherPath != "" }

func (s *Step) belongsTo(path string) bool { return slices.Contains(s.owners, path) }

func (s *Step) belongsToAny(paths []string) bool { return slices.ContainsFunc(paths, s.belongsTo) }

// invert turns the step into its opposite.
func (s *Step) invert() {
	changes := make([]Change, len(s.Changes))
	for i, c := range s.Changes {
		changes[i] = Change{Path: c.Path, Before: c.After, After: c.Before}
	}
	s.Changes, s.Rewrite, s.Unrewrite = changes, s.Unrewrite, s.Rewrite
	s.Renames = interp.Renames{File: s.Renames.File, Nodes: inverted(s.Renames.Nodes), Vars: inverted(s.Renames.Vars)}
}

func inverted(names map[string]string) map[string]string {
	if names == nil {
		return nil
	}
	back := make(map[string]string, len(names))
	for from, to := range names {
		back[to] = from
	}
	return back
}

// A History is the steps that can be undone and redone. The zero value is empty.
type History struct {
	// Frozen, while it is set, says why no edit may be made. No step is then added, undone or redone.
	Frozen error

	// Both are oldest first. A step is stored in the direction in which it was last applied.
	done, undone []*Step
}

// Add records a step that has been applied. Its files can no longer redo anything.
func (h *History) Add(s *Step) {
	if h.Frozen != nil {
		return
	}
	for i, c := range s.Changes {
		if i == 0 || project.KindOf(c.Path) == project.Behavior && c.Before != nil && c.After != nil {
			s.owners = append(s.owners, c.Path)
		}
	}
	// A redo step starts from the result of those undone after it, so it is discarded with them.
	stale := slices.Clone(s.owners)
	for _, undone := range slices.Backward(h.undone) {
		if undone.belongsToAny(stale) {
			s.discarded = append(s.discarded, undone)
			stale = append(stale, undone.owners...)
			slices.Sort(stale)
			stale = slices.Compact(stale)
		}
	}
	slices.Reverse(s.discarded)
	h.undone = slices.DeleteFunc(h.undone, func(undone *Step) bool { return undone.belongsToAny(stale) })
	if i := latest(h.done, s.owners[0]); i >= 0 {
		h.done[i].discarded = nil
	}
	h.done = append(h.done, s)
	h.keepWithinBudget(s.owners[0])
}

// keepWithinBudget forgets a file's oldest steps, but never its latest.
func (h *History) keepWithinBudget(path string) {
	size := 0
	for i, s := range slices.Backward(h.done) {
		if !s.belongsTo(path) {
			continue
		}
		for _, c := range s.Changes {
			size += len(c.Before)
		}
		if size > budget && i < len(h.done)-1 {
			h.done = append(disown(h.done[:i+1], path), h.done[i+1:]...)
			return
		}
	}
}

// Retract removes a file's latest step as if it had never been added. A drag retracts its step
// in each frame and adds a longer one. Retracting nil does nothing.
func (h *History) Retract(s *Step) {
	if i := slices.Index(h.done, s); i >= 0 {
		h.done = slices.Delete(h.done, i, i+1)
		h.undone = append(h.undone, s.discarded...)
	}
}

// latest is the index of the last step that belongs to a file, or -1.
func latest(steps []*Step, path string) int {
	for i, s := range slices.Backward(steps) {
		if s.belongsTo(path) {
			return i
		}
	}
	return -1
}

// CanUndo reports whether a file has a step to undo.
func (h *History) CanUndo(path string) bool { return h.Frozen == nil && latest(h.done, path) >= 0 }

// CanRedo reports whether a file has a step to redo.
func (h *History) CanRedo(path string) bool { return h.Frozen == nil && latest(h.undone, path) >= 0 }

// NextUndo is the step that Undo would take, or nil.
func (h *History) NextUndo(path string) *Step {
	if i := latest(h.done, path); i >= 0 {
		return h.done[i]
	}
	return nil
}

// A Move is a step to apply, from Before to After. If the caller has to apply other changes than
// the step's, it stores those in Changes, so that the opposite move reverts what really happened.
type Move struct {
	*Step
	skipped []*Step // the later steps of other files
}

// Undo moves a file's latest step to the redo list. It reports false if there is none.
func (h *History) Undo(path string) (Move, bool) { return h.move(&h.done, &h.undone, path) }

// Redo moves the step last undone in a file back to the undo list. It reports false if there is none.
func (h *History) Redo(path string) (Move, bool) { return h.move(&h.undone, &h.done, path) }

func (h *History) move(from, to *[]*Step, path string) (Move, bool) {
	i := latest(*from, path)
	if i < 0 || h.Frozen != nil {
		return Move{}, false
	}
	m := Move{Step: (*from)[i], skipped: slices.Clone((*from)[i+1:])}
	*from = slices.Delete(*from, i, i+1)
	*to = append(*to, m.Step)
	m.discarded = nil
	m.invert()
	return m, true
}

// Forget leaves a file with nothing to undo or redo.
func (h *History) Forget(path string) {
	h.done, h.undone = disown(h.done, path), disown(h.undone, path)
}

// ForgetFileOperations leaves a file with only its edits to undo or redo.
func (h *History) ForgetFileOperations(path string) {
	isOperation := func(s *Step) bool { return s.IsFileOperation() && s.belongsTo(path) }
	h.done, h.undone = slices.DeleteFunc(h.done, isOperation), slices.DeleteFunc(h.undone, isOperation)
}

// disown takes steps away from a file, and drops those that then belong to none.
func disown(steps []*Step, path string) []*Step {
	for _, s := range steps {
		s.owners = slices.DeleteFunc(s.owners, func(owner string) bool { return owner == path })
	}
	return slices.DeleteFunc(steps, func(s *Step) bool { return len(s.owners) == 0 })
}
