package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// effectColumns holds the particles, camera shake and music. They never affect the
// rest of the game, but are simulated so that they rewind with it.
type effectColumns struct {
	bursts list[burst] // oldest first
	shake  shake
	music  Sound
}

// The limits on the bursts that exist at once, and on the particles in one.
const maxBursts, maxParticles = 256, 256

// A burst is a group of particles. They have no state of their own: where each is follows from the burst's age.
type burst struct {
	At                       geom.Vec2
	Color                    component.Color
	StartTick, Frames, Count int64
	Speed, Gravity, Size     float64
}

// A Particle is one particle of a burst, as it is now.
type Particle struct {
	Box   geom.Rect
	Color component.Color
}

func (c *effectColumns) validate(*project.Content) error {
	if len(c.bursts) > maxBursts || slices.ContainsFunc(c.bursts, func(b burst) bool { return b.Count > maxParticles }) {
		return errors.New("it has too many particles")
	}
	return nil
}

// checkColor returns a fault message unless the text is a color.
func checkColor(text string) string {
	if _, ok := component.ParseColor(text); !ok {
		return fmt.Sprintf(`%.60q is not a color; write "#rrggbb"`, text)
	}
	return ""
}

// withColorParam makes it an error in the file if the op's first param is not a color.
func (o op) withColorParam() op {
	param := o.Params[0].Name
	o.Check = func(n ops.Checker) {
		if problem := checkColor(n.Text(param)); problem != "" {
			n.Errorf(param, ": %s", problem)
		}
	}
	return o
}

// addBurst takes a color that has passed checkColor. At the limit it drops the oldest burst.
func (w *World) addBurst(at geom.Vec2, color string, count, speed, seconds, gravity, size float64) {
	const maxSeconds = 60
	if len(w.bursts) == maxBursts {
		w.bursts = slices.Delete(w.bursts, 0, 1)
	}
	parsed, _ := component.ParseColor(color)
	w.bursts = append(w.bursts, burst{
		At: at, Color: parsed, StartTick: w.ticks, Frames: int64(w.rt.Frames(min(seconds, maxSeconds))),
		Count: int64(fmath.ClampToInt(count, 0, maxParticles)), Speed: speed, Gravity: gravity, Size: size,
	})
}

func (w *World) expireBursts() {
	for len(w.bursts) > 0 && w.ticks > w.bursts[0].StartTick+w.bursts[0].Frames {
		w.bursts = slices.Delete(w.bursts, 0, 1)
	}
}

// Particles yields every particle. Each slows down as it flies, and shrinks in the second half of its life.
func (w *World) Particles(yield func(Particle) bool) {
	for _, b := range w.bursts {
		age, random := float64(w.ticks-b.StartTick+1), interp.NewStream(b.At.X+b.At.Y, heap.Handle(b.StartTick))
		for range b.Count {
			sin, cos := fmath.Sincos(2 * math.Pi * random.Next())
			speed := b.Speed * fmath.MulAdd(0.65, random.Next(), 0.35)
			lifetime := float64(b.Frames) * fmath.MulAdd(0.4, random.Next(), 0.6)
			lifeLeft, seconds := 1-age/lifetime, age*dt
			distance, fall := speed*seconds*(1+lifeLeft)/2, fmath.Mul(b.Gravity*seconds*seconds, 0.5)
			at := b.At.Add(geom.V(cos, sin).Scale(distance)).Add(geom.V(0, fall))
			half := fmath.Mul(b.Size*min(1, 2*lifeLeft), 0.5)
			if lifeLeft > 0 && !yield(Particle{geom.Around(at, geom.V(half, half)), b.Color}) {
				return
			}
		}
	}
}

type shake struct {
	Strength          float64 // in pixels
	StartTick, Frames int64
}

func (w *World) startShake(strength, seconds float64) {
	w.shake = shake{Strength: strength, StartTick: w.ticks, Frames: int64(w.rt.Frames(seconds))}
}

// ShakeOffset returns how far camera shake moves the picture in this frame.
func (w *World) ShakeOffset() geom.Vec2 {
	framesLeft := float64(w.shake.StartTick + w.shake.Frames - w.ticks)
	if framesLeft <= 0 || w.paused {
		return geom.Vec2{}
	}
	random := interp.NewStream(float64(w.ticks), 0)
	direction := geom.V(fmath.MulAdd(2, random.Next(), -1), fmath.MulAdd(2, random.Next(), -1))
	return direction.Scale(w.shake.Strength * framesLeft / float64(w.shake.Frames))
}

// A Sound is a sound file to play. Its path is as the behavior or script wrote it.
type Sound struct {
	Path   heap.Handle
	Volume float64
}

func newSound(path heap.Handle, volume float64) Sound { return Sound{path, max(0, volume)} }

// Sounds lists the sounds that the last frame started, in the order of its commands.
func (w *World) Sounds() []Sound { return w.sounds }

// Music returns the music that is playing. Its path is 0 if there is none.
func (w *World) Music() Sound { return w.music }
