package world

import (
	"fmt"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// BehaviorGraph is the value of the behavior_graph component. Package project defines it, to compile behaviors.
type BehaviorGraph = project.BehaviorGraph

// A behavior's state is in the runtime, so the component has no columns.
type behaviorColumns struct{}

var _ declarer = (*behaviorColumns)(nil)

func (*behaviorColumns) declare() componentDecl {
	format := &component.Format[BehaviorGraph]{
		Name: "behavior_graph", Summary: "The behavior that it runs.",
		Fields: []component.FieldOf[BehaviorGraph]{
			component.Asset("graph_path", ops.NamesBehavior, "A .behavior file.", func(b *BehaviorGraph) *heap.Handle { return &b.Behavior }),
			component.Raw[BehaviorGraph]("overrides", "Params and literals for this entity alone: {node: {field: value}}.",
				`{"type": ["object"], "additionalProperties": {"type": ["object"]}}`),
			component.Raw[BehaviorGraph]("vars", "Starting values: {var: value}.", `{"type": ["object"]}`),
		},
		AfterRead: readOverridesAndVars,
	}
	return componentDecl{
		format: format.Type(),
		start: func(w *World, e interp.Entity, seed float64) {
			if spec := w.Spec(e); spec.Setup != nil {
				w.rt.Attach(e, spec.Setup, interp.NewStream(seed, spec.Name))
			}
		},
		reload: (*World).reloadBehavior,
		restart: func(w *World, e interp.Entity, _ component.Set) {
			if setup := w.Spec(e).Setup; setup != nil {
				w.rt.Reset(e, setup)
				w.closePayments(func(payer interp.Entity) bool { return payer == e })
			}
		},
		lua: behaviorFuncs(),
	}
}

// readOverridesAndVars adds to the inherited ones, unless the entity runs another behavior than its prefab.
func readOverridesAndVars(r *component.Reader, written *source.Value, inherited BehaviorGraph, b *BehaviorGraph) {
	if b.Behavior != inherited.Behavior {
		b.Overrides, b.Vars = nil, nil
	}
	overrides, vars := written.Get("overrides").Keep(), written.Get("vars").Keep()
	// Map is called here for the error that it reports if a value is not an object.
	for _, node := range r.Map(overrides, `"overrides"`) {
		if !node.Value.Is(source.Object) {
			r.Map(node.Value, fmt.Sprintf("the overrides of %q", node.Key))
		}
	}
	r.Map(vars, `"vars"`)
	b.Overrides, b.Vars = mergeObjects(b.Overrides, overrides, 2), mergeObjects(b.Vars, vars, 1)
}

// mergeObjects patches one JSON object with another. Below the given depth, the patch's values replace the base's.
func mergeObjects(base, patch *source.Value, depth int) *source.Value {
	if patch == nil {
		return base
	}
	if base == nil || depth == 0 {
		return patch
	}
	for _, f := range patch.Fields {
		base = base.With(f.Key, mergeObjects(base.Get(f.Key), f.Value, depth-1))
	}
	return base
}

func (w *World) reloadBehavior(c *entityChange) {
	e, from, to := c.entity, c.from.Setup, c.to.Setup
	switch running := w.rt.Program(e); {
	case running != nil && from != nil && to != nil:
		if running != to.Program {
			w.rt.ClearFaults(e)
		}
		c.swap.Move(e, from, to)
	case running != nil:
		w.rt.Abort(e)
		w.rt.Release(e)
	case to != nil:
		seed := c.seed
		if !w.Placed(e) { // spawned entities share a name, so the id keeps their random numbers apart
			seed += float64(e)
		}
		w.rt.Attach(e, to, interp.NewStream(seed, c.to.Name))
	}
}

func behaviorFuncs() []luaFunc {
	return []luaFunc{
		entityFunc("get_state", "", "string", "The state of its root machine.", func(c luaCall) error {
			if instance, ok := c.w.rt.Instance(c.entity()); ok && instance.CurrentState() != "" {
				c.Return(types.StringValue(instance.CurrentState()))
			}
			return nil
		}),
		entityFunc("get_var", "name:string", "value", "A var of its behavior, or nil if it has none of that name. A vec2 comes as x, y.", luaGetVar),
		entityFunc("set_var", "name:string value:declared", "", "Writes a var. A vec2 is {x, y}, and nil unsets it.", luaSetVar),
	}
}
