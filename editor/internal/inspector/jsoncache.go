package inspector

import (
	"cmp"
	"fmt"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A jsonCache keeps the JSON of the values shown in the last frame, so that a long list is
// converted only when it changes.
type jsonCache struct{ current, last map[jsonKey]*source.Value }

// A jsonKey is a value, or a type and the numbers that hold a value of it in the game.
type jsonKey struct {
	types.Value
	numbers geom.Vec2
}

func (c *jsonCache) nextFrame() {
	c.current, c.last = map[jsonKey]*source.Value{}, c.current
}

func (c *jsonCache) get(key jsonKey, convert func() *source.Value) *source.Value {
	json := cmp.Or(c.current[key], c.last[key])
	if json == nil {
		json = convert()
	}
	c.current[key] = json
	return json
}

// jsonOf is a value as a file writes it.
func (ins *Inspector) jsonOf(v types.Value) *source.Value {
	return ins.jsons.get(jsonKey{Value: v}, v.JSON)
}

// liveJSON is jsonOf for a value in the running game.
func (ins *Inspector) liveJSON(t types.Type, numbers geom.Vec2) *source.Value {
	w := ins.Session.World()
	convert := func() *source.Value {
		return w.Behaviors().Value(t, numbers).Map(func(v types.Value) types.Value { return withUniqueName(w, v) }).JSON()
	}
	if t.IsSimple() {
		return convert()
	}
	return ins.jsons.get(jsonKey{types.Value{Type: t}, numbers}, convert)
}

// withUniqueName adds its slot to the name of an entity that the name alone would not find, such as a spawned one.
func withUniqueName(w *world.World, v types.Value) types.Value {
	if e := interp.Entity(v.X); v.Type == types.Entity && v.Text != "" && w.Named(v.Text) != e {
		v.Text = fmt.Sprintf("%s #%d", v.Text, e.Slot())
	}
	return v
}

// withSameEntities gives the entities in an edited value the ids that they had in the live one.
func withSameEntities(w *world.World, edited, live types.Value) types.Value {
	byName := map[string]types.Value{}
	live.Map(func(v types.Value) types.Value {
		if v.Type == types.Entity {
			byName[withUniqueName(w, v).Text] = v
		}
		return v
	})
	return edited.Map(func(v types.Value) types.Value {
		if same, ok := byName[v.Text]; ok && v.Type == types.Entity && v.Text != "" {
			return same
		}
		return v
	})
}
