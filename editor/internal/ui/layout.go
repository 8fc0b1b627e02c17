package ui

import "pinwheel/internal/geom"

type (
	Vec2 = geom.Vec2
	Rect = geom.Rect
)

// CutLeft removes up to w from the left of r, and returns that part.
func CutLeft(r *Rect, w float64) Rect {
	part := *r
	r.Min.X += clamp(w, 0, r.W())
	part.Max.X = r.Min.X
	return part
}

// CutRight removes up to w from the right of r, and returns that part.
func CutRight(r *Rect, w float64) Rect {
	part := *r
	r.Max.X -= clamp(w, 0, r.W())
	part.Min.X = r.Max.X
	return part
}

// CutTop removes up to h from the top of r, and returns that part.
func CutTop(r *Rect, h float64) Rect {
	part := *r
	r.Min.Y += clamp(h, 0, r.H())
	part.Max.Y = r.Min.Y
	return part
}

// CutBottom removes up to h from the bottom of r, and returns that part.
func CutBottom(r *Rect, h float64) Rect {
	part := *r
	r.Max.Y -= clamp(h, 0, r.H())
	part.Min.Y = r.Max.Y
	return part
}

// Inset shrinks r by x at the left and the right, and by y at the top and the bottom.
func Inset(r Rect, x, y float64) Rect {
	d := geom.V(min(x, r.W()/2), min(y, r.H()/2))
	return Rect{Min: r.Min.Add(d), Max: r.Max.Sub(d)}
}

// Centered is a w by h rectangle in the middle of r.
func Centered(r Rect, w, h float64) Rect { return geom.Around(r.Center(), geom.V(w/2, h/2)) }

// Column is the i-th of n equal columns of r, with gap between them.
func Column(r Rect, i, n int, gap float64) Rect {
	step := (r.W() + gap) / float64(n)
	return geom.XYWH(r.Min.X+step*float64(i), r.Min.Y, step-gap, r.H())
}

// clamp prefers lo when the range is empty.
func clamp[T int | float64](x, lo, hi T) T { return max(lo, min(hi, x)) }

// PlacePopup fits a popup in the window, below its anchor if there is room and otherwise above.
func (u *UI) PlacePopup(anchor Rect, w, h float64) Rect {
	room := u.Window().Grow(-4)
	w, h = min(w, room.W()), min(h, room.H())
	y := anchor.Max.Y
	if y+h > room.Max.Y && anchor.Min.Y-h >= room.Min.Y {
		y = anchor.Min.Y - h
	}
	return geom.XYWH(clamp(anchor.Min.X, room.Min.X, room.Max.X-w), clamp(y, room.Min.Y, room.Max.Y-h), w, h)
}
