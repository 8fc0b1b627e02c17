package world

import (
	"iter"
	"math"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// What follows is how the world looks and sounds, for a view or an editor to
// read. Nothing that it yields may be changed.

// Sprites yields every sprite.
func (w *World) Sprites() iter.Seq2[vm.Entity, *project.Sprite] { return w.sprites.all() }

// Texts yields every text.
func (w *World) Texts() iter.Seq2[vm.Entity, *project.Text] { return w.texts.all() }

// Tilemaps yields every tile map.
func (w *World) Tilemaps() iter.Seq2[vm.Entity, *project.Tilemap] { return w.tilemaps.all() }

// Transform is where a living entity is.
func (w *World) Transform(e vm.Entity) project.Transform {
	r := &w.records[e.Slot()]
	return project.Transform{Position: w.pos[e.Slot()], Scale: r.Scale, Rotation: r.Rotation}
}

// Velocity is a living entity's.
func (w *World) Velocity(e vm.Entity) geom.Vec2 { return w.vel[e.Slot()] }

// Seconds is how long the game has run, not counting its own pauses.
func (w *World) Seconds() float64 { return float64(w.Ticks) * dt }

// SpriteFrame is the frame of its sheet that a sprite shows.
func (w *World) SpriteFrame(e vm.Entity, s *project.Sprite) int {
	if s.Animation != 0 {
		if a := w.Spec(e).Animations[s.Animation]; a != nil {
			frame, _ := a.FrameAt(s.Elapsed * dt)
			return frame
		}
	}
	return int(min(s.Frame, math.MaxInt32))
}

// SpriteSize is the size of one frame of a sprite, before scaling.
func (w *World) SpriteSize(s *project.Sprite) geom.Vec2 {
	if s.FrameSize.X > 0 && s.FrameSize.Y > 0 {
		return s.FrameSize
	}
	if f := w.content.Asset(s.Image); f != nil && f.Image != nil {
		return geom.V(float64(f.Image.Bounds().Dx()), float64(f.Image.Bounds().Dy()))
	}
	return geom.V(16, 16)
}

// Collider is the shape of a living entity's collider, if it has one.
func (w *World) Collider(e vm.Entity) (physics.Shape, bool) {
	if c := w.colliders.at(e.Slot()); c != nil {
		return c.shape(w.pos[e.Slot()]), true
	}
	return physics.Shape{}, false
}

// Hitbox is the area of a living entity's hitbox, if it has one that is on.
func (w *World) Hitbox(e vm.Entity) (geom.Rect, bool) {
	if h := w.hitboxes.at(e.Slot()); h != nil && h.Enabled {
		return w.hitboxArea(e, h), true
	}
	return geom.Rect{}, false
}

// Words is what a text shows, with each {name} filled in: {value} from SetText,
// else the entity's var, else a game value. Any other stays as it is written.
func (w *World) Words(e vm.Entity, t *project.Text) string {
	var words strings.Builder
	rest := w.text(t.Text)
	for {
		before, after, opened := strings.Cut(rest, "{")
		name, after, closed := strings.Cut(after, "}")
		if !opened || !closed {
			return words.String() + rest
		}
		value, _, known := w.rt.Var(e, vm.SymbolOf(name))
		if name == "value" {
			value, known = graph.FloatValue(t.Value), true
		} else if !known {
			value, known = w.Value(name)
		}
		switch words.WriteString(before); {
		case !known:
			words.WriteString("{" + name + "}")
		case value.Type == graph.String:
			words.WriteString(value.Text)
		default:
			words.WriteString(value.String())
		}
		rest = after
	}
}

// The most bursts at once, and the most particles in one.
const maxBursts, maxParticles = 256, 256

// A Burst is a puff of particles. Where each one is follows from its age.
type Burst struct {
	At                   geom.Vec2
	Color                project.Color
	Born, Frames, Count  int64
	Speed, Gravity, Size float64
}

// A Particle is one of a burst's, now.
type Particle struct {
	Box   geom.Rect
	Color project.Color
}

func (w *World) addBurst(b Burst) {
	if len(w.bursts) == maxBursts {
		w.bursts = w.bursts[:copy(w.bursts, w.bursts[1:])]
	}
	b.Born = w.Ticks
	w.bursts = append(w.bursts, b)
}

// Particles yields every particle.
func (w *World) Particles(yield func(Particle) bool) {
	for _, b := range w.bursts {
		age, random := float64(w.Ticks-b.Born+1), vm.NewStream(b.At.X+b.At.Y, vm.Symbol(b.Born))
		for range b.Count {
			sin, cos := math.Sincos(2 * math.Pi * random.Next())
			speed, life := b.Speed*(0.35+0.65*random.Next()), float64(b.Frames)*(0.6+0.4*random.Next())
			left, t := 1-age/life, age*dt
			at := b.At.Add(geom.V(cos, sin).Scale(speed * t * (1 + left) / 2)).Add(geom.V(0, b.Gravity*t*t/2))
			if half := b.Size * min(1, 2*left) / 2; left > 0 && !yield(Particle{geom.Around(at, geom.V(half, half)), b.Color}) {
				return
			}
		}
	}
}

// A Sound is one that a frame started. Its path is as it was written.
type Sound struct {
	Path   vm.Symbol
	Volume float64
}

// Sounds is the last frame's, in barrier order.
func (w *World) Sounds() []Sound { return w.sounds }

// Playing is the music. Its path is 0 if there is none.
func (w *World) Playing() Sound { return Sound{w.Music, w.Volume} }
