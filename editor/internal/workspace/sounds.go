package workspace

import (
	"bytes"
	"maps"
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
	sounds := w.newSoundsByScene(step.Changes[0])
	var changes []history.Change
	for _, path := range slices.Sorted(maps.Keys(sounds)) {
		before := w.Bytes(path)
		scene, err := scenefile.Parse(path, before)
		if err != nil || slices.ContainsFunc(step.Changes, func(c history.Change) bool { return c.Path == path }) {
			continue // The warning stays.
		}
		for _, name := range sounds[path] {
			scene.ListSound(name)
		}
		changes = append(changes, history.Change{Path: path, Before: before, After: scene.Bytes()})
	}
	if len(changes) > 0 {
		f.Doc.AddToStep(step, changes)
		w.apply(f, changes, interp.Renames{})
	}
}

// newSoundsByScene lists the sounds that a change to a behavior brought in, by the scenes that lack them.
func (w *Workspace) newSoundsByScene(change history.Change) map[string][]string {
	sounds := map[string][]string{}
	for _, sound := range w.session.Content().UnlistedSounds() {
		name := []byte(sound.Name)
		isNew := sound.Behavior == change.Path && bytes.Count(change.After, name) > bytes.Count(change.Before, name)
		if isNew && !slices.Contains(sounds[sound.Scene], sound.Name) {
			sounds[sound.Scene] = append(sounds[sound.Scene], sound.Name)
		}
	}
	return sounds
}
