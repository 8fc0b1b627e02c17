package workspace

import (
	"fmt"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/history"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// A gesture is an undo step that later calls of Edit may extend.
type gesture struct {
	label string
	step  *history.Step
}

// Edit changes files as one undo step, which belongs to the first. While ongoing is true, the
// next call with the same label and the same first file extends that step.
func (w *Workspace) Edit(label string, ongoing bool, changes ...project.Change) {
	w.record(label, ongoing, changes)
	w.load(interp.Renames{})
}

// record is Edit without loading the result.
func (w *Workspace) record(label string, ongoing bool, changes []project.Change) {
	previous := w.gesture
	w.gesture = gesture{}
	if len(changes) == 0 {
		return
	}
	owner, step := w.file(changes[0].Path), &history.Step{}
	if previous.step != nil && previous.label == label && previous.step.Changes[0].Path == owner.Path {
		w.history.Retract(previous.step)
		step.Changes = previous.step.Changes
	}
	for _, c := range changes {
		i := slices.IndexFunc(step.Changes, func(old history.Change) bool { return old.Path == c.Path })
		if i < 0 {
			i = len(step.Changes)
			step.Changes = append(step.Changes, history.Change{Path: c.Path, Before: w.Bytes(c.Path)})
		}
		step.Changes[i].After = dataOf(c)
		saveTogether(owner, w.put(c.Path, dataOf(c)))
	}
	if slices.ContainsFunc(step.Changes, func(c history.Change) bool { return !same(c.Before, c.After) }) {
		w.history.Add(step)
		if ongoing {
			w.gesture = gesture{label, step}
		}
	}
	w.active = owner
}

// replace gives a file other content as an undo step of its own.
func (w *Workspace) replace(f *File, data []byte) {
	if before := f.Bytes(); !same(before, data) {
		w.history.Add(&history.Step{Changes: []history.Change{{Path: f.Path, Before: before, After: data}}})
	}
	w.gesture = gesture{}
	f.set(data)
}

// applyEffects finishes an edit that a behavior's Doc has made and recorded, in the other files and the game.
func (w *Workspace) applyEffects(edited *File, e doc.Effects) {
	if e.Renames.File != "" {
		w.history.FollowRename(history.Move{}, w.rewriteFor(e.Renames))
	}
	w.apply(edited, e.Changes, e.Renames)
}

func (w *Workspace) apply(edited *File, changes []history.Change, renames interp.Renames) {
	w.gesture = gesture{}
	for _, c := range changes {
		saveTogether(edited, w.put(c.Path, c.After))
	}
	w.load(renames)
}

// Active is the file that was last opened or edited, or nil. Undo and Redo act on it.
func (w *Workspace) Active() *File { return w.active }

// SetActive makes a file the one that Undo and Redo act on.
func (w *Workspace) SetActive(f *File) { w.active = f }

// CanUndo reports whether there is a step to undo. A nil File has none.
func (f *File) CanUndo() bool { return f != nil && f.history.CanUndo(f.Path) }

// UndoesFileOperation reports whether Undo would create, delete or rename the file, which may be nil.
func (f *File) UndoesFileOperation() bool {
	return f.CanUndo() && f.history.NextUndo(f.Path).IsFileOperation()
}

// CanRedo reports whether there is a step to redo. A nil File has none.
func (f *File) CanRedo() bool { return f != nil && f.history.CanRedo(f.Path) }

// Undo reverts the active file's latest step, in every file that the step changed.
func (w *Workspace) Undo() { w.move(w.active, w.history.Undo, w.history.Redo) }

// Redo repeats the step last undone in the active file.
func (w *Workspace) Redo() { w.move(w.active, w.history.Redo, w.history.Undo) }

// move undoes or redoes a step of f. Another file that has been edited since the step keeps those
// edits: a rename is applied to its present content, and any other change to it is left out.
// If the disk refuses the step, putBack returns it to where take found it.
func (w *Workspace) move(f *File, take, putBack func(path string) (history.Move, bool)) {
	if f == nil {
		return
	}
	m, ok := take(f.Path)
	if !ok {
		return
	}
	if m.IsFileOperation() {
		if err := w.repeatFileOperation(f, m.Step); err != nil {
			putBack(f.Path)
			w.notices = append(w.notices, fmt.Sprintf("%s stays as it is: %v.", f.Path, err))
		}
		return
	}
	rewrite := m.Rewrite
	if m.Renames.File != "" {
		rewrite = w.rewriteFor(m.Renames)
	}
	var changes []history.Change
	for i, c := range m.Changes {
		now := w.Bytes(c.Path)
		switch {
		case c.Path == f.Path || same(now, c.Before):
		case rewrite != nil && now != nil:
			c = history.Change{Path: c.Path, Before: now, After: rewrite(c.Path, now)}
			m.Changes[i] = c
		default:
			w.notices = append(w.notices, fmt.Sprintf("%s has been edited since, so it stays as it is.", c.Path))
			continue
		}
		changes = append(changes, c)
	}
	if rewrite != nil {
		// A file may have begun to use the name after the step was made.
		for _, c := range w.changesFrom(rewrite, f.Path) {
			if !slices.ContainsFunc(changes, func(known history.Change) bool { return known.Path == c.Path }) {
				changes = append(changes, c)
			}
		}
		w.history.FollowRename(m, rewrite)
	}
	w.apply(f, changes, m.Renames)
}

// changesFrom is what a rewrite would change, in every file but one.
func (w *Workspace) changesFrom(rewrite history.Rewrite, except string) (changes []history.Change) {
	for _, path := range w.Paths() {
		before := w.Bytes(path)
		if path == except || before == nil {
			continue
		}
		if after := rewrite(path, before); !same(before, after) {
			changes = append(changes, history.Change{Path: path, Before: before, After: after})
		}
	}
	return changes
}
