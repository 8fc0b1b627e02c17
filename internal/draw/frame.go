package draw

import (
	"slices"
	"strings"

	"pinwheel/internal/geom"
	"pinwheel/internal/typeset"
)

// Frame is what one tick draws, in window coordinates.
type Frame struct {
	Size   geom.Vec2
	Scale  float64
	Cmds   []Cmd // from the back to the front
	Cursor Cursor
	Field  string    // the id of the text field being edited, or ""
	Caret  geom.Rect // in Field, for placing the input method's window

	points  []geom.Vec2
	widgets []Item
}

// Cursor is a shape of the pointer.
type Cursor uint8

const (
	CursorArrow Cursor = iota
	CursorText
	CursorHand
	CursorCross
	CursorMove
	CursorResizeX
	CursorResizeY
	CursorForbidden
)

// Kind says what a [Cmd] draws, and so which of its fields apply.
type Kind uint8

const (
	CmdFill    Kind = iota // Rect, Radius
	CmdStroke              // Rect, Radius, and Width inward from the edge
	CmdShadow              // Rect, Radius, and Width of the blur to each side of the edge
	CmdPolygon             // Points, convex
	CmdLine                // Points, Width
	CmdText                // Text, Font and Size, from the left of Rect and centered in its height
	CmdIcon                // Icon, Rect
	CmdImage               // Text is the key; Source, Rect
)

// Cmd is one thing to draw, in Color and within Clip.
type Cmd struct {
	Kind                Kind
	Font                typeset.Font
	Icon                Icon
	Color               Color
	Clip, Rect, Source  geom.Rect
	Radius, Width, Size float64
	Points              []geom.Vec2
	Text                string

	fullText string // Text before any ellipsis
	layer    Layer
}

// Item is a text or a widget that shows in a frame.
type Item struct {
	ID    string    `json:",omitempty"`
	Text  string    `json:",omitempty"` // all of it, even if it was drawn with an ellipsis
	Cut   bool      `json:",omitempty"` // it was drawn with an ellipsis
	Rect  geom.Rect // the part that shows
	Layer Layer
}

// Items lets tests find things without knowing where they are.
type Items []Item

// Items lists the frame's texts and widgets, from the back to the front.
func (f *Frame) Items() Items {
	items := Items(slices.Clone(f.widgets))
	for _, c := range f.Cmds {
		if c.Kind == CmdText {
			items = append(items, Item{Text: c.fullText, Cut: c.fullText != c.Text, Rect: c.Rect.Intersect(c.Clip), Layer: c.layer})
		}
	}
	slices.SortStableFunc(items, func(a, b Item) int { return int(a.Layer - b.Layer) })
	return items
}

// Find is the frontmost item that a query names: "#" and a widget's id, "~" and part of a text, or a whole text.
func (items Items) Find(query string) (Item, bool) {
	id, byID := strings.CutPrefix(query, "#")
	part, byPart := strings.CutPrefix(query, "~")
	for _, item := range slices.Backward(items) {
		if item.ID == "" && (item.Text == query || byPart && strings.Contains(item.Text, part)) ||
			item.ID != "" && byID && item.ID == id {
			return item, true
		}
	}
	return Item{}, false
}

// In is the items whose middle is within r.
func (items Items) In(r geom.Rect) Items {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !r.Contains(item.Rect.Center()) })
}

// String lists the queries that would find something.
func (items Items) String() string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.Text
		if item.ID != "" {
			names[i] = "#" + item.ID
		}
	}
	return strings.Join(names, " | ")
}
