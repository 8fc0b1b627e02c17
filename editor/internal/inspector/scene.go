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

// scene is the page for the running scene's own settings.
func (r *Rail) scene(id ui.ID) {
	content, name := r.Session.Content(), r.Session.World().SceneName()
	path, scene := project.ScenePath(name), content.Scene(name)
	r.heading("Scene")
	r.u.Label(r.line(), name, theme.Title())
	r.caption("Click an entity or a node to inspect it.", theme.TextDim)
	if _, err := r.parse(path); err != nil {
		r.remark(draw.IconError, capital(err.Error()), theme.Failure)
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
		r.try(func() error {
			return scenefile.Edit(r.Files, path, "Set "+key+" of "+name, !e.Done, func(f *scenefile.File) error {
				if !e.Changed {
					return nil
				}
				return f.SetSetting(key, e.Value)
			})
		})
	}
	r.titled("Settings", func() {
		set("gravity", valueui.Vec2(r.u, id.With("gravity"), r.labeled("gravity", wide), scene.Gravity, ui.NumberOptions{}))
		set("seed", valueui.Number(r.u, id.With("seed"), r.labeled("seed", narrow), scene.Seed, ui.NumberOptions{Integer: true}))
		set("background", r.color(id.With("background"), r.labeled("background", wide), scene.Background.Hex()))
		set("bounds", r.bounds(id.With("bounds"), scene.Bounds))
	})
	r.card(func(head ui.Rect) {
		open := r.fold(foldOf("sounds"), head, "Sounds", false)
		r.aside(&head, ui.Count(len(scene.Sounds), "file"), theme.TextDim)
		if open {
			r.caption("Loaded with the scene, so that they start on time.", theme.TextDim)
			sounds := r.nameList(id.With("sounds"), project.NamesSound, scene.Sounds)
			set("audio_refs", valueui.Instant(sounds, sounds != nil))
		}
	})
}

func (r *Rail) bounds(id ui.ID, bounds geom.Rect) valueui.Edit {
	r.u.Tooltip(id, "The camera stays within these")
	if r.u.Checkbox(id, r.labeled("bounds", narrow), "", !bounds.Empty()) {
		if bounds.Empty() {
			return valueui.Instant(boundsJSON(r.level()), true)
		}
		return valueui.Instant(nil, true)
	}
	if bounds.Empty() {
		return valueui.Edit{}
	}
	low := valueui.Vec2(r.u, id.With("min"), r.labeled("  min", wide), bounds.Min, ui.NumberOptions{})
	high := valueui.Vec2(r.u, id.With("max"), r.labeled("  max", wide), bounds.Max, ui.NumberOptions{})
	if to, _ := low.Value.Vec2(); low.Changed {
		bounds.Min = geom.V(min(to.X, bounds.Max.X-1), min(to.Y, bounds.Max.Y-1))
	}
	if to, _ := high.Value.Vec2(); high.Changed {
		bounds.Max = geom.V(max(to.X, bounds.Min.X+1), max(to.Y, bounds.Min.Y+1))
	}
	return valueui.Edit{Value: boundsJSON(bounds), Changed: low.Changed || high.Changed, Done: low.Done || high.Done}
}

// level is a first guess at the bounds: the first tile map, or else one screen.
func (r *Rail) level() geom.Rect {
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
