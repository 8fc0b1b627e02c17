package world

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// Layout makes two passes over each outermost box. Measuring gives every entity
// a Widget of its natural size. Arranging stretches and places them, on whole pixels.

// maxWidgetSide bounds every length, so that sums stay finite. It also stands for unlimited room.
const maxWidgetSide = 1e6

// boxOwners lists the entities of each component that makes a box.
func (w *World) boxOwners() [6][]interp.Entity {
	return [...][]interp.Entity{w.boxes.owners, w.panels.owners, w.buttons.owners, w.bars.owners, w.sliders.owners, w.layouts.owners}
}

func (w *World) hasBox(e interp.Entity) bool {
	s := e.Slot()
	return w.boxes.at(s) != nil || w.panels.at(s) != nil || w.buttons.at(s) != nil || w.bars.at(s) != nil || w.sliders.at(s) != nil || w.layouts.at(s) != nil
}

func (w *World) boxOf(e interp.Entity) Box {
	if b := w.boxes.at(e.Slot()); b != nil {
		return *b
	}
	return defaultBox()
}

func (w *World) layOutInterface() {
	w.widgets.removeAllRows()
	for _, owners := range w.boxOwners() {
		for _, e := range owners {
			if w.Widget(e) == nil {
				w.layOutRoot(w.outermostBox(e))
			}
		}
	}
}

func (w *World) outermostBox(e interp.Entity) interp.Entity {
	for above := w.Parent(e); above != 0; above = w.Parent(above) {
		if w.hasBox(above) {
			e = above
		}
	}
	return e
}

func (w *World) layOutRoot(root interp.Entity) {
	box, view := w.boxOf(root), w.content.Settings.View
	point, anchored := AnchorPoint(w.Text(box.Anchor))
	inherited := Widget{Root: root, Layer: box.Layer, Opacity: 1, Fixed: box.Fixed || anchored}
	if s := w.sprites.at(root.Slot()); s != nil && w.boxes.at(root.Slot()) == nil {
		inherited.Layer, inherited.Fixed = s.Layer, s.Fixed
	}
	w.measure(root, inherited, view.X)
	w.fitTo(root, view)
	if anchored {
		g := w.Widget(root)
		g.Arranged = true
		w.setPosition(root, alignIn(geom.Rect{Max: view}, g.Size, point).Add(limitedToWidgetSize(box.Offset)))
	}
	w.arrangeChildren(root)
	w.placeDescendants(root)
}

func limitedToWidgetSize(v geom.Vec2) geom.Vec2 {
	return geom.Around(geom.Vec2{}, geom.V(maxWidgetSide, maxWidgetSide)).Clamp(v)
}

// alignIn returns the center of something of a size that shares a point, from 0 to 1 on each axis, with an area.
func alignIn(area geom.Rect, size, point geom.Vec2) geom.Vec2 {
	spare := area.Size().Sub(size).Mul(point)
	return area.Min.Add(geom.V(math.Floor(spare.X), math.Floor(spare.Y))).Add(size.Scale(0.5))
}

// measure makes the widgets of an entity and its descendants. Text wraps to stay within room.
func (w *World) measure(e interp.Entity, inherited Widget, room float64) {
	const disabledOpacity = 0.45
	box, g := w.boxOf(e), inherited
	given := limitedToWidgetSize(box.Size)
	g.Order = int32(len(w.widgets.rows)) - w.firstRowOf(g.Root)
	g.Padding = limitedToWidgetSize(box.Padding)
	g.Opacity *= min(1, box.Opacity)
	g.Boxed = g.Arranged || w.hasBox(e)
	if w.disabled(e) {
		g.Opacity *= disabledOpacity
	}
	if g.Padding == (geom.Vec2{}) && given.X == 0 && w.buttons.at(e.Slot()) != nil && w.texts.at(e.Slot()) != nil {
		g.Padding = buttonPadding()
	}
	if given.X > 0 {
		room = given.X
	} else {
		room += given.X
	}
	g.WrapWidth = max(1, room-g.Padding.X-g.Padding.X)
	w.widgets.put(e, g)

	content := maxOnEachAxis(w.contentSize(e), w.measureChildren(e, g))
	size := geom.V(math.Ceil(content.X), math.Ceil(content.Y)).Add(g.Padding.Scale(2))
	if given.X > 0 {
		size.X = given.X
	}
	if given.Y > 0 {
		size.Y = given.Y
	}
	w.Widget(e).Size = limitedToWidgetSize(size)
}

