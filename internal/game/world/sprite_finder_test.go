package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
)

// randomSprites is a scene of sprites that are placed in every way, some of which grow, move or despawn.
func randomSprites(random *rand.Rand, count int) fileSet {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	entities := []string{"Camera: " + at(300, 100) + ", 'camera': {}"}
	for i := range count {
		entities = append(entities, fmt.Sprintf("e%d: 'transform': {'position': [%d, %d], 'scale': %s}, 'sprite': {'frame_size': %s, 'offset': %s%s}%s",
			i, random.IntN(2000)-1000, random.IntN(2000)-1000, pick("[1, 1]", "[1, 1]", "[-9, 0]", "[0, 0]", "[0.1, 30]"),
			pick("[0, 0]", "[8, 8]", "[400, 2]", "[1e300, 1]"), pick("[0, 0]", "[0, 0]", "[-300, 40]"),
			pick("", "", "", "", ", 'flip_x': true", ", 'fixed': true", ", 'repeat_x': true", ", 'parallax': [0.2, 3]"),
			pick("", "", "", runs("grow"), runs("end"), ", 'box': {'size': [10, 10], 'fixed': true}")))
	}
	return fileSet{
		mainScene:              scene("", entities...),
		"assets/grow.behavior": flow("", "'OnTick'", "'SetScale', 'in': {'scale': {'value': [20, -5]}}"),
		"assets/end.behavior":  flow("", "'OnTick'", "'Despawn'"),
	}
}

func TestTheSpriteFinderFindsWhatTestingEachSpriteDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	r := startGame(t, randomSprites(random, 300))
	var finder SpriteFinder
	var start Snapshot
	r.Save(&start)
	for round := range 12 {
		for range 20 {
			area := geom.XYWH(3000*random.Float64()-1500, 3000*random.Float64()-1500, 400*random.Float64(), 400*random.Float64())
			var got, want []interp.Entity
			for e := range finder.Showing(r.World, area, r.View()) {
				got = append(got, e)
			}
			for e, s := range r.sprites.all() {
				if s.shows(r.World, e, area, r.View()) {
					want = append(want, e)
				}
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) || len(want) == 0 {
				t.Fatalf("in round %d, %v has %v, want %v", round, area, got, want)
			}
		}
		switch round % 4 {
		case 0, 2:
			r.run(2)
		case 1:
			r.edit(randomSprites(random, 100+random.IntN(300)))
		case 3:
			r.Restore(&start)
		}
	}
}
