package sheet

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

const imagePath = "assets/sprites/a.png"

// painted returns an image with one block in each frame.
func painted(columns, rows int, frame image.Point, block image.Rectangle) project.Change {
	pixels := image.NewNRGBA(image.Rect(0, 0, columns*frame.X, rows*frame.Y))
	for i := range columns * rows {
		draw.Draw(pixels, block.Add(image.Pt(i%columns*frame.X, i/columns*frame.Y)), image.NewUniform(color.White), image.Point{}, draw.Src)
	}
	var data bytes.Buffer
	_ = png.Encode(&data, pixels) // A buffer takes anything.
	return project.Change{Path: imagePath, Data: data.Bytes()}
}

func TestGuess(t *testing.T) {
	for name, c := range map[string]struct {
		file project.Change
		want geom.Vec2
	}{
		"a grid":             {painted(6, 2, image.Pt(24, 32), image.Rect(3, 2, 21, 32)), geom.V(24, 32)},
		"wide margins":       {painted(4, 1, image.Pt(48, 48), image.Rect(18, 18, 30, 30)), geom.V(48, 48)},
		"one picture":        {painted(1, 1, image.Pt(32, 32), image.Rect(4, 4, 28, 28)), geom.Vec2{}},
		"a backdrop":         {painted(1, 1, image.Pt(320, 180), image.Rect(0, 0, 320, 180)), geom.Vec2{}},
		"squares that touch": {painted(5, 1, image.Pt(16, 16), image.Rect(0, 0, 16, 16)), geom.V(16, 16)},
		"nothing":            {painted(2, 2, image.Pt(16, 16), image.Rectangle{}), geom.Vec2{}},
	} {
		if got := Guess(world.Load(world.Catalog(), []project.Change{c.file}).File(imagePath)).FrameSize; got != c.want {
			t.Errorf("%s: %v, not %v", name, got, c.want)
		}
	}
}

func TestAnEntityWritesOnlyWhatItDoesNotInherit(t *testing.T) {
	scene := project.Change{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [{"name": "A", "prefab": "a"}]}`)}
	content := world.Load(world.Catalog(), []project.Change{scene, painted(4, 1, image.Pt(8, 8), image.Rect(1, 1, 7, 7)), {
		Path: "assets/prefabs/a.prefab",
		Data: []byte(`{"version": 1, "components": {"sprite": {"image": "sprites/a.png", "frame_size": [8, 8], "animation": "idle", "animations": {"idle": {"frames": [0, 3]}}}}}`),
	}})
	write := func(change func(Sheet) Sheet) (string, error) {
		spec := content.Scene("main").Entities[0]
		f, _ := scenefile.Parse(scene.Path, content.File(scene.Path).Data)
		err := change(Of(content, spec.Components)).Write(f, content, spec)
		content = content.With([]project.Change{f.Change()})
		return string(f.Bytes()), err
	}
	owners := func() int { return len(Owners(content, content.File(imagePath))) }
	if owner := OwnerFor(content, content.Scene("main").Entities[0]); owners() != 1 || owner.File != "assets/prefabs/a.prefab" {
		t.Errorf("%d owners, and the entity's is in %s", owners(), owner.File)
	}
	text, err := write(func(s Sheet) Sheet { return s.With("run", world.Animation{Frames: []int{1}, FPS: 5}) })
	if err != nil || !strings.Contains(text, `{"sprite": {"animations": {"run": {"frames": [1], "fps": 5, "loop": false}}}}`) || owners() != 2 {
		t.Error(text, err)
	}
	text, err = write(func(s Sheet) Sheet { return s.Without("run") })
	if err != nil || strings.Contains(text, "sprite") {
		t.Error(text, err)
	}
	if _, err := write(func(s Sheet) Sheet { return s.Without("idle") }); err == nil || !strings.Contains(err.Error(), "from its prefab") {
		t.Error(err)
	}
}

func TestASheetKeepsTheAnimationsThatItReplaces(t *testing.T) {
	old := Sheet{}.With("idle", world.Animation{Frames: []int{1, 7}}).With("run", world.Animation{Frames: []int{8}}).With("hit", world.Animation{Frames: []int{9}})
	s := Sheet{}.With("hit", world.Animation{Frames: []int{2}}).Over(old, 4)
	if got := s.JSON().Get("animations").String(); s.Start != "idle" || strings.Count(got, "[1]")*strings.Count(got, "[0]")*strings.Count(got, "[2]") != 1 {
		t.Error(s.Start, got)
	}
}
