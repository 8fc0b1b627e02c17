package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A rawObject is an object's fields merged with its template's, before it is placed in a layer.
type rawObject struct {
	Object
	origin   geom.Vec2 // what it rotates about
	degrees  float64
	hidden   bool
	opacity  float64
	tile     *tile
	flips    uint32
	shape    string      // "" for a rectangle
	points   []geom.Vec2 // of a polygon or polyline, from origin
	solidity solidity
}

func (l *loader) rawObject(d *document, v *source.Value, sets tileRanges) rawObject {
	o := rawObject{opacity: 1}
	if d == l.document && v.Get("template") != nil {
		o = *l.template(v)
	} else if template := v.Get("template"); template != nil {
		d.Warnf(template.Pos, "a template is supported only in the map's own file; detach this object from it")
	}
	o.ID, o.Pos = d.integer(v, "id", 0, 0), v.Pos
	o.Name, o.Class = cmp.Or(d.string(v, "name"), o.Name), cmp.Or(d.class(v), o.Class)
	o.origin, o.Size = d.vec(v, "x", "y", geom.Vec2{}), d.vec(v, "width", "height", o.Size)
	o.degrees, o.opacity = d.number(v, "rotation", o.degrees), d.fraction(v, "opacity", o.opacity)
	o.hidden = !d.bool(v, "visible", !o.hidden)
	own := d.properties(v)
	withinLimit := l.reserveParts(d, v.Pos, len(o.Properties))
	if withinLimit {
		o.Properties = merge(o.Properties, own, v.Pos)
	}
	o.solidity = d.solidity(d.class(v), own).withDefaults(o.solidity)
	if gid := d.Number(v.Get("gid"), `"gid"`, 0); gid < 0 || gid > math.MaxUint32 || gid != math.Trunc(gid) {
		d.Errorf(v.Get("gid").Pos, "%.30s is not a tile number", v.Get("gid"))
	} else if id := uint32(gid) & idBits; id != 0 {
		var unreported bool
		o.tile, unreported = sets.find(id)
		if o.tile == nil && unreported {
			d.Errorf(v.Get("gid").Pos, "the object shows tile %d, but no tileset has that tile", id)
		}
		o.flips = uint32(gid) &^ idBits
	}
	for _, shape := range [...]string{"ellipse", "capsule", "point", "text", "polygon", "polyline"} {
		if given := v.Get(shape); given != nil && (given.Bool || !given.Is(source.Bool)) {
			o.shape, o.points = shape, nil
			if shape == "polygon" || shape == "polyline" {
				for _, point := range d.objects(v, shape) {
					o.points = append(o.points, d.vec(point, "x", "y", geom.Vec2{}))
				}
			}
		}
	}
	withinLimit = l.reserveParts(d, v.Pos, len(o.points))
	if !withinLimit {
		o.points = nil
	}
	return o
}

func (l *loader) template(instance *source.Value) *rawObject {
	file := l.path(instance, "template")
	if known := l.templates[file]; known != nil {
		return known
	}
	o := &rawObject{}
	l.templates[file] = o
	if file == "" {
		return o
	}
	d := l.open(l.document, instance.Get("template").Pos, file, "template")
	if d == nil {
		return o
	}
	var sets tileRanges
	if set := d.root.Get("tileset"); d.Map(set, `"tileset"`) != nil {
		sets = l.tileRanges(d, []*source.Value{set})
	}
	object := d.Require(d.root, "a template", "object")
	d.Map(object, `"object"`)
	if object != nil {
		*o = l.rawObject(d, object, sets)
	}
	return o
}

