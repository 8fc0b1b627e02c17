package world

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Sprite is an image, or one frame of a sheet. Only its files set Image, FrameSize,
// Offset, Parallax, Fixed and RepeatX, which the spriteIndex relies on.
type Sprite struct {
	Image, Animation             heap.Handle
	FrameSize, Offset, Parallax  geom.Vec2
	Frame, Layer                 float64
	Color                        component.Color
	FlipX, FlipY, Fixed, RepeatX bool
	SortY                        bool

	Stopped bool    // the animation holds its present frame
	Elapsed float64 // the frames since the animation began
	Request float64 // the id of the PlayAnimationToEnd request that began it, or 0
}

// Animations is the value of a sprite's field "animations", by name.
type Animations map[heap.Handle]*Animation

// An Animation is a sequence of a sheet's frames.
type Animation struct {
	Frames []int
	FPS    float64
	Loop   bool
}

type spriteColumns struct {
	sprites table[Sprite]
}

func (c *spriteColumns) spriteAt(slot int) *Sprite { return c.sprites.at(slot) }

func (c *spriteColumns) declare() componentDecl {
	d := inTable(&c.sprites, &component.Format[Sprite]{
		Name: "sprite", Summary: "An image, or one frame of a sheet.",
		Default: Sprite{Parallax: geom.V(1, 1), Color: component.White()},
		Fields: []component.FieldOf[Sprite]{
			component.Asset("image", project.NamesImage, "A PNG or JPEG file. With none, a box of frame_size is drawn.", func(s *Sprite) *heap.Handle { return &s.Image }),
			component.Size("frame_size", "Of one frame of a sheet. Frames count from 0, row by row.", func(s *Sprite) *geom.Vec2 { return &s.FrameSize }),
			component.NonNegative("frame", "Shown when no animation is set.", func(s *Sprite) *float64 { return &s.Frame }),
			component.Static[Sprite]("animations", `{name: {"frames": [0, 1], "fps": 10, "loop": true}}.`, animationsSchema, readAnimations),
			component.Name("animation", project.NamesAnimation, "The one that plays.", func(s *Sprite) *heap.Handle { return &s.Animation }),
			component.Number("layer", "Higher layers are drawn on top.", func(s *Sprite) *float64 { return &s.Layer }),
			component.Bool("sort_y", "Within its layer, it is drawn over what is higher up in the world. Its children go with it.", func(s *Sprite) *bool { return &s.SortY }),
			component.Vec2("offset", "From the entity's center.", func(s *Sprite) *geom.Vec2 { return &s.Offset }),
			component.RGBA("color", "Multiplies the image.", func(s *Sprite) *component.Color { return &s.Color }),
			component.Bool("flip_x", "Mirrors it left to right.", func(s *Sprite) *bool { return &s.FlipX }),
			component.Bool("flip_y", "Mirrors it top to bottom.", func(s *Sprite) *bool { return &s.FlipY }),
			component.Bool("fixed", "Its position is on the screen, not in the world.", func(s *Sprite) *bool { return &s.Fixed }),
			component.Vec2("parallax", "How much of the camera's movement it shows: 0 stays put.", func(s *Sprite) *geom.Vec2 { return &s.Parallax }),
			component.Bool("repeat_x", "Repeats across the view, for a background.", func(s *Sprite) *bool { return &s.RepeatX }),
		},
		LinkHooks: component.LinkHooks{Defines: animationNames, Check: checkStartingAnimation, CheckImages: checkFrames, Flip: flipSprite, Mirror: spriteMirror},
	})
	patchFields := d.patch
	d.patch = func(e interp.Entity, before, after component.Set) {
		patchFields(e, before, after)
		if s := c.sprites.at(e.Slot()); s != nil && component.Get[Sprite](before).Animation != component.Get[Sprite](after).Animation {
			s.Elapsed, s.Stopped = 0, false
		}
	}
	d.start = (*World).checkSpriteImage
	d.systems = []system{{beforeBarrier, (*World).advanceAnimations}}
	d.lua = spriteFuncs()
	return d
}

