package workspace

import (
	"maps"
	"slices"

	"pinwheel/editor/internal/history"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// ListNewSounds adds to the scenes' "audio_refs" the sounds that they lack because of a behavior's
// latest edit, as part of its undo step. Before is the game's content from before that edit.
func (w *Workspace) ListNewSounds(f *File, before *project.Content) {
	step := f.Doc.LatestStep()
	if step == nil {
		return
	}
	w.Sync()
	sounds := newlyUnlisted(before, w.session.Content())
	var changes []history.Change
	for _, path := range slices.Sorted(maps.Keys(sounds)) {
		text := w.Bytes(path)
		scene, err := scenefile.Parse(path, text)
		if err != nil || slices.ContainsFunc(step.Changes, func(c history.Change) bool { return c.Path == path }) {
			continue // The warning stays.
		}
		for _, name := range sounds[path] {
			scene.ListSound(name)
		}
		changes = append(changes, history.Change{Path: path, Before: text, After: scene.Bytes()})
	}
	if len(changes) > 0 {
		f.Doc.AddToLatestStep(changes)
		w.apply(f, changes, interp.Renames{})
	}
}

// newlyUnlisted lists, by scene, the sounds that only the later of two versions lacks.
func newlyUnlisted(before, after *project.Content) map[string][]string {
	seen := map[project.UnlistedSound]bool{}
	for _, sound := range before.UnlistedSounds() {
		seen[sound] = true
	}
	sounds := map[string][]string{}
	for _, sound := range after.UnlistedSounds() {
		if !seen[sound] {
			sounds[sound.Scene] = append(sounds[sound.Scene], sound.Name)
		}
		seen[sound] = true
	}
	return sounds
}
