package main

import (
	"image/color"
	"math"
)

const viewWidth, viewHeight = 320, 180

func newView() canvas { return newCanvas(viewWidth, viewHeight) }

// sky blends its colors from top to bottom in bands with dithered borders.
func sky(stops ...uint32) canvas {
	const bandsPerStop = 4
	last := (len(stops) - 1) * bandsPerStop
	return paint(viewWidth, viewHeight, func(x, y int) color.NRGBA {
		band := min((y+(x+y)%2*2)*last/150, last)
		stop := band / bandsPerStop
		return mix(rgb(stops[stop]), rgb(stops[min(stop+1, len(stops)-1)]), band%bandsPerStop*100/bandsPerStop)
	})
}

// sun draws a disc in rings of its own light.
func (c canvas) sun(x, y, radius int, col color.NRGBA) canvas {
	for _, r := range []int{radius + 16, radius + 9, radius + 4} {
		c.put(newCanvas(2*r, 2*r).oval(0, 0, 2*r, 2*r, faded(col, 36)), x-r, y-r)
	}
	return c.oval(x-radius, y-radius, 2*radius, 2*radius, col)
}

// wave is a sine that repeats a whole number of times across the view, so it has no seam.
func wave(x, cycles int, phase float64) float64 {
	return math.Sin(2*math.Pi*float64(x*cycles)/viewWidth + phase)
}

// hills returns the height of a rolling horizon at each x.
func hills(level int, swell, phase float64) func(x int) int {
	return func(x int) int {
		return level + int(math.Round(swell*(wave(x, 2, phase)+.5*wave(x, 3, 2*phase)+.2*wave(x, 7, phase))))
	}
}

// land fills everything under a horizon, with a lit rim and a few tufts.
func (c canvas) land(horizon func(x int) int, r ramp) canvas {
	for x := range viewWidth {
		y := horizon(x)
		c.rect(x, y, 1, viewHeight-y, r.mid).rect(x, y, 1, 2, r.light).set(x, y+2+(x+y)%2, r.light)
	}
	tuft := newCanvas(3, 2).set(0, 0, r.dark).set(1, 1, r.dark).set(2, 0, r.dark)
	for i := range 50 {
		x := hashNoise(i, horizon(0), viewWidth)
		c.putWrapped(tuft, x, horizon(x)+7+hashNoise(i, 2, 36))
	}
	return c
}

// mountains draws peaks, each given as x and y, with a lit face, a shaded one and a cap above capLine.
func (c canvas) mountains(r ramp, capLine int, peaks ...[2]int) canvas {
	for _, peak := range peaks {
		const half = 150
		c.putWrapped(paint(2*half, viewHeight-peak[1], func(x, y int) color.NRGBA {
			dx := x - half
			if y < abs(dx)*4/5+abs((abs(dx)+peak[0])%18-9)/3 {
				return paletteColor('.')
			}
			face := r.mid
			if dx > abs((y+5)%20-10)-5+y/5 {
				face = r.dark
			}
			if y+peak[1] < capLine+abs((x+peak[0])%12-6) {
				return mix(face, r.light, 70)
			}
			return face
		}), peak[0]-half, peak[1])
	}
	return c
}

// misted fades a layer into haze from the row from down.
func (c canvas) misted(haze color.NRGBA, from int) canvas {
	return c.recolored(func(x, y int, old color.NRGBA) color.NRGBA {
		return mix(old, haze, min(max(y+(x+y)%2*2-from, 0)/9*12, 72))
	})
}

func cloud(w int, r ramp) canvas {
	h := w * 2 / 5
	c := newCanvas(w, h)
	for _, lobe := range [][3]int{{0, 26, 18}, {13, 32, 28}, {30, 38, 39}, {56, 30, 27}, {76, 24, 15}} { // x, width and rise, in percent of w
		c.oval(w*lobe[0]/100, h-w*lobe[2]/100, w*lobe[1]/100, w*max(lobe[1], lobe[2]+6)/100, r.mid)
	}
	return c.recolored(func(x, y int, _ color.NRGBA) color.NRGBA {
		switch {
		case y >= h-3-abs(x%14-7)/3:
			return r.dark
		case c.filled(x+2, y-3):
			return r.mid
		}
		return r.light
	})
}

func meadowSky() canvas {
	return sky(0x58a8ec, 0x86d0f2, 0xc4eef0, 0xfdf6dc).sun(258, 34, 12, rgb(0xfff8d8))
}

func meadowClouds() canvas {
	c, white := newView(), ramp{rgb(0xcfe4f6), rgb(0xf0f7fc), paletteColor('#')}
	for _, at := range [][3]int{{14, 26, 64}, {112, 14, 36}, {168, 42, 52}, {268, 56, 40}, {86, 62, 28}} {
		c.putWrapped(cloud(at[2], white), at[0], at[1])
	}
	return c
}

func meadowFar() canvas {
	c := newView().mountains(ramp{rgb(0x94b8e0), rgb(0xaed0ec), paletteColor('w')}, 80, [2]int{120, 80}, [2]int{290, 84}, [2]int{52, 62}, [2]int{208, 68})
	return c.misted(rgb(0xd2eeec), 90).land(hills(128, 6, 1), ramp{rgb(0x98d0bc), rgb(0x9fd6c0), rgb(0xb8e4c6)})
}

