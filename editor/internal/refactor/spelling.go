package refactor

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
)

// hole marks where an operand goes in a template. No formula has it outside quotes, and templates have it only there.
const hole = "\x00"

// templates lists the short ways in which a formula might say what a node does, best first. Each
// has a hole for each input. The caller checks which of them means the same in this file.
func templates(d *doc.Doc, n *graph.Node, op *ops.Op) (list []string) {
	var operator, symbol string
	if i := op.Params.Index("op"); i >= 0 {
		s, _ := op.Params[i].Read(n.Param("op"))
		operator = s.Value.Text
		if s.Choice < len(op.Params[i].Aliases) {
			symbol = op.Params[i].Aliases[s.Choice]
		}
	}
	name := formula.QuoteName(n.Text("name"))
	byOp := map[string]string{
		"BoolOp And": "_ and _", "BoolOp Or": "_ or _", "BoolOp Xor": "_ != _", "Not": "not _",
		"SelectFloat": "_ ? _ : _", "SelectVec2": "_ ? _ : _", "SameString": "_ == _", "SameEntity": "_ == _",
		"MathUnary Neg": "-_", "MathVec2 Min": "min(_, _)", "MathVec2 Max": "max(_, _)", "ScaleVec2": "_ * _",
		"GetVec2X": "_.x", "GetVec2Y": "_.y", "GetSelf": "self", "GetDeltaTime": "dt", "GetAge": "age",
	}
	if template, ok := byOp[strings.TrimSpace(op.Name+" "+operator)]; ok {
		list = append(list, strings.ReplaceAll(template, "_", hole))
	}
	if _, isOperator := formula.BinaryLevel(symbol); isOperator {
		list = append(list, hole+" "+symbol+" "+hole)
	}
	for _, f := range d.Scope().Functions() {
		if f.Op == op.Name && f.Operator == operator {
			list = append(list, callTemplate(f.Name, len(op.In)))
		}
	}
	for _, f := range d.Catalog().EntityFields() {
		switch op.Name {
		case f.OfSelf:
			list = append(list, "self."+f.Name)
		case f.OfAny:
			list = append(list, hole+"."+f.Name)
		}
	}
	for _, p := range op.Params {
		switch p.Names {
		case typecheck.NamesGameValue:
			list = append(list, "game."+name)
		case typecheck.NamesEntityVar:
			list = append(list, hole+".vars."+name)
		case ops.NamesTag:
			list = append(list, "nearest("+formula.QuoteText(n.Text(p.Name))+")")
		}
	}
	return list
}

func callTemplate(name string, args int) string {
	return name + "(" + strings.Join(slices.Repeat([]string{hole}, args), ", ") + ")"
}

// fill puts operands into a template's holes, in parentheses where they need them.
func fill(template string, operands ...string) string {
	parts := strings.Split(template, hole)
	text := parts[0]
	for i, operand := range operands {
		before, after := strings.Join(parts[:i+1], "x"), strings.Join(parts[i+1:], "x")
		text += parenthesized(before, operand, after) + parts[i+1]
	}
	return text
}

// parenthesized is an operand as it must be written between two texts, so that it stays one expression.
func parenthesized(before, operand, after string) string {
	if whole, err := formula.Parse(before + operand + after); err == nil {
		for e := range whole.All() {
			if e.Span == (formula.Span{Start: len(before), End: len(before) + len(operand)}) {
				return operand
			}
		}
	}
	return "(" + operand + ")"
}

// scaled applies a binding's scale and offset to its value. An offset of 0 is left out, which
// differs only in that a value of -0 stays so. A negative scale starts with a negation, which never makes one.
func scaled(text string, t types.Type, b *graph.Binding) string {
	scale, offset := 1.0, 0.0
	if b.Scale != nil {
		scale = b.Scale.Number
	}
	if b.Offset != nil {
		offset = b.Offset.Number
	}
	if scale < 0 {
		text, scale = fill("-"+hole, text), -scale
	}
	if scale != 1 {
		text = fill(hole+" * "+formula.FormatNumber(scale), text)
	}
	sign := " + "
	if offset < 0 {
		sign, offset = " - ", -offset
	}
	if offset != 0 || scale == 0 {
		text = fill(hole+sign+doc.LiteralFormula(types.Value{Type: t, X: offset, Y: offset}), text)
	}
	return text
}

// outputName is how a formula reads an output of a node.
func outputName(d *doc.Doc, key string, index int) (string, error) {
	if d.IsHidden(key) {
		return "", fmt.Errorf("in a formula %q means something other than the node; rename the node first", key)
	}
	if _, out := d.Pins(key); len(out) > 1 {
		return formula.QuoteName(key) + "." + formula.QuoteName(out[index].Name), nil
	}
	return formula.QuoteName(key), nil
}

// wiredIndex is the index of the output that a wire reads, or -1.
func wiredIndex(d *doc.Doc, b *graph.Binding) int {
	_, out := d.Pins(b.From)
	return out.Index(d.WiredOutput(b).Name)
}

// eachOutput calls visit for each part of an expression that reads a node, and says whether that part is in a lambda.
func eachOutput(e *typecheck.Expr, visit func(output *typecheck.Expr, inLambda bool)) {
	seen := map[*typecheck.Expr]bool{}
	var walk func(e *typecheck.Expr, inLambda bool)
	walk = func(e *typecheck.Expr, inLambda bool) {
		if seen[e] {
			return
		}
		seen[e] = true
		if e.Kind == typecheck.Output {
			visit(e, inLambda)
		}
		for _, operand := range operands(e) {
			walk(operand, inLambda)
			inLambda = inLambda || operand.Kind == typecheck.Parameter && operand.Declaration == operand
		}
	}
	walk(e, false)
}

// checkedFormula is a node's formula, or the reason why it cannot be converted.
func checkedFormula(d *doc.Doc, key, pin string) (*typecheck.Formula, error) {
	f := d.Formula(key, pin)
	if f.Expr.Kind == typecheck.Invalid {
		return nil, fmt.Errorf("the formula for %q of %q has a problem; fix that first", pin, key)
	}
	return f, nil
}
