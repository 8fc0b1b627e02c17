package typecheck

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Check parses a formula, and checks it as the value of a pin.
func (s *Scope) Check(text string, pin ops.Pin) *Formula {
	syntax, err := formula.Parse(text)
	if err != nil {
		return &Formula{Expr: invalid(), Problems: []Problem{{Error: *err}}}
	}
	c := &checker{Scope: s, Formula: &Formula{Syntax: syntax}}
	if pin.AnyType {
		c.Expr = c.check(syntax, noHint)
		if pin.IsList && c.Expr.Kind != Invalid && !c.Expr.Type.IsList() {
			c.errorf(syntax.Span, "it must be a list, and is %s", c.Expr.Type.WithArticle())
		}
	} else {
		c.Expr = c.expect(syntax, pin.Type, "it")
	}
	if c.Expr.Kind == Literal && pin.Names != "" && pin.Type == types.String {
		c.checkName(pin.Names, c.Expr.Value.Text, c.Expr.Span)
	}
	if slices.ContainsFunc(c.Problems, func(p Problem) bool { return p.Severity == source.Error }) {
		c.Expr = invalid()
	}
	return c.Formula
}

type checker struct {
	*Scope
	*Formula
	parameters []*Expr // of the enclosing lambdas, innermost last
}

// A hint is the type that is expected where an expression stands. It only decides the type of
// an ambiguous literal, such as [] or [1, 2]. No such literal can be a float, so float serves as no hint.
const noHint = types.Float

func invalid() *Expr { return &Expr{} }

func anyInvalid(list ...*Expr) bool {
	return slices.ContainsFunc(list, func(e *Expr) bool { return e != nil && e.Kind == Invalid })
}

func literal(v types.Value) *Expr { return &Expr{Kind: Literal, Type: v.Type, Value: v} }

func (c *checker) errorf(at formula.Span, format string, args ...any) *Expr {
	c.Problems = append(c.Problems, Problem{Error: formula.Error{Span: at, Text: fmt.Sprintf(format, args...)}})
	return invalid()
}

// suggest is a spelling hint. After many, hints cost more time than they save.
func (c *checker) suggest(word string, candidates []string) string {
	const maxHints = 100
	c.hints++
	if c.hints > maxHints {
		return ""
	}
	return source.Hint(word, candidates)
}

// expect checks an expression that must have a type. What is the subject of the error.
func (c *checker) expect(syntax *formula.Expr, want types.Type, what string) *Expr {
	return c.require(c.check(syntax, want), want, what)
}

func (c *checker) require(e *Expr, want types.Type, what string) *Expr {
	switch {
	case e.Kind == Invalid || e.Type == want:
		return e
	case types.Compatible(e.Type, want):
		return c.Reorder(e, want)
	case want == types.String && e.Type.IsSimple():
		return c.errorf(e.Span, "%s must be a string, and is %s; text(…) makes one", what, e.Type.WithArticle())
	}
	return c.errorf(e.Span, "%s must be %s, and is %s", what, want.WithArticle(), e.Type.WithArticle())
}

// Reorder converts a value to a type that is Compatible with its own.
func (s *Scope) Reorder(e *Expr, to types.Type) *Expr { return s.intrinsic("#reorder", to, e) }

// Expand is a list or a record as an expression that puts it together, so that the entities in it are looked up by name.
func (s *Scope) Expand(v types.Value) *Expr {
	if v.Type.IsSimple() || !v.NamesEntity() {
		return literal(v)
	}
	var items []*Expr
	for _, item := range v.Items() {
		items = append(items, s.Expand(item))
	}
	if v.Type.IsList() {
		return s.intrinsic("#list", v.Type, items...)
	}
	return s.intrinsic("#record", v.Type, items...)
}

func (c *checker) check(syntax *formula.Expr, hint types.Type) *Expr {
	e := c.checkKind(syntax, hint)
	if len(e.Type) > types.MaxSpelling {
		return c.errorf(syntax.Span, "its type is over the limit of 2,000 characters")
	}
	if e.Span != (formula.Span{}) { // it is a part of this one, such as x in text(x)
		return e
	}
	e.Span = syntax.Span
	return e
}

func (c *checker) checkKind(e *formula.Expr, hint types.Type) *Expr {
	switch e.Kind {
	case formula.Number:
		return literal(types.FloatValue(e.Number))
	case formula.Bool:
		return literal(types.BoolValue(e.Number != 0))
	case formula.Null:
		return literal(types.Value{Type: types.Entity})
	case formula.Text:
		if hint == types.Entity { // as in a file, an entity goes by its name
			return literal(types.Value{Type: types.Entity, Text: e.Name})
		}
		return literal(types.StringValue(e.Name))
	case formula.Name:
		return c.name(e)
	case formula.List:
		return c.list(e, hint)
	case formula.Record:
		return c.record(e, hint)
	case formula.Unary:
		return c.unary(e)
	case formula.Binary:
		return c.binary(e, hint)
	case formula.Conditional:
		cond := c.expect(e.Args[0], types.Bool, `what comes before "?"`)
		sides := c.unify(e.Args[1:], hint, `this side of ":"`)
		return c.intrinsic("#choose", sides[0].Type, cond, sides[0], sides[1])
	case formula.Field:
		return c.field(e)
	case formula.Index:
		return c.index(e)
	case formula.Call:
		return c.call(e, hint)
	}
	return c.errorf(e.Span, "%s => … can only be the last argument of a function such as map or filter", e.Name)
}

