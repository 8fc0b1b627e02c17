package cli

import (
	"fmt"
	"strings"
	"time"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// frameJSON is one line of what sim prints.
func frameJSON(w *world.World, withNodes bool) *source.Value {
	rt := w.Behaviors()
	var o, values object
	o.number("frame", float64(w.Frame()))
	o.text("scene", w.SceneName())
	o.text("hash", fmt.Sprintf("%016x", w.Hash()))
	o.add("entities", source.ListOf(w.Entities(), func(e vm.Entity) *source.Value { return entityJSON(w, e, withNodes) }))
	for _, v := range w.Values() {
		values.add(v.Name, v.Value.JSON())
	}
	o.addUnlessEmpty("game", values.json())
	if w.GamePaused() {
		o.add("game_paused", source.NewBool(true))
	}
	o.addUnlessEmpty("log", source.ListOf(rt.Logs(), func(l vm.LogLine) *source.Value {
		var o object
		o.text("entity", l.Entity)
		if o.text("label", l.Label); l.HasValue {
			o.number("value", l.Value)
		}
		return o.json()
	}))
	o.addUnlessEmpty("events", source.ListOf(rt.Emitted(), func(s vm.Signal) *source.Value {
		var o object
		o.text("name", rt.Symbols().Text(s.Name))
		o.number("value", s.Value)
		o.number("x", s.At.X)
		o.number("y", s.At.Y)
		return o.json()
	}))
	o.addUnlessEmpty("sounds", source.ListOf(w.Sounds(), func(s world.Sound) *source.Value {
		return source.NewString(strings.ReplaceAll(rt.Symbols().Text(s.Path), `\`, "/"))
	}))
	o.addUnlessEmpty("faults", source.ListOf(rt.NewFaults(), func(f vm.Fault) *source.Value {
		var o object
		if o.text("entity", f.Name); f.Node != nil {
			o.text("node", f.Node.ID)
		}
		o.text("message", f.Message)
		return o.json()
	}))
	o.add("metrics", metricsJSON(w))
	return o.json()
}

func entityJSON(w *world.World, e vm.Entity, withNodes bool) *source.Value {
	var o object
	parts := w.Parts(e)
	o.text("name", w.Name(e))
	o.add("position", source.NewVec2(parts.Transform.Position))
	o.add("velocity", source.NewVec2(parts.Velocity))
	o.number("rotation", parts.Transform.Rotation)
	o.add("scale", source.NewVec2(parts.Transform.Scale))
	o.addUnlessEmpty("tags", source.NewStrings(w.Tags(e)))
	var custom *source.Value
	for _, f := range w.Custom(e) {
		custom = custom.WithPath(strings.SplitN(w.Content().Symbols.Text(f.Key), "\x00", 2), source.NewNumber(f.Value))
	}
	o.addUnlessEmpty("custom", custom)
	if parts.Has&project.HasHealth != 0 {
		o.number("health", parts.Health.Max-parts.Health.Lost)
	}
	view, ok := w.Behaviors().View(e)
	if !ok {
		return o.json()
	}
	var vars, nodes object
	for i, v := range view.Program().Vars {
		if value, set := view.Var(i); set {
			vars.add(v.Name, value.JSON())
		}
	}
	o.addUnlessEmpty("vars", vars.json())
	if state := view.CurrentState(); state != "" {
		o.text("state", state)
	}
	if view.Paused() {
		o.add("paused", source.NewBool(true))
	}
	for _, n := range view.Program().Nodes {
		if status := view.Status(n); withNodes && status != vm.Resting {
			nodes.text(n.ID, status.String())
		}
	}
	o.addUnlessEmpty("nodes", nodes.json())
	return o.json()
}

func metricsJSON(w *world.World) *source.Value {
	millis := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	var o, phases, files object
	m := w.Metrics()
	o.number("behavior_commands_emitted", float64(m.Commands))
	o.number("behavior_overbudget_ms", millis(m.OverBudget))
	o.number("behavior_critical_overbudget_ms", millis(m.CriticalOverBudget))
	for phase, spent := range m.Phases {
		phases.number(world.Phase(phase).String(), millis(spent))
	}
	o.add("phase_ms", phases.json())
	for _, load := range w.Behaviors().Loads(nil) {
		var file object
		file.number("entities", float64(load.Entities))
		file.number("ms", millis(load.Time))
		files.add(project.AssetRef(load.File), file.json())
	}
	o.addUnlessEmpty("files", files.json())
	return o.json()
}
