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

// PaintCells is the JSON map in data with cells set, in the layer at that index
// in Map.Layers. All else in the file stays byte for byte, and an infinite map
// grows as needed. No tileset is read, so take each gid from Map.Tilesets.
func PaintCells(path string, data []byte, layer int, cells []Cell) ([]byte, error) {
	c, err := openCanvas(path, data)
	if err != nil {
		return nil, err
	}
	if layer < 0 || layer >= len(c.grids) || c.grids[layer] == nil {
		return nil, fmt.Errorf("layer %d of %s is not a tile layer", layer, path)
	}
	return c.paint(c.grids[layer], cells)
}

// A canvas is a JSON map and the edits to make to its text.
type canvas struct {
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

func openCanvas(path string, data []byte) (*canvas, error) {
	c := &canvas{document: parse(path, data, "map"), data: data}
	if c.root != nil && !c.isJSON {
		return nil, fmt.Errorf("%s is XML, and only JSON maps can be painted; in Tiled, save it as .tmj", path)
	}
	c.infinite = c.flag(c.root, "infinite", false)
	c.findGrids(c.root)
	return c, c.err()
}

func (c *canvas) err() error {
	if len(c.Problems) > 0 {
		return errors.New(c.Problems[0].String())
	}
	return nil
}

func (c *canvas) findGrids(parent *source.Value) {
	for _, v := range c.objects(parent, "layers") {
		switch c.layerType(v) {
		case "group":
			c.findGrids(v)
		case "tilelayer":
			c.grids = append(c.grids, new(c.grid(v, c.infinite)))
		default:
			c.grids = append(c.grids, nil)
		}
	}
}

func (c *canvas) paint(g *grid, cells []Cell) ([]byte, error) {
	old := len(g.chunks)
	if err := c.makeRoom(g, cells); err != nil {
		return nil, err
	}
	var added []string
	for i, part := range g.chunks {
		if !slices.ContainsFunc(cells, func(cell Cell) bool { return image.Pt(cell.X, cell.Y).In(part.area) }) {
			continue
		}
		was := make([]uint32, part.area.Dx()*part.area.Dy())
		if i < old {
			if was = c.gids(*g, part); was == nil {
				return nil, c.err()
			}
		}
		gids := slices.Clone(was)
		for _, cell := range cells {
			if image.Pt(cell.X, cell.Y).In(part.area) {
				gids[(cell.Y-part.area.Min.Y)*part.area.Dx()+cell.X-part.area.Min.X] = cell.GID
			}
		}
		var err error
		if i >= old {
			added = append(added, "")
			added[len(added)-1], err = g.chunkJSON(part.area, gids)
		} else if !slices.Equal(was, gids) {
			err = c.rewrite(g, part.data, was, gids)
		}
		if err != nil {
			return nil, err
		}
	}
	c.insertChunks(g, added)
	return c.result()
}

// makeRoom adds to g the chunks that cells need, and checks the limits.
func (c *canvas) makeRoom(g *grid, cells []Cell) error {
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
		if !c.infinite || isBlock || !at.In(image.Rectangle{}.Inset(-maxNumber/2)) {
			return fmt.Errorf("cell (%d, %d) is outside the layer %q of %s", at.X, at.Y, g.name, c.File)
		}
		corner := image.Pt(floor(at.X, size.X), floor(at.Y, size.Y))
		area := image.Rectangle{corner, corner.Add(size)}
		g.chunks, g.extent = append(g.chunks, chunk{area: area}), g.extent.Union(area)
	}
	var count census
	for _, g := range c.grids {
		if g != nil {
			if err := count.admit(*g); err != nil {
				return fmt.Errorf("%s: %w", c.File, err)
			}
		}
	}
	return nil
}

func (c *canvas) rewrite(g *grid, data *source.Value, was, gids []uint32) error {
	if data.Is(source.String) {
		start := c.offset(data.Pos) + 1
		text, err := encodeBase64(gids, g.compression)
		c.edits = append(c.edits, edit{span{start, start + bytes.IndexByte(c.text[start:], '"')}, text})
		return err
	}
	i, start := 0, c.arrays[data.Pos].start
	for number := range csvSpans(c.cellText(data)) {
		if gids[i] != was[i] {
			c.edits = append(c.edits, edit{span{start + number.start, start + number.end}, strconv.FormatUint(uint64(gids[i]), 10)})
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
func (c *canvas) insertChunks(g *grid, chunks []string) {
	if len(chunks) == 0 {
		return
	}
	list := g.layer.Get("chunks")
	at := c.offset(cmp.Or(list, g.layer).Pos) + 1
	rest := c.text[at:]
	indent := string(rest[:len(rest)-len(bytes.TrimLeft(rest, " \t\r\n"))])
	text := strings.Join(chunks, ","+indent)
	switch {
	case list == nil:
		text = `"chunks":[` + text + "],"
	case len(list.Items) > 0:
		text += ","
	}
	c.edits = append(c.edits, edit{span{at, at}, indent + text})
}

// offset undoes a source.Locator.
func (c *canvas) offset(at source.Pos) int {
	rest := c.text
	for range at.Line - 1 {
		rest = rest[bytes.IndexByte(rest, '\n')+1:]
	}
	for range at.Col - 1 {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return len(c.text) - len(rest)
}

// result is the edited file, in the encoding that it came in.
func (c *canvas) result() ([]byte, error) {
	slices.SortFunc(c.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	text, done := make([]byte, 0, len(c.text)), 0
	for _, e := range c.edits {
		text, done = append(append(text, c.text[done:e.start]...), e.text...), e.end
	}
	text = append(text, c.text[done:]...)
	var err error
	switch {
	case bytes.HasPrefix(c.data, []byte("\xff\xfe")):
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(c.data, []byte("\xfe\xff")):
		text, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(c.data, []byte("\xef\xbb\xbf")):
		text, err = unicode.UTF8BOM.NewEncoder().Bytes(text)
	}
	if len(text) > source.MaxText {
		return nil, fmt.Errorf("%s: %w", c.File, source.ErrTooLarge)
	}
	return text, err
}
