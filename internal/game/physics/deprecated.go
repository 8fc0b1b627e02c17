package physics

import "pinwheel/internal/geom"

//go:fix inline
type Boxes = ShapeIndex

//go:fix inline
type Neighbours = Neighbors

//go:fix inline
func (x *ShapeIndex) Join(wanted []bool, limit int, into *Neighbors) bool {
	return x.FindNeighbors(wanted, limit, into)
}

//go:fix inline
func (p *Probe) Yield() bool { return p.FollowSolids() }

//go:fix inline
func (s *Solid) Against(body Shape) Side { return s.TouchingSide(body) }

//go:fix inline
func (s Shape) Reach() geom.Vec2 { return s.Extent() }

//go:fix inline
func (s Shape) Met(o Shape, moved, otherMoved geom.Vec2) Side {
	return s.ImpactSide(o, moved, otherMoved)
}
