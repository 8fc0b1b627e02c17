package world

import (
	"math"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Slider shows a var or a game value, and lets the player change it.
type Slider struct {
	Value, Event, Sound                     heap.Handle
	Min, Max, Step                          float64
	Color, BackColor, KnobColor, FocusColor component.Color
}

type sliderColumns struct {
	sliders table[Slider]
}

func (c *sliderColumns) declare() componentDecl {
	return inTable(&c.sliders, &component.Format[Slider]{
		Name: "slider", Summary: "Shows a var or a game value, which dragging it or pressing left and right changes.",
		Default: Slider{
			Max: 1, Step: 0.1,
			Color: component.Color{0.4, 0.65, 0.95, 1}, BackColor: component.Color{0, 0, 0, 0.6}, KnobColor: component.Color{0.85, 0.87, 0.92, 1}, FocusColor: component.White(),
		},
		Fields: []component.FieldOf[Slider]{
			component.Target("value", "A var or a game value, such as pinwheel_music_volume.", func(s *Slider) *heap.Handle { return &s.Value }),
			component.Number("min", "At its left end.", func(s *Slider) *float64 { return &s.Min }),
			component.Number("max", "At its right end.", func(s *Slider) *float64 { return &s.Max }),
			component.NonNegative("step", "It moves by this much. With 0 it is smooth.", func(s *Slider) *float64 { return &s.Step }),
			component.Name("event", ops.NamesEvent, "Is sent with each new value, as a button's is.", func(s *Slider) *heap.Handle { return &s.Event }),
			component.Asset("sound", project.NamesSound, "Plays on each change.", func(s *Slider) *heap.Handle { return &s.Sound }),
			component.RGBA("color", "Of the track left of the knob.", func(s *Slider) *component.Color { return &s.Color }),
			component.RGBA("back_color", "Of the rest of the track.", func(s *Slider) *component.Color { return &s.BackColor }),
			component.RGBA("knob_color", "Of the knob.", func(s *Slider) *component.Color { return &s.KnobColor }),
			component.RGBA("focus_color", "Of the line around it while it has the focus.", func(s *Slider) *component.Color { return &s.FocusColor }),
		},
		LinkHooks: component.LinkHooks{Defines: func(s component.Set, kind ops.Names) []heap.Handle {
			return controlDefines(kind, component.Get[Slider](s).Event, 0) // it reads its value too, so that must come from elsewhere
		}},
		AfterRead: func(r *component.Reader, written *source.Value, _ Slider, s *Slider) {
			if s.Max <= s.Min || !geom.Finite(s.Max-s.Min) {
				r.Errorf(written.Pos, "a slider's max must be above its min")
			}
		},
	})
}

// Share returns how far along an entity's slider is, from 0 to 1.
func (s *Slider) Share(w *World, e interp.Entity) float64 {
	return share(w.evaluate(e, s.Value).Float()-s.Min, s.Max-s.Min)
}

// Knob returns where the knob is in a slider's box, when it is some share of the way along.
func (*Slider) Knob(box geom.Rect, along float64) geom.Rect {
	width := min(math.Ceil(box.H()/2), box.W())
	return geom.XYWH(fmath.Lerp(box.Min.X, box.Max.X-width, along), box.Min.Y, width, box.H())
}

// dragSlider puts the knob's middle under a point of the world.
func (w *World) dragSlider(e interp.Entity, s *Slider, to geom.Vec2) {
	box := w.Bounds(e)
	first, last := s.Knob(box, 0).Center().X, s.Knob(box, 1).Center().X
	w.setSlider(e, s, fmath.Lerp(s.Min, s.Max, share(to.X-first, last-first)))
}

// stepSlider moves the knob by one step, to the left for -1 and to the right for 1.
func (w *World) stepSlider(e interp.Entity, s *Slider, direction float64) {
	const smoothSteps = 20
	step := s.Step
	if step == 0 {
		step = (s.Max - s.Min) / smoothSteps
	}
	w.setSlider(e, s, fmath.MulAdd(direction, step, w.evaluate(e, s.Value).Float()))
}

func (w *World) setSlider(e interp.Entity, s *Slider, x float64) {
	const precision = 1e9 // so that three steps of 0.1 are 0.3
	if s.Step > 0 && x < s.Max {
		x = fmath.MulAdd(math.Round((x-s.Min)/s.Step), s.Step, s.Min)
	}
	x = max(s.Min, min(math.Round(x*precision)/precision, s.Max))
	if !geom.Finite(x) || x == w.evaluate(e, s.Value).Float() {
		return
	}
	w.assign(e, s.Value, binding.Number(x))
	w.sendUpward(e, s.Event, binding.Number(x))
	if s.Sound != 0 {
		w.sounds = append(w.sounds, newSound(s.Sound, 1))
	}
}
