package inspector

import (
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

// prefabSpec returns the spec of the open prefab, or of the descendant that the user has gone to.
func (ins *Inspector) prefabSpec(content *project.Content) *project.Spec {
	root := content.Prefab(heap.HandleOf(project.IDOf(ins.Prefab)))
	if root == nil {
		return nil
	}
	for _, spec := range content.Subtree(root) {
		if spec.Name == ins.prefabChild {
			return spec
		}
	}
	return root
}

// goTo inspects another entity of the same scene or prefab.
func (ins *Inspector) goTo(name heap.Handle) {
	if ins.Prefab != "" {
		ins.prefabChild = name
	} else {
		ins.Session.Select(ins.Session.World().Find(name))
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
				ins.goTo(heap.HandleOf(strings.TrimSuffix(s.name, names.Text(s.spec.ShortName)) + to))
			}
			return err
		})
	}
	if parent := s.spec.Parent; parent != nil && ins.link(id.With("parent"), ins.labeled("Parent", narrowField), names.Text(parent.Name), "Go to the parent") {
		ins.later(func() { ins.goTo(parent.Name) })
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
			ins.later(func() { ins.goTo(child.Name) })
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
		ins.editSubject("Add a child to "+s.name, false, func(f *scenefile.File) error {
			name, err := f.AddChild(content, s.name, from)
			if err == nil {
				ins.goTo(heap.HandleOf(name))
			}
			return err
		})
	}
}
