package gameview

import (
	"fmt"
	"math"
	"path"
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const (
	entityMenu ui.ID = "stage/menu"
	addPalette ui.ID = "stage/add/palette"
	tilePopup  ui.ID = "stage/tiles"
)

func (s *Stage) strip(r ui.Rect) {
	u := s.u
	u.PushClip(r)
	r = ui.Inset(r, 4, 3)
	for i, t := range []struct {
		name string
		icon draw.Icon
		tip  string
	}{
		{"play", draw.IconPlay, "Play: the game has the keys, and a click selects"},
		{"arrange", draw.IconPointer, "Arrange: move, add and delete entities"},
		{"paint", draw.IconBrush, "Paint tiles. Shift+drag fills a box, and a right click picks up a tile"},
		{"erase", draw.IconEraser, "Erase tiles. Shift+drag clears a box"},
	} {
		if u.ButtonWith(ui.ID("stage").With(t.name), ui.CutLeft(&r, 26), ui.ButtonOptions{Icon: t.icon, Tip: t.tip, Flat: true, On: s.tool == tool(i)}) {
			s.later(func() { s.use(tool(i)) })
		}
		ui.CutLeft(&r, 1)
	}
	u.Fill(ui.Centered(ui.CutLeft(&r, 11), 1, 14), 0, theme.Border)
	shows := s.shows.colliders || s.shows.hitboxes || s.shows.solids
	s.menuButton("stage/shows", ui.CutRight(&r, 26), ui.ButtonOptions{Icon: draw.IconEye, Tip: "Overlays and the camera", On: shows}, func() []ui.MenuItem {
		items := s.menu(s.viewCommands())
		items[0].Checked, items[1].Checked, items[2].Checked, items[3].Checked = s.shows.colliders, s.shows.hitboxes, s.shows.solids, s.camera.free
		return slices.Insert(items, 3, ui.MenuItem{})
	})
	if s.camera.free {
		ui.CutRight(&r, 2)
		zoom := fmt.Sprintf("%.0f%%", 100*s.camera.zoom)
		if u.ButtonWith("stage/camera", ui.CutRight(&r, 68), ui.ButtonOptions{Icon: draw.IconRevert, Label: zoom, Tip: "Back to the game's camera"}) {
			s.camera.free = false
		}
	}
	ui.CutRight(&r, 4)
	switch s.tool {
	case play:
		s.advice(r, "Click an entity to select it.")
	case arrange:
		s.arrangeStrip(r)
	default:
		s.paintStrip(r)
	}
	u.Pop()
	if u.IsOpen(entityMenu) {
		u.Menu(entityMenu, s.menu(s.entityCommands(s.menuAt)))
	}
	s.addPalette()
}

func (s *Stage) use(t tool) {
	s.letGo()
	s.endStroke()
	s.tool = t
}

// advice is a hint that shows only if all of it fits.
func (s *Stage) advice(r ui.Rect, text string) {
	if style := theme.Small().In(theme.TextFaint); s.u.Width(text, style) <= r.W()-4 {
		ui.CutLeft(&r, 4)
		s.u.Label(r, text, style)
	}
}

func (s *Stage) menu(commands command.List) (items []ui.MenuItem) {
	for _, c := range commands {
		items = append(items, ui.MenuItem{Label: c.Title, Chord: c.Chord, Disabled: !c.Enabled, Do: func() { s.later(c.Run) }})
	}
	return items
}

func (s *Stage) menuButton(id ui.ID, r ui.Rect, o ui.ButtonOptions, items func() []ui.MenuItem) {
	menu := id.With("menu")
	if o.Flat = true; s.u.ButtonWith(id, r, o) {
		s.u.Open(menu, geom.V(r.Min.X, r.Max.Y+2))
	}
	if s.u.IsOpen(menu) {
		s.u.Menu(menu, items())
	}
}

func (s *Stage) arrangeStrip(r ui.Rect) {
	if add := ui.CutLeft(&r, 56); s.u.ButtonWith("stage/add", add, ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add", Tip: "Add an entity", Flat: true}) {
		s.menuAt = s.view.World.Center()
		s.u.Open(addPalette, geom.V(add.Min.X, add.Max.Y+2))
	}
	gridName := func(grid float64) string {
		if grid == 1 {
			return "No snap"
		}
		return "Snap " + ui.FormatNumber(grid)
	}
	s.menuButton("stage/snap", ui.CutLeft(&r, 62), ui.ButtonOptions{Label: gridName(s.grid), Tip: "Hold Alt to move freely, or Shift to keep to a line"}, func() (items []ui.MenuItem) {
		for _, grid := range []float64{1, 4, 8, 16, 32} {
			items = append(items, ui.MenuItem{Label: gridName(grid), Checked: grid == s.grid, Do: func() { s.grid = grid }})
		}
		return items
	})
	if more := ui.CutLeft(&r, 26); more.W() == 26 && s.u.IconButton("stage/more", more, draw.IconMore, "Duplicate, delete, make a prefab") {
		s.OpenMenu(s.u, geom.V(more.Min.X, more.Max.Y+2))
	}
}

// OpenMenu offers the commands for the selected entity, at a point of the window.
func (s *Stage) OpenMenu(u *ui.UI, at ui.Vec2) {
	s.menuAt = s.view.World.Center()
	u.Open(entityMenu, at)
}

func (s *Stage) addPalette() {
	if !s.u.IsOpen(addPalette) {
		return
	}
	prefabs := append([]string{""}, s.Session.Content().Choices(project.NamesPrefab)...)
	choices := []ui.Choice{{Label: "An empty entity"}}
	for _, id := range prefabs[1:] {
		choices = append(choices, ui.Choice{Label: id, Group: "Prefabs"})
	}
	if i := s.u.Palette(addPalette, choices, ui.PaletteOptions{Placeholder: "Add an entity", Width: 260}); i >= 0 {
		s.later(func() { s.use(arrange); s.place(prefabs[i], s.menuAt) })
	}
}

func (s *Stage) paintStrip(r ui.Rect) {
	h, ok := s.sheet()
	if !ok {
		if s.u.ButtonWith("stage/map", ui.CutLeft(&r, 120), ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add a tile map"}) {
			s.later(s.askMap)
		}
		return
	}
	if t, ok := h.tile(s.brush.gid); ok && h.Paintable && s.tool == paint {
		button := ui.CutLeft(&r, 42)
		if s.u.ButtonWith("stage/tile", button, ui.ButtonOptions{Tip: "Choose the tile"}) {
			s.u.Open(tilePopup, geom.V(button.Min.X, button.Max.Y+2))
		}
		s.drawTile(ui.Centered(ui.CutLeft(&button, 26), 18, 18), t, draw.White)
		s.u.Icon(ui.CutLeft(&button, 13), draw.IconChevronDown, theme.TextDim)
		ui.CutLeft(&r, 4)
		s.tilePalette(h)
	}
	name := h.Layers[h.layer].Name
	button := ui.CutLeft(&r, s.u.ButtonWidth(name)+theme.IconSize-6)
	s.menuButton("stage/layer", button, ui.ButtonOptions{Icon: draw.IconChevronDown, Label: name, Tip: "The layer of " + path.Base(h.path)}, func() (items []ui.MenuItem) {
		for _, other := range slices.Backward(s.sheets()) {
			label := other.Layers[other.layer].Name + " · " + path.Base(other.path)
			items = append(items, ui.MenuItem{Label: label, Checked: other.owner == h.owner && other.layer == h.layer, Do: func() { s.paintOn(other) }})
		}
		return append(items, ui.MenuItem{}, ui.MenuItem{Label: "Add a tile map", Do: func() { s.later(s.askMap) }})
	})
}

// tilePalette shows each tileset as its image has it, so that neighbours stay together.
func (s *Stage) tilePalette(h sheet) {
	const title, widest, tallest = 20, 440.0, 300.0
	if !s.u.IsOpen(tilePopup) {
		return
	}
	columnsOf := func(columns int) int {
		if columns <= 0 || columns > 32 {
			return 12
		}
		return columns
	}
	most := 4
	for _, set := range h.Tilesets {
		most = max(most, columnsOf(set.Columns))
	}
	cell, height := min(34, math.Floor(widest/float64(most))), 0.0
	for _, set := range h.Tilesets {
		height += title + cell*math.Ceil(float64(len(set.Tiles))/float64(columnsOf(set.Columns)))
	}
	width := float64(most) * cell
	if height > tallest {
		width += 12
	}
	box, open := s.u.BeginPopup(tilePopup, width+2*theme.Pad, min(height, tallest)+2*theme.Pad)
	if !open {
		return
	}
	defer s.u.Pop()
	rest := s.u.BeginScroll(tilePopup.With("scroll"), box.Grow(-theme.Pad))
	for _, set := range h.Tilesets {
		s.u.Label(ui.CutTop(&rest, title).Move(geom.V(0, -3)), set.Name, theme.Small())
		for row := range slices.Chunk(set.Tiles, columnsOf(set.Columns)) {
			line := ui.CutTop(&rest, cell)
			if !s.u.Visible(line) {
				continue
			}
			for _, t := range row {
				r := ui.CutLeft(&line, cell)
				res := s.u.Interact(tilePopup.At(int(t.GID)), r)
				s.u.Fill(r.Grow(-1), 0, theme.Field)
				s.drawTile(r.Grow(-1), t, draw.White)
				if t.GID == s.brush.gid&^flips {
					s.u.Stroke(r, 2, 2, theme.Accent)
				} else if res.Hovered {
					s.u.Stroke(r, 2, 1.5, draw.White)
				}
				if res.Clicked {
					s.brush.gid = t.GID
					s.u.Close()
				}
			}
		}
	}
	s.u.EndScroll(tilePopup.With("scroll"), rest)
}
