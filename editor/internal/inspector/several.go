package inspector

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/plural"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// This file has the page of several entities, on which an edit applies to them all.

// mixedTip is the tooltip of a field whose entities have different values.
const mixedTip = "They differ, and this is the first one's. Click to give it to all."

// subjects lists the entities that an edit applies to.
func (ins *Inspector) subjects() []*subject { return append([]*subject{ins.subject}, ins.others...) }

// subjectsName names the subject, or counts the subjects.
func (ins *Inspector) subjectsName() string {
	if len(ins.others) == 0 {
		return ins.subject.name
	}
	return plural.Count(len(ins.others)+1, "entity")
}

func (ins *Inspector) allHave(componentName string) bool {
	return !slices.ContainsFunc(ins.subjects(), func(s *subject) bool { return !s.spec.Components.Contains(componentName) })
}

// mixed reports whether the subjects have different values for a setting.
func (ins *Inspector) mixed(st setting) bool {
	return st.of != nil && slices.ContainsFunc(ins.others, func(s *subject) bool { return !st.of(s).value.Equal(st.value) })
}

// withChangedAxes returns the value that an edit gives another subject. Of a point, only the axes that were edited change.
func withChangedAxes(own, after *source.Value, edited geom.Vec2) *source.Value {
	mine, ok := own.Vec2()
	to, isPoint := after.Vec2()
	if !ok || !isPoint || edited == (geom.Vec2{}) {
		return after
	}
	return source.NewVec2(to.Mul(edited).Add(mine.Mul(geom.V(1, 1).Sub(edited))))
}

// editedAxis is 1 on the axis on which two points differ, and else 0.
func editedAxis(before, after *source.Value) (edited geom.Vec2) {
	from, _ := before.Vec2()
	to, isPoint := after.Vec2()
	if !isPoint {
		return edited
	}
	if from.X != to.X {
		edited.X = 1
	}
	if from.Y != to.Y {
		edited.Y = 1
	}
	return edited
}

func (ins *Inspector) drawSeveralPage(id ui.ID) {
	const maxNamed = 6
	s, subjects := ins.subject, ins.subjects()
	ins.heading("Selected")
	ins.u.Label(ins.nextLine(), ins.subjectsName(), theme.Title())
	var names []string
	for _, other := range subjects[:min(len(subjects), maxNamed)] {
		names = append(names, other.name)
	}
	if len(subjects) > maxNamed {
		names = append(names, "…")
	}
	ins.caption(strings.Join(names, ", "), theme.TextDim)
	if left := len(ins.Entities) + len(ins.PrefabParts) - len(subjects); left > 0 {
		ins.iconCaption(draw.IconInfo, "Left out: "+plural.Count(left, "entity")+" that a spawner or a map made.", theme.TextDim)
	}
	ins.caption("A change applies to all. Amber marks where they differ.", theme.TextFaint)
	ins.drawAlign(id.With("align"))
	if s.spec.Setup != nil && !slices.ContainsFunc(ins.others, func(o *subject) bool { return o.spec.Behavior != s.spec.Behavior || o.spec.Setup == nil }) {
		ins.drawVars("inspector/starts", false, true)
	}
	ins.drawAddComponent(id.With("add"), ins.heading("Shared components"))
	for _, c := range ins.Session.Content().ComponentTypes {
		if ins.allHave(c.Name) && !slices.Contains([]string{scenefile.Behavior, "bind", "custom"}, c.Name) {
			ins.drawComponent(id.With(c.Name), c, s.spec.Components)
		}
	}
}

func (ins *Inspector) drawAlign(id ui.ID) {
	const columns = 3
	if len(ins.Align) == 0 {
		return
	}
	ins.titledSection("Align", func() {
		for row := range slices.Chunk(ins.Align, columns) {
			line := ins.nextLine()
			for i, c := range row {
				if ins.u.ButtonWith(id.With(string(c.ID)), ui.Column(line, i, len(row), 3), ui.ButtonOptions{Label: c.Title, Disabled: !c.Enabled}) {
					c.Run()
				}
			}
		}
	})
}

// drawSharedTags lists the tags that every subject has. Adding or removing one leaves their other tags alone.
func (ins *Inspector) drawSharedTags(id ui.ID, componentName string) {
	tagsOf := func(s *subject) []string { return ins.texts(component.Get[world.Tags](s.spec.Components)) }
	shared := tagsOf(ins.subject)
	for _, s := range ins.others {
		own := tagsOf(s)
		shared = slices.DeleteFunc(shared, func(tag string) bool { return !slices.Contains(own, tag) })
	}
	changed := ins.drawNameList(id, project.NamesTag, shared)
	if changed == nil {
		return
	}
	ins.editSubjects("Set tags of "+ins.subjectsName(), false, func(f *scenefile.File, s *subject) error {
		tags := slices.DeleteFunc(tagsOf(s), func(tag string) bool {
			return slices.Contains(shared, tag) && !slices.ContainsFunc(changed.Items, source.NewString(tag).Equal)
		})
		for _, tag := range changed.Items {
			if !slices.Contains(tags, tag.Text) {
				tags = append(tags, tag.Text)
			}
		}
		return f.Set(s.name, []string{componentName}, source.NewStrings(tags))
	})
}

// drawMixedMark draws a dash in the margin beside the label of a field whose values differ.
func (ins *Inspector) drawMixedMark(label ui.Rect) {
	ins.u.Fill(geom.XYWH(label.Min.X-7, label.Center().Y-1, 5, 2), 1, theme.Running)
}
