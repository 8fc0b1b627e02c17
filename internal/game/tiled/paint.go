package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"pinwheel/internal/source"
)

// chunkSide is the size of a new chunk in a layer that has none, as in Tiled.
const chunkSide = 16

// A Cell is a place in a tile layer and the tile to put there. A GID of 0 erases.
type Cell struct {
	X, Y int
	GID  uint32
}

// PaintCells returns the JSON map in data with cells set, in the layer at that index
// in Map.Layers. All else in the file stays byte for byte, and an infinite map
// grows as needed. No tileset is read, so take each gid from Map.Tilesets.
func PaintCells(path string, data []byte, layer int, cells []Cell) ([]byte, error) {
	p, err := newPainter(path, data)
	if err != nil {
		return nil, err
	}
	if layer < 0 || layer >= len(p.grids) || p.grids[layer] == nil {
		return nil, fmt.Errorf("layer %d of %s is not a tile layer", layer, path)
	}
	return p.paint(p.grids[layer], cells)
}

// A painter collects edits to a JSON map's text.
type painter struct {
	*document
	data     []byte
	infinite bool
	grids    []*grid // by index in Map.Layers; nil for other kinds of layer
	edits    []edit
}

type edit struct {
	span
	text string
}

func newPainter(path string, data []byte) (*painter, error) {
	p := &painter{document: parse(path, data, "map"), data: data}
	if p.root != nil && !p.isJSON {
		return nil, fmt.Errorf("%s is XML, and only JSON maps can be painted; in Tiled, save it as .tmj", path)
	}
	p.infinite = p.bool(p.root, "infinite", false)
	p.findGrids(p.root)
	return p, p.err()
}

func (p *painter) err() error {
	if len(p.Problems) > 0 {
		return errors.New(p.Problems[0].String())
	}
	return nil
}

func (p *painter) findGrids(parent *source.Value) {
	for _, v := range p.objects(parent, "layers") {
		switch p.layerType(v) {
		case "group":
			p.findGrids(v)
		case "tilelayer":
			p.grids = append(p.grids, new(p.grid(v, p.infinite)))
		default:
			p.grids = append(p.grids, nil)
		}
	}
}

func (p *painter) paint(g *grid, cells []Cell) ([]byte, error) {
	old := len(g.chunks)
	if err := p.addMissingChunks(g, cells); err != nil {
		return nil, err
	}
	var added []string
	for i, part := range g.chunks {
		if !slices.ContainsFunc(cells, func(cell Cell) bool { return image.Pt(cell.X, cell.Y).In(part.area) }) {
			continue
		}
		before := make([]uint32, part.area.Dx()*part.area.Dy())
		if i < old {
			before = p.gids(*g, part)
			if before == nil {
				return nil, p.err()
			}
		}
		gids := slices.Clone(before)
		for _, cell := range cells {
			if image.Pt(cell.X, cell.Y).In(part.area) {
				gids[(cell.Y-part.area.Min.Y)*part.area.Dx()+cell.X-part.area.Min.X] = cell.GID
			}
		}
		var err error
		if i >= old {
			added = append(added, "")
			added[len(added)-1], err = g.chunkJSON(part.area, gids)
		} else if !slices.Equal(before, gids) {
			err = p.rewrite(g, part.data, before, gids)
		}
		if err != nil {
			return nil, err
		}
	}
	p.insertChunks(g, added)
	return p.result()
}

