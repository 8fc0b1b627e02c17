package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"pinwheel/internal/geom"
)

var everything = Filter{Owner: -1, Layers: 1, Mask: 1}

func box(x, y, w, h float64) Shape  { return Box(geom.XYWH(x, y, w, h)) }
func wall(x, y, w, h float64) Solid { return Solid{Shape: box(x, y, w, h)} }

func oneWay(x, y, w, h float64) Solid { return Solid{Shape: box(x, y, w, h), OneWay: true} }

// moving is a solid that has just moved by d, from where s is.
func moving(s Solid, d geom.Vec2) Solid {
	s.Shape, s.Movement = s.Moved(d), d
	return s
}

// probeAmong starts moving a body. The solids' owners are 1, 2 and so on.
func probeAmong(body Shape, solids ...Solid) *slider {
	m := &Mover{solids: &Solids{}}
	m.solids.Begin()
	for i, s := range solids {
		s.Filter = Filter{Owner: int64(i + 1), Layers: 1, Mask: 1}
		m.solids.Add(s)
	}
	m.solids.End()
	return m.begin(&Body{Shape: body, Filter: everything, SolidIndex: -1, MaxSlope: NewSlopeLimit(50)}, geom.Vec2{})
}

func near(a, b geom.Vec2) bool { return a.Sub(b).Len() < 1e-9 }

func TestSlide(t *testing.T) {
	square, circle := Shape{Half: geom.V(5, 5)}, Shape{Radius: 5}
	for _, c := range []struct {
		name    string
		body    Shape
		solids  []Solid
		d, want geom.Vec2
		stopped Side
	}{
		{"free", square, nil, geom.V(7, -3), geom.V(7, -3), 0},
		{"right", square, []Solid{wall(20, -50, 10, 100)}, geom.V(100, 0), geom.V(15, 0), Right},
		{"left", square, []Solid{wall(-30, -50, 10, 100)}, geom.V(-100, 0), geom.V(-15, 0), Left},
		{"up", square, []Solid{wall(-50, -30, 100, 10)}, geom.V(0, -100), geom.V(0, -15), Above},
		{"fast at a thin wall", square, []Solid{wall(5000, -50, 0.01, 100)}, geom.V(1e6, 0), geom.V(4995, 0), Right},
		{"the nearer of two", square, []Solid{wall(40, -5, 1, 10), wall(20, -5, 1, 10)}, geom.V(100, 0), geom.V(15, 0), Right},
		{"along a floor", square, []Solid{wall(-50, 5, 200, 10)}, geom.V(30, 30), geom.V(30, 0), Below},
		{"over a seam", square, []Solid{wall(-10, 5, 20, 10), wall(10, 5-Skin/4, 40, 10)}, geom.V(30, 0), geom.V(30, 0), 0},
		{"into a corner", square, []Solid{wall(-50, 10, 200, 10), wall(20, -50, 10, 60)}, geom.V(50, 50), geom.V(15, 5), Right | Below},
		{"away from a wall", square, []Solid{wall(5, -50, 10, 100)}, geom.V(-4, 0), geom.V(-4, 0), 0},
		{"through an exact gap", square, []Solid{wall(-25, 20, 20, 10), wall(5, 20, 20, 10)}, geom.V(0, 60), geom.V(0, 60), 0},
		{"onto a one-way", square, []Solid{oneWay(-50, 20, 100, 2)}, geom.V(0, 60), geom.V(0, 15), Below},
		{"up through a one-way", square, []Solid{oneWay(-50, -20, 100, 2)}, geom.V(0, -60), geom.V(0, -60), 0},
		{"down from inside a one-way", square, []Solid{oneWay(-50, 2, 100, 2)}, geom.V(0, 60), geom.V(0, 60), 0},
		{"a circle at a corner", circle, []Solid{wall(20, 3, 10, 10)}, geom.V(100, 0), geom.V(16, 0), Right},
		{"a circle at a circle", circle, []Solid{{Shape: Shape{Center: geom.V(30, 6), Radius: 5}}}, geom.V(100, 0), geom.V(22, 0), Right},
	} {
		p := probeAmong(c.body, c.solids...)
		stopped := p.slide(c.d)
		p.settle()
		if !near(p.Shape.Center, c.want) || stopped != c.stopped || stopped != 0 && p.body.Touching == 0 {
			t.Errorf("%s: got to %v, stopped on %04b and touching %04b; want %v and %04b", c.name, p.Shape.Center, stopped, p.body.Touching, c.want, c.stopped)
		}
	}
}

func TestALongDiagonalHitsWhatLiesOnIt(t *testing.T) {
	p := probeAmong(Shape{Half: geom.V(5, 5)}, wall(90, 90, 20, 20))
	if p.slide(geom.V(200, 200)) == 0 {
		t.Errorf("the body went around the solid, to %v", p.Shape.Center)
	}
}

func TestLayersDecideWhatStopsABody(t *testing.T) {
	for filter, want := range map[Filter]Side{everything: Right, {-1, 2, 1}: 0, {-1, 1, 2}: 0, {1, 1, 1}: 0} {
		p := probeAmong(Shape{}, wall(20, -50, 10, 100))
		p.Start(Shape{Radius: 5}, filter, MaxBodyWork)
		if got := p.slide(geom.V(100, 0)); got != want {
			t.Errorf("%+v: stopped on %04b, want %04b", filter, got, want)
		}
	}
}

