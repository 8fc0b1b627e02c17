package world

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func crowdOf(count int, components func(i int) string) []string {
	entities := make([]string, count)
	for i := range entities {
		entities[i] = fmt.Sprintf("E%d: %s", i, components(i))
	}
	return entities
}

// squareMap has a square map of 4 px cells, in which solidRow says which rows are walls.
func squareMap(side int, solidRow func(y int) bool, entities ...string) fileSet {
	rows := make([]string, side)
	for y := range rows {
		cell := "0"
		if solidRow(y) {
			cell = "1"
		}
		rows[y] = cell + strings.Repeat(","+cell, side-1)
	}
	return fileSet{
		mainScene: scene("", append(entities, "Map: 'tilemap': {'path': 'm.tmj'}")...),
		"assets/m.tmj": fmt.Sprintf(`{'orientation': 'orthogonal', 'width': %d, 'height': %[1]d, 'tilewidth': 4, 'tileheight': 4,
			'tilesets': [{'firstgid': 1, 'name': 't', 'image': 't.png', 'tilewidth': 4, 'tileheight': 4}],
			'layers': [{'type': 'tilelayer', 'name': 'ground', 'width': %[1]d, 'height': %[1]d, 'data': [%s],
			'properties': [{'name': 'solid', 'type': 'bool', 'value': true}]}]}`, side, strings.Join(rows, ",")),
	}
}

func startOnSquareMap(t *testing.T, files fileSet) *rig {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	content := Load(Catalog(), append(files.changes(), project.Change{Path: "assets/t.png", Data: picture.Bytes()}))
	if content.Problems.HasErrors() {
		t.Fatal(content.Problems)
	}
	return &rig{World: New(content, "main", Options{}), t: t}
}

func (r *rig) wantToHaveMet(limit string) {
	r.t.Helper()
	if said := fmt.Sprint(r.faults, r.ScriptProblems()); !strings.Contains(said, limit) {
		r.t.Errorf("got %.300s, want %q", said, limit)
	}
}

func TestAPileOfHitboxesMeetsItsLimit(t *testing.T) {
	pile := crowdOf(600, func(int) string { return "'collider': {}, 'hitbox': {}, 'health': {'max': 1e6}" })
	r := startGame(t, fileSet{mainScene: scene("", pile...)})
	r.run(1)
	r.wantToHaveMet("250,000 hits")
}

func TestAHugeColliderStaysFinite(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene(falling, "Floor: 'collider': {'solid': true, 'offset': [43, 50]}", "Ball: 'collider': {'radius': 1e308}, 'body': {}")})
	r.run(2)
	equal(t, "whether its place is finite", r.Locate(r.Named("Ball")).Finite(), true)
}

func TestOneFarSolidAddsNoWork(t *testing.T) {
	work := func(extra ...string) int {
		grid := crowdOf(1000, func(i int) string {
			x, y := float64(i/2%25*40), float64(i/50*60)
			if i%2 == 0 {
				return at(x, y) + ", 'collider': {}, 'body': {}"
			}
			return at(x, y+16) + ", 'collider': {'solid': true}"
		})
		r := startGame(t, fileSet{mainScene: scene(falling, append(grid, extra...)...)})
		r.run(2)
		return r.movement.mover.Work
	}
	if alone, with := work(), work("Far: "+at(-999999, -999999)+", 'collider': {'solid': true}"); alone == 0 || with > 2*alone {
		t.Errorf("bodies do %d units of work, and %d with one far solid", alone, with)
	}
}

func TestABodyInsideTilesDoesBoundedWork(t *testing.T) {
	r := startOnSquareMap(t, squareMap(300, func(int) bool { return true }, "Big: "+at(600, 600)+", 'body': {}, 'collider': {'size': [256, 256]}"))
	r.run(2)
	if r.movement.mover.Work == 0 || r.movement.mover.Work > 2*physics.MaxBodyWork {
		t.Errorf("it did %d units of work", r.movement.mover.Work)
	}
	equal(t, "its place", r.Locate(r.Named("Big")), geom.V(600, 600))
}

func TestEndlessQueriesStopTheirScript(t *testing.T) {
	for call, limit := range map[string]string{
		"World.raycast(-5, -5, 1e9, 1e9)": "steps in one frame",
		"World.next_step(2, 2, 2, 1190)":  "steps in one frame",
		"Entity.add_tag(e, 't' .. i)":     "limit",
		"Entity.set_custom(e, 'c', i, 1)": "limit",
	} {
		files := squareMap(300, func(y int) bool { return y == 290 }, "E: 'script': {'path': 's.lua'}")
		files["assets/s.lua"] = "function on_update(e) for i = 1, 1e9 do " + call + " end end"
		r := startOnSquareMap(t, files)
		r.run(1)
		r.wantToHaveMet(limit)
	}
}

func TestAPathThatDoesNotExistFailsWithNoFault(t *testing.T) {
	files := squareMap(300, func(y int) bool { return y == 290 }, "E: "+at(2, 2)+runs("go"))
	files["assets/go.behavior"] = root("'FollowPath', 'in': {'target': {'value': [2, 1190]}, 'speed': {'value': 50}}")
	r := startOnSquareMap(t, files)
	r.run(30)
	r.wantLog("")
	r.wantAt("E", 2, 2)
}
