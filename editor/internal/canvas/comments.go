package canvas

import (
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// A commentFrame is a titled rectangle behind some nodes, with its index in the document's
// comments.
type commentFrame struct {
	doc.Comment
	index int
}

// frameAround is the rectangle of a comment frame that encloses r.
func frameAround(r ui.Rect) ui.Rect {
	r = r.Grow(layout.FramePad)
	r.Min.Y -= layout.FrameTitle
	return r
}

func (c *Canvas) addComment() {
	r := c.selectionBounds()
	if at := c.insertionPoint(); r.Empty() {
		r = geom.XYWH(at.X, at.Y, 260, 120)
	}
	c.edit(func() error {
		c.doc.Move(c.diagram.positionsWhere(c.diagram.lacksPosition))
		c.doc.SetComment(-1, doc.Comment{Text: "Comment", Rect: frameAround(r), Page: c.page})
		c.Select()
		c.selectedComment, c.hover = len(c.doc.Comments())-1, hover{}
		c.rename()
		return nil
	})
}

func (c *Canvas) paintCommentFrame(f *commentFrame) {
	u, r := c.u, f.Rect
	if !u.Visible(r) {
		return
	}
	edge := theme.Comment.Mix(draw.White, 0.04)
	if c.selectedComment == f.index {
		edge = theme.Accent
	}
	u.Fill(r, theme.CardRadius, theme.Comment.Mix(theme.Accent, 0.03).Alpha(0.9))
	u.Stroke(r, theme.CardRadius, max(1, 1/c.zoom), edge)
	style := draw.TextStyle{Font: typeset.Bold, Size: min(28, max(12, 9/c.zoom)), Color: theme.TextDim}
	id, title, grip := canvasID.With("comment").At(f.index), ui.CutTop(&r, 28), ui.Rect{Min: f.Rect.Max.Sub(geom.V(16, 16)), Max: f.Rect.Max}
	u.Label(ui.Inset(title, sidePad, 0), f.Text, style)
	u.Line(draw.Pen{Width: 1.5, Color: theme.TextFaint}, grip.Max.Sub(geom.V(11, 4)), grip.Max.Sub(geom.V(4, 11)))
	c.handleCommentFrame(f, u.Interact(id, title), u.Interact(id.With("size"), grip))
}

// handleCommentFrame selects, renames, moves or resizes a comment frame, as the pointer acts on its
// title or its resize grip.
func (c *Canvas) handleCommentFrame(f *commentFrame, title, grip ui.Response) {
	if grip.Hovered || title.Hovered {
		c.u.SetCursor(draw.CursorMove)
	}
	c.beginPanOnSpace(title)
	c.beginPanOnSpace(grip)
	if c.drag.kind == dragPan {
		return
	}
	if title.Pressed || grip.Pressed || title.RightClicked {
		c.Select()
		c.selectedComment = f.index
	}
	switch {
	case title.RightClicked:
		c.u.Open(menuID, c.u.Mouse())
	case c.doc.ReadOnly():
	case title.DoubleClicked:
		c.later(c.rename)
	case grip.DragStarted:
		c.drag = drag{kind: dragResize, start: grip.Start, comment: f}
	case title.DragStarted:
		c.drag = drag{kind: dragMove, start: title.Start, comment: f}
		for i := range c.diagram.comments {
			if other := &c.diagram.comments[i]; other != f && encloses(f.Rect, other.Rect) {
				c.drag.innerComments = append(c.drag.innerComments, other)
			}
		}
		c.drag.boxes = c.diagram.boxesIn(f.Rect)
	}
}

// growCommentFrames enlarges comment frames so that they still contain the boxes that they
// contained before.
func (c *Canvas) growCommentFrames(before map[string]ui.Rect, boxes []*box) {
	for _, f := range c.diagram.comments {
		wider := f.Comment
		for _, b := range boxes {
			if was, known := before[b.main.key]; known && encloses(f.Rect, was) && !encloses(wider.Rect, b.rect()) {
				wider.Rect = wider.Rect.Union(b.rect().Grow(minGap))
			}
		}
		if wider != f.Comment {
			c.doc.SetComment(f.index, wider)
		}
	}
}