func windmill() canvas {
	c := newCanvas(33, 44)
	for y := 16; y < 44; y++ {
		half := 3 + (y-16)/8
		c.rect(16-half, y, 2*half+1, 1, paletteColor('c')).rect(18, y, half-1, 1, paletteColor('t'))
	}
	c.ball(12, 11, 9, 8, shades("mri")).rect(15, 35, 3, 6, paletteColor('n')).rect(15, 26, 2, 2, paletteColor('n'))
	for _, way := range [][2]int{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		x, y := way[0], way[1]
		for along := 5; along <= 11; along++ {
			c.rect(15+along*x, 14+along*y, 3, 3, paletteColor('w'))
		}
		c.line(16, 15, 16+11*x, 15+11*y, paletteColor('b'))
	}
	return c
}

func meadowNear() canvas {
	haze := rgb(0xaadec8)
	c, back, front := newView(), hills(138, 7, 4), hills(158, 5, 2.2)
	c.putWrapped(windmill().tinted(haze, 38), 196, back(212)-41)
	grove := func(horizon func(int) int, leaves ramp, xs ...int) {
		for _, x := range xs {
			top := foliage(20, 22, leaves, [3]int{0, 8, 12}, [3]int{8, 8, 12}, [3]int{3, 0, 14})
			c.putWrapped(newCanvas(20, 30).rect(9, 14, 2, 16, leaves.dark).put(top, 0, 0), x, horizon(x+10)-20-x%5)
		}
	}
	grove(back, shades("egh").toward(haze, 62), 8, 24, 86, 130, 143, 250, 267, 281)
	c.land(back, shades("ghj").toward(rgb(0x94d0b0), 72))
	grove(front, shades("egh").toward(haze, 45), 50, 66, 168, 230, 308)
	return c.land(front, shades("egh").toward(rgb(0x86c89c), 68))
}

func ruinsSky() canvas {
	c := sky(0x261e48, 0x4c3574, 0x984e86, 0xe87f7c, 0xffc088)
	for i := range 60 {
		x, y := 2+hashNoise(i, 1, viewWidth-4), hashNoise(i, 2, 70)
		dim := mix(c.NRGBAAt(x, y), paletteColor('w'), 70-y*3/4)
		c.set(x, y, dim)
		if i%12 == 0 {
			c.rect(x-1, y, 3, 1, dim).rect(x, y-1, 1, 3, dim).set(x, y, paletteColor('w'))
		}
	}
	return c.put(newCanvas(18, 18).oval(0, 0, 18, 18, paletteColor('c')).oval(5, -2, 16, 16, paletteColor('.')), 76, 22).sun(226, 100, 20, rgb(0xffe0a0))
}

func ruinsClouds() canvas {
	c := newView()
	for _, at := range [][3]int{{8, 52, 84}, {130, 34, 60}, {186, 72, 92}, {282, 44, 66}, {84, 82, 54}} {
		w, body := at[2], mix(paletteColor('p'), rgb(0xd87890), at[1])
		streak := newCanvas(w, 10).oval(0, 4, w, 5, mix(body, paletteColor('i'), 45)).oval(2, 3, w-6, 5, body).oval(w/5, 0, w/2, 6, body)
		c.putWrapped(streak, at[0], at[1])
	}
	return c
}

// tower is a silhouette with battlements and lit windows.
func tower(w, h int, r ramp) canvas {
	c := newCanvas(w+2, h).rect(1, 4, w, h, r.mid).rect(w-1, 4, 2, h, r.light).rect(0, 3, w+2, 4, r.mid).rect(1, 7, w, 1, r.dark)
	for x := 0; x < w; x += 5 {
		c.rect(x, 0, 3, 3, r.mid)
	}
	for y := 12; y < h-14; y += 13 {
		c.rect(3+hashNoise(y, h, w-6), y, 2, 4, mix(r.mid, paletteColor('y'), 60))
	}
	return c
}

func ruinsFar() canvas {
	c := newView().mountains(ramp{rgb(0x8c5088), rgb(0xa45c8c), rgb(0xd88894)}, 96, [2]int{130, 96}, [2]int{40, 84}, [2]int{290, 98})
	c = c.misted(rgb(0xd87c88), 100)
	stone := ramp{rgb(0x6a4278), rgb(0x764880), rgb(0x965888)}
	for _, at := range [][3]int{{84, 11, 46}, {94, 31, 32}, {104, 16, 68}, {126, 11, 52}, {262, 11, 40}} {
		c.putWrapped(tower(at[1], at[2], stone), at[0], 146-at[2])
	}
	return c.land(hills(136, 4, 2.6), stone)
}

// ruinsNear is a broken aqueduct.
func ruinsNear() canvas {
	stone := ramp{rgb(0x43325f), rgb(0x503a6e), rgb(0x6c487c)}
	tops := []int{112, 112, 116, 142, 150, 138, 112, 108, 108, 112, 112, 120, 146, 180, 180, 144, 132, 180, 140, 116}
	solid := func(x, y int) bool {
		x = (x + viewWidth) % viewWidth
		bay := x % 32
		opening := inOval(bay-6, y-124, 20, 22) || y > 134 && bay >= 6 && bay < 26
		return !opening && y >= tops[x/16]+hashNoise(x/4, 5, 3)/2*4
	}
	c := paint(viewWidth, viewHeight, func(x, y int) color.NRGBA {
		switch {
		case !solid(x, y):
			return paletteColor('.')
		case !solid(x, y-1) || !solid(x+1, y):
			return stone.light
		case y%4 == 3 && hashNoise(x/4, y, 3) == 0:
			return stone.dark
		}
		return stone.mid
	})
	return c.land(hills(163, 4, .7), stone.toward(paletteColor('k'), 30))
}
