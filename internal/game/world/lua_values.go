package world

import (
	"errors"
	"fmt"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// This file has the Lua functions that pass vars and game values, which may be lists and records.

// returnStored returns a value in the form that behaviors use. It charges first, since copying a large one is slow.
func (c luaCall) returnStored(t types.Type, v geom.Vec2) {
	if !t.IsSimple() {
		c.Spend(script.CopyCost(c.w.rt.Heap().DeepSize(heap.Handle(v.X))))
	}
	c.Return(c.w.rt.Value(t, v))
}

// checkRoom returns an error if a value is a list or a record, and the heap has no room for it.
func (c luaCall) checkRoom(v types.Value) error {
	if fault := c.w.rt.CheckHeap(); fault != "" && v.Packed != "" {
		return errors.New(fault)
	}
	return nil
}

func luaGetVar(c luaCall) error {
	if t, v, exists := c.w.rt.StoredVar(c.entity(), c.handle(1)); exists {
		c.returnStored(t, v)
	}
	return nil
}

func luaSetVar(c luaCall) error {
	const valueArg = 2
	rt, e := c.w.rt, c.entity()
	t, _, exists := rt.StoredVar(e, c.handle(1))
	if !exists {
		return fmt.Errorf("%s has no var %q", c.w.Name(e), c.text(1))
	}
	if c.IsNil(valueArg) {
		rt.ClearVar(e, c.handle(1))
		return nil
	}
	value, finite := c.As(valueArg, t)
	if err := c.checkRoom(value); err != nil || !finite {
		return err
	}
	written := rt.SetVar(e, c.handle(1), value)
	if !written {
		return fmt.Errorf("var %q is %s, not %s", c.text(1), t.WithArticle(), value.Type.WithArticle())
	}
	return nil
}

func luaGetValue(c luaCall) error {
	if v, exists := c.w.readValue(c.handle(0)); exists {
		c.returnStored(v.Type, geom.Vec2(v.Value))
	}
	return nil
}

func luaSetValue(c luaCall) error {
	const valueArg = 1
	c.Spend(len(c.w.values))
	t := c.w.content.DefaultType(c.text(0))
	if v := c.w.findValue(c.handle(0)); v != nil && t.IsSimple() && c.IsTable(valueArg) {
		t = v.Type // a graph may have made it a list
	}
	value, finite := c.As(valueArg, t)
	if err := c.checkRoom(value); err != nil || !finite {
		return err
	}
	c.w.setValue(c.intern(0), value.Type, c.w.rt.Numbers(value))
	return nil
}

// luaSpawn spawns with a parent or 0. The prefab is the kth argument, and the place and the velocity follow it.
func luaSpawn(c luaCall, parent interp.Entity, k int) error {
	w, id, at, spawner, seed := c.w, c.intern(k), c.point(k+1), c.Self, c.Random()
	prefab := w.content.Prefab(id)
	if prefab == nil {
		return errors.New(w.notFound(project.NamesPrefab, id))
	}
	vars, finite, err := c.Named(func(name string) (types.Type, error) { return typeOfPrefabVar(prefab, name) })
	for _, v := range vars {
		err = errors.Join(err, c.checkRoom(v.Value))
	}
	if err != nil || !finite {
		return err
	}
	velocity, hasVelocity := geom.V(c.numberOr(k+3, 0), c.numberOr(k+4, 0)), len(c.Args) > k+3
	return c.atBarrier(func() {
		if parent != 0 && !w.Alive(parent) {
			return
		}
		e, fault := w.spawn(id, at, spawner, parent, seed)
		if e == 0 {
			w.rt.Fault(spawner, nil, fault)
			return
		}
		if hasVelocity {
			w.vel[e.Slot()] = velocity
		}
		for _, v := range vars {
			w.rt.StartVar(e, heap.HandleOf(v.Name), v.Value.Type, w.rt.Numbers(v.Value))
		}
	})
}

func typeOfPrefabVar(prefab *project.Spec, name string) (types.Type, error) {
	var names []string
	if prefab.Setup != nil {
		p := prefab.Setup.Program
		if index := p.VarIndex(heap.HandleOf(name)); index >= 0 {
			return p.Vars[index].Type, nil
		}
		names = p.VarNames()
	}
	return types.Float, fmt.Errorf("prefab %q has no var %.60q%s", prefab.Prefab, name, source.Hint(name, names))
}

// eventValues passes events' values between scripts and behaviors.
type eventValues struct{ w *World }

func (v eventValues) Of(s *interp.Signal) types.Value { return v.w.rt.EventValue(s) }

func (v eventValues) Wanted(event heap.Handle) bool { return v.w.content.HasTypedListener(event) }

func (v eventValues) Set(s *interp.Signal, value types.Value) { v.w.rt.SetUntyped(s, value) }
