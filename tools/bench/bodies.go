package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"runtime"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// bodyFiles sets bodies walking along floors of tiles. If sloped is set, each floor is all 45° slopes, two tiles up and two down.
func bodyFiles(count int, sloped bool) []project.Change {
	const perFloor, columns, rowsPerFloor = 200, 416, 5
	rows := [rowsPerFloor]string{"0,0,0,0,", "0,0,0,0,", "0,0,0,0,", "0,0,0,0,", "1,1,1,1,"}
	if sloped {
		rows[2], rows[3] = "0,2,2147483650,0,", "2,1,1,2147483650," // the large number is tile 2, flipped
	}
	var floor strings.Builder
	for _, row := range rows {
		floor.WriteString(strings.Repeat(row, columns/4))
	}
	floors := (count + perFloor - 1) / perFloor
	tileMap := fmt.Sprintf(`{"orientation": "orthogonal", "width": %[1]d, "height": %[2]d, "tilewidth": 16, "tileheight": 16,
		"tilesets": [{"firstgid": 1, "name": "t", "image": "t.png", "tilewidth": 16, "tileheight": 16, "tiles": [
			{"id": 1, "objectgroup": {"objects": [{"polygon": [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}]}]}}]}],
		"layers": [{"type": "tilelayer", "name": "Ground", "class": "solid", "width": %[1]d, "height": %[2]d, "data": [%[3]s]}]}`,
		columns, floors*rowsPerFloor, strings.TrimSuffix(strings.Repeat(floor.String(), floors), ","))
	changes := files(count+1, func(i int) string {
		if i == count {
			return `"tilemap": {"path": "m.tmj"}`
		}
		x, ground := 4+32*float64(i%perFloor)+float64(i%perFloor%23), float64(16*(i/perFloor*rowsPerFloor+4))
		if sloped {
			fromPeak := max(float64(int(x)%64-32), float64(32-int(x)%64))
			ground -= 32 - max(0, fromPeak-4)
		}
		return motionJSON(geom.V(x, ground-6), geom.V(60, 0)) + `"collider": {"size": [8, 12]}, "body": {}`
	})
	changes[0].Data = bytes.Replace(changes[0].Data, []byte(`"entities"`), []byte(`"gravity": [0, 900], "entities"`), 1)
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 32, 16))); err != nil {
		log.Fatal(err)
	}
	return append(changes, project.Change{Path: "assets/m.tmj", Data: []byte(tileMap)}, project.Change{Path: "assets/t.png", Data: picture.Bytes()})
}

func (b bench) slopes() {
	const count = 10_000
	flat, sloped := newRewindable(load(bodyFiles(count, false)), 1), newRewindable(load(bodyFiles(count, true)), 1)
	runtime.GC()
	r := alternate(b.rounds, flat.wholeFrame(roundFrames), sloped.wholeFrame(roundFrames))
	for _, s := range []*rewindable{flat, sloped} {
		for _, e := range s.Entities()[:count] {
			if s.Velocity(e) != geom.V(60, 0) {
				log.Fatal("slopes: a body has stopped or left the ground")
			}
		}
	}
	row("10,000 bodies on sloped tiles, against flat ones", times(r.ratio(1, 0)), "at most 2×", millis(r.time(1))+" and "+millis(r.time(0)))
}
