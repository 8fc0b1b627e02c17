package world

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// Tags is the value of the tags component. It has no repeats.
type Tags []heap.Handle

// A despawned entity keeps its tags until its slot is freed.
type tagsColumns struct {
	tags keyedLists // only the keys matter
}

func (c *tagsColumns) declare() componentDecl {
	format := &component.Format[Tags]{
		Name: "tags", Summary: "A list of words that others can find it by.",
		Read: readTags, Schema: `{"type": ["array"], "items": {"type": ["string"]}}`,
		LinkHooks: component.LinkHooks{Defines: func(s component.Set, kind ops.Names) []heap.Handle {
			if kind != project.NamesTag {
				return nil
			}
			return component.Get[Tags](s)
		}},
	}
	return componentDecl{
		format:  format.Type(),
		add:     c.addTags,
		patch:   c.patchTags,
		restart: func(_ *World, e interp.Entity, from component.Set) { c.addTags(e, from) },
		lua: []luaFunc{
			entityFunc("has_tag", "tag:string", "bool", "Whether it has a tag.", func(call luaCall) error {
				return call.returns(types.BoolValue(c.tags.has(call.slot(), call.handle(1))))
			}),
			setTagFunc("add_tag", "Gives it a tag.", true),
			setTagFunc("remove_tag", "Takes a tag from it.", false),
		},
	}
}

// readTags replaces the inherited list.
func readTags(r *component.Reader, written *source.Value, _ Tags) (tags Tags) {
	seen := map[heap.Handle]bool{}
	for _, item := range r.List(written, "tags") {
		tag := r.Names.Intern(r.String(item, "a tag"))
		if tag != 0 && !seen[tag] {
			seen[tag] = true
			tags = append(tags, tag)
		}
	}
	if len(tags) > maxTags {
		r.Errorf(written.Pos, "%s", tooManyTags)
		return nil
	}
	return tags
}

const tooManyTags = "an entity is limited to 256 tags"

func (c *tagsColumns) addTags(e interp.Entity, from component.Set) {
	var last int32
	for _, tag := range component.Get[Tags](from) {
		last = c.tags.appendAfter(e.Slot(), last, keyedNumber{Key: tag})
	}
}

func (c *tagsColumns) patchTags(e interp.Entity, beforeSet, afterSet component.Set) {
	before, after := component.Get[Tags](beforeSet), component.Get[Tags](afterSet)
	if slices.Equal(before, after) {
		return
	}
	for _, tag := range before {
		if !slices.Contains(after, tag) {
			c.setTag(e.Slot(), tag, false)
		}
	}
	for _, tag := range after {
		if !slices.Contains(before, tag) {
			c.setTag(e.Slot(), tag, true)
		}
	}
}

// setTag returns false if the entity has no room for the tag.
func (c *tagsColumns) setTag(slot int, tag heap.Handle, on bool) bool {
	if on {
		return c.tags.set(slot, tag, 0, maxTags)
	}
	c.tags.remove(slot, tag)
	return true
}

func setTagFunc(name, summary string, on bool) luaFunc {
	return entityFunc(name, "tag:string", "", summary, func(c luaCall) error {
		tag := c.intern(1)
		c.Spend(keyWriteSteps)
		fits := c.w.setTag(c.slot(), tag, on)
		if !fits {
			return errors.New(tooManyTags)
		}
		c.w.locks.lockKey(c.slot(), tag)
		return nil
	})
}

func setTagOp(name, summary string, on bool) op {
	param := ops.Named("tag", project.NamesTag)
	param.Defines = on
	return actionOp(name, summary, pins(param), nil, func(l lane) {
		tag := l.nameParam()
		if l.locks.hasKey(l.slot, tag) {
			l.skip()
			return
		}
		fits := l.setTag(l.slot, tag, on)
		if !fits {
			l.fault(tooManyTags)
		}
	}).writing(tagList).withTraits(ops.OneCore)
}

// Tags lists a living entity's tags, in the order in which they were added.
func (w *World) Tags(e interp.Entity) (tags []string) {
	for tag := range w.tags.all(e.Slot()) {
		tags = append(tags, w.Text(tag.Key))
	}
	return tags
}

// Tagged lists the entities that have a tag, oldest first.
func (w *World) Tagged(tag string) (found []interp.Entity) {
	handle := heap.HandleOf(tag)
	for _, e := range w.order {
		if w.tags.has(e.Slot(), handle) {
			found = append(found, e)
		}
	}
	return found
}
