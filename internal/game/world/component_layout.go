package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
)

// A Layout places its entity's children in its box.
type Layout struct {
	Direction, Align, Justify heap.Handle
	Columns, Gap              float64
}

type layoutColumns struct {
	layouts table[Layout]
}

func (c *layoutColumns) declare() componentDecl {
	return inTable(&c.layouts, &component.Format[Layout]{
		Name: "layout", Summary: "Places its children in its box, in order. It leaves out those that are hidden or anchored.",
		Default: Layout{Direction: heap.HandleOf("column"), Align: heap.HandleOf("stretch"), Justify: heap.HandleOf("start"), Columns: 4, Gap: 4},
		Fields: []component.FieldOf[Layout]{
			component.Choice("direction", []string{"column", "row", "grid"}, "A grid fills row by row, with cells of one size.", func(l *Layout) *heap.Handle { return &l.Direction }),
			component.NonNegative("columns", "Of a grid.", func(l *Layout) *float64 { return &l.Columns }),
			component.Number("gap", "Between children, in pixels.", func(l *Layout) *float64 { return &l.Gap }),
			component.Choice("align", []string{"stretch", "start", "center", "end"}, "Where each child is across the direction, or in its cell. One with a size of its own is not stretched, but centered.", func(l *Layout) *heap.Handle { return &l.Align }),
			component.Choice("justify", []string{"start", "center", "end", "spread"}, "Where the children are along the direction, if there is room to spare.", func(l *Layout) *heap.Handle { return &l.Justify }),
		},
	})
}
