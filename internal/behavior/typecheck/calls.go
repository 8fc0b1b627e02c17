package typecheck

import (
	"cmp"
	"fmt"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

func (c *checker) call(e *formula.Expr, hint types.Type) *Expr {
	if f := c.function(e.Name); f != nil {
		if len(e.Args) < f.required || len(e.Args) > len(f.Args) {
			return c.errorf(e.Span, "%s is called as %s", f.Name, f.Signature())
		}
		return f.check(call{checker: c, syntax: e, names: f.Args, hint: hint})
	}
	op := c.Catalog.Op(e.Name)
	switch {
	case op == nil:
		return c.errorf(e.NameSpan, "there is no function or op %q%s", e.Name, c.suggestCallable(e.Name))
	case !Callable(op):
		return c.errorf(e.NameSpan, "only a data op can be called, and %s is not one", op.Name)
	}
	return c.callOp(e, op)
}

// Callable reports whether a formula can call an op by name.
func Callable(op *ops.Op) bool { return op.Kind == ops.Data && len(op.Out) > 0 }

// suggestCallable prefers a function to an op that does the same.
func (c *checker) suggestCallable(word string) string {
	var functions, dataOps []string
	for _, f := range c.Functions() {
		functions = append(functions, f.Name)
	}
	for _, op := range c.Catalog.Ops() {
		if Callable(op) {
			dataOps = append(dataOps, op.Name)
		}
	}
	return cmp.Or(c.suggest(word, functions), c.suggest(word, dataOps))
}

// callOp checks a call of a data op by name: its params, and then its inputs.
func (c *checker) callOp(syntax *formula.Expr, op *ops.Op) *Expr {
	args := syntax.Args
	if most := len(op.Params) + len(op.In); len(args) > most {
		return c.errorf(args[most].Span, "this is one argument too many for %s", Signature(op))
	}
	if len(op.In) == 1 && op.In[0].AnyType && len(args) == 1 {
		return c.check(args[0], noHint) // the op only names its input
	}
	e := &Expr{Kind: Call, Op: op, Params: make([]Param, len(op.Params))}
	valid := true
	next := func(pin ops.Pin) *formula.Expr {
		if len(args) == 0 {
			if pin.Required() && valid {
				c.errorf(syntax.Span, "%s needs %q", Signature(op), pin.Name)
				valid = false
			}
			return nil
		}
		arg := args[0]
		args = args[1:]
		return arg
	}
	for i, pin := range op.Params {
		if arg := next(pin); arg != nil {
			param, ok := c.param(op, pin, arg)
			e.Params[i], valid = param, valid && ok
		}
	}
	c.shape(e)
	for _, pin := range e.In {
		var value *Expr
		if arg := next(pin); arg != nil {
			value = c.expect(arg, pin.Type, fmt.Sprintf("%q of %s", pin.Name, op.Name))
		}
		e.Args = append(e.Args, value)
	}
	if !valid || anyInvalid(e.Args...) {
		return invalid()
	}
	return e
}

func (c *checker) param(op *ops.Op, pin ops.Pin, syntax *formula.Expr) (p Param, ok bool) {
	what := fmt.Sprintf("%q of %s", pin.Name, op.Name)
	value := c.expect(syntax, pin.Type, what)
	if value.Kind == Call && pin.Type == types.Vec2 && syntax.Kind == formula.List && value.Args[0].Kind == Literal && value.Args[1].Kind == Literal {
		value = literal(types.Value{Type: types.Vec2, X: value.Args[0].Value.X, Y: value.Args[1].Value.X})
	}
	switch {
	case value.Kind == Invalid:
		return p, false
	case value.Kind != Literal && op.TakesAsInput(pin):
		return Param{Computed: value}, true
	case value.Kind != Literal:
		c.errorf(syntax.Span, "%s is a param, so it must be a plain value", what)
		return p, false
	}
	p.Written = value.Value.JSON()
	if _, err := pin.Read(p.Written); err != nil {
		c.errorf(syntax.Span, "%s %v", what, err)
		return p, false
	}
	if pin.Names != "" && pin.Names != ops.NamesType {
		c.checkName(pin.Names, value.Value.Text, syntax.Span)
	}
	return p, true
}

// shape gives a call its pins and its type, which may depend on its params.
func (c *checker) shape(e *Expr) {
	e.In, e.Out = e.Op.In, e.Op.Out
	if e.Op.Shape != nil {
		n := &graph.Node{Op: e.Op.Name}
		for i, p := range e.Params {
			if p.Written != nil {
				n.Params = append(n.Params, source.Field{Key: e.Op.Params[i].Name, Value: p.Written})
			}
		}
		e.In, e.Out = e.Op.Shape(c.site(n))
	}
	e.Type = e.Out[0].Type
}

// Signature is how a formula calls an op, such as "CanSee(entity, range)".
func Signature(op *ops.Op) string {
	return Function{Name: op.Name, Args: append(op.Params.Names(), op.In.Names()...)}.Signature()
}
