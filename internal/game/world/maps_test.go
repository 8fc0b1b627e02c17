package world

import (
	"bytes"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

func TestAMapsObjectsBecomeEntitiesAndItReloadsWithItsTileset(t *testing.T) {
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16)), nil); err != nil {
		t.Fatal(err)
	}
	const tileset = `<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="t.jpg" width="16" height="16"/><tile id="0" type="solid"/></tileset>`
	const level = `<map orientation="orthogonal" width="1" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
		<layer name="a" width="1" height="2"><data encoding="csv">0,1</data></layer>
		<objectgroup><object id="1" name="Crate" type="crate" x="0" y="0" width="16" height="16">
			<properties><property name="worth" type="int" value="5"/></properties></object></objectgroup></map>`
	files := texts{
		mainScene:                     scene(falling, "Map:"+at(100, 0)+", 'tilemap': {'path': 'm.tmx'}"),
		"assets/prefabs/crate.prefab": "'components': {'tags': []" + crate + runs("c") + "}",
		"assets/c.behavior":           flow("'vars': {'worth': {'type': 'float'}}, ", "'OnSpawn'", "'Log', 'params': {'label': 'worth'}, 'in': {'value': {'var': 'worth'}}"),
	}.changes()
	raw := func(path, text string) project.Change { return project.Change{Path: path, Data: []byte(text)} }
	content := project.Load(Catalog(), append(files, raw("assets/m.tmx", level), raw("assets/t.tsx", tileset), raw("assets/t.jpg", picture.String())))
	equal(t, "problems", content.Problems.String(), "")
	r := &rig{World: New(content, "main", Options{}), t: t}
	load := func(c project.Change) { r.Reload(r.content.With([]project.Change{c}), vm.Renames{}); r.run(10) }
	r.run(10)
	r.wantLog("1:worth=5")
	r.wantAt("Crate", 108, 8)

	load(raw("assets/t.tsx", tileset[:40]))
	r.wantAt("Crate", 108, 8)
	load(raw("assets/t.tsx", tileset))
	load(raw("assets/m.tmx", strings.Replace(level, `x="0"`, `x="3"`, 1)))
	r.wantAt("Crate", 111, 8)
	load(raw("assets/t.tsx", strings.Replace(tileset, ` type="solid"`, "", 1)))
	equal(t, "it falls once the tile is not solid", r.Locate(r.Named("Crate")).Y > 16, true)
}
