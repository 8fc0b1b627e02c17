package typecheck

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// BuiltInNames lists the names that every formula has, unless a parameter or a var hides them.
func BuiltInNames() []string { return []string{"self", "game", "dt", "age", "pi"} }

func (c *checker) refer(names ops.Names, e *formula.Expr) {
	c.References = append(c.References, Reference{Names: names, Name: e.Name, Span: e.NameSpan})
}

// checkName notes a name that is written as text, and reports it if the project has no such thing.
func (c *checker) checkName(names ops.Names, name string, at formula.Span) {
	c.References = append(c.References, Reference{Names: names, Name: name, Span: at, InText: true})
	switch {
	case names == ops.NamesVar && c.vars[name] == nil:
		c.errorf(at, "there is no var %q%s", name, c.suggest(name, c.varNames()))
	case names != ops.NamesVar && c.Project != nil:
		if wrong, severity := c.Project.Check(names, name); wrong != "" {
			c.Problems = append(c.Problems, Problem{formula.Error{Span: at, Text: wrong}, severity})
		}
	}
}

func (c *checker) parameter(name string) *Expr {
	for _, p := range slices.Backward(c.parameters) {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// isUndeclared reports whether an expression is a name that is neither a parameter nor a var.
func (c *checker) isUndeclared(e *formula.Expr) bool {
	return e.Kind == formula.Name && c.parameter(e.Name) == nil && c.vars[e.Name] == nil
}

func (c *checker) isBuiltIn(e *formula.Expr, name string) bool {
	return c.isUndeclared(e) && e.Name == name
}

// nodeNamed is the node that an expression is the name of, or nil.
func (c *checker) nodeNamed(e *formula.Expr) *graph.Node {
	if !c.isUndeclared(e) || slices.Contains(BuiltInNames(), e.Name) {
		return nil
	}
	return c.nodes[e.Name]
}

func (s *Scope) varNames() (names []string) {
	for _, v := range s.doc.Vars {
		names = append(names, v.Name)
	}
	return names
}

func (c *checker) name(e *formula.Expr) *Expr {
	if p := c.parameter(e.Name); p != nil {
		return &Expr{Kind: p.Kind, Type: p.Type, Name: p.Name, Declaration: p}
	}
	if v := c.vars[e.Name]; v != nil {
		c.refer(ops.NamesVar, e)
		if v.BadType {
			return invalid()
		}
		return &Expr{Kind: Var, Type: v.Type, Name: v.Name}
	}
	switch e.Name {
	case "self":
		return c.hostOp(e, "GetSelf", nil)
	case "game":
		return c.errorf(e.Span, `"game" needs the name of a game value after it, as in game.gold`)
	case "dt":
		return c.op("GetDeltaTime", nil)
	case "age":
		return c.op("GetAge", nil)
	case "pi":
		return literal(types.FloatValue(math.Pi))
	}
	if n := c.nodes[e.Name]; n != nil {
		return c.output(e, n, 0)
	}
	return c.unknownName(e)
}

func (c *checker) unknownName(e *formula.Expr) *Expr {
	switch {
	case c.gameValues().Index(e.Name) >= 0:
		return c.errorf(e.Span, "there is no var %q; the game value is game.%s", e.Name, formula.QuoteName(e.Name))
	case slices.ContainsFunc(c.Catalog.EntityFields(), func(f ops.EntityField) bool { return f.Name == e.Name }):
		return c.errorf(e.Span, "there is no var %q; this entity's is self.%[1]s", e.Name)
	case c.function(e.Name) != nil || c.Catalog.Op(e.Name) != nil:
		return c.errorf(e.Span, "there is no var %q; to call it, write %[1]s(…)", e.Name)
	}
	names := append(c.varNames(), BuiltInNames()...)
	for _, p := range c.parameters {
		names = append(names, p.Name)
	}
	for _, n := range c.doc.Nodes[:min(len(c.doc.Nodes), 1000)] {
		if op := c.Catalog.Op(n.Op); op != nil && (len(op.Out) > 0 || op.Is(ops.Includes)) {
			names = append(names, n.ID)
		}
	}
	return c.errorf(e.Span, "there is no var or node %q%s", e.Name, c.suggest(e.Name, names))
}

func (c *checker) output(name *formula.Expr, n *graph.Node, index int) *Expr {
	c.refer(NamesNode, name)
	_, out := c.Pins(n)
	switch {
	case c.Catalog.Op(n.Op) == nil:
		return invalid() // the node has an error of its own
	case len(out) == 0:
		return c.errorf(name.Span, "node %q has no outputs", n.ID)
	}
	return &Expr{Kind: Output, Type: out[index].Type, Name: n.ID, Index: index}
}

func (c *checker) field(e *formula.Expr) *Expr {
	found, _ := c.fieldOrVars(e, false)
	return found
}

// fieldOrVars checks a field. If mayBeVars is set and the field is an entity's vars, it gives the entity and true.
func (c *checker) fieldOrVars(e *formula.Expr, mayBeVars bool) (found *Expr, isVars bool) {
	base := e.Args[0]
	if c.isBuiltIn(base, "game") {
		return c.gameValue(e), false
	}
	if base.Kind == formula.Field && base.Name == "vars" {
		value, isVars := c.fieldOrVars(base, true)
		if isVars {
			return c.entityVar(value, e), false
		}
		return c.fieldOf(value, e, nil), false
	}
	var outputs ops.Pins
	if n := c.nodeNamed(base); n != nil {
		_, outputs = c.Pins(n)
		if k := outputs.Index(e.Name); k >= 0 {
			return c.output(base, n, k), false
		}
	}
	value := c.check(base, types.Vec2)
	if base.Kind == formula.Call && len(value.Out) > 1 {
		outputs = value.Out
		if k := outputs.Index(e.Name); k >= 0 {
			value.Index, value.Type, value.Span = k, outputs[k].Type, e.Span
			return value, false
		}
	}
	if mayBeVars && value.Type == types.Entity {
		return value, true
	}
	return c.fieldOf(value, e, outputs.Names()), false
}

// fieldOf reads a field of a value. The outputs are other names that could have been meant.
func (c *checker) fieldOf(value *Expr, e *formula.Expr, outputs []string) *Expr {
	switch t := value.Type; {
	case value.Kind == Invalid:
		return invalid()
	case t == types.Vec2 && e.Name == "x":
		return c.op("GetVec2X", nil, value)
	case t == types.Vec2 && e.Name == "y":
		return c.op("GetVec2Y", nil, value)
	case t == types.Vec2:
		return c.noSuchField(e, t, append(outputs, "x", "y"))
	case t == types.Entity:
		return c.entityField(value, e, outputs)
	case t.IsList() && (e.Name == "length" || e.Name == "len" || e.Name == "count"):
		return c.errorf(e.NameSpan, "a list has no fields; len(list) counts its items")
	}
	f, ok := value.Type.Field(e.Name)
	if !ok {
		return c.noSuchField(e, value.Type, append(outputs, value.Type.FieldNames()...))
	}
	return withOffset(c.intrinsic("#field", f.Type, value), f)
}

// withOffset gives a call of an op on a record's field its one param.
func withOffset(call *Expr, f types.Field) *Expr {
	if call.Kind != Invalid {
		call.Params[0].Written = source.NewNumber(float64(f.Offset))
	}
	return call
}

func (c *checker) noSuchField(e *formula.Expr, t types.Type, names []string) *Expr {
	return c.errorf(e.NameSpan, "%s has no field %q%s", t.WithArticle(), e.Name, source.HintOrList(e.Name, names))
}

func (c *checker) entityField(entity *Expr, e *formula.Expr, names []string) *Expr {
	if e.Name == "vars" {
		return c.errorf(e.NameSpan, `"vars" needs the name of a var after it, as in other.vars.armor`)
	}
	for _, f := range c.Catalog.EntityFields() {
		switch {
		case f.Name != e.Name:
			names = append(names, f.Name)
		case f.OfSelf != "" && c.isBuiltIn(e.Args[0], "self"):
			return c.op(f.OfSelf, nil)
		default:
			return c.op(f.OfAny, nil, entity)
		}
	}
	return c.noSuchField(e, types.Entity, append(names, "vars"))
}

func (c *checker) entityVar(entity *Expr, e *formula.Expr) *Expr {
	c.refer(NamesEntityVar, e)
	declared := c.entityVars()
	found := slices.DeleteFunc(slices.Clone(declared), func(p ops.Pin) bool { return p.Name != e.Name })
	if len(found) == 0 {
		return c.errorf(e.NameSpan, "no behavior has a var %q%s", e.Name, c.suggest(e.Name, declared.Names()))
	}
	for _, other := range found[1:] {
		if !types.Compatible(found[0].Type, other.Type) {
			return c.errorf(e.NameSpan, "var %q is %s in one behavior and %s in another; GetEntityVar(name, type, entity) says which is meant",
				e.Name, found[0].Type.WithArticle(), other.Type.WithArticle())
		}
	}
	return c.hostOp(e, "GetEntityVar", []string{e.Name, found[0].Type.String()}, entity)
}

func (c *checker) gameValue(e *formula.Expr) *Expr {
	c.refer(NamesGameValue, e)
	declared := c.gameValues()
	k := declared.Index(e.Name)
	if k < 0 {
		return c.errorf(e.NameSpan, "the project's settings declare no game value %q%s", e.Name, c.suggest(e.Name, declared.Names()))
	}
	return c.hostOp(e, "GetGameValue", []string{e.Name, declared[k].Type.String()})
}
