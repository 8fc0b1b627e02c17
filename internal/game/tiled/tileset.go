package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"sort"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

type tileset struct {
	name                  string
	broken                bool // it has errors, so its missing tiles need no error of their own
	fitsGrid, keepsAspect bool
	offset                geom.Vec2
	anchor                geom.Vec2 // where a tile object's x and y are, as a fraction of it
	columns               int
	sheet                 []Tile        // the pictures of a tileset that is one image, by id
	tiles                 map[int]*tile // by id; a sheet's plain tiles are left out
}

// peek returns nil if the tileset has no such id. It changes nothing, so a running game may call it.
func (s *tileset) peek(id int) *tile {
	if s.tiles[id] == nil && id < len(s.sheet) {
		return &tile{picture: s.sheet[id], set: s}
	}
	return s.tiles[id]
}

// tile is peek for a tile that is about to be filled in.
func (s *tileset) tile(id int) *tile {
	t := s.peek(id)
	if t != nil {
		s.tiles[id] = t
	}
	return t
}

// tileRanges is the tilesets of a map or a template, in order of their first gids.
type tileRanges []tileRange

type tileRange struct {
	first int
	at    source.Pos
	*tileset
}

// find returns the tile with a gid, or nil. unreported says that no error has
// yet explained why it would be missing.
func (ranges tileRanges) find(gid uint32) (t *tile, unreported bool) {
	id := int(gid & idBits)
	i := sort.Search(len(ranges), func(i int) bool { return ranges[i].first > id }) - 1
	if i < 0 {
		return nil, true
	}
	return ranges[i].peek(id - ranges[i].first), !ranges[i].broken
}

func (l *loader) tileRanges(d *document, list []*source.Value) tileRanges {
	var ranges tileRanges
	for _, v := range list {
		r := tileRange{first: d.requiredInteger(v, "a tileset", "firstgid", 1), at: v.Pos}
		if v.Get("source") == nil {
			r.tileset = l.tileset(d, v)
		} else {
			r.tileset = l.externalTileset(d, v)
		}
		ranges = append(ranges, r)
	}
	slices.SortStableFunc(ranges, func(a, b tileRange) int { return cmp.Compare(a.first, b.first) })
	return ranges
}

func (l *loader) externalTileset(from *document, v *source.Value) *tileset {
	file := from.path(v, "source")
	if l.tilesets[file] == nil {
		l.tilesets[file] = &tileset{broken: true}
		if file != "" {
			if d := l.open(from, v.Get("source").Pos, file, "tileset"); d != nil {
				l.tilesets[file] = l.tileset(d, d.root)
			}
		}
	}
	return l.tilesets[file]
}

func (l *loader) tileset(d *document, v *source.Value) *tileset {
	alignments := []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}
	s := &tileset{
		name:        d.string(v, "name"),
		fitsGrid:    d.choice(v, "tilerendersize", "tile", "grid") == "grid",
		keepsAspect: d.choice(v, "fillmode", "stretch", "preserve-aspect-fit") != "stretch",
		offset:      d.vec(v.Get("tileoffset"), "x", "y", geom.Vec2{}),
		anchor:      geom.V(0, 1),
		tiles:       map[int]*tile{},
	}
	if i := slices.Index(alignments, d.choice(v, "objectalignment", alignments...)) - 1; i >= 0 {
		s.anchor = vec(image.Pt(i%3, i/3)).Scale(0.5)
	}
	d.objects(v, "tileproperties") // only to refuse the old format that has them
	whole := l.picture(d, v)
	if d.string(v, "image") != "" || v.Get("imagedata") != nil {
		s.broken = whole.Source.Empty() || !l.sliceSheet(d, v, s, whole)
	}
	list := d.objects(v, "tiles")
	for _, entry := range list {
		l.readTile(d, entry, s)
	}
	for _, entry := range list {
		d.readAnimation(entry, s)
	}
	return s
}

