package binding

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// A Scope gives names their values.
type Scope interface {
	// Name is what a bare name means to an entity.
	Name(self interp.Entity, name string) Value
	// GameValue is game.NAME.
	GameValue(name string) Value
	// Field is a field of an entity.
	Field(e interp.Entity, name string) Value
}

// An Evaluator evaluates formulas in one world. It is for one goroutine.
type Evaluator struct {
	scope  Scope
	rt     *interp.Runtime
	parsed map[string]*formula.Expr // nil for a text that is no formula
	fields map[types.Type][]types.Field
}

// NewEvaluator makes an evaluator whose values are in a runtime's heap.
func NewEvaluator(scope Scope, rt *interp.Runtime) *Evaluator {
	return &Evaluator{scope: scope, rt: rt, parsed: map[string]*formula.Expr{}, fields: map[types.Type][]types.Field{}}
}

// Parsed is Parse with a cache. It returns nil for a text that has an error.
func (ev *Evaluator) Parsed(text string) *formula.Expr {
	const maxCached = 4096 // a game can make new texts for ever
	e, ok := ev.parsed[text]
	if !ok {
		if len(ev.parsed) == maxCached {
			clear(ev.parsed)
		}
		e, _ = Parse(text)
		ev.parsed[text] = e
	}
	return e
}

// Evaluate returns the value that a formula has for an entity. Its numbers are finite.
func (ev *Evaluator) Evaluate(self interp.Entity, text string) Value {
	if e := ev.Parsed(text); e != nil {
		return ev.evaluate(self, e)
	}
	return Unknown()
}

// Expand fills in each {name} or {formula} of a text. One that is unknown, or that names nothing, stays as it is written.
func (ev *Evaluator) Expand(self interp.Entity, text string) string {
	var shown strings.Builder
	for shown.Len() < types.MaxText {
		before, inside, after, found := cutPlaceholder(text)
		if !found {
			break
		}
		shown.WriteString(before)
		shown.WriteString(ev.placeholder(self, inside))
		text = after
	}
	return shown.String() + text
}

func (ev *Evaluator) placeholder(self interp.Entity, inside string) string {
	if v := ev.scope.Name(self, inside); !v.Unknown { // here a name needs no backquotes
		return ev.display(v)
	}
	if e := ev.Parsed(inside); e != nil && hasName(e) {
		if v := ev.evaluate(self, e); !v.Unknown {
			return ev.display(v)
		}
	}
	return "{" + inside + "}"
}

func hasName(e *formula.Expr) bool {
	for _, arg := range e.Args {
		if hasName(arg) {
			return true
		}
	}
	return e.Kind == formula.Name
}

func (ev *Evaluator) display(v Value) string {
	if v.Type == types.String {
		return v.Text
	}
	return ev.rt.Value(v.Type, v.Vec2).String()
}

func (ev *Evaluator) evaluate(self interp.Entity, e *formula.Expr) Value {
	switch e.Kind {
	case formula.Number:
		return Number(e.Number)
	case formula.Text:
		return Text(e.Name)
	case formula.Bool:
		return Bool(e.Number != 0)
	case formula.Null:
		return Value{Type: types.Entity}
	case formula.Name:
		return ev.scope.Name(self, e.Name)
	case formula.Field:
		return ev.evaluateField(self, e)
	}
	a, b := ev.evaluate(self, e.Args[0]), Number(0)
	if e.Kind == formula.Conditional {
		if a.True() {
			return ev.evaluate(self, e.Args[1])
		}
		return ev.evaluate(self, e.Args[2])
	}
	if len(e.Args) > 1 {
		b = ev.evaluate(self, e.Args[1])
	}
	result := ev.apply(e, a, b)
	if !result.Finite() || len(result.Text) > types.MaxText {
		return Unknown()
	}
	return result
}

func (ev *Evaluator) evaluateField(self interp.Entity, e *formula.Expr) Value {
	if isGameValue(e) {
		return ev.scope.GameValue(e.Name)
	}
	owner := e.Args[0]
	if owner.Kind == formula.Field && owner.Name == "vars" { // an entity's vars are among its fields
		owner = owner.Args[0]
	}
	switch v := ev.evaluate(self, owner); {
	case v.Type == types.Entity:
		return ev.scope.Field(interp.Entity(v.X), e.Name)
	case v.Type == types.Vec2 && e.Name == "x":
		return Number(v.X)
	case v.Type == types.Vec2 && e.Name == "y":
		return Number(v.Y)
	case v.Type.IsRecord():
		return ev.recordField(v, e.Name)
	}
	return Unknown()
}

