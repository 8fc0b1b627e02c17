// Package formulaui shows and edits formulas, for the canvas and the inspector alike.
//
// A panel keeps one [Editor]. For each input it calls [Editor.Listen], and [Editor.Field] if the
// input has a formula. After them all it calls [Editor.Update], which alone changes the document.
package formulaui

import (
	"math"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// An Input is one input of a node, with what is needed to edit its formula.
type Input struct {
	Doc   *doc.Doc
	Node  string // its key
	Pin   ops.Pin
	Names func(ops.Names) []string // lists the project's names of a kind; may be nil
	Live  Live
	// Explain highlights the parts that decided a bool.
	Explain bool
}

func (in Input) binding() *graph.Binding {
	if n := in.Doc.Node(in.Node); n != nil {
		return n.Binding(in.Pin.Name)
	}
	return nil
}

// text is the input's formula, or "".
func (in Input) text() string {
	if b := in.binding(); b != nil {
		return source.TextOf(b.Formula)
	}
	return ""
}

func (in Input) check(text string) *checkedText {
	return newCheckedText(text, in.Doc.CheckFormula(in.Node, in.Pin.Name, text))
}

// The dimensions of a field.
const (
	padLeft, padRight = 17.0, 6.0 // the left has the "=" mark
	padY              = 2.0
	rowHeight         = 16.0
	maxLines          = 8
)

// Size is the size of a field that shows a formula, wrapped to be no wider than maxWidth.
func Size(u *ui.UI, text string, maxWidth float64) ui.Vec2 {
	lines, width := wrap(u, text, maxWidth-padLeft-padRight), 0.0
	for _, line := range lines {
		width = max(width, u.Width(strings.TrimRight(text[line.From:line.To], " "), codeStyle()))
	}
	return geom.V(min(maxWidth, math.Ceil(width)+padLeft+padRight+1), float64(max(1, len(lines)))*rowHeight+2*padY)
}

// A Result is what the pointer did on a field.
type Result struct {
	// Response is for the field's background. A click on it has opened the editor, and a drag is free for other uses.
	ui.Response
	Hovered typecheck.Reference // the name under the pointer, or a zero one
}

// A layout is a field's formula, checked and wrapped. It holds until the document changes.
type layout struct {
	*checkedText
	width   float64
	lines   []typeset.Span
	numbers []number
}

func (e *Editor) layoutOf(u *ui.UI, id ui.ID, width float64, in Input) *layout {
	if scope := in.Doc.Scope(); e.scope != scope {
		e.scope, e.layouts = scope, map[ui.ID]*layout{}
	}
	if l := e.layouts[id]; l != nil && l.width == width {
		return l
	}
	checked := in.check(in.text())
	e.layouts[id] = &layout{checked, width, wrap(u, checked.text, width), numbersOf(checked)}
	return e.layouts[id]
}

// Field shows an input's formula. A click opens it for typing, a number in it can be dragged, and
// the part under the pointer shows its last value.
func (e *Editor) Field(u *ui.UI, id ui.ID, r ui.Rect, in Input) Result {
	l, run := e.layoutOf(u, id, r.W()-padLeft-padRight, in), in.Live.run(in.Pin.Name, in.text())
	res, hot := Result{Response: u.Interact(id, r)}, u.Hot().Within(id)
	border := theme.Border
	if !l.compiles() {
		border = theme.Failure
	} else if hot {
		border = theme.WireIdle
	}
	u.Box(r, theme.Radius, theme.Field, border)
	u.Label(geom.XYWH(r.Min.X+6, r.Min.Y+padY, padLeft, rowHeight), "=", codeStyle().In(theme.Accent))
	var rows []row
	top := max(r.Min.Y+padY, r.Center().Y-float64(len(l.lines))*rowHeight/2)
	for i, line := range l.lines {
		rows = append(rows, row{line, geom.XYWH(r.Min.X+padLeft, top+float64(i)*rowHeight, l.width, rowHeight)})
	}
	if in.Explain {
		run.highlightDeciders(u, rows)
	}
	if res.Response.Hovered {
		u.SetCursor(draw.CursorText)
	}
	numberClicked := e.handleNumbers(u, id, rows, l, in)
	if hot && !u.KeyboardBusy() && !res.Dragging && e.drag.id == "" {
		offset := offsetAt(u, l.text, rows, u.Mouse())
		res.Hovered = l.referenceAt(offset)
		l.describeAt(u, rows, offset, run)
		if run == nil && l.compiles() {
			u.Tooltip(u.Hot(), "Click to edit the formula. Drag a number to change it.")
		}
	}
	skipped := run.skippedSpans()
	for _, row := range rows {
		l.drawRow(u, row, skipped)
	}
	if len(rows) == maxLines && rows[maxLines-1].To < len(l.text) {
		u.Label(geom.XYWH(r.Min.X+6, r.Max.Y-padY-rowHeight, padLeft, rowHeight), "…", codeStyle().In(theme.TextDim))
	}
	if res.Clicked || numberClicked {
		e.Open(u, id, r, in)
		u.MoveCaret(caretAt(u, l.text, rows, u.Mouse()))
	}
	return res
}

// describeAt shows the problem at an offset, or else the last value of the part there. An offset
// of -1 stands for the whole formula.
func (t *checkedText) describeAt(u *ui.UI, rows []row, offset int, run *run) {
	i := slices.IndexFunc(t.Problems, func(p typecheck.Problem) bool { return p.Contains(offset) })
	if i >= 0 || !t.compiles() && len(t.Problems) > 0 {
		p := t.Problems[max(i, 0)]
		u.Hint(ui.Sentence(&p.Error), problemColor(p))
		return
	}
	if run != nil {
		part := run.partAt(offset)
		text, color := run.describe(part)
		highlight(u, t.text, rows, part.Span, theme.Accent.Alpha(0.25))
		u.Hint(text, color)
	}
}

// A number is a literal in a formula, with its sign.
type number struct {
	formula.Span
	value  float64
	isBase bool // of a power, where a minus sign would need parentheses
}

func numbersOf(t *checkedText) (numbers []number) {
	if t.Syntax == nil {
		return nil
	}
	var signed *formula.Expr
	for e := range t.Syntax.All() {
		value, isNumber := e.SignedNumber()
		if !isNumber || e == signed {
			continue
		}
		if e.Kind == formula.Unary {
			signed = e.Args[0]
		}
		n := number{Span: e.Span, value: value, isBase: strings.HasPrefix(strings.TrimSpace(t.text[e.Span.End:]), "^")}
		numbers = append(numbers, n)
	}
	return numbers
}

// in is a formula with another value in the number's place.
func (n number) in(text string, value float64) string {
	if value == n.value {
		return text
	}
	written := formula.FormatNumber(value)
	if value < 0 && n.isBase {
		written = "(" + written + ")"
	}
	return text[:n.Start] + written + text[n.End:]
}

// A numberDrag is a drag of a number in a formula. It keeps the text as it was at the start.
type numberDrag struct {
	id     ui.ID
	in     Input
	text   string
	number number
	ui.NumberEdit
	seen bool // in this frame
}

// handleNumbers lets each number be dragged, and reports whether one was clicked.
func (e *Editor) handleNumbers(u *ui.UI, field ui.ID, rows []row, l *layout, in Input) (clicked bool) {
	for i, n := range l.numbers {
		var rect ui.Rect
		for _, r := range rows {
			if shown, ok := r.rectOf(u, l.text, n.Span); ok {
				rect = shown
			}
		}
		id := field.With("number").At(i)
		res := u.Interact(id, ui.Rect{Min: rect.Min.Sub(geom.V(2, 0)), Max: rect.Max.Add(geom.V(2, 0))})
		if res.Hovered || res.Held {
			u.SetCursor(draw.CursorResizeX)
		}
		if res.DragStarted {
			e.drag = numberDrag{id: id, in: in, text: l.text, number: n}
		}
		if e.drag.id == id {
			u.Fill(rect, 2, theme.Accent.Alpha(0.25))
			e.drag.NumberEdit, e.drag.seen = u.Scrub(id, n.value, ui.NumberOptions{}, res), true
		}
		clicked = clicked || res.Clicked
	}
	return clicked
}

// applyDrag writes a dragged number into its formula. The drag ends if its field is no longer drawn.
func (e *Editor) applyDrag() {
	d := e.drag
	if d.id == "" {
		return
	}
	done := d.Done || !d.seen
	d.in.Doc.Gesture(string(d.id), done, func() {
		if d.Changed && d.seen {
			d.in.Doc.SetFormula(d.in.Node, d.in.Pin.Name, d.number.in(d.text, d.Value))
		}
	})
	e.drag.seen = false
	if done {
		e.drag = numberDrag{}
	}
}
