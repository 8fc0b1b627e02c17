package canvas

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/formulaui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// Why describes a condition's last test by the parts that decided it, such as `distance 143 < 80: false`.
// It is "" if the condition is a literal, or was not tested as it now is while its entity was watched.
func Why(v debug.View, n *ir.Node) string {
	k := inputIndex(n, condInput)
	if k < 0 || !n.In[k].Wired() && n.In[k].Formula == nil {
		return ""
	}
	answer, tested := v.Input(n, k)
	if why := liveCondition(v, n, k, 0); tested && why != "" {
		return why + ": " + answer.String()
	}
	return ""
}

// liveCondition describes what decided a bool input. It leaves out the values of bools, which the answer implies.
func liveCondition(v debug.View, n *ir.Node, k, depth int) string {
	in := &n.In[k]
	switch {
	case in.Formula != nil:
		why := (formulaui.Live{View: &v, Node: n}).Why(in)
		if strings.Contains(why, " ") {
			return parenthesize(why, depth)
		}
		return why
	case in.Source != ir.Wire || depth >= maxExpressionDepth:
		return sourceName(v, n, k)
	case doc.NamesItsInput(in.From.Op) && in.From.In[0].Formula != nil:
		return liveCondition(v, in.From, 0, depth)
	case in.From.Op.Is(ops.Negates):
		return "not " + liveCondition(v, in.From, 0, depth+1)
	}
	symbol := operatorOf(in.From)
	if symbol == "" {
		return sourceName(v, n, k)
	}
	if symbol != "and" && symbol != "or" {
		return parenthesize(liveOperand(v, in.From, 0, depth+1)+" "+symbol+" "+liveOperand(v, in.From, 1, depth+1), depth)
	}
	for side := range 2 {
		if value, _ := v.Input(in.From, side); (value.X != 0) == (symbol == "or") {
			return liveCondition(v, in.From, side, depth)
		}
	}
	return parenthesize(liveCondition(v, in.From, 0, depth+1)+" "+symbol+" "+liveCondition(v, in.From, 1, depth+1), depth)
}

// operatorOf is the symbol that goes between a node's two inputs, or "".
func operatorOf(n *ir.Node) string {
	if k := n.Op.Params.Index(operatorParam); k >= 0 {
		return infixSymbol(n.Op, n.Param(k).Text)
	}
	return ""
}

// liveOperand is one side of an operator, with its value.
func liveOperand(v debug.View, n *ir.Node, k, depth int) string {
	value, _ := v.Input(n, k)
	in := &n.In[k]
	switch {
	case in.Formula == nil && !in.Wired():
		return valueui.LiveText(value)
	case in.Formula == nil && in.Source == ir.Wire && operatorOf(in.From) != "" && value.Type != types.Bool && depth < maxExpressionDepth:
		return parenthesize(liveOperand(v, in.From, 0, depth+1)+" "+operatorOf(in.From)+" "+liveOperand(v, in.From, 1, depth+1), depth)
	}
	return formulaui.WithValue(sourceName(v, n, k), value)
}

// sourceName is what to call that which feeds an input. A node goes by its id only if the user chose that.
func sourceName(v debug.View, n *ir.Node, k int) string {
	in := &n.In[k]
	switch {
	case in.Formula != nil:
		return formulaText(v.Program().CurrentInput(in).Formula.Text, 1)
	case in.Source == ir.FromVar:
		return v.Program().Vars[in.Index].Local
	case in.Source != ir.Wire:
		value, _ := v.Input(n, k)
		return valueui.LiveText(value)
	case in.From.Op.Kind != ops.Data:
		return in.From.Out[in.Index].Name
	case !doc.HasDefaultID(&graph.Node{ID: in.From.Local, Op: in.From.Op.Name}):
		return in.From.Local
	}
	namesSomething := func(p ir.Param) bool { return p.Names != "" && p.Names != ops.NamesType && p.Value.Text != "" }
	if i := slices.IndexFunc(in.From.Params, namesSomething); i >= 0 {
		return in.From.Op.Name + "(" + in.From.Param(i).Text + ")"
	}
	return in.From.Op.Name
}
