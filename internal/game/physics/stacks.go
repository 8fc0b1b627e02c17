package physics

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// stacks is the part of a Mover for bodies that affect each other: solid bodies,
// and the bystanders near them. A bystander is not solid, but a solid body has to
// push it aside, and stops if it cannot.
//
// These members move from the lowest up, so that each has seen what it stands on
// move. One that finds another in its way may make it give way at once.
type stacks struct {
	members    []member
	bystanders Solids
	turn       int // counts the movements that bodies have begun of their own accord

	// Scratch space for finding bystanders.
	paths      []Shape // by body
	candidates []int32
	index      ShapeIndex
}

type member struct {
	body           *Body
	index          int32 // in Mover.Bodies
	bystanderIndex int
	start          geom.Vec2 // its center when the frame began
	followed       geom.Vec2 // the part of its movement that counts as following solids
	pushed         Side      // where walking bodies have pushed it
	hasFollowed    bool
	busy           bool // it is being moved

	// Where it could not give way in some turn. Asking again would take exponential time in a pyramid.
	jammed   Side
	jammedIn int
}

// A force says which bodies give way to a moving one.
type force uint8

const (
	noForce  force = iota
	nudging        // a solid body's own movement: bystanders
	carrying       // the same, but each body first follows what it stands on
	pushing        // bystanders and pushable bodies
	crushing       // every body
)

// maxDepth limits how many bodies in a row give way.
const maxDepth = 1000

func (m *Mover) memberOf(b *Body) *member {
	if b.member == 0 {
		return nil
	}
	return &m.members[b.member-1]
}

func (m *Mover) moveStacks() {
	m.findMembers()
	if slices.ContainsFunc(m.members, func(o member) bool { return o.body.Pushable }) {
		for _, o := range m.members {
			m.push(o.body)
		}
	}
	for i := range m.members {
		b := m.members[i].body
		m.members[i].hasFollowed = true
		p := m.begin(b, b.Velocity.Scale(m.dt))
		p.followSolids()
		p.depenetrate()
		if b.SolidIndex >= 0 {
			p.exert(nudging)
			p.moveByVelocity(m.dt)
		}
		m.end(p)
	}
	for _, o := range m.members {
		if b := o.body; b.SolidIndex < 0 {
			p := m.begin(b, b.Velocity.Scale(m.dt))
			p.moveByVelocity(m.dt)
			m.end(p)
		}
	}
	for _, o := range m.members {
		p := m.begin(o.body, geom.Vec2{})
		p.settle()
		m.end(p)
	}
}

// findMembers lists the members in the order in which they move, and indexes the bystanders.
func (m *Mover) findMembers() {
	m.members = m.members[:0]
	for i := range m.Bodies {
		if m.Bodies[i].SolidIndex >= 0 {
			m.addMember(int32(i))
		}
	}
	if len(m.members) == 0 {
		return
	}
	m.addBystanders()
	slices.SortFunc(m.members, func(a, b member) int { return compareBodies(a.body, b.body) })
	m.bystanders.Begin()
	for i := range m.members {
		o, b := &m.members[i], m.members[i].body
		b.member = int32(i + 1)
		if b.SolidIndex >= 0 {
			m.solids.solids[b.SolidIndex].body = o.index + 1
		} else {
			o.bystanderIndex = m.bystanders.Add(Solid{Shape: b.Shape, Filter: b.Filter, body: o.index + 1})
		}
	}
	m.bystanders.End()
}

func (m *Mover) addMember(index int32) {
	b := &m.Bodies[index]
	m.members = append(m.members, member{body: b, index: index, start: b.Center})
	b.member = int32(len(m.members))
}

// addBystanders adds the bodies whose paths come near that of a solid body.
func (m *Mover) addBystanders() {
	const margin = 32 // for what lifts and pushes add to a path
	m.paths, m.candidates = m.paths[:0], m.candidates[:0]
	for i := range m.Bodies {
		b := &m.Bodies[i]
		m.paths = append(m.paths, b.Path(b.Velocity.Scale(m.dt)))
		if b.SolidIndex < 0 && !b.Trigger {
			m.candidates = append(m.candidates, int32(i))
		}
	}
	if len(m.candidates) == 0 {
		return
	}
	m.index.Build(m.paths, m.candidates)
	for i := range len(m.members) {
		if m.Work > MaxFrameWork {
			return
		}
		solid := m.members[i].index
		deflection := m.Bodies[solid].Velocity.Scale(m.dt).Len() // A slope can turn it off its straight path.
		area := m.paths[solid].Bounds().Grow(margin + deflection)
		m.candidates = m.index.Near(area, m.candidates[:0])
		m.Work += len(m.candidates)
		for _, other := range m.candidates {
			if b := &m.Bodies[other]; b.member == 0 && b.Meets(m.Bodies[solid].Filter) && m.paths[other].Bounds().Overlaps(area) {
				m.addMember(other)
			}
		}
	}
}

