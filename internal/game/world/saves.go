package world

import (
	"fmt"
	"maps"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/geom"
)

// A savedGame is what one slot holds. The world holds its own copy of every slot, so loading one needs no disk.
type savedGame struct{ Name, Text heap.Handle }

type saveColumns struct {
	saveSlots list[savedGame]
	// storedValues is the file of saved values as the run found it, for a value that a reload marks as saved.
	storedValues heap.Handle

	slotRequests []slotRequest `state:"-"` // of this barrier
	slotChanges  []SlotChange  `state:"-"` // of this frame
}

// A SlotChange is a file that the game wants written, or removed if Text is "".
type SlotChange struct{ File, Text string }

type slotAction uint8

const (
	saveSlot slotAction = iota
	loadSlot
	deleteSlot
)

// A slotRequest waits for the end of the barrier, so that a save holds all that happened in its frame.
type slotRequest struct {
	action slotAction
	slot   heap.Handle
	fault  func(message string)
}

// The limit on the different requests in one frame, since each can take as long as loading a scene.
const maxSlotRequests = 16

// SlotChanges lists what the last frame saved and deleted, in order. The caller decides whether storage follows.
func (w *World) SlotChanges() []SlotChange { return w.slotChanges }

// readSaves gives a new world the saves that its run starts with.
func (w *World) readSaves(files saves.Files) {
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if name, ok := saves.SlotOf(file); ok {
			w.saveSlots = append(w.saveSlots, savedGame{w.Intern(name), w.Intern(files[file])})
		}
	}
	w.storedValues = w.Intern(files[saves.ValuesFile])
	w.readSavedValues(&project.Settings{})
}

// readSavedValues sets the values that are saved now and were not under the old settings.
func (w *World) readSavedValues(old *project.Settings) {
	for _, v := range w.parseSave(w.storedValues).Values {
		before, _ := old.Value(v.Name)
		if declared, _ := w.content.Settings.Value(v.Name); declared.Saved && !before.Saved {
			w.restoreValue(v, declared)
		}
	}
}

// restoreValue passes over a value whose type has changed.
func (w *World) restoreValue(v saves.Value, declared project.GameValue) {
	if !v.Unset && types.Migrates(v.Value.Type, declared.Value.Type) {
		declared.Value = types.ConvertOnto(v.Value, declared.Value)
		w.setStartingValue(declared)
	}
}

// isSaved reports whether the settings declare a game value as saved.
func (w *World) isSaved(v gameValue) bool {
	declared, _ := w.content.Settings.Value(w.Text(v.Name))
	return declared.Saved
}

// A SavedValueWatch finds which saved game values a frame changes. Its zero value is ready for Begin.
type SavedValueWatch struct{ before []gameValue }

// Begin notes the saved values, before a frame.
func (s *SavedValueWatch) Begin(w *World) {
	s.before = s.before[:0]
	for _, declared := range w.content.Settings.Values {
		if !declared.Saved {
			continue
		}
		if v := w.findValue(heap.HandleOf(declared.Name)); v != nil {
			s.before = append(s.before, *v)
		}
	}
}

// Changed returns those that differ since Begin.
func (s *SavedValueWatch) Changed(w *World) (changed []saves.Value) {
	for _, before := range s.before {
		if now := w.findValue(before.Name); now != nil && *now != before {
			changed = append(changed, w.describeValue(*now))
		}
	}
	return changed
}

func (w *World) describeValue(v gameValue) saves.Value {
	return saves.Value{Name: w.Text(v.Name), Value: w.byNames(w.rt.Value(v.Type, geom.Vec2(v.Value)))}
}

// findSlot returns an index in saveSlots, or -1.
func (w *World) findSlot(name heap.Handle) int {
	return slices.IndexFunc(w.saveSlots, func(s savedGame) bool { return s.Name == name })
}

