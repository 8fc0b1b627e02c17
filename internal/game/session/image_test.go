package session_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
)

func TestOldImagesAreChargedByTheirPixels(t *testing.T) {
	const side, saves = 2048, 30
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, side, side))); err != nil {
		t.Fatal(err)
	}
	s := sessiontest.Start(t, session.Options{})
	for i := range saves {
		s.Load([]project.Change{{Path: "assets/big.png", Data: append(bytes.Clone(picture.Bytes()), byte(i))}}, interp.Renames{})
		sessiontest.Hold(s, session.KeyframeEvery)
	}
	kept := map[*project.File]bool{}
	for frame, last := s.Span(); frame <= last; frame += session.KeyframeEvery {
		s.Scrub(frame)
		kept[s.World().Content().File("assets/big.png")] = true
	}
	if pixels := len(kept) * 4 * side * side; len(kept) < 2 || pixels > s.Budget() {
		t.Errorf("the timeline keeps %d versions, whose pixels take %d bytes of a budget of %d", len(kept), pixels, s.Budget())
	}
}