// Path returns a box that encloses the shape throughout a movement.
func (s Shape) Path(d geom.Vec2) Shape {
	half := d.Scale(0.5)
	if path := (Shape{Center: s.Center.Add(half), Half: s.Extent().Add(geom.V(math.Abs(half.X), math.Abs(half.Y)))}); path.Center.Finite() && path.Half.Finite() {
		return path
	}
	return s
}

// compareBodies puts the lowest body first, and of those in a row the one in front.
func compareBodies(a, b *Body) int {
	if order := cmp.Compare(b.Bounds().Max.Y, a.Bounds().Max.Y); order != 0 {
		return order
	}
	lead := func(b *Body) float64 { return math.Copysign(1, b.Velocity.X) * b.Center.X }
	return cmp.Or(cmp.Compare(lead(b), lead(a)), compareVectors(a.Center, b.Center), compareVectors(a.Velocity, b.Velocity),
		compareVectors(a.Half, b.Half), cmp.Compare(b.SolidIndex>>31, a.SolidIndex>>31), cmp.Compare(a.Owner, b.Owner))
}

// push lets a body push the pushable ones in its way, while it stays where it
// is. That comes before all other movement, so that they carry what stands on them.
func (m *Mover) push(b *Body) {
	d := b.Velocity.Scale(m.dt)
	if b.Gravity.Y != 0 {
		d.Y = 0
	}
	if d == (geom.Vec2{}) || b.Bounce > 0 {
		return
	}
	p := m.begin(b, d)
	start := p.checkpoint()
	p.exert(pushing)
	p.slide(d)
	p.goBack(start)
	m.end(p)
}

// wasPushed reports whether a solid body has been pushed toward a side in this frame.
func (m *Mover) wasPushed(s *Solid, side Side) bool {
	return m.memberOf(&m.Bodies[s.body-1]).pushed&side != 0
}

// exert sets the force with which the body moves. Only a member has any.
func (p *slider) exert(f force) {
	if p.body.member != 0 {
		p.force = f
	}
}

// mayMove reports whether a body in the way may yet get out of it.
func (p *slider) mayMove(s *Solid, h heading, normal geom.Vec2) bool {
	other := &p.mover.Bodies[s.body-1]
	return p.displaces(other, h, normal) || p.force == carrying && !p.mover.memberOf(other).hasFollowed
}

// displaces reports whether a body in the way must give way, if it has room.
func (p *slider) displaces(other *Body, h heading, normal geom.Vec2) bool {
	switch {
	case other.SolidIndex < 0:
		return true
	case h.side&(Above|Below) == 0 && p.body.falls() && p.body.MaxSlope.isFloor(normal): // it is walked over
		return false
	}
	return p.force == crushing || p.force == pushing && other.Pushable
}

// clearWay asks the bodies along a movement to get out of the way.
func (p *slider) clearWay(h heading, distance float64) {
	if p.depth == maxDepth {
		return
	}
	m, bounds, asked := p.mover, p.Shape.Bounds(), false
	distance = p.look(h, distance, true).distance
	area := bounds.Union(bounds.Move(h.dir.Scale(distance)))
	solids := p.around(area)
	for i := range solids {
		s := &solids[i]
		if s.body == 0 {
			continue
		}
		other := &m.Bodies[s.body-1]
		s.Center = other.Center // an earlier one may have moved it
		if gap, normal := p.gapTo(s, h); gap < distance && p.mayMove(s, h, normal) && !m.memberOf(other).busy {
			m.place(p.body, p.Shape.Center)
			p.makeGiveWay(s, h, distance)
			asked = true
		}
	}
	if asked {
		p.cache(area)
	}
}

// makeGiveWay moves the body of a solid out of the first distance of a movement, as far as it will go.
func (p *slider) makeGiveWay(s *Solid, h heading, distance float64) {
	m := p.mover
	other := &m.Bodies[s.body-1]
	o := m.memberOf(other)
	if p.force == carrying && !o.hasFollowed {
		o.hasFollowed = true
		q := m.beginAt(p.depth+1, p.allowance, other, geom.Vec2{})
		q.followSolids()
		m.end(q)
		s.Center = other.Center
	}
	gap, normal := p.gapTo(s, h)
	side := cmp.Or(h.side, touchAlong(normal).Side)
	if o.jammedIn != m.turn {
		o.jammed, o.jammedIn = 0, m.turn
	}
	if gap >= distance || o.jammed&side != 0 || !p.displaces(other, h, normal) {
		return
	}
	from, d := other.Center, side.Dir().Scale(max(0, h.dir.Scale(distance-gap).Dot(side.Dir())))
	q := m.beginAt(p.depth+1, p.allowance, other, d)
	q.exert(p.force)
	stopped := q.slide(d)&side != 0
	m.end(q)
	if stopped {
		o.jammed |= side
		other.Crushed = other.Crushed || p.force == crushing || other.SolidIndex < 0
	} else if p.force == pushing {
		o.pushed |= side
	}
	if p.force == crushing || d.X == 0 {
		o.followed = o.followed.Add(other.Center.Sub(from))
	}
}
