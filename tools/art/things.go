package main

import (
	"image/color"
	"math"
)

// pinwheel draws four folded blades, turned by a fraction of a full turn.
func pinwheel(size int, turn float64) canvas {
	blades := []ramp{shades("mri"), shades("oyc"), shades("ghj"), shades("uaq")}
	radius := float64(size) / 2
	c := paint(size, size, func(x, y int) color.NRGBA {
		dx, dy := (float64(x)+.5)/radius-1, (float64(y)+.5)/radius-1
		for i, blade := range blades {
			// The small offset keeps edges off pixel centers, where CPUs could round differently.
			sin, cos := math.Sincos(2*math.Pi*(turn+float64(i)/4) + .013)
			along, across := dx*cos+dy*sin, dy*cos-dx*sin
			if across < 0 || along < 0 || along+across > 1.09 || across > along+.13 {
				continue
			}
			if across > along*.55 {
				return blade.dark
			}
			return blade.mid
		}
		return color.NRGBA{}
	})
	hub := 2 + size/24*2
	return c.ball((size-hub)/2, (size-hub)/2, hub, hub, shades("cww"))
}

func checkpoint() canvas {
	frame := func(wheel canvas) canvas {
		return newCanvas(16, 32).rect(7, 8, 1, 22, paletteColor('c')).rect(8, 8, 1, 22, paletteColor('t')).
			block(5, 28, 6, 3, shades("zxf")).put(wheel, 1, 3).outlined()
	}
	return animate(9, func(i int) canvas {
		if i == 0 {
			return frame(pinwheel(14, 0).tinted(paletteColor('f'), 72))
		}
		return frame(pinwheel(14, float64(i-1)/8))
	})
}

func goal() canvas {
	return animate(12, func(i int) canvas {
		c := newCanvas(32, 48).rect(14, 16, 4, 26, paletteColor('w'))
		for y := 18; y < 40; y += 5 {
			c.line(14, y+2, 17, y, paletteColor('r')).line(14, y+3, 17, y+1, paletteColor('r'))
		}
		c.block(11, 40, 10, 4, shades("oyc")).block(8, 43, 16, 4, shades("zxf"))
		return c.outlined().putOutlined(pinwheel(28, float64(i)/12), 2, 2)
	})
}

func coin(d drawings) canvas {
	faces := []canvas{d["coin0"], d["coin0"].tinted(paletteColor('w'), 18), d["coin1"], d["coin2"], d["coin1"].mirrored(), d["coin0"]}
	return animate(len(faces), func(i int) canvas { return newTile().putOutlined(faces[i], 3, 3) })
}

// glinting makes a pickup bob while a glint crosses it.
func glinting(pic canvas) canvas {
	return animate(4, func(i int) canvas {
		lit := pic.recolored(func(x, y int, old color.NRGBA) color.NRGBA {
			if i > 0 && abs(x+y-i*5+1) < 2 {
				return mix(old, paletteColor('w'), 75)
			}
			return old
		})
		return newTile().putOutlined(lit, (tile-pic.width())/2, (tile-pic.height())/2-i/2)
	})
}

func spikes(d drawings) canvas {
	c := newTile().rect(0, 15, 16, 1, paletteColor('z'))
	for x := 1; x < 16; x += 5 {
		c.put(d["spike"], x, 8)
	}
	return c.outlined()
}

// door is a gate that slides up into its lintel.
func door(d drawings) canvas {
	return animate(5, func(i int) canvas {
		leaf := newCanvas(12, 28)
		for x := 0; x < 12; x += 4 {
			leaf.block(x, 0, 4, 28, shades("nbt"))
		}
		for _, y := range []int{4, 22} {
			leaf.block(0, y, 12, 3, shades("dzx")).set(2, y+1, paletteColor('f')).set(9, y+1, paletteColor('f'))
		}
		if i == 0 {
			leaf.putOutlined(d["lock"], 4, 11)
		}
		c := newCanvas(16, 32).rect(0, 0, 16, 32, faded(paletteColor('k'), 130)).putOutlined(leaf, 2, 4-i*13/2)
		for y := 4; y < 32; y += 7 {
			c.block(0, y, 2, 7, shades("dxx")).block(14, y, 2, 7, shades("dxx"))
		}
		return c.rect(0, 0, 16, 6, paletteColor('k')).block(1, 1, 14, 4, shades("zxf")).rect(7, 2, 2, 2, paletteColor('y'))
	})
}

