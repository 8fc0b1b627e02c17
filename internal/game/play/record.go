package play

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

func quoteIfNeeded(name string) string {
	odd := func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r) || strings.ContainsRune(`"#[]`, r)
	}
	if name == "" || strings.ContainsFunc(name, odd) || slices.Contains(gameSubjects(), strings.ToLower(name)) {
		return source.NewString(name).String()
	}
	return name
}

// A script is a play file being written.
type script struct{ lines []scriptLine }

type scriptLine struct {
	frame int64
	text  string
}

func (s *script) addf(frame int64, format string, args ...any) {
	s.lines = append(s.lines, scriptLine{frame, fmt.Sprintf(format, args...)})
}

func (s *script) bytes(scene string) []byte {
	slices.SortStableFunc(s.lines, func(a, b scriptLine) int { return cmp.Compare(a.frame, b.frame) })
	text := fmt.Appendf(nil, "scene %s\n", quoteIfNeeded(scene))
	for _, l := range s.lines {
		text = fmt.Appendf(text, "%-4d %s\n", l.frame, l.text)
	}
	return text
}

func number(x float64) string { return source.NewNumber(x).String() }

func (s *script) addInput(frame int64, last, now input.State, mouse *geom.Vec2, tracksMouse bool) {
	if clicked := now.Pressed(last).Meets(input.Of("MouseLeft", "MouseRight")); now.Mouse != *mouse && (tracksMouse || clicked) {
		*mouse = now.Mouse
		s.addf(frame, "mouse %s %s", number(mouse.X), number(mouse.Y))
	}
	if now.Stick != last.Stick {
		s.addf(frame, "stick %s %s", number(now.Stick.X), number(now.Stick.Y))
	}
	for key := range now.Pressed(last).Or(now.Released(last)).All {
		if wentDown := now.Down.Has(key) && !last.Down.Has(key); wentDown {
			s.addf(frame, "press %s", key)
		} else if now.Tapped.Has(key) {
			s.addf(frame, "tap %s", key)
		}
		if last.Down.Has(key) && !now.Down.Has(key) {
			s.addf(frame, "release %s", key)
		}
	}
}

func (s *script) addActions(frame int64, actions []session.Action) {
	for _, a := range actions {
		who, name := quoteIfNeeded(a.Who), quoteIfNeeded(a.Name)
		switch a.Kind {
		case session.SetVar:
			s.addf(frame, "set %s %s %s", who, name, a.Value.JSON())
		case session.ClearVar:
			s.addf(frame, "unset %s %s", who, name)
		case session.SendEvent:
			s.addf(frame, "event %s %s", name, number(a.Value.X))
		case session.GoToScene:
			s.addf(frame, "scene %s", name)
		case session.ClearFaults:
		default:
			s.addf(frame, "%s %s", entityVerbs()[a.Kind], who)
		}
	}
}

// tracksMouse reports whether anything could read the mouse between clicks.
func tracksMouse(c *project.Content) bool {
	return slices.ContainsFunc(c.Paths(), func(path string) bool {
		if kind := project.KindOf(path); kind != project.Behavior && kind != project.Script {
			return false
		}
		text, _ := source.Text(c.File(path).Data)
		return strings.Contains(string(text), "GetMousePosition") || strings.Contains(string(text), "Input.mouse")
	})
}

// addExpectations describes the game, and the entities that matter most.
func (s *script) addExpectations(w *world.World, names []string) {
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
		if view, ok := w.Behaviors().View(e); ok && view.CurrentState() != "" {
			s.addf(frame, "expect %s state == %s", quoteIfNeeded(name), source.NewString(view.CurrentState()))
		}
	}
}

// cast is the selected entity, whatever a camera follows, and whatever is tagged "player".
func cast(s *session.Session) (names []string) {
	c := s.Content()
	for _, spec := range c.Specs {
		names = append(names, c.Symbols.Text(spec.Camera.Follow))
		if slices.Contains(spec.Tags, vm.SymbolOf("player")) {
			names = append(names, c.Symbols.Text(spec.Name))
		}
	}
	names = append(names, s.World().Name(s.Selected()))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// A test expects something this often, in frames, and at its end.
const expectEvery = 5 * world.Rate

// Record writes a session, from its start up to its world's frame, as a test.
// Reloads are left out, so the input is played again under today's files, and
// the expectations are what then happens. Faithful says whether that ends as the session did.
func Record(s *session.Session) (text []byte, faithful bool, err error) {
	moments, whole := s.Recording()
	end := s.World().Frame()
	switch {
	case !whole:
		return nil, false, errors.New("this run is too long to save: the input from its start has been dropped")
	case end == 0:
		return nil, false, errors.New("nothing has been played yet")
	}
	var written script
	var last input.State
	var mouse geom.Vec2
	tracks := tracksMouse(s.Content())
	for _, m := range moments {
		written.addActions(m.Frame, m.Before)
		written.addInput(m.Frame, last, m.Input, &mouse, tracks)
		if last = m.Input; m.Frame < end {
			written.addActions(m.Frame+1, m.After)
		}
	}
	file, problems := Parse("", written.bytes(s.StartScene()))
	if problems.HasErrors() {
		return nil, false, errors.New(problems[0].Text)
	}
	again := Player{File: file, Session: session.New(s.Content(), s.StartScene(), session.Options{Forget: true})}
	w, names := again.Session.World(), cast(s)
	for w.Frame() < end {
		for _, undone := range again.Step() {
			written.lines[undone.Line-2].text = "" // it names something that today's files lack
		}
		if w.Frame()%expectEvery == 0 || w.Frame() == end {
			written.addExpectations(w, names)
		}
	}
	var was, is script
	was.addExpectations(s.World(), names)
	is.addExpectations(w, names)
	written.addf(end, "expect faults == %d", again.faults)
	written.lines = slices.DeleteFunc(written.lines, func(l scriptLine) bool { return l.text == "" })
	return written.bytes(s.StartScene()), slices.Equal(was.lines, is.lines), nil
}
