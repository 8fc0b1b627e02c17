package main

import (
	"image/color"
	"strings"
)

// A biome is the materials of one half of the tileset.
type biome struct {
	fill       func(variant int) canvas // tiles with itself and with the other variants
	rock, turf ramp
	leaves     ramp
	turfDepth  string // a digit for each column
	wall       ramp
	beam       ramp
}

func meadowBiome(d drawings) biome {
	soil := ramp{mix(paletteColor('b'), paletteColor('n'), 55), paletteColor('b'), mix(paletteColor('b'), paletteColor('t'), 45)}
	fill := func(variant int) canvas {
		c := newTile().rect(0, 0, tile, tile, soil.mid)
		for _, at := range [][2]int{{1, 2}, {10, 5}, {5, 10}, {12, 13}} {
			c.rect(at[0], at[1], 3, 1, mix(soil.mid, soil.dark, 60)).rect(at[0]+1, at[1]-1, 2, 1, mix(soil.mid, soil.light, 70))
		}
		switch variant {
		case 1:
			c.put(d["pebble"], 4, 9).put(d["pebble-small"], 11, 11)
		case 2:
			c.put(d["fossil"].tinted(soil.mid, 40), 7, 9)
		}
		return c
	}
	return biome{fill, soil, shades("ghj"), shades("egh"), "4556654455665443", soil.toward(paletteColor('k'), 50), shades("btc")}
}

func ruinsBiome() biome {
	stone := ramp{paletteColor('d'), mix(paletteColor('z'), paletteColor('v'), 45), mix(paletteColor('x'), paletteColor('v'), 50)}
	fill := func(variant int) canvas {
		c := bricks(stone, 16, 8)
		switch variant {
		case 1:
			c.line(3, 9, 5, 11, stone.dark).line(5, 11, 4, 14, stone.dark).set(6, 11, stone.dark)
		case 2:
			c.rect(10, 8, 5, 1, paletteColor('g')).rect(11, 9, 3, 1, paletteColor('e')).set(12, 10, paletteColor('e'))
		}
		return c
	}
	moss := ramp{paletteColor('e'), mix(paletteColor('g'), paletteColor('q'), 25), mix(paletteColor('j'), paletteColor('q'), 45)}
	return biome{fill, stone, moss, moss.toward(paletteColor('d'), 30), "3345433333464333", stone.toward(paletteColor('k'), 62), shades("btc").toward(paletteColor('v'), 18)}
}

// bricks fills a tile with courses of w by h bricks, every other one shifted.
func bricks(r ramp, w, h int) canvas {
	c := newTile()
	for y := 0; y < tile; y += h {
		for x := -(y / h % 2) * w / 2; x < tile; x += w {
			c.block(x, y, w, h, r).set(x+w-2, y+h-2, mix(r.mid, r.dark, 50)).set(x+3, y+3, mix(r.mid, r.dark, 30))
		}
	}
	return c
}

// ground draws a solid tile. open names the sides that face the air: T, B, L and R.
func (m biome) ground(open string, variant int) canvas {
	gap := func(side string, distance int) int {
		if strings.Contains(open, side) {
			return distance
		}
		return tile
	}
	return m.fill(variant).recolored(func(x, y int, fill color.NRGBA) color.NRGBA {
		top, bottom, left, right := gap("T", y), gap("B", 15-y), gap("L", x), gap("R", 15-x)
		across, down := min(left, right), min(top, bottom)
		depth := min(across, down, across+down-2) // the sum cuts the corners off
		turf := int(m.turfDepth[x] - '0')
		switch {
		case depth < 0:
			return paletteColor('.')
		case depth == 0:
			return paletteColor('k')
		case top == 1:
			return m.turf.light
		case top < turf:
			return m.turf.mid
		case top == turf:
			return m.turf.dark
		case top == turf+1:
			return mix(m.rock.dark, paletteColor('k'), 30)
		case left == 1 && bottom > 2:
			return m.rock.light
		case depth == 1 || min(right, bottom) <= 2+(x/2+y/2)%2:
			return m.rock.dark
		}
		return fill
	})
}

// innerCorners returns two solid tiles with air only at one top or bottom diagonal: the left, then the right.
func (m biome) innerCorners(top bool) canvas {
	c := newTile()
	if top {
		c.oval(-5, -4, 9, 10, m.rock.dark).oval(-4, -4, 7, 9, m.turf.dark).oval(-3, -3, 5, 7, m.turf.mid).set(0, 0, paletteColor('k')).set(0, 1, m.turf.light)
	} else {
		c.oval(-3, 13, 6, 6, m.rock.dark).set(0, 15, paletteColor('k'))
	}
	return spriteSheet(m.fill(0).put(c, 0, 0), m.fill(0).put(c.mirrored(), 0, 0))
}

// planks returns the left, middle and right of a one-way platform.
func (m biome) planks() canvas {
	c := newCanvas(3*tile, tile)
	for x := 0; x < c.width(); x += 8 {
		c.block(x, 1, 8, 4, m.beam)
	}
	c.rect(0, 0, 1, tile, paletteColor('.')).rect(47, 0, 1, tile, paletteColor('.'))
	for _, x := range []int{4, 41} {
		c.rect(x, 5, 3, 2, m.beam.dark).set(x+1, 7, m.beam.dark).set(x+1, 2, paletteColor('f'))
	}
	return c.outlined()
}

