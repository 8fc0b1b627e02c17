package typecheck

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A Function is the whole declaration of a function of formulas.
type Function struct {
	Name, Group, Summary string
	Args                 []string
	Result               string // its type, in words if that depends on the arguments
	// Op is the op that does just the same, if there is one, and Operator its first param.
	Op, Operator string

	required int // how many of the Args
	check    func(call) *Expr
}

// Signature is how the function is called, such as "clamp(x, min, max)".
func (f Function) Signature() string { return f.Name + "(" + strings.Join(f.Args, ", ") + ")" }

// Functions lists every function, in the order of the manual.
func Functions() []Function {
	return slices.Concat(
		inGroup("Numbers", numberFunctions()), inGroup("Vectors", vectorFunctions()), inGroup("Entities", entityFunctions()),
		inGroup("Lists", listFunctions()), inGroup("Lists, item by item", lambdaFunctions()), inGroup("Text", textFunctions()),
	)
}

// Functions is the package's Functions, made once.
func (s *Scope) Functions() []Function {
	if s.functions == nil {
		s.functions = Functions()
	}
	return s.functions
}

func (s *Scope) function(name string) *Function {
	if i := slices.IndexFunc(s.Functions(), func(f Function) bool { return f.Name == name }); i >= 0 {
		return &s.functions[i]
	}
	return nil
}

func inGroup(group string, functions []Function) []Function {
	for i := range functions {
		functions[i].Group = group
	}
	return functions
}

// declare takes a signature such as "pad(text, width, fill?)", in which ? marks what may be left out.
func declare(signature, result, summary string, check func(call) *Expr) Function {
	name, list, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	args := strings.Split(list, ", ")
	return Function{Name: name, Args: args, Result: result, Summary: summary, required: len(args) - strings.Count(list, "?"), check: check}
}

// sameAs declares a function that is another name for an op.
func sameAs(op, operator, signature, result, summary string) Function {
	f := declare(signature, result, summary, func(c call) *Expr {
		var args []*Expr
		for i, pin := range c.Catalog.Intrinsic(op).In {
			args = append(args, c.arg(i, pin.Type))
		}
		return c.op(op, strings.Fields(operator), args...)
	})
	f.Op, f.Operator = op, operator
	return f
}

// A call is one call of a function, being checked.
type call struct {
	*checker
	syntax *formula.Expr
	names  []string
	hint   types.Type
}

func (c call) describe(i int) string {
	return fmt.Sprintf("%q of %s", strings.TrimSuffix(c.names[i], "?"), c.syntax.Name)
}

func (c call) has(i int) bool { return i < len(c.syntax.Args) }

func (c call) arg(i int, t types.Type) *Expr { return c.expect(c.syntax.Args[i], t, c.describe(i)) }

func (c call) argOr(i int, fallback types.Value) *Expr {
	if c.has(i) {
		return c.arg(i, fallback.Type)
	}
	return literal(fallback)
}

func (c call) firstArg(hint types.Type) *Expr { return c.check(c.syntax.Args[0], hint) }

func (c call) wrongFirstArg(e *Expr, want string) *Expr {
	if e.Kind == Invalid {
		return e
	}
	return c.errorf(e.Span, "%s must be %s, and is %s", c.describe(0), want, e.Type.WithArticle())
}

// listArg checks the first argument, which must be a list.
func (c call) listArg(hint types.Type) *Expr {
	if !hint.IsList() {
		hint = noHint
	}
	list := c.firstArg(hint)
	if !list.Type.IsList() {
		return c.wrongFirstArg(list, "a list")
	}
	return list
}

// itemArg checks an argument that must be of the type of a list's items.
func (c call) itemArg(i int, list *Expr) *Expr {
	if list.Kind == Invalid {
		return list
	}
	return c.arg(i, list.Type.Item())
}

func numberFunctions() []Function {
	unary := func(operator, summary string) Function {
		return sameAs("MathUnary", operator, strings.ToLower(operator)+"(x)", "float", summary)
	}
	return []Function{
		unary("Abs", "A number without its sign."),
		unary("Sign", "-1, 0 or 1."),
		unary("Sqrt", "The square root, or 0 of a negative number."),
		unary("Sin", "The sine of an angle in radians."),
		unary("Cos", "The cosine of an angle in radians."),
		unary("Tan", "The tangent of an angle in radians."),
		sameAs("Atan2", "", "atan2(y, x)", "float", "The angle of a direction, clockwise from the right."),
		unary("Floor", "Rounds down."),
		unary("Ceil", "Rounds up."),
		unary("Round", "Rounds to the nearest whole number, and a half away from zero."),
		extreme("Min", "The smaller of two numbers, or of each component of two vec2s."),
		extreme("Max", "The larger of two numbers, or of each component of two vec2s."),
		sameAs("Clamp", "", "clamp(x, min, max)", "float", "Keeps a number between min and max."),
		sameAs("Lerp", "", "lerp(a, b, t)", "float", "Goes from a at t = 0 to b at t = 1, and beyond."),
		sameAs("Approach", "", "approach(x, target, step)", "float", "Moves a number toward a target by at most step."),
		sameAs("RandomFloat", "", "random(min, max)", "float", "A random number from min up to max."),
	}
}

