package play

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// parseClick reads "left|right X Y", or "[left|right] ENTITY [N]".
func (s *scanner) parseClick(l *line) {
	word := s.word()
	l.key, _ = input.Parse("MouseLeft")
	if key, isButton := input.Parse("Mouse" + word); isButton && !s.quoted {
		l.key = key
		s.parseTarget(l, s.word())
		return
	}
	l.names = []string{word}
	s.parseOrdinal(l)
	if !s.atEnd() {
		s.failf("the button must be left or right")
	}
}

// parseTarget reads "X Y" or "ENTITY [N]", of which the first word has been read.
func (s *scanner) parseTarget(l *line, first string) {
	x, err := strconv.ParseFloat(first, 64)
	if err != nil || s.quoted {
		l.names = []string{first}
		s.parseOrdinal(l)
		return
	}
	if !geom.Finite(x) {
		s.failf("%.60q is not a number; write %s", first, s.usage)
	}
	l.point = geom.V(x, s.number())
}

func (s *scanner) parseOrdinal(l *line) {
	l.ordinal = 1
	if !s.atEnd() {
		l.ordinal = s.number()
	}
}

// pointOf returns the point of the view that a click or a mouse line means.
func pointOf(w *world.World, l *line) (geom.Vec2, error) {
	if l.names == nil {
		return l.point, nil
	}
	e, err := findTarget(w, l.names[0], l.ordinal)
	if err != nil {
		return geom.Vec2{}, err
	}
	point := w.PointOn(e)
	if !(geom.Rect{Max: w.Content().Settings.View}).Contains(point) {
		return point, fmt.Errorf("%q is outside the view", l.names[0])
	}
	if obstacle := w.Obstacle(e); obstacle != 0 && l.verb == "click" {
		return point, fmt.Errorf("%q cannot be clicked: %q is in the way", l.names[0], w.Name(obstacle))
	}
	return point, nil
}

// findTarget returns one of the entities that show and have a name, or else a text. They count from 1, oldest first.
func findTarget(w *world.World, name string, ordinal float64) (interp.Entity, error) {
	var named, labeled []interp.Entity
	var known []string
	for _, e := range w.Entities() {
		label := ""
		if t := world.Get[world.Text](w, e); t != nil {
			label = t.DisplayText(w, e)
		}
		switch {
		case w.Hidden(e):
			continue
		case w.Name(e) == name:
			named = append(named, e)
		case strings.TrimSpace(label) == name:
			labeled = append(labeled, e)
		}
		known = append(known, w.Name(e), label)
	}
	// A text in the way of the clicks, or behind them, is not what was meant.
	reachable := slices.DeleteFunc(slices.Clone(labeled), func(e interp.Entity) bool { return w.Obstacle(e) != 0 })
	for _, found := range [][]interp.Entity{named, reachable, labeled} {
		if len(found) == 0 {
			continue
		}
		if ordinal < 1 || ordinal > float64(len(found)) {
			return 0, fmt.Errorf("there is no %q number %s: the last is number %d", name, number(ordinal), len(found))
		}
		return found[int(ordinal)-1], nil
	}
	if w.Named(name) != 0 {
		return 0, fmt.Errorf("%q is hidden", name)
	}
	return 0, fmt.Errorf("nothing that shows has the name or the text %q%s", name, source.Hint(name, known))
}
