package ui

import (
	"slices"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// popup is the one open menu, palette or picker.
type popup struct {
	id         ID
	anchor     Rect // in the window
	seen       bool // it has been drawn in this frame
	justOpened bool // it has not been drawn yet
	highlight  int
	mouse      Vec2 // where the pointer last set the highlight, so that a still pointer does not undo the arrow keys
	query      string
}

// Open opens the Menu or Palette with this id at a point of the current view.
func (u *UI) Open(id ID, at Vec2) { u.open(id, pointRect(u.ToWindow(at))) }

func (u *UI) open(id ID, anchor Rect) {
	u.popup = popup{id: id, anchor: anchor, seen: true, justOpened: true, highlight: -1, mouse: u.in.Mouse}
	delete(u.scrolls, id.With("list"))
}

// IsOpen reports whether the popup with this id is open.
func (u *UI) IsOpen(id ID) bool { return u.popup.id == id }

// Close closes any popup.
func (u *UI) Close() { u.popup.id = "" }

// BeginPopup starts a custom popup that Open has opened, and returns its rectangle. Escape or a
// press outside closes it. If ok, end it with Pop.
func (u *UI) BeginPopup(id ID, w, h float64) (r Rect, ok bool) {
	if !u.IsOpen(id) {
		return Rect{}, false
	}
	r = u.PlacePopup(u.popup.anchor, w, h)
	return r, u.beginPopup(id, r)
}

func (u *UI) beginPopup(id ID, r Rect) bool {
	u.PushLayer(draw.LayerPopup)
	outside := id.With("outside")
	if u.pointer.pressed && u.Hot() == outside || u.consume("Escape", false) {
		u.Close()
		u.Pop()
		return false
	}
	u.popup.seen = true
	u.Interact(outside, u.Window())
	u.Interact(id, r)
	u.Card(r)
	return true
}

// Card draws the background of something that floats.
func (u *UI) Card(r Rect) {
	u.Shadow(r.Move(geom.V(0, 5)), theme.CardRadius, 14, theme.Shadow)
	u.Box(r, theme.CardRadius, theme.Card, theme.Control.Mix(theme.WireIdle, 0.3))
}

// highlightHovered moves the popup's highlight to a row that the pointer has moved onto.
func (u *UI) highlightHovered(res Response, row int) {
	if res.Hovered && u.in.Mouse != u.popup.mouse {
		u.popup.highlight, u.popup.mouse = row, u.in.Mouse
	}
}

// DialogMargin is the space between the edge of a dialog and what it holds.
const DialogMargin = 20

// Dialog describes a modal dialog.
type Dialog struct {
	Title   string
	Text    string
	Buttons []string // from the right; Enter chooses the first, and Escape the last
	Width   float64  // 0 picks one

	Body       func(r Rect) // draws any widgets between the text and the buttons
	BodyHeight float64
	Focus      ID   // a field in Body to start typing in
	Invalid    bool // disables the first button
	MouseOnly  bool // Enter and Escape choose nothing
}

// Dialog shows a dialog that blocks everything else, and returns the button chosen, or -1.
func (u *UI) Dialog(id ID, d Dialog) int {
	const margin, titleHeight, buttonHeight = DialogMargin, 30, 28
	u.PushLayer(draw.LayerDialog)
	defer u.Pop()
	justOpened := u.lastDialog != id
	if justOpened && u.popup.id == "" && u.Commit() {
		return -1
	}
	u.dialog = id
	if justOpened {
		u.Close()
		u.Focus(d.Focus)
	}
	popupOpen := u.popup.id != ""
	buttonWidth := func(label string) float64 { return max(80, u.ButtonWidth(label)) }
	width := 2*margin - theme.Gap
	for _, label := range d.Buttons {
		width += buttonWidth(label) + theme.Gap
	}
	width = min(max(width, d.Width, 420), u.in.Size.X-2*theme.Gap)
	textHeight := 0.0
	if d.Text != "" {
		textHeight = u.ParagraphHeight(d.Text, theme.Body(), width-2*margin) + theme.Gap
	}
	r := Centered(u.Window(), width, min(u.in.Size.Y-2*theme.Gap, 2*margin+titleHeight+textHeight+d.BodyHeight+2*theme.Gap+buttonHeight))
	u.Interact(id.With("outside"), u.Window())
	u.Fill(u.Window(), 0, theme.Shadow)
	u.Interact(id, r)
	u.Card(r)
	r = r.Grow(-margin)
	u.Label(CutTop(&r, titleHeight).Move(geom.V(0, -6)), d.Title, draw.TextStyle{Font: typeset.Bold, Size: 15, Color: theme.Text})
	buttons := CutBottom(&r, buttonHeight)
	CutBottom(&r, 2*theme.Gap)
	u.Paragraph(CutTop(&r, textHeight), d.Text, theme.Body().In(theme.Text.Mix(theme.TextDim, 0.4)))
	if d.Body != nil {
		d.Body(r)
	}
	chosen := -1
	for i, label := range d.Buttons {
		o := ButtonOptions{Label: label, Primary: i == 0 && !d.MouseOnly, Disabled: i == 0 && d.Invalid}
		if u.ButtonWith(id.At(i), CutRight(&buttons, buttonWidth(label)), o) {
			chosen = i
		}
		CutRight(&buttons, theme.Gap)
	}
	switch {
	case justOpened || popupOpen || d.MouseOnly || len(d.Buttons) == 0:
	case u.consume("Escape", false):
		chosen = len(d.Buttons) - 1
	case u.consume("Enter", false):
		if d.Invalid {
			u.Focus(d.Focus)
		} else {
			chosen = 0
		}
	}
	return chosen
}

type tooltip struct {
	id         ID
	since      int
	text       string
	at         Vec2
	suppressed bool // by a click or a key, until the pointer moves
}

// Tooltip shows text once the pointer has rested on the widget with this id. It does not cover
// what a click or a key has just brought up.
func (u *UI) Tooltip(id ID, text string) {
	if u.Hot() == id {
		u.tip.text = text
	}
}

// Hint shows text beside the pointer at once, such as why a dragged wire cannot land.
func (u *UI) Hint(text string, color draw.Color) {
	u.drawBubble(pointRect(u.in.Mouse.Add(geom.V(14, 16))), text, theme.Field.Mix(color, 0.25))
}

func (u *UI) drawTooltip() {
	t := &u.tip
	t.suppressed = u.pointer.down || len(u.in.Keys) > 0 || t.suppressed && u.in.Mouse == t.at
	if t.id != u.Hot() || t.suppressed {
		t.id, t.since = u.Hot(), u.in.Tick
	}
	if u.in.Tick-t.since < tooltipTicks {
		t.at = u.in.Mouse
	} else if t.text != "" {
		u.drawBubble(geom.XYWH(t.at.X, t.at.Y-6, 0, 26), t.text, theme.Field)
	}
}

// drawBubble draws a tooltip-like box of text beside anchor.
func (u *UI) drawBubble(anchor Rect, text string, fill draw.Color) {
	u.PushLayer(draw.LayerTip)
	defer u.Pop()
	style, width := draw.TextStyle{Size: 12, Color: theme.Text}, 0.0
	for _, line := range u.Wrap(text, style, 320) {
		width = max(width, u.Width(text[line.From:line.To], style))
	}
	r := u.PlacePopup(anchor, width+2*theme.Pad, u.ParagraphHeight(text, style, width)+10)
	u.Shadow(r.Move(geom.V(0, 2)), theme.Radius, 6, theme.Shadow)
	u.Box(r, theme.Radius, fill, fill.Mix(draw.White, 0.18))
	u.Paragraph(Inset(r, theme.Pad, 5), text, style)
}

const maxToastWidth = 488

type toast struct {
	text  string
	color draw.Color
	until int
}

// Toast shows a message for a few seconds, or until it is clicked. Its color is Success, Warning,
// Failure or Accent.
func (u *UI) Toast(text string, color draw.Color) {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.text == text })
	u.toasts = append(u.toasts, toast{text, color, u.in.Tick + toastTicks + 2*len(text)})
}

