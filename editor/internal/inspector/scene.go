package inspector

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawScenePage draws the page of the running scene's settings.
func (r *Inspector) drawScenePage(id ui.ID) {
	content, name := r.Session.Content(), r.Session.World().SceneName()
	path, scene := project.ScenePath(name), content.Scene(name)
	r.heading("Scene")
	r.u.Label(r.nextLine(), name, theme.Title())
	r.caption("Click an entity or a node to inspect it.", theme.TextDim)
	if _, err := r.parse(path); err != nil {
		r.iconCaption(draw.IconError, capitalize(err.Error()), theme.Failure)
		return
	}
	for _, p := range content.Problems {
		if p.File == path && p.Severity == source.Error {
			r.problem(p)
		}
	}
	if scene == nil {
		return
	}
	set := func(key string, e valueui.Edit) {
		if !e.Changed && !e.Done {
			return
		}
		r.tryLater(func() error {
			return scenefile.Edit(r.Files, path, "Set "+key+" of "+name, !e.Done, func(f *scenefile.File) error {
				if !e.Changed {
					return nil
				}
				return f.SetSetting(key, e.Value)
			})
		})
	}
	r.titledSection("Settings", func() {
		set("gravity", valueui.Vec2(r.u, id.With("gravity"), r.labeled("gravity", wideField), scene.Gravity, ui.NumberOptions{}))
		set("seed", valueui.Number(r.u, id.With("seed"), r.labeled("seed", narrowField), scene.Seed, ui.NumberOptions{Integer: true}))
		set("background", r.drawColorField(id.With("background"), r.labeled("background", wideField), scene.Background.Hex()))
		set("bounds", r.drawCameraBounds(id.With("bounds"), scene.Bounds))
	})
	r.section(func(head ui.Rect) {
		open := r.collapsible(collapseID("sounds"), head, "Sounds", false)
		r.rightLabel(&head, ui.Count(len(scene.Sounds), "file"), theme.TextDim)
		if open {
			r.caption("Loaded with the scene, so that they start on time.", theme.TextDim)
			sounds := r.drawNameList(id.With("sounds"), project.NamesSound, scene.Sounds)
			set("audio_refs", valueui.Instant(sounds, sounds != nil))
		}
	})
}

func (r *Inspector) drawCameraBounds(id ui.ID, bounds geom.Rect) valueui.Edit {
	r.u.Tooltip(id, "The camera stays within these")
	if r.u.Checkbox(id, r.labeled("bounds", narrowField), "", !bounds.Empty()) {
		if bounds.Empty() {
			return valueui.Instant(boundsJSON(r.defaultBounds()), true)
		}
		return valueui.Instant(nil, true)
	}
	if bounds.Empty() {
		return valueui.Edit{}
	}
	low := valueui.Vec2(r.u, id.With("min"), r.labeled("  min", wideField), bounds.Min, ui.NumberOptions{})
	high := valueui.Vec2(r.u, id.With("max"), r.labeled("  max", wideField), bounds.Max, ui.NumberOptions{})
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
func (r *Inspector) defaultBounds() geom.Rect {
	content := r.Session.Content()
	for _, spec := range content.Scene(r.Session.World().SceneName()).Entities {
		if m := content.Map(spec.Tilemap.Path); spec.Has&project.HasTilemap != 0 && m != nil && !m.Bounds.Empty() {
			return m.Bounds.Move(spec.Transform.Position)
		}
	}
	return geom.Rect{Max: content.Settings.View}
}

func boundsJSON(b geom.Rect) *source.Value {
	return source.NewObject().With("min_x", source.NewNumber(b.Min.X)).With("min_y", source.NewNumber(b.Min.Y)).
		With("max_x", source.NewNumber(b.Max.X)).With("max_y", source.NewNumber(b.Max.Y))
}
