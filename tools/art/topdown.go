package main

func dungeonTiles(d drawings) canvas {
	slab := shades("dzx").toward(mix(paletteColor('z'), paletteColor('e'), 30), 72).toward(paletteColor('k'), 25)
	stone := shades("pvl")
	floor := func() canvas {
		return newTile().block(0, 0, tile, tile, slab).set(4, 11, slab.dark).set(11, 4, slab.light)
	}
	top := func() canvas {
		return newTile().block(0, 0, tile, tile, stone).rect(3, 3, 2, 1, stone.light).rect(10, 11, 2, 1, stone.dark)
	}
	face := func() canvas {
		return bricks(shades("kdp"), 8, 4).block(0, 0, tile, 7, stone).rect(0, 7, tile, 1, paletteColor('k'))
	}
	crate := floor().putOutlined(newCanvas(14, 14).block(0, 0, 14, 14, shades("btc")).block(2, 2, 10, 10, shades("cbn")).
		line(3, 10, 10, 3, paletteColor('t')).line(3, 3, 10, 10, paletteColor('t')), 1, 1)
	return spriteSheet(floor(),
		floor().line(5, 3, 8, 7, slab.dark).line(8, 7, 7, 12, slab.dark).line(8, 7, 12, 8, slab.dark),
		floor().put(d["tuft"].tinted(slab.mid, 45), 2, 4),
		bricks(slab, 8, 8), top(), face(), face().put(torch(d).cropped(0, tile), 0, 0), crate)
}

func bug(d drawings) canvas {
	return animate(2, func(i int) canvas { return newCanvas(8, 8).putOutlined(d.frame("bug", i), 1, 1) })
}

func bullet(d drawings) canvas {
	return animate(2, func(i int) canvas {
		return newCanvas(8, 8).put(d["bullet"].tinted(paletteColor('w'), 50*i), 2, 2).outlinedIn(paletteColor('o'))
	})
}

// exit is a locked hatch, then the lit stairs below it.
func exit(d drawings) canvas {
	rim := func() canvas {
		return newTile().block(1, 1, 14, 14, shades("zxf")).rect(2, 2, 12, 12, paletteColor('k')).outlined()
	}
	stairs := func(glow int) canvas {
		c := rim()
		for step := range 4 {
			c.rect(3+step, 3+step*3, 10-2*step, 2, mix(paletteColor('y'), paletteColor('m'), step*24-glow+20))
		}
		return c
	}
	hatch := rim().block(3, 3, 5, 10, shades("nbt")).block(8, 3, 5, 10, shades("nbt")).putOutlined(d["lock"], 6, 5)
	return spriteSheet(hatch, stairs(0), stairs(20))
}
