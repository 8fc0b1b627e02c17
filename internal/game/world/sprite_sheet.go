package world

import (
	"fmt"
	"image"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
)

// SheetLayout returns how many frames of a size fit across and down an image.
func SheetLayout(sheet image.Point, frame geom.Vec2) (columns, rows int) {
	return framesIn(sheet.X, frame.X), framesIn(sheet.Y, frame.Y)
}

// framesIn counts the frames along one side of a sheet. There is always one.
func framesIn(side int, frame float64) int {
	if !(frame <= float64(side)) {
		return 1
	}
	return side / int(max(1, frame))
}

// checkFrames warns of the first frame that is outside a sprite's sheet, where it would wrap around.
func checkFrames(set component.Set, sizeOf func(heap.Handle) (image.Point, bool), names *heap.Heap) string {
	s := component.Get[Sprite](set)
	sheet, known := sizeOf(s.Image)
	if !known {
		return ""
	}
	count, hint := 1, `; is "frame_size" missing?`
	if s.FrameSize.X > 0 && s.FrameSize.Y > 0 {
		columns, rows := SheetLayout(sheet, s.FrameSize)
		count, hint = columns*rows, fmt.Sprintf("; frames count from 0, so the last is %d", columns*rows-1)
	}
	var outside []string
	if s.Frame >= float64(count) {
		outside = append(outside, fmt.Sprintf("the sprite shows frame %v", s.Frame))
	}
	for name, a := range component.Get[Animations](set) {
		if last := slices.Max(a.Frames); last >= count {
			outside = append(outside, fmt.Sprintf("animation %q has frame %d", names.Text(name), last))
		}
	}
	if outside == nil {
		return ""
	}
	return fmt.Sprintf("%s, which is outside the sheet %q%s", slices.Min(outside), names.Text(s.Image), hint)
}
