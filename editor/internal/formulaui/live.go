package formulaui

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// Live is a node as a watched entity runs it. With no Node, there are no live values.
type Live struct {
	View  *debug.View
	Node  *ir.Node
	Frame int64 // the game's current one, or 0 to leave out how old a value is
}

// A run is a formula with the values that its parts last had on a watched entity. A nil one has none.
type run struct {
	Live
	*ir.Formula
	syntax *formula.Expr
	edited bool // the text has other numbers than the entity ran, as after a drag in the past
}

// run is the last run of a pin's formula. It is nil unless the entity runs this text, or one
// that differs only in its numbers.
func (l Live) run(pin, text string) *run {
	if l.Node == nil {
		return nil
	}
	for in := range l.Node.Inputs() {
		if in.Name == pin && in.Formula != nil {
			return l.runAs(l.View.Program().CurrentInput(in).Formula, text)
		}
	}
	return nil
}

// runAs lays the parts of a formula that ran over a text of the same shape.
func (l Live) runAs(ran *ir.Formula, text string) *run {
	syntax, _ := formula.Parse(text)
	if ran.Text == text {
		return &run{Live: l, Formula: ran, syntax: syntax}
	}
	pairs := formula.Match(ran.Text, text)
	if pairs == nil {
		return nil
	}
	return &run{Live: l, Formula: ran.WithText(text, formula.MovedSpans(pairs)), syntax: syntax, edited: true}
}

func (r *run) whole() ir.Part { return r.Parts[len(r.Parts)-1] }

// partAt is the innermost part at an offset, or else the whole formula.
func (r *run) partAt(offset int) ir.Part {
	if part, ok := r.PartAt(offset); ok {
		return part
	}
	return r.whole()
}

// value is a part's last value and the frame of that, which is 0 if it has had none.
func (r *run) value(p ir.Part) (types.Value, int64) {
	// A node of the file may have run again since, for another reader.
	if p.Input.Source == ir.Wire && p.Input.From.Reader == nil {
		for k := range p.Consumer.In {
			if &p.Consumer.In[k] == p.Input {
				value, _ := r.View.Input(p.Consumer, k)
				return value, r.View.RanAt(p.Consumer)
			}
		}
	}
	return r.View.Part(p)
}

// valueOf is the last value of an expression, if it has one.
func (r *run) valueOf(e *formula.Expr) (types.Value, bool) {
	i := slices.IndexFunc(r.Parts, func(p ir.Part) bool { return p.Span == e.Span })
	if i < 0 {
		return types.Value{}, false
	}
	value, frame := r.value(r.Parts[i])
	return value, frame != 0
}

// A skip is a part that the last run did not work out.
type skip struct {
	formula.Span
	decider *formula.Expr
	because string // the decider's value
}

// skips lists what the last run of an expression left out.
func (r *run) skips(e *formula.Expr) (found []skip) {
	skipped, because := r.skippedArgument(e)
	for i, arg := range e.Args {
		if i == skipped {
			found = append(found, skip{arg.Span, e.Args[0], because})
		} else {
			found = append(found, r.skips(arg)...)
		}
	}
	return found
}

// skippedArgument is the index of the argument that an expression's first one made needless, or -1.
func (r *run) skippedArgument(e *formula.Expr) (index int, because string) {
	hasLambda := e.Kind == formula.Call && len(e.Args) == 2 && e.Args[1].Kind == formula.Lambda
	if !hasLambda && !isLogical(e) && e.Kind != formula.Conditional {
		return -1, ""
	}
	first, known := r.valueOf(e.Args[0])
	holds := first.X != 0
	switch {
	case !known:
	case hasLambda:
		if first.IsZero() {
			return 1, "empty"
		}
	case e.Kind == formula.Conditional && holds:
		return 2, "true"
	case e.Kind == formula.Conditional || holds == (e.Name == "or"):
		return 1, first.String()
	}
	return -1, ""
}

func isLogical(e *formula.Expr) bool {
	return e.Kind == formula.Binary && (e.Name == "and" || e.Name == "or")
}

func (r *run) skippedSpans() (spans []formula.Span) {
	if r == nil {
		return nil
	}
	for _, s := range r.skips(r.syntax) {
		spans = append(spans, s.Span)
	}
	return spans
}

// source is a part's text on one line, cut short if it is long.
func (r *run) source(span formula.Span) string {
	const longest = 48
	text := []rune(strings.Join(strings.Fields(span.Of(r.Text)), " "))
	if len(text) > longest {
		return string(text[:longest-1]) + "…"
	}
	return string(text)
}