func platform() canvas {
	c := newCanvas(48, 8)
	for x := 4; x < 44; x += 10 {
		c.block(x, 1, 10, 6, shades("btc")).rect(x+2+x%3, 3+x/10%2, 4, 1, paletteColor('b'))
	}
	for _, x := range []int{1, 42} {
		c.block(x, 1, 5, 6, shades("uaq")).set(x+2, 3, paletteColor('y'))
	}
	return c.outlined()
}

func spring(d drawings) canvas {
	tops := []int{7, 11, 1, 5}
	return animate(len(tops), func(i int) canvas {
		c := newTile()
		for y := tops[i] + 2; y < 13; y += 2 {
			c.put(d["coil"], 5, y)
		}
		return c.put(d["pad-base"], 1, 13).put(d["pad"], 1, tops[i]).outlined()
	})
}

func sign(d drawings) canvas {
	board := func() canvas { return newTile().putOutlined(d["sign"], 1, 5) }
	return spriteSheet(board(), board().rect(2, 6, 11, 5, paletteColor('t')).put(d["sign-arrow"], 3, 7))
}

func torch(d drawings) canvas {
	return animate(3, func(i int) canvas {
		glow := newTile().oval(1, 0, 14, 13, faded(paletteColor('o'), 36)).oval(3, 1+i%2, 10, 10, faded(paletteColor('y'), 56))
		return glow.putOutlined(d["sconce"], 5, 8).put(d.frame("flame", i), 5, 1)
	})
}

// burr is the thorny seed that the boss throws.
func burr(step int) canvas {
	c := paint(14, 14, func(x, y int) color.NRGBA {
		dx, dy := float64(x)-6.5, float64(y)-6.5
		thorn := math.Cos(6*math.Atan2(dy, dx) - float64(step)*math.Pi/2 + .1)
		if math.Hypot(dx, dy) > 5.1+1.8*thorn {
			return paletteColor('.')
		}
		return paletteColor('y')
	})
	return c.ball(3, 3, 8, 8, shades("mri")).set(5, 5, paletteColor('w'))
}

func projectile() canvas {
	return animate(4, func(i int) canvas { return newTile().putOutlined(burr(i), 1, 1) })
}

// shockwave is a crest that travels right.
func shockwave() canvas {
	return animate(4, func(i int) canvas {
		h := []int{10, 12, 13, 11}[i]
		c := newTile().oval(1, 16-h, 14, 2*h, paletteColor('o')).oval(1, 17-h, 12, 2*h, paletteColor('y')).oval(1, 19-h, 9, 2*h, paletteColor('w'))
		c.oval(-6, 14-h, 13, h, paletteColor('.'))
		return c.outlinedIn(paletteColor('m')).set(1+i, 8-i, paletteColor('y')).set(4-i, 4+i, paletteColor('w'))
	})
}

func puff() canvas {
	return animate(5, func(i int) canvas {
		c := newTile()
		size, reach := []int{5, 7, 6, 4, 2}[i], []float64{1.5, 3.2, 4.6, 5.7, 6.7}[i]
		for lobe := range 5 {
			sin, cos := math.Sincos(2*math.Pi*float64(lobe)/5 + .4)
			c.ball(int(8.5+reach*cos)-size/2, int(8.5+reach*sin)-size/2, size, size, shades("fww"))
		}
		return c
	})
}

func sparkle() canvas {
	return animate(5, func(i int) canvas {
		c := newTile()
		inner, outer := []int{0, 0, 0, 4, 6}[i], []int{2, 4, 6, 7, 7}[i]
		for _, way := range [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			x, y := way[0], way[1]
			c.line(7+x*inner, 7+y*inner, 7+x*outer, 7+y*outer, paletteColor('y'))
			c.line(7+x*inner, 7+y*inner, 7+x*(inner+outer)/2, 7+y*(inner+outer)/2, paletteColor('w'))
			c.set(7+(x-y)*i, 7+(x+y)*i, paletteColor('w'))
		}
		return c
	})
}
