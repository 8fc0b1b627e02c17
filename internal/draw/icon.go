package draw

import (
	"image"
	"math"

	"pinwheel/internal/geom"
)

// Icon is a small picture in one color.
type Icon uint8

// IconSize is the side of the grid that icons are designed on.
const IconSize = 16.0

const (
	NoIcon Icon = iota
	IconPlay
	IconPause
	IconStep
	IconRestart
	IconRewind
	IconCheck
	IconCross
	IconRunning
	IconCanceled
	IconDeferred
	IconSkipped
	IconWarning
	IconError
	IconPlus
	IconMinus
	IconClose
	IconChevronLeft
	IconChevronRight
	IconChevronUp
	IconChevronDown
	IconRevert
	IconSearch
	IconBreakpoint
	IconEye
	IconBrush
	IconEraser
	IconPointer
	IconInfo
	IconMore
	IconTrash
	IconExpand
)

// Mask rasterizes the icon in a square of side pixels.
func (icon Icon) Mask(side int) *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	unit := float64(side) / IconSize
	for i := range mask.Pix {
		p := samplePoint{geom.V(float64(i%side)+0.5, float64(i/side)+0.5).Scale(1 / unit)}
		mask.Pix[i] = uint8(255 * clamp(0.5-icon.distance(p)*unit, 0, 1))
	}
	return mask
}

// distance is the signed distance from a point of the 16 by 16 grid to the icon. The min of two
// distances is the union of their shapes, and the max with a negated one cuts a hole.
func (icon Icon) distance(p samplePoint) float64 {
	switch icon {
	case IconPlay:
		return p.solid(4.5, 3, 13, 8, 4.5, 13)
	case IconPause:
		return min(p.solid(4.5, 3.5, 6.5, 3.5, 6.5, 12.5, 4.5, 12.5), p.solid(9.5, 3.5, 11.5, 3.5, 11.5, 12.5, 9.5, 12.5))
	case IconStep:
		return min(p.solid(3, 3.5, 10, 8, 3, 12.5), p.line(13, 3.5, 13, 12.5)-0.25)
	case IconRestart:
		return min(p.arc(8, 8.5, 5, 10, 305), p.solid(13.2, 2.6, 13.2, 6.4, 9.4, 6.4))
	case IconRewind:
		return min(p.solid(7.5, 4, 7.5, 12, 2, 8), p.solid(13.5, 4, 13.5, 12, 8, 8))
	case IconCheck:
		return p.line(3.5, 8.5, 6.5, 11.5, 12.5, 4.5) - 0.25
	case IconCross:
		return min(p.line(4.5, 4.5, 11.5, 11.5), p.line(11.5, 4.5, 4.5, 11.5)) - 0.25
	case IconRunning:
		return p.solid(5, 4, 12, 8, 5, 12)
	case IconCanceled:
		return min(p.ring(8, 8, 5.25), p.line(4.5, 11.5, 11.5, 4.5))
	case IconDeferred:
		return min(p.ring(8, 8, 5.25), p.line(8, 5.3, 8, 8.2, 10, 9.4))
	case IconSkipped:
		return min(p.line(3.5, 4.5, 7, 8, 3.5, 11.5), p.line(8.5, 4.5, 12, 8, 8.5, 11.5))
	case IconWarning:
		return max(p.solid(8, 2.2, 14.3, 13.3, 1.7, 13.3), -p.line(8, 6.3, 8, 9), -p.dot(8, 11.5, 0.95))
	case IconError:
		return max(p.dot(8, 8, 6.5), -p.line(5.7, 5.7, 10.3, 10.3), -p.line(10.3, 5.7, 5.7, 10.3))
	case IconInfo:
		return max(p.dot(8, 8, 6.5), -p.line(8, 7.6, 8, 11.2), -p.dot(8, 5, 1))
	case IconPlus:
		return min(p.line(8, 3.5, 8, 12.5), p.line(3.5, 8, 12.5, 8))
	case IconMinus:
		return p.line(3.5, 8, 12.5, 8)
	case IconClose:
		return min(p.line(4.8, 4.8, 11.2, 11.2), p.line(11.2, 4.8, 4.8, 11.2))
	case IconChevronLeft:
		return p.line(9.8, 4.5, 6.2, 8, 9.8, 11.5)
	case IconChevronRight:
		return p.line(6.2, 4.5, 9.8, 8, 6.2, 11.5)
	case IconChevronUp:
		return p.line(4.5, 9.8, 8, 6.2, 11.5, 9.8)
	case IconChevronDown:
		return p.line(4.5, 6.2, 8, 9.8, 11.5, 6.2)
	case IconRevert:
		return min(p.line(6, 3, 3, 6, 6, 9), p.line(3, 6, 9.5, 6), p.arc(9.5, 9.5, 3.5, 270, 450), p.line(9.5, 13, 6.5, 13))
	case IconSearch:
		return min(p.ring(7, 7, 4), p.line(10, 10, 13.3, 13.3))
	case IconBreakpoint:
		return p.dot(8, 8, 5)
	case IconMore:
		return min(p.dot(3.5, 8, 1.3), p.dot(8, 8, 1.3), p.dot(12.5, 8, 1.3))
	case IconEye:
		return min(math.Abs(max(p.dot(8, 11, 7.2), p.dot(8, 5, 7.2)))-0.65, p.dot(8, 8, 2.1))
	case IconBrush:
		return min(p.solid(13.5, 2.5, 9, 8.6, 7.4, 7), p.dot(5.4, 10.8, 2.3), p.solid(2.3, 13.5, 4, 10.5, 6, 12.6))
	case IconEraser:
		return min(p.line(5.5, 13, 2.5, 10, 9.5, 3, 13.5, 7, 7.5, 13), p.line(5.5, 13, 13, 13), p.solid(9.5, 3, 13.5, 7, 10, 10.5, 6, 6.5))
	case IconPointer:
		return min(p.solid(4.5, 2.5, 12, 9, 4.5, 12), p.line(8, 9, 10, 13.3)-0.2)
	case IconExpand:
		return min(p.line(9.5, 3, 13, 3, 13, 6.5), p.line(6.5, 13, 3, 13, 3, 9.5), p.line(13, 3, 9.5, 6.5), p.line(3, 13, 6.5, 9.5))
	case IconTrash:
		return min(p.line(3, 4.5, 13, 4.5), p.line(6.5, 2.5, 9.5, 2.5), p.line(4.5, 4.5, 5, 13.5, 11, 13.5, 11.5, 4.5)) + 0.15
	}
	return math.Inf(1)
}

