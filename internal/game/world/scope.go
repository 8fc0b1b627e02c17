package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/binding"
)

// A scope gives values to the names in components' formulas.
type scope struct{ w *World }

// Name takes the first meaning that a name has: a value that the entity or an
// ancestor holds, a game value, a property of the entity or an ancestor, an entity.
func (s scope) Name(self interp.Entity, name string) binding.Value {
	w, handle := s.w, heap.HandleOf(name)
	if t := w.texts.at(self.Slot()); t != nil && name == "value" {
		return binding.Number(t.Value)
	}
	for e := self; e != 0; e = w.Parent(e) {
		if v := s.held(e, name, handle); !v.Unknown {
			return v
		}
	}
	if v := s.GameValue(name); !v.Unknown {
		return v
	}
	switch name {
	case "self":
		return entityBinding(self)
	case "parent":
		return entityBinding(w.Parent(self))
	case "paused":
		return binding.Bool(w.paused)
	case "touch_screen":
		return binding.Bool(w.input.Down.Intersects(w.keys.touchScreen))
	}
	for e := self; e != 0; e = w.Parent(e) {
		if v := s.property(e, name); !v.Unknown {
			return v
		}
	}
	if e := w.Resolve(self, handle); e != 0 {
		return entityBinding(e)
	}
	return binding.Unknown()
}

// scopeNames lists the names that a formula may use though no file declares them.
func scopeNames() []string {
	names := []string{"value", "self", "parent", "paused", "touch_screen", "item", "index", "line", "speaker", "portrait", "choices"}
	for _, p := range Properties() {
		names = append(names, p.Name)
	}
	return names
}

func entityBinding(e interp.Entity) binding.Value {
	return binding.Value{Type: types.Entity, Vec2: fromEntity(e)}
}

// held returns an entity's var, or what it shows as an item of a list or as the dialogue box.
func (s scope) held(e interp.Entity, name string, handle heap.Handle) binding.Value {
	w := s.w
	if t, numbers, ok := w.rt.StoredVar(e, handle); ok {
		return binding.Load(w.rt.Heap(), t, numbers)
	}
	switch item := w.listItems.at(e.Slot()); {
	case item != nil && name == "item":
		return item.value(w)
	case item != nil && name == "index":
		return binding.Number(item.Index)
	case e == w.dialogueBox:
		return w.dialogueValue(name)
	}
	return binding.Unknown()
}

func (s scope) property(e interp.Entity, name string) binding.Value {
	for i := range s.w.properties {
		if p := &s.w.properties[i]; p.Name == name && name != "" {
			if numbers, ok := p.get(s.w, e.Slot()); ok {
				return binding.Load(s.w.rt.Heap(), p.Type, numbers)
			}
		}
	}
	return binding.Unknown()
}

func (s scope) GameValue(name string) binding.Value {
	if v, exists := s.w.readValue(heap.HandleOf(name)); exists {
		return binding.Load(s.w.rt.Heap(), v.Type, v.Value.numbers())
	}
	return binding.Unknown()
}

// Field gives 0 for an entity that is empty or gone.
func (s scope) Field(e interp.Entity, name string) binding.Value {
	switch {
	case name == "alive":
		return binding.Bool(s.w.Alive(e))
	case !s.w.Alive(e):
		return binding.Number(0)
	case name == "name":
		return binding.Text(s.w.Name(e))
	}
	if v := s.held(e, name, heap.HandleOf(name)); !v.Unknown {
		return v
	}
	return s.property(e, name)
}

// evaluate returns the value that a component's formula has for a living entity.
func (w *World) evaluate(e interp.Entity, formula heap.Handle) binding.Value {
	return w.formulas.Evaluate(e, w.Text(formula))
}

// assign writes to what a component's field names: a var of the entity or an
// ancestor, or else a game value. What it writes to keeps its type.
func (w *World) assign(self interp.Entity, target heap.Handle, v binding.Value) {
	name, inGame, ok := binding.Target(w.formulas.Parsed(w.Text(target)))
	if !ok {
		return
	}
	w.enterSystem(SystemControl, self)
	defer w.leaveSystem()
	handle, value := w.Intern(name), w.rt.Value(v.Type, v.Store(w.rt.Heap()))
	for e := self; e != 0 && !inGame; e = w.Parent(e) {
		if t, _, ok := w.rt.StoredVar(e, handle); ok {
			w.rt.SetVar(e, handle, types.Convert(value, t))
			return
		}
	}
	if old := (scope{w}).GameValue(name); !old.Unknown {
		value = types.Convert(value, old.Type)
	}
	w.setValue(handle, value.Type, w.rt.Numbers(value))
}