// firstRowOf returns the row of a root's widget, or the row that it is about to get.
func (w *World) firstRowOf(root interp.Entity) int32 {
	if w.Widget(root) == nil {
		return int32(len(w.widgets.rows))
	}
	return int32(w.widgets.rowOf(root))
}

func maxOnEachAxis(a, b geom.Vec2) geom.Vec2 { return geom.V(max(a.X, b.X), max(a.Y, b.Y)) }

// contentSize returns the room that an entity's own components need.
func (w *World) contentSize(e interp.Entity) (size geom.Vec2) {
	slot := e.Slot()
	if w.bars.at(slot) != nil {
		size = geom.V(20, 3)
	}
	if w.sliders.at(slot) != nil {
		size = geom.V(80, 9)
	}
	if s := w.sprites.at(slot); s != nil {
		size = maxOnEachAxis(size, s.Size(w.content))
	}
	if t, given := w.texts.at(slot), w.boxOf(e).Size; t != nil && w.Widget(e).Boxed && (given.X == 0 || given.Y == 0) {
		size = maxOnEachAxis(size, t.LayOut(w, e).Size)
	}
	return size
}

// measureChildren returns the room that an entity's children need.
func (w *World) measureChildren(e interp.Entity, parent Widget) (size geom.Vec2) {
	cells := w.placerOf(e)
	room := parent.WrapWidth
	if cells.isGrid {
		room = (room+cells.gap)/cells.columns - cells.gap
	}
	for child := range w.Children(e) {
		anchored := w.isAnchored(child)
		parent.Arranged = anchored || cells.exists
		if anchored {
			w.measure(child, parent, parent.WrapWidth)
		} else {
			w.measure(child, parent, room)
		}
		switch {
		case w.inLayout(child) && cells.exists:
			cells.add(w.footprint(child))
			if cells.isRow {
				room -= w.footprint(child).X + cells.gap
			}
		case anchored && !w.hidden[child.Slot()]:
			size = maxOnEachAxis(size, w.footprint(child))
		}
	}
	return maxOnEachAxis(size, cells.size())
}

func (w *World) isAnchored(e interp.Entity) bool {
	b := w.boxes.at(e.Slot())
	return b != nil && w.Text(b.Anchor) != "none"
}

func (w *World) inLayout(e interp.Entity) bool { return !w.isAnchored(e) && !w.hidden[e.Slot()] }

// footprint returns the room that a widget takes. It goes by the scale in the
// entity's file, so that tweening the scale does not move its neighbors.
func (w *World) footprint(e interp.Entity) geom.Vec2 {
	return w.Widget(e).Size.Mul(limitedToWidgetSize(absolute(w.Spec(e).Transform.Scale)))
}

// fitTo gives a widget the lengths that depend on the room around it.
func (w *World) fitTo(e interp.Entity, room geom.Vec2) {
	box, g := w.boxes.at(e.Slot()), w.Widget(e)
	if box == nil {
		return
	}
	fills := w.Text(box.Anchor) == "fill"
	if box.Size.X < 0 || fills && box.Size.X == 0 {
		g.Size.X = max(0, room.X+box.Size.X)
	}
	if box.Size.Y < 0 || fills && box.Size.Y == 0 {
		g.Size.Y = max(0, room.Y+box.Size.Y)
	}
}

// arrangeChildren places the descendants of a widget whose size is final.
func (w *World) arrangeChildren(e interp.Entity) {
	g, cells := w.Widget(e), w.placerOf(e)
	inner := geom.Around(geom.Vec2{}, maxOnEachAxis(geom.Vec2{}, g.Size.Scale(0.5).Sub(g.Padding)))
	for child := range w.Children(e) {
		w.fitTo(child, inner.Size())
		if cells.exists && w.inLayout(child) {
			cells.add(w.footprint(child))
		}
	}
	cells.begin(inner)
	for child := range w.Children(e) {
		if cells.exists && w.inLayout(child) {
			cell := cells.next(w.footprint(child))
			if cells.stretches {
				w.stretch(child, cell.Size(), &cells)
			}
			w.moveWidget(child, alignIn(cell, w.footprint(child), geom.V(cells.align, cells.align)))
		} else if w.isAnchored(child) {
			point, _ := AnchorPoint(w.Text(w.boxOf(child).Anchor))
			w.moveWidget(child, alignIn(inner, w.footprint(child), point))
		}
		w.arrangeChildren(child)
	}
}

