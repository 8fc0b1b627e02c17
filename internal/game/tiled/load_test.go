package tiled

import (
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

var sixCells = []uint32{1, 0, 2, FlipX | 3, 4, FlipX | FlipY | FlipDiagonal | 1}

// sixPacked is sixCells as packed by encoders other than this package's.
var sixPacked = map[string]string{
	"":     "AQAAAAAAAAACAAAAAwAAgAQAAAABAADg",
	"gzip": "H4sIAAAAAAACA2NkgAAmIGZmYGhgAdKMDAwPADzTcygYAAAA",
	"zlib": "eJxjZIAAJiBmZmBoYAHSjAwMDwAF+AFs",
	"zstd": "KLUv/SAYwQAAAQAAAAAAAAACAAAAAwAAgAQAAAABAADg",
}

// everyEncoding is sixCells in every form that Tiled saves.
func everyEncoding(infinite bool, area image.Rectangle) (maps []string) {
	addXML := func(attributes, data string) {
		if infinite {
			data = fmt.Sprintf("\n <chunk x=\"%d\" y=\"%d\" width=\"3\" height=\"2\">%s</chunk>\n", area.Min.X, area.Min.Y, data)
		}
		maps = append(maps, tmx(fmt.Sprintf(`infinite="%t"`, infinite), sheet("")+`<layer width="3" height="2"><data `+attributes+">"+data+"</data></layer>"))
	}
	addXML(`encoding="csv"`, "\n1,0,2,\n2147483651,4,3758096385\n")
	addXML("", "\n <tile gid='1'/>\n <tile/>\n <tile gid='2'/><tile gid='2147483651'/><tile gid='4'/><tile gid='3758096385'/>\n")
	for _, compression := range compressions {
		addXML(`encoding="base64" compression="`+compression+`"`, "\n   "+sixPacked[compression]+"\n  ")
		maps = append(maps, tmj(infinite, jsonLayer(infinite, compression, area, sixCells)))
	}
	return append(maps, tmj(infinite, jsonLayer(infinite, "csv", area, sixCells)))
}

func TestEveryEncodingReadsTheSame(t *testing.T) {
	for infinite, area := range map[bool]image.Rectangle{false: image.Rect(0, 0, 3, 2), true: image.Rect(-16, -32, -13, -30)} {
		for _, text := range everyEncoding(infinite, area) {
			for _, encoding := range encodings {
				for _, newline := range []string{"\n", "\r\n"} {
					saved, _ := encoding.NewEncoder().String(strings.ReplaceAll(text, "\n", newline))
					m := clean(t, saved)
					same(t, text, gidsIn(m, 0, area), sixCells)
					same(t, "bounds", m.Bounds, geom.XYWH(float64(area.Min.X*16), float64(area.Min.Y*16), 48, 32))
				}
			}
		}
	}
	clean(t, strings.Replace(tmx("", ""), "UTF-8", "UTF-16", 1))
}

func TestTheFourthHighBitIsIgnored(t *testing.T) {
	m := clean(t, tmx("", sheet("")+row("", "", 1<<28|2, FlipX)))
	same(t, "gids", gidsIn(m, 0, image.Rect(0, 0, 2, 1)), []uint32{2, 0})
}

func TestPalette(t *testing.T) {
	f := files{
		"m":            tmx("", `<tileset firstgid="10" source="sets\b.tsj"/><tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="30" source="sets/a.tsx"/>`),
		"sets/a.tsx":   `<tileset name="a" tilewidth="12" tileheight="20" margin="2" spacing="3"><image source="../sheet.png" trans="ff00ff"/></tileset>`,
		"sets/b.tsj":   `{"name":"b", "tiles":[{"id":7, "image":"one.png"}, {"id":2, "image":"one.png", "x":1, "y":2, "width":3, "height":4}]}`,
		"sets/one.png": pngOf(5, 6),
	}
	var asked, got []string
	m, problems := Load(mapPath, func(path string) ([]byte, error) {
		asked = append(asked, strings.TrimPrefix(path, "assets/maps/"))
		return f.read(path)
	})
	same(t, "problems", problems, nil)
	same(t, "files read", asked, []string{"m", "sets/b.tsj", "sets/one.png", "sets/a.tsx", "sheet.png"})
	same(t, "images", m.Images, []string{"assets/maps/sets/one.png", "assets/maps/sheet.png"})
	for _, set := range m.Tilesets[:2] {
		for _, tile := range set.Tiles {
			got = append(got, fmt.Sprint(set.Name, " ", tile.GID, tile.Source, tile.Transparent))
		}
	}
	same(t, "tiles", got, []string{
		"a 1 (2,2)-(14,22) {255 0 255 255}", "a 2 (17,2)-(29,22) {255 0 255 255}",
		"b 12 (1,2)-(4,6) {0 0 0 0}", "b 17 (0,0)-(5,6) {0 0 0 0}",
	})
}

func TestProblems(t *testing.T) {
	objects := func(inside string) string { return tmx("", sheet("")+"<objectgroup>"+inside+"</objectgroup>") }
	cells := func(data string) string { return tmj(false, `{"type":"tilelayer", "width":2, "height":1, `+data+"}") }
	shaped := func(shape string) string {
		return tmx("", sheet(`<tile id="1"><objectgroup>`+shape+shape+`</objectgroup></tile>`))
	}
	for _, c := range []struct{ text, want string }{
		{"", "1:1: error: the file is empty"},
		{"[]", "must be an object"},
		{`{"version":1}`, "not a Tiled map"},
		{"<tileset/>", `this is a "tileset" file, not a Tiled map`},
		{"<map>\n<layer>", "2:8: error: bad XML: the file ends too soon"},
		{"<map/><map/>", "more after the end"},
		{tmx("", strings.Repeat("<group>", 128)), "limit of 128"},
		{`<map orientation="isometric"/>`, `1:18: error: "isometric" maps are not supported`},
		{strings.Replace(tmx("", ""), `tilewidth="16"`, `tilewidth="0"`, 1), `"tilewidth" must be at least 1`},
		{tmx(`backgroundcolor="red"`, ""), "must be a color"},
		{tmx("", `<tileset firstgid="1" source="gone.tsx"/>`+row("", "", 1)), `3:30: error: the tileset "assets/maps/gone.tsx" does not exist`},
		{tmx("", `<tileset firstgid="1" source="../../../x.tsx"/>`), "outside the project"},
		{tmx("", `<tileset firstgid="1" source="m"/>`), `"map" file, not a Tiled tileset`},
		{tmx("", `<tileset firstgid="1"><image source=""/></tileset>`+row("", "", 1)), "no tileset has"},
		{tmx("", `<imagelayer><image source="m"/></imagelayer>`), "neither PNG nor JPEG"},
		{tmx("", `<imagelayer><image format="png"><data>AAAA</data></image></imagelayer>`), "embedded"},
		{tmx("", `<tileset firstgid="1"><tile id="0" x="30" width="8"><image source="sheet.png"/></tile></tileset>`), "outside its image"},
		{strings.Replace(tmx("", sheet("")), "name=", `columns="3" name=`, 1), "error: the tileset \"sheet\" has 3 columns"},
		{strings.Replace(tmx("", sheet("")), "name=", `columns="1" name=`, 1), "warning: the tileset \"sheet\" has 1 columns"},
		{tmx("", sheet("")+row("", "", 1, 5)), "tile 5 in cell (1, 0)"},
		{tmx("", "<layer width='2' height='2'><data encoding='csv'>\n0,0,\n0,x</data></layer>"), `5:3: error: the layer "" cannot be read: "x" is not`},
		{cells(`"data":[0, -1]`), `3:56: error: the layer "" cannot be read: "-1" is not`},
		{cells(`"data":[0, 4294967296]`), "not a tile number"},
		{cells(`"data":[0, "1"]`), "must be a list of tile numbers"},
		{cells(`"data":[0]`), "only 1 of its 2 by 1"},
		{cells(`"data":[0,0,0]`), "more than its 2 by 1"},
		{cells(`"encoding":"base64", "data":"!"`), "not base64"},
		{cells(`"encoding":"base64", "compression":"zlib", "data":"AAAA"`), "zlib data is damaged"},
		{cells(`"encoding":"base64", "compression":"lz4", "data":""`), `compression "lz4" is not supported`},
		{cells(`"data":[0,0], "properties":{"a":1}`), "before 1.2"},
		{cells(`"data":[0,0], "mode":"add"`), `warning: the blend mode "add"`},
		{objects(`<object x="NaN"/>`), `"x" must be a number`},
		{objects(`<object x="1e30"/>`), "limit of a billion"},
		{objects(`<object gid="9"/>`), "shows tile 9"},
		{objects(`<object template="gone.tx"/>`), `template "assets/maps/gone.tx" does not exist`},
		{objects(`<object id="4"><text>Hi</text></object>`), "warning: object 4 is text"},
		{objects(`<object id="4" type="solid" width="4" height="4" rotation="30"/>`), "warning: object 4 is a rotated solid"},
		{objects(`<object type="solid"><polyline points="0,0 9,0"/></object>`), "polyline with no area"},
		{objects(`<object><properties><property name="solid" type="int" value="1"/></properties></object>`), "unless it is a bool"},
		{objects(`<object><properties><property name="to" type="object" value="7"/></properties></object>`), "refers to object 7"},
		{shaped(`<object><polygon points="0,0 9,9 9,0 0,9"/></object>`), `tile 1 of "sheet" is a solid polygon that crosses itself, so it collides as its bounding box`},
		{shaped(`<object width="3" height="3"><ellipse/></object>`), "solid ellipse"},
	} {
		m, problems := files{"m": c.text}.load()
		if len(problems) != 1 || !strings.Contains(problems.String(), c.want) || (m == nil) != problems.HasErrors() {
			t.Errorf("%s\ngot %vwant only %s", c.text, problems, c.want)
		}
	}
}

func TestAProblemNamesTheFileItIsIn(t *testing.T) {
	_, problems := files{"m": tmx("", `<tileset firstgid="1" source="a.tsx"/>`), "a.tsx": "<tileset>\n <image source='gone.png'/></tileset>"}.load()
	same(t, "problems", problems.String(), "assets/maps/a.tsx:2:16: error: the image \"assets/maps/gone.png\" does not exist\n")
}

func TestLimits(t *testing.T) {
	chunks := func(x, y int) string {
		return tmx(`infinite="1"`, fmt.Sprintf(`<layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">0</chunk><chunk x="%d" y="%d" width="1" height="1">0</chunk></data></layer>`, x, y))
	}
	sized := func(w, h int) string {
		return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="1" tileheight="1"/>`, w, h)
	}
	half := jsonLayer(false, "zstd", image.Rect(0, 0, 4000, 2000), make([]uint32, maxCells/2))
	picture := tmx("", `<imagelayer><image source="i.png"/></imagelayer>`)
	pixels := tmx("", `<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="i.png"/></tileset>`)
	for _, c := range []struct {
		under, over files
		limit       string
	}{
		{files{"m": sized(4000, 4000)}, files{"m": sized(maxCells+1, 1)}, "16 million"},
		{files{"m": chunks(3999, 3999)}, files{"m": chunks(4000, 3999)}, "16 million"},
		{files{"m": chunks(-9, -9)}, files{"m": chunks(-999_999_999, 999_999_999)}, "16 million"},
		{files{"m": tmj(false, half+","+half)}, files{"m": tmj(false, half+","+half+","+jsonLayer(false, "csv", image.Rect(0, 0, 1, 1), []uint32{0}))}, "16 million"},
		{files{"m": picture, "i.png": pngOf(8192, 1)}, files{"m": picture, "i.png": pngOf(1, 8193)}, "8,192"},
		{files{"m": pixels, "i.png": pngOf(2000, 1000)}, files{"m": pixels, "i.png": pngOf(2000, 1001)}, "2 million"},
		{files{"m": sized(1, 1)}, files{"m": sized(1, 1) + strings.Repeat(" ", source.MaxText)}, "32 MiB"},
	} {
		c.under.clean(t)
		if m, problems := c.over.load(); m != nil || len(problems) != 1 || !strings.Contains(problems.String(), c.limit) {
			t.Errorf("got %v, want the limit of %s", problems, c.limit)
		}
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestABombIsNotInflated(t *testing.T) {
	for _, compression := range compressions[1:] {
		f := files{"m": tmj(false, jsonLayer(false, compression, image.Rect(0, 0, 3, 2), make([]uint32, 8<<20)))}
		var problems source.Problems
		if size := allocated(func() { _, problems = f.load() }); size > 4<<20 || !strings.Contains(problems.String(), "more than its 3 by 2") {
			t.Errorf("%s took %d bytes and gave %v", compression, size, problems)
		}
	}
}

func TestAnArrayTakesLittleMemoryACell(t *testing.T) {
	const cells = 1_000_000
	text := tmj(false, jsonLayer(false, "csv", image.Rect(0, 0, 1000, 1000), slices.Repeat([]uint32{1}, cells)))
	if size := allocated(func() { clean(t, text) }); size > 40*cells {
		t.Errorf("took %d bytes a cell", size/cells)
	}
}

func FuzzLoad(f *testing.F) {
	for _, infinite := range []bool{false, true} {
		for _, text := range everyEncoding(infinite, image.Rect(0, 0, 3, 2)) {
			f.Add(text, "")
		}
	}
	for _, project := range templated {
		f.Add(project["m"], project["t/coin"])
	}
	f.Add(solidsMap, "")
	f.Add(sceneryMap, "")
	f.Fuzz(func(t *testing.T, text, template string) {
		project := files{"m": text, "t/coin": template, "set": templated[0]["set"]}
		m, problems := project.load()
		if (m == nil) != problems.HasErrors() {
			t.Fatalf("got the map %v with %v", m, problems)
		}
		painted, err := PaintCells(mapPath, []byte(text), 0, []Cell{{1, 1, 0}})
		if m == nil {
			return
		}
		for i := range m.Layers {
			m.Quads(i, geom.XYWH(-50, -50, 200, 200), 12345, nil)
		}
		m.Solids(everywhere, nil)
		m.Blocked(1, 1)
		project["m"] = string(painted)
		if err == nil {
			m, problems = project.load()
			if m == nil || m.GID(0, 1, 1) != 0 {
				t.Fatalf("erasing gave %s\n%v", painted, problems)
			}
		}
	})
}
