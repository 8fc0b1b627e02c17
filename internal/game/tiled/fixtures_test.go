package tiled

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

const mapPath = "assets/maps/m"

var (
	everywhere   = geom.XYWH(-1e300, -1e300, 2e300, 2e300)
	sheetImage   = pngOf(32, 32)
	compressions = []string{"", "gzip", "zlib", "zstd"}
	encodings    = []encoding.Encoding{
		encoding.Nop, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
)

func pngOf(w, h int) string {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, w, h))); err != nil {
		panic(err)
	}
	return data.String()
}

// files are named from the map's folder. There is always a sheet.png of 32 by 32.
type files map[string]string

func (f files) read(path string) ([]byte, error) {
	name := strings.TrimPrefix(path, "assets/maps/")
	if text, ok := f[name]; ok {
		return []byte(text), nil
	}
	if name == "sheet.png" {
		return []byte(sheetImage), nil
	}
	return nil, fs.ErrNotExist
}

func (f files) load() (*Map, source.Problems) { return Load(mapPath, f.read) }

func (f files) clean(t testing.TB) *Map {
	t.Helper()
	m, problems := f.load()
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return m
}

func clean(t testing.TB, text string) *Map {
	t.Helper()
	return files{"m": text}.clean(t)
}

// sheet is a tileset of four tiles of 16 by 16, with no "columns", as in old files.
func sheet(inside string) string {
	return `<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/>` + inside + `</tileset>`
}

func tmx(attributes, inside string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" ` + attributes + ">\n" + inside + "\n</map>\n"
}

func tmj(infinite bool, layers string) string {
	return fmt.Sprintf(`{"type":"map", "orientation":"orthogonal", "width":3, "height":2, "tilewidth":16, "tileheight":16, "infinite":%t,
"tilesets":[{"firstgid":1, "name":"é", "tilewidth":16, "tileheight":16, "image":"sheet.png"}], "layers":[
%s]}
`, infinite, layers)
}

// row is a tile layer one cell high.
func row(attributes, inside string, gids ...uint32) string {
	return fmt.Sprintf(`<layer name="row" width="%d" height="1" %s>%s<data encoding="csv">%s</data></layer>`, len(gids), attributes, inside, csv(gids))
}

func says(name string, value bool) string {
	return fmt.Sprintf(`<properties><property name=%q type="bool" value="%t"/></properties>`, name, value)
}

func csv(gids []uint32) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",")
}

func packed(gids []uint32, compression string) string {
	text, err := encodeBase64(gids, compression)
	if err != nil {
		panic(err)
	}
	return text
}

// jsonLayer is a finite layer or one chunk. The compression "csv" makes an array.
func jsonLayer(infinite bool, compression string, area image.Rectangle, gids []uint32) string {
	head, data := `"name":"é", "type":"tilelayer", `, "["+csv(gids)+"]"
	if compression != "csv" {
		head, data = head+fmt.Sprintf(`"encoding":"base64", "compression":%q, `, compression), `"`+strings.ReplaceAll(packed(gids, compression), "/", `\/`)+`"`
	}
	block := fmt.Sprintf(`"data":%s, "width":%d, "height":%d`, data, area.Dx(), area.Dy())
	if infinite {
		block = fmt.Sprintf(`"chunks":[{%s, "x":%d, "y":%d}]`, block, area.Min.X, area.Min.Y)
	}
	return "{" + head + block + "}"
}

func gidsIn(m *Map, layer int, area image.Rectangle) (gids []uint32) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			gids = append(gids, m.GID(layer, x, y))
		}
	}
	return gids
}

func boxes(quads []Quad) (all []geom.Rect) {
	for _, q := range quads {
		all = append(all, geom.Bounds(q.Corners[:]...))
	}
	return all
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
