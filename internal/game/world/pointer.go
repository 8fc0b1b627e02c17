package world

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func hearsPointer(p *interp.Program) bool {
	return p != nil && (p.Listens(onEntityClick) || p.Listens(onHover))
}

// pointerIsHeard reports whether any behavior of the project has OnClick or OnHover.
func (w *World) pointerIsHeard() bool {
	if w.pointerHeardIn != w.content {
		w.pointerHeardIn = w.content
		w.pointerHeard = slices.ContainsFunc(w.content.Choices(ops.NamesBehavior), func(path string) bool { return hearsPointer(w.content.Program(path)) })
	}
	return w.pointerHeard
}

// usesPointer reports whether an entity has a component that follows the mouse between clicks.
func usesPointer(spec *project.Spec) bool {
	return spec.Components.Contains("button") || spec.Components.Contains("slider")
}

func (w *World) isControl(e interp.Entity) bool {
	return w.buttons.at(e.Slot()) != nil || w.sliders.at(e.Slot()) != nil
}

// Pick returns the entity that would take a click at a point of the view, or 0.
// It also reports whether the interface would keep that click from the game.
func (w *World) Pick(point geom.Vec2) (top interp.Entity, captured bool) {
	at, _ := w.screenToWorld(point, w.View())
	var depth Depth
	consider := func(entities []interp.Entity, onlyFixed bool) {
		for _, e := range entities {
			if onlyFixed && !w.inFixedBox(e) || !w.takesInput(e) || !w.Bounds(e).Contains(at) {
				continue
			}
			if d := w.ownDepth(e); top == 0 || d.Compare(depth) > 0 {
				top, depth = e, d
			}
		}
	}
	consider(w.buttons.owners, false)
	consider(w.sliders.owners, false)
	consider(w.panels.owners, true)
	for p, entities := range w.rt.Programs() {
		if hearsPointer(p) {
			consider(entities, false)
		}
	}
	if top == 0 {
		return 0, false
	}
	// A panel that only decorates a button passes the click on to it.
	for e := top; e != 0 && w.Widget(e) != nil; e = w.Parent(e) {
		if w.isControl(e) || hearsPointer(w.rt.Program(e)) {
			return e, w.isControl(e) || w.inFixedBox(e)
		}
	}
	return top, w.inFixedBox(top)
}

// PointOn returns the point of the view that is at the middle of a living entity.
func (w *World) PointOn(e interp.Entity) geom.Vec2 {
	view := w.View()
	return w.Bounds(e).Center().Sub(view.Min).Scale(w.content.Settings.View.X / view.W())
}

// Hovered returns the entity under the pointer that would take a click, or 0.
func (w *World) Hovered() interp.Entity { return w.hovered }

// operatePointer returns the keys that a button holds down, if it stands for an action.
func (w *World) operatePointer(moved bool) (action keyEdges) {
	top, captures := w.Pick(w.input.Mouse)
	w.hover(top)
	if top != 0 && w.focus != 0 && (moved || w.deviceKeys.pressed.Intersects(w.keys.mouseButtons[0])) && w.canTakeFocus(top) {
		w.focus = top
	}
	for button, keys := range w.keys.mouseButtons {
		if top == 0 || !w.deviceKeys.pressed.Without(w.captured).Intersects(keys) {
			continue
		}
		if captures {
			w.capture(keys)
		}
		if button == 0 && w.isControl(top) {
			w.heldControl, action.pressed = top, w.actionKey(top)
		} else if !w.disabled(top) {
			w.signalClick(top, button)
		}
	}
	held := w.heldControl
	if !w.takesInput(held) {
		w.heldControl = 0
		return action
	}
	if s := w.sliders.at(held.Slot()); s != nil {
		w.dragSlider(held, s, w.mouseInWorld)
	}
	if w.deviceKeys.held.Intersects(w.keys.mouseButtons[0]) {
		action.held = w.slideToAction(top)
		action.pressed = action.pressed.Or(action.held.Without(w.heldByGame))
		return action
	}
	w.heldControl = 0
	if held == top {
		w.activate(held)
	}
	return action
}

// slideToAction returns the key that the pointer holds down. A thumb can slide from one action's button to another's.
func (w *World) slideToAction(top interp.Entity) input.Keys {
	if top != 0 && w.actionKey(w.heldControl).Any() && w.actionKey(top).Any() {
		w.heldControl = top
	}
	return w.actionKey(w.heldControl)
}

func (w *World) hover(top interp.Entity) {
	const enter, leave = 0, 1 // as OnHover's choices
	if top == w.hovered {
		return
	}
	if w.Alive(w.hovered) {
		w.interfaceSignals = append(w.interfaceSignals, interp.Signal{On: onHover, Target: w.hovered, Code: leave})
	}
	if top != 0 {
		w.interfaceSignals = append(w.interfaceSignals, interp.Signal{On: onHover, Target: top, Code: enter})
	}
	w.hovered = top
}

func (w *World) signalClick(e interp.Entity, button int) {
	w.interfaceSignals = append(w.interfaceSignals, interp.Signal{On: onEntityClick, Target: e, Code: uint8(button), At: w.mouseInWorld})
}

func (w *World) wasClicked(e interp.Entity) bool {
	return slices.ContainsFunc(w.interfaceSignals, func(s interp.Signal) bool { return s.On == onEntityClick && s.Target == e && s.Code == 0 })
}

// ActionAt returns the keys that a finger at a point of the view holds down. If the topmost thing there is
// a button that stands for an action, it holds every such button there, which gives a d-pad its diagonals.
func (w *World) ActionAt(point geom.Vec2) (keys input.Keys) {
	if top, _ := w.Pick(point); top == 0 || !w.actionKey(top).Any() {
		return keys
	}
	at, _ := w.screenToWorld(point, w.View())
	for _, e := range w.buttons.owners {
		if w.takesInput(e) && w.Bounds(e).Contains(at) {
			keys = keys.Or(w.actionKey(e))
		}
	}
	return keys
}

// actionKey returns the key by which an entity's button holds its action down, or none.
// Of the action's keys, it is the one that the fewest other actions share.
func (w *World) actionKey(e interp.Entity) (best input.Keys) {
	b := w.buttons.at(e.Slot())
	if b == nil || b.Action == 0 || !b.Enabled {
		return best
	}
	actions := w.content.Settings.Actions
	fewest := len(actions) + 1
	for key := range w.content.Action(b.Action).All {
		var only input.Keys
		only.Set(key, true)
		sharers := 0
		for _, a := range actions {
			if w.content.Action(heap.HandleOf(a.Name)).Has(key) {
				sharers++
			}
		}
		if only == w.keys.mouseButtons[0] { // the button has captured it
			continue
		}
		if sharers <= fewest {
			best, fewest = only, sharers
		}
	}
	return best
}

// Obstacle returns the entity that would keep a click at the middle of another from reaching it, or 0.
func (w *World) Obstacle(e interp.Entity) interp.Entity {
	if w.modal != 0 && !w.isInside(e, w.modal) {
		return w.modal
	}
	top, captured := w.Pick(w.PointOn(e))
	if w.isInside(e, top) || w.isInside(top, e) || !captured && !hearsPointer(w.rt.Program(e)) {
		return 0
	}
	return top
}
