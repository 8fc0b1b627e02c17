package typecheck

import (
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/types"
)

func listFunctions() []Function {
	rearranges := func(c call) *Expr {
		list := c.listArg(c.hint)
		return c.intrinsic("#"+c.syntax.Name, list.Type, list)
	}
	return []Function{
		declare("len(list)", "float", "How many items a list has, or characters a text.", func(c call) *Expr {
			return c.listOrText("#len", "#text_len", c.firstArg(noHint), types.Float)
		}),
		declare("range(from, to?)", "float[]", "The whole steps from from up to, and not including, to. With one argument, from 0 up to that.", func(c call) *Expr {
			from, to := literal(types.FloatValue(0)), c.arg(0, types.Float)
			if c.has(1) {
				from, to = to, c.arg(1, types.Float)
			}
			return c.intrinsic("#range", types.ListOf(types.Float), from, to)
		}),
		declare("repeat(value, n)", "list", "A list that has one value n times.", func(c call) *Expr {
			value := c.firstArg(c.hint.Item())
			return c.intrinsic("#repeat", types.ListOf(value.Type), value, c.arg(1, types.Float))
		}),
		declare("index_of(list, value)", "float", "Where a value first is in a list, or -1.", func(c call) *Expr {
			list := c.listArg(noHint)
			return c.intrinsic("#index_of", types.Float, list, c.itemArg(1, list))
		}),
		declare("slice(list, from, to?)", "list or string", "The items or characters from from up to, and not including, to. It stays inside the list.", func(c call) *Expr {
			hint := noHint
			if c.hint.IsList() {
				hint = c.hint
			}
			whole := c.firstArg(hint)
			return c.listOrText("#slice", "#text_slice", whole, whole.Type, c.arg(1, types.Float), c.argOr(2, types.FloatValue(1e9)))
		}),
		declare("reverse(list)", "list", "The items, last first.", rearranges),
		declare("sum(list)", "float or vec2", "The sum of a list of numbers or of vec2s.", func(c call) *Expr {
			list := c.listArg(types.ListOf(c.hint))
			if item := list.Type.Item(); item != types.Float && item != types.Vec2 {
				return c.wrongFirstArg(list, "a list of numbers or of vec2s")
			}
			return c.intrinsic("#sum", list.Type.Item(), list)
		}),
		declare("shuffle(list)", "list", "The items in a random order.", rearranges),
		declare("pick(list)", "item", "One item at random, or its type's zero if there is none.", func(c call) *Expr {
			list := c.listArg(types.ListOf(c.hint))
			return c.intrinsic("#pick", list.Type.Item(), list)
		}),
		declare("with(list, index, value)", "list or record", "A copy of a list with one item changed, or of a record with the field of that name changed.", checkWith),
		declare("without(list, index)", "list", "A copy of a list with one item left out.", func(c call) *Expr {
			list := c.listArg(c.hint)
			return c.intrinsic("#without", list.Type, list, c.arg(1, types.Float))
		}),
	}
}

// listOrText calls one of two hidden ops, by the type of the first argument.
func (c call) listOrText(onList, onText string, first *Expr, result types.Type, rest ...*Expr) *Expr {
	args := append([]*Expr{first}, rest...)
	switch {
	case first.Type.IsList():
		return c.intrinsic(onList, result, args...)
	case first.Type == types.String:
		return c.intrinsic(onText, result, args...)
	}
	return c.wrongFirstArg(first, "a list or a string")
}

func checkWith(c call) *Expr {
	whole := c.firstArg(c.hint)
	if whole.Type.IsList() {
		return c.intrinsic("#with", whole.Type, whole, c.arg(1, types.Float), c.itemArg(2, whole))
	}
	if !whole.Type.IsRecord() {
		return c.wrongFirstArg(whole, "a list or a record")
	}
	name := c.syntax.Args[1]
	if name.Kind != formula.Text {
		return c.errorf(name.Span, "a record's field is named in quotes, as in with(item, 'price', 3)")
	}
	f, ok := whole.Type.Field(name.Name)
	if !ok {
		return c.noSuchField(name, whole.Type, whole.Type.FieldNames())
	}
	return withOffset(c.intrinsic("#with_field", whole.Type, whole, c.arg(2, f.Type)), f)
}

func lambdaFunctions() []Function {
	isSameList := func(list types.Type) types.Type { return list }
	is := func(t types.Type) func(types.Type) types.Type { return func(types.Type) types.Type { return t } }
	withTest := func(name, result, summary string, resultOf func(list types.Type) types.Type) Function {
		return declare(name+"(list, x => test)", result, summary, func(c call) *Expr {
			list := c.listArg(c.hint)
			parameter, test := c.lambda(list, types.Bool)
			return c.intrinsic("#"+name, resultOf(list.Type), list, parameter, c.require(test, types.Bool, "the test"))
		})
	}
	withKey := func(name, result, summary string, resultOf func(list types.Type) types.Type) Function {
		return declare(name+"(list, x => key)", result, summary, func(c call) *Expr {
			list := c.listArg(noHint)
			parameter, key := c.lambda(list, noHint)
			if key.Type != types.String && key.Type != types.Float {
				return c.errorf(key.Span, "the key must be a float or a string, and is %s", key.Type.WithArticle())
			}
			return c.intrinsic("#"+name, resultOf(list.Type), list, parameter, key)
		})
	}
	return []Function{
		declare("map(list, x => value)", "list", "A list of one value for each item.", func(c call) *Expr {
			list := c.listArg(noHint)
			parameter, value := c.lambda(list, c.hint.Item())
			return c.intrinsic("#map", types.ListOf(value.Type), list, parameter, value)
		}),
		withTest("filter", "list", "The items that pass a test.", isSameList),
		withTest("count", "float", "How many items pass a test.", is(types.Float)),
		withTest("any", "bool", "Whether some item passes a test. It stops at the first that does.", is(types.Bool)),
		withTest("all", "bool", "Whether every item passes a test. It stops at the first that does not.", is(types.Bool)),
		withKey("sort_by", "list", "The items by their keys, least first. Items with equal keys keep their order.", isSameList),
		withKey("min_by", "item", "The first item with the least key, or its type's zero if there is none.", types.Type.Item),
		withKey("max_by", "item", "The first item with the greatest key, or its type's zero if there is none.", types.Type.Item),
	}
}

// lambda checks the second argument, whose parameter stands for each item of a list.
func (c call) lambda(list *Expr, hint types.Type) (parameter, body *Expr) {
	syntax := c.syntax.Args[1]
	if syntax.Kind != formula.Lambda {
		return invalid(), c.errorf(syntax.Span, "this must name each item and say what to work out, as in %s(list, %s)", c.syntax.Name, c.names[1])
	}
	parameter = &Expr{Kind: Parameter, Type: list.Type.Item(), Name: syntax.Name, Span: syntax.NameSpan}
	parameter.Declaration = parameter
	if list.Kind == Invalid {
		parameter.Kind = Invalid
	}
	c.parameters = append(c.parameters, parameter)
	body = c.check(syntax.Args[0], hint)
	c.parameters = c.parameters[:len(c.parameters)-1]
	return parameter, body
}
