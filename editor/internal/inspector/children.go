package inspector

import (
	"cmp"
	"slices"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// prefabSpecs returns the specs of the open prefab's selected parts, or else its own. There are none if it has never loaded.
func (ins *Inspector) prefabSpecs(content *project.Content) (specs []*project.Spec) {
	root := content.Prefab(heap.HandleOf(project.IDOf(ins.Prefab)))
	if root == nil {
		return nil
	}
	for _, spec := range content.Subtree(root) {
		if slices.Contains(ins.PrefabParts, content.Names.Text(spec.Name)) {
			specs = append(specs, spec)
		}
	}
	if len(specs) == 0 {
		return []*project.Spec{root}
	}
	return specs
}

// goTo inspects another entity of the same scene or prefab.
func (ins *Inspector) goTo(name string) {
	if ins.Prefab != "" {
		ins.SelectPart(name)
	} else {
		ins.Session.Select(ins.Session.World().Find(heap.HandleOf(name)))
	}
}

// drawNameField draws the field that renames the subject, and a link to its parent.
func (ins *Inspector) drawNameField(id ui.ID) {
	s, names := ins.subject, ins.Session.Content().Names
	e := ins.u.TextField(id.With("name"), ins.nextLine(), names.Text(s.spec.ShortName), ui.TextOptions{})
	if e.Committed {
		to := strings.TrimSpace(e.Text)
		ins.tryLater(func() error {
			err := scenefile.Edit(ins.Files, s.path, "Rename "+s.name, false, func(f *scenefile.File) error {
				return f.Rename(ins.Session.Content(), s.name, to)
			})
			if err == nil {
				ins.goTo(strings.TrimSuffix(s.name, names.Text(s.spec.ShortName)) + to)
			}
			return err
		})
	}
	if parent := s.spec.Parent; parent != nil && ins.link(id.With("parent"), ins.labeled("Parent", narrowField), names.Text(parent.Name), "Go to the parent") {
		ins.later(func() { ins.goTo(names.Text(parent.Name)) })
	}
}

// drawPrefabChildren lists the children of a prefab, which unlike a scene has no tree of its own.
func (ins *Inspector) drawPrefabChildren(id ui.ID) {
	const maxListed = 200
	s, names := ins.subject, ins.Session.Content().Names
	ins.drawAddChild(id.With("add"), ins.heading("Children"))
	for i, child := range s.spec.Children[:min(len(s.spec.Children), maxListed)] {
		line, name := ins.nextLine(), names.Text(child.Name)
		if ins.iconButton(id.At(i).With("remove"), &line, draw.IconClose, "Delete the child") {
			ins.editSubject("Delete "+name, false, func(f *scenefile.File) error { return f.Delete(name) })
		}
		if ins.link(id.At(i), line, names.Text(child.ShortName), "Edit the child") {
			ins.later(func() { ins.goTo(name) })
		}
	}
	if len(s.spec.Children) == 0 {
		ins.caption("None. A child moves, hides and despawns with it.", theme.TextDim)
	}
}

func (ins *Inspector) drawAddChild(id ui.ID, line ui.Rect) {
	s, content, palette := ins.subject, ins.Session.Content(), id.With("palette")
	if ins.u.ButtonWith(id, ui.CutRight(&line, 58), ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add", Tip: "Add a child", Flat: true}) {
		ins.u.Open(palette, geom.V(line.Min.X, line.Max.Y))
	}
	if from, picked := valueui.StarterPalette(ins.u, palette, content, "Add a child"); picked {
		name := s.name
		ins.editSubject("Add a child to "+s.name, false, func(f *scenefile.File) error {
			child, err := f.AddChild(content, s.name, from)
			name = cmp.Or(child, name)
			return err
		})
		ins.later(func() { ins.goTo(name) })
	}
}
