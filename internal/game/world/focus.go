package world

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
)

// lastFocus says where the focus was, so that it can go to a neighbor when its entity disappears.
type lastFocus struct {
	Parent interp.Entity
	Order  int32
}

// keyRepeat is the direction that is held, and for how many frames.
type keyRepeat struct {
	Direction geom.Vec2
	Frames    int64
}

// Focus returns the button or the slider that the keyboard and the gamepad operate, or 0.
func (w *World) Focus() interp.Entity { return w.focus }

// canKeepFocus reports whether an entity can keep the focus. A button keeps it
// when it is disabled, so that pressing again cannot click a neighbor by mistake.
func (w *World) canKeepFocus(e interp.Entity) bool {
	if !w.takesInput(e) || w.Widget(e) == nil {
		return false
	}
	b := w.buttons.at(e.Slot())
	return b != nil && b.Action == 0 || w.sliders.at(e.Slot()) != nil
}

func (w *World) canTakeFocus(e interp.Entity) bool { return w.canKeepFocus(e) && !w.disabled(e) }

// listControls returns the buttons and sliders that pass a test, from the bottom up. It reuses its memory.
func (w *World) listControls(test func(*World, interp.Entity) bool) []interp.Entity {
	w.controls = append(append(w.controls[:0], w.buttons.owners...), w.sliders.owners...)
	w.controls = slices.DeleteFunc(w.controls, func(e interp.Entity) bool { return !test(w, e) })
	slices.SortFunc(w.controls, func(a, b interp.Entity) int { return w.ownDepth(a).Compare(w.ownDepth(b)) })
	return w.controls
}

func (w *World) topModal() (top interp.Entity) {
	for e, b := range w.boxes.all() {
		if b.Modal && w.showsAndRuns(e) && (top == 0 || w.ownDepth(e).Compare(w.ownDepth(top)) > 0) {
			top = e
		}
	}
	return top
}

// updateFocus finds the modal box, and moves the focus if it cannot stay.
func (w *World) updateFocus() {
	if top := w.topModal(); top != w.modal {
		if w.showsAndRuns(w.modal) {
			w.coveredBy.put(w.modal, w.focus)
		}
		w.modal, w.lastFocus = top, lastFocus{}
		if saved := w.coveredBy.at(top.Slot()); top != 0 && saved != nil {
			w.focus = *saved
			w.coveredBy.remove(top)
		}
	}
	if !w.canKeepFocus(w.focus) {
		w.focus = w.defaultFocus()
	}
	w.lastFocus = lastFocus{}
	if w.focus != 0 {
		w.lastFocus = lastFocus{w.Parent(w.focus), w.Widget(w.focus).Order}
	}
}

// defaultFocus prefers a sibling of the last focus, then a button with autofocus, then the first in the modal box.
func (w *World) defaultFocus() (found interp.Entity) {
	controls := w.listControls((*World).canTakeFocus)
	for _, e := range controls {
		if w.lastFocus.Parent != 0 && w.Parent(e) == w.lastFocus.Parent && (found == 0 || w.Widget(e).Order <= w.lastFocus.Order) {
			found = e
		}
	}
	for _, e := range controls {
		if b := w.buttons.at(e.Slot()); found == 0 && b != nil && b.Autofocus {
			found = e
		}
	}
	if found == 0 && w.modal != 0 && len(controls) > 0 {
		return controls[0]
	}
	return found
}

// setFocus gives the focus to an entity, or to the first control inside it. With 0 it takes the focus away.
func (w *World) setFocus(to interp.Entity) {
	w.focus, w.lastFocus = 0, lastFocus{}
	// The entity may have been shown in this very frame, so updateFocus decides whether it keeps the focus.
	for _, e := range w.listControls(func(w *World, e interp.Entity) bool { return !w.disabled(e) && !w.Hidden(e) }) {
		if w.focus == 0 && w.isInside(e, to) {
			w.focus = e
		}
	}
}

