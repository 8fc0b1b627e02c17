package workspace

import (
	"fmt"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

// historyBudget is the bytes that one file's undo steps may hold, since each has whole versions.
const historyBudget = 128 << 20

// A step is one gesture on a scene, a prefab or a map. It belongs to the first file that it changes.
type step struct {
	label   string
	changes []doc.Change
}

// Edit changes files as one undo step of the first. While ongoing, the next
// call with the same label joins that step.
func (w *Workspace) Edit(label string, ongoing bool, changes ...project.Change) {
	if len(changes) == 0 {
		w.ongoing = nil
		return
	}
	owner := w.file(changes[0].Path)
	s, before := step{label: label}, owner.undo
	if last := len(before) - 1; w.ongoing == owner && last >= 0 && before[last].label == label {
		s.changes, before = before[last].changes, before[:last]
	}
	for _, c := range changes {
		i := slices.IndexFunc(s.changes, func(old doc.Change) bool { return old.Path == c.Path })
		if i < 0 {
			i, s.changes = len(s.changes), append(s.changes, doc.Change{Path: c.Path, Before: w.Bytes(c.Path)})
		}
		s.changes[i].After = dataOf(c)
		w.link(owner, w.put(c.Path, dataOf(c)))
	}
	s.changes = slices.DeleteFunc(s.changes, func(c doc.Change) bool { return same(c.Before, c.After) })
	owner.undo, w.ongoing, w.working = before, nil, owner
	if len(s.changes) > 0 && owner.Doc == nil {
		owner.undo, owner.redo = withinBudget(append(before, s)), nil
		if ongoing {
			w.ongoing = owner
		}
	}
	w.load(vm.Renames{})
}

func withinBudget(steps []step) []step {
	size := 0
	for i, s := range slices.Backward(steps) {
		for _, c := range s.changes {
			size += len(c.Before)
		}
		if size > historyBudget && i < len(steps)-1 {
			return slices.Delete(steps, 0, i+1)
		}
	}
	return steps
}

// replace gives a file other bytes as an undo step of its own.
func (f *File) replace(label string, data []byte) {
	if f.Doc == nil && !same(f.text, data) {
		f.undo, f.redo = withinBudget(append(f.undo, step{label, []doc.Change{{Path: f.Path, Before: f.text, After: data}}})), nil
	}
	f.set(data)
}

// link notes that two files only make sense together, and so are saved together.
func (w *Workspace) link(a, b *File) {
	if a != b {
		a.companions[b], b.companions[a] = true, true
	}
}

// SaveTogether makes two files companions until they are next saved.
func (w *Workspace) SaveTogether(a, b string) { w.link(w.file(a), w.file(b)) }

// Working is the file last worked in, or nil.
func (w *Workspace) Working() *File { return w.working }

// WorkIn makes a file the one that Undo and Redo act on.
func (w *Workspace) WorkIn(f *File) { w.working = f }

// CanUndo reports whether there is a step to undo. A nil File has none.
func (f *File) CanUndo() bool {
	return f != nil && (len(f.undo) > 0 || f.Doc != nil && f.Doc.CanUndo())
}

// CanRedo reports whether there is a step to redo. A nil File has none.
func (f *File) CanRedo() bool {
	return f != nil && (len(f.redo) > 0 || f.Doc != nil && f.Doc.CanRedo())
}

// Undo takes back the last step of the file worked in.
func (w *Workspace) Undo() {
	if w.working.CanUndo() {
		w.undo(w.working)
	}
}

func (w *Workspace) undo(f *File) {
	if f.Doc != nil {
		if f.gone() {
			f.goneAt = 0
			return
		}
		w.Apply(f, f.Doc.Undo())
		return
	}
	s := f.undo[len(f.undo)-1]
	f.undo, f.redo = f.undo[:len(f.undo)-1], append(f.redo, s)
	var back []doc.Change
	for _, c := range s.changes {
		back = append(back, doc.Change{Path: c.Path, Before: c.After, After: c.Before})
	}
	w.Apply(f, doc.Effects{Changes: back})
}

// Redo repeats the last step undone in the file worked in.
func (w *Workspace) Redo() {
	if w.working.CanRedo() {
		w.redo(w.working)
	}
}

func (w *Workspace) redo(f *File) {
	if f.Doc != nil {
		w.Apply(f, f.Doc.Redo())
		return
	}
	s := f.redo[len(f.redo)-1]
	f.undo, f.redo = append(f.undo, s), f.redo[:len(f.redo)-1]
	w.Apply(f, doc.Effects{Changes: s.changes})
}

// Apply carries out what a step of one file means for the others. A file that
// has been edited since the step keeps those edits: a rename is worked out
// again for it, and any other change passes it by.
func (w *Workspace) Apply(owner *File, e doc.Effects) {
	w.ongoing = nil
	exact := map[string][]byte{}
	for _, c := range e.Changes {
		if c.Path == owner.Path || same(w.Bytes(c.Path), c.Before) {
			exact[c.Path] = c.After
		} else if e.Renames.File == "" {
			w.notes = append(w.notes, fmt.Sprintf("%s has been edited since, so it stays as it is.", c.Path))
		}
	}
	if e.Renames.File != "" {
		e.Renames.File = owner.Path // the file may have a new name since
		rewrite := w.following(e.Renames)
		for _, c := range w.rewritten(rewrite, owner.Path) {
			if _, ok := exact[c.Path]; !ok {
				exact[c.Path] = c.After
				e.Changes = append(slices.Clip(e.Changes), c)
			}
		}
		w.rewriteHistory(rewrite)
	}
	for _, c := range e.Changes {
		if data, ok := exact[c.Path]; ok {
			w.link(owner, w.put(c.Path, data))
		}
	}
	w.load(e.Renames)
}

// A rewrite gives a file as it must be after some rename, or the same bytes.
type rewrite func(path string, data []byte) []byte

// rewritten is what a rewrite changes, in all files but one.
func (w *Workspace) rewritten(r rewrite, except string) (changes []doc.Change) {
	for _, path := range w.session.Content().Paths() {
		if before := w.Bytes(path); path != except && before != nil {
			if after := r(path, before); !same(before, after) {
				changes = append(changes, doc.Change{Path: path, Before: before, After: after})
			}
		}
	}
	return changes
}

// rewriteHistory keeps an undo in a scene from bringing an old name back.
func (w *Workspace) rewriteHistory(r rewrite) {
	for _, f := range w.files {
		for _, s := range slices.Concat(f.undo, f.redo) {
			for i, c := range s.changes {
				if c.Before != nil {
					s.changes[i].Before = r(c.Path, c.Before)
				}
				if c.After != nil {
					s.changes[i].After = r(c.Path, c.After)
				}
			}
		}
	}
}
