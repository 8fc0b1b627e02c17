package world

import (
	"strings"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// tileGame has a map of 4 by 3 cells of 16 px, with a floor. Tile 1 is a solid "rock", 2 is "grass" with a cost, and 3 is plain.
func tileGame(t *testing.T, files fileSet, entities ...string) *rig {
	files[mainScene] = scene("'gravity': [0, 900], ", append(entities, "Map: 'tilemap': {'path': 'm.tmj'}, "+at(100, 0))...)
	files["assets/m.tmj"] = tileMap("0,0,0,0, 0,0,0,0, 1,1,1,2147483649")
	return startWithTiles(t, files)
}

// startWithTiles starts a game that has an image for its tilesets, t.png.
func startWithTiles(t *testing.T, files fileSet) *rig {
	t.Helper()
	content := Load(Catalog(), append(files.changes(), project.Change{Path: "assets/t.png", Data: blankPNG(32)}))
	equal(t, "whether the game has errors: "+content.Problems.String(), content.Problems.HasErrors(), false)
	return &rig{World: New(content, "main", Options{}), t: t}
}

func tileMap(ground string) string {
	return "{'orientation': 'orthogonal', 'width': 4, 'height': 3, 'tilewidth': 16, 'tileheight': 16, 'tilesets': [{'firstgid': 1, 'image': 't.png', 'tilewidth': 16, 'tileheight': 16, " +
		"'tiles': [{'id': 0, 'type': 'rock', 'properties': [{'name': 'solid', 'type': 'bool', 'value': true}]}, {'id': 1, 'type': 'grass', 'properties': [{'name': 'cost', 'type': 'int', 'value': 3}]}]}], " +
		"'layers': [{'type': 'tilelayer', 'name': 'Ground', 'width': 4, 'height': 3, 'data': [" + ground + "]}, {'type': 'tilelayer', 'name': 'Top', 'width': 4, 'height': 3, 'data': [0,0,0,0, 0,0,0,0, 2,0,0,0]}]}"
}

func TestGetTile(t *testing.T) {
	show := func(formula string) string {
		return "'Log', 'params': {'label': 'v'}, 'in': {'value': {'formula': '" + formula + "'}}"
	}
	r := tileGame(t, fileSet{
		"assets/e.behavior": flow("", "'OnSpawn'", "*'GetTile', 'in': {'at': {'value': [101, 40]}}", "*'GetTile', 'params': {'layer': 'Ground'}, 'in': {'at': {'value': [163, 40]}}",
			"*'GetTileProperty', 'params': {'name': 'cost'}, 'in': {'at': {'value': [101, 40]}}", "*'GetTile', 'in': {'at': {'value': [1e300, 40]}}",
			show("n1.id"), show("n1.solid ? len(n1.class) : 0"), show("n2.id"), show("n3"), show("n4.id")),
		"assets/s.lua": `function on_start() local id, solid, class = World.get_tile(101, 40, "Top") Log(class .. tostring(solid), id)
			Log(tostring((World.get_tile_property(101, 40, "cost", "Ground"))), World.get_tile_property(101, 40, "cost")) end`,
	}, "E: 'script': {'path': 's.lua'}"+runs("e"))
	r.run(1)
	r.wantLog("1:grassfalse=2 1:nil=3 1:v=2 1:v=5 1:v=1 1:v=3 1:v=0")
}

func setTileAt(layer, at, id string) string {
	return "'SetTile', 'params': {'layer': '" + layer + "'}, 'in': {'at': {'value': [" + at + "]}, 'id': {'value': " + id + "}}"
}

func TestSetTileChangesCollisionPathsAndDrawing(t *testing.T) {
	r := tileGame(t, fileSet{"assets/e.behavior": flow("", "'OnSpawn'", setTileAt("Ground", "124, 40", "0"), setTileAt("Top", "140, 20", "1"), setTileAt("Top", "140, 5", "1"), setTileAt("Top", "101, 1", "3"))},
		"E: "+at(0, 0)+runs("e"), "Box: 'collider': {'size': [8, 8]}, 'body': {}, "+at(124, 20))
	var start Snapshot
	r.Save(&start)
	describe := func(r *rig) (hasPath bool, drawn int) {
		count, _ := r.findPath(0, geom.V(108, 8), geom.V(156, 8), make([]geom.Vec2, 4))
		return count > 0, len(r.MapOf(r.Named("Map")).Quads(1, geom.XYWH(0, 0, 64, 48), 0, nil))
	}
	want := func(r *rig, wantPath bool, wantDrawn int) {
		t.Helper()
		if hasPath, drawn := describe(r); hasPath != wantPath || drawn != wantDrawn {
			t.Errorf("there is a path: %v, and %d tiles are drawn; want %v and %d", hasPath, drawn, wantPath, wantDrawn)
		}
	}
	want(r, true, 1)
	r.run(1)
	want(r.wantSameFromBytes(40), false, 4)
	r.wantLog("")
	equal(t, "whether the box fell through the hole", r.Locate(r.Named("Box")).Y > 60, true)

	r.edit(fileSet{"assets/m.tmj": tileMap("3,0,0,0, 0,0,0,0, 1,1,1,1")})
	want(r, false, 4)
	equal(t, "a cell that the reload changed", r.MapOf(r.Named("Map")).GID(0, 0, 0), 3)
	equal(t, "the hole, after the reload", r.MapOf(r.Named("Map")).GID(0, 1, 2), 0)
	r.LoadScene("main")
	want(r, true, 1)
	r.run(1)
	r.Restore(&start)
	want(r, true, 1)
}

func TestSetTileFaults(t *testing.T) {
	r := tileGame(t, fileSet{
		"assets/e.behavior": flow("", "'OnSpawn'", setTileAt("Grund", "101, 1", "1"), setTileAt("Top", "0, 0", "1"), setTileAt("Top", "101, 1", "99"), setTileAt("Top", "101, 1", "-1e300")),
		"assets/s.lua":      `function on_start() World.set_tile(101, 1, 2, "Top") World.set_tile(101, 1, 0.5, "Top") end`,
	}, "E: 'script': {'path': 's.lua'}"+runs("e"))
	r.run(1)
	equal(t, "the faults", strings.Join(r.faults, " | "), `the tilesets of Map have no tile 0.5 | no map has a tile layer "Grund" at 101, 1 | no map has a tile layer "Top" at 0, 0 | `+
		`the tilesets of Map have no tile 99 | the tilesets of Map have no tile -1e+300`)
	equal(t, "the cell that the script set", r.MapOf(r.Named("Map")).GID(1, 0, 0), 2)
	equal(t, "whether check names the layer", strings.Contains(r.content.Problems.String(), `which no map in use has; did you mean "Ground"?`), true)
}

func TestSetTileInAnEmptyLayerOfAnInfiniteMap(t *testing.T) {
	r := tileGame(t, fileSet{"assets/s.lua": `function on_start() World.set_tile(70, -10, 1, "Top") World.set_tile(110, 5, 2, "Small") end`}, "E: 'script': {'path': 's.lua'}")
	head, _, _ := strings.Cut(tileMap(""), "'layers'")
	layer := func(name, chunks string) string {
		return "{'type': 'tilelayer', 'name': '" + name + "', 'chunks': [" + chunks + "]}"
	}
	r.edit(fileSet{"assets/m.tmj": head + "'infinite': true, 'layers': [" + layer("Ground", "{'x': -2, 'y': -1, 'width': 3, 'height': 2, 'data': [3,3,3,3,3,3]}") + ", " +
		layer("Small", "{'x': -1, 'y': 0, 'width': 1, 'height': 1, 'data': [3]}") + ", " + layer("Top", "") + "]}"})
	r.run(1)
	r.wantLog("")
	m := r.MapOf(r.Named("Map"))
	equal(t, "the new tiles and the old one", [3]uint32{m.GID(2, -2, -1), m.GID(1, 0, 0), m.GID(1, -1, 0)}, [3]uint32{1, 2, 3})
	equal(t, "whether the new rock is solid", m.TileAt(2, geom.V(-30, -10)).Solid, true)
}
