package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strings"

	"github.com/klauspost/compress/zstd"

	"pinwheel/internal/fmath"
	"pinwheel/internal/source"
)

// maxCells is the most cells in a map, over all its tile layers.
const maxCells = 16_000_000

// A grid is a tile layer before its cells are decoded. A finite layer is a single chunk.
type grid struct {
	layer       *source.Value
	name        string
	base64      bool
	compression string
	chunks      []chunk
	extent      image.Rectangle
}

type chunk struct {
	area image.Rectangle
	data *source.Value
}

func (d *document) grid(layer *source.Value, infinite bool) grid {
	g := grid{
		layer:       layer,
		name:        d.string(layer, "name"),
		base64:      d.choice(layer, "encoding", "csv", "base64") == "base64",
		compression: d.choice(layer, "compression", "none", "gzip", "zlib", "zstd"),
	}
	parts, what := d.objects(layer, "chunks"), "a chunk"
	if data := layer.Get("data"); len(parts) == 0 && (!infinite || data != nil && len(bytes.TrimSpace(d.cellText(data))) > 0) {
		parts, what = []*source.Value{layer}, "a tile layer"
	}
	for _, part := range parts {
		c := chunk{data: d.Require(part, what, "data")}
		if part != layer {
			c.area.Min = image.Pt(d.integer(part, "x", -maxNumber, 0), d.integer(part, "y", -maxNumber, 0))
		}
		c.area.Max = c.area.Min.Add(image.Pt(d.requiredInteger(part, what, "width", 1), d.requiredInteger(part, what, "height", 1)))
		g.chunks = append(g.chunks, c)
		g.extent = g.extent.Union(c.area)
	}
	return g
}

// A cellCount counts cells against maxCells, before any is decoded.
type cellCount struct {
	cells  float64
	extent image.Rectangle
}

// add counts a layer, and fails if the map is then over the limit. Gaps between
// chunks count because they take memory, and overlaps because they take time.
func (c *cellCount) add(g grid) error {
	written := 0.0
	for _, part := range g.chunks {
		written += cellsIn(part.area)
	}
	c.cells, c.extent = c.cells+max(written, cellsIn(g.extent)), c.extent.Union(g.extent)
	if cells := max(c.cells, cellsIn(c.extent)); cells > maxCells {
		return fmt.Errorf("with the layer %q the map has %.0f cells, over the limit of 16 million; every tile layer counts, and so does the space between chunks", g.name, cells)
	}
	return nil
}

func cellsIn(r image.Rectangle) float64 {
	size := vec(r.Max).Sub(vec(r.Min))
	return fmath.Mul(size.X, size.Y)
}

// cellText is the inside of a JSON array, or else the text of data.
func (d *document) cellText(data *source.Value) []byte {
	if inside, ok := d.arrays[data.Pos]; ok {
		return d.text[inside.start:inside.end]
	}
	return []byte(data.Text)
}

// gids decodes a chunk, row by row, or reports an error and returns nil.
// The chunk must have been counted against maxCells.
func (d *document) gids(g grid, c chunk) []uint32 {
	var gids []uint32
	var err error
	at, want := c.data.Pos, c.area.Dx()*c.area.Dy()
	switch {
	case c.data.Is(source.String) && g.base64:
		gids, err = decodeBase64(c.data.Text, g.compression, want)
	case c.data.Is(source.String) && !d.isJSON, c.data.Is(source.List) && len(c.data.Items) == 0:
		text, offset := d.cellText(c.data), 0
		gids, offset, err = decodeCSV(text, want)
		if err != nil {
			within := (&source.Locator{Text: text}).At(offset)
			if within.Line == 1 {
				within.Col += at.Col - 1
				if d.isJSON {
					within.Col++ // for the bracket
				}
			}
			at = source.Pos{Line: at.Line + within.Line - 1, Col: within.Col}
		}
	default:
		err = errors.New(`its "data" must be a list of tile numbers, or text with the "encoding" base64`)
	}
	switch {
	case err != nil:
		d.Errorf(at, "the layer %q cannot be read: %v", g.name, err)
	case len(gids) > want:
		d.Errorf(at, "the layer %q has data for more than its %d by %d cells", g.name, c.area.Dx(), c.area.Dy())
	case len(gids) < want:
		d.Errorf(at, "the layer %q has data for only %d of its %d by %d cells", g.name, len(gids), c.area.Dx(), c.area.Dy())
	default:
		return gids
	}
	return nil
}

// decodeCSV decodes at most want+1 cells. With an error it returns the offset of the bad number.
func decodeCSV(text []byte, want int) ([]uint32, int, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, 0, nil
	}
	gids := make([]uint32, 0, min(want, len(text)))
	for number := range csvSpans(text) {
		digits := text[number.start:number.end]
		var gid uint64
		valid := len(digits) > 0 && len(digits) <= 10
		for _, digit := range digits {
			gid, valid = gid*10+uint64(digit-'0'), valid && digit-'0' <= 9
		}
		if !valid || gid > math.MaxUint32 {
			return nil, number.start, fmt.Errorf("%.20q is not a tile number", digits)
		}
		gids = append(gids, uint32(gid))
		if len(gids) > want {
			break
		}
	}
	return gids, 0, nil
}

// csvSpans yields what lies between commas, without the space around it.
func csvSpans(text []byte) func(yield func(span) bool) {
	return func(yield func(span) bool) {
		for start, comma := 0, 0; comma <= len(text); comma++ {
			if comma < len(text) && text[comma] != ',' {
				continue
			}
			end := comma
			for start < end && text[start] <= ' ' {
				start++
			}
			for start < end && text[end-1] <= ' ' {
				end--
			}
			if !yield(span{start, end}) {
				return
			}
			start = comma + 1
		}
	}
}

// decodeBase64 decompresses at most want+1 cells, however many the data holds.
func decodeBase64(text, compression string, want int) ([]uint32, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, errors.New("its data is not base64")
	}
	data, err = inflate(data, compression, 4*(want+1))
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged: %w", compression, err)
	}
	if len(data)%4 != 0 {
		return nil, errors.New("its data ends in the middle of a cell")
	}
	gids := make([]uint32, len(data)/4)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return gids, nil
}

// inflate decompresses at most limit bytes. If it returns that many, their content is unspecified.
func inflate(packed []byte, compression string, limit int) ([]byte, error) {
	var stream io.Reader
	var err error
	switch compression {
	case "gzip":
		stream, err = gzip.NewReader(bytes.NewReader(packed))
	case "zlib":
		stream, err = zlib.NewReader(bytes.NewReader(packed))
	case "zstd":
		return inflateZstd(packed, limit)
	default:
		return packed, nil
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(limit)))
}

// inflateZstd decodes in one go, because a stream allocates whatever window its header asks for.
func inflateZstd(packed []byte, limit int) ([]byte, error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	room := make([]byte, limit)
	data, err := decoder.DecodeAll(packed, room[:0])
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return room, nil
	}
	return data, err
}

func encodeBase64(gids []uint32, compression string) (string, error) {
	data := make([]byte, 0, 4*len(gids))
	for _, gid := range gids {
		data = binary.LittleEndian.AppendUint32(data, gid)
	}
	var packed bytes.Buffer
	var stream io.WriteCloser
	var err error
	switch compression {
	case "gzip":
		stream = gzip.NewWriter(&packed)
	case "zlib":
		stream = zlib.NewWriter(&packed)
	case "zstd":
		stream, err = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1))
		if err != nil {
			return "", err
		}
	default:
		return base64.StdEncoding.EncodeToString(data), nil
	}
	_, err = stream.Write(data)
	err = errors.Join(err, stream.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}
