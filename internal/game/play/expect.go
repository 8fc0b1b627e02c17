package play

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// An expectation is what an expect line says.
type expectation struct {
	entity    string // "" if it is about the game
	about     string
	name      string // of a var, node, tag or game value
	operator  string
	want      *source.Value
	tolerance float64
}

// Numbers this close are equal, unless a line gives a tolerance of its own.
const exact = 1e-6

func gameSubjects() []string { return []string{"scene", "count", "game", "faults"} }

func entitySubjects() []string {
	return []string{"exists", "position", "x", "y", "velocity", "vx", "vy", "rotation", "health", "state", "paused", "var", "node"}
}

func (s *scanner) expectation(x *expectation) {
	first := s.word()
	if x.about = strings.ToLower(first); s.quoted || !slices.Contains(gameSubjects(), x.about) {
		if x.entity, x.about = first, s.keyword(); !slices.Contains(entitySubjects(), x.about) {
			s.failf("an entity has no %.60q to expect%s", x.about, source.HintOrList(x.about, entitySubjects()))
		}
	}
	if slices.Contains([]string{"count", "game", "var", "node"}, x.about) {
		x.name = s.word()
	}
	operators := []string{"==", "!=", "<", "<=", ">", ">="}
	if x.operator = s.word(); !slices.Contains(operators, x.operator) {
		s.failf("%.60q does not compare; the choices are %s", x.operator, strings.Join(operators, " "))
	}
	text := s.span()
	if x.want, _ = source.ParseJSON("", []byte(text)); x.want == nil && strings.ContainsAny(text, `"[`) {
		x.want = s.json(text)
	} else if x.want == nil || (x.about == "scene" || x.about == "state") && !x.want.Is(source.String) {
		x.want = source.NewString(text)
	}
	if x.operator != "==" && x.operator != "!=" && !x.want.Is(source.Number) {
		s.failf("%s compares numbers, and %.60s is not one", x.operator, text)
	}
	if x.tolerance = exact; !s.done() && s.line[s.at] == '~' {
		s.at++
		if x.tolerance = s.number(); x.tolerance < 0 || x.operator != "==" && x.operator != "!=" {
			s.failf("a tolerance is 0 or more, and goes with == or !=")
		}
	}
}

func (x *expectation) subject() string {
	words := []string{quoteIfNeeded(x.entity), x.about, quoteIfNeeded(x.name)}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == `""` }), " ")
}

// check gives what is wrong, or nil.
func (x *expectation) check(w *world.World, faults int) error {
	got, err := x.observe(w, faults)
	if err == nil && x.holds(got) {
		return nil
	}
	expected := fmt.Sprintf("expected %s %s %s", x.subject(), x.operator, x.want)
	if x.tolerance != exact {
		expected += " ~" + number(x.tolerance)
	}
	if err != nil {
		return fmt.Errorf("%s, but %w", expected, err)
	}
	return fmt.Errorf("%s, got %s", expected, got)
}

func (x *expectation) holds(got *source.Value) bool {
	switch a, b := got.Number, x.want.Number; {
	case x.operator == "==" || x.operator == "!=":
		return near(got, x.want, x.tolerance) == (x.operator == "==")
	case !got.Is(source.Number):
		return false
	case a == b:
		return strings.HasSuffix(x.operator, "=")
	default:
		return (a < b) == strings.HasPrefix(x.operator, "<")
	}
}

func near(a, b *source.Value, tolerance float64) bool {
	switch {
	case a.Is(source.Number) && b.Is(source.Number):
		return math.Abs(a.Number-b.Number) <= tolerance
	case a.Is(source.List) && b.Is(source.List):
		return slices.EqualFunc(a.Items, b.Items, func(a, b *source.Value) bool { return near(a, b, tolerance) })
	}
	return a.Equal(b)
}

func (x *expectation) observe(w *world.World, faults int) (*source.Value, error) {
	switch x.about {
	case "scene":
		return source.NewString(w.SceneName()), nil
	case "count":
		return source.NewNumber(float64(w.Count(x.name))), nil
	case "faults":
		return source.NewNumber(float64(faults)), nil
	case "game":
		if value, set := w.Value(x.name); set {
			return value.JSON(), nil
		}
		return source.NewNull(), nil
	case "exists":
		return source.NewBool(w.Named(x.entity) != 0), nil
	}
	e, err := entityNamed(w, x.entity)
	if err != nil {
		return nil, err
	}
	p := w.Parts(e)
	at, v := p.Transform.Position, p.Velocity
	if number, ok := map[string]float64{"x": at.X, "y": at.Y, "vx": v.X, "vy": v.Y, "rotation": p.Transform.Rotation}[x.about]; ok {
		return source.NewNumber(number), nil
	}
	switch x.about {
	case "position":
		return source.NewVec2(at), nil
	case "velocity":
		return source.NewVec2(v), nil
	case "health":
		if p.Has&project.HasHealth == 0 {
			return nil, fmt.Errorf("%q has no health component", x.entity)
		}
		return source.NewNumber(p.Health.Max - p.Health.Lost), nil
	}
	return x.observeBehavior(w, e)
}

func (x *expectation) observeBehavior(w *world.World, e vm.Entity) (*source.Value, error) {
	view, err := behaviorOf(w, e)
	if err != nil {
		return nil, err
	}
	switch x.about {
	case "state":
		return source.NewString(view.CurrentState()), nil
	case "paused":
		return source.NewBool(view.Paused()), nil
	case "node":
		n, err := nodeOf(view.Program(), x.name)
		if err != nil {
			return nil, err
		}
		return source.NewString(view.Status(n).String()), nil
	}
	index, err := varOf(view.Program(), x.name)
	if err != nil {
		return nil, err
	}
	if value, set := view.Var(index); set {
		return value.JSON(), nil
	}
	return source.NewNull(), nil
}

func entityNamed(w *world.World, name string) (vm.Entity, error) {
	if e := w.Named(name); e != 0 {
		return e, nil
	}
	var names []string
	for _, e := range w.Entities() {
		names = append(names, w.Name(e))
	}
	return 0, fmt.Errorf("there is no entity %q in scene %q%s", name, w.SceneName(), source.Hint(name, names))
}

func behaviorOf(w *world.World, e vm.Entity) (vm.View, error) {
	view, ok := w.Behaviors().View(e)
	if !ok {
		return view, fmt.Errorf("%q has no behavior", w.Name(e))
	}
	return view, nil
}

func nodeOf(p *vm.Program, id string) (*vm.Node, error) {
	if n := p.Node(id); n != nil {
		return n, nil
	}
	var ids []string
	for _, n := range p.Nodes {
		ids = append(ids, n.ID)
	}
	return nil, fmt.Errorf("%s has no node %q that runs%s", p.File, id, source.Hint(id, ids))
}

func varOf(p *vm.Program, name string) (int, error) {
	if index := p.VarIndex(vm.SymbolOf(name)); index >= 0 {
		return index, nil
	}
	return 0, fmt.Errorf("%s has no var %q%s", p.File, name, source.Hint(name, p.VarNames()))
}