// addMissingChunks adds to g the chunks that cells need, and checks the limits.
func (p *painter) addMissingChunks(g *grid, cells []Cell) error {
	size := image.Pt(chunkSide, chunkSide)
	if len(g.chunks) > 0 {
		size = g.chunks[0].area.Size()
	}
	floor := func(x, step int) int { return x - (x%step+step)%step }
	for _, cell := range cells {
		at := image.Pt(cell.X, cell.Y)
		if cell.GID == 0 || slices.ContainsFunc(g.chunks, func(part chunk) bool { return at.In(part.area) }) {
			continue
		}
		// Some tools write an infinite map's layer as one block, which cannot grow.
		isBlock := len(g.chunks) > 0 && g.chunks[0].data != nil && g.chunks[0].data == g.layer.Get("data")
		if !p.infinite || isBlock || !at.In(image.Rectangle{}.Inset(-maxNumber/2)) {
			return fmt.Errorf("cell (%d, %d) is outside the layer %q of %s", at.X, at.Y, g.name, p.File)
		}
		corner := image.Pt(floor(at.X, size.X), floor(at.Y, size.Y))
		area := image.Rectangle{corner, corner.Add(size)}
		g.chunks = append(g.chunks, chunk{area: area})
		g.extent = g.extent.Union(area)
	}
	var count cellCount
	for _, g := range p.grids {
		if g != nil {
			if err := count.add(*g); err != nil {
				return fmt.Errorf("%s: %w", p.File, err)
			}
		}
	}
	return nil
}

func (p *painter) rewrite(g *grid, data *source.Value, before, gids []uint32) error {
	if data.Is(source.String) {
		start := p.offset(data.Pos) + 1
		text, err := encodeBase64(gids, g.compression)
		p.edits = append(p.edits, edit{span{start, start + bytes.IndexByte(p.text[start:], '"')}, text})
		return err
	}
	i, start := 0, p.arrays[data.Pos].start
	for number := range csvSpans(p.cellText(data)) {
		if gids[i] != before[i] {
			p.edits = append(p.edits, edit{span{start + number.start, start + number.end}, strconv.FormatUint(uint64(gids[i]), 10)})
		}
		i++
	}
	return nil
}

func (g *grid) chunkJSON(area image.Rectangle, gids []uint32) (string, error) {
	data := strings.ReplaceAll(fmt.Sprint(gids), " ", ", ")
	if g.base64 {
		text, err := encodeBase64(gids, g.compression)
		if err != nil {
			return "", err
		}
		data = `"` + text + `"`
	}
	return fmt.Sprintf(`{"data":%s, "height":%d, "width":%d, "x":%d, "y":%d}`, data, area.Dy(), area.Dx(), area.Min.X, area.Min.Y), nil
}

// insertChunks puts new chunks first, so that their empty cells hide no old chunk that they overlap.
func (p *painter) insertChunks(g *grid, chunks []string) {
	if len(chunks) == 0 {
		return
	}
	list := g.layer.Get("chunks")
	at := p.offset(cmp.Or(list, g.layer).Pos) + 1
	rest := p.text[at:]
	indent := string(rest[:len(rest)-len(bytes.TrimLeft(rest, " \t\r\n"))])
	text := strings.Join(chunks, ","+indent)
	switch {
	case list == nil:
		text = `"chunks":[` + text + "],"
	case len(list.Items) > 0:
		text += ","
	}
	p.edits = append(p.edits, edit{span{at, at}, indent + text})
}

// offset converts a position to a byte offset in the text.
func (p *painter) offset(at source.Pos) int {
	rest := p.text
	for range at.Line - 1 {
		rest = rest[bytes.IndexByte(rest, '\n')+1:]
	}
	for range at.Col - 1 {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return len(p.text) - len(rest)
}

// result returns the edited file, in the encoding that it came in.
func (p *painter) result() ([]byte, error) {
	slices.SortFunc(p.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	text, done := make([]byte, 0, len(p.text)), 0
	for _, e := range p.edits {
		text = append(append(text, p.text[done:e.start]...), e.text...)
		done = e.end
	}
	text = append(text, p.text[done:]...)
	var err error
	switch {
	case bytes.HasPrefix(p.data, []byte("\xff\xfe")):
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(p.data, []byte("\xfe\xff")):
		text, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(p.data, []byte("\xef\xbb\xbf")):
		text, err = unicode.UTF8BOM.NewEncoder().Bytes(text)
	}
	if len(text) > source.MaxText {
		return nil, fmt.Errorf("%s: %w", p.File, source.ErrTooLarge)
	}
	return text, err
}
