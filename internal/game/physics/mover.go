package physics

import (
	"math"

	"pinwheel/internal/geom"
)

// The allowances of work for moving bodies, in units of a few nanoseconds.
const (
	MaxBodyWork  = 500_000    // of one body, with those that it pushes
	MaxFrameWork = 60_000_000 // of all bodies
)

// A Mover moves all the bodies of a frame, and reuses its memory. The order of
// the bodies and of the solids changes no result, unless the work runs out.
type Mover struct {
	Bodies []Body
	Bumps  []Bump // in the order in which they happened
	Work   int    // that the last frame took

	solids  *Solids
	dt      float64
	sliders []*slider // by depth
	stacks
}

// Move moves the bodies through a frame of dt seconds. Solids that are not
// bodies must be in their new places already.
func (m *Mover) Move(solids *Solids, dt float64) {
	m.solids, m.dt, m.Bumps, m.Work = solids, dt, m.Bumps[:0], 0
	m.moveStacks() // they go first, since they carry the others
	for i := range m.Bodies {
		if b := &m.Bodies[i]; b.member == 0 {
			p := m.begin(b, b.Velocity.Scale(dt))
			p.followSolids()
			p.depenetrate()
			p.moveByVelocity(dt)
			p.settle()
			m.end(p)
		}
	}
}

func (m *Mover) allowance() int { return min(MaxBodyWork, MaxFrameWork-m.Work) }

// begin starts on a body that expects to move by d. A call of end must follow.
func (m *Mover) begin(b *Body, d geom.Vec2) *slider {
	m.turn++
	return m.beginAt(0, m.allowance(), b, d)
}

func (m *Mover) beginAt(depth, allowance int, b *Body, d geom.Vec2) *slider {
	if depth == len(m.sliders) {
		m.sliders = append(m.sliders, &slider{mover: m, depth: depth})
	}
	p := m.sliders[depth]
	p.Solids, p.body, p.force, p.bystanders = m.solids, b, noForce, nil
	if member := m.memberOf(b); member != nil {
		member.busy = true
		if b.SolidIndex >= 0 && !m.solids.solids[b.SolidIndex].OneWay {
			p.bystanders = &m.bystanders
		}
	}
	p.Start(b.Shape, b.Filter, allowance)
	const farthestCached = 32
	ahead := geom.Rect{}.Grow(farthestCached).Clamp(d)
	area := b.Bounds().Union(b.Bounds().Move(ahead))
	if b.Ground.X != 0 { // it will go up or down its slope, and look for the ground
		area.Min.Y -= min(farthestCached, math.Abs(ahead.X*b.Ground.X/b.Ground.Y))
		area.Max.Y += min(farthestCached, b.MaxSlope.Rise(ahead.X)) + stepHeight
	}
	p.cache(area)
	return p
}

// end keeps the place that a slider has reached, and charges its work.
func (m *Mover) end(p *slider) {
	m.place(p.body, p.Shape.Center)
	if member := m.memberOf(p.body); member != nil {
		member.busy = false
	}
	if p.depth > 0 {
		m.sliders[p.depth-1].allowance = p.allowance
		return
	}
	m.Work += m.allowance() - p.allowance
	p.body.OutOfWork = p.body.OutOfWork || p.allowance < 0
}

// place moves a body, and its entry in the index that it is in.
func (m *Mover) place(b *Body, center geom.Vec2) {
	if center == b.Center || !center.Finite() {
		return
	}
	b.Center = center
	switch member := m.memberOf(b); {
	case member == nil:
	case b.SolidIndex >= 0:
		m.solids.place(int(b.SolidIndex), center, center.Sub(member.start))
	default:
		m.bystanders.place(member.bystanderIndex, center, geom.Vec2{})
	}
}
