// Package doc is an open behavior file, and every edit that can be made to it.
//
// Each edit is one undo step, unless [Doc.Together] or [Doc.Gesture] joins it
// to others. An edit that changes nothing makes no step. Nodes are named by
// key, which is the id, except that a repeated or empty id gets a key of its
// own so that the node can still be shown, renamed and deleted.
package doc

import (
	"bytes"
	"errors"

	"pinwheel/internal/behavior/ops"

	"pinwheel/editor/internal/history"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// ErrReadOnly refuses an edit to a file that could not be read in full.
var ErrReadOnly = errors.New("this file is not well formed, so it is read-only until that is fixed in a text editor")

// A Doc is one open file.
type Doc struct {
	File    string
	Project Project          // shapes the pins that depend on other files; may be nil
	History *history.History // records the edits; a workspace replaces it with the one that its files share

	catalog  *ops.Catalog
	graph    *graph.Document
	problems source.Problems
	index    *index // nil until asked for

	text, canonical []byte
	revision, logic int

	open   *openStep
	latest *openStep // of the step that the last change made, if that was an edit
	depth  int       // of nested Togethers

	changedInPlace *graph.Document // by the gesture that is going on; may be nil
	unrecorded     []byte          // the canonical text, if a change in place is yet to be recorded
}

// Open reads a file. One that cannot be read in full opens read-only.
func Open(file string, data []byte, catalog *ops.Catalog) *Doc {
	d := &Doc{File: file, History: &history.History{}, catalog: catalog}
	d.load(data)
	return d
}

// Blank is the text of a new file.
func Blank(name string) []byte { return (&graph.Document{Name: name}).Format() }

func (d *Doc) load(text []byte) {
	d.graph, d.problems = graph.Parse(d.File, text)
	if d.graph == nil {
		d.graph = &graph.Document{}
	}
	d.index, d.latest = nil, nil
	d.setText(text, d.graph.Format())
}

// setText records the file's new text and its canonical form, and advances the revisions.
func (d *Doc) setText(text, canonical []byte) {
	if d.unrecorded != nil || !bytes.Equal(logicOf(canonical), logicOf(d.canonical)) || len(d.problems) > 0 {
		d.logic++
	}
	d.revision++
	d.text, d.canonical = text, canonical
}

// logicOf is canonical text up to the editor's section, which comes last.
func logicOf(canonical []byte) []byte {
	logic, _, _ := bytes.Cut(canonical, []byte(",\n  \"editor\": "))
	return bytes.TrimSuffix(logic, []byte("\n}\n"))
}

// Graph is the current content. The caller must not change it, and edits replace it with a new one.
// Only while a number is dragged in a large file does that change in place, until the gesture is done.
// Its lines and columns may be stale, so compile from Bytes.
func (d *Doc) Graph() *graph.Document { return d.graph }

// Catalog is the ops that the file may use.
func (d *Doc) Catalog() *ops.Catalog { return d.catalog }

// Problems lists the syntax and structure errors that make the file read-only.
func (d *Doc) Problems() source.Problems { return d.problems }

// ReadOnly reports whether edits do nothing.
func (d *Doc) ReadOnly() bool { return d.WhyReadOnly() != nil }

// WhyReadOnly returns ErrReadOnly if writing the file back would lose content, or else why its history is frozen, or nil.
func (d *Doc) WhyReadOnly() error {
	if len(d.problems) > 0 {
		return ErrReadOnly
	}
	return d.History.Frozen
}

// Bytes is the text to save: as it was opened, until an edit makes it canonical.
func (d *Doc) Bytes() []byte { return d.text }

// MarkSaved closes the current undo step, so that undo can return to exactly what was saved.
func (d *Doc) MarkSaved() { d.open, d.latest = nil, nil }

// Revision rises with every change, undo and redo.
func (d *Doc) Revision() int { return d.revision }

// LogicRevision is like Revision, but ignores changes to positions and comment frames.
func (d *Doc) LogicRevision() int { return d.logic }

// change applies edit to a copy of the graph. While edit runs, d's methods still see the old graph.
func (d *Doc) change(edit func(g *graph.Document)) {
	if d.ReadOnly() {
		return
	}
	d.Together(func() {
		g := d.graph.Clone()
		edit(g)
		d.graph, d.index = g, nil
	})
}

// changeNode applies edit to a copy of one node.
func (d *Doc) changeNode(key string, edit func(n *graph.Node)) {
	index, exists := d.lookup().byKey[key]
	if !exists || d.ReadOnly() {
		return
	}
	edited := d.graph.Nodes[index].Clone()
	edit(&edited)
	if d.mayChangeInPlace() && d.graph.Nodes[index].AlikeButForNumbers(&edited) {
		d.setNodeInPlace(index, &edited)
		return
	}
	d.change(func(g *graph.Document) { g.Nodes[index] = edited })
}
