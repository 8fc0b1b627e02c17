package inspector

import (
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// drawBindings draws the formula of each bound property, and a picker that binds another.
func (ins *Inspector) drawBindings(id ui.ID, componentName string) {
	s, names := ins.subject, ins.Session.Content().Names
	bound, inherited := component.Get[world.Bind](s.spec.Components), component.Get[world.Bind](s.inherited.Components)
	settingOf := func(p world.Property) setting {
		return setting{
			label: p.Name, tip: "A formula. Clear it to unbind the property.", keys: []string{componentName, p.Name}, isOverride: s.hasPrefab,
			value: source.NewString(names.Text(bound.Formula(p))), inherited: source.NewString(names.Text(inherited.Formula(p))),
		}
	}
	var unbound []world.Property
	for _, p := range world.BindableProperties() {
		if bound.Formula(p) == 0 && inherited.Formula(p) == 0 {
			unbound = append(unbound, p)
		} else {
			ins.drawSetting(id.With(p.Name), settingOf(p), ops.String(p.Name), valueui.Options{})
		}
	}
	if s.readOnlyReason != "" {
		return
	}
	name, picked := ins.u.Picker(id.With("add"), ins.nextLine(), "", ui.PickerOptions{Placeholder: "Bind a property", Choices: func() (choices []ui.Choice) {
		for _, p := range unbound {
			choices = append(choices, ui.Choice{Label: p.Name})
		}
		return choices
	}})
	if i := slices.IndexFunc(unbound, func(p world.Property) bool { return p.Name == name }); picked && i >= 0 {
		// Bound to itself, the property stays as it is until the formula is edited.
		ins.commitSetting(settingOf(unbound[i]), valueui.Instant(source.NewString("self."+name), true))
	}
}
