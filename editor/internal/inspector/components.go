package inspector

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func (r *Inspector) drawRemoveComponent(id ui.ID, head *ui.Rect, component string) {
	if s := r.subject; s.readOnlyReason == "" && r.iconButton(id.With("remove"), head, draw.IconClose, "Remove "+component) {
		r.editSubject("Remove "+component+" from "+s.name, false, func(f *scenefile.File) error { return f.RemoveComponent(s.name, component, s.inherited.Has) })
	}
}

func (r *Inspector) drawAddComponent(id ui.ID, line ui.Rect) {
	s, palette := r.subject, id.With("palette")
	if s.readOnlyReason != "" {
		return
	}
	button := ui.CutRight(&line, 58)
	if r.u.ButtonWith(id, button, ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add", Tip: "Add a component", Flat: true}) {
		r.u.Open(palette, geom.V(line.Min.X, line.Max.Y))
	}
	if !r.u.IsOpen(palette) {
		return
	}
	var choices []ui.Choice
	for _, c := range r.Session.Content().Components {
		if s.spec.Has&c.Bit == 0 && c.Bit != project.HasBehavior {
			choices = append(choices, ui.Choice{Label: c.Name, Summary: c.Summary})
		}
	}
	i := r.u.Palette(palette, choices, ui.PaletteOptions{Placeholder: "Add a component"})
	if i >= 0 {
		name := choices[i].Label
		r.addedComponent = name
		delete(r.toggled, collapseID(name))
		r.editSubject("Add "+name+" to "+s.name, false, func(f *scenefile.File) error { return f.AddComponent(s.name, name, s.inherited.Has) })
	}
}

func (r *Inspector) drawComponent(id ui.ID, c project.Component, live *project.Parts) {
	r.section(func(head ui.Rect) {
		head.Max.X += 4
		if project.Defaults().Has&c.Bit == 0 {
			r.drawRemoveComponent(id, &head, c.Name)
		}
		r.u.Tooltip(collapseID(c.Name), c.Summary)
		open := r.collapsible(collapseID(c.Name), head, labelOf(c.Name), true)
		switch {
		case !open:
		case c.Bit == project.HasTags:
			r.drawTags(id, c.Name)
		case c.Bit == project.HasCustom:
			r.drawCustomFields(id, c.Name)
		default:
			for _, f := range c.Fields {
				if f.Kind != project.JSONField {
					r.drawComponentField(id.With(f.Name), c.Name, f, live)
				}
			}
			if c.Bit == project.HasSprite {
				r.drawAnimations(id.With("animations"), c.Name)
			}
		}
	})
}
