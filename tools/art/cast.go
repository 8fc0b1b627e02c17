package main

import "image/color"

// hero is a fox in a blue coat with a pinwheel over its shoulder.
func hero(d drawings) canvas {
	poses := []struct {
		head, coat, feet, tail string
		sink                   int
	}{
		{"fox", "coat", "stand", "tail", 0}, // idle
		{"fox", "coat", "stand", "tail", 0},
		{"fox", "coat", "stand", "tail-flat", 1},
		{"fox-blink", "coat", "stand", "tail-flat", 1},
		{"fox", "coat-forward", "reach", "tail-flat", 0}, // run
		{"fox", "coat-forward", "land", "tail-up", 1},
		{"fox", "coat", "pass", "tail", 0},
		{"fox", "coat-back", "reach", "tail-flat", 0},
		{"fox", "coat-back", "land", "tail-up", 1},
		{"fox", "coat", "pass", "tail", 0},
		{"fox", "coat-forward", "tuck", "tail-flat", 0}, // jump
		{"fox", "coat-up", "dangle", "tail-up", 0},      // fall
		{"fox-hurt", "coat-up", "reach", "tail-up", 1},  // hurt
		{"fox-happy", "coat-up", "stand", "tail", 1},    // cheer
		{"fox-happy", "coat-up", "reach", "tail-up", 0},
	}
	return animate(len(poses), func(i int) canvas {
		p := poses[i]
		c := newTile().line(3, 5, 4, 11, paletteColor('t')).put(d[p.tail], 1, 10)
		c.put(d["feet-"+p.feet], 4, 11).put(d[p.coat], 5, 9+p.sink).rect(6, 12, 6, 1, paletteColor('u'))
		c.put(d[p.head], 6, 1+p.sink)
		return c.outlined().putOutlined(d.frame("toy", i%2), 1, 1+p.sink)
	})
}

// walker is a beetle.
func walker(d drawings) canvas {
	step := func(i int) canvas {
		return newTile().put(d.frame("beetle-legs", i), 1, 13).put(d["beetle"], 1, 3+i%2).outlined()
	}
	flat := func(starX int) canvas {
		return newTile().put(d["beetle-flat"], 1, 5).outlined().put(d["star"], starX, 5).put(d["star"], 15-starX, 3)
	}
	return spriteSheet(step(0), step(1), step(2), step(3), flat(3), flat(10))
}

func moth(d drawings) canvas {
	pose := func(wing, body string, y int) canvas {
		wings := newTile().put(d[wing], 1, 3)
		return wings.put(wings.mirrored(), 0, 0).put(d[body], 5, y).outlined()
	}
	return spriteSheet(pose("moth-up", "moth", 4), pose("moth-level", "moth", 3), pose("moth-down", "moth", 2),
		pose("moth-level", "moth", 3), pose("moth-down", "moth-out", 5))
}

// guard is a small knight, who levels his spear when alarmed.
func guard(d drawings) canvas {
	body := func(helm string, boots, sink int) canvas {
		return newTile().put(d.frame("boots", boots), 4, 13).put(d["tabard"], 4, 10).put(d[helm], 3, 3+sink)
	}
	calm := func(helm string, boots, sink int) canvas {
		return body(helm, boots, sink).put(d["spear"], 13, 1+sink).set(12, 11, paletteColor('f')).outlined()
	}
	charge := func(boots, sink int) canvas {
		return body("helm-angry", boots, sink).put(d["lance"], 6, 10).outlined()
	}
	down := newTile().put(d["boots1"], 5, 13).put(d["helm-out"], 2, 7).put(d["boots0"], 8, 13).outlined()
	return spriteSheet(
		calm("helm", 0, 0), calm("helm", 0, 1),
		calm("helm", 1, 1), calm("helm", 2, 0), calm("helm", 3, 0), calm("helm", 0, 0),
		calm("helm-front", 0, 0), calm("helm-back", 0, 0), calm("helm-front", 0, -1), calm("helm", 0, -1),
		charge(1, 0), charge(2, -1), charge(3, -1), charge(0, 0),
		down.put(d["star"], 3, 2).put(d["star"], 11, 4))
}

func emotes(d drawings) canvas {
	bubble := func() canvas { return newTile().put(d["bubble"], 2, 3).outlined() }
	return spriteSheet(bubble().put(d["question"], 5, 5), bubble().put(d["exclaim"], 5, 5),
		bubble().put(d["snore-small"], 6, 6), bubble().put(d["snore-small"], 3, 7).put(d["snore"], 8, 4))
}

