package tiled

import (
	"math"
	"strings"
	"testing"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

const coinSet = `<tileset tilewidth="16" tileheight="16"><image source="sheet.png"/>
	<tile id="1" class="coin"><properties><property name="worth" type="int" value="1"/><property name="note">a &amp;
b</property></properties></tile></tileset>`

// templated is one project in XML and in JSON. The map and the template number the tileset differently.
var templated = []files{{
	"set": coinSet,
	"t/coin": `<template><tileset firstgid="1" source="../set"/><object name="gold" gid="2147483650" width="32" height="8"><properties>
		<property name="worth" type="float" value="2.5"/><property name="sound" type="file" value="../../sounds/a.wav"/></properties></object></template>`,
	"m": tmx("", `<tileset firstgid="11" source="set"/><objectgroup>
		<object id="1" template="t/coin" x="10" y="20"/>
		<object id="2" template="t/coin" gid="12" type="gem" width="4"><properties>
			<property name="worth" type="int" value="9"/><property name="next" type="object" value="1"/>
			<property name="glow" type="color" value="#80ff0000"/>
			<property name="more" type="class"><properties><property name="on" type="bool" value="true"/></properties></property>
			<property name="all" type="list"><item type="object" value="2"/><item value="x"/></property>
		</properties></object></objectgroup>`),
}, {
	"set": coinSet,
	"t/coin": `{"type":"template", "tileset":{"firstgid":1, "source":"..\/set"}, "object":{"name":"gold", "type":"", "gid":2147483650, "width":32, "height":8, "properties":[
		{"name":"worth", "type":"float", "value":2.5}, {"name":"sound", "type":"file", "value":"../../sounds/a.wav"}]}}`,
	"m": `{"width":1, "height":1, "tilewidth":16, "tileheight":16, "tilesets":[{"firstgid":11, "source":"set"}], "layers":[{"type":"objectgroup", "objects":[
		{"id":1, "template":"t/coin", "x":10, "y":20},
		{"id":2, "template":"t/coin", "gid":12, "class":"gem", "width":4, "properties":[
			{"name":"worth", "type":"int", "value":9}, {"name":"next", "type":"object", "value":1},
			{"name":"glow", "type":"color", "value":"#80ff0000"},
			{"name":"more", "type":"class", "value":{"on":true}},
			{"name":"all", "type":"list", "value":[{"type":"object", "value":2}, {"type":"string", "value":"x"}]}]}]}]}`,
}}

func TestObjectsInheritFromTemplatesAndTiles(t *testing.T) {
	for _, project := range templated {
		m := project.clean(t)
		plain, changed := m.Objects[0], m.Objects[1]
		same(t, "classes", []string{plain.Class, changed.Class}, []string{"coin", "gem"})
		same(t, "flips", []bool{plain.FlipX, changed.FlipX}, []bool{true, false})
		same(t, "places", []geom.Vec2{plain.Center, plain.Size, changed.Size}, []geom.Vec2{geom.V(26, 16), geom.V(32, 8), geom.V(4, 8)})
		same(t, "inherited", source.NewObject(plain.Properties...).String(), `{"worth": 2.5, "note": "a &\nb", "sound": "sounds/a.wav"}`)
		same(t, "own", source.NewObject(changed.Properties...).String(),
			`{"worth": 9, "note": "a &\nb", "sound": "sounds/a.wav", "next": "gold 1", "glow": "#ff000080", "more": {"on": true}, "all": ["gold 2", "x"]}`)
		same(t, "the place of an inherited property", plain.Properties[0].Value.Pos, plain.Pos)
		quads := m.Quads(0, everywhere, 0, nil)
		same(t, "pictures", quads[0].Source, quads[1].Source)
	}
}

func TestObjectsAreCentered(t *testing.T) {
	for _, c := range []struct {
		alignment, object string
		want              geom.Vec2
	}{
		{"", `width="20" height="10">`, geom.V(110, 5)},
		{"", `width="20" height="10" rotation="90">`, geom.V(95, 10)},
		{"", `><point/>`, geom.V(100, 0)},
		{"", `><polygon points="0,0 -8,2 4,6"/>`, geom.V(98, 3)},
		{"", `gid="1">`, geom.V(108, -8)},
		{"", `gid="1" rotation="90">`, geom.V(108, 8)},
		{"center", `gid="1">`, geom.V(100, 0)},
		{"topright", `gid="1">`, geom.V(92, 8)},
	} {
		set := strings.Replace(sheet(""), "name=", `objectalignment="`+c.alignment+`" name=`, 1)
		o := clean(t, tmx("", set+`<objectgroup offsetx="60"><object x="40" `+c.object+`</object></objectgroup>`)).Objects[0]
		same(t, c.alignment+c.object, o.Center, c.want)
		same(t, "a quarter turn", o.Rotation == math.Pi/2, strings.Contains(c.object, "rotation"))
	}
}

func TestEntityNamesAreUnique(t *testing.T) {
	var names []string
	for _, o := range clean(t, tmx("", `<objectgroup><object id="1" name="Hero"/><object id="2" name="a"/><object id="3" name="a"/>
		<object id="4" type="coin"/><object id="5" name="coin 4"/><object id="6"/><object id="6"/><object/></objectgroup>`)).Objects {
		names = append(names, o.EntityName())
	}
	same(t, "names", names, []string{"Hero", "a 2", "a 3", "coin 4'", "coin 4", "object 6", "object 7", "object 8"})
}
