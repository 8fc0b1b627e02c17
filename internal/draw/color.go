package draw

// Color is 0xRRGGBBAA, not premultiplied. Zero draws nothing.
type Color uint32

// Alpha is c with its opacity multiplied by a.
func (c Color) Alpha(a float64) Color {
	return c&^0xff | Color(float64(c&0xff)*clamp(a, 0, 1)+0.5)
}

// Mix goes from c at t = 0 to o at t = 1.
func (c Color) Mix(o Color, t float64) Color {
	t = clamp(t, 0, 1)
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(o>>shift&0xff)
		mixed |= Color(from+(to-from)*t+0.5) << shift
	}
	return mixed
}

// White is the tint that leaves an image unchanged.
const White Color = 0xffffffff

// clamp prefers lo when the range is empty.
func clamp[T int | float64](x, lo, hi T) T { return max(lo, min(hi, x)) }
