package canvas

import (
	"cmp"
	"strconv"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// deepest is how many levels of data nodes a line spells out.
const deepest = 3

// operatorParam is the name that ops give to the param that picks their operator, such as "<".
const operatorParam = "op"

// Describe words what a node does in a line: `Wait 0.5`, or for a transition `push · event "noise"`.
func Describe(d *doc.Doc, key string) string {
	n, op := d.Node(key), d.Op(key)
	switch {
	case n == nil:
		return ""
	case op == nil:
		return n.Op
	case op.Kind == vm.Transition:
		return describeTransition(d, n)
	case op.Kind == vm.Data:
		return expression(d, key, 0)
	case op.Kind == vm.Composite && len(n.Lists[graph.Children]) > 0:
		return n.Op + " (tree)"
	case op.Kind == vm.Machine || op.Kind == vm.State:
		return n.Op
	case op.Kind == vm.Task && !op.FitsEdge() && len(d.Edges(key)) > 0:
		return n.Op + " (flow)"
	}
	return strings.TrimSpace(n.Op + " " + strings.Join(arguments(d, key, 0), " · "))
}

// Title is what to call a node: its id if the author chose one, and otherwise what it does.
func Title(d *doc.Doc, key string) string {
	if n := d.Node(key); n != nil && !doc.Unnamed(n) {
		return n.ID
	}
	return Describe(d, key)
}

func describeTransition(d *doc.Doc, n *graph.Node) string {
	var words []string
	if n.Text("mode") == "push" {
		words = append(words, "push")
	}
	switch on, result := n.Text("on"), n.Text("result"); {
	case on == "event":
		words = append(words, "event "+strconv.Quote(n.Text("event")))
	case on == "" || on == "continuous":
	case result == "" || result == "any":
		words = append(words, "on "+on)
	default:
		words = append(words, "on "+on+" with "+result)
	}
	if b := n.Binding(condInput); b != nil && !b.Value.Equal(source.NewBool(true)) {
		words = append(words, operand(d, b, graph.Bool, 0))
	}
	return cmp.Or(strings.Join(words, " · "), "always")
}

func arguments(d *doc.Doc, key string, depth int) (words []string) {
	n := d.Node(key)
	for _, p := range d.Op(key).Params {
		if v := n.Param(p.Name); v.Is(source.String) && (p.Choices != nil || p.Names == vm.NamesVar || p.Names == vm.NamesBehavior) {
			words = append(words, valueui.ShortName(p, v.Text))
		} else if v != nil && p.Fields == nil {
			words = append(words, literal(p.Type, v))
		}
	}
	in, _ := d.Pins(key)
	for _, p := range in {
		if b := n.Binding(p.Name); b != nil {
			words = append(words, operand(d, b, p.Type, depth+1))
		}
	}
	return words
}

func literal(t graph.Type, json *source.Value) string {
	if v, err := graph.Literal(t, json); err == nil {
		return v.String()
	}
	return json.String()
}

func operand(d *doc.Doc, b *graph.Binding, t graph.Type, depth int) string {
	switch {
	case b == nil:
		return "?"
	case b.Value != nil:
		return literal(t, b.Value)
	case b.From == "":
		return b.Var + scaling(b)
	case !d.Is(b.From, vm.Data):
		return cmp.Or(d.Source(b).Name, b.From) + scaling(b)
	}
	return expression(d, b.From, depth) + scaling(b)
}

func scaling(b *graph.Binding) (text string) {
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

func expression(d *doc.Doc, key string, depth int) string {
	n, op := d.Node(key), d.Op(key)
	symbol := infix(op, n.Text(operatorParam))
	switch {
	case depth >= deepest || depth > 0 && symbol == "" && !doc.Unnamed(n) && !negates(op):
		return n.ID
	case negates(op):
		return "not " + operand(d, n.Binding(op.In[0].Name), graph.Bool, depth+1)
	case symbol != "":
		side := func(p vm.Pin) string { return operand(d, n.Binding(p.Name), p.Type, depth+1) }
		return bracket(side(op.In[0])+" "+symbol+" "+side(op.In[1]), depth)
	}
	if args := arguments(d, key, depth); len(args) > 0 {
		return n.Op + "(" + strings.Join(args, ", ") + ")"
	}
	return n.Op
}

func bracket(text string, depth int) string {
	if depth > 0 {
		return "(" + text + ")"
	}
	return text
}

// negates reports whether an op is a pure function from one bool to another, which can only be a negation.
func negates(op *vm.Op) bool {
	return op.Traits&vm.Pure != 0 && len(op.Params) == 0 && len(op.In) == 1 && len(op.Out) == 1 &&
		op.In[0].Type == graph.Bool && op.Out[0].Type == graph.Bool
}

// infix is the sign to write between an op's two inputs, if its declaration gives the choice one.
func infix(op *vm.Op, choice string) string {
	k := op.Params.Index(operatorParam)
	if k < 0 || len(op.In) != 2 {
		return ""
	}
	p := op.Params[k]
	switch i := valueui.ChoiceIndex(p, choice); {
	case i < 0 || i >= len(p.Aliases):
		return ""
	case op.In[0].Type == graph.Bool:
		return strings.ToLower(p.Choices[i])
	default:
		return p.Aliases[i]
	}
}

// Why words a condition's last test with its operands, such as `distance 143 < 80: false`.
// It is "" for a node with no "cond" fed by a wire or a var, or that was not tested while watched.
func Why(v vm.View, n *vm.Node) string {
	k := inputIndex(n, condInput)
	if k < 0 {
		return ""
	}
	answer, tested := v.Input(n, k)
	switch in := &n.In[k]; {
	case !tested:
	case in.Source == vm.FromVar:
		return v.Program().Vars[in.Index].Name + ": " + answer.String()
	case in.Source == vm.Wire:
		return cmp.Or(working(v, in.From, 0), in.From.Local) + ": " + answer.String()
	}
	return ""
}

// working spells out a data node's last run, or gives "" if its op has no sign.
func working(v vm.View, n *vm.Node, depth int) string {
	if depth >= deepest {
		return ""
	}
	if negates(n.Op) {
		return "not " + liveOperand(v, n, 0, depth+1)
	}
	if k := n.Op.Params.Index(operatorParam); k >= 0 {
		if symbol := infix(n.Op, n.Params[k].Value.Text); symbol != "" {
			return bracket(liveOperand(v, n, 0, depth+1)+" "+symbol+" "+liveOperand(v, n, 1, depth+1), depth)
		}
	}
	return ""
}

func liveOperand(v vm.View, n *vm.Node, k, depth int) string {
	value, _ := v.Input(n, k)
	switch in := &n.In[k]; in.Source {
	case vm.FromVar:
		return v.Program().Vars[in.Index].Name + " " + valueui.LiveText(value)
	case vm.Wire:
		return cmp.Or(working(v, in.From, depth), in.From.Local+" "+valueui.LiveText(value))
	}
	return valueui.LiveText(value)
}

// StatusLook is how a status shows: its word, icon and color. Resting has none.
func StatusLook(s vm.Status) (word string, icon draw.Icon, color draw.Color) {
	return [...]string{"", "Running", "Succeeded", "Failed", "Canceled", "Deferred", "Skipped"}[s],
		[...]draw.Icon{draw.NoIcon, draw.IconRunning, draw.IconCheck, draw.IconCross, draw.IconCanceled, draw.IconDeferred, draw.IconSkipped}[s],
		[...]draw.Color{0, theme.Running, theme.Success, theme.Failure, theme.Canceled, theme.Deferred, theme.Skipped}[s]
}

// GroupLook is how a state's Entry, Active or Exit stands: Waiting, Running with its pass, Complete or Failed.
func GroupLook(s vm.StateView, group graph.List) (words string, color draw.Color) {
	status := s.Groups[group-graph.Entry]
	words, _, color = StatusLook(status)
	switch {
	case status == vm.Resting:
		return "Waiting", theme.TextDim
	case status == vm.Succeeded:
		words = "Complete"
	case status == vm.Running && s.Suspended:
		color = theme.Suspended
	case status == vm.Running && group == graph.Active:
		words += " · pass " + strconv.Itoa(max(1, s.Pass))
	}
	return words, color
}

// KindColor marks an op's kind, on its node and in the palette.
func KindColor(op *vm.Op) draw.Color {
	if op == nil {
		return theme.Failure
	}
	return [...]draw.Color{
		vm.Trigger: theme.Failure, vm.Data: theme.Success, vm.Gate: theme.TextDim, vm.Action: theme.Accent, vm.Task: theme.PinString,
		vm.Composite: theme.Suspended, vm.Decorator: theme.PinBool, vm.Service: theme.PinFloat,
		vm.Machine: theme.Running, vm.State: theme.Running, vm.Transition: theme.TextDim,
	}[op.Kind]
}
