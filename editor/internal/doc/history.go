package doc

import (
	"bytes"
	"slices"

	"pinwheel/internal/behavior/vm"
)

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