func (ev *Evaluator) recordField(record Value, name string) Value {
	if ev.fields[record.Type] == nil {
		ev.fields[record.Type] = record.Type.Fields()
	}
	for _, f := range ev.fields[record.Type] {
		if f.Name == name {
			return ev.loadAt(record, f.Offset, f.Type)
		}
	}
	return Unknown()
}

func (ev *Evaluator) loadAt(tuple Value, offset int, t types.Type) Value {
	h := ev.rt.Heap()
	return Load(h, t, interp.NumbersAt(h.Tuple(heap.Handle(tuple.X)), offset, t.Width()))
}

// Len returns the number of items in a list, and 0 for any other value.
func (ev *Evaluator) Len(list Value) int {
	if !list.Type.IsList() {
		return 0
	}
	return len(ev.rt.Heap().Tuple(heap.Handle(list.X))) / list.Type.Item().Width()
}

// Item returns an item of a list. Past either end it is the zero of the items' type.
func (ev *Evaluator) Item(list Value, index float64) Value {
	if !list.Type.IsList() {
		return Unknown()
	}
	t := list.Type.Item()
	if index < 0 || index >= float64(ev.Len(list)) {
		return Value{Type: t}
	}
	return ev.loadAt(list, int(index)*t.Width(), t)
}

// apply works out an operator, an index or a call. With one operand, b is 0.
func (ev *Evaluator) apply(e *formula.Expr, a, b Value) Value {
	switch e.Name {
	case "not":
		return Bool(!a.True())
	case "and":
		return Bool(a.True() && b.True())
	case "or":
		return Bool(a.True() || b.True())
	case "==", "!=":
		return Bool(equal(a, b) == (e.Name == "=="))
	case "<", "<=", ">", ">=":
		order := cmp.Or(cmp.Compare(a.X, b.X), strings.Compare(a.Text, b.Text))
		return Bool(order < 0 && e.Name[0] == '<' || order > 0 && e.Name[0] == '>' || order == 0 && len(e.Name) == 2)
	case "in":
		return Bool(ev.contains(b, a))
	}
	switch {
	case a.Unknown || b.Unknown:
		return Unknown()
	case e.Kind == formula.Index:
		return ev.Item(a, b.Float())
	case e.Kind == formula.Unary:
		return Number(0 - a.Float())
	case e.Name == "len":
		return Number(float64(ev.Len(a) + utf8.RuneCountInString(a.Text)))
	case e.Name == "text" && len(e.Args) == 1:
		return Text(ev.display(a))
	case e.Name == "+" && (a.Type == types.String || b.Type == types.String):
		return Text(ev.display(a) + ev.display(b))
	}
	return calculate(e.Name, a.Float(), b.Float())
}

func equal(a, b Value) bool { return a.Vec2 == b.Vec2 && a.Text == b.Text }

func (ev *Evaluator) contains(whole, part Value) bool {
	for i := range ev.Len(whole) {
		if equal(ev.Item(whole, float64(i)), part) {
			return true
		}
	}
	return whole.Type == types.String && part.Type == types.String && strings.Contains(whole.Text, part.Text)
}

func calculate(name string, x, y float64) Value {
	if y == 0 && (name == "/" || name == "%") {
		return Number(0)
	}
	switch name {
	case "+":
		return Number(x + y)
	case "-":
		return Number(x - y)
	case "*":
		return Number(fmath.Mul(x, y))
	case "/":
		return Number(x / y)
	case "%":
		return Number(math.Mod(x, y))
	case "^":
		return Number(fmath.Pow(x, y))
	case "abs":
		return Number(math.Abs(x))
	case "ceil":
		return Number(math.Ceil(x))
	case "floor":
		return Number(math.Floor(x))
	case "round":
		return Number(math.Round(x))
	case "min":
		return Number(min(x, y))
	case "max":
		return Number(max(x, y))
	case "vec":
		return Value{Type: types.Vec2, Vec2: geom.V(x, y)}
	case "text":
		return Text(types.FormatFixed(x, y))
	}
	return Unknown()
}
