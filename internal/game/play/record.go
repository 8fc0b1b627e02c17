package play

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

func quoteIfNeeded(name string) string {
	special := func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r) || strings.ContainsRune(`"#[]`, r)
	}
	if name == "" || strings.ContainsFunc(name, special) || slices.Contains(gameSubjects(), strings.ToLower(name)) {
		return source.NewString(name).String()
	}
	return name
}

// A writer collects the lines of a play file, in order of frames.
type writer struct{ lines []writtenLine }

type writtenLine struct {
	frame int64
	text  string
}

func (s *writer) addf(frame int64, format string, args ...any) {
	s.lines = append(s.lines, writtenLine{frame, fmt.Sprintf(format, args...)})
}

func (s *writer) bytes() (text []byte) {
	for _, l := range s.lines {
		text = fmt.Appendf(text, "%-4d %s\n", l.frame, l.text)
	}
	return text
}

func number(x float64) string { return source.NewNumber(x).String() }

func clicked(pressed input.Keys) bool {
	return pressed.Any() && pressed.Intersects(input.Of("MouseLeft", "MouseRight"))
}

// addInput writes how the input changed. It writes the mouse's position only for a
// click, unless everyMove is set. *mouse is the last position written.
func (s *writer) addInput(frame int64, last, now input.State, mouse *geom.Vec2, everyMove bool) {
	if now.Mouse != *mouse && (everyMove || clicked(now.Pressed(last))) {
		*mouse = now.Mouse
		s.addf(frame, "mouse %s %s", number(mouse.X), number(mouse.Y))
	}
	if now.Stick != last.Stick {
		s.addf(frame, "stick %s %s", number(now.Stick.X), number(now.Stick.Y))
	}
	for key := range now.Pressed(last).Or(now.Released(last)).All {
		if last.Down.Has(key) {
			s.addf(frame, "release %s", key)
		}
		if now.Down.Has(key) {
			s.addf(frame, "press %s", key)
		} else if now.Tapped.Has(key) {
			s.addf(frame, "tap %s", key)
		}
	}
}

func (s *writer) addActions(frame int64, actions []session.Action) {
	for _, a := range actions {
		who, name := quoteIfNeeded(a.Who), quoteIfNeeded(a.Name)
		switch a.Kind {
		case session.SetVar:
			s.addf(frame, "set %s %s %s", who, name, a.Value.JSON())
		case session.ClearVar:
			s.addf(frame, "unset %s %s", who, name)
		case session.SendEvent:
			s.addf(frame, "event %s %s", name, a.Value.JSON())
		case session.GoToScene:
			s.addf(frame, "scene %s", name)
		case session.MoveEntity:
			s.addf(frame, "move %s %s %s", who, number(a.Value.X), number(a.Value.Y))
		case session.SetFullscreen:
			s.addf(frame, "fullscreen %s", a.Value.JSON())
		case session.ClearFaults:
		default:
			s.addf(frame, "%s %s", entityVerbs()[a.Kind], who)
		}
	}
}

// readsMouse reports whether anything could read the mouse between clicks.
func readsMouse(c *project.Content) bool {
	return world.BehaviorsReadMouse(c) || slices.ContainsFunc(c.Paths(), func(path string) bool {
		return project.KindOf(path) == project.Script && world.InputOfScript(c, c.File(path)).Mouse
	})
}

// addExpectations describes the game, and the entities that matter most.
func (s *writer) addExpectations(w *world.World, names []string) {
	frame := w.Frame()
	s.addf(frame, "expect scene == %s", source.NewString(w.SceneName()))
	for _, v := range w.Values() {
		s.addf(frame, "expect game %s == %s", quoteIfNeeded(v.Name), v.Value.JSON())
	}
	for _, name := range names {
		e := w.Named(name)
		if e == 0 {
			continue
		}
		at := w.Locate(e)
		s.addf(frame, "expect %s position == %s ~0.1", quoteIfNeeded(name), source.NewVec2(geom.V(math.Round(at.X*100)/100, math.Round(at.Y*100)/100)))
		if view, ok := w.Debugger().View(e); ok && view.CurrentState() != "" {
			s.addf(frame, "expect %s state == %s", quoteIfNeeded(name), source.NewString(view.CurrentState()))
		}
	}
}

// mainEntities names the selected entity, whatever a camera follows, and whatever is tagged "player".
func mainEntities(s *session.Session) (names []string) {
	c := s.Content()
	for _, spec := range c.Specs {
		names = append(names, c.Names.Text(component.Get[world.Camera](spec.Components).Follow))
		if slices.Contains(component.Get[world.Tags](spec.Components), heap.HandleOf("player")) {
			names = append(names, c.Names.Text(spec.Name))
		}
	}
	names = append(names, s.World().Name(s.Selected()))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}
