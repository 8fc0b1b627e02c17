package canvas

import (
	"cmp"

	"pinwheel/editor/internal/formulaui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// Why describes a condition's last test with its operands, such as `distance 143 < 80: false`. It
// is "" if the condition is a literal, or was not tested while its entity was watched.
func Why(v debug.View, n *ir.Node) string {
	k := inputIndex(n, condInput)
	if k < 0 {
		return ""
	}
	answer, tested := v.Input(n, k)
	switch in := &n.In[k]; {
	case !tested:
	case in.Formula != nil:
		if why := (formulaui.Live{View: &v, Node: n}).Why(in); why != "" {
			return why + ": " + answer.String()
		}
	case in.Source == ir.FromVar:
		return v.Program().Vars[in.Index].Name + ": " + answer.String()
	case in.Source == ir.Wire:
		return cmp.Or(liveExpression(v, in.From, 0), in.From.Local) + ": " + answer.String()
	}
	return ""
}

// liveExpression writes a data node's last run as an expression with its operands' values. It is ""
// if the op is not an operator.
func liveExpression(v debug.View, n *ir.Node, depth int) string {
	if depth >= maxExpressionDepth {
		return ""
	}
	if namesItsInput(n.Op) {
		if why := (formulaui.Live{View: &v, Node: n}).Why(&n.In[0]); why != "" {
			return parenthesize(why, depth)
		}
	}
	if n.Op.Is(ops.Negates) {
		return "not " + liveOperand(v, n, 0, depth+1)
	}
	if k := n.Op.Params.Index(operatorParam); k >= 0 {
		if symbol := infixSymbol(n.Op, n.Params[k].Value.Text); symbol != "" {
			return parenthesize(liveOperand(v, n, 0, depth+1)+" "+symbol+" "+liveOperand(v, n, 1, depth+1), depth)
		}
	}
	return ""
}

func liveOperand(v debug.View, n *ir.Node, k, depth int) string {
	value, _ := v.Input(n, k)
	switch in := &n.In[k]; {
	case in.Formula != nil:
		return formulaText(in.Formula.Text, depth) + " " + valueui.LiveText(value)
	case in.Source == ir.FromVar:
		return v.Program().Vars[in.Index].Name + " " + valueui.LiveText(value)
	case in.Source == ir.Wire:
		return cmp.Or(liveExpression(v, in.From, depth), in.From.Local+" "+valueui.LiveText(value))
	}
	return valueui.LiveText(value)
}
