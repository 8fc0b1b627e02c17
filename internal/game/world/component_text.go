package world

import (
	"errors"
	"math"
	"strings"
	"unicode/utf8"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A Text is some text that is drawn at its entity.
type Text struct {
	Text, Font, Align heap.Handle
	Size, Layer       float64
	Offset            geom.Vec2
	Color, Shadow     component.Color
	Fixed             bool

	Value float64 // what {value} shows
}

type textColumns struct {
	texts table[Text]
}

func (c *textColumns) declare() componentDecl {
	d := inTable(&c.texts, &component.Format[Text]{
		Name: "text", Summary: "Words drawn at the entity.",
		Default: Text{Align: heap.HandleOf("center"), Size: 10, Layer: 100, Color: component.White()},
		Fields: []component.FieldOf[Text]{
			component.Text("text", "{name} shows a var or a game value, and {value} what SetText gave.", func(t *Text) *heap.Handle { return &t.Text }),
			component.Asset("font", project.NamesImage, "A sheet of ASCII 32 to 127, 16 across and 6 down. With none, a smooth font.", func(t *Text) *heap.Handle { return &t.Font }),
			component.NonNegative("size", "The height of a line, in pixels.", func(t *Text) *float64 { return &t.Size }),
			component.Choice("align", []string{"left", "center", "right"}, "Which part of each line is at the entity.", func(t *Text) *heap.Handle { return &t.Align }),
			component.RGBA("color", "Of the letters.", func(t *Text) *component.Color { return &t.Color }),
			component.RGBA("shadow", "Of an outline around them.", func(t *Text) *component.Color { return &t.Shadow }),
			component.Vec2("offset", "From the entity's centre.", func(t *Text) *geom.Vec2 { return &t.Offset }),
			component.Number("layer", "Higher layers are drawn on top.", func(t *Text) *float64 { return &t.Layer }),
			component.Bool("fixed", "Its position is on the screen, not in the world.", func(t *Text) *bool { return &t.Fixed }),
		},
	})
	d.lua = []luaFunc{entityFunc("set_text", "text:string value:float?", "", "Sets its text. In it, {value} shows the value.", luaSetText)}
	return d
}

func setText(l lane) {
	switch t := l.texts.at(l.slot); {
	case t == nil:
		l.faultMissing("text")
	case l.locks.has(l.slot, textContent):
		l.skip()
	default:
		t.Text, t.Value = heap.Handle(l.float(0)), l.float(1)
	}
}

func luaSetText(c luaCall) error {
	t := c.w.texts.at(c.slot())
	if t == nil {
		return errors.New(missingComponent("text"))
	}
	t.Text, t.Value = c.intern(1), c.numberOr(2, 0)
	c.w.locks.lock(c.slot(), textContent)
	return nil
}

// DisplayText returns what an entity's text shows, with each {name} filled in.
func (t *Text) DisplayText(w *World, e interp.Entity) string {
	var shown strings.Builder
	rest := w.Text(t.Text)
	for {
		before, after, opened := strings.Cut(rest, "{")
		name, after, closed := strings.Cut(after, "}")
		if !opened || !closed {
			return shown.String() + rest
		}
		shown.WriteString(before)
		shown.WriteString(t.expand(w, e, name))
		rest = after
	}
}

// expand returns what {name} shows: the value from SetText, else the entity's
// var, else a game value. An unknown name stays as it is written.
func (t *Text) expand(w *World, e interp.Entity, name string) string {
	value, _, known := w.rt.Var(e, heap.HandleOf(name))
	if name == "value" {
		value, known = types.FloatValue(t.Value), true
	} else if !known {
		value, known = w.Value(name)
	}
	switch {
	case !known:
		return "{" + name + "}"
	case value.Type == types.String:
		return value.Text
	}
	return value.String()
}

// Placement returns where in the world an entity's text is anchored under a camera, and how much it is enlarged.
func (t *Text) Placement(w *World, e interp.Entity, camera geom.Rect) (anchor geom.Vec2, zoom float64) {
	anchor, zoom = w.pos[e.Slot()].Add(t.Offset), 1
	if t.Fixed {
		anchor, zoom = w.screenToWorld(anchor, camera)
	}
	return anchor, zoom * math.Abs(w.scales[e.Slot()].Y)
}

// estimateBounds goes by the number of characters, since the world has no fonts.
func (t *Text) estimateBounds(w *World, e interp.Entity) geom.Rect {
	const halfCharWidth, halfLineHeight = 0.27, 0.6 // in units of Size
	center, zoom := t.Placement(w, e, w.View())
	lines, longest := strings.Split(t.DisplayText(w, e), "\n"), 1
	for _, line := range lines {
		longest = max(longest, utf8.RuneCountInString(line))
	}
	half := geom.V(float64(longest)*halfCharWidth, float64(len(lines))*halfLineHeight).Scale(t.Size * zoom)
	switch w.Text(t.Align) {
	case "left":
		center.X += half.X
	case "right":
		center.X -= half.X
	}
	return geom.Around(center, half)
}
