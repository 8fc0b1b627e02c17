package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
)

// A Bar shows a number as a share of its box.
type Bar struct {
	Value, Max, Direction heap.Handle
	Color, BackColor      component.Color
}

type barColumns struct {
	bars table[Bar]
}

func (c *barColumns) declare() componentDecl {
	return inTable(&c.bars, &component.Format[Bar]{
		Name: "bar", Summary: "Shows a number as a share of its box.",
		Default: Bar{Direction: heap.HandleOf("right"), Color: component.Color{0.88, 0.28, 0.3, 1}, BackColor: component.Color{0, 0, 0, 0.6}},
		Fields: []component.FieldOf[Bar]{
			component.Formula("value", "A formula. With none, it shows the health of the nearest of itself and its ancestors that has some.", func(b *Bar) *heap.Handle { return &b.Value }),
			component.Formula("max", "A formula for the value at which it is full. With none, 1.", func(b *Bar) *heap.Handle { return &b.Max }),
			component.Choice("direction", []string{"right", "left", "up", "down"}, "In which it fills.", func(b *Bar) *heap.Handle { return &b.Direction }),
			component.RGBA("color", "Of the part that is full.", func(b *Bar) *component.Color { return &b.Color }),
			component.RGBA("back_color", "Of the rest.", func(b *Bar) *component.Color { return &b.BackColor }),
		},
	})
}

// Share returns how full an entity's bar is, from 0 to 1.
func (b *Bar) Share(w *World, e interp.Entity) float64 {
	if b.Value == 0 {
		for ; e != 0; e = w.Parent(e) {
			if h := w.healths.at(e.Slot()); h != nil {
				return share(h.Max-h.Lost, h.Max)
			}
		}
		return 0
	}
	full := 1.0
	if b.Max != 0 {
		full = w.evaluate(e, b.Max).Float()
	}
	return share(w.evaluate(e, b.Value).Float(), full)
}

// share returns part over whole, from 0 to 1.
func share(part, whole float64) float64 {
	switch {
	case !(whole > 0 && part > 0):
		return 0
	case part >= whole:
		return 1
	}
	return part / whole
}
