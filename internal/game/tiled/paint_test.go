package tiled

import (
	"image"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"pinwheel/internal/geom"
)

func TestPaintChangesOnlyTheNumber(t *testing.T) {
	text := tmj(false, `{"type":"group", "odd":[1.50, "\"data\": [1]"], "layers":[{"type":"imagelayer"},`+"\r\n"+
		`{"name":"é😀", "type":"tilelayer", "width":3, "height":1, "data" : [ 1 ,`+"\r\n\t"+`CELL,3 ]}]}`)
	for _, encoding := range encodings {
		before, _ := encoding.NewEncoder().String(strings.Replace(text, "CELL", "2", 1))
		after, _ := encoding.NewEncoder().String(strings.Replace(text, "CELL", "2147483652", 1))
		got, err := PaintCells(mapPath, []byte(before), 1, []Cell{{1, 0, FlipX | 4}})
		same(t, "error", err, nil)
		same(t, "file", string(got), after)
	}
}

func TestPaintedCellsLoad(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	data := regexp.MustCompile(`"data":("[^"]*"|\[[^]]*])`)
	for infinite, area := range map[bool]image.Rectangle{false: image.Rect(0, 0, 3, 2), true: image.Rect(-7, -7, 7, 7)} {
		for _, compression := range append(compressions, "csv") {
			// The chunk is off the grid of new ones, which will overlap it.
			original := tmj(infinite, `{"type":"objectgroup"},`+jsonLayer(infinite, compression, image.Rect(1, 1, 4, 3), sixCells))
			text, want := []byte(original), gidsIn(clean(t, original), 1, area)
			for range 10 {
				cells := make([]Cell, 5)
				for i := range cells {
					at := random.IntN(len(want))
					want[at] = random.Uint32N(5)
					cells[i] = Cell{area.Min.X + at%area.Dx(), area.Min.Y + at/area.Dx(), want[at]}
				}
				var err error
				text, err = PaintCells(mapPath, text, 1, cells)
				if err != nil {
					t.Fatal(err)
				}
				same(t, string(text), gidsIn(clean(t, string(text)), 1, area), want)
			}
			if !infinite {
				same(t, "the rest", data.ReplaceAllString(string(text), ""), data.ReplaceAllString(original, ""))
			}
			erased, _ := PaintCells(mapPath, []byte(original), 1, []Cell{{99, 99, 0}})
			same(t, "erasing nothing", string(erased), original)
		}
	}
}

func TestPaintStartsAnEmptyInfiniteLayer(t *testing.T) {
	for _, chunks := range []string{"", `, "chunks":[]`} {
		text, err := PaintCells(mapPath, []byte(tmj(true, `{"name":"a", "type":"tilelayer"`+chunks+"}")), 0, []Cell{{-1, 20, 3}})
		same(t, "error", err, nil)
		same(t, "bounds", clean(t, string(text)).Bounds, geom.XYWH(-16, 320, 16, 16))
	}
}

func TestPaintRefuses(t *testing.T) {
	layer := func(infinite bool) string { return jsonLayer(infinite, "csv", image.Rect(0, 0, 3, 2), sixCells) }
	for want, text := range map[string]string{
		"only JSON":        tmx("", ""),
		"not a tile layer": tmj(false, `{"name":"é", "type":"objectgroup"}`),
		"is outside":       tmj(false, layer(false)),
		"16 million":       tmj(true, layer(true)),
		"ends too soon":    "{",
	} {
		if _, err := PaintCells(mapPath, []byte(text), 0, []Cell{{5000, 5000, 1}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBlankIsReadyToPaint(t *testing.T) {
	const picture = `assets/sprites/"odd" %d.png`
	text, err := Blank(mapPath, picture, []byte(sheetImage), image.Pt(16, 8), image.Pt(5, 4))
	same(t, "error", err, nil)
	text, err = PaintCells(mapPath, text, 1, []Cell{{4, 3, 8}})
	same(t, "error", err, nil)
	m := files{"m": string(text), picture: sheetImage}.clean(t)
	same(t, "solids", m.Solids(m.Bounds, nil), []Solid{{Box: geom.XYWH(64, 24, 16, 8)}})
	same(t, "last tile", m.Tilesets[0].Tiles[7], Tile{GID: 8, Image: picture, Source: image.Rect(16, 24, 32, 32)})
	for _, tileSize := range []image.Point{{0, 8}, {33, 8}} {
		if _, err := Blank(mapPath, picture, []byte(sheetImage), tileSize, image.Pt(1, 1)); err == nil {
			t.Errorf("tiles of %v were accepted", tileSize)
		}
	}
}
