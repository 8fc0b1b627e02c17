package view

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
	"pinwheel/internal/typeset"
)

type quad struct {
	from geom.Rect
	to   [4]geom.Vec2
	tint component.Color
}

func (q quad) bounds() geom.Rect { return geom.Bounds(q.to[:]...) }

type recorder []quad

func (r *recorder) add(_ gpu.Texture, from geom.Rect, to [4]geom.Vec2, tint component.Color) {
	*r = append(*r, quad{from, to, tint})
}

func (r *recorder) flush() {}

func encodePNG(width, height int, opaque ...image.Point) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for _, p := range opaque {
		picture.Set(p.X, p.Y, color.White)
	}
	var data bytes.Buffer
	_ = png.Encode(&data, picture)
	return data.Bytes()
}

// newWorld makes a scene with a view of 320 by 180. Each argument is the components of one entity.
func newWorld(entities ...string) *world.World {
	for i, components := range entities {
		entities[i] = fmt.Sprintf(`{"name": "E%d", "components": {%s}}`, i, components)
	}
	content := world.Load(world.Catalog(), []project.Change{
		{Path: "pinwheel.json", Data: []byte(`{"version": 1, "view": [320, 180]}`)},
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [` + strings.Join(entities, ",") + `]}`)},
		{Path: "assets/sheet.png", Data: encodePNG(48, 32)},
		{Path: "assets/font.png", Data: encodePNG(16*6, 6*8, image.Pt(6+3, 2*8))}, // Its "A" is 4 wide.
		{Path: "assets/broken.behavior", Data: []byte(`{`)},
		{Path: "assets/map.tmj", Data: []byte(`{"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
			"tilesets": [{"firstgid": 1, "name": "t", "image": "sheet.png", "imagewidth": 48, "imageheight": 32, "tilewidth": 16, "tileheight": 16, "columns": 3, "tilecount": 6}],
			"layers": [{"type": "tilelayer", "name": "l", "width": 2, "height": 1, "visible": true, "opacity": 1, "data": [1, 5]}]}`)},
	})
	return session.New(content, "main", session.Options{}).World()
}

func record(w *world.World, shown geom.Rect, width float64) (quads recorder) {
	var r Renderer
	r.begin(w, shown, width)
	r.draw(&quads)
	return quads
}

// render draws entities through the game's camera at a scale of 2.
func render(entities ...string) recorder {
	w := newWorld(entities...)
	return record(w, w.View(), 640)
}

func wantBounds(t *testing.T, quads recorder, want ...geom.Rect) {
	t.Helper()
	var got []geom.Rect
	for _, q := range quads {
		got = append(got, q.bounds())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("drew at %v, want %v", got, want)
	}
}

const at = `"transform": {"position": [100, 50]}, `

func TestSmallMagnificationsAreRoundedUp(t *testing.T) {
	w := newWorld()
	for width, want := range map[float64]image.Point{160: {160, 90}, 320: {320, 180}, 400: {640, 360}, 641: {640, 360}, 1440: {1440, 810}} {
		if got := new(Renderer).begin(w, w.View(), width); got != want {
			t.Errorf("for a width of %v the target is %v, want %v", width, got, want)
		}
	}
}

func TestASpriteShowsItsFrameAroundItsPosition(t *testing.T) {
	for frame, from := range map[int]geom.Rect{0: geom.XYWH(0, 0, 16, 16), 4: geom.XYWH(16, 16, 16, 16), 8: geom.XYWH(32, 0, 16, 16)} {
		quads := render(at + fmt.Sprintf(`"sprite": {"image": "sheet.png", "frame_size": [16, 16], "frame": %d, "offset": [2, 0]}`, frame))
		wantBounds(t, quads, geom.XYWH(188, 84, 32, 32))
		if quads[0].from != from {
			t.Errorf("frame %d is taken from %v, want %v", frame, quads[0].from, from)
		}
	}
}

func TestFlipsAndRotationsMoveTheCorners(t *testing.T) {
	for components, topLeft := range map[string]geom.Vec2{
		at + `"sprite": {"frame_size": [20, 10]}`:                                                                  geom.V(180, 90),
		at + `"sprite": {"frame_size": [20, 10], "flip_x": true}`:                                                  geom.V(220, 90),
		at + `"sprite": {"frame_size": [20, 10], "flip_y": true}`:                                                  geom.V(180, 110),
		`"transform": {"position": [100, 50], "scale": [2, 3]}, "sprite": {"frame_size": [20, 10]}`:                geom.V(160, 70),
		`"transform": {"position": [100, 50], "rotation": 1.5707963267948966}, "sprite": {"frame_size": [20, 10]}`: geom.V(210, 80),
	} {
		if got := render(components)[0].to[0]; got.Sub(topLeft).Len() > 1e-9 {
			t.Errorf("the top left corner is at %v, want %v, for %s", got, topLeft, components)
		}
	}
}

func TestItemsAreDrawnByLayerThenAge(t *testing.T) {
	sprite := func(x, layer int) string {
		return fmt.Sprintf(`"transform": {"position": [%d, 5]}, "sprite": {"frame_size": [10, 10], "layer": %d}`, x+5, layer)
	}
	square := func(x float64) geom.Rect { return geom.XYWH(2*x, 0, 20, 20) }
	wantBounds(t, render(sprite(10, 1), sprite(20, 0), sprite(30, -1), sprite(40, 0), sprite(900, 0)), square(30), square(20), square(40), square(10))
}

func TestAMissingImageIsMagentaAndABrokenBehaviorIsMarked(t *testing.T) {
	quads := render(at + `"sprite": {"image": "none.png", "frame_size": [16, 16]}, "behavior_graph": {"graph_path": "broken.behavior"}`)
	if len(quads) != 5 || quads[0].tint != (component.Color{1, 0, 1, 1}) || quads[1].bounds().Max.Y > quads[0].bounds().Min.Y {
		t.Errorf("drew %v", quads)
	}
}

func TestParallaxAndFixedSpritesFollowTheCamera(t *testing.T) {
	wantBounds(t, render(
		`"transform": {"position": [260, 90]}, "camera": {}`, // The view starts at x = 100.
		`"transform": {"position": [150, 50]}, "sprite": {"frame_size": [10, 10]}`,
		`"transform": {"position": [150, 50]}, "sprite": {"frame_size": [10, 10], "parallax": [0.5, 1]}`,
		`"transform": {"position": [150, 50]}, "sprite": {"frame_size": [10, 10], "fixed": true}`,
	), geom.XYWH(90, 90, 20, 20), geom.XYWH(190, 90, 20, 20), geom.XYWH(290, 90, 20, 20))
}

func TestARepeatingSpriteCoversAnyViewWithoutGaps(t *testing.T) {
	w := newWorld(at + `"sprite": {"frame_size": [37, 10], "repeat_x": true}`)
	for x := -1000.0; x < 1000; x += 61.3 {
		quads := record(w, geom.XYWH(x, 0, 320, 180), 1500)
		covered := 0.0
		for _, q := range quads {
			if q.bounds().Min.X > covered {
				t.Fatalf("from %v there is a gap at %v", x, covered)
			}
			covered = q.bounds().Max.X
		}
		if covered < 1500 {
			t.Fatalf("from %v it covers only %v", x, covered)
		}
	}
}

func TestThingsAtRestKeepTheirDistanceAsTheCameraMoves(t *testing.T) {
	w := newWorld(`"transform": {"position": [100.2, 50]}, "sprite": {"frame_size": [8, 8]}`, `"transform": {"position": [130.6, 50]}, "sprite": {"frame_size": [8, 8]}`)
	for x := 0.0; x < 1; x += 0.1 {
		quads := record(w, geom.XYWH(x, 0, 320, 180), 320)
		if a, b := quads[0].to[0].X, quads[1].to[0].X; b-a != 31 || a != math.Floor(a) {
			t.Fatalf("with the camera at %v they are at %v and %v", x, a, b)
		}
	}
}

func TestTilesAreLaidFromTheMapsPosition(t *testing.T) {
	quads := render(at + `"tilemap": {"path": "map.tmj"}`)
	wantBounds(t, quads, geom.XYWH(200, 100, 32, 32), geom.XYWH(232, 100, 32, 32))
	if quads[1].from != geom.XYWH(16, 16, 16, 16) {
		t.Errorf("tile 5 is taken from %v", quads[1].from)
	}
}

func TestSheetTextIsAlignedAndCenteredVertically(t *testing.T) {
	for align, left := range map[string]float64{"left": 200, "center": 191, "right": 182} {
		quads := render(at + `"text": {"text": "AA", "font": "font.png", "size": 8, "shadow": [0, 0, 0, 0], "align": "` + align + `"}`)
		wantBounds(t, quads, geom.XYWH(left, 92, 12, 16), geom.XYWH(left+10, 92, 12, 16))
	}
	quads := render(at + `"text": {"text": "A\nA", "font": "font.png", "size": 8, "shadow": [0, 0, 0, 0], "align": "left"}`)
	wantBounds(t, quads, geom.XYWH(200, 82, 12, 16), geom.XYWH(200, 102, 12, 16))
}

func TestATextIsDrawnIfItReachesTheViewFromOutside(t *testing.T) {
	text := func(x int, words string) string {
		return fmt.Sprintf(`"transform": {"position": [%d, 50]}, "text": {"text": %q, "font": "font.png", "size": 8, "align": "left"}`, x, words)
	}
	if quads := render(text(-400, "AA"), text(800, "AA")); len(quads) != 0 {
		t.Errorf("drew %v", quads)
	}
	if quads := render(text(-400, strings.Repeat("A", 90))); len(quads) == 0 || quads[len(quads)-1].bounds().Min.X < 0 {
		t.Errorf("drew %v", quads)
	}
}

func TestAShadowSurroundsTheText(t *testing.T) {
	quads := render(at + `"text": {"text": "A", "font": "font.png", "size": 8, "shadow": [0, 0, 0, 1]}`)
	letter := quads[len(quads)-1]
	if len(quads) != 10 || quads[0].bounds().Union(quads[8].bounds()) != letter.bounds().Grow(2) || quads[0].tint == letter.tint {
		t.Errorf("drew %v", quads)
	}
}

func TestTheBuiltInFontIsCenteredAndNeverStretched(t *testing.T) {
	for _, size := range []float64{8, 40, 300} {
		quads := render(fmt.Sprintf(`"transform": {"position": [160, 90]}, "text": {"text": "H", "size": %v, "shadow": [0, 0, 0, 0], "align": "center"}`, size))
		if len(quads) != 1 {
			t.Fatalf("drew %v", quads)
		}
		box := quads[0].bounds()
		if box.Size() != quads[0].from.Size() || box.Center().Sub(geom.V(320, 180)).Len() > 1+size/50 || math.Abs(box.H()-2*size*0.85*typeset.CapHeight) > 2+size/100 {
			t.Errorf("at size %v, %v is drawn at %v", size, quads[0].from, box)
		}
	}
}

func TestNoViewPanicsOrOutgrowsTheGPU(t *testing.T) {
	w := newWorld(
		at+`"sprite": {"image": "sheet.png", "frame_size": [1e300, 1e-300], "repeat_x": true}`,
		at+`"sprite": {"image": "sheet.png", "repeat_x": true}, "text": {"text": "A"}`,
		`"tilemap": {"path": "map.tmj"}, "text": {"text": "A", "font": "font.png"}`)
	numbers := []float64{0, -1, 1e-300, 0.01, 320, 1e9, 1e19, 1e308, math.Inf(1), math.NaN()}
	var r Renderer
	for _, x := range numbers {
		for _, side := range numbers {
			for _, width := range numbers {
				for _, shown := range []geom.Rect{geom.XYWH(x, 0, side, 180), geom.XYWH(0, x, 320, side), geom.XYWH(x, x, side, side)} {
					if size := r.begin(w, shown, width); min(size.X, size.Y) < 1 || max(size.X, size.Y) > gpu.MaxSide() {
						t.Fatalf("%v at a width of %v needs a target of %v", shown, width, size)
					}
					r.draw(&recorder{})
				}
			}
		}
	}
}