// describe says what a part's last value was, or why it has none.
func (r *run) describe(p ir.Part) (string, draw.Color) {
	text := r.source(p.Span)
	for _, s := range r.skips(r.syntax) {
		if s.Contains(p.Start) && p.End <= s.End {
			return text + "\nwas skipped, since " + r.source(s.decider.Span) + " was " + s.because, theme.Skipped
		}
	}
	value, frame := r.value(p)
	color := valueui.Of(value.Type).Color
	_, notNumber := strconv.ParseFloat(text, 64)
	switch {
	case p.Input.Source == ir.Literal && notNumber == nil:
		return "Drag to change " + text, color
	case frame == 0:
		return text + "\nhas not run while this entity was selected", theme.Skipped
	case r.edited:
		return text + "\nwas " + value.String() + " before your change", color
	case r.Frame > frame+1:
		return text + "\nwas " + value.String() + " in frame " + strconv.FormatInt(frame, 10), color
	}
	return text + "\nis " + value.String(), color
}

// Why describes the parts that decided a pin's bool formula, with their operands' values, such as
// `hp 8 < 6`. It is "" if the pin has no formula, or that has not run.
func (l Live) Why(in *ir.Input) string {
	if in.Formula == nil {
		return ""
	}
	r := l.run(in.Name, l.View.Program().CurrentInput(in).Formula.Text)
	if _, frame := r.value(r.whole()); frame == 0 {
		return ""
	}
	text, _ := r.explain(r.syntax)
	return text
}

// explain describes what decided a bool expression, and lists the deciding parts.
func (r *run) explain(e *formula.Expr) (text string, deciders []*formula.Expr) {
	skipped, _ := r.skippedArgument(e)
	switch level, isOperator := formula.BinaryLevel(e.Name); {
	case e.Kind == formula.Conditional && skipped > 0:
		return r.explain(e.Args[3-skipped])
	case isLogical(e) && skipped > 0:
		return r.explain(e.Args[0])
	case isLogical(e):
		right, rightDeciders := r.explain(e.Args[1])
		if value, _ := r.valueOf(e.Args[1]); (value.X != 0) == (e.Name == "or") {
			return right, rightDeciders
		}
		left, leftDeciders := r.explain(e.Args[0])
		return left + " " + e.Name + " " + right, append(leftDeciders, rightDeciders...)
	case e.Kind == formula.Unary && e.Name == "not":
		text, deciders = r.explain(e.Args[0])
		if kind := e.Args[0].Kind; (kind == formula.Binary || kind == formula.Conditional) && strings.Contains(text, " ") {
			text = "(" + text + ")"
		}
		return "not " + text, deciders
	case e.Kind == formula.Binary && isOperator && level == formula.ComparisonLevel:
		return r.operand(e.Args[0]) + " " + e.Name + " " + r.operand(e.Args[1]), []*formula.Expr{e}
	}
	return r.source(e.Span), []*formula.Expr{e}
}

// operand is one side of a comparison, followed by its value unless that is written out.
func (r *run) operand(e *formula.Expr) string {
	text := r.source(e.Span)
	value, known := r.valueOf(e)
	if !known || isConstant(e) {
		return text
	}
	if e.Kind == formula.Binary || e.Kind == formula.Conditional {
		text = "(" + text + ")"
	}
	return WithValue(text, value)
}

// WithValue is an operand followed by its value. That has parentheses if it could be misread as a
// part of the expression, as in `vy -30` or `armed true`.
func WithValue(operand string, value types.Value) string {
	text := valueui.LiveText(value)
	if value.Type == types.String || value.Type == types.Float && value.X >= 0 {
		return operand + " " + text
	}
	return operand + " (" + text + ")"
}

func isConstant(e *formula.Expr) bool {
	for part := range e.All() {
		if part.Kind == formula.Name || part.Kind == formula.Call {
			return false
		}
	}
	return true
}

// highlightDeciders marks the parts that decided a bool formula.
func (r *run) highlightDeciders(u *ui.UI, rows []row) {
	if r == nil {
		return
	}
	value, frame := r.value(r.whole())
	if frame == 0 || value.Type != types.Bool {
		return
	}
	color := theme.Failure
	if value.X != 0 {
		color = theme.Success
	}
	_, deciders := r.explain(r.syntax)
	for _, e := range deciders {
		highlight(u, r.Text, rows, e.Span, color.Alpha(0.2))
	}
}
