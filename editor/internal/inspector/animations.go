package inspector

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func (r *Inspector) animationNames() (names []string) {
	for name := range r.subject.spec.Animations {
		names = append(names, r.Session.Content().Symbols.Text(name))
	}
	slices.Sort(names)
	return names
}

func animationJSON(a *project.Animation) *source.Value {
	if a == nil {
		return nil
	}
	frames := source.NewList()
	for _, frame := range a.Frames {
		frames.Items = append(frames.Items, source.NewNumber(float64(frame)))
	}
	v := source.NewObject().With("frames", frames).With("fps", source.NewNumber(a.FPS))
	if !a.Loop {
		v = v.With("loop", source.NewBool(false))
	}
	return v
}

func (r *Inspector) drawAnimations(id ui.ID, component string) {
	s, names := r.subject, r.animationNames()
	keys := func(name string) []string { return []string{component, "animations", name} }
	r.space(4)
	head := r.nextRect(theme.FieldHeight)
	r.rightLabel(&head, strconv.Itoa(len(names)), theme.TextDim)
	open := r.collapsible(collapseID("animations"), head, "Animations", false)
	if !open {
		return
	}
	for _, name := range names {
		a := s.spec.Animations[vm.SymbolOf(name)]
		r.drawAnimation(id.With("of").With(name), a, setting{
			label: name, tip: "Its frames, counting from 0", keys: keys(name), isOverride: s.hasPrefab,
			value: animationJSON(a), inherited: animationJSON(s.inherited.Animations[vm.SymbolOf(name)]),
		})
	}
	name := r.drawNewNameField(id.With("add"), "Add an animation")
	if name != "" && !slices.Contains(names, name) {
		r.commitSetting(setting{keys: keys(name)}, valueui.Instant(animationJSON(&project.Animation{Frames: []int{0}, FPS: 10, Loop: true}), true))
	}
}

func (r *Inspector) drawAnimation(id ui.ID, a *project.Animation, at setting) {
	field, frames := r.drawSettingLabel(id, at, wideField), valueui.Summary(at.value.Get("frames"))
	if r.subject.readOnlyReason != "" {
		r.u.Label(field, frames, theme.Body())
		return
	}
	e := r.u.TextField(id.With("frames"), field, frames, ui.TextOptions{})
	if e.Committed {
		list := source.NewList()
		for _, word := range strings.Fields(strings.ReplaceAll(e.Text, ",", " ")) {
			item := source.NewString(word) // for the game's reader to refuse
			if frame, err := strconv.Atoi(word); err == nil {
				item = source.NewNumber(float64(frame))
			}
			list.Items = append(list.Items, item)
		}
		r.commitSetting(at, valueui.Instant(at.value.With("frames", list), true))
	}
	field = r.labeled("", wideField)
	if r.u.Checkbox(id.With("loop"), ui.CutRight(&field, 52), "loop", a.Loop) {
		r.commitSetting(at, valueui.Instant(animationJSON(&project.Animation{Frames: a.Frames, FPS: a.FPS, Loop: !a.Loop}), true))
	}
	ui.CutRight(&field, 6)
	fps := r.u.Number(id.With("fps"), field, a.FPS, ui.NumberOptions{Min: 0.1, Max: 1000, Step: 0.1, Prefix: "fps"})
	r.commitSetting(at, valueui.Edit{Value: at.value.With("fps", source.NewNumber(fps.Value)), Changed: fps.Changed, Done: fps.Done})
}
