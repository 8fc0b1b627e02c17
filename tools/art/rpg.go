package main

import (
	"image/color"
	"strings"
)

const rpgDir = "internal/templates/rpg/assets"

// rpgPictures returns the rpg template's sprites by name.
func rpgPictures(d drawings) map[string]canvas {
	return map[string]canvas{
		"tiles": villageTiles(d), "villagers": villagers(d), "houses": houses(), "items": items(d), "chest": chest(),
		"sword": sword(), "hero": hero(d), "slimes": slimes(), "boss": boss(d), "coin": coin(d), "door": door(d),
		"emotes": emotes(d), "sign": sign(d), "checkpoint": checkpoint(), "icons": icons(d), "panel": panel(), "font": font(d),
		"meadow_sky": meadowSky(), "meadow_clouds": meadowClouds(), "meadow_far": meadowFar(), "meadow_near": meadowNear(),
	}
}

// rpgSounds returns the rpg template's sounds by name.
func rpgSounds() map[string]track {
	own := map[string]track{
		"swing":        noise(14).slide(900, 4200, .12).normalized(.22),
		"drink":        triangle(12).play("C4 G4 E4 C5 G5 -", .06).normalized(.36),
		"music_meadow": meadowSong().render(),
		"music_ruins":  ruinsSong().render(),
	}
	shared := effects()
	for _, name := range []string{"checkpoint", "coin", "door", "game_over", "hurt", "key", "select", "stomp", "win"} {
		own[name] = shared[name]
	}
	return own
}

// villageTiles is a row of roads, and a row of ground, scenery and cave.
// A road's number is the sum of its sides: 1 for north, 2 east, 4 south and 8 west.
func villageTiles(d drawings) canvas {
	roads := animate(16, func(mask int) canvas {
		sides := []byte("....")
		for bit := range sides {
			if mask>>bit&1 == 1 {
				sides[bit] = "nesw"[bit]
			}
		}
		return road(string(sides))
	})
	field, dark := fieldTiles(), paletteColor('k')
	mouth := bricks(shades("kdp"), 8, 4).block(0, 0, tile, 5, shades("pvl")).oval(0, 4, tile, 24, dark)
	tunnel := paint(tile, tile, func(_, y int) color.NRGBA { return mix(dark, paletteColor('t'), max(y-6, 0)/3*18) })
	return newCanvas(16*tile, 2*tile).put(roads, 0, 0).
		put(field.cropped(0, 3*tile), 0, tile).put(field.cropped(9*tile, 3*tile), 3*tile, tile).
		put(dungeonTiles(d), 6*tile, tile).put(spriteSheet(mouth, tunnel), 14*tile, tile)
}

// swapped gives the palette's colors in from the colors of the same places in to.
func (c canvas) swapped(from, to string) canvas {
	return c.recolored(func(_, _ int, old color.NRGBA) color.NRGBA {
		i := strings.IndexFunc(from, func(letter rune) bool { return paletteColor(byte(letter)) == old })
		if i < 0 {
			return old
		}
		return paletteColor(to[i])
	})
}

// villagers is two frames each of a gray elder and a brown merchant.
func villagers(d drawings) canvas {
	return animate(4, func(i int) canvas {
		sink := i % 2
		fox := newTile().put(d["tail"], 1, 10).put(d["feet-stand"], 4, 11).put(d["coat"], 5, 9+sink).put(d["fox"], 6, 1+sink)
		return fox.swapped("oyruaq", []string{"fwxpvl", "tcbegh"}[i/2]).outlined()
	})
}

// houses is a cottage and a shop with an awning.
func houses() canvas {
	house := func(roof ramp) canvas {
		c := newCanvas(48, 48).block(4, 22, 40, 25, shades("tcw")).block(4, 43, 40, 4, shades("zxf")).block(34, 1, 6, 10, shades("zxf"))
		for row := range 5 {
			c.block(9-2*row, 5+4*row, 30+4*row, 4, roof)
		}
		for _, x := range []int{8, 32} {
			c.block(x, 31, 8, 8, shades("nbt")).block(x+1, 32, 6, 6, shades("aqw"))
		}
		return c.block(19, 32, 10, 15, shades("nbt")).set(26, 40, paletteColor('y'))
	}
	shop := house(shades("uaq"))
	for stripe := range 11 {
		shop.rect(2+4*stripe, 25, 4, 5-stripe%2, paletteColor("rw"[stripe%2]))
	}
	return spriteSheet(house(shades("mri")).outlined(), shop.outlined())
}

// items is the icons of the inventory. The first is blank, for an empty slot.
func items(d drawings) canvas {
	flask := func(colors string) canvas {
		return newTile().block(6, 3, 4, 4, shades("xfw")).block(6, 1, 4, 2, shades("nbt")).ball(3, 6, 10, 9, shades(colors)).
			rect(5, 8, 1, 2, paletteColor('w')).outlined()
	}
	apple := newTile().ball(3, 5, 10, 9, shades("ghj")).rect(7, 2, 1, 4, paletteColor('b')).rect(8, 2, 3, 2, paletteColor('g')).outlined()
	return spriteSheet(newTile(), apple, flask("mri"), flask("oyw"), newTile().putOutlined(d["key"], 1, 5), newTile().putOutlined(d["gem"].swapped("qau", "yor"), 3, 4))
}

// chest is closed, then open.
func chest() canvas {
	wood, gold := shades("nbt"), shades("oyw")
	box := func() canvas {
		return newTile().block(1, 8, 14, 7, wood).block(1, 8, 2, 7, gold).block(13, 8, 2, 7, gold)
	}
	closed := box().block(1, 4, 14, 5, wood).block(6, 7, 4, 4, gold)
	open := box().block(1, 1, 14, 5, wood).rect(2, 5, 12, 4, paletteColor('k'))
	return spriteSheet(closed.outlined(), open.outlined())
}

// sword points right from the middle of its picture, around which it turns.
func sword() canvas {
	return newCanvas(32, 8).rect(13, 3, 4, 2, paletteColor('b')).rect(18, 3, 12, 1, paletteColor('w')).
		rect(18, 4, 11, 1, paletteColor('x')).block(16, 1, 2, 6, shades("oyw")).outlined()
}
