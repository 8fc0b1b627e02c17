package canvas

import (
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const textInputID = canvasID + "/typing"

type textInputKind uint8

const (
	editingNothing textInputKind = iota
	editingNodeName
	editingNewState
	editingVarName
	editingNewVar
	editingNote
	editingComment
)

// A textInput is a text field that floats over the page, to edit a name, a note or a comment.
type textInput struct {
	kind       textInputKind
	key        string
	palette    palette // the one that asked for a new var
	comment    int
	text       string
	rect       ui.Rect // on the page
	needsFocus bool
}

func (c *Canvas) openTextInput(t textInput) {
	t.needsFocus = true
	c.textInput = t
}

// rename edits the name of the var under the pointer, or else of the selected node or comment frame.
func (c *Canvas) rename() {
	at := c.insertionPoint()
	switch nv := c.diagram.nodes[c.singleSelected()]; {
	case c.doc.ReadOnly():
	case c.hover.varName != "":
		c.openTextInput(textInput{kind: editingVarName, text: c.hover.varName, rect: geom.XYWH(at.X-60, at.Y-11, 150, theme.FieldHeight)})
	case nv != nil:
		c.bringIntoView(nv.bounds())
		c.openTextInput(textInput{kind: editingNodeName, key: nv.key, text: nv.node.ID, rect: nv.bounds().Grow(-2)})
	case c.selectedComment >= 0:
		f := c.doc.Comments()[c.selectedComment]
		c.openTextInput(textInput{kind: editingComment, comment: c.selectedComment, text: f.Text, rect: f.Rect.Grow(-4)})
	}
}

func (c *Canvas) editNote() {
	if nv := c.diagram.nodes[c.singleSelected()]; nv != nil {
		r := nv.bounds()
		c.openTextInput(textInput{kind: editingNote, key: nv.key, text: nv.node.Note, rect: r.Move(geom.V(0, min(r.H(), headerHeight)))})
	}
}

// paintTextInput draws the open text input, at 100% whatever the zoom.
func (c *Canvas) paintTextInput() {
	u, t := c.u, c.textInput
	if t.kind == editingNothing {
		return
	}
	r := u.RectToWindow(t.rect)
	size, o := geom.V(max(150, min(r.W(), 320)), theme.FieldHeight), ui.TextOptions{}
	if t.kind == editingNote {
		size, o = geom.V(260, 96), ui.TextOptions{Multiline: true, Placeholder: "A note for the reader. Ctrl+Enter keeps it."}
	}
	at := ui.Rect{Min: c.rect.Min, Max: c.rect.Max.Sub(size)}.Clamp(r.Min)
	u.PushLayer(draw.LayerOverlay)
	defer u.Pop()
	c.textInput.needsFocus = false
	if t.needsFocus {
		u.Focus(textInputID)
	}
	e := u.TextField(textInputID, ui.Rect{Min: at, Max: at.Add(size)}, t.text, o)
	if !e.Editing {
		c.textInput = textInput{}
	}
	switch text := strings.TrimSpace(e.Text); {
	case t.kind == editingNewState && (e.Committed || e.Entered):
		c.nameNewState(t.key, text)
	case e.Committed || e.Entered && t.kind == editingNewVar:
		c.commitText(t, text)
	}
}

func (c *Canvas) commitText(t textInput, text string) {
	d := c.doc
	c.edit(func() (err error) {
		switch t.kind {
		case editingNodeName:
			err = d.CanRenameNode(t.key, text)
			if err == nil && text != t.key {
				c.request(Request{Kind: RenameNode, Name: t.key, To: text})
			}
		case editingVarName:
			err = d.CanNameVar(text)
			if err == nil {
				c.request(Request{Kind: RenameVar, Name: t.text, To: text})
			}
		case editingNewVar:
			err = c.createVarForPin(&t.palette, text)
		case editingNote:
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

// createVarForPin creates a var for the pin that a palette was opened on. An output gets a node
// that sets the var. An input reads the var, which starts with the input's value.
func (c *Canvas) createVarForPin(p *palette, name string) error {
	d, e := c.doc, p.from
	if e.Side == doc.DataIn {
		c.savePagePositions()
		return d.AddVarForInput(name, e.Node, e.Name)
	}
	t, ok := d.TypeOf(e)
	if !ok {
		return nil
	}
	if err := d.AddVar(name, t); err != nil {
		return err
	}
	return c.createNode(p, d.Catalog().Op(doc.OpSetVar), presetParam{"name", name})
}
