package formulaui

import (
	"cmp"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/refactor"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// editorID is the id of the text field in which a formula is typed. The completions are "list/LABEL" under it.
const editorID ui.ID = "formula"

// The dimensions of the open editor.
const (
	editorWidth     = 420.0
	editorMargin    = 4.0
	maxEditorHeight = 200.0
)

// An Editor edits the formulas of one panel, one at a time. The zero value is ready.
type Editor struct {
	typing *typing // nil while no formula is open
	drag   numberDrag

	scope   *typecheck.Scope // that the layouts were checked in
	layouts map[ui.ID]*layout
}

// typing is a formula that is open for typing.
type typing struct {
	field  ui.ID
	anchor ui.Rect // where the field was, in the window
	in     Input
	*checkedText
	edited     bool
	completion completion
}

// IsOpen reports whether a formula is open for typing.
func (e *Editor) IsOpen() bool { return e.typing != nil }

// Listen opens the editor if the user types "=" into the widget with this id, or with the pointer on
// r. Call it before that widget, whatever feeds the input.
func (e *Editor) Listen(u *ui.UI, id ui.ID, r ui.Rect, in Input) {
	if e.typing != nil && e.typing.in.Node == in.Node && e.typing.in.Pin.Name == in.Pin.Name {
		e.typing.in = in
	}
	if u.TakePrefix(id, "=") {
		e.start(u, id, r, in, "")
	} else if u.PendingKeys() && u.PointerOver(r) && u.Shortcut("=") {
		e.start(u, id, r, in, in.text())
	}
}

// Open opens the editor over a field, with the input's formula or else one that reads what the input does now.
func (e *Editor) Open(u *ui.UI, id ui.ID, r ui.Rect, in Input) {
	e.start(u, id, r, in, cmp.Or(in.text(), in.asFormula()))
}

func (e *Editor) start(u *ui.UI, id ui.ID, r ui.Rect, in Input, text string) {
	if in.Doc.ReadOnly() {
		u.Toast(ui.Sentence(in.Doc.WhyReadOnly()), theme.Warning)
		return
	}
	u.StartEditing(editorID, text)
	e.typing = &typing{field: id, anchor: u.RectToWindow(r), in: in, checkedText: in.check(text), completion: completion{text: text}}
}

// asFormula writes what feeds an input as a formula, or gives "" if it cannot.
func (in Input) asFormula() string {
	if doc.SourceOf(in.binding()) == doc.Unbound {
		return ""
	}
	text, err := refactor.InputFormula(in.Doc, in.Node, in.Pin)
	if err != nil {
		return ""
	}
	return text
}

// Update draws the open editor, and applies this frame's typing or dragging to the document.
func (e *Editor) Update(u *ui.UI) {
	e.applyDrag()
	t := e.typing
	if t == nil {
		return
	}
	if !u.Focused(editorID) || t.in.Doc.Node(t.in.Node) == nil {
		t.apply(true)
		e.typing = nil
		return
	}
	before := t.text
	typed := t.draw(u)
	t.in.Live = Live{} // it is good for one frame, and Listen renews it
	t.edited = t.edited || t.text != before || typed.Entered
	switch {
	case typed.Canceled:
		t.in.Doc.CancelGesture(t.gesture())
	case typed.Ended || t.text != before && t.compiles():
		t.apply(typed.Ended)
	}
	if typed.Ended {
		e.typing = nil
	}
}

func (t *typing) gesture() string { return string(t.field.With("formula")) }

// apply writes the text to the document, as part of one undo step. An empty one takes the formula away.
func (t *typing) apply(done bool) {
	d, text := t.in.Doc, strings.TrimSpace(t.text)
	if text == "" {
		d.CancelGesture(t.gesture())
	}
	d.Gesture(t.gesture(), done, func() {
		switch {
		case !t.edited || text == t.in.text():
		case text != "":
			d.SetFormula(t.in.Node, t.in.Pin.Name, text)
		case t.in.text() != "":
			d.SetLiteral(t.in.Node, t.in.Pin.Name, nil)
		}
	})
}

// draw draws the text field with its status and its completions, at 100% whatever the zoom.
func (t *typing) draw(u *ui.UI) ui.TextEdit {
	t.completion.handleKeys(u, t)
	const markWidth = 16
	width := min(max(editorWidth, t.anchor.W()+2*editorMargin), u.Window().W()-2*editorMargin)
	textHeight := min(u.CodeHeight(t.text, codeStyle(), width-2*editorMargin-markWidth), maxEditorHeight)
	status, color := t.status()
	statusHeight := min(u.ParagraphHeight(status, theme.Small(), width-2*theme.Pad), 4*theme.Small().LineHeight()) + 6
	corner := t.anchor.Min.Sub(geom.V(editorMargin, editorMargin))
	card := u.PlacePopup(ui.Rect{Min: corner, Max: corner}, width, textHeight+statusHeight+2*editorMargin)

	u.PushLayer(draw.LayerPopup)
	defer u.Pop()
	u.Interact(editorID.With("card"), card)
	u.Card(card)
	r := card.Grow(-editorMargin)
	box := ui.CutTop(&r, textHeight)
	mark := ui.CutLeft(&box, markWidth)
	u.Label(ui.CutTop(&mark, theme.FieldHeight), "=", codeStyle().In(theme.Accent).Center())
	var rows []row
	code := &ui.Code{Style: codeStyle(), DrawLine: func(r ui.Rect, text string, line typeset.Span) {
		t.setText(text)
		rows = append(rows, row{line, r})
		t.drawRow(u, row{line, r}, nil)
	}}
	typed := u.TextField(editorID, box, t.text, ui.TextOptions{Multiline: true, Code: code})
	t.setText(typed.Text)
	u.Paragraph(ui.Inset(r, editorMargin, 0).Move(geom.V(0, 5)), status, theme.Small().In(color))
	if typed.Ended {
		return typed
	}
	moved := t.completion.update(u, t)
	if offset := offsetAt(u, t.text, rows, u.Mouse()); offset >= 0 && moved && u.Hot() == editorID && u.Input().Composing == "" {
		t.describeAt(u, rows, offset, t.in.Live.run(t.in.Pin.Name, t.text))
	}
	t.completion.draw(u, card)
	return typed
}

func (t *typing) setText(text string) {
	if text != t.text {
		t.checkedText = t.in.check(text)
	}
}

// status is the line under the text: what is wanted, the first problem, or the type and the value.
func (t *typing) status() (string, draw.Color) {
	pin := t.in.Pin
	if strings.TrimSpace(t.text) == "" {
		wanted := pin.Type.WithArticle()
		if pin.AnyType {
			wanted = "any value"
		}
		return pin.Name + " takes " + wanted + ". Leave this empty for a plain value.", theme.TextDim
	}
	if len(t.Problems) > 0 {
		first := slices.MinFunc(t.Problems, func(a, b typecheck.Problem) int { return cmp.Compare(a.Severity, b.Severity) })
		return ui.Sentence(&first.Error), problemColor(first)
	}
	text := t.Expr.Type.String()
	if run := t.in.Live.run(pin.Name, strings.TrimSpace(t.text)); run != nil && !run.edited {
		if value, frame := run.value(run.whole()); frame != 0 {
			text += " · " + value.String()
		}
	}
	return text, valueui.Of(t.Expr.Type).Color
}