// A samplePoint measures its signed distance from shapes, which is negative inside them.
type samplePoint struct{ geom.Vec2 }

const iconPen = 0.75 // half the width of a line

func (p samplePoint) dot(x, y, r float64) float64  { return p.Sub(geom.V(x, y)).Len() - r }
func (p samplePoint) ring(x, y, r float64) float64 { return math.Abs(p.dot(x, y, r)) - iconPen }

// arc runs clockwise between two angles in degrees.
func (p samplePoint) arc(x, y, r, from, to float64) float64 {
	if math.Mod(math.Atan2(p.Y-y, p.X-x)*180/math.Pi-from+720, 360) <= to-from {
		return p.ring(x, y, r)
	}
	end := func(degrees float64) float64 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		return p.dot(x+r*cos, y+r*sin, iconPen)
	}
	return min(end(from), end(to))
}

func (p samplePoint) line(xy ...float64) float64 {
	d := math.Inf(1)
	for i := 2; i < len(xy); i += 2 {
		d = min(d, segmentDistance(p.Vec2, geom.V(xy[i-2], xy[i-1]), geom.V(xy[i], xy[i+1])))
	}
	return d - iconPen
}

// solid is a convex polygon, given clockwise, with softened corners.
func (p samplePoint) solid(xy ...float64) float64 {
	d, sign := math.Inf(1), -1.0
	for i := 0; i < len(xy); i += 2 {
		a, b := geom.V(xy[i], xy[i+1]), geom.V(xy[(i+2)%len(xy)], xy[(i+3)%len(xy)])
		d = min(d, segmentDistance(p.Vec2, a, b))
		if (b.X-a.X)*(p.Y-a.Y) < (b.Y-a.Y)*(p.X-a.X) {
			sign = 1
		}
	}
	return sign*d - 0.5
}
