package inspector

import (
	"cmp"
	"fmt"
	"slices"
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

// drawNameList draws a line for each name, and a picker that adds one. It returns the new list, or
// nil if nothing changed.
func (r *Inspector) drawNameList(id ui.ID, kind vm.Names, names []string) (changed *source.Value) {
	for i, name := range names {
		line := r.nextRect(theme.FieldHeight)
		line.Max.X += 4
		if r.iconButton(id.At(i).With("remove"), &line, draw.IconMinus, "Remove "+name) {
			changed = source.NewStrings(slices.Delete(slices.Clone(names), i, i+1))
		}
		r.u.Label(line, name, theme.Body())
	}
	name, picked := r.drawNamePicker(id.With("add"), r.nextLine(), kind, "", "Add a "+string(kind))
	if picked && !slices.Contains(names, name) {
		changed = source.NewStrings(append(slices.Clone(names), name))
	}
	return changed
}

func (r *Inspector) texts(symbols []vm.Symbol) (texts []string) {
	for _, symbol := range symbols {
		texts = append(texts, r.Session.Content().Symbols.Text(symbol))
	}
	return texts
}

func (r *Inspector) drawTags(id ui.ID, component string) {
	s := r.subject
	tags, at := r.texts(s.spec.Tags), setting{keys: []string{component}}
	if s.inherited.Has&project.HasTags != 0 {
		at.inherited = source.NewStrings(r.texts(s.inherited.Tags))
	}
	if s.readOnlyReason != "" {
		r.u.Label(r.nextLine(), valueui.Summary(source.NewStrings(tags)), theme.Body())
	} else {
		changed := r.drawNameList(id, project.NamesTag, tags)
		r.commitSetting(at, valueui.Instant(changed, changed != nil))
	}
	if s.entity != 0 {
		if now := r.Session.World().Tags(s.entity); !slices.Equal(now, tags) {
			r.liveLine("now "+valueui.Summary(source.NewStrings(now)), theme.Running)
		}
	}
}

func (r *Inspector) drawCustomFields(id ui.ID, component string) {
	s, symbols := r.subject, r.Session.Content().Symbols
	find := func(fields []project.CustomField, key vm.Symbol) *source.Value {
		if i := slices.IndexFunc(fields, func(f project.CustomField) bool { return f.Key == key }); i >= 0 {
			return source.NewNumber(fields[i].Value)
		}
		return nil
	}
	for _, f := range s.spec.Custom {
		owner, name, _ := strings.Cut(symbols.Text(f.Key), project.CustomKey("", ""))
		at := setting{label: owner + "." + name, keys: []string{component, owner, name}, isOverride: s.hasPrefab, value: source.NewNumber(f.Value), inherited: find(s.inherited.Custom, f.Key)}
		r.drawSetting(id.With(at.label), at, vm.Float(name), valueui.Options{})
		if s.entity != 0 {
			if now := find(r.Session.World().Custom(s.entity), f.Key); !now.Equal(at.value) {
				r.liveLine("now "+valueui.Summary(now), theme.Running)
			}
		}
	}
	text := r.drawNewNameField(id.With("add"), "Add Component.field")
	if text != "" {
		r.editSubject("Add "+text+" to "+s.name, false, func(f *scenefile.File) error {
			owner, name, _ := strings.Cut(text, ".")
			if owner == "" || name == "" {
				return fmt.Errorf("write a component and a field, such as Stats.%s", cmp.Or(owner, name, "speed"))
			}
			return f.Set(s.name, []string{component, owner, name}, cmp.Or(find(s.spec.Custom, vm.SymbolOf(project.CustomKey(owner, name))), source.NewNumber(0)))
		})
	}
}

// drawNewNameField draws a field for the name of something to add. It returns "" until one is
// entered.
func (r *Inspector) drawNewNameField(id ui.ID, placeholder string) string {
	if r.subject.readOnlyReason == "" {
		e := r.u.TextField(id, r.nextLine(), "", ui.TextOptions{Icon: draw.IconPlus, Placeholder: placeholder})
		if e.Committed {
			return strings.TrimSpace(e.Text)
		}
	}
	return ""
}
