package inspector

import (
	"math"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/sheet"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

func (ins *Inspector) drawRemoveComponent(id ui.ID, head *ui.Rect, componentName string) {
	if ins.subject.readOnlyReason == "" && ins.iconButton(id.With("remove"), head, draw.IconClose, "Remove "+componentName) {
		ins.editSubjects("Remove "+componentName+" from "+ins.subjectsName(), false, func(f *scenefile.File, s *subject) error {
			return f.RemoveComponent(s.name, componentName, s.inherited.Components)
		})
	}
}

func (ins *Inspector) drawAddComponent(id ui.ID, line ui.Rect) {
	s, palette := ins.subject, id.With("palette")
	if s.readOnlyReason != "" {
		return
	}
	button := ui.CutRight(&line, 58)
	if ins.u.ButtonWith(id, button, ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add", Tip: "Add a component", Flat: true}) {
		ins.u.Open(palette, geom.V(line.Min.X, line.Max.Y))
	}
	if !ins.u.IsOpen(palette) {
		return
	}
	var choices []ui.Choice
	hasChild := slices.ContainsFunc(ins.subjects(), func(s *subject) bool { return s.spec.Parent != nil })
	for _, c := range ins.Session.Content().ComponentTypes {
		if !ins.allHave(c.Name) && c.Name != scenefile.Behavior && (c.Name != "body" || !hasChild) {
			choices = append(choices, ui.Choice{Label: c.Name, Summary: c.Summary})
		}
	}
	i := ins.u.Palette(palette, choices, ui.PaletteOptions{Placeholder: "Add a component"})
	if i >= 0 {
		name := choices[i].Label
		ins.addedComponent = name
		delete(ins.toggled, collapseID(name))
		ins.editSubjects("Add "+name+" to "+ins.subjectsName(), false, func(f *scenefile.File, s *subject) error {
			if s.spec.Components.Contains(name) {
				return nil
			}
			if name == "collider" && s.entity != 0 && !s.inherited.Components.Contains(name) {
				return f.Set(s.name, []string{name}, fittedCollider(ins.Session.World(), s.entity))
			}
			return f.AddComponent(s.name, name, s.inherited.Components)
		})
	}
}

// fittedCollider is a collider as large as an entity's picture, or the default one if it has no sprite.
func fittedCollider(w *world.World, e interp.Entity) *source.Value {
	collider := source.NewObject()
	if world.Get[world.Sprite](w, e) == nil {
		return collider
	}
	round := func(v geom.Vec2) geom.Vec2 { return geom.V(math.Round(v.X*10)/10, math.Round(v.Y*10)/10) }
	bounds := sheet.PictureBounds(w, e)
	size := round(bounds.Size())
	collider = collider.With("size", source.NewVec2(geom.V(max(1, size.X), max(1, size.Y))))
	if offset := round(bounds.Center().Sub(w.Locate(e))); offset != (geom.Vec2{}) {
		collider = collider.With("offset", source.NewVec2(offset))
	}
	return collider
}

func (ins *Inspector) drawComponent(id ui.ID, c *component.Type, live component.Set) {
	ins.section(func(head ui.Rect) {
		head.Max.X += 4
		if !c.Required {
			ins.drawRemoveComponent(id, &head, c.Name)
		}
		ins.u.Tooltip(collapseID(c.Name), c.Summary)
		open := ins.collapsible(collapseID(c.Name), head, labelOf(c.Name), true)
		switch {
		case !open:
		case c.Name == "tags" && len(ins.others) > 0:
			ins.drawSharedTags(id, c.Name)
		case c.Name == "tags":
			ins.drawTags(id, c.Name)
		case c.Name == "bind":
			ins.drawBindings(id, c.Name)
		case c.Name == "custom":
			ins.drawCustomFields(id, c.Name)
		default:
			for _, f := range c.Fields {
				if f.Kind != component.JSONField {
					ins.drawComponentField(id.With(f.Name), c.Name, f, live)
				}
			}
			if len(ins.others) == 0 && slices.ContainsFunc(c.Fields, func(f component.Field) bool { return f.Name == "animations" }) {
				ins.drawAnimations(id.With("animations"), c.Name)
			}
		}
	})
}