func extreme(operator, summary string) Function {
	f := declare(strings.ToLower(operator)+"(a, b)", "float or vec2", summary, func(c call) *Expr {
		a := c.firstArg(types.Vec2)
		if a.Type == types.Vec2 {
			return c.op("MathVec2", []string{operator}, a, c.arg(1, types.Vec2))
		}
		return c.op("MathFloat", []string{operator}, c.require(a, types.Float, c.describe(0)), c.arg(1, types.Float))
	})
	f.Op, f.Operator = "MathFloat", operator
	return f
}

func vectorFunctions() []Function {
	return []Function{
		sameAs("MakeVec2", "", "vec(x, y)", "vec2", "A vec2 from two numbers."),
		sameAs("Length", "", "length(v)", "float", "The length of a vec2."),
		sameAs("Normalize", "", "normalize(v)", "vec2", "The same direction at length 1. Zero stays zero."),
		sameAs("Distance", "", "distance(a, b)", "float", "The distance between two points."),
		sameAs("Dot", "", "dot(a, b)", "float", "The dot product."),
		declare("angle(v)", "float", "The angle of a direction in radians, clockwise from the right.", func(c call) *Expr {
			v := c.arg(0, types.Vec2)
			return c.op("Atan2", nil, c.op("GetVec2Y", nil, v), c.op("GetVec2X", nil, v))
		}),
		declare("rotate(v, radians)", "vec2", "Turns a vec2 clockwise.", func(c call) *Expr {
			return c.intrinsic("#rotate", types.Vec2, c.arg(0, types.Vec2), c.arg(1, types.Float))
		}),
		declare("direction(from, to)", "vec2", "The direction from one point to another, at length 1, or zero.", func(c call) *Expr {
			from, to := c.arg(0, types.Vec2), c.arg(1, types.Vec2)
			return c.op("Normalize", nil, c.op("MathVec2", []string{"Sub"}, to, from))
		}),
	}
}

func entityFunctions() []Function {
	byTag := func(c call, name string) *Expr {
		e := c.hostOp(c.syntax, name, nil)
		if e.Kind == Invalid {
			return e
		}
		named := *e.Op
		named.Name = c.syntax.Name
		tag, ok := c.param(&named, ops.Named("tag", ops.NamesTag), c.syntax.Args[0])
		if !ok {
			return invalid()
		}
		e.Params[0] = tag
		return e
	}
	return []Function{
		declare("nearest(tag)", "entity", "The nearest other entity with a tag, or null.", func(c call) *Expr {
			e := byTag(c, "GetNearestByTag")
			if e.Kind != Invalid {
				e.Params[e.Op.Params.Index("exclude_self")].Written = source.NewBool(true)
			}
			return e
		}),
		declare("tagged(tag)", "entity[]", "Every entity with a tag, oldest first.", func(c call) *Expr { return byTag(c, "#tagged") }),
	}
}

func textFunctions() []Function {
	ofText := func(signature string, result types.Type, summary string) Function {
		return declare(signature, result.String(), summary, func(c call) *Expr {
			var args []*Expr
			for i := range c.names {
				args = append(args, c.arg(i, types.String))
			}
			return c.intrinsic("#"+c.syntax.Name, result, args...)
		})
	}
	return []Function{
		declare("text(x, decimals?)", "string", "Any value as text. A number has at most three decimals, or exactly as many as asked for.", func(c call) *Expr {
			if c.has(1) {
				return c.intrinsic("#fixed", types.String, c.arg(0, types.Float), c.arg(1, types.Float))
			}
			return c.intrinsic("#text", types.String, c.firstArg(noHint))
		}),
		ofText("number(text)", types.Float, "The number that a text spells, or 0."),
		declare("pad(text, width, fill?)", "string", "Adds fill, or spaces, on the left until a text or a number has width characters.", func(c call) *Expr {
			text := c.firstArg(noHint)
			if text.Type != types.Float {
				text = c.require(text, types.String, c.describe(0))
			}
			return c.intrinsic("#pad", types.String, text, c.arg(1, types.Float), c.argOr(2, types.StringValue(" ")))
		}),
		ofText("upper(text)", types.String, "A text in capitals."),
		ofText("lower(text)", types.String, "A text in small letters."),
		declare("join(list, separator)", "string", "The items of a list as one text, with a separator between them.", func(c call) *Expr {
			return c.intrinsic("#join", types.String, c.listArg(noHint), c.arg(1, types.String))
		}),
		ofText("split(text, separator)", types.ListOf(types.String), "The parts of a text between separators. An empty separator gives its characters."),
	}
}
