package formulaui

import (
	"math"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// The colors of a formula's words.
const (
	nameColor    = theme.Text
	numberColor  = theme.PinFloat
	textColor    = theme.PinString
	keywordColor = theme.PinBool
	callColor    = theme.Suspended
	builtInColor = theme.PinVec2
	nodeColor    = theme.Success
	symbolColor  = draw.Color(0xa9b0c3ff)
)

func codeStyle() draw.TextStyle {
	return draw.TextStyle{Font: typeset.Mono, Size: 12, Color: theme.Text}
}

// A checkedText is a formula's text with what the scanner and the checker make of it.
type checkedText struct {
	text   string
	tokens []formula.Token
	colors []draw.Color // of each token
	*typecheck.Formula
}

func newCheckedText(text string, checked *typecheck.Formula) *checkedText {
	t := &checkedText{text: text, tokens: formula.Scan(text), Formula: checked}
	for i := range t.tokens {
		t.colors = append(t.colors, t.colorOf(i))
	}
	return t
}

func (t *checkedText) colorOf(i int) draw.Color {
	token := t.tokens[i]
	switch {
	case token.Kind == formula.NumberToken:
		return numberColor
	case token.Kind == formula.TextToken, token.Kind == formula.BadToken && strings.ContainsAny(token.Of(t.text)[:1], `'"`):
		return textColor
	case token.Kind == formula.SymbolToken && formula.IsKeyword(token.Text):
		return keywordColor
	case token.Kind != formula.NameToken:
		return symbolColor
	case t.tokens[i+1].Of(t.text) == "(":
		return callColor
	case t.nodeAt(token.Start) != "":
		return nodeColor
	case slices.Contains(typecheck.BuiltInNames(), token.Text) && (i == 0 || t.tokens[i-1].Text != "."):
		return builtInColor
	}
	return nameColor
}

// referenceAt is the reference that covers an offset, or a zero one.
func (t *checkedText) referenceAt(offset int) typecheck.Reference {
	if i := slices.IndexFunc(t.References, func(r typecheck.Reference) bool { return r.Span.Contains(offset) }); i >= 0 {
		return t.References[i]
	}
	return typecheck.Reference{}
}

func (t *checkedText) nodeAt(offset int) string {
	if r := t.referenceAt(offset); r.Names == typecheck.NamesNode {
		return r.Name
	}
	return ""
}

func (t *checkedText) compiles() bool { return t.Expr.Kind != typecheck.Invalid }

func problemColor(p typecheck.Problem) draw.Color {
	if p.Severity == source.Error {
		return theme.Failure
	}
	return theme.Warning
}

// A row is one line of a formula, where it is drawn.
type row struct {
	typeset.Span
	rect ui.Rect
}

// rectOf is where the row shows a part of the text, if it shows any of it. An empty part is as
// wide as a space.
func (r row) rectOf(u *ui.UI, text string, part formula.Span) (ui.Rect, bool) {
	from, to := max(part.Start, r.From), min(part.End, r.To)
	if from > to || from == to && part.Start != part.End {
		return ui.Rect{}, false
	}
	width := max(u.Width(strings.TrimRight(text[from:to], " "), codeStyle()), u.Width(" ", codeStyle()))
	return geom.XYWH(r.rect.Min.X+u.Width(text[r.From:from], codeStyle()), r.rect.Min.Y, width, r.rect.H()), true
}

// offsetAt is the offset of the character at a point, or -1.
func offsetAt(u *ui.UI, text string, rows []row, p ui.Vec2) int {
	for _, r := range rows {
		if x := p.X - r.rect.Min.X; x >= 0 && p.Y >= r.rect.Min.Y && p.Y < r.rect.Max.Y {
			for i, character := range text[r.From:r.To] {
				x -= u.Width(string(character), codeStyle())
				if x < 0 {
					return r.From + i
				}
			}
		}
	}
	return -1
}

// caretAt is the gap between characters that is nearest to a point, or else the end of the text.
func caretAt(u *ui.UI, text string, rows []row, p ui.Vec2) int {
	if offset := offsetAt(u, text, rows, p.Add(geom.V(u.Width(" ", codeStyle())/2, 0))); offset >= 0 {
		return offset
	}
	return len(text)
}

// highlight fills the background of a part of the text.
func highlight(u *ui.UI, text string, rows []row, part formula.Span, color draw.Color) {
	for _, r := range rows {
		if rect, ok := r.rectOf(u, text, part); ok {
			u.Fill(rect, 2, color)
		}
	}
}

// drawRow draws a row in colors, and underlines its problems. The tokens in a skipped part are faint.
func (t *checkedText) drawRow(u *ui.UI, r row, skipped []formula.Span) {
	for i, token := range t.tokens {
		if token.Start >= r.To {
			break
		}
		color := t.colors[i]
		if slices.ContainsFunc(skipped, func(s formula.Span) bool { return s.Contains(token.Start) }) {
			color = color.Mix(theme.Field, 0.5)
		}
		if rect, ok := r.rectOf(u, t.text, token.Span); ok {
			rect.Max.X = math.Ceil(rect.Max.X) + 1 // so that rounding never cuts it short
			u.Label(rect, strings.TrimRight(t.text[max(token.Start, r.From):min(token.End, r.To)], " "), codeStyle().In(color))
		}
	}
	for _, p := range t.Problems {
		if rect, ok := r.rectOf(u, t.text, p.Span); ok {
			drawWave(u, rect, problemColor(p))
		}
	}
}

// drawWave draws a wavy line along the bottom of a rectangle.
func drawWave(u *ui.UI, r ui.Rect, color draw.Color) {
	var points []ui.Vec2
	for i := 0; float64(2*i) <= r.W(); i++ {
		points = append(points, geom.V(r.Min.X+float64(2*i), r.Max.Y-float64(i%2)*2))
	}
	u.Line(draw.Pen{Width: 1, Color: color}, points...)
}

// wrap breaks a formula into at most maxLines lines. It breaks where the formula binds least
// tightly, such as before an "and", unless that would leave a line mostly empty.
func wrap(u *ui.UI, text string, width float64) (lines []typeset.Span) {
	costs := breakCosts(text)
	for from := 0; from < len(text) && len(lines) < maxLines; {
		paragraph, _, _ := strings.Cut(text[from:], "\n")
		fitting := u.Wrap(paragraph[:min(len(paragraph), maxLineBytes)], codeStyle(), width)[0].To
		to := from + fitting
		if fitting < len(paragraph) {
			lowest := math.MaxInt
			for at := from + 1 + fitting/3; at <= from+fitting; at++ {
				if cost, ok := costs[at]; ok && cost <= lowest {
					to, lowest = at, cost
				}
			}
		}
		lines = append(lines, typeset.Span{From: from, To: to})
		from = len(text) - len(strings.TrimLeft(text[to:], " \n"))
	}
	return lines
}

// maxLineBytes is more than any line can show. It bounds the work of wrapping a huge formula.
const maxLineBytes = 1000

// breakCosts says, by offset, how bad it is to start a line with each token that follows a space.
func breakCosts(text string) map[int]int {
	const depthCost = int(formula.OperandLevel) + 2
	costs, depth, previous := map[int]int{}, 0, formula.Token{}
	for _, t := range formula.Scan(text) {
		cost, word := int(formula.OperandLevel)+1, t.Of(text)
		if level, isOperator := formula.BinaryLevel(t.Text); isOperator && t.Kind == formula.SymbolToken {
			cost = int(level) + 1
		} else if word == "?" || word == ":" {
			cost = 1
		}
		switch previous.Of(text) {
		case ",":
			cost = 0
		case "=>":
			cost = 1
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if t.Start > previous.End {
			costs[t.Start] = depth*depthCost + cost
		}
		previous = t
	}
	return costs
}
