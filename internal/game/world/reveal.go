package world

import (
	"errors"
	"slices"
	"unicode/utf8"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
)

// A reveal is the progress of a text that appears letter by letter. Only such a text has one.
type reveal struct {
	TextHash       int64 // of what it shows. A change starts it again
	Shown, Letters float64
}

// trackReveal gives an entity a reveal or takes it away, as its files say.
func (c *textColumns) trackReveal(e interp.Entity, from component.Set) {
	if component.Get[Text](from).Reveal == 0 {
		c.reveals.remove(e)
	} else if c.reveals.at(e.Slot()) == nil {
		c.reveals.put(e, reveal{})
	}
}

func (w *World) advanceReveals() {
	for e, r := range w.reveals.all() {
		if w.showsAndRuns(e) {
			r.Shown = min(r.Letters, fmath.MulAdd(w.texts.at(e.Slot()).Reveal, dt, r.Shown))
		}
	}
}

// restartReveals starts again each text that has changed or is hidden.
func (w *World) restartReveals() {
	for e, r := range w.reveals.all() {
		text := ""
		if !w.Hidden(e) {
			text = w.texts.at(e.Slot()).DisplayText(w, e)
		}
		if hash := int64(heap.HandleOf(text)); hash != r.TextHash {
			*r = reveal{TextHash: hash, Letters: float64(utf8.RuneCountInString(text))}
		}
	}
}

// isRevealing reports whether an entity or a descendant has letters yet to show.
func (w *World) isRevealing(outer interp.Entity) bool {
	for e, r := range w.reveals.all() {
		if r.Shown < r.Letters && w.isInside(e, outer) {
			return true
		}
	}
	return false
}

func (w *World) finishReveals(outer interp.Entity) {
	for e, r := range w.reveals.all() {
		if w.isInside(e, outer) {
			r.Shown = r.Letters
		}
	}
}

// forgetReveals makes texts start again though they have not changed.
func (w *World) forgetReveals(outer interp.Entity) {
	for e, r := range w.reveals.all() {
		if w.isInside(e, outer) {
			*r = reveal{}
		}
	}
}

func (c *textColumns) validate(*project.Content) error {
	if slices.ContainsFunc(c.reveals.owners, func(e interp.Entity) bool { return c.texts.at(e.Slot()) == nil }) {
		return errors.New("an entity with no text is revealing one")
	}
	return nil
}
