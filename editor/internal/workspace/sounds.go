package workspace

import (
	"bytes"
	"slices"

	"pinwheel/editor/internal/history"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/interp"
)

// ListNewSounds adds the sounds that a behavior's latest undo step brought in to the "audio_refs"
// of the scenes that play them, as part of that step.
func (w *Workspace) ListNewSounds(f *File) {
	step := w.history.NextUndo(f.Path)
	if step == nil || step.IsFileOperation() {
		return
	}
	w.Sync()
	var changes []history.Change
	own := step.Changes[0]
	for _, sound := range w.session.Content().UnlistedSounds() {
		name := []byte(sound.Name)
		if sound.Behavior != own.Path || bytes.Count(own.After, name) <= bytes.Count(own.Before, name) {
			continue
		}
		before := w.Bytes(sound.Scene)
		scene, err := scenefile.Parse(sound.Scene, before)
		if err != nil || slices.ContainsFunc(step.Changes, func(c history.Change) bool { return c.Path == sound.Scene }) {
			continue // The warning stays.
		}
		scene.ListSound(sound.Name)
		c := history.Change{Path: sound.Scene, Before: before, After: scene.Bytes()}
		changes, step.Changes = append(changes, c), append(step.Changes, c)
	}
	if len(changes) > 0 {
		w.apply(f, changes, interp.Renames{})
	}
}