const animationsSchema = `{"type": ["object"], "additionalProperties": {
	"type": ["object"], "required": ["frames"], "additionalProperties": false, "properties": {
		"frames": {"type": ["array"], "minItems": 1, "items": {"type": ["integer"], "minimum": 0}},
		"fps": {"type": ["number"], "exclusiveMinimum": 0},
		"loop": {"type": ["boolean"]}}}}`

// readAnimations adds to the inherited animations, and replaces those of the same name.
func readAnimations(r *component.Reader, written *source.Value, inherited Animations) Animations {
	all := Animations{}
	maps.Copy(all, inherited)
	for _, f := range r.Map(written, "sprite animations") {
		label := fmt.Sprintf("animation %q", f.Key)
		r.Object(f.Value, label, "frames", "fps", "loop")
		a := &Animation{FPS: r.Number(f.Value.Get("fps"), "fps", 10), Loop: r.Bool(f.Value.Get("loop"), "loop", true)}
		for _, item := range r.List(f.Value.Get("frames"), "frames") {
			frame := r.Number(item, "a frame", 0)
			if frame < 0 || frame > project.MaxImageSide*project.MaxImageSide || frame != math.Floor(frame) {
				r.Errorf(item.Pos, "a frame is a whole number that counts from 0, not %s", item)
			}
			a.Frames = append(a.Frames, int(frame))
		}
		if len(a.Frames) == 0 || a.FPS <= 0 || a.FPS > 1000 {
			r.Errorf(f.Pos, `%s needs at least one of "frames", and an "fps" above 0 and up to 1,000`, label)
		}
		all[r.Names.Intern(f.Key)] = a
	}
	return all
}

func animationNames(s component.Set, kind ops.Names) []heap.Handle {
	if kind != project.NamesAnimation {
		return nil
	}
	return slices.Collect(maps.Keys(component.Get[Animations](s)))
}

func checkStartingAnimation(s component.Set, entity heap.Handle, names *heap.Heap) string {
	if name := component.Get[Sprite](s).Animation; name != 0 && component.Get[Animations](s)[name] == nil {
		return fmt.Sprintf("the sprite of %q has no animation %q", names.Text(entity), names.Text(name))
	}
	return ""
}

func flipSprite(set component.Set, x, y bool) component.Set {
	s := component.Get[Sprite](set)
	s.FlipX, s.FlipY = s.FlipX != x, s.FlipY != y
	return component.Replace(set, s)
}

func (c *spriteColumns) validate(*project.Content) error {
	if slices.ContainsFunc(c.sprites.rows, func(s Sprite) bool { return !(s.Elapsed >= 0 && s.Elapsed < 1<<53) }) {
		return errors.New("an animation's clock is out of range")
	}
	return nil
}

func (w *World) checkSpriteImage(e interp.Entity, _ float64) {
	image := w.sprites.at(e.Slot()).Image
	if image == 0 {
		return
	}
	if f := w.content.Asset(image); f == nil || f.Image == nil {
		w.rt.Fault(e, nil, fmt.Sprintf("the sprite's image %q is missing", w.Text(image)))
	}
}

func (w *World) advanceAnimations() {
	for e, s := range w.sprites.all() {
		if !s.Stopped && s.Animation != 0 && w.runs(e.Slot()) {
			s.Elapsed++
		}
	}
}

// frameAt returns the sheet's frame after some seconds, and whether one pass has finished.
func (a *Animation) frameAt(seconds float64) (frame int, finished bool) {
	const tolerance = 1e-9 // so that rounding cannot delay a frame
	step, count := math.Floor(fmath.MulAdd(seconds, a.FPS, tolerance)), float64(len(a.Frames))
	if a.Loop {
		return a.Frames[int(math.Mod(step, count))], step >= count
	}
	return a.Frames[int(min(step, count-1))], step >= count
}

// findAnimation returns a living entity's animation, or nil.
func (w *World) findAnimation(e interp.Entity, name heap.Handle) *Animation {
	return component.Get[Animations](w.Spec(e).Components)[name]
}

