package typecheck

import (
	"fmt"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/types"
)

func (c *checker) unary(e *formula.Expr) *Expr {
	if e.Name == "not" {
		return c.op("Not", nil, c.expect(e.Args[0], types.Bool, `what comes after "not"`))
	}
	if number, ok := e.SignedNumber(); ok {
		return literal(types.FloatValue(number))
	}
	x := c.check(e.Args[0], types.Vec2)
	if x.Type == types.Vec2 {
		return c.op("MathVec2", []string{"Sub"}, literal(types.Value{Type: types.Vec2}), x)
	}
	return c.op("MathUnary", []string{"Neg"}, c.require(x, types.Float, `what comes after "-"`))
}

func (c *checker) binary(e *formula.Expr, hint types.Type) *Expr {
	side := fmt.Sprintf("each side of %q", e.Name)
	switch e.Name {
	case "and", "or":
		return c.intrinsic("#"+e.Name, types.Bool, c.expect(e.Args[0], types.Bool, side), c.expect(e.Args[1], types.Bool, side))
	case "<", "<=", ">", ">=":
		return c.op("Compare", []string{e.Name}, c.expect(e.Args[0], types.Float, side), c.expect(e.Args[1], types.Float, side))
	case "==", "!=":
		return c.equality(e)
	case "in":
		return c.membership(e)
	case "+":
		if hint == types.Entity { // here a text is never an entity's name
			hint = noHint
		}
		sides, _ := c.checkTogether(e.Args, hint)
		return c.sum(e, sides[0], sides[1])
	}
	// Lists have none of the other operators, so [x, y] is a vec2.
	return c.arithmetic(e, c.check(e.Args[0], types.Vec2), c.check(e.Args[1], types.Vec2))
}

func (c *checker) equality(e *formula.Expr) *Expr {
	sides, _ := c.checkTogether(e.Args, noHint)
	a, b := sides[0], sides[1]
	switch {
	case anyInvalid(a, b):
		return invalid()
	case !types.Compatible(a.Type, b.Type):
		return c.errorf(e.NameSpan, "%q compares two values of one type, not %s and %s", e.Name, a.Type.WithArticle(), b.Type.WithArticle())
	case a.Type == types.Float:
		return c.op("Compare", []string{e.Name}, a, b)
	case a.Type == types.Bool && e.Name == "!=":
		return c.op("BoolOp", []string{"Xor"}, a, b)
	}
	var same *Expr
	switch a.Type {
	case types.Bool:
		same = c.op("Not", nil, c.op("BoolOp", []string{"Xor"}, a, b))
	case types.String:
		same = c.op("SameString", nil, a, b)
	case types.Entity:
		same = c.op("SameEntity", nil, a, b)
	default:
		same = c.intrinsic("#equal", types.Bool, a, c.require(b, a.Type, "it"))
	}
	if e.Name == "!=" {
		return c.op("Not", nil, same)
	}
	return same
}

func (c *checker) membership(e *formula.Expr) *Expr {
	var part, whole *Expr
	if ambiguity(e.Args[0]) < ambiguity(e.Args[1]) {
		part = c.check(e.Args[0], noHint)
		whole = c.check(e.Args[1], types.ListOf(part.Type))
	} else {
		whole = c.check(e.Args[1], noHint)
		part = c.check(e.Args[0], whole.Type.Item())
	}
	switch {
	case anyInvalid(part, whole):
		return invalid()
	case whole.Type == types.String:
		return c.intrinsic("#contains", types.Bool, c.require(part, types.String, `what comes before "in"`), whole)
	case !whole.Type.IsList():
		return c.errorf(whole.Span, `what comes after "in" must be a list or a string, and is %s`, whole.Type.WithArticle())
	}
	index := c.intrinsic("#index_of", types.Float, whole, c.require(part, whole.Type.Item(), `what comes before "in"`))
	return c.op("Compare", []string{">="}, index, literal(types.FloatValue(0)))
}

func (c *checker) sum(e *formula.Expr, a, b *Expr) *Expr {
	isTextOrNumber := func(e *Expr) bool { return e.Type == types.String || e.Type == types.Float }
	switch {
	case anyInvalid(a, b):
		return invalid()
	case a.Type.IsList() && types.Compatible(a.Type, b.Type):
		return c.intrinsic("#join_lists", a.Type, a, c.require(b, a.Type, "it"))
	case (a.Type == types.String || b.Type == types.String) && isTextOrNumber(a) && isTextOrNumber(b):
		return c.intrinsic("#join_texts", types.String, a, b)
	case a.Type == types.String || b.Type == types.String:
		return c.badOperands(e, a, b, "; text(…) makes a string of any value")
	case a.Type.IsList() && types.Compatible(a.Type.Item(), b.Type):
		return c.badOperands(e, a, b, "; to add an item, write list + [item]")
	}
	return c.arithmetic(e, a, b)
}

func (c *checker) arithmetic(e *formula.Expr, a, b *Expr) *Expr {
	isMixed := a.Type == types.Vec2 && b.Type == types.Float || a.Type == types.Float && b.Type == types.Vec2
	switch {
	case anyInvalid(a, b):
		return invalid()
	case a.Type == types.Float && b.Type == types.Float:
		return c.op("MathFloat", []string{e.Name}, a, b)
	case a.Type == types.Vec2 && b.Type == types.Vec2 && e.Name != "^":
		return c.op("MathVec2", []string{e.Name}, a, b)
	case isMixed && e.Name == "*" && a.Type == types.Vec2:
		return c.op("ScaleVec2", nil, a, b)
	case isMixed && e.Name == "*":
		return c.op("ScaleVec2", nil, b, a)
	case isMixed && e.Name == "/":
		return c.op("MathVec2", []string{e.Name}, c.toVec2(a), c.toVec2(b))
	}
	return c.badOperands(e, a, b, "")
}

// toVec2 repeats a number in both components.
func (c *checker) toVec2(e *Expr) *Expr {
	if e.Type == types.Vec2 {
		return e
	}
	return c.op("MakeVec2", nil, e, e)
}

func (c *checker) badOperands(e *formula.Expr, a, b *Expr, advice string) *Expr {
	return c.errorf(e.NameSpan, "%q does not work on %s and %s%s", e.Name, a.Type.WithArticle(), b.Type.WithArticle(), advice)
}