// stretch widens a widget to its cell, on each axis on which it has no size of its own.
func (w *World) stretch(e interp.Entity, cell geom.Vec2, p *placer) {
	g, given := w.Widget(e), w.boxOf(e).Size
	if w.footprint(e) != g.Size {
		return
	}
	if given.X == 0 && !p.isRow {
		g.Size.X = cell.X
	}
	keepsHeight := w.bars.at(e.Slot()) != nil || w.sliders.at(e.Slot()) != nil
	if given.Y == 0 && !keepsHeight {
		g.Size.Y = cell.Y
	}
}

func (w *World) moveWidget(e interp.Entity, center geom.Vec2) {
	t := w.Relative(e)
	t.Position = center.Add(limitedToWidgetSize(w.boxOf(e).Offset))
	w.setRelative(e, t)
}

// A placer hands out the cells of a layout. Add every child, call begin, and then call next for each.
type placer struct {
	exists, isRow, isGrid, stretches, spreads bool
	columns, gap                              float64
	align, justify                            float64 // from 0 at the start to 1 at the end

	count        float64
	sum, largest geom.Vec2 // of the children's sizes

	area  geom.Rect
	at    geom.Vec2 // the corner of the next cell
	index float64
}

func (w *World) placerOf(e interp.Entity) placer {
	l := w.layouts.at(e.Slot())
	if l == nil {
		return placer{}
	}
	direction, align, justify := w.Text(l.Direction), w.Text(l.Align), w.Text(l.Justify)
	along := func(word string) float64 {
		return fmath.Mul(0.5, float64(1+slices.Index([]string{"center", "end"}, word)))
	}
	p := placer{
		exists: true, isRow: direction == "row", isGrid: direction == "grid", stretches: align == "stretch", spreads: justify == "spread",
		columns: max(1, min(math.Floor(l.Columns), maxListItems)), gap: limitedToWidgetSize(fromFloat(l.Gap)).X, align: along(align), justify: along(justify),
	}
	if p.stretches {
		p.align = 0.5
	}
	return p
}

func (p *placer) add(size geom.Vec2) {
	p.count++
	p.sum, p.largest = p.sum.Add(size), maxOnEachAxis(p.largest, size)
}

// size returns the room that the children need.
func (p *placer) size() geom.Vec2 {
	gaps := fmath.Mul(p.gap, p.count-1)
	switch {
	case p.count == 0:
		return geom.Vec2{}
	case p.isGrid:
		cells, gap := geom.V(min(p.columns, p.count), math.Ceil(p.count/p.columns)), geom.V(p.gap, p.gap)
		return p.largest.Add(gap).Mul(cells).Sub(gap)
	case p.isRow:
		return geom.V(p.sum.X+gaps, p.largest.Y)
	}
	return geom.V(p.largest.X, p.sum.Y+gaps)
}

func (p *placer) begin(area geom.Rect) {
	axis := geom.V(0, 1)
	if p.isRow || p.isGrid {
		axis = geom.V(1, 0)
	}
	spare := area.Size().Sub(p.size()).Dot(axis)
	if p.spreads && !p.isGrid && p.count > 1 {
		p.gap += max(0, spare/(p.count-1))
	}
	p.area, p.at = area, area.Min.Add(axis.Scale(math.Floor(spare*p.justify)))
}

func (p *placer) next(size geom.Vec2) geom.Rect {
	corner := p.at
	switch {
	case p.isGrid:
		size = p.largest
		corner = corner.Add(size.Add(geom.V(p.gap, p.gap)).Mul(geom.V(math.Mod(p.index, p.columns), math.Floor(p.index/p.columns))))
		p.index++
	case p.isRow:
		size.Y = p.area.H()
		p.at.X += size.X + p.gap
	default:
		size.X = p.area.W()
		p.at.Y += size.Y + p.gap
	}
	inset := corner.Sub(p.area.Min)
	corner = p.area.Min.Add(geom.V(math.Round(inset.X), math.Round(inset.Y)))
	return geom.Rect{Min: corner, Max: corner.Add(size)}
}
