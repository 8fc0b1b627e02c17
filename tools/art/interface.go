package main

import "image/color"

const glyphWidth, glyphHeight = 8, 10

func font(d drawings) canvas {
	sheet := newCanvas(16*glyphWidth, 6*glyphHeight)
	for code := '!'; code <= 127; code++ {
		name, cell := string(code), int(code-' ')
		if code == 127 {
			name = "delete"
		}
		sheet.put(d[name], cell%16*glyphWidth, cell/16*glyphHeight+1)
	}
	return sheet
}

func icons(d drawings) canvas {
	names := []string{"heart", "heart-empty", "small-coin", "small-key", "small-fox"}
	return animate(len(names), func(i int) canvas { return newCanvas(10, 10).putOutlined(d[names[i]], 1, 1) })
}

// logo spells the title in bouncing letters, with a pinwheel for the dot on the I.
func logo(d drawings) canvas {
	c := newCanvas(208, 64)
	x, hub := 5, 0
	for i, name := range "PINWHEEL" {
		face := logoLetter(d["logo-"+string(name)])
		y := 26 + []int{0, 2, 0, -2, 0, 2, 0, -2}[i]
		for depth := 3; depth > 0; depth-- {
			c.put(face.tinted(paletteColor('m'), 100), x, y+depth)
		}
		c.put(face, x, y)
		if name == 'I' {
			hub = x + face.width()/2
			c.rect(hub-1, 16, 2, 12, paletteColor('t'))
		}
		x += face.width() + 6
	}
	return c.outlined().outlined().putOutlined(pinwheel(24, 0), hub-12, 2).outlinedIn(paletteColor('w'))
}

// logoLetter enlarges a glyph, rounds its corners and shades it like a sunrise.
func logoLetter(glyph canvas) canvas {
	const scale = 3
	inside := func(x, y int) bool {
		near := 0
		for i := range 9 {
			px, py := x+i%3-1, y+i/3-1
			if px >= 0 && py >= 0 && glyph.filled(px/scale, py/scale) {
				near++
			}
		}
		return near > 4
	}
	return paint(glyph.width()*scale, glyph.height()*scale, func(x, y int) color.NRGBA {
		switch {
		case !inside(x, y):
			return paletteColor('.')
		case !inside(x, y-1):
			return paletteColor('w')
		case y+(x+y)%2 < 8:
			return mix(paletteColor('y'), paletteColor('c'), 60)
		case y+(x+y)%2 < 19:
			return paletteColor('y')
		}
		return paletteColor('o')
	})
}

func panel() canvas {
	const w, h = 144, 96
	c := newCanvas(w, h).block(2, 2, w-4, h-4, shades("btc")).rect(5, 5, w-10, h-10, paletteColor('k')).rect(6, 7, w-12, h-13, paletteColor('d'))
	stud := newCanvas(6, 6).ball(0, 0, 6, 6, shades("oyw"))
	return c.outlined().putOutlined(stud, 1, 1).putOutlined(stud, w-7, 1).putOutlined(stud, 1, h-7).putOutlined(stud, w-7, h-7)
}

// touchButtons is the faces of the on-screen controls: left, right, up, down, A, B and pause.
func touchButtons(d drawings) canvas {
	const side, mark = 24, 10
	face := func(inside func(x, y int) bool) canvas {
		symbol := paint(mark, mark, func(x, y int) color.NRGBA {
			if inside(x, y) {
				return paletteColor('w')
			}
			return paletteColor('.')
		})
		return newCanvas(side, side).ball(1, 1, side-2, side-2, shades("dpv")).outlinedIn(paletteColor('l')).putOutlined(symbol, 7, 7)
	}
	pointsBack := func(along, across int) bool { return along < mark-2 && 3*abs(2*across-mark+1) <= 4*along+3 }
	letter := func(name string) canvas {
		return face(func(x, y int) bool { return d[name].filled(x-2, y-1) })
	}
	return spriteSheet(
		face(pointsBack),
		face(func(x, y int) bool { return pointsBack(mark-1-x, y) }),
		face(func(x, y int) bool { return pointsBack(y, x) }),
		face(func(x, y int) bool { return pointsBack(mark-1-y, x) }),
		letter("A"), letter("B"),
		face(func(x, _ int) bool { return x >= 1 && x <= 3 || x >= 6 && x <= 8 }))
}

// gameIcon puts a picture in the middle of a rounded plate.
func gameIcon(picture canvas) canvas {
	const side = 32
	plate := newCanvas(side, side).rect(2, 1, side-4, side-2, paletteColor('d')).rect(1, 2, side-2, side-4, paletteColor('d'))
	return plate.outlined().put(picture, (side-picture.width())/2, (side-picture.height())/2)
}
