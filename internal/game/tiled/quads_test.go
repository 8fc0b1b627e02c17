package tiled

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"pinwheel/internal/geom"
)

func TestAllEightFlips(t *testing.T) {
	// A tile 8 wide and 32 high, with a collision box in its top left corner.
	const tall = `<tileset firstgid="1" tilewidth="8" tileheight="32"><image source="sheet.png"/>
		<tile id="0"><objectgroup><object width="2" height="5"/></objectgroup></tile></tileset>`
	for flips, want := range map[uint32]string{
		0:                            "[{0 -16} {8 -16} {0 16} {8 16}] {{0 -16} {2 -11}}",
		FlipX:                        "[{8 -16} {0 -16} {8 16} {0 16}] {{6 -16} {8 -11}}",
		FlipY:                        "[{0 16} {8 16} {0 -16} {8 -16}] {{0 11} {2 16}}",
		FlipX | FlipY:                "[{8 16} {0 16} {8 -16} {0 -16}] {{6 11} {8 16}}",
		FlipDiagonal:                 "[{0 8} {0 16} {32 8} {32 16}] {{0 8} {5 10}}",
		FlipDiagonal | FlipX:         "[{32 8} {32 16} {0 8} {0 16}] {{27 8} {32 10}}",
		FlipDiagonal | FlipY:         "[{0 16} {0 8} {32 16} {32 8}] {{0 14} {5 16}}",
		FlipDiagonal | FlipX | FlipY: "[{32 16} {32 8} {0 16} {0 8}] {{27 14} {32 16}}",
	} {
		m := clean(t, tmx("", tall+row("", "", flips|1)))
		same(t, fmt.Sprintf("flips %03b", flips>>29), fmt.Sprint(m.Quads(0, everywhere, 0, nil)[0].Corners, m.Solids(everywhere, nil)[0].Box), want)
	}
}

var sceneryMap = tmx(`parallaxoriginx="10" parallaxoriginy="20" backgroundcolor="#80102030"`,
	sheet(`<tileoffset x="-20" y="0"/><tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>`)+
		`<group offsetx="4" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5"><group offsety="3">`+
		row(`offsetx="1" opacity="0.5" tintcolor="#80ffff" parallaxx="0.5"`, "", 4)+`</group></group>
		<group visible="0">`+row("", "", 4)+`</group>
		<imagelayer offsetx="5" repeatx="1"><image source="sheet.png"/></imagelayer>
		<imagelayer repeatx="1" repeaty="1"><image source="sheet.png"/></imagelayer>`+
		row("", "", 1, 4, 4)+
		`<objectgroup><object gid="4" y="30"/><object gid="4" y="20" opacity="0.2"/><object gid="4" visible="0"/></objectgroup>`)

func TestGroupsHandDown(t *testing.T) {
	m := clean(t, sceneryMap)
	quads := m.Quads(0, geom.Around(geom.V(50, 99), geom.V(500, 500)), 0, nil)
	same(t, "box", boxes(quads), []geom.Rect{geom.XYWH(-20+5+40*0.75, 3, 16, 16)})
	same(t, "tint", quads[0].Tint, color.NRGBA{128, 128, 0, 64})
	same(t, "hidden", m.Quads(1, everywhere, 0, nil), nil)
	same(t, "background", m.Background, color.NRGBA{0x10, 0x20, 0x30, 0x80})
}

func TestImagesRepeat(t *testing.T) {
	m := clean(t, sceneryMap)
	same(t, "across", boxes(m.Quads(2, geom.XYWH(-30, -99, 35, 200), 0, nil)), []geom.Rect{geom.XYWH(-59, 0, 32, 32), geom.XYWH(-27, 0, 32, 32)})
	same(t, "below", m.Quads(2, geom.XYWH(0, 32, 9, 9), 0, nil), nil)
	same(t, "in a vast view", len(m.Quads(3, everywhere, 0, nil)), 1<<18)
}

