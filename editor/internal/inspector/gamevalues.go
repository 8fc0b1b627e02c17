package inspector

import (
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/project"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawGameValues lists the game values that the settings declare, with their starting and live values.
func (ins *Inspector) drawGameValues(id ui.ID) {
	values, line := ins.Session.Content().Settings.Values, ins.heading("Game values")
	ins.drawAddPopup(id, &line, "game value", adder{
		suggestedName: func() string {
			return doc.UnusedName("score", func(name string) bool { return ins.Files.CanNameGameValue(name) != nil })
		},
		check: ins.Files.CanNameGameValue,
		add: func(name string, t types.Type) error {
			return ins.editGameValue(name, false, func(*source.Value) *source.Value { return declaration(nil, t, zero(t)) })
		},
	})
	ins.rightLabel(&line, "starting values", theme.TextDim)
	if len(values) == 0 {
		ins.caption("None yet. A game value outlives a scene, and any behavior can read it.", theme.TextFaint)
	}
	column := 0.0
	for _, v := range values {
		column = ins.widenedColumn(column, v.Name)
	}
	for _, v := range values {
		ins.drawGameValue(id.With("var").With(v.Name), v, column)
	}
	ins.drawUndeclaredValues(id)
}

// drawUndeclaredValues lists the game values that only the running game has set.
func (ins *Inspector) drawUndeclaredValues(list ui.ID) {
	for _, v := range ins.Session.World().Values() {
		if _, declared := ins.Session.Content().Settings.Value(v.Name); declared || project.IsBuiltInValue(v.Name) {
			continue
		}
		field := ins.labeled(v.Name, narrowField)
		ins.drawBlameMark(list.With("var").With(v.Name), &field, blame.Subject{Kind: blame.GameValue, Name: v.Name})
		ins.u.Label(field, "now "+valueui.LiveText(v.Value), theme.Body().In(theme.Running))
	}
}

func (ins *Inspector) drawGameValue(id ui.ID, v project.GameValue, column float64) {
	pin, start := ops.Pin{Name: v.Name, Type: v.Value.Type}, ins.jsonOf(v.Value)
	field := ins.drawVarName(id, project.NamesValue, pin, column, theme.Body(), "name and type")
	ins.drawBlameMark(id, &field, blame.Subject{Kind: blame.GameValue, Name: v.Name})
	ins.setGameValue(v, ins.valueField(id.With("value"), field, pin, start, ins.projectNames()))
	var now *source.Value
	if t, numbers, set := ins.Session.World().ValueNumbers(v.Name); set && t == pin.Type {
		now = ins.liveJSON(t, numbers)
	}
	// Once shown, the live value keeps its space, so that the page does not jump as the game runs.
	ins.diverged[id] = now != nil && (ins.diverged[id] || !now.Equal(start) && !ins.u.Input().Buttons[rawinput.MouseLeft].Down)
	if ins.diverged[id] {
		ins.drawLiveValue(id.With("now"), pin, now, theme.Running)
	}
	ins.drawDetails(id, func(head ui.Rect) { ins.drawGameValueDetails(id, head, v, now) })
}

func (ins *Inspector) setGameValue(v project.GameValue, e valueui.Edit) {
	if !e.Changed && !e.Done {
		return
	}
	ins.tryLater(func() error {
		return ins.editGameValue(v.Name, !e.Done, func(written *source.Value) *source.Value {
			if !e.Changed {
				return written
			}
			return declaration(written, v.Value.Type, e.Value)
		})
	})
}

func (ins *Inspector) drawGameValueDetails(id ui.ID, head ui.Rect, v project.GameValue, now *source.Value) {
	head.Max.X += 4
	if ins.iconButton(id.With("delete"), &head, draw.IconTrash, "Delete the game value") {
		ins.tryLater(func() error {
			return ins.editGameValue(v.Name, false, func(*source.Value) *source.Value { return nil })
		})
	}
	ins.u.Label(head, v.Name, theme.Title())
	ins.drawRename(id, v.Name, func(to string) error { return ins.Files.RenameGameValue(v.Name, to) })
	if t := ins.typeField(id.With("type"), ins.labeled("Type", wideField), v.Value.Type); t != v.Value.Type {
		start := doc.Retype(v.Value.JSON(), v.Value.Type, t)
		v.Value.Type = t
		ins.setGameValue(v, valueui.Instant(start, true))
	}
	if ins.u.Checkbox(id.With("saved"), ins.labeled("Saved", wideField), "Between runs", v.Saved) {
		ins.tryLater(func() error {
			return ins.editGameValue(v.Name, false, func(written *source.Value) *source.Value {
				if !written.Is(source.Object) { // Only the long form can say so.
					written = declaration(source.NewObject(), v.Value.Type, written)
				}
				return written.With("saved", trueOrAbsent(!v.Saved))
			})
		})
	}
	keep := ui.ButtonOptions{Label: "Keep", Tip: "Make it the starting value", Disabled: !ins.diverged[id]}
	if ins.u.ButtonWith(id.With("keep"), ins.labeled("Live value", wideField), keep) {
		ins.setGameValue(v, valueui.Instant(now, true))
	}
}

// declaration is how the settings write a game value. It keeps the form and the other keys of what
// they have now, and is a plain value where that says the type.
func declaration(written *source.Value, t types.Type, start *source.Value) *source.Value {
	if !written.Is(source.Object) {
		if t.IsSimple() && t != types.Entity {
			return start
		}
		written = nil
	}
	return written.With("type", source.NewString(t.String())).With("default", start)
}

// editGameValue changes what the settings write for a game value, where nil is nothing.
func (ins *Inspector) editGameValue(name string, ongoing bool, edit func(written *source.Value) *source.Value) error {
	return ins.Files.EditSettings("Set game."+name, ongoing, func(settings *source.Value) *source.Value {
		return settings.With("values", settings.Get("values").With(name, edit(settings.Get("values", name))))
	})
}
