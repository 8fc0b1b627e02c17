package ui

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// NumberOptions configure a number field.
type NumberOptions struct {
	Min, Max float64 // apply if Min < Max; either may be infinite
	Step     float64 // for each pixel dragged; 0 picks one to suit the value
	Integer  bool
	Prefix   string // a dim mark at the left, such as "x"
	Invalid  bool
}

// NumberEdit is what happened to a number field in one frame.
type NumberEdit struct {
	Value   float64
	Changed bool // apply Value now
	Done    bool // the gesture is over: all changes since the last Done are one undo step
}

// scrub is the drag of a number field. Its raw value is not yet rounded to the step.
type scrub struct {
	id         ID
	start, raw float64
	step       float64
}

// Number edits a finite number. Dragging scrubs it, finely with Shift and coarsely with Ctrl, and
// Escape puts it back. A click starts typing.
func (u *UI) Number(id ID, r Rect, value float64, o NumberOptions) NumberEdit {
	res := u.interactToEdit(id, r)
	defer u.dimIfReadOnly(r)
	if res.Clicked && !u.Focused(id) {
		u.Focus(id)
		res = Response{}
	}
	if u.Focused(id) {
		return u.typeNumber(id, r, value, o, res)
	}
	u.addTabStop(id, r)
	out := u.Scrub(id, value, o, res)
	if res.Hovered || res.Held {
		u.SetCursor(draw.CursorResizeX)
	}
	u.drawFieldBox(r, res.Hovered, res.Dragging, o.Invalid)
	inner := Inset(r, theme.Pad-1, 0)
	if o.Prefix != "" {
		CutLeft(&inner, u.Label(inner, o.Prefix, theme.Small())+5)
	}
	text := FormatNumber(out.Value)
	for digits := 6; digits > 2 && u.Width(text, theme.Body()) > inner.W() && strings.Contains(text, "."); digits-- {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(out.Value, 'f', digits-2, 64), 64)
		text = FormatNumber(rounded)
	}
	u.Label(inner, text, theme.Body())
	return out
}

// FormatNumber writes a number as a field does: in the fewest digits that read back the same.
func FormatNumber(x float64) string {
	if size := math.Abs(x); size >= 1e15 || size != 0 && size < 1e-9 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x+0, 'f', -1, 64)
}

func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x, err == nil && geom.Finite(x)
}

func (u *UI) typeNumber(id ID, r Rect, value float64, o NumberOptions, res Response) NumberEdit {
	if res.DoubleClicked {
		u.edit.selectAll() // Selecting a word would stop at the decimal point.
		res = Response{Hovered: true}
	}
	_, valid := parseNumber(u.edit.text)
	e := u.textField(id, r, FormatNumber(value), TextOptions{Invalid: u.edit.id == id && !valid}, res)
	if !e.Committed {
		return NumberEdit{Value: value}
	}
	typed, valid := parseNumber(e.Text)
	if !valid {
		u.Toast(fmt.Sprintf("%q is not a number, so the value stays %s.", e.Text, FormatNumber(value)), theme.Warning)
		return NumberEdit{Value: value}
	}
	typed = o.constrain(typed)
	return NumberEdit{Value: typed, Changed: typed != value, Done: typed != value}
}

// Scrub is the dragging of [UI.Number] alone, for a widget that draws its number itself.
func (u *UI) Scrub(id ID, value float64, o NumberOptions, res Response) NumberEdit {
	s := &u.scrub
	if res.DragStarted {
		*s = scrub{id: id, start: value, raw: value, step: o.stepFor(value)}
	}
	if !res.Dragging || s.id != id || !u.Editable() {
		return NumberEdit{Value: value}
	}
	if u.consume("Escape", false) {
		s.id = ""
		return NumberEdit{Value: s.start, Changed: s.start != value, Done: true}
	}
	if res.Delta.X == 0 {
		return NumberEdit{Value: value, Done: res.DragEnded}
	}
	step := s.step
	if u.in.Mods&rawinput.Shift != 0 {
		step /= 10
	} else if u.in.Mods&rawinput.Ctrl != 0 {
		step *= 10
	}
	// The distance is in window units, so scrubbing is as fast at any zoom.
	s.raw = o.clampToRange(s.raw + u.pointer.delta.X*step)
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	next, ok := parseNumber(strconv.FormatFloat(s.raw, 'f', decimals, 64))
	next = o.constrain(next)
	if !ok {
		next = value
	}
	return NumberEdit{Value: next, Changed: next != value, Done: res.DragEnded}
}

func (o NumberOptions) stepFor(value float64) float64 {
	size := math.Abs(value)
	switch {
	case o.Step > 0:
		return o.Step
	case o.Min < o.Max && geom.Finite(o.Max-o.Min):
		size = o.Max - o.Min
	case size == 0:
		size = 10
	}
	step := max(0.01, math.Pow(10, math.Floor(math.Log10(size*2))-2))
	if o.Integer {
		return max(0.1, step)
	}
	return step
}

func (o NumberOptions) clampToRange(x float64) float64 {
	if o.Min < o.Max {
		return clamp(x, o.Min, o.Max)
	}
	return x
}

func (o NumberOptions) constrain(x float64) float64 {
	if o.Integer {
		x = math.Round(x)
	}
	return o.clampToRange(x) + 0 // Adding zero clears the sign of -0.
}
