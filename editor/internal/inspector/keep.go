package inspector

import (
	"path"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// This file tells the user whether a var that they changed in the running game will outlast a restart, and lets them keep it.

// A varKey names a var of a live entity.
type varKey struct {
	entity interp.Entity
	name   string
}

// drawKeep draws the lines under a var whose live value the user has set. It goes by the value that they gave, which the game may have changed since.
func (ins *Inspector) drawKeep(id ui.ID, v variable) {
	s := ins.subject
	value := ins.liveEdits[varKey{s.entity, v.Name}]
	if value == nil {
		return
	}
	start := ins.startingValue(v, s)
	if value.Equal(start.value) {
		ins.iconCaption(draw.IconCheck, "Kept in "+path.Base(ins.sourceOf(v))+".", theme.Success)
		return
	}
	ins.indented(theme.Running, func() {
		ins.caption("For this run only. It starts as "+valueui.Summary(start.value)+".", theme.Running)
		var buttons []ui.ButtonOptions
		var actions []func()
		if s.readOnlyReason == "" {
			buttons = append(buttons, ui.ButtonOptions{Label: "Keep", Tip: "Start " + s.name + " with it, in " + path.Base(s.path), Primary: true})
			actions = append(actions, func() { ins.commitSetting(start, valueui.Instant(value, true)) })
		}
		if file := ins.sharedSource(v); file != "" {
			buttons = append(buttons, ui.ButtonOptions{Label: "Keep for all", Tip: "Make it the default, in " + path.Base(file), Primary: len(buttons) == 0})
			actions = append(actions, func() { ins.keepForAll(v, file, value) })
		}
		if len(buttons) == 0 {
			return
		}
		line := ins.nextLine()
		for i, button := range buttons {
			if ins.u.ButtonWith(id.At(i), ui.Column(line, i, len(buttons), 3), button) {
				actions[i]()
			}
		}
	})
}

// sourceOf returns the file from which the subject gets a var's starting value.
func (ins *Inspector) sourceOf(v variable) string {
	switch s := ins.subject; {
	case s.inheritedBehavior().Vars.Get(v.Name) != nil && s.own.Get(scenefile.VarKeys(v.Name)...) == nil:
		return project.PrefabPath(s.prefab)
	case s.spec.Vars.Get(v.Name) != nil:
		return s.path
	case v.declared:
		return ins.Doc.File
	default:
		return s.spec.Setup.Program.File
	}
}

// sharedSource returns the file that would give a var's value to all entities like the subject, or "".
// That is the open behavior, unless the subject's prefab sets the var or the behavior is not open.
func (ins *Inspector) sharedSource(v variable) string {
	s := ins.subject
	switch setByPrefab := s.inheritedBehavior().Vars.Get(v.Name) != nil; {
	case v.declared && !setByPrefab:
		return ins.Doc.File
	case s.spec.Prefab != "" && s.inherited.Behavior == s.spec.Behavior:
		return project.PrefabPath(s.spec.Prefab)
	}
	return ""
}

// keepForAll writes a var's value to a behavior or a prefab, and drops the subject's own, which would hide it.
func (ins *Inspector) keepForAll(v variable, file string, value *source.Value) {
	s, keys := ins.subject, scenefile.VarKeys(v.Name)
	if s.own.Get(keys...) != nil {
		ins.commitSetting(ins.startingValue(v, s), valueui.Instant(nil, true))
	}
	if project.KindOf(file) == project.Behavior {
		ins.later(func() { ins.Doc.SetVarDefault(v.Name, value) })
		return
	}
	ins.tryLater(func() error {
		return scenefile.Edit(ins.Files, file, "Keep "+v.Name, false, func(f *scenefile.File) error { return f.Set(s.spec.Prefab, keys, value) })
	})
}
