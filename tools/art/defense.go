package main

const defenseDir = "internal/templates/defense/assets"

// defensePictures returns the defense template's sprites by name.
func defensePictures(d drawings) map[string]canvas {
	return map[string]canvas{
		"tiles": fieldTiles(), "towers": towers(), "slimes": slimes(), "shots": shots(), "frost": frost(),
		"reach": reachRing(), "barn": barn(), "icons": icons(d), "panel": panel(), "font": font(d),
	}
}

// defenseSounds returns the defense template's sounds by name.
func defenseSounds() map[string]track {
	shared := effects()
	return map[string]track{
		"arrow":       noise(30).slide(4200, 1500, .07).normalized(.14),
		"cannon":      shared["land"],
		"frost":       bell(16).play("E6 B6 -", .035).normalized(.14),
		"pop":         triangle(20).slide(300, 760, .09).normalized(.26),
		"build":       shared["stomp"],
		"refuse":      square(14).play("D3 C#3 -", .07).normalized(.22),
		"wave":        shared["checkpoint"],
		"hurt":        shared["hurt"],
		"select":      shared["select"],
		"win":         shared["win"],
		"game_over":   shared["game_over"],
		"music_field": fieldSong().render(),
	}
}

func fieldSong() song {
	const f, dm, bb, c = "F2 C3 A3 F4", "D3 A2 A3 F4", "Bb2 F2 D4 F4", "C3 G2 C4 E4"
	return song{
		step: 60.0 / 146 / 2, lead: bell(3),
		melody: `F5 . F5 G5 A5 - C5 - | D5 . D5 E5 F5 - A4 - | Bb4 D5 F5 Bb5 A5 - F5 D5 | G5 - - E5 C5 - . . |
			A5 . A5 G5 F5 - C5 - | F5 . F5 E5 D5 - F5 A5 | G5 - F5 D5 Bb4 D5 F5 G5 | E5 - G5 - C5 - . .`,
		chords: []string{f, dm, bb, c, f, dm, bb, c},
		bass:   "0 . 1 . 0 . 1 1", arp: ". . 2 . . . 3 . . . 2 . . . 3 2", drums: "k...s.h.k.h.s.hh",
	}
}

// fieldTiles is three kinds of grass, six pieces of road, and three of scenery.
func fieldTiles() canvas {
	leaves := shades("egh")
	tree := newTile().block(6, 10, 4, 5, shades("nbt")).ball(1, 1, 14, 11, leaves).
		set(5, 4, leaves.light).set(10, 6, leaves.light).set(7, 8, leaves.dark).outlined()
	rock := newTile().ball(2, 6, 10, 8, shades("zxf")).ball(9, 10, 5, 4, shades("zxf")).outlined()
	bush := newTile().ball(2, 5, 12, 9, leaves).set(5, 8, paletteColor('r')).set(9, 7, paletteColor('r')).set(10, 10, paletteColor('i')).outlined()
	return spriteSheet(lawn(0), lawn(1), lawn(2).set(4, 5, paletteColor('w')).set(11, 10, paletteColor('y')),
		road("we"), road("ns"), road("es"), road("ws"), road("ne"), road("nw"), tree, rock, bush)
}

func lawn(seed int) canvas {
	green := mix(paletteColor('h'), paletteColor('g'), 38)
	c := newTile().rect(0, 0, tile, tile, green)
	for i := range 2 + seed {
		x, y := 1+hashNoise(seed, i, 13), 2+hashNoise(i, seed+9, 12)
		blade := mix(green, paletteColor('g'), 60)
		c.set(x, y-1, blade).set(x+1, y, blade).set(x+2, y-1, blade)
	}
	return c
}

