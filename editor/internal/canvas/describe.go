package canvas

import (
	"cmp"
	"strconv"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// maxExpressionDepth is how many levels of data nodes a description spells out.
const maxExpressionDepth = 3

// operatorParam is the name that ops give to the param that picks their operator, such as "<".
const operatorParam = "op"

// Describe says in one line what a node does, such as `gold += 5` or, for a transition,
// `push · event "noise"`.
func Describe(d *doc.Doc, key string) string {
	n, op := d.Node(key), d.Op(key)
	switch {
	case n == nil:
		return ""
	case op == nil:
		return n.Op
	case op.Kind == ops.Transition:
		return describeTransition(d, n)
	case op.Kind == ops.Data:
		return expressionText(d, key, 0)
	case op.Kind == ops.Machine || op.Kind == ops.State:
		return ops.Words(op.Name)
	}
	if steps := stepsOf(d, key); len(steps) > 0 {
		return caption(d, key) + ": " + listSteps(d, steps)
	}
	return caption(d, key)
}

// Title is what to call a node: its id if the author chose one, and otherwise what it does.
func Title(d *doc.Doc, key string) string {
	if n := d.Node(key); n != nil && (!doc.HasDefaultID(n) || d.Is(key, ops.State)) {
		return n.ID
	}
	return Describe(d, key)
}

// Headline is how a node reads in a list or a tree: what it does, and then its id if the author chose
// one. A node that only holds others has that id first.
func Headline(d *doc.Doc, key string) (text, detail string) {
	title, does := Title(d, key), Describe(d, key)
	switch {
	case d.Is(key, ops.State):
		return title, ""
	case title != does && (d.Is(key, ops.Machine) || len(stepsOf(d, key)) > 0):
		return title, does
	case strings.Contains(does, title):
		return does, ""
	}
	return does, title
}

func describeTransition(d *doc.Doc, n *graph.Node) string {
	var parts []string
	if n.Text("mode") == "push" {
		parts = append(parts, "push")
	}
	switch on, result := n.Text("on"), n.Text("result"); {
	case on == "event":
		parts = append(parts, "event "+strconv.Quote(n.Text("event")))
	case on == "" || on == "continuous":
	case result == "" || result == "any":
		parts = append(parts, "on "+on)
	default:
		parts = append(parts, "on "+on+" with "+result)
	}
	if b := n.Binding(condInput); b != nil && !b.Value.Equal(source.NewBool(true)) {
		parts = append(parts, operandText(d, b, types.Bool, 0))
	}
	return cmp.Or(strings.Join(parts, " · "), "always")
}

func argumentTexts(d *doc.Doc, key string, depth int) (texts []string) {
	n := d.Node(key)
	for _, p := range d.Op(key).Params {
		if v := n.Param(p.Name); v.Is(source.String) && (p.Choices != nil || p.Names == ops.NamesVar || p.Names == ops.NamesBehavior) {
			texts = append(texts, valueui.ShortName(p, v.Text))
		} else if v != nil && p.Fields == nil {
			texts = append(texts, literalText(p.Type, v))
		}
	}
	in, _ := d.Pins(key)
	for _, p := range in {
		if b := n.Binding(p.Name); b != nil {
			texts = append(texts, operandText(d, b, p.Type, depth+1))
		}
	}
	return texts
}

func literalText(t types.Type, json *source.Value) string {
	if v, err := types.FromJSON(t, json); err == nil {
		return v.String()
	}
	return json.String()
}

func operandText(d *doc.Doc, b *graph.Binding, t types.Type, depth int) string {
	switch doc.SourceOf(b) {
	case doc.Unbound:
		return "?"
	case doc.FromLiteral:
		return literalText(t, b.Value)
	case doc.FromFormula:
		return formulaText(b.Formula.Text, depth)
	case doc.FromVar:
		return b.Var + scalingText(b)
	}
	if !d.Is(b.From, ops.Data) {
		return cmp.Or(d.WiredOutput(b).Name, b.From) + scalingText(b)
	}
	return expressionText(d, b.From, depth) + scalingText(b)
}

// formulaText is a formula on one line. As an operand, it has parentheses if it has operators.
func formulaText(text string, depth int) string {
	text = strings.Join(strings.Fields(text), " ")
	if syntax, err := formula.Parse(text); err == nil && (syntax.Kind == formula.Binary || syntax.Kind == formula.Conditional) {
		return parenthesize(text, depth)
	}
	return text
}

func scalingText(b *graph.Binding) (text string) {
	if b.Scale != nil {
		text += " × " + ui.FormatNumber(b.Scale.Number)
	}
	if b.Offset != nil && b.Offset.Number < 0 {
		text += " - " + ui.FormatNumber(-b.Offset.Number)
	} else if b.Offset != nil {
		text += " + " + ui.FormatNumber(b.Offset.Number)
	}
	return text
}

func expressionText(d *doc.Doc, key string, depth int) string {
	n, op := d.Node(key), d.Op(key)
	symbol := infixSymbol(op, n.Text(operatorParam))
	switch {
	case depth >= maxExpressionDepth || depth > 0 && symbol == "" && !doc.HasDefaultID(n) && !op.Is(ops.Negates):
		return n.ID
	case doc.NamesItsInput(op) && doc.SourceOf(n.Binding(op.In[0].Name)) == doc.FromFormula:
		return formulaText(n.Binding(op.In[0].Name).Formula.Text, depth)
	case op.Is(ops.Negates):
		return "not " + operandText(d, n.Binding(op.In[0].Name), types.Bool, depth+1)
	case symbol != "":
		side := func(p ops.Pin) string { return operandText(d, n.Binding(p.Name), p.Type, depth+1) }
		return parenthesize(side(op.In[0])+" "+symbol+" "+side(op.In[1]), depth)
	}
	if args := argumentTexts(d, key, depth); len(args) > 0 {
		return n.Op + "(" + strings.Join(args, ", ") + ")"
	}
	return n.Op
}

func parenthesize(text string, depth int) string {
	if depth > 0 {
		return "(" + text + ")"
	}
	return text
}

// infixSymbol is the operator to write between an op's two inputs, or "" if its declaration has
// none for the choice.
func infixSymbol(op *ops.Op, choice string) string {
	k := op.Params.Index(operatorParam)
	if k < 0 || len(op.In) != 2 {
		return ""
	}
	p := op.Params[k]
	switch i := valueui.ChoiceIndex(p, choice); {
	case i < 0 || i >= len(p.Aliases):
		return ""
	case op.In[0].Type == types.Bool:
		return strings.ToLower(p.Choices[i])
	default:
		return p.Aliases[i]
	}
}
