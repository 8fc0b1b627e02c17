//go:build !js

package sysfont

import (
	"image"
	"testing"
)

func TestAGlyphSitsOnItsBaseline(t *testing.T) {
	var fonts Fonts
	if mask := fonts.Mask(0x3FFFD, 40, 0); mask != nil {
		t.Errorf("a rune that is not assigned has a glyph of %v", mask.Rect)
	}
	mask := fonts.Mask('口', 40, 0)
	if mask == nil {
		t.Skip("this machine has no Chinese or Japanese font")
	}
	if space := fonts.Mask('\u3000', 40, 0); space != nil && !space.Rect.Empty() {
		t.Errorf("a wide space covers %v", space.Rect)
	}
	if !mask.Rect.In(image.Rect(0, -38, 41, 8)) || mask.Rect.Dx() < 25 || mask.Rect.Dy() < 25 {
		t.Fatalf("the glyph covers %v", mask.Rect)
	}
	if strokes := strokesAcross(mask); strokes != 2 {
		t.Errorf("the middle of a hollow square has %d strokes", strokes)
	}
}

// strokesAcross counts the bright runs on the middle row of a picture.
func strokesAcross(picture image.Image) (strokes int) {
	r := picture.Bounds()
	bright := func(x int) bool {
		red, _, _, _ := picture.At(x, (r.Min.Y+r.Max.Y)/2).RGBA()
		return red > 0x8000
	}
	for x := r.Min.X; x < r.Max.X; x++ {
		if bright(x) && !bright(x-1) {
			strokes++
		}
	}
	return strokes
}