func (m biome) vine(length int) canvas {
	c := newTile()
	for y := range length {
		x := 7 + y/4%2
		c.set(x, y, m.leaves.dark)
		if y%4 == 1 {
			x += 1 - (y/4%2)*4
			c.rect(x, y, 3, 2, m.leaves.mid).rect(x, y, 2, 1, m.leaves.light)
		}
	}
	return c
}

// foliage heaps leafy balls, each given as x, y and size.
func foliage(w, h int, r ramp, heap ...[3]int) canvas {
	c := newCanvas(w, h)
	for _, b := range heap {
		c.ball(b[0], b[1], b[2], b[2], r)
	}
	return c.recolored(func(x, y int, old color.NRGBA) color.NRGBA {
		if old == r.mid && hashNoise(x/2, y, 11) == 0 {
			return mix(r.mid, r.light, 60)
		}
		return old
	})
}

func tree(leaves, bark ramp) canvas {
	c := newCanvas(48, 64).block(20, 30, 8, 35, bark).block(18, 61, 12, 4, bark).rect(21, 58, 6, 5, bark.mid)
	c.line(23, 46, 23, 52, bark.dark).line(25, 54, 25, 60, bark.dark).rect(20, 38, 8, 6, bark.dark)
	return c.put(foliage(48, 48, leaves, [3]int{1, 19, 20}, [3]int{27, 19, 20}, [3]int{13, 21, 21},
		[3]int{4, 8, 21}, [3]int{23, 8, 21}, [3]int{13, 1, 23}), 0, 0)
}

// column is three tiles high: capital, shaft and base.
func column(r ramp) canvas {
	c := newCanvas(tile, 3*tile).block(3, 0, 10, 48, r)
	c.rect(6, 0, 1, 48, r.dark).rect(7, 0, 1, 48, r.light).rect(10, 0, 1, 48, r.dark)
	return c.block(1, 0, 14, 4, r).block(2, 4, 12, 2, r).block(2, 42, 12, 2, r).block(1, 44, 14, 4, r).outlined()
}

// arch is a ruined gateway, three tiles by four.
func arch(m biome) canvas {
	wall := bricks(m.rock.toward(paletteColor('d'), 40), 8, 4)
	c := paint(48, 64, func(x, y int) color.NRGBA {
		inside := inOval(x-11, y-18, 26, 30) || y > 32 && x >= 11 && x < 37
		if inside || x < 1 || x > 46 || y < 4+4*max(0, abs(x/8-2)+x/32-1) {
			return paletteColor('.')
		}
		return wall.NRGBAAt(x%tile, y%tile)
	}).outlined()
	return c.put(m.vine(16), 6, 4).put(m.vine(12), 6, 20).put(m.vine(16), 33, 24)
}

// tileset has the meadow in its first four rows and the ruins, laid out alike, in the next four.
func tileset(d drawings) canvas {
	meadow, ruins := meadowBiome(d), ruinsBiome()
	sheet := newCanvas(16*tile, 8*tile)
	sheet.put(meadow.tiles(d).put(tree(meadow.leaves, shades("nbt")).outlinedIn(paletteColor('e')), 13*tile, 0), 0, 0)
	return sheet.put(ruins.tiles(d).put(arch(ruins), 13*tile, 0), 0, 4*tile)
}

func (m biome) tiles(d drawings) canvas {
	sheet := newCanvas(16*tile, 4*tile)
	place := func(first int, pics ...canvas) {
		for i, pic := range pics {
			sheet.put(pic, (first%16+i)*tile, first/16*tile)
		}
	}
	for row, vertical := range []string{"T", "", "B", "TB"} {
		for col, horizontal := range []string{"L", "", "R", "LR"} {
			place(row*16+col, m.ground(vertical+horizontal, 0))
		}
	}
	place(4, m.innerCorners(true))
	place(6, m.planks())
	place(20, m.innerCorners(false))
	place(36, m.ground("", 1), m.ground("", 2))
	place(52, m.ground("T", 1), m.ground("T", 2))

	wall := func() canvas { return bricks(m.wall, 8, 4) }
	window := wall().oval(3, 1, 10, 10, m.wall.light).rect(3, 6, 10, 9, m.wall.light).oval(4, 2, 8, 8, paletteColor('k')).rect(4, 6, 8, 8, paletteColor('k'))
	place(22, wall(), wall().rect(4, 4, 7, 3, m.wall.dark).rect(8, 8, 7, 3, m.wall.dark), window)

	standing := func(name string) canvas {
		return newTile().put(d[name], (tile-d[name].width())/2, tile-d[name].height())
	}
	grass := func(name string) canvas { return standing(name).tinted(m.turf.mid, 30) }
	bush := foliage(32, tile, m.leaves, [3]int{9, 2, 15}, [3]int{1, 7, 13}, [3]int{18, 6, 13}).outlinedIn(paletteColor('e'))
	berries := foliage(tile, tile, m.leaves, [3]int{1, 6, 14}).outlinedIn(paletteColor('e')).set(5, 10, paletteColor('i')).set(10, 9, paletteColor('i')).set(8, 13, paletteColor('i'))
	crystal := newTile().putOutlined(d["crystal"], 2, 5)
	place(9, m.vine(16), torch(d).cropped(0, tile), newTile().putOutlined(d["banner"], 2, 1), column(m.rock.toward(paletteColor('x'), 25)))
	place(25, m.vine(11), crystal, newTile().putOutlined(d["urn"], 2, 5))
	place(38, grass("tuft"), grass("tall-grass"), standing("daisies"), standing("poppies"), standing("mushrooms").outlined(), standing("rock").outlined())
	place(54, berries, bush)
	place(57, standing("fence").outlinedIn(paletteColor('n')))
	return sheet
}
