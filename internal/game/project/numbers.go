package project

import (
	"maps"
	"sync"

	"pinwheel/internal/behavior/graph"
)

// This file spares a dragged value the parsing and compiling of its whole behavior in every frame.

// A numberEdit is the only change between two versions of a project, and is to a behavior's numbers.
type numberEdit struct {
	graph.NumberEdit
	file *File // the new version
}

// readNumberEdit returns nil if the changes are anything else.
func (c *Content) readNumberEdit(changes []Change) *numberEdit {
	if len(changes) != 1 {
		return nil
	}
	change, last := changes[0], c.files[changes[0].Path]
	if last == nil || last.doc == nil || len(last.Problems) > 0 || change.Removed || change.Err != nil || !change.alters(last) {
		return nil
	}
	edit, ok := last.goodDoc.FindNumberEdit(last.Data, change.Data)
	if !ok || edit.MayMove(change.Path, c.Problems) {
		return nil
	}
	f := *last
	f.Data = change.Data
	f.doc = sync.OnceValue(func() *graph.Document {
		doc, _ := graph.Parse(change.Path, change.Data) // It has no problems, as the last version had none.
		return doc
	})
	return &numberEdit{edit, &f}
}

// reuseNameChecks takes all that checkNames finds from the last version.
func (l *linker) reuseNameChecks() {
	l.typedListeners, l.unlistedSounds, l.nameProblems = l.last.typedListeners, l.last.unlistedSounds, l.last.nameProblems
	l.Problems = append(l.Problems, l.nameProblems...)
}

// updateBehavior follows a change to a behavior's file or to a subtree's. It compiles only if it cannot patch.
func (l *linker) updateBehavior(f *File, last *behavior) *behavior {
	if l.edit == nil {
		return l.compileBehavior(f, last.tunable, last)
	}
	b := &behavior{dependencies: maps.Clone(last.dependencies), tunable: last.tunable, view: l.newCompilerView()}
	b.dependencies[l.edit.file.Path] = l.edit.file
	b.view.askedForEntityVars = last.view.askedForEntityVars
	options := b.view.compileOptions(b.dependencies)
	options.Tunable = b.tunable
	b.current = last.current.WithNumbers(l.edit.file.Path, l.edit.NumberEdit, f.Doc, options)
	if b.current == nil {
		return l.compileBehavior(f, last.tunable, last)
	}
	b.good = last.good
	if b.current.Program != nil {
		b.good = b.current
	}
	return b
}