// requestSlot queues a request. When many entities ask for the same thing, it is done once.
func (w *World) requestSlot(r slotRequest) {
	w.slotRequests = slices.DeleteFunc(w.slotRequests, func(old slotRequest) bool { return old.action == r.action && old.slot == r.slot })
	if len(w.slotRequests) == maxSlotRequests {
		r.fault("the frame is over the limit of 16 saves, loads and deletions")
		return
	}
	w.slotRequests = append(w.slotRequests, r)
}

// serveSlotRequests carries out the barrier's requests in order. A load comes last, and takes the place of any change of scene.
func (w *World) serveSlotRequests() {
	var toLoad heap.Handle
	for _, r := range w.slotRequests {
		name, i := w.Text(r.slot), w.findSlot(r.slot)
		switch err := saves.CheckSlot(name); {
		case err != nil:
			r.fault(err.Error())
		case r.action == saveSlot:
			w.saveGame(r)
		case r.action == loadSlot && i < 0:
			r.fault(fmt.Sprintf("there is no save in the slot %q", name))
		case r.action == loadSlot:
			toLoad = w.saveSlots[i].Text
		case i >= 0:
			w.saveSlots = slices.Delete(w.saveSlots, i, i+1)
			w.slotChanges = append(w.slotChanges, SlotChange{File: saves.SlotFile(name)})
		}
	}
	w.slotRequests = w.slotRequests[:0]
	if toLoad != 0 {
		w.loadGame(w.parseSave(toLoad))
	}
}

func (w *World) saveGame(r slotRequest) {
	w.rememberScene()
	save := saves.Save{Scene: w.SceneName()}
	unanswered := w.openPayments()
	for _, v := range w.values {
		if v.Type == types.Float {
			v.Value.X += unanswered[v.Name] // The buyer does not have the goods yet.
		}
		switch declared, isDeclared := w.content.Settings.Value(w.Text(v.Name)); {
		case !isDeclared:
			save.Undeclared = append(save.Undeclared, w.describeValue(v))
		case !declared.Saved:
			save.Values = append(save.Values, w.describeValue(v))
		}
	}
	for _, m := range w.memories {
		save.Scenes = append(save.Scenes, w.parseSave(m.Text).Scenes...)
	}
	text, i := save.Format(), w.findSlot(r.slot)
	_, unreadable := saves.Parse("", text)
	switch {
	case len(unreadable) > 0:
		r.fault("nothing was saved: " + unreadable[0].Text)
		return
	case i >= 0:
		w.saveSlots[i].Text = w.Intern(text)
	case len(w.saveSlots) >= saves.MaxSlots:
		r.fault("nothing was saved: the game is at its limit of 1,000 slots")
		return
	default:
		w.saveSlots = append(w.saveSlots, savedGame{r.slot, w.Intern(text)})
	}
	w.slotChanges = append(w.slotChanges, SlotChange{saves.SlotFile(w.Text(r.slot)), text})
}

// loadGame starts the save's scene, or the present one again if the game no longer has that.
func (w *World) loadGame(save saves.Save) {
	w.resetValues()
	for _, scene := range save.Scenes {
		if w.content.Scene(scene.Name) != nil {
			w.setMemory(scene)
		}
	}
	scene := w.scene
	if w.content.Scene(save.Scene) != nil {
		scene = w.Intern(save.Scene)
	}
	w.nextScene = 0
	w.replaceEntities(scene) // It remembers nothing of the present scene, which was reset in this frame.

	// The values come after the scene, since they may name its entities.
	for i, v := range slices.Concat(save.Values, save.Undeclared) {
		switch declared, isDeclared := w.content.Settings.Value(v.Name); {
		case isDeclared && !declared.Saved:
			w.restoreValue(v, declared)
		case !isDeclared && i >= len(save.Values) && !v.Unset:
			w.setStartingValue(project.GameValue{Name: v.Name, Value: v.Value})
		}
	}
	w.updateInterface()
}
