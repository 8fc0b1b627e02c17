package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawNameList draws a line for each name, and a picker that adds one. It returns the new list, or
// nil if nothing changed.
func (ins *Inspector) drawNameList(id ui.ID, kind ops.Names, names []string) (changed *source.Value) {
	for i, name := range names {
		line := ins.nextRect(theme.FieldHeight)
		line.Max.X += 4
		if ins.iconButton(id.At(i).With("remove"), &line, draw.IconMinus, "Remove "+name) {
			changed = source.NewStrings(slices.Delete(slices.Clone(names), i, i+1))
		}
		ins.u.Label(line, name, theme.Body())
		ins.offerMenu(line, kind, name)
	}
	name, picked := ins.drawNamePicker(id.With("add"), ins.nextLine(), kind, "", "Add a "+string(kind))
	if picked && !slices.Contains(names, name) {
		changed = source.NewStrings(append(slices.Clone(names), name))
	}
	return changed
}

func (ins *Inspector) texts(handles []heap.Handle) (texts []string) {
	for _, handle := range handles {
		texts = append(texts, ins.Session.Content().Names.Text(handle))
	}
	return texts
}

func (ins *Inspector) drawTags(id ui.ID, componentName string) {
	s := ins.subject
	tags, st := ins.texts(component.Get[world.Tags](s.spec.Components)), setting{keys: []string{componentName}}
	if component.Has[world.Tags](s.inherited.Components) {
		st.inherited = source.NewStrings(ins.texts(component.Get[world.Tags](s.inherited.Components)))
	}
	if s.readOnlyReason != "" {
		ins.u.Label(ins.nextLine(), valueui.Summary(source.NewStrings(tags)), theme.Body())
	} else {
		changed := ins.drawNameList(id, project.NamesTag, tags)
		ins.commitSetting(st, valueui.Instant(changed, changed != nil))
	}
	if s.entity != 0 {
		if now := ins.Session.World().Tags(s.entity); !slices.Equal(now, tags) {
			ins.liveLine("now "+valueui.Summary(source.NewStrings(now)), theme.Running)
		}
	}
}

func (ins *Inspector) drawCustomFields(id ui.ID, componentName string) {
	s, names := ins.subject, ins.Session.Content().Names
	find := func(fields []world.CustomField, key heap.Handle) *source.Value {
		if i := slices.IndexFunc(fields, func(f world.CustomField) bool { return f.Key == key }); i >= 0 {
			return source.NewNumber(fields[i].Value)
		}
		return nil
	}
	fields, inherited := component.Get[world.Custom](s.spec.Components), component.Get[world.Custom](s.inherited.Components)
	for _, f := range fields {
		owner, name := world.SplitCustomKey(names.Text(f.Key))
		st := setting{
			label: owner + "." + name, keys: []string{componentName, owner, name}, isOverride: s.hasPrefab,
			value: source.NewNumber(f.Value), inherited: find(inherited, f.Key),
		}
		ins.drawSetting(id.With(st.label), st, ops.Float(name), valueui.Options{})
		if s.entity != 0 {
			if now := find(ins.Session.World().CustomFields(s.entity), f.Key); !now.Equal(st.value) {
				ins.liveLine("now "+valueui.Summary(now), theme.Running)
			}
		}
	}
	text := ins.drawNewNameField(id.With("add"), "Add Component.field")
	if text != "" {
		ins.editSubject("Add "+text+" to "+s.name, false, func(f *scenefile.File) error {
			owner, name, _ := strings.Cut(text, ".")
			if owner == "" || name == "" {
				return fmt.Errorf("write a component and a field, such as Stats.%s", cmp.Or(owner, name, "speed"))
			}
			existing := find(fields, heap.HandleOf(world.CustomKey(owner, name)))
			return f.Set(s.name, []string{componentName, owner, name}, cmp.Or(existing, source.NewNumber(0)))
		})
	}
}

// drawNewNameField draws a field for the name of something to add. It returns "" until one is
// entered.
func (ins *Inspector) drawNewNameField(id ui.ID, placeholder string) string {
	if ins.subject.readOnlyReason == "" {
		e := ins.u.TextField(id, ins.nextLine(), "", ui.TextOptions{Icon: draw.IconPlus, Placeholder: placeholder})
		if e.Committed {
			return strings.TrimSpace(e.Text)
		}
	}
	return ""
}
