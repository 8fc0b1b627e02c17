package component

import (
	"encoding/hex"
	"strconv"
	"strings"

	"pinwheel/internal/fmath"
	"pinwheel/internal/source"
)

// Color is red, green, blue and alpha, each from 0 to 1.
type Color [4]float64

// White is the tint that leaves an image as it is.
func White() Color { return Color{1, 1, 1, 1} }

// Hex returns "#rrggbb", followed by "aa" unless the color is opaque.
func (c Color) Hex() string {
	var channels [4]byte
	for i, x := range c {
		channels[i] = byte(fmath.MulAdd(x, 255, 0.5))
	}
	if channels[3] == 255 {
		return "#" + hex.EncodeToString(channels[:3])
	}
	return "#" + hex.EncodeToString(channels[:])
}

// ParseColor reads what Hex writes.
func ParseColor(text string) (Color, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	bits, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 && len(digits) != 8 {
		return Color{}, false
	}
	c := White()
	for i := range len(digits) / 2 {
		c[i] = float64(byte(bits>>(4*len(digits)-8*i-8))) / 255
	}
	return c, true
}

// Color reads a color that is written as text or as a list of numbers.
func (r *Reader) Color(v *source.Value, label string, fallback Color) Color {
	if v == nil {
		return fallback
	}
	c, ok := ParseColor(v.Text)
	if len(v.Items) == 3 || len(v.Items) == 4 {
		c, ok = White(), true
		for i, item := range v.Items {
			c[i] = item.Number
			ok = ok && item.Is(source.Number) && c[i] >= 0 && c[i] <= 1
		}
	}
	if !ok || v.Is(source.Number) {
		r.Errorf(v.Pos, `%s must be "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1`, label)
	}
	return c
}
