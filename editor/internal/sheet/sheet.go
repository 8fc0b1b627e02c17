// Package sheet reads and writes the part of a sprite that describes its image: the size of a frame, and the animations.
//
// A sheet has no file of its own. It is kept in the sprite of each prefab or entity that uses the image.
package sheet

import (
	"fmt"
	"maps"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Sheet is an image that is cut into frames. Its methods return changed copies.
type Sheet struct {
	Image      string    // the path from assets/
	FrameSize  geom.Vec2 // zero if the whole image is one frame
	Animations map[string]world.Animation
	Start      string // the animation that plays first, or ""
}

// Of returns the sheet of the sprite among some components.
func Of(content *project.Content, components component.Set) Sheet {
	sprite := component.Get[world.Sprite](components)
	s := Sheet{
		Image: content.Names.Text(sprite.Image), FrameSize: sprite.FrameSize,
		Animations: map[string]world.Animation{}, Start: content.Names.Text(sprite.Animation),
	}
	for name, a := range component.Get[world.Animations](components) {
		s.Animations[content.Names.Text(name)] = *a
	}
	return s
}

func inherited(content *project.Content, spec *project.Spec) Sheet {
	if spec.Inherited == nil {
		return Sheet{}
	}
	return Of(content, spec.Inherited.Components)
}

// Owners lists the prefabs and the scenes' entities that keep a sheet of an image, prefabs first. Those that only inherit one are left out.
func Owners(content *project.Content, image *project.File) (owners []*project.Spec) {
	for _, spec := range content.Specs {
		if content.Asset(component.Get[world.Sprite](spec.Components).Image) == image && owns(content, spec) {
			owners = append(owners, spec)
		}
	}
	return owners
}

func owns(content *project.Content, spec *project.Spec) bool {
	if kind := project.KindOf(spec.File); kind != project.PrefabKind && kind != project.SceneKind || content.File(spec.File) == nil {
		return false
	}
	if spec.Inherited == nil {
		return true
	}
	own, base := component.Get[world.Sprite](spec.Components), component.Get[world.Sprite](spec.Inherited.Components)
	return own.Image != base.Image || own.FrameSize != base.FrameSize ||
		!maps.Equal(component.Get[world.Animations](spec.Components), component.Get[world.Animations](spec.Inherited.Components))
}

// OwnerFor returns the spec that keeps the sheet that an entity or a prefab shows: itself, or the prefab that it inherits from.
func OwnerFor(content *project.Content, spec *project.Spec) *project.Spec {
	if owns(content, spec) {
		return spec
	}
	if prefab := content.Prefab(heap.HandleOf(scenefile.DefiningPrefab(spec))); prefab != nil {
		for _, candidate := range content.Subtree(prefab) {
			if candidate.Blueprint == spec.Inherited && candidate != spec {
				return OwnerFor(content, candidate)
			}
		}
	}
	return spec
}

// For returns the sheet that the project has for an image, or else a guess.
func For(content *project.Content, image *project.File) Sheet {
	if owners := Owners(content, image); len(owners) > 0 {
		return Of(content, owners[0].Components)
	}
	return Guess(image)
}

// Names lists the animations, in order.
func (s Sheet) Names() []string { return slices.Sorted(maps.Keys(s.Animations)) }

// With adds or replaces an animation. If none plays first, this one then does.
func (s Sheet) With(name string, a world.Animation) Sheet {
	if len(s.Animations) == 0 {
		s.Start, s.Animations = name, map[string]world.Animation{}
	}
	s.Animations = maps.Clone(s.Animations)
	s.Animations[name] = a
	return s
}

// Without removes an animation.
func (s Sheet) Without(name string) Sheet {
	s.Animations = maps.Clone(s.Animations)
	delete(s.Animations, name)
	if s.Start == name {
		s.Start = ""
	}
	return s
}

// Renamed gives an animation another name.
func (s Sheet) Renamed(name, to string) Sheet {
	renamed := s.With(to, s.Animations[name]).Without(name)
	if s.Start == name {
		renamed.Start = to
	}
	return renamed
}

// Over returns the sheet as it should replace another. It keeps the other's animations that it
// lacks, without any frames beyond its count, since behaviors play them by name.
func (s Sheet) Over(old Sheet, count int) Sheet {
	for _, name := range old.Names() {
		if _, replaced := s.Animations[name]; replaced {
			continue
		}
		a := old.Animations[name]
		a.Frames = slices.DeleteFunc(slices.Clone(a.Frames), func(frame int) bool { return frame >= count })
		if len(a.Frames) == 0 {
			a.Frames = []int{0}
		}
		s = s.With(name, a)
	}
	if old.Start != "" {
		s.Start = old.Start
	}
	return s
}

// AnimationJSON returns an animation as a file writes it.
func AnimationJSON(a world.Animation) *source.Value {
	frames := source.NewList()
	for _, frame := range a.Frames {
		frames.Items = append(frames.Items, source.NewNumber(float64(frame)))
	}
	v := source.NewObject().With("frames", frames).With("fps", source.NewNumber(a.FPS))
	if !a.Loop {
		v = v.With("loop", source.NewBool(false))
	}
	return v
}

// JSON returns a sprite that shows the sheet.
func (s Sheet) JSON() *source.Value {
	sprite := source.NewObject().With("image", source.NewString(s.Image))
	if s.FrameSize != (geom.Vec2{}) {
		sprite = sprite.With("frame_size", source.NewVec2(s.FrameSize))
	}
	if s.Start != "" {
		sprite = sprite.With("animation", source.NewString(s.Start))
	}
	for _, name := range s.Names() {
		sprite = sprite.WithPath([]string{"animations", name}, AnimationJSON(s.Animations[name]))
	}
	return sprite
}

// Write gives the sheet to a prefab or an entity, in its file. It writes only what changes, and nothing that is inherited.
func (s Sheet) Write(f *scenefile.File, content *project.Content, spec *project.Spec) error {
	old, base := Of(content, spec.Components), inherited(content, spec)
	fields := [][]string{{"image"}, {"frame_size"}, {"animation"}}
	for _, name := range slices.Concat(s.Names(), old.Names()) {
		fields = append(fields, []string{"animations", name})
	}
	var baseComponents component.Set
	if spec.Inherited != nil {
		baseComponents = spec.Inherited.Components
	}
	name, wanted, had, given := content.Names.Text(spec.Name), s.JSON(), old.JSON(), base.JSON()
	for _, field := range fields {
		var err error
		switch keys, value := slices.Concat([]string{"sprite"}, field), wanted.Get(field...); {
		case value.Equal(had.Get(field...)):
		case value.Equal(given.Get(field...)):
			err = f.Revert(name, keys, baseComponents)
		case value != nil:
			err = f.Set(name, keys, value)
		case field[0] == "frame_size":
			err = f.Set(name, keys, source.NewVec2(geom.Vec2{}))
		case field[0] == "animation":
			err = f.Set(name, keys, source.NewString(""))
		default:
			err = fmt.Errorf("%s has the animation %q from its prefab; change it there", name, field[1])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
