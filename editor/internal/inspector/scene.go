package inspector

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/plural"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawScenePage draws the page of the running scene's settings.
func (ins *Inspector) drawScenePage(id ui.ID) {
	content, name := ins.Session.Content(), ins.Session.World().SceneName()
	path, scene := project.ScenePath(name), content.Scene(name)
	ins.heading("Scene")
	ins.u.Label(ins.nextLine(), name, theme.Title())
	ins.caption("Click an entity or a node to inspect it.", theme.TextDim)
	if _, err := ins.parse(path); err != nil {
		ins.iconCaption(draw.IconError, capitalize(err.Error()), theme.Failure)
		return
	}
	for _, p := range content.Problems {
		if p.File == path && p.Severity == source.Error {
			ins.problem(p)
		}
	}
	if scene == nil {
		return
	}
	set := func(key string, e valueui.Edit) {
		if !e.Changed && !e.Done {
			return
		}
		ins.tryLater(func() error {
			return scenefile.Edit(ins.Files, path, "Set "+key+" of "+name, !e.Done, func(f *scenefile.File) error {
				if !e.Changed {
					return nil
				}
				return f.SetSetting(key, e.Value)
			})
		})
	}
	ins.titledSection("Settings", func() {
		set("gravity", valueui.Vec2(ins.u, id.With("gravity"), ins.labeled("gravity", wideField), scene.Gravity, ui.NumberOptions{}))
		set("seed", valueui.Number(ins.u, id.With("seed"), ins.labeled("seed", narrowField), scene.Seed, ui.NumberOptions{Integer: true}))
		set("background", ins.drawColorField(id.With("background"), ins.labeled("background", wideField), scene.Background.Hex()))
		set("bounds", ins.drawCameraBounds(id.With("bounds"), scene.Bounds))
	})
	ins.section(func(head ui.Rect) {
		open := ins.collapsible(collapseID("sounds"), head, "Sounds", false)
		ins.rightLabel(&head, plural.Count(len(scene.Sounds), "file"), theme.TextDim)
		if open {
			ins.caption("Loaded with the scene, so that they start on time.", theme.TextDim)
			sounds := ins.drawNameList(id.With("sounds"), project.NamesSound, scene.Sounds)
			set("audio_refs", valueui.Instant(sounds, sounds != nil))
		}
	})
}

func (ins *Inspector) drawCameraBounds(id ui.ID, bounds geom.Rect) valueui.Edit {
	ins.u.Tooltip(id, "The camera stays within these")
	if ins.u.Checkbox(id, ins.labeled("bounds", narrowField), "", !bounds.Empty()) {
		if bounds.Empty() {
			return valueui.Instant(boundsJSON(ins.defaultBounds()), true)
		}
		return valueui.Instant(nil, true)
	}
	if bounds.Empty() {
		return valueui.Edit{}
	}
	low := valueui.Vec2(ins.u, id.With("min"), ins.labeled("  min", wideField), bounds.Min, ui.NumberOptions{})
	high := valueui.Vec2(ins.u, id.With("max"), ins.labeled("  max", wideField), bounds.Max, ui.NumberOptions{})
	if to, _ := low.Value.Vec2(); low.Changed {
		bounds.Min = geom.V(min(to.X, bounds.Max.X-1), min(to.Y, bounds.Max.Y-1))
	}
	if to, _ := high.Value.Vec2(); high.Changed {
		bounds.Max = geom.V(max(to.X, bounds.Min.X+1), max(to.Y, bounds.Min.Y+1))
	}
	return valueui.Edit{Value: boundsJSON(bounds), Changed: low.Changed || high.Changed, Done: low.Done || high.Done}
}

// defaultBounds is the camera bounds to start from: those of the first tile map, or else one
// screen.
func (ins *Inspector) defaultBounds() geom.Rect {
	content := ins.Session.Content()
	for _, spec := range content.Scene(ins.Session.World().SceneName()).Entities {
		if m := content.Map(component.Get[world.Tilemap](spec.Components).Path); component.Has[world.Tilemap](spec.Components) && m != nil && !m.Bounds.Empty() {
			return m.Bounds.Move(spec.Transform.Position)
		}
	}
	return geom.Rect{Max: content.Settings.View}
}

func boundsJSON(b geom.Rect) *source.Value {
	return source.NewObject().With("min_x", source.NewNumber(b.Min.X)).With("min_y", source.NewNumber(b.Min.Y)).
		With("max_x", source.NewNumber(b.Max.X)).With("max_y", source.NewNumber(b.Max.Y))
}
