package play

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// An expectation is what an expect line says.
type expectation struct {
	entity    string          // "" if it is about the game
	subject   string          // such as "scene" or "position"
	name      string          // of a var, node, tag or game value
	property  *world.Property // set if the subject is one, or an axis of one
	operator  string
	want      *source.Value
	tolerance float64
}

// Numbers this close are equal, unless a line gives a tolerance of its own.
const defaultTolerance = 1e-6

func gameSubjects() []string { return []string{"scene", "count", "game", "faults"} }

func entitySubjects() []string {
	subjects := []string{"exists", "parent", "hidden"}
	for _, p := range world.Properties() {
		if p.InExpect {
			subjects = append(append(subjects, p.Name), p.Axes...)
		}
	}
	return append(subjects, "text", "focused", "state", "paused", "var", "node")
}

func propertyOf(subject string) *world.Property {
	for _, p := range world.Properties() {
		if p.Name == subject || slices.Contains(p.Axes, subject) {
			return &p
		}
	}
	return nil
}

func (s *scanner) parseExpectation(x *expectation) {
	first := s.word()
	x.subject = strings.ToLower(first)
	if s.quoted || !slices.Contains(gameSubjects(), x.subject) {
		x.entity, x.subject = first, s.keyword()
		if subjects := entitySubjects(); !slices.Contains(subjects, x.subject) {
			s.failf("an entity has no %.60q to expect%s", x.subject, source.HintOrList(x.subject, subjects))
		}
		x.property = propertyOf(x.subject)
	}
	if slices.Contains([]string{"count", "game", "var", "node"}, x.subject) {
		x.name = s.word()
	}
	x.operator = s.word()
	if operators := []string{"==", "!=", "<", "<=", ">", ">="}; !slices.Contains(operators, x.operator) {
		s.failf("%.60q does not compare; the choices are %s", x.operator, strings.Join(operators, " "))
	}
	text := s.valueToken()
	x.want = s.expectedValue(text, slices.Contains([]string{"scene", "state", "text"}, x.subject))
	if !x.testsEquality() && !x.want.Is(source.Number) {
		s.failf("%s compares numbers, and %.60s is not one", x.operator, text)
	}
	x.tolerance = defaultTolerance
	if s.atEnd() || s.line[s.at] != '~' {
		return
	}
	s.at++
	x.tolerance = s.number()
	if x.tolerance < 0 || !x.testsEquality() {
		s.failf("a tolerance is 0 or more, and goes with == or !=")
	}
}

// expectedValue reads JSON, or else a bare word as text. A name is text even if it looks like a number.
func (s *scanner) expectedValue(text string, isName bool) *source.Value {
	v, _ := source.ParseJSON("", []byte(text))
	switch {
	case v == nil && strings.ContainsAny(text, `"[`):
		return s.json(text) // for its error
	case v == nil, isName && !v.Is(source.String):
		return source.NewString(text)
	}
	return v
}

func (x *expectation) testsEquality() bool { return x.operator == "==" || x.operator == "!=" }

// leftSide returns the words before the operator.
func (x *expectation) leftSide() string {
	words := []string{quoteIfNeeded(x.entity), x.subject, quoteIfNeeded(x.name)}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == `""` }), " ")
}

// check returns an error unless the expectation holds.
func (x *expectation) check(w *world.World, faults int) error {
	got, err := x.observe(w, faults)
	if err == nil && x.holds(got) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("expected %s, but %w", x, err)
	}
	return fmt.Errorf("expected %s, got %s", x, got)
}

// String returns what follows "expect" on a line that means the same.
func (x *expectation) String() string {
	text := fmt.Sprintf("%s %s %s", x.leftSide(), x.operator, x.want)
	if x.tolerance != defaultTolerance {
		text += " ~" + number(x.tolerance)
	}
	return text
}

func (x *expectation) holds(got *source.Value) bool {
	switch a, b := got.Number, x.want.Number; {
	case x.testsEquality():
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
	case a.Is(source.Object) && b.Is(source.Object):
		differs := func(f source.Field) bool { return b.Get(f.Key) == nil || !near(f.Value, b.Get(f.Key), tolerance) }
		return len(a.Fields) == len(b.Fields) && !slices.ContainsFunc(a.Fields, differs)
	}
	return a.Equal(b)
}

// observe returns the present value of what the expectation is about.
func (x *expectation) observe(w *world.World, faults int) (*source.Value, error) {
	switch x.subject {
	case "scene":
		return source.NewString(w.SceneName()), nil
	case "count":
		return source.NewNumber(float64(len(w.Tagged(x.name)))), nil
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
	switch {
	case x.subject == "hidden":
		return source.NewBool(w.Hidden(e)), nil
	case x.subject == "parent" && w.Parent(e) == 0:
		return source.NewNull(), nil
	case x.subject == "parent":
		return source.NewString(w.Name(w.Parent(e))), nil
	case x.property != nil:
		return x.observeProperty(w, e, *x.property)
	}
	switch t := world.Get[world.Text](w, e); {
	case x.subject == "focused":
		return source.NewBool(w.Focus() == e), nil
	case x.subject == "text" && t == nil:
		return nil, fmt.Errorf("%q has no text component", x.entity)
	case x.subject == "text":
		return source.NewString(t.DisplayText(w, e)), nil
	}
	return x.observeBehavior(w, e)
}

func (x *expectation) observeProperty(w *world.World, e interp.Entity, p world.Property) (*source.Value, error) {
	value, has := w.Get(e, p)
	if !has {
		return nil, fmt.Errorf("%q has no %s component", x.entity, p.Component)
	}
	if axis := slices.Index(p.Axes, x.subject); axis >= 0 {
		return value.JSON().Items[axis], nil
	}
	return value.JSON(), nil
}

func (x *expectation) observeBehavior(w *world.World, e interp.Entity) (*source.Value, error) {
	view, err := behaviorOf(w, e)
	if err != nil {
		return nil, err
	}
	switch x.subject {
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

func entityNamed(w *world.World, name string) (interp.Entity, error) {
	if e := w.Named(name); e != 0 {
		return e, nil
	}
	var names []string
	for _, e := range w.Entities() {
		names = append(names, w.Name(e))
	}
	return 0, fmt.Errorf("there is no entity %q in scene %q%s", name, w.SceneName(), source.Hint(name, names))
}

func behaviorOf(w *world.World, e interp.Entity) (debug.View, error) {
	view, ok := w.Debugger().View(e)
	if !ok {
		return view, fmt.Errorf("%q has no behavior", w.Name(e))
	}
	return view, nil
}

func nodeOf(p *interp.Program, id string) (*ir.Node, error) {
	if n := p.Node(id); n != nil && n.Reader == nil {
		return n, nil
	}
	var ids []string
	for _, n := range p.Nodes {
		ids = append(ids, n.InFile().ID)
	}
	return nil, fmt.Errorf("%s has no node %q that runs%s", p.File, id, source.Hint(id, ids))
}

func varOf(p *interp.Program, name string) (int, error) {
	if index := p.VarIndex(heap.HandleOf(name)); index >= 0 {
		return index, nil
	}
	return 0, fmt.Errorf("%s has no var %q%s", p.File, name, source.Hint(name, p.VarNames()))
}
