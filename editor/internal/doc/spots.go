package doc

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Spot is where the user put a node. Page is the row or transition that is
// opened to see it there, or "" for the top of the file.
type Spot struct {
	At   geom.Vec2
	Page string
}

// A Comment is a titled frame behind some nodes.
type Comment struct {
	Text string
	Rect geom.Rect
	Page string
}

// farthest bounds what a file may say, so that sums of coordinates stay exact.
const farthest = 1e7

func coordinate(v *source.Value) float64 {
	if !v.Is(source.Number) {
		return 0
	}
	return max(-farthest, min(farthest, v.Number))
}

func readSpot(v *source.Value) Spot {
	return Spot{geom.V(coordinate(v.Get("x")), coordinate(v.Get("y"))), source.TextOf(v.Get("in"))}
}

func readSpots(g *graph.Document) map[string]Spot {
	fields := g.Editor.Get("positions").Members()
	spots := make(map[string]Spot, len(fields))
	for _, f := range fields {
		if f.Value.Get("x").Is(source.Number) && f.Value.Get("y").Is(source.Number) {
			spots[f.Key] = readSpot(f.Value)
		}
	}
	return spots
}

func rounded(x float64) *source.Value { return source.NewNumber(math.Round(x) + 0) }

// over writes the spot into an object, whose other keys survive.
func (s Spot) over(v *source.Value) *source.Value {
	return onPage(v.With("x", rounded(s.At.X)).With("y", rounded(s.At.Y)), s.Page)
}

func onPage(v *source.Value, page string) *source.Value {
	if page == "" {
		return v.With("in", nil)
	}
	return v.With("in", source.NewString(page))
}

// Spot is where a node was put, if it was.
func (d *Doc) Spot(key string) (Spot, bool) { s, ok := d.indexed().spots[key]; return s, ok }

// Move puts nodes in their spots.
func (d *Doc) Move(spots map[string]Spot) {
	d.change(func(g *graph.Document) { writeSpots(g, d.Keys(), spots) })
}

func writeSpots(g *graph.Document, keys []string, spots map[string]Spot) {
	fields, written := slices.Clone(g.Editor.Get("positions").Members()), map[string]bool{}
	for i, f := range fields {
		if s, ok := spots[f.Key]; ok {
			fields[i].Value, written[f.Key] = s.over(f.Value), true
		}
	}
	for _, key := range keys {
		if s, ok := spots[key]; ok && !written[key] {
			fields = append(fields, source.Field{Key: key, Value: s.over(nil)})
		}
	}
	if len(fields) > 0 {
		g.Editor = g.Editor.With("positions", source.NewObject(fields...))
	}
}

// renameSpots makes positions and pages follow their nodes. What was on a page that is not kept goes too.
func renameSpots(g *graph.Document, rename func(key string) (to string, keep bool)) {
	repage := func(v *source.Value) (*source.Value, bool) {
		page := source.TextOf(v.Get("in"))
		if page == "" {
			return v, true
		}
		page, keep := rename(page)
		return onPage(v, page), keep
	}
	positions, claimed := g.Editor.Get("positions").Members(), map[string]bool{}
	for _, f := range positions {
		if to, _ := rename(f.Key); to != f.Key {
			claimed[to] = true
		}
	}
	var fields []source.Field
	for _, f := range positions {
		key, keep := rename(f.Key)
		if v, shown := repage(f.Value); keep && shown && (key != f.Key || !claimed[key]) {
			fields = append(fields, source.Field{Key: key, Value: v})
		}
	}
	if len(fields) > 0 {
		g.Editor = g.Editor.With("positions", source.NewObject(fields...))
	} else if len(positions) > 0 {
		g.Editor = g.Editor.With("positions", nil)
	}
	var kept []*source.Value
	for _, v := range comments(g) {
		if v, shown := repage(v); shown {
			kept = append(kept, v)
		}
	}
	setComments(g, kept)
}

func comments(g *graph.Document) []*source.Value {
	if list := g.Editor.Get("comments"); list != nil {
		return slices.Clone(list.Items)
	}
	return nil
}

func setComments(g *graph.Document, items []*source.Value) {
	if len(items) > 0 {
		g.Editor = g.Editor.With("comments", source.NewList(items...))
	} else if len(comments(g)) > 0 {
		g.Editor = g.Editor.With("comments", nil)
	}
}

// Comments lists the comment frames of all pages.
func (d *Doc) Comments() (all []Comment) {
	for _, v := range comments(d.graph) {
		s := readSpot(v)
		all = append(all, Comment{source.TextOf(v.Get("text")), geom.XYWH(s.At.X, s.At.Y, coordinate(v.Get("w")), coordinate(v.Get("h"))), s.Page})
	}
	return all
}

// SetComment changes the ith comment frame, or adds one if there is no such.
func (d *Doc) SetComment(i int, c Comment) {
	d.change(func(g *graph.Document) {
		items := comments(g)
		if i < 0 || i >= len(items) {
			i, items = len(items), append(items, nil)
		}
		v := Spot{c.Rect.Min, c.Page}.over(items[i].With("text", source.NewString(c.Text)))
		items[i] = v.With("w", rounded(c.Rect.W())).With("h", rounded(c.Rect.H()))
		setComments(g, items)
	})
}

// DeleteComment removes the ith comment frame.
func (d *Doc) DeleteComment(i int) {
	d.change(func(g *graph.Document) {
		if items := comments(g); i >= 0 && i < len(items) {
			setComments(g, slices.Delete(items, i, i+1))
		}
	})
}
