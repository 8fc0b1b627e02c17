package inspector

import (
	"image"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const (
	projectID         ui.ID = "project"
	projectLabelWidth       = 112.0
	projectFieldWidth       = 220.0
)

// drawProjectPage edits the project's settings.
func (ins *Inspector) drawProjectPage(id ui.ID) {
	u, content := ins.u, ins.Session.Content()
	s := content.Settings
	ins.titledSection("The game", func() {
		line := ins.settingLine
		ins.textSetting(id, "title", line("Title", "Of the window or the web page."), s.Title)
		size := ui.NumberOptions{Min: project.MinViewSide, Max: project.MaxImageSide, Integer: true, Step: 1}
		ins.setSetting("view", valueui.Vec2(u, id.With("view"), line("View size", "How many pixels of the world show."), s.View, size))
		ins.nameSetting(id, "start_scene", line("Starting scene", "Where a player begins."), project.NamesScene, s.StartScene)
		field := line("Icon", "For the window and for exports.")
		if icon := content.AssetAt(s.Icon); icon != nil && icon.Image != nil {
			size := geom.FromImageRect(image.Rectangle{Max: icon.Image.Size}).Size()
			size = size.Scale(theme.FieldHeight / max(size.X, size.Y))
			u.Image(ui.Centered(ui.CutRight(&field, theme.FieldHeight), size.X, size.Y), project.AssetRef(icon.Path), geom.Rect{}, draw.White)
			ui.CutRight(&field, 4)
		}
		ins.nameSetting(id, "icon", field, project.NamesImage, s.Icon)
		ins.textSetting(id, "id", line("Saves' id", "A new one hides players' old saves."), s.ID)
		toggled := u.Checkbox(id.With("random_seed"), line("Luck", "Or else a scene's seed decides."), "Differs in each run", s.RandomSeed)
		ins.setSetting("random_seed", valueui.Instant(trueOrAbsent(!s.RandomSeed), toggled))
	})
	ins.drawActions(id.With("actions"))
	ins.drawGameValues(id.With("values"))
}

// settingLine draws a setting's label and its help, and returns the rectangle for its field.
func (ins *Inspector) settingLine(label, help string) ui.Rect {
	line := ins.nextLine()
	ins.u.Label(ui.CutLeft(&line, projectLabelWidth), label, theme.Dim())
	field := ui.CutLeft(&line, projectFieldWidth)
	ui.CutLeft(&line, 12)
	if style := theme.Small(); ins.u.Width(help, style) <= line.W() {
		ins.u.Label(line, help, style)
	}
	return field
}

// textSetting edits a text. An empty one goes back to the default.
func (ins *Inspector) textSetting(id ui.ID, key string, r ui.Rect, text string) {
	typed := ins.u.TextField(id.With(key), r, text, ui.TextOptions{})
	ins.setSetting(key, valueui.Instant(source.NewString(strings.TrimSpace(typed.Text)), typed.Committed))
}

func (ins *Inspector) nameSetting(id ui.ID, key string, r ui.Rect, names ops.Names, name string) {
	o := ins.projectNames()
	if name != "" {
		message, _ := ins.Session.Content().Check(names, name)
		o.Invalid = message != ""
	}
	ins.setSetting(key, valueui.Field(ins.u, id.With(key), r, ops.Named(key, names), source.NewString(name), o))
}

func trueOrAbsent(on bool) *source.Value {
	if !on {
		return nil
	}
	return source.NewBool(true)
}

// setSetting applies an edit to one key of the settings. An empty text removes the key.
func (ins *Inspector) setSetting(key string, e valueui.Edit) {
	if !e.Changed && !e.Done {
		return
	}
	if e.Value.Is(source.String) && e.Value.Text == "" {
		e.Value = nil
	}
	ins.tryLater(func() error {
		return ins.Files.EditSettings("Set "+key, !e.Done, func(settings *source.Value) *source.Value {
			if !e.Changed {
				return settings
			}
			return settings.With(key, e.Value)
		})
	})
}
