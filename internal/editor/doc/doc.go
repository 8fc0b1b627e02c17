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
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// ErrReadOnly refuses an edit to a file that could not be read in full.
var ErrReadOnly = errors.New("this file has faults of form, so it is read-only until they are fixed in a text editor")

// A Doc is one open file and its undo history.
type Doc struct {
	File    string
	Project vm.Project // shapes the pins that depend on other files; may be nil

	catalog  *vm.Catalog
	graph    *graph.Document
	problems source.Problems
	index    *index // nil until asked for

	text, canonical, saved []byte
	dirty                  bool
	revision, logic        int

	undo, redo []step
	open       *opening
	latest     *opening // of the step that the last change made, if that was an edit
	depth      int      // of nested Togethers
}

// A Change is what a step does to another file. Nil bytes mean no such file.
type Change struct {
	Path          string
	Before, After []byte
}

// Effects is what a step means beyond this file, for the caller to carry out.
type Effects struct {
	Renames vm.Renames
	Changes []Change
}

// A step replaces one stretch of the text, so history costs what was changed.
type step struct {
	at            int
	before, after []byte
	Effects
}

// An opening is where the latest step began, while more may join it.
type opening struct {
	gesture         string
	text, canonical []byte
	redo            []step
	steps           int
	Effects
}

// Open reads a file. One that cannot be read in full opens read-only.
func Open(file string, data []byte, catalog *vm.Catalog) *Doc {
	d := &Doc{File: file, catalog: catalog, saved: data}
	d.load(data)
	return d
}

// Blank is the text of a new file.
func Blank(name string) []byte { return (&graph.Document{Name: name}).Format() }

func (d *Doc) load(text []byte) {
	if d.graph, d.problems = graph.Parse(d.File, text); d.graph == nil {
		d.graph = &graph.Document{}
	}
	d.index, d.latest = nil, nil
	d.show(text, d.graph.Format())
}

func (d *Doc) show(text, canonical []byte) {
	if !bytes.Equal(logicOf(canonical), logicOf(d.canonical)) || d.ReadOnly() {
		d.logic++
	}
	d.revision++
	d.text, d.canonical, d.dirty = text, canonical, !bytes.Equal(text, d.saved)
}

// logicOf is canonical text up to the editor's section, which comes last.
func logicOf(canonical []byte) []byte {
	logic, _, _ := bytes.Cut(canonical, []byte(",\n  \"editor\": "))
	return bytes.TrimSuffix(logic, []byte("\n}\n"))
}

// Graph is the content now. It must not be changed, and no edit changes it.
// Its lines and columns may be stale, so compile from Bytes.
func (d *Doc) Graph() *graph.Document { return d.graph }

// Catalog is the ops that the file may use.
func (d *Doc) Catalog() *vm.Catalog { return d.catalog }

// Problems is the faults of form that make the file read-only.
func (d *Doc) Problems() source.Problems { return d.problems }

// ReadOnly reports whether writing the file back would lose content. Edits then do nothing.
func (d *Doc) ReadOnly() bool { return len(d.problems) > 0 }

// Bytes is the text to save: as it was opened, until an edit makes it canonical.
func (d *Doc) Bytes() []byte { return d.text }

// Dirty reports whether Bytes differs from what was opened or last saved.
func (d *Doc) Dirty() bool { return d.dirty }

// MarkSaved notes that Bytes is on disk.
func (d *Doc) MarkSaved() { d.saved, d.dirty, d.open, d.latest = d.text, false, nil, nil }

// Revision rises with every change, undo and redo.
func (d *Doc) Revision() int { return d.revision }

// LogicRevision is Revision, less the changes to positions and comment frames.
func (d *Doc) LogicRevision() int { return d.logic }

// Replace takes other text as one step, such as a newer version from disk or recovered work.
func (d *Doc) Replace(text []byte) {
	if !bytes.Equal(text, d.text) {
		d.undo, d.redo, d.open = append(d.undo, difference(d.text, text)), nil, nil
		d.load(text)
	}
}

// Together makes the edits one step.
func (d *Doc) Together(edits func()) { d.Gesture("", true, edits) }

// Gesture is Together over several frames, as for a dragged value: calls in a
// row with one name are one step, up to the one that is done.
func (d *Doc) Gesture(name string, done bool, edits func()) {
	if d.depth > 0 {
		edits()
		return
	}
	if d.open == nil || d.open.gesture != name {
		d.open = &opening{gesture: name, text: d.text, canonical: d.canonical, redo: d.redo, steps: len(d.undo)}
	}
	before := d.graph
	d.depth++
	edits()
	d.depth--
	if d.graph != before {
		d.record()
	}
	if done {
		d.open = nil
	}
}

// Amend adds edits to the step just made. It does nothing if the file has since been undone, redone, replaced or saved.
func (d *Doc) Amend(edits func()) {
	if ongoing := d.open; d.latest != nil {
		d.open = d.latest
		d.Gesture(d.open.gesture, false, edits)
		d.open = ongoing
	}
}

func (d *Doc) record() {
	canonical, o := d.graph.Format(), d.open
	switch {
	case bytes.Equal(canonical, d.canonical):
	case bytes.Equal(canonical, o.canonical):
		d.undo, d.redo, d.latest = d.undo[:o.steps], o.redo, nil
		d.show(o.text, canonical)
	default:
		s := difference(o.text, canonical)
		s.Effects = o.Effects
		d.undo, d.redo, d.latest = append(d.undo[:o.steps], s), nil, o
		d.show(canonical, canonical)
	}
}

// change edits a copy of the graph. Meanwhile d still answers for the old one.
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

func (d *Doc) changeNode(key string, edit func(n *graph.Node)) {
	if i, ok := d.indexed().at[key]; ok {
		d.change(func(g *graph.Document) { edit(&g.Nodes[i]) })
	}
}

func difference(before, after []byte) step {
	start, end, most := 0, 0, min(len(before), len(after))
	for start < most && before[start] == after[start] {
		start++
	}
	for start+end < most && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	return step{at: start, before: bytes.Clone(before[start : len(before)-end]), after: bytes.Clone(after[start : len(after)-end])}
}

func (s step) inverse() step {
	back := step{at: s.at, before: s.after, after: s.before}
	back.Renames = vm.Renames{File: s.Renames.File, Nodes: inverted(s.Renames.Nodes), Vars: inverted(s.Renames.Vars)}
	for _, c := range slices.Backward(s.Changes) {
		back.Changes = append(back.Changes, Change{c.Path, c.After, c.Before})
	}
	return back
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

// CanUndo reports whether there is a step to undo.
func (d *Doc) CanUndo() bool { return len(d.undo) > 0 }

// CanRedo reports whether there is a step to redo.
func (d *Doc) CanRedo() bool { return len(d.redo) > 0 }

// Undo takes back the last step, if any, and returns its effects inverted.
func (d *Doc) Undo() Effects {
	if !d.CanUndo() {
		return Effects{}
	}
	s := d.undo[len(d.undo)-1]
	d.undo, d.redo = d.undo[:len(d.undo)-1], append(d.redo, s)
	return d.apply(s.inverse())
}

// Redo repeats the last step undone, if any, and returns its effects.
func (d *Doc) Redo() Effects {
	if !d.CanRedo() {
		return Effects{}
	}
	s := d.redo[len(d.redo)-1]
	d.undo, d.redo = append(d.undo, s), d.redo[:len(d.redo)-1]
	return d.apply(s)
}

func (d *Doc) apply(s step) Effects {
	d.open = nil
	d.load(slices.Concat(d.text[:s.at], s.after, d.text[s.at+len(s.before):]))
	return s.Effects
}
