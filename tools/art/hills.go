package main

import "image/color"

// slope draws a meadow tile whose surface starts at a height, counted down from
// the tile's top, and rises by one pixel in every run.
func (m biome) slope(start, run int) canvas {
	return m.fill(0).recolored(func(x, y int, fill color.NRGBA) color.NRGBA {
		depth, turf := y-(start-1-x/run), int(m.turfDepth[x]-'0')
		switch {
		case depth < 0:
			return paletteColor('.')
		case depth == 0:
			return paletteColor('k')
		case depth == 1:
			return m.turf.light
		case depth < turf:
			return m.turf.mid
		case depth == turf:
			return m.turf.dark
		case depth == turf+1:
			return mix(m.rock.dark, paletteColor('k'), 30)
		}
		return fill
	})
}

// slopeTiles has a steep slope and the two halves of a gentle one, and then the tiles that go under the first two.
func slopeTiles(d drawings) canvas {
	m := meadowBiome(d)
	return spriteSheet(m.slope(tile, 1), m.slope(tile, 2), m.slope(tile/2, 2), m.slope(0, 1), m.slope(0, 2))
}

func pushableCrate() canvas {
	wood := shades("btc")
	c := newTile().block(1, 1, 14, 14, wood).rect(3, 3, 10, 10, paletteColor('n')).rect(4, 4, 9, 9, wood.dark)
	return c.line(3, 12, 12, 3, wood.mid).line(3, 11, 11, 3, wood.light).line(4, 12, 12, 4, wood.mid).outlined()
}

func bouncingBall() canvas {
	return newTile().ball(2, 2, 12, 12, shades("mri")).rect(5, 4, 2, 2, paletteColor('w')).outlined()
}
