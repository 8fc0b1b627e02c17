package cli

import (
	"fmt"
	"strings"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// frameJSON returns one line of what sim prints.
func frameJSON(w *world.World, withNodes bool) *source.Value {
	rt, properties := w.Behaviors(), world.Properties()
	var o, values source.ObjectBuilder
	o.AddNumber("frame", float64(w.Frame()))
	o.AddText("scene", w.SceneName())
	o.AddText("hash", fmt.Sprintf("%016x", w.Hash()))
	o.Add("entities", source.ListOf(w.Entities(), func(e interp.Entity) *source.Value { return entityJSON(w, e, properties, withNodes) }))
	for _, v := range w.Values() {
		values.Add(v.Name, v.Value.JSON())
	}
	o.AddUnlessEmpty("game", values.Object())
	if w.GamePaused() {
		o.Add("game_paused", source.NewBool(true))
	}
	o.AddUnlessEmpty("log", source.ListOf(rt.Logs(), func(l interp.LogLine) *source.Value {
		var o source.ObjectBuilder
		o.AddText("entity", l.Entity)
		o.AddText("label", l.Label)
		if l.HasValue {
			o.AddNumber("value", l.Value)
		}
		return o.Object()
	}))
	o.AddUnlessEmpty("events", source.ListOf(rt.Emitted(), func(s interp.Signal) *source.Value {
		var o source.ObjectBuilder
		o.AddText("name", w.Text(s.Name))
		o.Add("value", rt.EventValue(&s).JSON())
		o.AddNumber("x", s.At.X)
		o.AddNumber("y", s.At.Y)
		return o.Object()
	}))
	soundJSON := func(s world.Sound) *source.Value {
		return source.NewString(strings.ReplaceAll(w.Text(s.Path), `\`, "/"))
	}
	o.AddUnlessEmpty("sounds", source.ListOf(w.Sounds(), soundJSON))
	if music := w.Music(); music.Path != 0 {
		o.Add("music", soundJSON(music))
	}
	o.AddUnlessEmpty("faults", source.ListOf(rt.NewFaults(), func(f interp.Fault) *source.Value {
		var o source.ObjectBuilder
		o.AddText("entity", f.Name)
		if f.Node != nil {
			o.AddText("node", f.Node.InFile().ID)
		}
		o.AddText("message", f.Message)
		return o.Object()
	}))
	o.Add("metrics", metricsJSON(w))
	return o.Object()
}

// entityJSON puts the properties that every entity has before the tags, and the others after them.
func entityJSON(w *world.World, e interp.Entity, properties []world.Property, withNodes bool) *source.Value {
	var o source.ObjectBuilder
	addProperties := func(universal bool) {
		for _, p := range properties {
			if !p.InSim || universal != (p.Component == "") {
				continue
			}
			if value, has := w.Get(e, p); has {
				o.Add(p.Name, value.JSON())
			}
		}
	}
	o.AddText("name", w.Name(e))
	if parent := w.Parent(e); parent != 0 {
		o.AddText("parent", w.Name(parent))
	}
	if w.Hidden(e) {
		o.Add("hidden", source.NewBool(true))
	}
	addProperties(true)
	o.AddUnlessEmpty("tags", source.NewStrings(w.Tags(e)))
	var custom *source.Value
	for _, f := range w.CustomFields(e) {
		component, field := world.SplitCustomKey(w.Text(f.Key))
		custom = custom.WithPath([]string{component, field}, source.NewNumber(f.Value))
	}
	o.AddUnlessEmpty("custom", custom)
	addProperties(false)
	view, ok := w.Debugger().View(e)
	if !ok {
		return o.Object()
	}
	var vars, nodes source.ObjectBuilder
	for i, v := range view.Program().Vars {
		if value, set := view.Var(i); set {
			vars.Add(v.Name, value.JSON())
		}
	}
	o.AddUnlessEmpty("vars", vars.Object())
	if state := view.CurrentState(); state != "" {
		o.AddText("state", state)
	}
	if view.Paused() {
		o.Add("paused", source.NewBool(true))
	}
	for _, n := range view.Program().Nodes {
		if status := view.Status(n); withNodes && n.Reader == nil && status != interp.Resting {
			nodes.AddText(n.ID, status.String())
		}
	}
	o.AddUnlessEmpty("nodes", nodes.Object())
	return o.Object()
}

func metricsJSON(w *world.World) *source.Value {
	millis := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	var o, phases, files source.ObjectBuilder
	m := w.Metrics()
	o.AddNumber("behavior_commands_emitted", float64(m.Commands))
	o.AddNumber("behavior_overbudget_ms", millis(m.OverBudget))
	o.AddNumber("behavior_critical_overbudget_ms", millis(m.CriticalOverBudget))
	for phase, spent := range m.Phases {
		phases.AddNumber(world.Phase(phase).String(), millis(spent))
	}
	o.Add("phase_ms", phases.Object())
	for _, load := range w.Behaviors().Loads(nil) {
		var file source.ObjectBuilder
		file.AddNumber("entities", float64(load.Entities))
		file.AddNumber("ms", millis(load.Time))
		files.Add(project.AssetRef(load.File), file.Object())
	}
	o.AddUnlessEmpty("files", files.Object())
	return o.Object()
}
