//go:build !js

package sysfont

import (
	"image"
	"testing"
)

func TestAGlyphSitsOnItsBaseline(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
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
	// The character is a hollow square, so a line through its middle meets two strokes.
	strokes, y := 0, (mask.Rect.Min.Y+mask.Rect.Max.Y)/2
	for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
		if mask.AlphaAt(x, y).A > 128 && mask.AlphaAt(x-1, y).A <= 128 {
			strokes++
		}
	}
	if strokes != 2 {
		t.Errorf("its middle has %d strokes", strokes)
	}
}
