package timeline

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// stateColors gives an entity's states their colors, in the order in which they are first seen, so
// that each keeps its own as the bar scrolls.
type stateColors struct {
	entity   interp.Entity
	indexOf  map[string]int
	previous draw.Color // of the band before
}

// begin starts a row of bands.
func (c *stateColors) begin(entity interp.Entity) {
	if c.indexOf == nil || c.entity != entity {
		*c = stateColors{entity: entity, indexOf: map[string]int{}}
	}
	c.previous = 0
}

// next is the color of a state's band. It is never that of the band before, even with more states than hues.
func (c *stateColors) next(state string) draw.Color {
	hues := [...]draw.Color{theme.Accent, theme.Running, theme.Success, theme.Failure, theme.Suspended.Mix(0xd040ffff, 0.7), theme.TextDim}
	if _, known := c.indexOf[state]; !known {
		c.indexOf[state] = len(c.indexOf)
	}
	const strong, faint = 0.5, 0.2
	hue := hues[c.indexOf[state]%len(hues)]
	color := theme.Card.Mix(hue, strong)
	if color == c.previous {
		color = theme.Card.Mix(hue, faint)
	}
	c.previous = color
	return color
}
