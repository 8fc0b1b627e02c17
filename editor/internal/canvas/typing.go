package canvas

import (
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const typingID = canvasID + "/typing"

type typingKind uint8

const (
	nothing typingKind = iota
	nodeName
	varName
	newVar
	noteText
	commentText
)

// typing is a text field that floats over the page.
type typing struct {
	kind    typingKind
	key     string
	from    palette // that asked for a new var
	comment int
	text    string
	rect    ui.Rect // on the page
	fresh   bool
}

func (c *Canvas) typeAt(t typing) {
	t.fresh = true
	c.typing = t
}

// rename edits the name of the var under the pointer, or else of the selected node or comment frame.
func (c *Canvas) rename() {
	at := c.pointer()
	switch p := c.scene.parts[c.only()]; {
	case c.doc.ReadOnly():
	case c.hover.name != "":
		c.typeAt(typing{kind: varName, text: c.hover.name, rect: geom.XYWH(at.X-60, at.Y-11, 150, theme.FieldHeight)})
	case p != nil:
		c.bringIntoView(p.bounds())
		c.typeAt(typing{kind: nodeName, key: p.key, text: p.node.ID, rect: p.bounds().Grow(-2)})
	case c.comment >= 0:
		f := c.doc.Comments()[c.comment]
		c.typeAt(typing{kind: commentText, comment: c.comment, text: f.Text, rect: f.Rect.Grow(-4)})
	}
}

func (c *Canvas) editNote() {
	if p := c.scene.parts[c.only()]; p != nil {
		r := p.bounds()
		c.typeAt(typing{kind: noteText, key: p.key, text: p.node.Note, rect: r.Move(geom.V(0, min(r.H(), headHeight)))})
	}
}

// paintTyping draws the field at life size whatever the zoom, with any wire that waits for the palette.
func (c *Canvas) paintTyping() {
	u, t := c.u, c.typing
	if t.kind == nothing {
		return
	}
	r := u.RectToWindow(t.rect)
	size, o := geom.V(max(150, min(r.W(), 320)), theme.FieldHeight), ui.TextOptions{}
	if t.kind == noteText {
		size, o = geom.V(260, 96), ui.TextOptions{Multiline: true, Placeholder: "A note for the reader. Ctrl+Enter keeps it."}
	}
	at := ui.Rect{Min: c.rect.Min, Max: c.rect.Max.Sub(size)}.Clamp(r.Min)
	u.PushLayer(draw.LayerOverlay)
	defer u.Pop()
	c.typing.fresh = false
	if t.fresh {
		u.Focus(typingID)
	}
	e := u.TextField(typingID, ui.Rect{Min: at, Max: at.Add(size)}, t.text, o)
	if !e.Editing {
		c.typing = typing{}
	}
	if e.Committed || e.Entered && t.kind == newVar {
		c.commit(t, strings.TrimSpace(e.Text))
	}
}

func (c *Canvas) commit(t typing, text string) {
	d := c.doc
	c.edit(func() (err error) {
		switch t.kind {
		case nodeName:
			err = d.CanRenameNode(t.key, text)
			if err == nil && text != t.key {
				c.request(Request{Kind: RenameNode, Name: t.key, To: text})
			}
		case varName:
			err = d.CanNameVar(text)
			if err == nil {
				c.request(Request{Kind: RenameVar, Name: t.text, To: text})
			}
		case newVar:
			err = c.promote(&t.from, text)
		case noteText:
			d.SetNote(t.key, text)
		default:
			if all := d.Comments(); t.comment < len(all) {
				all[t.comment].Text = text
				d.SetComment(t.comment, all[t.comment])
			}
		}
		return err
	})
}

// promote makes a var for the pin that a palette came from. An output is written to it. An input reads it, and gives it its literal.
func (c *Canvas) promote(p *palette, name string) error {
	d, e := c.doc, p.from
	t, ok := d.TypeOf(e)
	if !ok {
		return nil
	}
	if err := d.AddVar(name, t); err != nil {
		return err
	}
	if e.Side == doc.Output {
		return c.addNow(p, d.Catalog().Op(doc.OpSetVar), preset{"name", name})
	}
	if b := d.Node(e.Node).Binding(e.Name); b != nil {
		d.SetVarDefault(name, b.Value)
	}
	d.BindVar(e.Node, e.Name, name)
	return nil
}
