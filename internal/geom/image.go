package geom

import "image"

// FromImageRect converts a rectangle of whole pixels.
func FromImageRect(r image.Rectangle) Rect {
	return Rect{Min: V(float64(r.Min.X), float64(r.Min.Y)), Max: V(float64(r.Max.X), float64(r.Max.Y))}
}
