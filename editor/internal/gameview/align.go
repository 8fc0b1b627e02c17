package gameview

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
)

// AlignCommands lists the ways to line up the selected entities. Each takes effect in the next Draw.
func (p *Panel) AlignCommands() command.List {
	across, down, count := geom.V(1, 0), geom.V(0, 1), 0
	if p.Session != nil {
		count = len(p.movable())
	}
	edge := func(id command.ID, title string, axis geom.Vec2, side float64) command.Command {
		return command.Command{ID: "align." + id, Title: title, Enabled: count > 1, Run: func() { p.align(axis, side) }}
	}
	return command.List{
		edge("left", "Left", across, 0), edge("center", "Center", across, 0.5), edge("right", "Right", across, 1),
		edge("top", "Top", down, 0), edge("middle", "Middle", down, 0.5), edge("bottom", "Bottom", down, 1),
		{ID: "align.across", Title: "Space across", Enabled: count > 2, Run: func() { p.spaceEvenly(across) }},
		{ID: "align.down", Title: "Space down", Enabled: count > 2, Run: func() { p.spaceEvenly(down) }},
	}.Deferred(p.later)
}

// align moves the selected entities along an axis, until one side of each is at that side of them all. A side is from 0 to 1.
func (p *Panel) align(axis geom.Vec2, side float64) {
	entities, point := p.movable(), geom.V(side, side)
	if len(entities) == 0 {
		return
	}
	line := pointOf(boundsOf(entities, p.startBounds), point)
	p.editEach("Align", func(f *scenefile.File, e interp.Entity) error {
		return p.shift(f, p.placementOf(e), line.Sub(pointOf(p.startBounds(e), point)).Mul(axis))
	})
}

// spaceEvenly puts the centers of the selected entities at equal steps along an axis, from the first to the last.
func (p *Panel) spaceEvenly(axis geom.Vec2) {
	entities := p.movable()
	if len(entities) < 3 {
		return
	}
	along := func(e interp.Entity) float64 { return p.startBounds(e).Center().Dot(axis) }
	slices.SortStableFunc(entities, func(a, b interp.Entity) int { return cmp.Compare(along(a), along(b)) })
	first := along(entities[0])
	step := (along(entities[len(entities)-1]) - first) / float64(len(entities)-1)
	p.editEach("Space", func(f *scenefile.File, e interp.Entity) error {
		wanted := first + step*float64(slices.Index(entities, e))
		return p.shift(f, p.placementOf(e), axis.Scale(math.Round(wanted-along(e))))
	})
}
