package polygon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pinwheel/internal/geom"
)

func outline(xys ...float64) (points []geom.Vec2) {
	for xy := range slices.Chunk(xys[:len(xys)/2*2], 2) {
		points = append(points, geom.V(xy[0], xy[1]))
	}
	return points
}

func TestNewTakesOnlyConvexOutlines(t *testing.T) {
	for name, c := range map[string]struct {
		points  []geom.Vec2
		corners int // 0 if it is refused
	}{
		"clockwise":              {outline(0, 0, 4, 0, 4, 4), 3},
		"counterclockwise":       {outline(4, 4, 4, 0, 0, 0), 3},
		"repeated and collinear": {outline(0, 0, 2, 0, 4, 0, 4, 0, 4, 4, 0, 4, 0, 0), 4},
		"empty":                  {nil, 0},
		"a line":                 {outline(0, 0, 2, 2, 4, 4), 0},
		"concave":                {outline(0, 0, 2, 1, 4, 0, 2, 4), 0},
		"a star":                 {outline(0, -10, 6, 8, -10, -3, 10, -3, -6, 8), 0},
	} {
		corners := 0
		if p := New(c.points); p != nil {
			corners = len(p.Edges)
		}
		if corners != c.corners {
			t.Errorf("%s: %d corners, want %d", name, corners, c.corners)
		}
	}
}

// encloses tests a point against an outline by counting the edges to its right.
func encloses(points []geom.Vec2, p geom.Vec2) (inside bool) {
	for i, a := range points {
		b := points[(i+1)%len(points)]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.Lerp(b, (p.Y-a.Y)/(b.Y-a.Y)).X {
			inside = !inside
		}
	}
	return inside
}

func wantExactCover(t *testing.T, points []geom.Vec2, pieces []*Convex) {
	t.Helper()
	random, bounds := rand.New(rand.NewPCG(1, 1)), geom.Bounds(points...)
	for range 200 {
		p := bounds.Min.Add(bounds.Size().Mul(geom.V(random.Float64(), random.Float64())))
		holders, want := 0, 0
		for _, piece := range pieces {
			if encloses(piece.Points(piece.Bounds.Center()), p) {
				holders++
			}
		}
		if encloses(points, p) {
			want = 1
		}
		if holders != want {
			t.Fatalf("%v is in %d pieces of %v, want %d", p, holders, points, want)
		}
	}
}

func TestPiecesCoverAConcaveOutlineExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		points := make([]geom.Vec2, 4+random.IntN(20))
		for i := range points {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
			points[i] = geom.V(cos, sin).Scale(10 + 90*random.Float64())
		}
		pieces, err := Split(points)
		if err != nil {
			t.Fatalf("%v %v", points, err)
		}
		wantExactCover(t, points, pieces)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add([]byte{0, 0, 20, 10, 40, 0, 20, 40})
	f.Add([]byte{0, 0, 9, 9, 9, 0, 0, 9})
	f.Add([]byte{0, 0, 9, 0, 9, 3, 3, 3, 3, 6, 9, 6, 9, 9, 0, 9})
	f.Fuzz(func(t *testing.T, data []byte) {
		var xys []float64
		for _, b := range data {
			xys = append(xys, float64(b))
		}
		points := outline(xys...)
		if pieces, err := Split(points); err == nil {
			wantExactCover(t, points, pieces)
		}
	})
}