// sliceSheet divides an image into tiles, and reports whether it could.
func (l *loader) sliceSheet(d *document, v *source.Value, s *tileset, whole Tile) bool {
	size := image.Pt(d.requiredInteger(v, "a tileset", "tilewidth", 1), d.requiredInteger(v, "a tileset", "tileheight", 1))
	margin, spacing := d.integer(v, "margin", 0, 0), d.integer(v, "spacing", 0, 0)
	fit := func(room, side int) int { return max(0, room-margin+spacing) / (side + spacing) }
	columns, rows := fit(whole.Source.Dx(), size.X), fit(whole.Source.Dy(), size.Y)
	// Maps number their tiles by the columns that were saved.
	s.columns = cmp.Or(d.integer(v, "columns", 0, 0), columns)
	switch {
	case columns*rows == 0:
		d.Errorf(v.Pos, "the image %q is too small for one tile of %d by %d", whole.Image, size.X, size.Y)
		return false
	case s.columns > columns:
		d.Errorf(v.Get("columns").Pos, "the tileset %q has %d columns, but its image now has room for only %d; open it in Tiled and save it", s.name, s.columns, columns)
		return false
	case s.columns < columns:
		d.Warnf(v.Get("columns").Pos, "the tileset %q has %d columns, but its image now has room for %d; open it in Tiled and save it to use them", s.name, s.columns, columns)
	}
	withinLimit := l.reserveParts(d, v.Pos, s.columns*rows)
	if !withinLimit {
		return false
	}
	s.sheet = make([]Tile, s.columns*rows)
	for id := range s.sheet {
		corner := image.Pt(margin+id%s.columns*(size.X+spacing), margin+id/s.columns*(size.Y+spacing))
		s.sheet[id] = whole
		s.sheet[id].Source = image.Rectangle{corner, corner.Add(size)}
	}
	return true
}

func (l *loader) readTile(d *document, v *source.Value, s *tileset) {
	id := d.requiredInteger(v, "a tile", "id", 0)
	picture := l.picture(d, v) // it reports problems even if the picture goes unused
	if s.sheet == nil && v.Get("image") != nil {
		whole := picture.Source
		corner := image.Pt(d.integer(v, "x", 0, 0), d.integer(v, "y", 0, 0))
		size := image.Pt(cmp.Or(d.integer(v, "width", 0, 0), whole.Dx()), cmp.Or(d.integer(v, "height", 0, 0), whole.Dy()))
		picture.Source = (image.Rectangle{corner, corner.Add(size)})
		switch {
		case whole.Empty():
			s.broken = s.broken || picture.Image != ""
		case !picture.Source.In(whole):
			s.broken = true
			d.Errorf(v.Pos, "tile %d of %q reaches outside its image, which is %d by %d", id, s.name, whole.Dx(), whole.Dy())
		default:
			s.tiles[id] = &tile{picture: picture, set: s}
		}
	}
	// Tiled keeps the entries of tiles that are gone since the image shrank.
	t := s.tile(id)
	if t == nil {
		return
	}
	t.class, t.properties = d.class(v), d.properties(v)
	t.solidity = d.solidity(t.class, t.properties)
	for _, object := range d.objects(v.Get("objectgroup"), "objects") {
		o := l.rawObject(d, object, nil)
		if o.shape == "point" || o.solidity.solid == no {
			continue
		}
		l.addShape(d, t, &o, fmt.Sprintf("a collision shape of tile %d of %.60q", id, s.name))
	}
}

func (d *document) readAnimation(v *source.Value, s *tileset) {
	id := d.integer(v, "id", 0, 0)
	var frames []frame
	var elapsed int64
	for _, f := range d.objects(v, "animation") {
		shownID := d.requiredInteger(f, "a frame", "tileid", 0)
		if shown := s.tile(shownID); shown != nil {
			elapsed += int64(d.requiredInteger(f, "a frame", "duration", 0))
			frames = append(frames, frame{shown.picture, elapsed})
		} else if !s.broken {
			d.Warnf(f.Pos, "the animation of tile %d skips tile %d, which %q does not have", id, shownID, s.name)
		}
	}
	if t := s.tile(id); t != nil {
		t.frames = frames
	}
}

// palette lists the tiles that a cell of this map can hold.
func (l *loader) palette() []Tileset {
	palettes := make([]Tileset, len(l.sets))
	listed := map[*tileset]bool{}
	for i, r := range l.sets {
		if listed[r.tileset] {
			withinLimit := l.reserveParts(l.document, r.at, len(r.sheet)+len(r.tiles))
			if !withinLimit {
				break
			}
		}
		listed[r.tileset] = true
		// A tileset that has grown since the map was saved runs into the next one's gids.
		end := int(idBits) + 1
		if i+1 < len(l.sets) {
			end = min(end, l.sets[i+1].first)
		}
		palettes[i] = Tileset{Name: r.name, Columns: r.columns}
		list := func(id int, picture Tile) {
			picture.GID = uint32(r.first + id)
			if r.first+id < end {
				palettes[i].Tiles = append(palettes[i].Tiles, picture)
			}
		}
		for id, picture := range r.sheet {
			list(id, picture)
		}
		if r.sheet == nil {
			for _, id := range slices.Sorted(maps.Keys(r.tiles)) {
				list(id, r.tiles[id].picture)
			}
		}
	}
	return palettes
}
