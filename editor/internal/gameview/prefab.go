package gameview

import (
	"fmt"
	"math"
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/selection"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// previewScene is the name of the scene in which a prefab is shown. It is in no file.
const previewScene = "prefab preview"

// A Prefab shows one prefab on its own, with the arrange tool. The prefab is the only entity of a scene that is never
// played. That entity has the prefab's id for its name, so it and its children are named as in the prefab's file.
type Prefab struct {
	panel   *Panel
	game    *session.Session // whose files it shows
	content *project.Content // the version that the panel's session was made from
	shown   heap.Handle      // the part that is shown there even if it starts hidden, with its ancestors
	framed  ui.Vec2          // the size for which the camera was last fitted
}

// NewPrefab makes a view of the prefab at a project path.
func NewPrefab(game *session.Session, path string) *Prefab {
	p := &Panel{id: "prefab", image: player.PreviewImage, prefab: path, tool: arrangeTool, grid: 1, camera: camera{free: true, zoom: 1}}
	p.overlays.colliders, p.overlays.hitboxes = true, true
	return &Prefab{panel: p, game: game}
}

// Path is that of the prefab.
func (v *Prefab) Path() string { return v.panel.prefab }

// Loads reports whether the prefab has a version without errors, which Draw needs.
func (v *Prefab) Loads() bool { return v.game.Content().Prefab(v.name()) != nil }

func (v *Prefab) name() heap.Handle { return heap.HandleOf(project.IDOf(v.Path())) }

// Draw handles one tick of input and draws the view. It returns what [player.PreviewImage] must show,
// and whether the user has just selected or added something.
func (v *Prefab) Draw(u *ui.UI, r ui.Rect, files scenefile.Files, keyboard bool) (preview player.Preview, picked bool) {
	p := v.panel
	v.update()
	if v.framed != r.Size() {
		v.framed = r.Size()
		p.later(p.framePrefab)
	}
	view := p.Draw(u, r, Env{Session: p.Session, Selection: p.Selection, Files: previewFiles{files, v}, Keyboard: keyboard})
	return player.Preview{World: p.world(), Viewport: view.Viewport}, view.Picked
}

// Selected lists the names of the selected entities. With nothing else selected, that is the prefab itself.
func (v *Prefab) Selected() (names []string) {
	v.update()
	return v.panel.selectedNames()
}

// Select selects the prefab or one of its descendants, by name.
func (v *Prefab) Select(name string) {
	v.update()
	v.panel.selectNamed([]string{name})
	if e := v.panel.Session.Selected(); e != 0 && (v.panel.world().Hidden(e) || !v.panel.world().Bounds(e).Overlaps(v.panel.view.World)) {
		v.framed = ui.Vec2{}
	}
}

// AlignCommands is [Panel.AlignCommands].
func (v *Prefab) AlignCommands() command.List { return v.panel.AlignCommands() }

// update makes a new session if the project has changed, or a hidden part has been selected.
// Entities keep their ids unless some were added or removed.
func (v *Prefab) update() {
	p := v.panel
	if hidden := v.selectedHidden(); hidden != 0 && hidden != v.shown {
		v.shown, v.content = hidden, nil
	}
	if content := v.game.Content(); content != v.content && v.Loads() {
		selected := p.selectedNames()
		v.content = content
		p.Session = session.New(content.With([]project.Change{v.scene()}), previewScene, session.Options{Forget: true})
		p.Selection = selection.New(p.Session)
		p.selectNamed(selected)
	}
	if p.Session.Selected() == 0 {
		p.Selection.Replace(p.root())
	}
}

// selectedHidden returns the name of the selected part if that is hidden, and else 0.
func (v *Prefab) selectedHidden() heap.Handle {
	if s := v.panel.Session; s != nil && s.Selected() != 0 && s.World().Hidden(s.Selected()) {
		return s.World().Spec(s.Selected()).Name
	}
	return 0
}

// entry returns the preview scene's entry for the prefab. It patches that, and the parts down to the shown one, to be visible.
func (v *Prefab) entry() (entry *source.Value) {
	spec := v.content.Prefab(v.name())
	for _, part := range v.content.Subtree(spec) {
		if part.Name == v.shown {
			spec = part
		}
	}
	for ; spec != nil; spec = spec.Parent {
		child := entry
		entry = source.NewObject().With("name", source.NewString(v.content.Names.Text(spec.ShortName)))
		entry = entry.WithPath([]string{"components", "visibility", "visible"}, source.NewBool(true))
		if spec.Components.Contains("bind") {
			entry = entry.WithPath([]string{"components", "bind", "visible"}, source.NewString("true"))
		}
		if child != nil {
			entry = entry.With("children", source.NewList(child))
		}
	}
	id := source.NewString(project.IDOf(v.Path()))
	return entry.With("name", id).With("prefab", id)
}

// scene returns the file of the scene that shows the prefab.
func (v *Prefab) scene() project.Change {
	scene := source.NewObject().With("version", source.NewNumber(project.Version)).With("background", source.NewString(fmt.Sprintf("#%06x", uint32(theme.GridDot>>8))))
	return project.Change{Path: project.ScenePath(previewScene), Data: project.FormatJSON(project.SceneKind, scene.With("entities", source.NewList(v.entry())))}
}

// previewFiles shows each edit in the preview at once, as the workspace does in the game.
type previewFiles struct {
	scenefile.Files
	view *Prefab
}

func (f previewFiles) Edit(label string, ongoing bool, changes ...project.Change) {
	f.Files.Edit(label, ongoing, changes...)
	f.view.update()
}

func (p *Panel) selectedNames() (names []string) {
	if p.Selection != nil {
		for _, e := range p.Selection.Entities() {
			names = append(names, p.world().Name(e))
		}
	}
	return names
}

// root returns the entity of the prefab that the panel edits, or 0 in a scene.
func (p *Panel) root() interp.Entity {
	if p.prefab == "" {
		return 0
	}
	return p.world().Find(heap.HandleOf(project.IDOf(p.prefab)))
}

// isOrigin reports whether an entity is a prefab's own, which a drag does not move unless it is anchored.
func (p *Panel) isOrigin(e interp.Entity) bool { return e != 0 && e == p.root() && !p.arranged(e) }

// framePrefab fits the prefab and its shapes into the view, with room around for them to grow.
func (p *Panel) framePrefab() {
	w := p.world()
	visible := slices.DeleteFunc(slices.Clone(w.Entities()), w.Hidden)
	if len(visible) == 0 {
		return
	}
	all := boundsOf(visible, func(e interp.Entity) geom.Rect {
		bounds := w.Bounds(e)
		for _, name := range []string{collider, hitbox} {
			if s, ok := p.shapeOf(e, name); ok {
				bounds = bounds.Union(s.bounds)
			}
		}
		return bounds
	})
	p.camera.frame(all.Grow(max(8, 0.05*max(all.W(), all.H()))), 16)
	if p.camera.zoom > 3 {
		p.camera.zoom = math.Floor(p.camera.zoom)
	}
}

// drawOrigin draws the axes through a prefab's position, or if a part of it is on the screen, the screen's edge.
func (p *Panel) drawOrigin(root interp.Entity) {
	if slices.ContainsFunc(p.world().Entities(), func(e interp.Entity) bool { return p.onScreen(e) && !p.world().Hidden(e) }) {
		p.drawViewEdge()
		return
	}
	at, screen := p.view.ToScreen(p.world().Locate(root)), p.view.Screen
	p.u.Fill(geom.XYWH(screen.Min.X, at.Y, screen.W(), 1), 0, draw.White.Alpha(0.12))
	p.u.Fill(geom.XYWH(at.X, screen.Min.Y, 1, screen.H()), 0, draw.White.Alpha(0.12))
}

func (p *Panel) drawPrefabTools(r ui.Rect) {
	if p.u.ButtonWith(p.id.With("frame"), ui.CutRight(&r, 72), ui.ButtonOptions{Icon: draw.IconExpand, Label: p.camera.percent(), Tip: "Frame the prefab (F)", Flat: true}) {
		p.later(p.framePrefab)
	}
	p.drawArrangeTools(&r)
	p.u.Fill(ui.Centered(ui.CutLeft(&r, 11), 1, 14), 0, theme.Border)
	p.drawShapeButton(&r, collider, &p.overlays.colliders)
	ui.CutLeft(&r, 2)
	p.drawShapeButton(&r, hitbox, &p.overlays.hitboxes)
}
