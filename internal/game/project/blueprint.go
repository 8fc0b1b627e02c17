package project

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// A Blueprint is an entity's components as its files give them, with its
// prefab's patched by its own. It is immutable.
type Blueprint struct {
	Parts
	Tags       []vm.Symbol
	Custom     []CustomField
	Animations map[vm.Symbol]*Animation
	// Overrides and Vars are those of behavior_graph, or nil.
	Overrides, Vars *source.Value
}

// A CustomField is one number of the custom component.
type CustomField struct {
	Key   vm.Symbol
	Value float64
}

// CustomKey is the text that is interned for a custom field.
func CustomKey(component, field string) string { return component + "\x00" + field }

// An Animation is a run of a sheet's frames.
type Animation struct {
	Frames []int
	FPS    float64
	Loop   bool
}

// FrameAt is the sheet's frame after some seconds, and whether one pass is over.
func (a *Animation) FrameAt(seconds float64) (frame int, over bool) {
	step, count := math.Floor(seconds*a.FPS+1e-9), float64(len(a.Frames))
	if a.Loop {
		return a.Frames[int(math.Mod(step, count))], step >= count
	}
	return a.Frames[int(min(step, count-1))], step >= count
}

// blueprint reads "components" over a base, which may be nil. A component
// that is null takes the base's away.
func (r *reader) blueprint(components *source.Value, base *Blueprint) *Blueprint {
	b := &Blueprint{Parts: Defaults()}
	if base != nil {
		*b = *base
	}
	r.Object(components, `"components"`, r.componentNames...)
	for _, written := range components.Members() {
		i := slices.Index(r.componentNames, written.Key)
		if i < 0 {
			continue
		}
		c := &r.Components[i]
		if written.Value.Is(source.Null) {
			b.Has &^= c.Bit &^ (HasTransform | HasVelocity)
			continue
		}
		b.Has |= c.Bit
		r.component(c, written.Value, b)
	}
	if b.Has&HasTags == 0 {
		b.Tags = nil
	}
	if b.Has&HasCustom == 0 {
		b.Custom = nil
	}
	return b
}

func (r *reader) component(c *Component, v *source.Value, b *Blueprint) {
	switch c.Bit {
	case HasTags:
		b.Tags = r.tags(v)
		return
	case HasCustom:
		b.Custom = r.custom(v, slices.Clone(b.Custom))
		return
	}
	graph := b.Behavior
	for _, written := range r.Map(v, c.Name) {
		i := slices.IndexFunc(c.Fields, func(f Field) bool { return f.Name == written.Key })
		if i < 0 {
			r.Errorf(written.Pos, "%s has an unknown key %q%s", c.Name, written.Key, source.HintOrList(written.Key, c.FieldNames()))
		} else if read := c.Fields[i].read; read != nil {
			read(r, written.Value, c.Name+" "+written.Key, &b.Parts)
		}
	}
	switch c.Bit {
	case HasCollider:
		if size, radius := v.Get("size"), v.Get("radius"); size != nil && radius == nil {
			b.Collider.Radius = 0
		} else if size != nil && radius.Number > 0 {
			r.Warnf(size.Pos, "the collider has a radius, so its size is ignored")
		}
	case HasSprite:
		b.Animations = r.animations(v.Get("animations"), b.Animations)
	case HasBehavior:
		if b.Behavior != graph {
			b.Overrides, b.Vars = nil, nil
		}
		for _, node := range r.Map(v.Get("overrides"), `"overrides"`) {
			if !node.Value.Is(source.Object) {
				r.Map(node.Value, fmt.Sprintf("the overrides of %q", node.Key))
			}
		}
		r.Map(v.Get("vars"), `"vars"`)
		b.Overrides, b.Vars = merge(b.Overrides, v.Get("overrides"), 2), merge(b.Vars, v.Get("vars"), 1)
	}
}

// FieldNames lists the component's keys.
func (c *Component) FieldNames() []string {
	names := make([]string, len(c.Fields))
	for i, f := range c.Fields {
		names[i] = f.Name
	}
	return names
}

// merge patches an object with another, some levels deep.
func merge(base, patch *source.Value, levels int) *source.Value {
	if patch == nil {
		return base
	}
	if base == nil || levels == 0 {
		return patch
	}
	for _, f := range patch.Fields {
		base = base.With(f.Key, merge(base.Get(f.Key), f.Value, levels-1))
	}
	return base
}

func (r *reader) tags(v *source.Value) (tags []vm.Symbol) {
	seen := map[vm.Symbol]bool{0: true}
	for _, item := range r.List(v, "tags") {
		if tag := r.Symbols.Intern(r.String(item, "a tag")); !seen[tag] {
			seen[tag], tags = true, append(tags, tag)
		}
	}
	return tags
}

func (r *reader) custom(v *source.Value, fields []CustomField) []CustomField {
	inherited := len(fields)
	for _, component := range r.Map(v, "custom") {
		for _, f := range r.Map(component.Value, fmt.Sprintf("custom component %q", component.Key)) {
			field := CustomField{r.Symbols.Intern(CustomKey(component.Key, f.Key)), r.Number(f.Value, fmt.Sprintf("custom field %q", f.Key), 0)}
			if i := slices.IndexFunc(fields[:inherited], func(o CustomField) bool { return o.Key == field.Key }); i >= 0 {
				fields[i] = field
			} else {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func (r *reader) animations(v *source.Value, base map[vm.Symbol]*Animation) map[vm.Symbol]*Animation {
	if v == nil {
		return base
	}
	all := map[vm.Symbol]*Animation{}
	maps.Copy(all, base)
	for _, f := range r.Map(v, "sprite animations") {
		what := fmt.Sprintf("animation %q", f.Key)
		r.Object(f.Value, what, "frames", "fps", "loop")
		a := &Animation{FPS: r.Number(f.Value.Get("fps"), "fps", 10), Loop: r.Bool(f.Value.Get("loop"), "loop", true)}
		for _, item := range r.List(f.Value.Get("frames"), "frames") {
			frame := r.Number(item, "a frame", 0)
			if frame < 0 || frame > MaxImageSide*MaxImageSide || frame != math.Floor(frame) {
				r.Errorf(item.Pos, "a frame is a whole number that counts from 0, not %s", item)
			}
			a.Frames = append(a.Frames, int(frame))
		}
		if len(a.Frames) == 0 || a.FPS <= 0 || a.FPS > 1000 {
			r.Errorf(f.Pos, `%s needs at least one of "frames", and an "fps" above 0 and up to 1,000`, what)
		}
		all[r.Symbols.Intern(f.Key)] = a
	}
	return all
}
