package world

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A gameValue is a named value that outlives the scene.
type gameValue struct {
	Name  heap.Handle
	Type  types.Type
	Value cell
}

type valueColumns struct {
	values   list[gameValue] // in the order in which they were first set
	payments list[payment]   // sorted

	// These are empty outside the barrier.
	newPayments []payment  `state:"-"`
	listEdits   []listEdit `state:"-"`
}

func (c *valueColumns) validate(*project.Content) error {
	if slices.ContainsFunc(c.values, func(v gameValue) bool { return !v.Type.Valid() }) {
		return errors.New("a game value has an unknown type")
	}
	return nil
}

// findValue returns nil if the value has not been set.
func (w *World) findValue(name heap.Handle) *gameValue {
	for i := range w.values {
		if w.values[i].Name == name {
			return &w.values[i]
		}
	}
	return nil
}

// builtInValues is project.BuiltInValues in the form that the world stores.
var builtInValues = sync.OnceValue(func() (values []gameValue) {
	for _, v := range project.BuiltInValues() {
		values = append(values, gameValue{heap.HandleOf(v.Name), v.Value.Type, cell(fromFloat(v.Value.X))})
	}
	return values
})

// readValue is findValue for a reader, to which a built-in value has its starting value until it is set.
func (w *World) readValue(name heap.Handle) (v gameValue, exists bool) {
	if set := w.findValue(name); set != nil {
		return *set, true
	}
	for _, builtIn := range builtInValues() {
		if builtIn.Name == name {
			return builtIn, true
		}
	}
	return gameValue{}, false
}

func (w *World) setValue(name heap.Handle, t types.Type, value geom.Vec2) {
	w.listEdits = slices.DeleteFunc(w.listEdits, func(e listEdit) bool { return e.name == name })
	if v := w.findValue(name); v != nil {
		v.Type, v.Value = t, cell(value)
	} else {
		w.values = append(w.values, gameValue{name, t, cell(value)})
	}
}

// checkIsNumber returns a fault message if a game value is anything but a number.
func (w *World) checkIsNumber(name heap.Handle) string {
	if v, exists := w.readValue(name); exists && v.Type != types.Float {
		return fmt.Sprintf("game value %q is %s, so nothing can be added to it or taken from it", w.Text(name), v.Type.WithArticle())
	}
	return ""
}

// addToValue returns a fault message, or "". A value that does not exist counts as 0.
func (w *World) addToValue(name heap.Handle, amount float64) string {
	if fault := w.checkIsNumber(name); fault != "" {
		return fault
	}
	v, _ := w.readValue(name)
	sum := v.Value.X + amount
	if !geom.Finite(sum) {
		return interp.NotFinite
	}
	w.setValue(name, types.Float, fromFloat(sum))
	return ""
}

func (w *World) setStartingValue(start project.GameValue) {
	w.setValue(w.Intern(start.Name), start.Value.Type, w.rt.Numbers(start.Value))
}

// resetValues starts a new game: it keeps only the saved values.
func (w *World) resetValues() {
	w.storeListEdits()
	w.writeOffPayments()
	w.forgetScenes()
	w.values = slices.DeleteFunc(w.values, func(v gameValue) bool { return !w.isSaved(v) })
	for _, start := range w.content.Settings.Values {
		if w.findValue(heap.HandleOf(start.Name)) == nil {
			w.setStartingValue(start)
		}
	}
}

// patchValues applies a reload to game values as it is applied to vars. One that
// still has its old starting value takes the new one, and a record keeps the fields that it still has.
func (w *World) patchValues(old *project.Settings) {
	for _, start := range w.content.Settings.Values {
		value, set := w.Value(start.Name)
		before, wasDeclared := old.Value(start.Name)
		retyped := value.Type != start.Value.Type && (start.Typed || wasDeclared && before.Value.Type != start.Value.Type)
		switch {
		case !set || wasDeclared && before.Value == value:
		case !retyped:
			continue
		case types.Migrates(value.Type, start.Value.Type):
			start.Value = types.ConvertOnto(value, start.Value)
		}
		w.setStartingValue(start)
	}
}

// Value returns a game value, if it has been set.
func (w *World) Value(name string) (types.Value, bool) {
	if v := w.findValue(heap.HandleOf(name)); v != nil {
		return w.rt.Value(v.Type, geom.Vec2(v.Value)), true
	}
	return types.Value{}, false
}

// ValueNumbers is Value in the form that behaviors use, which copies no list or record.
func (w *World) ValueNumbers(name string) (t types.Type, numbers geom.Vec2, set bool) {
	if v := w.findValue(heap.HandleOf(name)); v != nil {
		return v.Type, geom.Vec2(v.Value), true
	}
	return t, numbers, false
}

// Values lists the game values, in the order in which they were first set.
func (w *World) Values() (values []project.GameValue) {
	for _, v := range w.values {
		values = append(values, project.GameValue{Name: w.Text(v.Name), Value: w.rt.Value(v.Type, geom.Vec2(v.Value))})
	}
	return values
}
