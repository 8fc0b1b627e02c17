package physics

import (
	"math"

	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// A Body is what a Mover moves through one frame.
type Body struct {
	Shape
	Filter
	Velocity   geom.Vec2
	Gravity    geom.Vec2 // the velocity that it gains in a frame
	SolidIndex int32     // in Solids, or -1 if it is not solid
	Bounce     float64
	Friction   float64
	MaxSlope   SlopeLimit
	Pushable   bool
	Trigger    bool // it holds up no solid body
	Swept      bool // all its bumps are recorded

	// These are results. Ground is also read, as the last frame left it.
	Ground    geom.Vec2 // the normal of what it stands on, or zero
	Touching  Side
	Crushed   bool
	OutOfWork bool // its allowance ran out, so it may have stopped short

	stopped Side  // by its own movement
	member  int32 // its index in Mover.members plus one, or 0 if it is not near a solid body
}

func (b *Body) falls() bool { return b.Gravity.Y > 0 }

// walks reports whether the body keeps to the ground when it moves sideways.
func (b *Body) walks() bool { return b.Ground.Y < 0 && b.Velocity.Y >= 0 && b.falls() }

// A SlopeLimit divides gentle surfaces, which are floors and ceilings, from steep ones, which are walls.
type SlopeLimit struct{ cos, tan float64 }

// NewSlopeLimit takes the angle of the steepest floor, in degrees.
func NewSlopeLimit(degrees float64) SlopeLimit {
	const rounding = 1e-9
	sin, cos := fmath.Sincos(max(0, min(89, degrees)) * math.Pi / 180)
	return SlopeLimit{cos - rounding, sin / cos}
}

// Rise returns how far the steepest floor rises over a distance.
func (l SlopeLimit) Rise(run float64) float64 { return fmath.Mul(math.Abs(run), l.tan) }

func (l SlopeLimit) isGentle(normal geom.Vec2) bool { return math.Abs(normal.Y) >= l.cos }
func (l SlopeLimit) isFloor(normal geom.Vec2) bool  { return -normal.Y >= l.cos }

// touchAlong tells floors, ceilings and walls apart.
func (l SlopeLimit) touchAlong(normal geom.Vec2) Touch {
	sides, _ := splitAxes(normal)
	if l.isGentle(normal) {
		return Touch{sides[1].Opposite(), normal}
	}
	return Touch{sides[0].Opposite(), normal}
}

// RestsAgainst returns where a body touches a solid that blocks it.
func (s *Shape) RestsAgainst(solid *Solid, limit SlopeLimit) Touch {
	return s.restsAgainst(solid, limit, false)
}

// restsAgainst gives a circle the true normal at a box's corner only if exact is set.
func (s *Shape) restsAgainst(solid *Solid, limit SlopeLimit, exact bool) Touch {
	d, extent := s.Center.Sub(solid.Center), s.Extent().Add(solid.Extent())
	if math.Abs(d.X) > extent.X+2*Skin || math.Abs(d.Y) > extent.Y+2*Skin {
		return Touch{}
	}
	exact = exact && s.Radius+solid.Radius > 0 || s.Polygon != nil || solid.Polygon != nil
	for _, side := range Sides() {
		if !exact && s.touches(&solid.Shape, side) {
			return touchOn(side)
		}
		if exact {
			if gap, normal := s.cast(&solid.Shape, side.Dir()); math.Abs(gap) <= Skin {
				return limit.touchAlong(normal)
			}
		}
		if solid.OneWay { // it blocks only Below, which comes first
			break
		}
	}
	return Touch{}
}

// A Bump is a solid that stopped or turned a body that bounces or is swept. The two may be apart by the frame's end.
type Bump struct {
	Owner, Other int64
	At           geom.Vec2 // the body's center then
	Touch
}
