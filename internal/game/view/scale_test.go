package view

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// A callCounter is a target that draws nothing.
type callCounter struct{ calls, quads int }

func (c *callCounter) DrawTriangles32(vertices []ebiten.Vertex, _ []uint32, _ *ebiten.Image, _ *ebiten.DrawTrianglesOptions) {
	c.calls++
	c.quads += len(vertices) / 4
}

// count does all of Render's work but the calls to Ebitengine.
func (r *Renderer) count(w *world.World) (c callCounter) {
	r.begin(w, w.View(), 640)
	r.mesh.begin(&c)
	r.draw(&r.mesh)
	return c
}

// worldOf makes a scene with a view of 640 by 360, and four images.
func worldOf(t testing.TB, entities []string, more ...project.Change) *world.World {
	files := append([]project.Change{
		{Path: "pinwheel.json", Data: []byte(`{"version": 1, "view": [640, 360]}`)},
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [` + strings.Join(entities, ",") + `]}`)},
	}, more...)
	for i := range 4 {
		files = append(files, project.Change{Path: fmt.Sprintf("assets/%d.png", i), Data: encodePNG(32, 32)})
	}
	content := world.Load(world.Catalog(), files)
	if len(content.Problems) > 0 {
		t.Fatal(content.Problems)
	}
	return world.New(content, "main", world.Options{})
}

const sortY, moving = `, "sort_y": true`, `, "velocity": {"x": 1}`

// crowd has sprites of four images on three layers, mixed at random. Those that are not shown lie all around the view.
// Each has more fields in its sprite, and then more components.
func crowd(t testing.TB, total, shown int, fields, components string) *world.World {
	random, entities := rand.New(rand.NewPCG(1, 1)), make([]string, total)
	for i, place := range random.Perm(total) {
		x, y := 640*random.Float64(), 360*random.Float64()
		for place >= shown && x > -20 && x < 660 && y > -20 && y < 380 {
			x, y = 10000*random.Float64()-5000, 10000*random.Float64()-5000
		}
		entities[i] = fmt.Sprintf(`{"name": "E%d", "components": {"transform": {"position": [%.2f, %.2f]},
			"sprite": {"image": "%d.png", "frame_size": [16, 16], "frame": 1, "layer": %d%s}%s}}`, i, x, y, random.IntN(4), random.IntN(3), fields, components)
	}
	return worldOf(t, entities)
}

// tiledWorld has a full square map of two tilesets mixed at random, with a tile object for every ten cells. The view is at its middle.
func tiledWorld(t testing.TB, side int) *world.World {
	random := rand.New(rand.NewPCG(1, 1))
	cells, objects := make([]string, side*side), make([]string, side*side/10)
	for i := range cells {
		cells[i] = fmt.Sprint(1 + random.IntN(8))
	}
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"id": %d, "gid": 1, "x": %d, "y": %d}`, i+1, random.IntN(16*side), random.IntN(16*side))
	}
	const tileset = `{"firstgid": %d, "name": "t", "image": "%d.png", "imagewidth": 32, "imageheight": 32, "tilewidth": 16, "tileheight": 16, "columns": 2, "tilecount": 4}`
	text := fmt.Sprintf(`{"type": "map", "orientation": "orthogonal", "width": %d, "height": %[1]d, "tilewidth": 16, "tileheight": 16, "tilesets": [%s, %s],
		"layers": [{"type": "tilelayer", "name": "l", "width": %[1]d, "height": %[1]d, "data": [%[4]s]}, {"type": "objectgroup", "name": "o", "objects": [%s]}]}`,
		side, fmt.Sprintf(tileset, 1, 0), fmt.Sprintf(tileset, 5, 1), strings.Join(cells, ","), strings.Join(objects, ","))
	owner := fmt.Sprintf(`{"name": "Map", "components": {"transform": {"position": [%d, %d]}, "tilemap": {"path": "map.tmj"}}}`, 320-8*side, 180-8*side)
	return worldOf(t, []string{owner}, project.Change{Path: "assets/map.tmj", Data: []byte(text)})
}

func TestMixedImagesTakeOneCallForManyQuads(t *testing.T) {
	var r Renderer
	if got := r.count(crowd(t, 3000, 300, sortY, "")); got != (callCounter{calls: 1, quads: 300}) {
		t.Errorf("300 sprites in view take %+v", got)
	}
	if got := r.count(crowd(t, maxQuadsInCall+1, maxQuadsInCall+1, "", "")); got != (callCounter{calls: 2, quads: maxQuadsInCall + 1}) {
		t.Errorf("one sprite too many for a call takes %+v", got)
	}
	const cellsInView = 40 * 24
	if got := r.count(tiledWorld(t, 200)); got.calls != 1 || got.quads < cellsInView*21/20 || got.quads > cellsInView*23/20 {
		t.Errorf("a map takes %+v", got)
	}
}

func TestTheSorterIsAStableSortByDepth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s sorter
	for count := range 200 {
		items, want := make([]item, count), make([]int32, count)
		for i := range items {
			want[i] = int32(i)
			for part := range items[i].depth {
				items[i].depth[part] = random.Uint64N(uint64(1+count%3)) << (count * part % 63)
			}
		}
		slices.SortStableFunc(want, func(a, b int32) int { return slices.Compare(items[a].depth[:], items[b].depth[:]) })
		if got := s.sort(items); !slices.EqualFunc(got, want, func(e sortEntry, item int32) bool { return e.item == item }) {
			t.Fatalf("the order is %v, want %v", got, want)
		}
	}
}

// BenchmarkDraw times a frame's drawing, up to the calls to Ebitengine. The first frame, which indexes the sprites, is left out.
func BenchmarkDraw(b *testing.B) {
	for _, scene := range []struct {
		name  string
		build func(testing.TB) *world.World
	}{
		{"1000 of 1000 sprites", func(t testing.TB) *world.World { return crowd(t, 1000, 1000, "", "") }},
		{"1000 of 100000 sprites", func(t testing.TB) *world.World { return crowd(t, 100_000, 1000, "", "") }},
		{"1000 of 100000 moving sprites", func(t testing.TB) *world.World { return crowd(t, 100_000, 1000, "", moving) }},
		{"0 of 100000 sprites", func(t testing.TB) *world.World { return crowd(t, 100_000, 0, "", "") }},
		{"100000 sprites", func(t testing.TB) *world.World { return crowd(t, 100_000, 100_000, "", "") }},
		{"100000 sprites sorted by y", func(t testing.TB) *world.World { return crowd(t, 100_000, 100_000, sortY, "") }},
		{"map of 50 by 50", func(t testing.TB) *world.World { return tiledWorld(t, 50) }},
		{"map of 1000 by 1000", func(t testing.TB) *world.World { return tiledWorld(t, 1000) }},
	} {
		b.Run(scene.name, func(b *testing.B) {
			var r Renderer
			w := scene.build(b)
			drawn := r.count(w)
			for b.Loop() {
				r.count(w)
			}
			b.ReportMetric(float64(drawn.calls), "calls")
			b.ReportMetric(float64(drawn.quads), "quads")
		})
	}
}
