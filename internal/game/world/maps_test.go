package world

import (
	"bytes"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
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
	files := fileSet{
		mainScene:                     scene(falling, "Map:"+at(100, 0)+", 'tilemap': {'path': 'm.tmx'}"),
		"assets/prefabs/crate.prefab": "'components': {'tags': []" + crate + runs("c") + "}",
		"assets/c.behavior":           flow("'vars': {'worth': {'type': 'float'}}, ", "'OnSpawn'", "'Log', 'params': {'label': 'worth'}, 'in': {'value': {'var': 'worth'}}"),
	}.changes()
	raw := func(path, text string) project.Change { return project.Change{Path: path, Data: []byte(text)} }
	content := Load(Catalog(), append(files, raw("assets/m.tmx", level), raw("assets/t.tsx", tileset), raw("assets/t.jpg", picture.String())))
	equal(t, "problems", content.Problems.String(), "")
	r := &rig{World: New(content, "main", Options{}), t: t}
	load := func(c project.Change) { r.Reload(r.content.With([]project.Change{c}), interp.Renames{}); r.run(10) }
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

func objectMap(objects string) string {
	return "{'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 16, 'tileheight': 16, 'layers': [{'type': 'objectgroup', 'objects': [" + objects + "]}]}"
}

func TestAReferenceFollowsAnObjectThatTheSceneRenames(t *testing.T) {
	const room = ", 'tilemap': {'path': 'm.tmj'}"
	content := Load(Catalog(), fileSet{
		mainScene:                    scene("", "West:"+at(0, 0)+room, "East:"+at(100, 0)+room, "East Door:"+at(7, 7)),
		"assets/prefabs/part.prefab": "'components': {'tags': []" + runs("p") + "}",
		"assets/p.behavior":          "'vars': {'opens': {'type': 'entity'}, 'label': {'type': 'string'}}, 'nodes': []",
		"assets/m.tmj": objectMap(`{'id': 1, 'name': 'Door', 'type': 'part'}, {'id': 2, 'name': 'Lever', 'type': 'part', 'properties': [
			{'name': 'opens', 'type': 'object', 'value': 1}, {'name': 'label', 'type': 'string', 'value': 'Door'}]}`),
	}.changes())
	equal(t, "problems", content.Problems.String(), "")
	w := New(content, "main", Options{})
	for lever, door := range map[string]string{"Lever": "Door", "East Lever": "East Door'"} {
		opens, _, _ := w.rt.Var(w.Named(lever), heap.HandleOf("opens"))
		label, _, _ := w.rt.Var(w.Named(lever), heap.HandleOf("label"))
		equal(t, lever+" opens", opens.Text, door)
		equal(t, lever+" says", label.Text, "Door")
	}
}

func TestAClassThatIsNearlyAPrefabIsWarnedOf(t *testing.T) {
	for class, meant := range map[string]string{
		"Coin": "coin", "cion": "coin", "coin.prefab": "coin", "slime": "enemies/slime", "coin": "", "waypoint": "", "solid": "",
	} {
		problems := Load(Catalog(), fileSet{
			mainScene:                             scene("", "Map:'tilemap': {'path': 'm.tmj'}"),
			"assets/prefabs/coin.prefab":          "'components': {}",
			"assets/prefabs/sold.prefab":          "'components': {}",
			"assets/prefabs/enemies/slime.prefab": "'components': {}",
			"assets/m.tmj":                        objectMap("{'id': 1, 'width': 1, 'height': 1, 'type': '" + class + "'}, {'id': 2, 'width': 1, 'height': 1, 'type': '" + class + "'}"),
		}.changes()).Problems
		if meant == "" {
			equal(t, class, problems.String(), "")
		} else if len(problems) != 1 || problems.HasErrors() || !strings.HasSuffix(problems[0].Text, `did you mean "`+meant+`"?`) {
			t.Errorf("%s: got %s", class, problems)
		}
	}
}
