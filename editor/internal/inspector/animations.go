package inspector

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/sheet"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func (ins *Inspector) animationNames() (names []string) {
	for name := range component.Get[world.Animations](ins.subject.spec.Components) {
		names = append(names, ins.Session.Content().Names.Text(name))
	}
	slices.Sort(names)
	return names
}

func animationJSON(a *world.Animation) *source.Value {
	if a == nil {
		return nil
	}
	return sheet.AnimationJSON(*a)
}

func (ins *Inspector) drawAnimations(id ui.ID, componentName string) {
	s, names := ins.subject, ins.animationNames()
	keys := func(name string) []string { return []string{componentName, "animations", name} }
	ins.space(4)
	image := ins.Session.Content().Asset(component.Get[world.Sprite](s.spec.Components).Image)
	if image != nil && !image.Removed && ins.OpenSheet != nil && ins.u.Button(id.With("sheet"), ins.nextLine(), "Edit Sheet") {
		ins.later(func() { ins.OpenSheet(s.spec) })
	}
	head := ins.nextRect(theme.FieldHeight)
	ins.rightLabel(&head, strconv.Itoa(len(names)), theme.TextDim)
	open := ins.collapsible(collapseID("animations"), head, "Animations", false)
	if !open {
		return
	}
	for _, name := range names {
		a := component.Get[world.Animations](s.spec.Components)[heap.HandleOf(name)]
		ins.drawAnimation(id.With("of").With(name), a, setting{
			label: name, tip: "Its frames, counting from 0", keys: keys(name), isOverride: s.hasPrefab,
			value: animationJSON(a), inherited: animationJSON(component.Get[world.Animations](s.inherited.Components)[heap.HandleOf(name)]),
		})
	}
	name := ins.drawNewNameField(id.With("add"), "Add an animation")
	if name != "" && !slices.Contains(names, name) {
		ins.commitSetting(setting{keys: keys(name)}, valueui.Instant(animationJSON(&world.Animation{Frames: []int{0}, FPS: 10, Loop: true}), true))
	}
}

func framesText(frames []int) string {
	words := make([]string, len(frames))
	for i, frame := range frames {
		words[i] = strconv.Itoa(frame)
	}
	return strings.Join(words, ", ")
}

func (ins *Inspector) drawAnimation(id ui.ID, a *world.Animation, st setting) {
	field, frames := ins.drawSettingLabel(id, st, wideField), framesText(a.Frames)
	if ins.subject.readOnlyReason != "" {
		ins.u.Label(field, frames, theme.Body())
		return
	}
	e := ins.u.TextField(id.With("frames"), field, frames, ui.TextOptions{})
	if e.Committed {
		list := source.NewList()
		for _, word := range strings.Fields(strings.ReplaceAll(e.Text, ",", " ")) {
			item := source.NewString(word) // for the game's reader to refuse
			if frame, err := strconv.Atoi(word); err == nil {
				item = source.NewNumber(float64(frame))
			}
			list.Items = append(list.Items, item)
		}
		ins.commitSetting(st, valueui.Instant(st.value.With("frames", list), true))
	}
	field = ins.labeled("", wideField)
	if ins.u.Checkbox(id.With("loop"), ui.CutRight(&field, 52), "loop", a.Loop) {
		ins.commitSetting(st, valueui.Instant(animationJSON(&world.Animation{Frames: a.Frames, FPS: a.FPS, Loop: !a.Loop}), true))
	}
	ui.CutRight(&field, 6)
	fps := ins.u.Number(id.With("fps"), field, a.FPS, ui.NumberOptions{Min: 0.1, Max: 1000, Step: 0.1, Prefix: "fps"})
	ins.commitSetting(st, valueui.Edit{Value: st.value.With("fps", source.NewNumber(fps.Value)), Changed: fps.Changed, Done: fps.Done})
}
