package world

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func (w *World) value(name vm.Symbol) *gameValue {
	for i := range w.values {
		if w.values[i].Name == name {
			return &w.values[i]
		}
	}
	return nil
}

func (w *World) setValue(name vm.Symbol, t graph.Type, value geom.Vec2) {
	if v := w.value(name); v != nil {
		v.Type, v.Value = t, value
	} else {
		w.values = append(w.values, gameValue{name, t, value})
	}
}

// addValue gives a fault, or "".
func (w *World) addValue(name vm.Symbol, amount float64) string {
	if v := w.value(name); v != nil && v.Type != graph.Float {
		return "game value " + quote(w.text(name)) + " is a " + v.Type.String() + ", so nothing can be added to it"
	} else if v != nil {
		amount += v.Value.X
	}
	if !geom.Finite(amount) {
		return vm.NotFinite
	}
	w.setValue(name, graph.Float, geom.V(amount, 0))
	return ""
}

func (w *World) resetValues() {
	w.values = w.values[:0]
	for _, v := range w.content.Settings.Values {
		w.setValue(w.content.Symbols.Intern(v.Name), v.Value.Type, w.rt.Numbers(v.Value))
	}
}

// Value is a game value, if it has been set.
func (w *World) Value(name string) (graph.Value, bool) {
	if v := w.value(vm.SymbolOf(name)); v != nil {
		return w.rt.Value(v.Type, v.Value), true
	}
	return graph.Value{}, false
}

// Values lists the game values, in the order they were first set.
func (w *World) Values() (values []project.GameValue) {
	for _, v := range w.values {
		values = append(values, project.GameValue{Name: w.text(v.Name), Value: w.rt.Value(v.Type, v.Value)})
	}
	return values
}

// patchValues treats game values as vars are treated: one that still holds its
// starting value takes the new one.
func (w *World) patchValues(old []project.GameValue) {
	for _, start := range w.content.Settings.Values {
		value, set := w.Value(start.Name)
		if !set || slices.Contains(old, project.GameValue{Name: start.Name, Value: value}) {
			w.setValue(w.content.Symbols.Intern(start.Name), start.Value.Type, w.rt.Numbers(start.Value))
		}
	}
}