// operateKeys presses shortcuts, moves the focus and confirms. Buttons that stand for actions have pressed fromButtons.
func (w *World) operateKeys(fromButtons input.Keys) {
	if pressed := w.deviceKeys.pressed.Without(w.captured).Or(fromButtons); pressed.Any() {
		w.pressShortcut(pressed)
	}
	direction := w.repeatedDirection()
	if !w.canKeepFocus(w.focus) {
		return
	}
	if s := w.sliders.at(w.focus.Slot()); s != nil && direction.X != 0 {
		w.stepSlider(w.focus, s, direction.X)
	} else if direction != (geom.Vec2{}) {
		w.focus = w.neighbor(w.focus, direction)
	}
	confirmed := w.capture(w.confirmKeys())
	if confirmed {
		w.activate(w.focus)
	}
}

// pressShortcut clicks the topmost button whose shortcut is among some keys.
func (w *World) pressShortcut(pressed input.Keys) {
	for _, e := range slices.Backward(w.listControls((*World).takesInput)) {
		if b := w.buttons.at(e.Slot()); b != nil && b.Enabled && pressed.Intersects(w.content.Action(b.Shortcut)) {
			w.captured = w.captured.Or(pressed.And(w.content.Action(b.Shortcut)))
			w.activate(e)
			return
		}
	}
}

// repeatedDirection returns a step along one axis, in the frame in which a
// direction is pressed and now and then while it is held. Otherwise it is zero.
func (w *World) repeatedDirection() geom.Vec2 {
	const threshold, delay, interval = 0.5, 24, 6
	var direction geom.Vec2
	switch axis := w.axisOf(w.deviceKeys, w.input.Stick); {
	case math.Abs(axis.Y) >= max(threshold, math.Abs(axis.X)):
		direction.Y = math.Copysign(1, axis.Y)
	case math.Abs(axis.X) >= threshold:
		direction.X = math.Copysign(1, axis.X)
	}
	pressedAgain := w.axisOf(keyEdges{pressed: w.deviceKeys.pressed}, geom.Vec2{}).Dot(direction) > 0
	if direction != w.repeat.Direction || pressedAgain {
		w.repeat = keyRepeat{Direction: direction}
		return direction
	}
	// A direction that was held before anything had the focus does not repeat.
	if w.focus == 0 || w.repeat.Frames < 0 || direction == (geom.Vec2{}) {
		w.repeat.Frames = -1
		return geom.Vec2{}
	}
	w.repeat.Frames++
	if w.repeat.Frames >= delay && w.repeat.Frames%interval == 0 {
		return direction
	}
	return geom.Vec2{}
}

// neighbor returns the nearest control in a direction. With none there, it wraps around to the farthest in line behind.
func (w *World) neighbor(from interp.Entity, direction geom.Vec2) interp.Entity {
	const sidewaysCost, wrapCost = 4, 1e9
	origin, across := w.Bounds(from), geom.V(math.Abs(direction.Y), math.Abs(direction.X))
	best, lowest := from, math.Inf(1)
	for _, e := range w.listControls((*World).canTakeFocus) {
		box := w.Bounds(e)
		step, reach := box.Center().Sub(origin.Center()), box.Size().Add(origin.Size()).Scale(0.5)
		ahead, aside := step.Dot(direction), math.Abs(step.Dot(across))
		gapAside := max(0, aside-reach.Dot(across))
		cost := ahead + fmath.Mul(sidewaysCost, gapAside) + fmath.Mul(0.01, aside)
		switch beside := math.Abs(ahead) < fmath.Mul(0.5, math.Abs(reach.Dot(direction))); {
		case e == from, beside, ahead < 0 && gapAside > 0:
			continue
		case ahead < 0:
			cost += wrapCost
		}
		if cost < lowest {
			best, lowest = e, cost
		}
	}
	return best
}
