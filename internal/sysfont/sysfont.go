// Package sysfont draws glyphs with the fonts of the machine or the browser, for the characters that
// a game's own fonts lack. Machines differ, so nothing that it returns may affect a layout.
package sysfont

import "image"

// Mask rasterizes a glyph with its origin on the baseline at (shift, 0). It returns nil if it knows
// that no font has the rune. The first call looks for the fonts, which may take a moment.
func (f *Fonts) Mask(r rune, size, shift float64) *image.Alpha {
	if f.source == nil {
		f.source = openSource()
	}
	return f.source.mask(r, size, shift)
}

// Fonts is the system's fonts. It is for one goroutine, and the zero value is ready.
type Fonts struct{ source *source }
