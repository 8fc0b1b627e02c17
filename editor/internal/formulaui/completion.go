package formulaui

import (
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// The dimensions of the list of completions.
const (
	listRows      = 7
	listRowHeight = 21.0
)

// A completion is the list of what can be typed at the caret.
type completion struct {
	typecheck.Completions
	text  string // that the candidates are for
	caret int
	known bool

	shown     bool
	highlight int // -1 for none, so that Enter commits the formula
	top       int // the first row in view
	accepted  bool
	mouse     ui.Vec2 // where the pointer was at the last keystroke
}

// update follows the text and the caret. Typing shows the list, and moving the caret hides it. It
// reports whether the pointer has moved since either.
func (c *completion) update(u *ui.UI, t *typing) (pointerMoved bool) {
	if c.known && c.text == t.text && c.caret == u.Caret() {
		return c.mouse != u.Input().Mouse
	}
	found := t.in.Doc.Scope().Complete(t.text, u.Caret(), t.in.Pin, t.in.Doc.Choices(t.in.Node, t.in.Names))
	typed := c.text != t.text
	shown := t.text == "" || typed && (found.Prompted || found.Prefix != "" && !c.accepted)
	*c = completion{Completions: found, text: t.text, caret: u.Caret(), known: true, shown: shown, mouse: u.Input().Mouse}
	if t.text == "" {
		c.highlight = -1
	}
	return false
}

func (c *completion) isOpen() bool { return c.shown && len(c.Candidates) > 0 }

// handleKeys takes the keys that belong to the list, before the text field sees them.
func (c *completion) handleKeys(u *ui.UI, t *typing) {
	if u.TakeKey("Ctrl+Space") {
		c.shown, c.highlight = true, 0
	}
	// The list is not yet that of text which was typed in this frame.
	if !c.isOpen() || u.Input().Text != "" {
		return
	}
	count := len(c.Candidates)
	switch {
	case u.TakeKey("Down"):
		c.moveTo((c.highlight + 1) % count)
	case u.TakeKey("Up"):
		c.moveTo((max(c.highlight, 0) + count - 1) % count)
	case t.text != "" && u.TakeKey("Escape"):
		c.shown = false
	case u.TakeKey("Tab"):
		c.accept(u, max(c.highlight, 0))
	case c.highlight >= 0 && c.Candidates[c.highlight].Insert != c.Replaces.Of(c.text) && u.TakeKey("Enter"):
		c.accept(u, c.highlight)
	}
}

func (c *completion) moveTo(i int) {
	c.highlight, c.top = i, max(min(c.top, i), i-listRows+1)
}

func (c *completion) accept(u *ui.UI, i int) {
	insert := c.Candidates[i].Insert
	// The bracket or the dot may be there already.
	if at := strings.IndexAny(insert, "(."); at > 0 && c.Candidates[i].Kind != typecheck.TextCandidate && strings.HasPrefix(c.text[c.Replaces.End:], insert[at:at+1]) {
		insert = insert[:at]
	}
	u.Replace(typeset.Span{From: c.Replaces.Start, To: c.Replaces.End}, insert)
	c.shown, c.accepted = false, true
}

// draw draws the list beside the editor's card, or else the help for the call that the caret is in.
func (c *completion) draw(u *ui.UI, card ui.Rect) {
	rows, signature, help := 0, "", c.Call.Summary
	if c.isOpen() {
		chosen := c.Candidates[max(c.highlight, 0)]
		rows, signature, help = min(len(c.Candidates), listRows), chosen.Signature, chosen.Help
	} else if c.Call.Name == "" {
		return
	}
	lineHeight := theme.Small().LineHeight()
	helpHeight := 0.0
	if help != "" {
		helpHeight = min(u.ParagraphHeight(help, theme.Small(), card.W()-2*theme.Pad), 3*lineHeight) + 6
	}
	callHeight := listRowHeight * types.Truth(rows == 0 || signature != "")
	r := u.PlacePopup(ui.Rect{Min: card.Min.Sub(geom.V(0, 3)), Max: card.Max.Add(geom.V(0, 3))}, card.W(), float64(rows)*listRowHeight+callHeight+helpHeight+2*editorMargin)
	area := u.Area(editorID.With("list"), r)
	u.Card(r)
	r = r.Grow(-editorMargin)
	c.top = max(0, min(c.top-int(area.Wheel.Y), len(c.Candidates)-rows))
	c.drawRows(u, ui.CutTop(&r, float64(rows)*listRowHeight), rows)
	if rows > 0 && help != "" {
		u.Fill(geom.XYWH(r.Min.X, r.Min.Y+2, r.W(), 1), 0, theme.Control)
		ui.CutTop(&r, 2)
	}
	r = ui.Inset(r, editorMargin, 0)
	if rows == 0 {
		c.drawCall(u, ui.CutTop(&r, callHeight))
	} else {
		u.Label(ui.CutTop(&r, callHeight), signature, codeStyle())
	}
	u.Paragraph(r.Move(geom.V(0, 3)), help, theme.Small())
}

func (c *completion) drawRows(u *ui.UI, r ui.Rect, rows int) {
	if count := float64(len(c.Candidates)); rows > 0 && rows < len(c.Candidates) {
		track := ui.CutRight(&r, 5)
		u.Fill(geom.XYWH(track.Min.X+2, track.Min.Y+(track.H()-12)*float64(c.top)/count, 3, 12+(track.H()-12)*float64(rows)/count), 1.5, theme.WireIdle)
	}
	for i := c.top; i < c.top+rows; i++ {
		candidate, row := c.Candidates[i], ui.CutTop(&r, listRowHeight)
		res := u.Interact(editorID.With("list").With(candidate.Label), row)
		if res.Clicked {
			c.accept(u, i)
		}
		if i == c.highlight {
			u.Fill(row, theme.Radius, theme.Selected)
		} else if res.Hovered {
			u.Fill(row, theme.Radius, theme.Hover)
		}
		kind, color := kindStyle(candidate.Kind)
		row = ui.Inset(row, editorMargin+2, 0)
		u.Label(ui.CutRight(&row, 56), kind, theme.Small().Right())
		ui.CutLeft(&row, u.Label(row, candidate.Label, codeStyle().In(color))+theme.Pad)
		typeColor := theme.TextDim
		if t, ok := types.Parse(candidate.Type); ok {
			typeColor = valueui.Of(t).Color
		}
		u.Label(row, candidate.Type, theme.Small().In(typeColor).Right())
	}
}

// drawCall draws the signature of the call that the caret is in, with its argument marked.
func (c *completion) drawCall(u *ui.UI, r ui.Rect) {
	write := func(text string, color draw.Color) { ui.CutLeft(&r, u.Label(r, text, codeStyle().In(color))) }
	write(c.Call.Name, callColor)
	write("(", theme.TextDim)
	for i, name := range c.Call.Args {
		if i > 0 {
			write(", ", theme.TextDim)
		}
		if i == c.Argument {
			write(name, theme.Accent)
		} else {
			write(name, theme.TextDim)
		}
	}
	write(")", theme.TextDim)
	u.Label(r, c.Call.Result, theme.Small().Right())
}

func kindStyle(kind typecheck.CandidateKind) (name string, color draw.Color) {
	switch kind {
	case typecheck.ParameterCandidate:
		return "item", nameColor
	case typecheck.VarCandidate:
		return "var", nameColor
	case typecheck.OutputCandidate:
		return "node", nodeColor
	case typecheck.FieldCandidate:
		return "field", nameColor
	case typecheck.BuiltInCandidate:
		return "built in", builtInColor
	case typecheck.TextCandidate:
		return "name", textColor
	case typecheck.KeywordCandidate:
		return "keyword", keywordColor
	case typecheck.FunctionCandidate:
		return "function", callColor
	}
	return "op", callColor
}
