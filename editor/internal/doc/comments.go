package doc

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Comment is a titled frame behind some nodes.
type Comment struct {
	Text string
	Rect geom.Rect
	Page string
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
		pos := readPosition(v)
		all = append(all, Comment{source.TextOf(v.Get("text")), geom.XYWH(pos.At.X, pos.At.Y, coordinate(v.Get("w")), coordinate(v.Get("h"))), pos.Page})
	}
	return all
}

// SetComment replaces the ith comment frame, or adds one if i is out of range.
func (d *Doc) SetComment(i int, c Comment) {
	d.change(func(g *graph.Document) {
		items := comments(g)
		if i < 0 || i >= len(items) {
			i, items = len(items), append(items, nil)
		}
		v := Position{c.Rect.Min, c.Page}.writeTo(items[i].With("text", source.NewString(c.Text)))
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
