package tiled

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/geom"
)

// Tile 1 is plain, 2 is one-way, 3 has a shape in its lower half, and 4 is never solid.
var solidsSheet = sheet(`<tile id="1">` + says("one_way", true) + `</tile>
	<tile id="2"><objectgroup><object y="8" width="16" height="8"/><object x="3"><point/></object></objectgroup></tile>
	<tile id="3">` + says("solid", false) + `</tile>`)

var solidsMap = tmx("", solidsSheet+row("", "", 1, 2, 3, 4)+
	`<objectgroup><object class="solid" y="16" width="17" height="4"/><object type="crate" gid="3" x="48" y="32"/></objectgroup>`)

func TestWhatIsSolid(t *testing.T) {
	objects := func(inside string) string { return `<objectgroup offsetx="100">` + inside + "</objectgroup>" }
	box := func(x, y, w, h float64) Solid { return Solid{Box: geom.XYWH(x, y, w, h)} }
	oneWay := func(s Solid) Solid { return Solid{Box: s.Box, OneWay: true} }
	plain, platform, half := box(0, 0, 16, 16), oneWay(box(16, 0, 16, 16)), box(32, 8, 16, 8)
	for _, c := range []struct {
		layers string
		want   []Solid
	}{
		{row("", "", 1, 2, 3, 4), []Solid{platform, half}},
		{row(`visible="0"`, says("solid", true), 1, 2, 3, 4), []Solid{plain, platform, half}},
		{row("", says("one_way", true), 1, 2, 3, 4), []Solid{oneWay(plain), platform, oneWay(half)}},
		{row("", says("solid", false), 1, 2, 3, 4), nil},
		{row(`parallaxx="0.5"`, "", 1, 2, 3, 4), nil},
		{row(`parallaxx="0.5"`, says("solid", true), 1), []Solid{plain}},
		{row("", `<properties><property name="Solid" value="true"/></properties>`, 1), []Solid{plain}},
		{`<group offsety="-40">` + says("solid", true) + row("", "", 1) + row("", says("solid", false), 1) + `</group>`, []Solid{box(0, -40, 16, 16)}},
		{objects(`<object width="4" height="2"/>`), nil},
		{objects(`<object type="solid" width="4" height="2" rotation="90"/>`), []Solid{box(98, 0, 2, 4)}},
		{objects(`<object width="4" height="2">` + says("one_way", true) + `</object>`), []Solid{oneWay(box(100, 0, 4, 2))}},
		{objects(says("solid", true) + `<object width="4" height="2"/><object><point/></object>`), []Solid{box(100, 0, 4, 2)}},
		{objects(`<object gid="1073741827" width="32" height="32"/>`), []Solid{box(100, -32, 32, 16)}},
		{objects(`<object gid="3">` + says("solid", false) + `</object>`), nil},
	} {
		same(t, c.layers, clean(t, tmx("", solidsSheet+c.layers)).Solids(everywhere, nil), c.want)
	}
}

func TestBlocked(t *testing.T) {
	picture := func(m *Map) (cells string) {
		for i := range 8 {
			cells += map[bool]string{true: "#", false: "."}[m.Blocked(i%4, i/4)]
		}
		return cells
	}
	m := clean(t, solidsMap)
	same(t, "without the crate", picture(m.WithoutEntities(func(class string) bool { return class == "crate" })), "..#."+"##..")
	same(t, "with it", picture(m), "..#."+"##.#")
	same(t, "far off", m.Blocked(math.MinInt, math.MaxInt), false)
}

func TestSolidsFindsExactlyThoseThatOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var objects strings.Builder
	gids := make([]uint32, 400)
	for i := range gids {
		gids[i] = random.Uint32N(8)<<29 | random.Uint32N(5)
		fmt.Fprintf(&objects, `<object type="solid" x="%d" y="%d" width="%d" height="5"/>`, random.IntN(300), random.IntN(300), 1+random.IntN(50))
	}
	m := clean(t, tmx("", `<tileset firstgid="1" tilewidth="8" tileheight="32"><tileoffset x="-11" y="21"/><image source="sheet.png"/></tileset>
		<layer width="20" height="20" offsetx="-7" offsety="3">`+says("solid", true)+`<data encoding="csv">`+csv(gids)+`</data></layer>
		<objectgroup>`+objects.String()+`</objectgroup>`))
	all := m.Solids(geom.Rect{Min: geom.V(math.Inf(-1), math.Inf(-1)), Max: geom.V(math.Inf(1), math.Inf(1))}, nil)
	if len(all) < 700 {
		t.Fatalf("there are only %d solids", len(all))
	}
	for range 1000 {
		area := geom.XYWH(float64(random.IntN(440)-60), float64(random.IntN(440)-60), float64(random.IntN(40)), float64(random.IntN(40)))
		want := slices.DeleteFunc(slices.Clone(all), func(s Solid) bool { return !s.Box.Overlaps(area) })
		if got := m.Solids(area, nil); !slices.Equal(got, want) {
			t.Fatalf("in %v got %v, want %v", area, got, want)
		}
	}
	same(t, "no number", m.Solids(geom.XYWH(math.NaN(), 0, 9, 9), nil), nil)
}