// road is a dirt track from a tile's middle to the sides named by n, e, s and w.
func road(sides string) canvas {
	sand := mix(paletteColor('t'), paletteColor('c'), 45)
	const margin, width = 1, tile - 2
	dirt := newTile().oval(margin, margin, width, width, sand)
	arms := map[rune][4]int{'n': {margin, 0, width, 8}, 's': {margin, 8, width, 8}, 'w': {0, margin, 8, width}, 'e': {8, margin, 8, width}}
	for _, side := range sides {
		arm := arms[side]
		dirt.rect(arm[0], arm[1], arm[2], arm[3], sand)
	}
	for i := range 4 {
		dirt.set(4+hashNoise(i, int(sides[0]), 8), 4+hashNoise(int(sides[1]), i, 8), mix(sand, paletteColor('b'), 30))
	}
	return lawn(0).put(dirt.outlinedIn(paletteColor('t')), 0, 0)
}

// towers is an archer's, a cannon's and a frost tower.
func towers() canvas {
	base := func(r ramp) canvas {
		return newCanvas(16, 24).block(3, 11, 10, 12, r).block(2, 20, 12, 3, r).rect(7, 15, 2, 3, paletteColor('k'))
	}
	archer := base(shades("nbt")).block(2, 9, 12, 3, shades("btc")).rect(4, 6, 8, 3, paletteColor('d'))
	for row := range 5 {
		archer.rect(7-row*3/2, 1+row, 2+row*3/2*2, 1, mix(paletteColor('r'), paletteColor('m'), row*18))
	}
	cannon := base(shades("zxf")).ball(3, 3, 9, 8, shades("kdv")).block(9, 3, 6, 4, shades("kdv")).block(2, 9, 12, 3, shades("zxf"))
	crystal := base(shades("pvl")).ball(5, 1, 6, 10, shades("aqw")).block(3, 10, 10, 2, shades("uaq"))
	return spriteSheet(archer.outlined(), cannon.outlined(), crystal.outlined())
}

// slimes is four frames of hopping each for a plain, a quick and a big slime.
func slimes() canvas {
	kinds := []struct {
		w, h   int
		colors string
	}{{10, 8, "pvl"}, {8, 7, "oyc"}, {13, 11, "mri"}}
	return animate(4*len(kinds), func(i int) canvas {
		kind, squash, lift := kinds[i/4], []int{1, 0, -1, 0}[i%4], []int{0, 1, 2, 1}[i%4]
		w, h := kind.w+squash, kind.h-squash
		x, y := (tile-w)/2, 15-h-lift
		eye := paletteColor('k')
		return newTile().ball(x, y, w, h, shades(kind.colors)).rect(x+w/2-1, y+h/2-1, 1, 2, eye).rect(x+w/2+2, y+h/2-1, 1, 2, eye).outlined()
	})
}

func shots() canvas {
	ball := func(size int, colors string) canvas {
		return newCanvas(8, 8).ball(4-size/2, 4-size/2, size, size, shades(colors)).outlined()
	}
	return spriteSheet(ball(2, "ycw"), ball(6, "kdv"), ball(4, "aqw"))
}

// frost lies at the feet of a slowed slime.
func frost() canvas {
	ice := shades("aqw")
	return newTile().ball(1, 12, 14, 4, ice).block(2, 9, 2, 5, ice).block(12, 10, 2, 4, ice)
}

// reachRing has a radius of 64 pixels, and is scaled to a tower's reach.
func reachRing() canvas {
	white := paletteColor('w')
	return newCanvas(128, 128).oval(0, 0, 128, 128, faded(white, 150)).oval(2, 2, 124, 124, faded(white, 36))
}

func barn() canvas {
	c := newCanvas(32, 32).block(3, 14, 26, 17, shades("mri")).block(11, 20, 10, 11, shades("ncw")).rect(12, 21, 8, 10, paletteColor('n'))
	for row := range 13 {
		half := min(3+row*3/2, 15)
		c.rect(16-half, 2+row, 2*half, 1, mix(paletteColor('x'), paletteColor('d'), 30+row%3*20))
	}
	return c.ball(13, 7, 6, 6, shades("oyw")).outlined()
}
