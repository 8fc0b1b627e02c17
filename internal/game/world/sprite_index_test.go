package world

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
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
			pick("", "", "", runs("grow"), runs("end"), ", 'velocity': {'x': 9000}", ", 'script': {'path': 'jump.lua'}", ", 'box': {'size': [10, 10], 'fixed': true}")))
	}
	return fileSet{
		mainScene:              scene("", entities...),
		"assets/grow.behavior": flow("", "'OnTick'", "'SetScale', 'in': {'scale': {'value': [20, -5]}}"),
		"assets/end.behavior":  flow("", "'OnTick'", "'Despawn'"),
		"assets/jump.lua": `function on_update(e)
			local set = ({Entity.set_position, Entity.set_scale, Entity.set_velocity, Entity.apply_force})[math.random(6)]
			if set then set(e, math.random(-999, 999), math.random(-999, 999)) end
			if math.random(9) == 1 then World.spawn("p", math.random(-999, 999), math.random(-999, 999), math.random(0, 1) * 9000, 0) end
		end`,
		"assets/prefabs/p.prefab": "'components': {'sprite': {'frame_size': [40, 40]}}",
	}
}

func TestTheSpriteIndexFindsWhatTestingEachSpriteDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	r := startGame(t, randomSprites(random, 300))
	var start Snapshot
	r.Save(&start)
	for round := range 12 {
		for range 20 {
			area := geom.XYWH(3000*random.Float64()-1500, 3000*random.Float64()-1500, 400*random.Float64(), 400*random.Float64())
			var got, want []interp.Entity
			for e := range r.SpritesShowing(area, r.View()) {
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
			r.Teleport(r.Entities()[random.IntN(50)], geom.V(5, 5))
		case 1:
			r.edit(randomSprites(random, 100+random.IntN(300)))
		case 3:
			r.Restore(&start)
		}
	}
	if problems := r.ScriptProblems(); len(problems) > 0 {
		t.Error(problems)
	}
}

// This finds any code that moves an entity without calling noteMoved, in games that use every op and component.
func TestNothingMovesAWatchedEntityUnnoticed(t *testing.T) {
	scenes, _ := filepath.Glob("../../templates/*/scenes")
	random, watched := rand.New(rand.NewPCG(1, 1)), 0
	for _, dir := range append(scenes, "../../../scenes", "../../../testdata/release2/scenes") {
		content := Load(Catalog(), (&project.Store{FS: os.DirFS(filepath.Dir(dir))}).Scan())
		for _, name := range content.Choices(project.NamesScene) {
			w, keys := New(content, name, Options{}), input.State{}
			for frame := range 300 {
				if frame%10 == 0 {
					choices := []string{"Left", "Right", "Right", "Up", "Down", "Space", "Enter", "Escape", "E", "MouseLeft"}
					keys.Down = input.Of(choices[random.IntN(len(choices))], choices[random.IntN(len(choices))])
				}
				w.spriteIndex.update(w)
				positions, scales := slices.Clone(w.pos), slices.Clone(w.scales)
				w.Step(keys, nil)
				for slot, isWatched := range w.moves.watched {
					if !isWatched || !w.Alive(w.records[slot].ID) {
						continue
					}
					watched++
					if w.pos[slot] != positions[slot] || w.scales[slot] != scales[slot] {
						t.Fatalf("in %s of %s, frame %d moved %s", name, dir, frame, w.Name(w.records[slot].ID))
					}
				}
			}
		}
	}
	if watched == 0 {
		t.Error("no entity was watched")
	}
}

func TestASearchTestsNoSpriteThatIsFarAwayAndStill(t *testing.T) {
	entities := []string{"Runner: " + at(9000, 0) + ", 'sprite': {}, 'velocity': {'x': 1}"}
	for i := range 2500 {
		entities = append(entities, fmt.Sprintf("e%d: %s, 'sprite': {}", i, at(float64(i%50*200), float64(i/50*200))))
	}
	r := startGame(t, fileSet{mainScene: scene("", entities...)})
	r.spriteIndex.update(r.World)
	r.run(1)
	tested := len(r.spriteIndex.alwaysTested) + len(r.moves.moved)
	r.spriteIndex.grid.eachCellNear(geom.XYWH(4000, 4000, 100, 100), func(slots []int32) { tested += len(slots) })
	if tested < 2 || tested > 10 {
		t.Errorf("it tests %d sprites", tested)
	}
}
