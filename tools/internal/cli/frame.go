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
	var o, values source.Builder
	o.Number("frame", float64(w.Frame()))
	o.Text("scene", w.SceneName())
	o.Text("hash", fmt.Sprintf("%016x", w.Hash()))
	o.Add("entities", source.ListOf(w.Entities(), func(e vm.Entity) *source.Value { return entityJSON(w, e, withNodes) }))
	for _, v := range w.Values() {
		values.Add(v.Name, v.Value.JSON())
	}
	o.AddUnlessEmpty("game", values.JSON())
	if w.GamePaused() {
		o.Add("game_paused", source.NewBool(true))
	}
	o.AddUnlessEmpty("log", source.ListOf(rt.Logs(), func(l vm.LogLine) *source.Value {
		var o source.Builder
		o.Text("entity", l.Entity)
		if o.Text("label", l.Label); l.HasValue {
			o.Number("value", l.Value)
		}
		return o.JSON()
	}))
	o.AddUnlessEmpty("events", source.ListOf(rt.Emitted(), func(s vm.Signal) *source.Value {
		var o source.Builder
		o.Text("name", rt.Symbols().Text(s.Name))
		o.Number("value", s.Value)
		o.Number("x", s.At.X)
		o.Number("y", s.At.Y)
		return o.JSON()
	}))
	o.AddUnlessEmpty("sounds", source.ListOf(w.Sounds(), func(s world.Sound) *source.Value {
		return source.NewString(strings.ReplaceAll(rt.Symbols().Text(s.Path), `\`, "/"))
	}))
	o.AddUnlessEmpty("faults", source.ListOf(rt.NewFaults(), func(f vm.Fault) *source.Value {
		var o source.Builder
		if o.Text("entity", f.Name); f.Node != nil {
			o.Text("node", f.Node.ID)
		}
		o.Text("message", f.Message)
		return o.JSON()
	}))
	o.Add("metrics", metricsJSON(w))
	return o.JSON()
}

func entityJSON(w *world.World, e vm.Entity, withNodes bool) *source.Value {
	var o source.Builder
	parts := w.Parts(e)
	o.Text("name", w.Name(e))
	o.Add("position", source.NewVec2(parts.Transform.Position))
	o.Add("velocity", source.NewVec2(parts.Velocity))
	o.Number("rotation", parts.Transform.Rotation)
	o.Add("scale", source.NewVec2(parts.Transform.Scale))
	o.AddUnlessEmpty("tags", source.ListOf(w.Tags(e), source.NewString))
	var custom *source.Value
	for _, f := range w.Custom(e) {
		custom = custom.WithPath(strings.SplitN(w.Content().Symbols.Text(f.Key), "\x00", 2), source.NewNumber(f.Value))
	}
	o.AddUnlessEmpty("custom", custom)
	if parts.Has&project.HasHealth != 0 {
		o.Number("health", parts.Health.Max-parts.Health.Lost)
	}
	view, ok := w.Behaviors().View(e)
	if !ok {
		return o.JSON()
	}
	var vars, nodes source.Builder
	for i, v := range view.Program().Vars {
		if value, set := view.Var(i); set {
			vars.Add(v.Name, value.JSON())
		}
	}
	o.AddUnlessEmpty("vars", vars.JSON())
	if state := view.CurrentState(); state != "" {
		o.Text("state", state)
	}
	if view.Paused() {
		o.Add("paused", source.NewBool(true))
	}
	for _, n := range view.Program().Nodes {
		if status := view.Status(n); withNodes && status != vm.Resting {
			nodes.Text(n.ID, status.String())
		}
	}
	o.AddUnlessEmpty("nodes", nodes.JSON())
	return o.JSON()
}

func metricsJSON(w *world.World) *source.Value {
	millis := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	var o, phases, files source.Builder
	m := w.Metrics()
	o.Number("behavior_commands_emitted", float64(m.Commands))
	o.Number("behavior_overbudget_ms", millis(m.OverBudget))
	o.Number("behavior_critical_overbudget_ms", millis(m.CriticalOverBudget))
	for phase, spent := range m.Phases {
		phases.Number(world.Phase(phase).String(), millis(spent))
	}
	o.Add("phase_ms", phases.JSON())
	for _, load := range w.Behaviors().Loads(nil) {
		var file source.Builder
		file.Number("entities", float64(load.Entities))
		file.Number("ms", millis(load.Time))
		files.Add(project.AssetRef(load.File), file.JSON())
	}
	o.AddUnlessEmpty("files", files.JSON())
	return o.JSON()
}