// ambiguity is how much an expression's type depends on its hint.
func ambiguity(e *formula.Expr) int {
	switch {
	case e.Kind == formula.List && len(e.Args) == 0:
		return 2
	case e.Kind == formula.List || e.Kind == formula.Record || e.Kind == formula.Text:
		return 1
	case e.Kind == formula.Conditional:
		return min(ambiguity(e.Args[1]), ambiguity(e.Args[2]))
	}
	return 0
}

// checkTogether checks the least ambiguous expression first, and gives its type to the others as their hint.
func (c *checker) checkTogether(list []*formula.Expr, hint types.Type) (checked []*Expr, leader *Expr) {
	first := 0
	for i, e := range list {
		if ambiguity(e) < ambiguity(list[first]) {
			first = i
		}
	}
	checked = make([]*Expr, len(list))
	checked[first] = c.check(list[first], hint)
	for i, e := range list {
		if i != first {
			checked[i] = c.check(e, checked[first].Type)
		}
	}
	return checked, checked[first]
}

// unify checks expressions that must all have one type.
func (c *checker) unify(list []*formula.Expr, hint types.Type, what string) []*Expr {
	checked, leader := c.checkTogether(list, hint)
	for i := 0; i < len(checked) && leader.Kind != Invalid; i++ {
		checked[i] = c.require(checked[i], leader.Type, what)
	}
	return checked
}

func (c *checker) list(e *formula.Expr, hint types.Type) *Expr {
	if hint == types.Vec2 && len(e.Args) == 2 {
		return c.op("MakeVec2", nil, c.expect(e.Args[0], types.Float, "x"), c.expect(e.Args[1], types.Float, "y"))
	}
	item := noHint
	if hint.IsList() {
		item = hint.Item()
	}
	if len(e.Args) == 0 {
		return literal(types.Value{Type: types.ListOf(item)})
	}
	items := c.unify(e.Args, item, "this item")
	return c.intrinsic("#list", types.ListOf(items[0].Type), items...)
}

// record takes its type from the hint if there is one. The fields that it then leaves out are zero.
func (c *checker) record(e *formula.Expr, hint types.Type) *Expr {
	fields := hint.Fields()
	values := make([]*Expr, len(fields))
	for _, entry := range e.Args {
		i := slices.IndexFunc(fields, func(f types.Field) bool { return f.Name == entry.Name })
		switch {
		case i >= 0 && values[i] != nil:
			return c.errorf(entry.NameSpan, "the field %q is given twice", entry.Name)
		case i >= 0:
			values[i] = c.expect(entry.Args[0], fields[i].Type, fmt.Sprintf("the field %q", entry.Name))
		case hint.IsRecord():
			return c.noSuchField(entry, hint, hint.FieldNames())
		case !types.IsWord(entry.Name):
			return c.errorf(entry.NameSpan, "a field's name must be a word of letters, digits and underscores")
		default:
			value := c.check(entry.Args[0], noHint)
			fields = append(fields, types.Field{Name: entry.Name, Type: value.Type})
			values = append(values, value)
		}
	}
	if len(fields) == 0 {
		return c.errorf(e.Span, "a record needs at least one field, as in {name: 'key'}")
	}
	for i, f := range fields {
		if values[i] == nil {
			values[i] = literal(types.Value{Type: f.Type})
		}
	}
	return c.intrinsic("#record", types.RecordOf(fields...), values...)
}

func (c *checker) index(e *formula.Expr) *Expr {
	list, index := c.check(e.Args[0], noHint), c.expect(e.Args[1], types.Float, "an index")
	switch {
	case list.Kind == Invalid:
		return list
	case list.Type == types.String:
		return c.errorf(e.Span, "a string has no items; slice(text, i, i + 1) gives a character")
	case !list.Type.IsList():
		return c.errorf(list.Span, "only a list has items, and this is %s", list.Type.WithArticle())
	}
	return c.intrinsic("#item", list.Type.Item(), list, index)
}

// intrinsic calls a hidden op, whose pins take the types of what is passed.
func (s *Scope) intrinsic(name string, result types.Type, args ...*Expr) *Expr {
	if anyInvalid(args...) {
		return invalid()
	}
	op := s.Catalog.Intrinsic(name)
	e := &Expr{Kind: Call, Type: result, Op: op, Args: args, Out: ops.Gives(result), Params: make([]Param, len(op.Params))}
	for i, arg := range args {
		pin := op.In[min(i, len(op.In)-1)]
		pin.Type = arg.Type
		e.In = append(e.In, pin)
	}
	return e
}

// op calls an op with arguments that are known to fit, and with its first params as text.
func (c *checker) op(name string, params []string, args ...*Expr) *Expr {
	op := c.Catalog.Intrinsic(name)
	if anyInvalid(args...) {
		return invalid()
	}
	e := &Expr{Kind: Call, Op: op, Params: make([]Param, len(op.Params)), Args: args}
	for i, text := range params {
		e.Params[i].Written = source.NewString(text)
	}
	c.shape(e)
	return e
}

// hostOp is op for one that only a world provides. Syntax is what needs it.
func (c *checker) hostOp(syntax *formula.Expr, name string, params []string, args ...*Expr) *Expr {
	if c.Catalog.Intrinsic(name) == nil {
		return c.errorf(syntax.NameSpan, "%q needs Pinwheel's world, and this behavior runs without one", syntax.Name)
	}
	return c.op(name, params, args...)
}
