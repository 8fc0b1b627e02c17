package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

const (
	maxImageSide = 8192
	// maxParts limits tileset tiles, properties and collision shapes together,
	// since a small file can make very many through its images and templates.
	maxParts = 2_000_000
)

// A loader builds a Map from a document and the files that it names.
type loader struct {
	*document
	m         *Map
	read      func(path string) ([]byte, error)
	documents []*document
	images    map[string]image.Point // zero for one that cannot be read
	tilesets  map[string]*tileset
	templates map[string]*rawObject
	sets      tileRanges
	cellCount cellCount
	parts     int
	solids    []solidNode
}

// Load reads the map at a project path. The Map is nil if any problem is an
// error. Every tileset, template and image goes through read, once.
func Load(path string, read func(path string) ([]byte, error)) (*Map, source.Problems) {
	data, err := read(path)
	if err != nil {
		return nil, source.Problems{{File: path, Text: "the map " + unreadable(err)}}
	}
	l := loader{
		document:  parse(path, data, "map"),
		read:      read,
		images:    map[string]image.Point{},
		tilesets:  map[string]*tileset{},
		templates: map[string]*rawObject{},
	}
	l.documents = []*document{l.document}
	if l.root != nil {
		l.load()
	}
	var problems source.Problems
	for _, d := range l.documents {
		problems = append(problems, d.Problems...)
	}
	problems = problems.Sorted()
	if problems.HasErrors() {
		return nil, problems
	}
	return l.m, problems
}

func (l *loader) load() {
	root := l.root
	if root.Get("layers") == nil && root.Get("orientation") == nil {
		l.Errorf(root.Pos, `this is not a Tiled map: it has no "orientation" and no layers`)
		return
	}
	if orientation := l.string(root, "orientation"); orientation != "" && orientation != "orthogonal" {
		l.Errorf(root.Get("orientation").Pos, "%.40q maps are not supported, only orthogonal ones", orientation)
		return
	}
	order := l.choice(root, "renderorder", "right-down", "right-up", "left-down", "left-up")
	m := &Map{
		TileSize:       vec(image.Pt(l.requiredInteger(root, "a map", "tilewidth", 1), l.requiredInteger(root, "a map", "tileheight", 1))),
		Background:     l.color(root, "backgroundcolor", color.NRGBA{}),
		Infinite:       l.bool(root, "infinite", false),
		Paintable:      l.isJSON,
		parallaxOrigin: l.vec(root, "parallaxoriginx", "parallaxoriginy", geom.Vec2{}),
		leftward:       strings.HasPrefix(order, "left"),
		upward:         strings.HasSuffix(order, "up"),
		tiles:          []*tile{nil},
		indexOfTile:    map[uint32]uint32{},
	}
	l.m = m
	cells := image.Rect(0, 0, l.requiredInteger(root, "a map", "width", 0), l.requiredInteger(root, "a map", "height", 0))
	if !m.Infinite && cellsIn(cells) > maxCells {
		l.Errorf(root.Get("width").Pos, "the map is %d by %d, over the limit of 16 million cells", cells.Dx(), cells.Dy())
		return
	}
	l.sets = l.tileRanges(l.document, l.objects(root, "tilesets"))
	m.sets, m.Tilesets = l.sets, l.palette()
	l.layers(root, layerStyle{parallax: geom.V(1, 1), tint: [4]float64{1, 1, 1, 1}})
	l.nameObjects()
	if m.Infinite {
		cells = m.usedCells(cells)
	}
	m.Bounds = geom.Rect{Min: vec(cells.Min).Mul(m.TileSize), Max: vec(cells.Max).Mul(m.TileSize)}
	m.objectSolids = newSolidTree(l.solids)
	m.Images = slices.Sorted(maps.Keys(l.images))
}

// usedCells returns the bounding box of the cells that hold a tile. If none
// does, it returns fallback, unless that is over the limit.
func (m *Map) usedCells(fallback image.Rectangle) image.Rectangle {
	var filled image.Rectangle
	for i := range m.Layers {
		l := &m.Layers[i]
		for y := l.extent.Min.Y; y < l.extent.Max.Y; y++ {
			for x, cell := range l.row(y) {
				if at := image.Pt(l.extent.Min.X+x, y); cell != 0 && !at.In(filled) {
					filled = filled.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
				}
			}
		}
	}
	if filled.Empty() && cellsIn(fallback) <= maxCells {
		return fallback
	}
	return filled
}

// reserveParts adds n to the count of parts, and reports whether the map is still within maxParts.
func (l *loader) reserveParts(d *document, at source.Pos, n int) bool {
	within := l.parts <= maxParts
	l.parts = min(l.parts+n, maxParts+1)
	if within && l.parts > maxParts {
		d.Errorf(at, "the map's tileset tiles, and its objects' properties and collision shapes, are together over the limit of 2 million")
	}
	return l.parts <= maxParts
}

// open parses a file that the document from refers to at a position. On an
// error it reports a problem and returns nil.
func (l *loader) open(from *document, at source.Pos, file, kind string) *document {
	data, err := l.read(file)
	if err != nil {
		from.Errorf(at, "the %s %q %s", kind, file, unreadable(err))
		return nil
	}
	d := parse(file, data, kind)
	l.documents = append(l.documents, d)
	if d.root == nil {
		return nil
	}
	return d
}

func unreadable(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "does not exist"
	}
	return "cannot be read: " + err.Error()
}

// picture returns the whole image that owner names. Its Source is empty if
// there is none or it cannot be read.
func (l *loader) picture(d *document, owner *source.Value) Tile {
	if embedded := owner.Get("imagedata"); embedded != nil {
		d.Errorf(embedded.Pos, "an image embedded in the file is not supported; save it as a PNG file")
	}
	if d.string(owner, "image") == "" {
		return Tile{}
	}
	file := d.path(owner, "image")
	size, known := l.images[file]
	if !known && file != "" {
		var err error
		size, err = l.readImageSize(file)
		if err != nil {
			d.Errorf(owner.Get("image").Pos, "%v", err)
		}
		l.images[file] = size
	}
	return Tile{Image: file, Transparent: d.color(owner, "transparentcolor", color.NRGBA{}), Source: image.Rectangle{Max: size}}
}

func (l *loader) readImageSize(file string) (image.Point, error) {
	data, err := l.read(file)
	if err != nil {
		return image.Point{}, fmt.Errorf("the image %q %s", file, unreadable(err))
	}
	return imageSize(file, data)
}

func imageSize(file string, data []byte) (image.Point, error) {
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		header, err = jpeg.DecodeConfig(bytes.NewReader(data))
	}
	switch {
	case err != nil || min(header.Width, header.Height) < 1:
		return image.Point{}, fmt.Errorf("the image %q is damaged, or is neither PNG nor JPEG", file)
	case max(header.Width, header.Height) > maxImageSide:
		return image.Point{}, fmt.Errorf("the image %q is %d by %d, over the limit of 8,192 pixels a side", file, header.Width, header.Height)
	}
	return image.Pt(header.Width, header.Height), nil
}