// A toadPose shapes the boss, a toad king.
type toadPose struct {
	w, h         int // of the body
	lift         int // of the body off the ground
	stride       int
	handX, handY int
	gape         int // how far the mouth is open
	eye          string
	holds, flash bool
}

func boss(d drawings) canvas {
	poses := []toadPose{
		{w: 26, h: 20, lift: 1, handX: 24, handY: 23, eye: "eye"}, // idle
		{w: 28, h: 19, lift: 1, handX: 25, handY: 24, eye: "eye"},
		{w: 26, h: 20, lift: 2, stride: 2, handX: 25, handY: 21, eye: "eye"}, // walk
		{w: 28, h: 19, lift: 1, handX: 24, handY: 23, eye: "eye"},
		{w: 26, h: 20, lift: 2, stride: -2, handX: 23, handY: 23, eye: "eye"},
		{w: 28, h: 19, lift: 1, handX: 24, handY: 24, eye: "eye"},
		{w: 28, h: 17, handX: 25, handY: 26, eye: "eye-angry"}, // wind-up
		{w: 30, h: 15, handX: 25, handY: 26, eye: "eye-angry"},
		{w: 22, h: 20, lift: 4, stride: -2, handX: 26, handY: 15, gape: 3, eye: "eye-angry"}, // leap
		{w: 26, h: 19, lift: 4, stride: 3, handX: 26, handY: 11, gape: 4, eye: "eye-angry"},
		{w: 26, h: 20, lift: 1, handX: 2, handY: 11, eye: "eye-angry", holds: true}, // throw
		{w: 26, h: 19, lift: 1, stride: 2, handX: 26, handY: 19, gape: 4, eye: "eye-angry"},
		{w: 24, h: 21, lift: 2, handX: 26, handY: 14, gape: 5, eye: "eye-shut", flash: true}, // hurt
		{w: 28, h: 18, lift: 1, handX: 26, handY: 20, gape: 4, eye: "eye-shut"},
		{w: 28, h: 16, stride: 2, handX: 26, handY: 26, gape: 3, eye: "eye-out"}, // defeated
		{w: 30, h: 12, stride: 3, handX: 26, handY: 27, gape: 2, eye: "eye-out"},
	}
	return animate(len(poses), func(i int) canvas { return poses[i].draw(d) })
}

func (p toadPose) draw(d drawings) canvas {
	skin := shades("egh")
	left, top := 16-p.w/2, 31-p.lift-p.h
	mouth := top + p.h*3/10 + 1
	c := newCanvas(32, 32)
	c.oval(19+p.stride, 28, 8, 3, skin.dark).rect(20+p.stride, 24, 3, 5, skin.dark)
	c.ball(left, top+2, p.w-4, p.h-2, shades("mmr")) // cape
	c.ball(left+3, top, p.w-3, p.h, skin)
	c.ball(13, mouth+1, p.w/2+1, top+p.h-mouth-1, shades("tcc"))
	c.set(left+7, top+6, paletteColor('j')).set(left+9, top+8, paletteColor('h')).set(left+6, top+9, paletteColor('h'))
	c.put(d["crown"], 12, top-6).rect(14, top-2, 6, 2, skin.mid)
	c.ball(9, top-3, 8, 8, skin).ball(19, top-3, 8, 8, skin)
	c.put(d[p.eye], 11, top-1).put(d[p.eye].mirrored(), 20, top-1)
	c.line(13, mouth, left+p.w-2, mouth, paletteColor('k')).set(12, mouth+1, paletteColor('k'))
	if p.gape > 0 {
		c.oval(15, mouth, p.w/2-1, p.gape+1, paletteColor('k')).oval(18, mouth+p.gape-1, 6, 2, paletteColor('r'))
	}
	c.set(16, mouth+1, paletteColor('w')).set(23, mouth+1, paletteColor('w'))
	leg := newCanvas(11, 9).ball(0, 0, 8, 8, skin).rect(2, 7, 8, 2, skin.mid).set(7, 8, paletteColor('j')).set(9, 8, paletteColor('j'))
	c.putOutlined(leg, 5-p.stride, 22)
	if p.holds {
		c.putOutlined(newCanvas(7, 7).ball(0, 0, 7, 7, shades("mri")).set(3, 0, paletteColor('y')).set(0, 3, paletteColor('y')).set(6, 3, paletteColor('y')), p.handX-1, p.handY-7)
	}
	c.putOutlined(newCanvas(4, 4).ball(0, 0, 4, 4, shades("ghj")), p.handX, p.handY)
	if p.flash {
		c = c.recolored(func(_, _ int, old color.NRGBA) color.NRGBA {
			if old == paletteColor('k') {
				return old
			}
			return mix(old, paletteColor('w'), 65)
		})
	}
	return c.outlined()
}