func TestABodyNeverEntersASolidOrLeavesARoom(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		vector := func(scale float64) geom.Vec2 { return geom.V(2*random.Float64()-1, 2*random.Float64()-1).Scale(scale) }
		shape := func(at geom.Vec2) Shape {
			if random.IntN(3) == 0 {
				return Shape{Center: at, Radius: 1 + 10*random.Float64()}
			}
			return Shape{Center: at, Half: geom.V(0.1+10*random.Float64(), 0.1+10*random.Float64())}
		}
		body := shape(geom.Vec2{})
		solids := []Solid{wall(-101, -101, 202, 1), wall(-101, 100, 202, 1), wall(-101, -101, 1, 202), wall(100, -101, 1, 202)}
		for range 15 {
			if s := shape(vector(100)); !s.Overlaps(&body) {
				solids = append(solids, Solid{Shape: s})
			}
		}
		p := probeAmong(body, solids...)
		for range 50 {
			p.slide(vector(math.Pow(10, 4*random.Float64())))
			if !geom.XYWH(-100, -100, 200, 200).Contains(p.Shape.Center) {
				t.Fatalf("seed %d: the body left the room: %v", seed, p.Shape)
			}
			for _, s := range solids {
				if p.Shape.Overlaps(&s.Shape) {
					t.Fatalf("seed %d: %v is inside %v", seed, p.Shape, s.Shape)
				}
			}
		}
	}
}

func TestFollowSolids(t *testing.T) {
	floor, pusher := wall(-20, 5, 40, 5), wall(-20, -5, 10, 10)
	for _, c := range []struct {
		name    string
		solids  []Solid
		want    geom.Vec2
		crushed bool
	}{
		{"carried up", []Solid{moving(floor, geom.V(3, -2))}, geom.V(3, -2), false},
		{"carried down", []Solid{moving(floor, geom.V(-3, 8))}, geom.V(-3, 8), false},
		{"carried into a wall", []Solid{moving(floor, geom.V(9, 0)), wall(7, -20, 5, 24)}, geom.V(2, 0), false},
		{"pushed", []Solid{moving(pusher, geom.V(8, 0))}, geom.V(3, 0), false},
		{"pushed by more than its width", []Solid{moving(pusher, geom.V(20, 0))}, geom.V(15, 0), false},
		{"pushed by one that goes wholly past", []Solid{moving(pusher, geom.V(90, 0))}, geom.V(85, 0), false},
		{"carried by one that goes wholly past", []Solid{moving(floor, geom.V(0, -90))}, geom.V(0, -90), false},
		{"crushed by one that goes wholly past", []Solid{moving(pusher, geom.V(90, 0)), wall(6, -50, 10, 100)}, geom.V(1, 0), true},
		{"not pushed sideways by a one-way", []Solid{moving(oneWay(-20, -5, 10, 10), geom.V(8, 0))}, geom.Vec2{}, false},
		{"squeezed", []Solid{moving(pusher, geom.V(8, 0)), wall(6, -50, 10, 100)}, geom.V(1, 0), true},
		{"slightly inside", []Solid{wall(-20, 3, 40, 20)}, geom.V(0, -2), false},
		{"buried", []Solid{wall(-50, -50, 100, 100)}, geom.Vec2{}, true},
	} {
		p := probeAmong(Shape{Half: geom.V(5, 5)}, c.solids...)
		p.followSolids()
		p.depenetrate()
		crushed := p.body.Crushed
		if !near(p.Shape.Center, c.want) || crushed != c.crushed {
			t.Errorf("%s: got to %v, crushed %v; want %v and %v", c.name, p.Shape.Center, crushed, c.want, c.crushed)
		}
	}
}

func TestRay(t *testing.T) {
	p := probeAmong(Shape{}, wall(500, -5, 10, 10), wall(250, -5, 10, 10), oneWay(-5, 50, 10, 2), Solid{Shape: Shape{Center: geom.V(-30, 0), Radius: 10}})
	for _, c := range []struct {
		name     string
		from, to geom.Vec2
		ignore   int64
		want     Hit
	}{
		{"the first of two", geom.Vec2{}, geom.V(1000, 0), 0, Hit{0.25, 2, true, nil}},
		{"past an ignored one", geom.Vec2{}, geom.V(1000, 0), 2, Hit{0.5, 1, true, nil}},
		{"out of one", geom.V(255, 0), geom.V(745, 0), 0, Hit{0.5, 1, true, nil}},
		{"too short", geom.Vec2{}, geom.V(200, 0), 0, Hit{Fraction: 1}},
		{"down at a one-way", geom.Vec2{}, geom.V(0, 100), 0, Hit{0.5, 3, true, nil}},
		{"up at a one-way", geom.V(0, 100), geom.Vec2{}, 0, Hit{Fraction: 1}},
		{"a circle", geom.Vec2{}, geom.V(-80, 0), 0, Hit{0.25, 4, true, nil}},
		{"not finite", geom.Vec2{}, geom.V(math.Inf(1), 0), 0, Hit{Fraction: 1}},
	} {
		if got := p.Ray(c.from, c.to, everything, c.ignore, MaxRayWork); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestImpactSideIsTheAxisThatClosedLast(t *testing.T) {
	// The body ends up deeper in x than in y, though it came from the left.
	body, other := box(6, -7, 10, 10), box(10, 0, 10, 10)
	if got := body.Impact(&other, geom.V(20, 0)).Side; got != Right {
		t.Errorf("moving: got %04b, want Right", got)
	}
	if got := body.Impact(&other, geom.Vec2{}).Side; got != Below {
		t.Errorf("at rest: got %04b, want Below", got)
	}
}

func TestSweepingDoesNotAllocate(t *testing.T) {
	body := Shape{Half: geom.V(5, 5)}
	p := probeAmong(body, wall(-50, 5, 200, 10), wall(20, -50, 10, 60))
	if n := testing.AllocsPerRun(10, func() {
		p.Start(body, everything, MaxBodyWork)
		p.followSolids()
		p.slide(geom.V(50, 50))
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
