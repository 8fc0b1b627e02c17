package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// nameList is a line for each name and a picker that adds one. It returns the new list, or nil.
func (r *Rail) nameList(id ui.ID, kind vm.Names, names []string) (changed *source.Value) {
	for i, name := range names {
		line := r.take(theme.FieldHeight)
		line.Max.X += 4
		if r.button(id.At(i).With("remove"), &line, draw.IconMinus, "Remove "+name) {
			changed = source.NewStrings(slices.Delete(slices.Clone(names), i, i+1))
		}
		r.u.Label(line, name, theme.Body())
	}
	name, picked := r.namePicker(id.With("add"), r.line(), kind, "", "Add a "+string(kind))
	if picked && !slices.Contains(names, name) {
		changed = source.NewStrings(append(slices.Clone(names), name))
	}
	return changed
}

func (r *Rail) texts(symbols []vm.Symbol) (texts []string) {
	for _, symbol := range symbols {
		texts = append(texts, r.Session.Content().Symbols.Text(symbol))
	}
	return texts
}

func (r *Rail) tags(id ui.ID, component string) {
	s := r.subject
	tags, at := r.texts(s.spec.Tags), slot{keys: []string{component}}
	if s.base.Has&project.HasTags != 0 {
		at.under = source.NewStrings(r.texts(s.base.Tags))
	}
	if s.locked != "" {
		r.u.Label(r.line(), valueui.Summary(source.NewStrings(tags)), theme.Body())
	} else {
		changed := r.nameList(id, project.NamesTag, tags)
		r.commit(at, valueui.Instant(changed, changed != nil))
	}
	if s.entity != 0 {
		if now := r.Session.World().Tags(s.entity); !slices.Equal(now, tags) {
			r.now("now "+valueui.Summary(source.NewStrings(now)), theme.Running)
		}
	}
}

func (r *Rail) custom(id ui.ID, component string) {
	s, symbols := r.subject, r.Session.Content().Symbols
	find := func(fields []project.CustomField, key vm.Symbol) *source.Value {
		if i := slices.IndexFunc(fields, func(f project.CustomField) bool { return f.Key == key }); i >= 0 {
			return source.NewNumber(fields[i].Value)
		}
		return nil
	}
	for _, f := range s.spec.Custom {
		owner, name, _ := strings.Cut(symbols.Text(f.Key), project.CustomKey("", ""))
		at := slot{label: owner + "." + name, keys: []string{component, owner, name}, marked: s.hasPrefab, value: source.NewNumber(f.Value), under: find(s.base.Custom, f.Key)}
		r.pinSlot(id.With(at.label), at, vm.Float(name), valueui.Options{})
		if s.entity != 0 {
			if now := find(r.Session.World().Custom(s.entity), f.Key); !now.Equal(at.value) {
				r.now("now "+valueui.Summary(now), theme.Running)
			}
		}
	}
	text := r.newName(id.With("add"), "Add Component.field")
	if text != "" {
		r.edit("Add "+text+" to "+s.name, false, func(f *scenefile.File) error {
			owner, name, _ := strings.Cut(text, ".")
			if owner == "" || name == "" {
				return fmt.Errorf("write a component and a field, such as Stats.%s", cmp.Or(owner, name, "speed"))
			}
			return f.Set(s.name, []string{component, owner, name}, cmp.Or(find(s.spec.Custom, vm.SymbolOf(project.CustomKey(owner, name))), source.NewNumber(0)))
		})
	}
}

// newName is a field for the name of something to add. It gives "" until one is entered.
func (r *Rail) newName(id ui.ID, placeholder string) string {
	if r.subject.locked == "" {
		e := r.u.TextField(id, r.line(), "", ui.TextOptions{Icon: draw.IconPlus, Placeholder: placeholder})
		if e.Committed {
			return strings.TrimSpace(e.Text)
		}
	}
	return ""
}

func (r *Rail) animationNames() (names []string) {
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

func (r *Rail) animations(id ui.ID, component string) {
	s, names := r.subject, r.animationNames()
	keys := func(name string) []string { return []string{component, "animations", name} }
	r.space(4)
	head := r.take(theme.FieldHeight)
	r.aside(&head, strconv.Itoa(len(names)), theme.TextDim)
	open := r.fold(foldOf("animations"), head, "Animations", false)
	if !open {
		return
	}
	for _, name := range names {
		a := s.spec.Animations[vm.SymbolOf(name)]
		r.animation(id.With("of").With(name), a, slot{
			label: name, tip: "Its frames, counting from 0", keys: keys(name), marked: s.hasPrefab,
			value: animationJSON(a), under: animationJSON(s.base.Animations[vm.SymbolOf(name)]),
		})
	}
	name := r.newName(id.With("add"), "Add an animation")
	if name != "" && !slices.Contains(names, name) {
		r.commit(slot{keys: keys(name)}, valueui.Instant(animationJSON(&project.Animation{Frames: []int{0}, FPS: 10, Loop: true}), true))
	}
}

func (r *Rail) animation(id ui.ID, a *project.Animation, at slot) {
	field, frames := r.slotLabel(id, at, wide), valueui.Summary(at.value.Get("frames"))
	if r.subject.locked != "" {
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
		r.commit(at, valueui.Instant(at.value.With("frames", list), true))
	}
	field = r.labeled("", wide)
	if r.u.Checkbox(id.With("loop"), ui.CutRight(&field, 52), "loop", a.Loop) {
		r.commit(at, valueui.Instant(animationJSON(&project.Animation{Frames: a.Frames, FPS: a.FPS, Loop: !a.Loop}), true))
	}
	ui.CutRight(&field, 6)
	fps := r.u.Number(id.With("fps"), field, a.FPS, ui.NumberOptions{Min: 0.1, Max: 1000, Step: 0.1, Prefix: "fps"})
	r.commit(at, valueui.Edit{Value: at.value.With("fps", source.NewNumber(fps.Value)), Changed: fps.Changed, Done: fps.Done})
}
