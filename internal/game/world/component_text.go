package world

import (
	"errors"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A Text is some text that is drawn at its entity.
type Text struct {
	Text, Font           heap.Handle
	Align, VerticalAlign heap.Handle
	Size, Layer          float64
	Wrap, Reveal         float64
	Offset               geom.Vec2
	Color, Shadow        component.Color
	Fixed                bool

	Value float64 // what {value} shows
}

type textColumns struct {
	texts   table[Text]
	reveals table[reveal]
}

func (c *textColumns) declare() componentDecl {
	d := inTable(&c.texts, &component.Format[Text]{
		Name: "text", Summary: "Words drawn at the entity.",
		Default: Text{Align: heap.HandleOf("center"), VerticalAlign: heap.HandleOf("middle"), Size: 10, Layer: 100, Color: component.White()},
		Fields: []component.FieldOf[Text]{
			component.Template("text", "{name} shows a var or a game value, {formula} its value, and {value} what SetText gave.", func(t *Text) *heap.Handle { return &t.Text }),
			component.Asset("font", project.NamesFont, "A TTF or OTF file, or an image of ASCII 32 to 127, 16 across and 6 down. With none, a smooth font.", func(t *Text) *heap.Handle { return &t.Font }),
			component.NonNegative("size", "The height of a line, in pixels.", func(t *Text) *float64 { return &t.Size }),
			component.Choice("align", []string{"left", "center", "right"}, "Which part of each line is at the entity, or where it is in the entity's box.", func(t *Text) *heap.Handle { return &t.Align }),
			component.Choice("vertical_align", []string{"top", "middle", "bottom"}, "The same, for all its lines together.", func(t *Text) *heap.Handle { return &t.VerticalAlign }),
			component.NonNegative("wrap", "The width at which lines break. With 0, they break only to stay in a box.", func(t *Text) *float64 { return &t.Wrap }),
			component.NonNegative("reveal", "How many letters appear in a second, whenever it changes. With 0, all at once.", func(t *Text) *float64 { return &t.Reveal }),
			component.RGBA("color", "Of the letters.", func(t *Text) *component.Color { return &t.Color }),
			component.RGBA("shadow", "Of an outline around them.", func(t *Text) *component.Color { return &t.Shadow }),
			component.Vec2("offset", "From the entity's center.", func(t *Text) *geom.Vec2 { return &t.Offset }),
			component.Number("layer", "Higher layers are drawn on top.", func(t *Text) *float64 { return &t.Layer }),
			component.Bool("fixed", "Its position is on the screen, not in the world.", func(t *Text) *bool { return &t.Fixed }),
		},
	})
	add, patch := d.add, d.patch
	d.add = func(e interp.Entity, from component.Set) {
		add(e, from)
		c.trackReveal(e, from)
	}
	d.patch = func(e interp.Entity, before, after component.Set) {
		patch(e, before, after)
		c.trackReveal(e, after)
	}
	d.restart = func(_ *World, e interp.Entity, from component.Set) {
		add(e, from)
		if r := c.reveals.at(e.Slot()); r != nil {
			r.Shown = 0
		}
	}
	d.systems = []system{{beforeBarrier, (*World).advanceReveals}}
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
	return w.formulas.Expand(e, w.Text(t.Text))
}