// checkAnimation returns a fault message if a living entity has no such animation.
func (w *World) checkAnimation(e interp.Entity, name heap.Handle) string {
	switch {
	case !w.Alive(e):
		return ""
	case w.sprites.at(e.Slot()) == nil:
		return missingComponent("sprite")
	case w.findAnimation(e, name) == nil:
		return w.notFound(project.NamesAnimation, name)
	}
	return ""
}

// playAnimation starts an animation. One that is already playing restarts only
// for a task's request, so a graph can ask for it in every frame.
func (w *World) playAnimation(e interp.Entity, name heap.Handle, request float64) {
	if s := w.sprites.at(e.Slot()); s != nil && w.Alive(e) && (request != 0 || s.Animation != name || s.Stopped) {
		s.Animation, s.Elapsed, s.Stopped, s.Request = name, 0, false, request
	}
}

func (w *World) stopAnimation(e interp.Entity) {
	if s := w.sprites.at(e.Slot()); s != nil && w.Alive(e) {
		s.Stopped, s.Request = true, 0
	}
}

func spriteFuncs() []luaFunc {
	return []luaFunc{
		entityFunc("set_color", "r:float g:float b:float a:float?", "", "Tints its sprite, or else its text. Each number is from 0 to 1.", func(c luaCall) error {
			color := c.w.colorAt(c.slot())
			if color == nil {
				return errors.New(missingComponent("sprite or text"))
			}
			*color = component.Color{clamp01(c.number(1)), clamp01(c.number(2)), clamp01(c.number(3)), clamp01(c.numberOr(4, 1))}
			c.w.locks.lock(c.slot(), tint)
			c.w.locks.lock(c.slot(), alpha)
			return nil
		}),
		entityFunc("play_animation", "name:string", "", "Plays one of its sprite's animations.", func(c luaCall) error {
			name := c.intern(1)
			if fault := c.w.checkAnimation(c.entity(), name); fault != "" {
				return errors.New(fault)
			}
			c.w.playAnimation(c.entity(), name, 0)
			c.w.locks.lock(c.slot(), animation)
			return nil
		}),
		entityFunc("stop_animation", "", "", "Holds its sprite on the present frame.", func(c luaCall) error {
			c.w.stopAnimation(c.entity())
			c.w.locks.lock(c.slot(), animation)
			return nil
		}),
	}
}

// colorAt returns the color of an entity's sprite, or else of its text, or nil.
func (w *World) colorAt(slot int) *component.Color {
	if s := w.sprites.at(slot); s != nil {
		return &s.Color
	}
	if t := w.texts.at(slot); t != nil {
		return &t.Color
	}
	return nil
}

// CurrentFrame returns the frame of its sheet that an entity's sprite shows.
func (s *Sprite) CurrentFrame(w *World, e interp.Entity) int {
	if s.Animation != 0 {
		if a := w.findAnimation(e, s.Animation); a != nil {
			frame, _ := a.frameAt(s.Elapsed * dt)
			return frame
		}
	}
	return int(min(s.Frame, math.MaxInt32))
}

// Size returns the size of one frame, before scaling.
func (s *Sprite) Size(content *project.Content) geom.Vec2 {
	if s.FrameSize.X > 0 && s.FrameSize.Y > 0 {
		return s.FrameSize
	}
	if f := content.Asset(s.Image); f != nil && f.Image != nil {
		return geom.V(float64(f.Image.Size.X), float64(f.Image.Size.Y))
	}
	return geom.V(16, 16)
}

// Placement returns where in the world an entity's sprite appears under a
// camera, before it is rotated. Half is negative on an axis on which it is mirrored.
func (s *Sprite) Placement(w *World, e interp.Entity, camera geom.Rect) (center, half geom.Vec2) {
	stretch := w.scales[e.Slot()].Mul(s.mirror())
	center, half = w.pos[e.Slot()].Add(s.Offset.Mul(stretch)), s.Size(w.content).Mul(stretch).Scale(0.5)
	if s.Fixed || w.inFixedBox(e) {
		center, zoom := w.screenToWorld(center, camera)
		return center, half.Scale(zoom)
	}
	return center.Add(camera.Min.Mul(geom.V(1, 1).Sub(s.Parallax))), half
}
