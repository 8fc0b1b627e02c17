package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
)

// A Box is the rectangle of a part of the interface. An entity with a panel, a
// button, a bar, a slider or a layout, and no box, acts as if it had the default one.
type Box struct {
	Size, Offset, Padding geom.Vec2
	Anchor                heap.Handle
	Layer, Opacity        float64
	Fixed, Modal          bool
}

type boxColumns struct {
	boxes table[Box]
}

func (c *boxColumns) boxAt(slot int) *Box { return c.boxes.at(slot) }

func defaultBox() Box { return Box{Anchor: heap.HandleOf("none"), Layer: 100, Opacity: 1} }

// Anchors lists the choices of a box's anchor. The nine points go row by row.
func Anchors() []string {
	return []string{"none", "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right", "fill"}
}

// AnchorPoint returns the point that an anchor names, from 0 to 1 on each axis, or false for "none".
func AnchorPoint(anchor string) (geom.Vec2, bool) {
	for i, name := range Anchors()[1:10] {
		if name == anchor {
			return geom.V(float64(i%3), float64(i/3)).Scale(0.5), true
		}
	}
	return geom.V(0.5, 0.5), anchor == "fill"
}

func (c *boxColumns) declare() componentDecl {
	d := inTable(&c.boxes, &component.Format[Box]{
		Name: "box", Summary: "A rectangle of the interface. It and its descendants are drawn together, parents first.",
		Default: defaultBox(),
		Fields: []component.FieldOf[Box]{
			component.Vec2("size", "0 fits the content. Below 0, it is that much less than the parent's box or the view.", func(b *Box) *geom.Vec2 { return &b.Size }),
			component.Choice("anchor", Anchors(), "The point that it shares with its parent's box, or else with the view.", func(b *Box) *heap.Handle { return &b.Anchor }),
			component.Vec2("offset", "From where its anchor or its parent's layout puts it.", func(b *Box) *geom.Vec2 { return &b.Offset }),
			component.Size("padding", "Between its edges and its content.", func(b *Box) *geom.Vec2 { return &b.Padding }),
			component.Number("layer", "Higher layers are drawn on top. Only the outermost box's counts.", func(b *Box) *float64 { return &b.Layer }),
			component.NonNegative("opacity", "Of it and its descendants, from 0 to 1.", func(b *Box) *float64 { return &b.Opacity }),
			component.Bool("fixed", "It is on the screen, not in the world. So is one that is anchored to the view.", func(b *Box) *bool { return &b.Fixed }),
			component.Bool("modal", "While it shows, it has the focus and takes all input.", func(b *Box) *bool { return &b.Modal }),
		},
	})
	d.systems = []system{{afterBarrier, (*World).finishInterfaceFrame}}
	d.ops = interfaceOps()
	d.lua = interfaceFuncs()
	return d
}
