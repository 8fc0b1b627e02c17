package world

import (
	"math"
	"math/bits"

	"pinwheel/internal/geom"
)

const (
	spriteCellSide = 128     // in pixels. It is also the farthest that a sprite in the grid may reach
	maxSpriteCell  = 1 << 30 // on each axis, from the origin
)

// A spriteGrid holds slots by the cells that their positions are in. The zero value is empty.
type spriteGrid struct {
	cells  map[spriteCell][]int32
	places []gridPlace // by slot

	// The working memory of slotsNear.
	marks []uint64 // a bit for each slot
	found []int32
}

type spriteCell struct{ x, y int32 }

// A gridPlace is where a slot is among the cells.
type gridPlace struct {
	cell    spriteCell
	index   int32
	present bool
}

func spriteCellAt(p geom.Vec2) spriteCell {
	along := func(x float64) int32 {
		return int32(max(-maxSpriteCell, min(maxSpriteCell, math.Floor(x/spriteCellSide))))
	}
	return spriteCell{along(p.X), along(p.Y)}
}

func (g *spriteGrid) clear() {
	clear(g.cells)
	clear(g.places)
}

func (g *spriteGrid) add(slot int32, position geom.Vec2) {
	if g.cells == nil {
		g.cells = map[spriteCell][]int32{}
	}
	for len(g.places) <= int(slot) {
		g.places = append(g.places, gridPlace{})
	}
	cell := spriteCellAt(position)
	g.places[slot] = gridPlace{cell: cell, index: int32(len(g.cells[cell])), present: true}
	g.cells[cell] = append(g.cells[cell], slot)
}

// remove does nothing if the slot is not in the grid.
func (g *spriteGrid) remove(slot int32) {
	if int(slot) >= len(g.places) || !g.places[slot].present {
		return
	}
	place := g.places[slot]
	slots := g.cells[place.cell]
	last := slots[len(slots)-1]
	slots[place.index] = last
	g.places[last].index = place.index
	g.places[slot] = gridPlace{}
	if len(slots) == 1 {
		delete(g.cells, place.cell)
	} else {
		g.cells[place.cell] = slots[:len(slots)-1]
	}
}

// slotsNear lists at least the slots whose sprites could reach an area. They
// are in ascending order, because drawing many is twice as fast that way.
func (g *spriteGrid) slotsNear(area geom.Rect) []int32 {
	g.marks, g.found = cleared(g.marks, len(g.places)/64+1), g.found[:0]
	g.eachCellNear(area, func(slots []int32) {
		for _, slot := range slots {
			g.marks[slot/64] |= 1 << (slot % 64)
		}
	})
	for i, word := range g.marks {
		for ; word != 0; word &= word - 1 {
			g.found = append(g.found, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return g.found
}

// eachCellNear visits, in no order, at least the cells whose sprites could reach an area.
func (g *spriteGrid) eachCellNear(area geom.Rect, visit func(slots []int32)) {
	area = area.Grow(spriteCellSide)
	cellCount := float64(area.W()/spriteCellSide) * float64(area.H()/spriteCellSide)
	if !(cellCount < float64(len(g.cells))) { // the area is huge, or not a number
		for _, slots := range g.cells {
			visit(slots)
		}
		return
	}
	from, to := spriteCellAt(area.Min), spriteCellAt(area.Max)
	for y := from.y; y <= to.y; y++ {
		for x := from.x; x <= to.x; x++ {
			visit(g.cells[spriteCell{x, y}])
		}
	}
}
