package typeset

import (
	"image"

	"pinwheel/internal/fmath"
)

const sheetColumns, sheetRows = 16, 6

// SheetSpacing is the gap after each glyph of a Sheet, in the image's pixels. It is part of a text's width.
const SheetSpacing = 1

// A Sheet is a bitmap font: an image with the ASCII characters from the space on, in a grid of 16
// by 6 cells. Any other rune is drawn as "?", unless [IsCJK]. A text's size is the height of a cell.
type Sheet struct {
	Face
	cell image.Point
}

// NewSheet measures each glyph by its pixels. It returns nil if the image is too small for the grid.
func NewSheet(picture image.Image) *Sheet {
	s := &Sheet{cell: image.Pt(picture.Bounds().Dx()/sheetColumns, picture.Bounds().Dy()/sheetRows)}
	if s.cell.X == 0 || s.cell.Y == 0 {
		return nil
	}
	var widths [sheetColumns * sheetRows]int
	for i := range widths {
		widths[i] = inkWidth(picture, s.Cell(rune(' '+i)))
		if widths[i] == 0 {
			widths[i] = s.cell.X / 3 // An empty cell is a space.
		}
	}
	s.Face = newFace(float64(s.cell.Y), func(r rune) float64 {
		if IsCJK(r) {
			return fmath.MulAdd(cjkAdvance(r), float64(s.cell.Y), SheetSpacing)
		}
		return float64(widths[cellIndex(r)] + SheetSpacing)
	})
	return s
}

// inkWidth is the distance from a cell's left edge to the right of its last visible pixel.
func inkWidth(picture image.Image, cell image.Rectangle) int {
	for x := cell.Max.X - 1; x >= cell.Min.X; x-- {
		for y := cell.Min.Y; y < cell.Max.Y; y++ {
			if _, _, _, alpha := picture.At(x, y).RGBA(); alpha > 0 {
				return x + 1 - cell.Min.X
			}
		}
	}
	return 0
}

func cellIndex(r rune) int {
	if r < ' ' || r >= ' '+sheetColumns*sheetRows {
		r = '?'
	}
	return int(r - ' ')
}

// Cell is where a rune's glyph is in the image.
func (s *Sheet) Cell(r rune) image.Rectangle {
	i := cellIndex(r)
	return image.Rectangle{Max: s.cell}.Add(image.Pt(i%sheetColumns*s.cell.X, i/sheetColumns*s.cell.Y))
}

// CellHeight is the size of text at which the image is not magnified.
func (s *Sheet) CellHeight() float64 { return s.em }

// Scale is how much the image is magnified for text of a size.
func (s *Sheet) Scale(size float64) float64 { return size / s.em }
