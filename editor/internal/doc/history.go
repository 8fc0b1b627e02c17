package doc

import (
	"bytes"
	"slices"

	"pinwheel/internal/behavior/interp"

	"pinwheel/editor/internal/history"
)

// A Change is what an edit does to another file.
type Change = history.Change

// Effects is the part of an edit that lies outside this file. The caller applies it.
type Effects struct {
	Renames interp.Renames
	Changes []Change
}

// An openStep is an undo step that more edits may still join.
type openStep struct {
	gesture         string
	text, canonical []byte        // before the first edit
	recorded        *history.Step // nil while the edits add up to nothing
	Effects
}

// SetText replaces the whole file. It records no undo step, since the workspace calls it to apply one.
func (d *Doc) SetText(text []byte) {
	d.open, d.latest = nil, nil
	if !bytes.Equal(text, d.text) {
		d.load(text)
	}
}

// Together makes the edits one undo step.
func (d *Doc) Together(edits func()) { d.Gesture("", true, edits) }

// Gesture is Together over several frames, as for a dragged value. Consecutive calls with one name
// make one step, which ends with the call that is done.
func (d *Doc) Gesture(name string, done bool, edits func()) {
	if d.depth > 0 {
		edits()
		return
	}
	if d.open == nil || d.open.gesture != name {
		d.open = &openStep{gesture: name, text: d.text, canonical: d.canonical}
	}
	before := d.graph
	d.depth++
	edits()
	d.depth--
	if d.graph != before {
		d.record(d.graph.Format())
	} else if d.unrecorded != nil {
		d.record(d.unrecorded)
	}
	d.unrecorded = nil
	if done {
		d.open = nil
		d.replaceChangedGraph()
	}
}

// Amend adds edits to the step just made. It does nothing if the file has since been undone, redone, replaced or saved.
func (d *Doc) Amend(edits func()) {
	if d.latest == nil {
		return
	}
	ongoing := d.open
	d.open = d.latest
	d.Gesture(d.open.gesture, false, edits)
	d.open = ongoing
}

// LatestStep is the step that Amend would add to, or nil.
func (d *Doc) LatestStep() *history.Step {
	if d.latest == nil {
		return nil
	}
	return d.latest.recorded
}

// AddToLatestStep adds changes of other files to the LatestStep, which must exist. They stay in it if more edits join it.
func (d *Doc) AddToLatestStep(changes []Change) {
	d.latest.Changes = append(d.latest.Changes, changes...)
	d.latest.recorded.Changes = append(d.latest.recorded.Changes, changes...)
}

// record takes the graph's canonical text, and replaces the open step in the history.
func (d *Doc) record(canonical []byte) {
	open := d.open
	if bytes.Equal(canonical, d.canonical) {
		return
	}
	d.History.Retract(open.recorded)
	if bytes.Equal(canonical, open.canonical) {
		open.recorded, d.latest = nil, nil
		d.setText(open.text, canonical)
		return
	}
	own := Change{Path: d.File, Before: open.text, After: canonical}
	open.recorded = &history.Step{Changes: append([]Change{own}, open.Changes...), Renames: open.Renames}
	d.History.Add(open.recorded)
	d.latest = open
	d.setText(canonical, canonical)
}

// CanUndo reports whether there is a step to undo.
func (d *Doc) CanUndo() bool { return d.History.CanUndo(d.File) }

// CanRedo reports whether there is a step to redo.
func (d *Doc) CanRedo() bool { return d.History.CanRedo(d.File) }

// Undo reverts the latest step, if any, of a document that is in no workspace. It returns the step's effects, inverted.
func (d *Doc) Undo() Effects { return d.apply(d.History.Undo(d.File)) }

// Redo repeats the step last undone, if any, in a document that is in no workspace. It returns the step's effects.
func (d *Doc) Redo() Effects { return d.apply(d.History.Redo(d.File)) }

func (d *Doc) apply(m history.Move, ok bool) Effects {
	if !ok {
		return Effects{}
	}
	d.SetText(m.Changes[0].After)
	return Effects{Renames: m.Renames, Changes: slices.Clone(m.Changes[1:])}
}
