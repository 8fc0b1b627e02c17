package world

import (
	"math"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/typeset"
)

// LineSpacing is the distance from one line to the next, as a multiple of a text's size.
const LineSpacing = 1.2

// A Font is a sheet or an outline.
type Font struct {
	Sheet   *typeset.Sheet
	Outline *typeset.Outline
	// Scale is the size at which to set it, for a text of size 1.
	Scale float64
}

func (f Font) face() *typeset.Face {
	if f.Sheet != nil {
		return &f.Sheet.Face
	}
	return &f.Outline.Face
}

// fontCache belongs to one world, because a font is for one goroutine.
type fontCache struct {
	builtIn typeset.Fonts
	loaded  map[heap.Handle]loadedFont
	lines   []TextLine
}

type loadedFont struct {
	Font
	from *project.File
}

// font returns the font at a path, or the built-in one if there is none.
func (w *World) font(path heap.Handle) Font {
	const builtInScale = 0.85 // so that a line is about as tall as the text's size
	file, cached := w.content.Asset(path), w.fonts.loaded[path]
	if file != nil && file != cached.from {
		cached = loadedFont{Font{Scale: 1}, file}
		if file.Image != nil && file.Image.Pixels() != nil {
			cached.Sheet = typeset.NewSheet(file.Image.Pixels())
		} else if file.Font != nil {
			cached.Outline, _ = typeset.ParseOutline(file.Font) // the project has parsed it before
		}
		if w.fonts.loaded == nil {
			w.fonts.loaded = map[heap.Handle]loadedFont{}
		}
		w.fonts.loaded[path] = cached
	}
	if file == nil || cached.Sheet == nil && cached.Outline == nil {
		return Font{Outline: w.fonts.builtIn.Get(typeset.Bold), Scale: builtInScale}
	}
	return cached.Font
}

// A TextLayout is a text broken into lines.
type TextLayout struct {
	Font  Font
	Lines []TextLine
	Size  geom.Vec2 // before scaling
}

// A TextLine is one line of a TextLayout.
type TextLine struct {
	Text  string
	Shown string // the part of Text that has been revealed
}

// LayOut breaks an entity's text into lines. They are valid until the next call.
func (t *Text) LayOut(w *World, e interp.Entity) TextLayout {
	l, text := TextLayout{Font: w.font(t.Font), Lines: w.fonts.lines[:0]}, t.DisplayText(w, e)
	if l.Font.Outline != nil {
		text = typeset.Normalize(text)
	}
	room, shownBytes := math.Inf(1), w.revealedBytes(e, text)
	if g := w.Widget(e); t.Wrap > 0 {
		room = t.Wrap
	} else if g != nil && g.Boxed {
		room = g.WrapWidth
	}
	face, height := l.Font.face(), min(t.Size, maxWidgetSide)
	size := fmath.Mul(height, l.Font.Scale)
	face.EachLine(text, size, room, func(span typeset.Span) {
		line := text[span.From:span.To]
		if wrapped := span.To < len(text) && text[span.To] != '\n'; wrapped {
			line = strings.TrimRight(line, " ")
		}
		l.Lines = append(l.Lines, TextLine{line, line[:max(0, min(shownBytes-span.From, len(line)))]})
		l.Size.X = max(l.Size.X, face.Width(line, size))
	})
	l.Size.Y = fmath.MulAdd(float64(len(l.Lines)-1), height*LineSpacing, height)
	w.fonts.lines = l.Lines
	return l
}

func (w *World) revealedBytes(e interp.Entity, text string) int {
	r := w.reveals.at(e.Slot())
	if r == nil || r.Shown >= r.Letters {
		return len(text)
	}
	letters := int(r.Shown)
	for i := range text {
		if letters <= 0 {
			return i
		}
		letters--
	}
	return len(text)
}

// Alignment returns the point of the text that is at its anchor, from 0 to 1 on each axis.
func (t *Text) Alignment(w *World) geom.Vec2 {
	along := func(choice heap.Handle) float64 {
		switch w.Text(choice) {
		case "left", "top":
			return 0
		case "right", "bottom":
			return 1
		}
		return 0.5
	}
	return geom.V(along(t.Align), along(t.VerticalAlign))
}

// Placement returns where in the world an entity's text is anchored under a camera, and how much it is enlarged.
func (t *Text) Placement(w *World, e interp.Entity, camera geom.Rect) (anchor geom.Vec2, zoom float64) {
	stretch := absolute(w.scales[e.Slot()])
	anchor, zoom = w.pos[e.Slot()].Add(t.Offset), 1
	if g := w.Widget(e); g != nil && g.Boxed {
		inner := g.Size.Sub(g.Padding.Scale(2)).Mul(stretch)
		anchor = anchor.Add(inner.Mul(t.Alignment(w).Sub(geom.V(0.5, 0.5))))
	}
	if t.Fixed || w.inFixedBox(e) {
		anchor, zoom = w.screenToWorld(anchor, camera)
	}
	return anchor, fmath.Mul(zoom, stretch.Y)
}

// MayShow reports whether an entity's text could overlap an area under a camera, without laying it out.
func (t *Text) MayShow(w *World, e interp.Entity, area, camera geom.Rect) bool {
	perByte := 4.0 // the most that a byte adds to the width or the height, in multiples of the size
	if sheet := w.font(t.Font).Sheet; sheet != nil {
		perByte += float64(sheet.Cell('M').Dx()) / sheet.CellHeight()
	}
	anchor, zoom := t.Placement(w, e, camera)
	reach := fmath.Mul(float64(len(t.DisplayText(w, e))+1)*perByte*t.Size, zoom)
	return geom.Around(anchor, geom.V(reach, reach)).Overlaps(area)
}

func (t *Text) bounds(w *World, e interp.Entity) geom.Rect {
	anchor, zoom := t.Placement(w, e, w.View())
	size := maxOnEachAxis(t.LayOut(w, e).Size, geom.V(fmath.Mul(t.Size, 0.5), 0)).Scale(zoom)
	corner := anchor.Sub(size.Mul(t.Alignment(w)))
	return geom.Rect{Min: corner, Max: corner.Add(size)}
}