func TestAnimationLoops(t *testing.T) {
	m := clean(t, sceneryMap)
	for millis, want := range map[int]image.Point{0: {16, 0}, 99: {16, 0}, 100: {0, 16}, 150: {16, 0}, -1: {0, 16}} {
		same(t, fmt.Sprint(millis), m.Quads(4, everywhere, millis, nil)[0].Source.Min, want)
	}
}

func TestOnlyWhatIsInViewIsDrawn(t *testing.T) {
	m := clean(t, sceneryMap)
	same(t, "a tile offset from its cell", boxes(m.Quads(4, geom.XYWH(12, 0, 1, 1), 0, nil)), []geom.Rect{geom.XYWH(12, 0, 16, 16)})
	for layer := range m.Layers {
		same(t, "no number", m.Quads(layer, geom.XYWH(math.NaN(), 0, 9, 9), 0, nil), nil)
		same(t, "far off", m.Quads(layer, geom.XYWH(1e30, 1e30, 1e20, 1e20), 0, nil), nil)
	}
}

func TestDrawingOrder(t *testing.T) {
	for order, want := range map[string]string{"right-down": "1234", "left-down": "2143", "right-up": "3412", "left-up": "4321"} {
		m, got := clean(t, tmx(`renderorder="`+order+`"`, sheet("")+`<layer width="2" height="2"><data encoding="csv">1,2,3,4</data></layer>`)), ""
		for _, q := range m.Quads(0, everywhere, 0, nil) {
			got += fmt.Sprint(1 + q.Source.Min.X/16 + q.Source.Min.Y/8)
		}
		same(t, order, got, want)
	}
	quads := clean(t, sceneryMap).Quads(5, everywhere, 0, nil)
	same(t, "objects, top down", []int{len(quads), quads[0].Object, int(quads[0].Tint.A), quads[1].Object}, []int{2, 1, 51, 0})
}

func TestTilesFitTheGrid(t *testing.T) {
	for mode, want := range map[string]geom.Rect{"stretch": geom.XYWH(0, 0, 16, 16), "preserve-aspect-fit": geom.XYWH(6, 0, 4, 16)} {
		m := clean(t, tmx("", `<tileset firstgid="1" tilewidth="8" tileheight="32" tilerendersize="grid" fillmode="`+mode+`"><image source="sheet.png"/></tileset>`+row("", "", 1)))
		same(t, mode, boxes(m.Quads(0, everywhere, 0, nil)), []geom.Rect{want})
	}
}

func TestHotPathsDoNotAllocate(t *testing.T) {
	scenery, walls, view := clean(t, sceneryMap), clean(t, solidsMap), geom.XYWH(-99, -99, 400, 400)
	quads, solids := make([]Quad, 0, 1000), make([]Solid, 0, 1000)
	same(t, "allocations", testing.AllocsPerRun(10, func() {
		for layer := range scenery.Layers {
			quads = scenery.Quads(layer, view, 5, quads[:0])
		}
		solids = walls.Solids(view, solids[:0])
	}), 0)
}

func BenchmarkQueries(b *testing.B) {
	for _, side := range []int{64, 4000} {
		data := packed(slices.Repeat([]uint32{1}, side*side), "zstd")
		m := clean(b, tmx("", sheet("")+fmt.Sprintf(`<layer width="%d" height="%[1]d">%s<data encoding="base64" compression="zstd">%s</data></layer>`, side, says("solid", true), data)))
		var quads []Quad
		var solids []Solid
		run := func(name string, query func()) {
			b.Run(fmt.Sprint(name, "/", side), func(b *testing.B) {
				for b.Loop() {
					query()
				}
			})
		}
		run("Quads", func() { quads = m.Quads(0, geom.XYWH(9, 9, 640, 360), 0, quads[:0]) })
		run("Solids", func() { solids = m.Solids(geom.XYWH(99, 99, 16, 16), solids[:0]) })
	}
}
