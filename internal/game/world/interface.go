package world

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
)

// The interface takes its share of the input at the start of a frame, before
// scripts and behaviors see any. After the barrier it is brought up to date with the game.

// interfaceColumns is the state of the pointer and the focus.
type interfaceColumns struct {
	modal       interp.Entity // the topmost modal box that shows
	hovered     interp.Entity
	heldControl interp.Entity // the button or the slider on which the left mouse button went down
	focus       interp.Entity
	lastFocus   lastFocus
	coveredBy   table[interp.Entity] // for a modal box under another, the focus that it will get back
	repeat      keyRepeat
	flash       flash
	captured    input.Keys // the interface took their presses, so the game does not see them until they are released
}

// A flash keeps a button looking pressed for a moment after a click.
type flash struct {
	Button interp.Entity
	Until  int64 // a frame
}

// interfaceScratch is working memory, and what describes the current frame only.
type interfaceScratch struct {
	menuKeys         keyEdges        // what the entities of a modal box see
	interfaceEvents  []interp.Signal // sent by buttons and sliders
	interfaceSignals []interp.Signal // for OnClick and OnHover
	nextLine         dialogue        // the line that will show after this frame
	speakerRan       bool            // whether the speaker of the line that shows took part in this frame
	listScratch      []interp.Entity
	pointerHeard     bool // a cache, for the content pointerHeardIn
	pointerHeardIn   *project.Content
	controls         []interp.Entity
}

// operateInterface gives the frame's input to the interface, and takes what that uses out of the game's.
func (w *World) operateInterface(mouseMoved bool) {
	w.interfaceEvents, w.interfaceSignals = w.interfaceEvents[:0], w.interfaceSignals[:0]
	if len(w.widgets.rows) == 0 && w.dialogue.ID.Speaker == 0 && w.hovered == 0 && !w.captured.Any() && w.heldControl == 0 && !w.pointerIsHeard() {
		return
	}
	w.speakerRan = w.speakerRuns()
	var actions keyEdges // held by buttons that stand for them
	if !w.fade.Darkening {
		w.advanceDialogue()
		actions = w.operatePointer(mouseMoved)
		w.operateKeys(actions.pressed)
		w.answerScriptLine()
	}
	menu := &w.menuKeys
	menu.held = w.deviceKeys.held.Without(w.captured).Or(actions.held)
	menu.pressed = w.deviceKeys.pressed.Or(actions.pressed).Without(w.captured)
	menu.released = w.deviceKeys.released.Without(w.captured)
	game := *menu
	if w.modal != 0 {
		game = keyEdges{}
	}
	game.released = w.heldByGame.Or(game.pressed).Without(game.held).Or(game.released.And(game.pressed))
	w.gameKeys, w.captured = game, w.captured.And(w.deviceKeys.held)
}

// withInterfaceEvents returns some events, followed by those that buttons and sliders have sent in this frame.
func (w *World) withInterfaceEvents(events []interp.Signal) []interp.Signal {
	if len(w.interfaceEvents) == 0 {
		return events
	}
	return slices.Concat(events, w.interfaceEvents)
}

// spawnPart spawns what a list or the dialogue shows, with a parent or 0. It returns 0 if it cannot.
func (w *World) spawnPart(id heap.Handle, parent interp.Entity, seed float64) interp.Entity {
	prefab := w.content.Prefab(id)
	if prefab == nil { // "check" reports it
		return 0
	}
	e, _ := w.spawn(id, prefab.Transform.Position, parent, parent, seed+float64(parent))
	if e != 0 {
		w.setRelative(e, prefab.Transform)
		w.placeDescendants(e)
	}
	return e
}

// removeAtOnce removes entities and their descendants outside the barrier, and runs no OnDespawn.
func (w *World) removeAtOnce(entities ...interp.Entity) {
	for _, e := range entities {
		w.despawn(e)
	}
	w.despawnDescendants(0)
	w.release(w.despawning)
	w.despawning = w.despawning[:0]
}

// capture takes the presses of some keys for the interface. It reports whether there were any left to take.
func (w *World) capture(keys input.Keys) bool {
	pressed := w.deviceKeys.pressed.And(keys).Without(w.captured)
	w.captured = w.captured.Or(pressed)
	return pressed.Any()
}

func (w *World) confirmKeys() input.Keys { return w.content.Action(heap.HandleOf("confirm")) }

func (w *World) finishInterfaceFrame() {
	w.reverseFade()
	w.offerScriptLines()
	w.showNextLine()
	w.updateInterface()
}

// updateInterface brings the interface up to date with the game. It lets no time pass.
func (w *World) updateInterface() {
	if !w.hasInterface() {
		return
	}
	w.restartReveals() // first, since a dialogue's choices wait for its text
	w.fillLists()
	w.applyBindings()
	w.restartReveals()
	w.layOutInterface()
	w.updateFocus()
}

// hasInterface reports whether there is any, or anything left of it to clear.
func (w *World) hasInterface() bool {
	parts := len(w.lists.rows) + len(w.bound.rows) + len(w.reveals.rows) + len(w.widgets.rows)
	for _, owners := range w.boxOwners() {
		parts += len(owners)
	}
	return parts > 0 || w.modal != 0 || w.focus != 0
}

// takesInput reports whether the player can reach an entity: it shows, it runs, and no modal box is in the way.
func (w *World) takesInput(e interp.Entity) bool {
	return w.showsAndRuns(e) && (w.modal == 0 || w.isInside(e, w.modal))
}

// showsAndRuns reports whether an entity shows and runs. The dialogue box runs whenever its speaker does.
func (w *World) showsAndRuns(e interp.Entity) bool {
	if !w.Alive(e) || w.Hidden(e) {
		return false
	}
	if w.dialogueBox != 0 && w.isInside(e, w.dialogueBox) {
		return w.speakerRuns()
	}
	return w.runs(e.Slot())
}
