package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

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