// toLayer converts a point from the object's coordinates to its layer's.
func (o *rawObject) toLayer(p geom.Vec2) geom.Vec2 {
	sin, cos := fmath.Sincos(o.degrees * math.Pi / 180)
	if o.axisAligned() {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return o.origin.Add(geom.V(p.Dot(geom.V(cos, -sin)), p.Dot(geom.V(sin, cos))))
}

func (o *rawObject) axisAligned() bool { return math.Mod(o.degrees, 90) == 0 }

// boundsInLayer returns the bounding box of the object's points, in its layer's coordinates.
func (o *rawObject) boundsInLayer(points ...geom.Vec2) geom.Rect {
	box := geom.Bounds(o.toLayer(points[0]))
	for _, p := range points[1:] {
		box = box.Union(geom.Bounds(o.toLayer(p)))
	}
	return box
}

// outline returns the corners of an object that is not a tile, in its own coordinates.
func (o *rawObject) outline() []geom.Vec2 {
	if len(o.points) > 0 {
		return o.points
	}
	corners := cornersOf(geom.Rect{Max: o.Size})
	return corners[:]
}

func (o *rawObject) label() string { return "object " + strconv.Itoa(o.ID) }

func (l *loader) objectLayer(v *source.Value, layer *Layer) {
	for _, entry := range l.objects(v, "objects") {
		o := l.rawObject(l.document, entry, l.sets)
		var box geom.Rect
		if o.tile != nil {
			box = l.tileObject(&o, layer)
		} else {
			box = l.shapeObject(&o, layer)
		}
		o.Center, o.Size = o.toLayer(box.Center()).Add(layer.Offset), box.Size()
		o.Rotation, o.Layer = o.degrees*math.Pi/180, len(l.m.Layers)
		l.m.Objects = append(l.m.Objects, o.Object)
	}
	if l.choice(v, "draworder", "topdown", "index") == "topdown" {
		slices.SortStableFunc(layer.sprites, func(a, b sprite) int { return cmp.Compare(a.y, b.y) })
	}
	layer.boundRuns()
}

// shapeObject returns the object's box in its own coordinates.
func (l *loader) shapeObject(o *rawObject, layer *Layer) geom.Rect {
	if o.shape == "text" && o.Class == "" && !o.hidden && layer.Visible {
		l.warnOnce("text", o.Pos, "%s is text, and a map's text objects are not drawn; use an entity with a text component", o.label())
	}
	// A point on a solid layer is a marker, not a mistake.
	if all := o.solidity.inside(layer.solidity); all.isSolid() && (o.shape != "point" || o.solidity.isSolid()) {
		for _, solid := range l.solidsOf(l.document, o, o.label()) {
			l.addSolid(Solid{solid.Box.Move(layer.Offset), all.oneWay == yes, solid.Polygon})
		}
	}
	return geom.Bounds(o.outline()...)
}

// tileObject returns the box of the object's picture in its own coordinates.
func (l *loader) tileObject(o *rawObject, layer *Layer) geom.Rect {
	t := o.tile
	size := geom.V(cmp.Or(o.Size.X, t.size().X), cmp.Or(o.Size.Y, t.size().Y))
	p := t.place(geom.V(0, 1).Sub(t.set.anchor).Mul(size), size, o.flips)
	o.FlipX, o.FlipY, o.Class = o.flips&FlipX != 0, o.flips&FlipY != 0, cmp.Or(o.Class, t.class)
	withinLimit := l.reserveParts(l.document, o.Pos, len(t.properties)+len(t.shapes))
	if !withinLimit {
		return p.box
	}
	o.Properties = merge(t.properties, o.Properties, o.Pos)
	l.addTileObjectSolids(o, p, layer)
	if !o.hidden {
		s := sprite{tile: t, y: o.origin.Y, alpha: channel(float64(layer.tint.A) / 255 * o.opacity), object: len(l.m.Objects)}
		for i, corner := range p.corners() {
			s.corners[i] = o.toLayer(corner)
		}
		s.bounds = geom.Bounds(s.corners[:]...)
		layer.sprites = append(layer.sprites, s)
	}
	return geom.Bounds(p.box.Min, p.box.Max)
}

// addSolid records a solid of the object that is about to be added.
func (l *loader) addSolid(s Solid) {
	l.solids = append(l.solids, solidNode{Solid: s, object: len(l.m.Objects)})
}

// nameObjects gives each object its entity name, and puts those names in the
// properties that refer to objects.
func (l *loader) nameObjects() {
	objects := l.m.Objects
	named, lastID := map[string]int{}, 0
	for _, o := range objects {
		named[o.Name]++
		lastID = max(lastID, o.ID)
	}
	names := map[int]string{}
	for i := range objects {
		o := &objects[i]
		// Old files have no ids, and merged ones may repeat them.
		if o.ID == 0 || names[o.ID] != "" {
			lastID++
			o.ID = lastID
		}
		o.entityName = o.Name
		if o.Name == "" || named[o.Name] > 1 {
			o.entityName = fmt.Sprintf("%.100s %d", cmp.Or(o.Name, o.Class, "object"), o.ID)
			for named[o.entityName] == 1 {
				o.entityName += "'"
			}
		}
		names[o.ID] = o.entityName
	}
	for i := range objects {
		for j := range objects[i].Properties {
			f := &objects[i].Properties[j]
			if f.Value.Kind == reference {
				objects[i].references = append(objects[i].references, j)
			}
			f.Value = l.resolveReferences(f.Value, f.Pos, names)
		}
	}
}
