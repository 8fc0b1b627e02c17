package view

import (
	"slices"
	"syscall/js"

	"pinwheel/internal/dom"
	"pinwheel/internal/geom"
)

// A touchScreen listens to the page's touch events. Ebitengine's touches miss a tap that is over
// between two ticks, and keep a finger down after the system has taken it for a gesture of its own.
type touchScreen struct {
	down   []finger
	tapped []finger // lifted before any tick saw them
}

func newTouchScreen() *touchScreen {
	s := &touchScreen{}
	for _, kind := range []string{"touchstart", "touchmove", "touchend", "touchcancel"} {
		dom.Listen(js.Global(), kind, func(event js.Value) {
			changed, scale := event.Get("changedTouches"), js.Global().Get("devicePixelRatio").Float()
			for i := range changed.Length() {
				touch := changed.Index(i)
				s.change(kind, touch.Get("identifier").Int(), geom.V(touch.Get("clientX").Float(), touch.Get("clientY").Float()).Scale(scale))
			}
		})
	}
	return s
}

func (s *touchScreen) change(kind string, id int, at geom.Vec2) {
	i := slices.IndexFunc(s.down, func(f finger) bool { return f.id == id })
	switch {
	case i < 0 && kind == "touchstart":
		s.down = append(s.down, finger{id, at, true})
	case i < 0:
	case kind == "touchend" || kind == "touchcancel":
		if s.down[i].isNew && kind == "touchend" {
			s.tapped = append(s.tapped, s.down[i])
		}
		s.down = slices.Delete(s.down, i, i+1)
	default:
		s.down[i].at = at
	}
}

// isPrimary reports whether this is a phone or a tablet, whose controls should show before the first touch.
func (*touchScreen) isPrimary() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

// fingers returns those that are down or have tapped since the last call, in the window's pixels.
func (s *touchScreen) fingers() []finger {
	fingers := slices.Concat(s.tapped, s.down)
	s.tapped = nil
	for i := range s.down {
		s.down[i].isNew = false
	}
	return fingers
}