// PlaceToasts keeps this frame's toasts at the bottom right of a part of the window, if they fit there.
func (u *UI) PlaceToasts(r Rect) {
	if r.W() >= 300 && r.H() >= 200 {
		u.toastRoom = r
	}
}

// KeepToastsOff stacks this frame's toasts above a part of the current view, if it is in their corner.
func (u *UI) KeepToastsOff(r Rect) {
	r, room := u.RectToWindow(r), &u.toastRoom
	if r.Max.X > room.Max.X-maxToastWidth && r.Min.X < room.Max.X && r.Min.Y > room.Center().Y {
		room.Max.Y = min(room.Max.Y, r.Min.Y+theme.Gap)
	}
}

func (u *UI) drawToasts() {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.until <= u.in.Tick })
	u.PushLayer(draw.LayerTip)
	defer u.Pop()
	const margins = theme.IconSize + theme.Pad + 24
	if u.dialog != "" { // In the middle of the window, they would cover its buttons.
		u.toastRoom = u.Window()
	}
	room := u.toastRoom.Grow(-2 * theme.Gap)
	for i := len(u.toasts) - 1; i >= 0 && room.H() > u.toastRoom.H()/2; i-- {
		t, icon := &u.toasts[i], draw.IconInfo
		switch t.color {
		case theme.Success:
			icon = draw.IconCheck
		case theme.Warning:
			icon = draw.IconWarning
		case theme.Failure:
			icon = draw.IconError
		}
		width := min(u.Width(t.text, theme.Body())+1, maxToastWidth-margins, room.W()-margins)
		strip := CutBottom(&room, u.ParagraphHeight(t.text, theme.Body(), width)+20)
		CutBottom(&room, theme.Gap)
		r := CutRight(&strip, width+margins)
		if res := u.Interact(ID("toast").At(i), r); res.Clicked {
			t.until = 0
		} else if res.Hovered {
			t.until = max(t.until, u.in.Tick+tooltipTicks)
		}
		u.Card(r)
		r = Inset(r, 12, 10)
		u.Icon(geom.XYWH(r.Min.X, r.Min.Y+1, theme.IconSize, theme.IconSize), icon, t.color)
		CutLeft(&r, theme.IconSize+theme.Pad)
		u.Paragraph(r, t.text, theme.Body())
	}
}
