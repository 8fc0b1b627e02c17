package ui

import (
	"math"

	"pinwheel/internal/theme"
)

const progressBarHeight = 6

// ProgressBar draws a bar across the middle of r, filled by a fraction from 0 to 1.
func (u *UI) ProgressBar(r Rect, fraction float64) { u.drawProgress(r, 0, clamp(fraction, 0, 1)) }

// BusyBar is a ProgressBar for work of unknown length.
func (u *UI) BusyBar(r Rect) {
	const length = 0.25
	from := (1 - length) * (1 - math.Cos(float64(u.in.Tick)/20)) / 2
	u.drawProgress(r, from, from+length)
}

func (u *UI) drawProgress(r Rect, from, to float64) {
	track := Centered(r, r.W(), progressBarHeight)
	u.Fill(track, progressBarHeight/2, theme.Control)
	CutLeft(&track, from*r.W())
	u.Fill(CutLeft(&track, (to-from)*r.W()), progressBarHeight/2, theme.Accent)
}
