package gameview

import (
	"math"
	"path"
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// The ids of the popups, under the panel's.
const (
	entityMenu   = "menu"
	alignMenu    = "align/menu"
	addPalette   = "add/palette"
	childPalette = "child/palette"
)

const tilePopup ui.ID = "gameview/tiles"

func (p *Panel) drawToolbar(r ui.Rect) {
	u := p.u
	u.PushClip(r)
	defer u.Pop()
	r = ui.Inset(r, 4, 3)
	if p.prefab != "" {
		p.drawPrefabTools(r)
		return
	}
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
		if u.ButtonWith(ui.ID("gameview").With(t.name), ui.CutLeft(&r, 26), ui.ButtonOptions{Icon: t.icon, Tip: t.tip, Flat: true, On: p.tool == tool(i), Disabled: tool(i) != playTool && !u.Editable()}) {
			p.later(func() { p.setTool(tool(i)) })
		}
		ui.CutLeft(&r, 1)
	}
	u.Fill(ui.Centered(ui.CutLeft(&r, 11), 1, 14), 0, theme.Border)
	overlays := p.overlays.colliders || p.overlays.hitboxes || p.overlays.solids
	p.menuButton("gameview/shows", ui.CutRight(&r, 26), ui.ButtonOptions{Icon: draw.IconEye, Tip: "Overlays and the camera", On: overlays}, func() []ui.MenuItem {
		commands := p.viewCommands().Deferred(p.later)
		item := func(id command.ID, checked bool) ui.MenuItem {
			item := commands.Find(id).MenuItem()
			item.Checked = checked
			return item
		}
		return []ui.MenuItem{
			item("scene.showColliders", p.overlays.colliders),
			item("scene.showHitboxes", p.overlays.hitboxes),
			item("scene.showSolids", p.overlays.solids),
			{},
			item("scene.freeCamera", p.camera.free),
			item("scene.frame", false),
		}
	})
	if p.camera.free {
		ui.CutRight(&r, 2)
		if u.ButtonWith("gameview/camera", ui.CutRight(&r, 68), ui.ButtonOptions{Icon: draw.IconRevert, Label: p.camera.percent(), Tip: "Back to the game's camera"}) {
			p.camera.free = false
		}
	}
	ui.CutRight(&r, 4)
	switch p.tool {
	case playTool:
		p.drawPlayTools(r)
	case arrangeTool:
		p.drawArrangeTools(&r)
	default:
		p.drawPaintTools(r)
	}
}

func (p *Panel) drawMenus() {
	if id := p.id.With(entityMenu); p.u.IsOpen(id) {
		items := p.menuCommands(p.menuAt).Deferred(p.later).MenuItems()
		if p.MenuItems != nil {
			items = append(items, p.MenuItems()...)
		}
		p.u.Menu(id, items)
	}
	if id := p.id.With(alignMenu); p.u.IsOpen(id) {
		p.u.Menu(id, p.AlignCommands().MenuItems())
	}
	p.drawAddPalettes()
}

// Arrange takes up the arrange tool in the next Draw.
func (p *Panel) Arrange() { p.later(func() { p.setTool(arrangeTool) }) }

// Play takes up the play tool in the next Draw.
func (p *Panel) Play() { p.later(func() { p.setTool(playTool) }) }

func (p *Panel) setTool(t tool) {
	p.endDrag()
	p.endStroke()
	p.tool, p.marquee = t, nil
}

// drawHint draws nothing unless all of the text fits.
func (p *Panel) drawHint(r ui.Rect, text string) {
	if style := theme.Small().In(theme.TextFaint); p.u.Width(text, style) <= r.W()-4 {
		ui.CutLeft(&r, 4)
		p.u.Label(r, text, style)
	}
}

func (p *Panel) menuButton(id ui.ID, r ui.Rect, o ui.ButtonOptions, items func() []ui.MenuItem) {
	menu := id.With("menu")
	o.Flat = true
	if p.u.ButtonWith(id, r, o) {
		p.u.Open(menu, geom.V(r.Min.X, r.Max.Y+2))
	}
	if p.u.IsOpen(menu) {
		p.u.Menu(menu, items())
	}
}

func (p *Panel) drawArrangeTools(r *ui.Rect) {
	if add := ui.CutLeft(r, 56); p.u.ButtonWith(p.id.With("add"), add, ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add", Tip: "Add an entity", Flat: true}) {
		p.menuAt = p.view.World.Center()
		p.u.Open(p.id.With(addPalette), geom.V(add.Min.X, add.Max.Y+2))
	}
	gridName := func(grid float64) string {
		if grid == 1 {
			return "No snap"
		}
		return "Snap " + ui.FormatNumber(grid)
	}
	p.menuButton(p.id.With("snap"), ui.CutLeft(r, 62), ui.ButtonOptions{Label: gridName(p.grid), Tip: "Hold Alt to move freely, or Shift to keep to a line"}, func() (items []ui.MenuItem) {
		for _, grid := range []float64{1, 4, 8, 16, 32} {
			items = append(items, ui.MenuItem{Label: gridName(grid), Checked: grid == p.grid, Do: func() { p.grid = grid }})
		}
		return items
	})
	if e := p.editableBox(); e != 0 && r.W() >= 26 {
		p.drawAnchorMenu(ui.CutLeft(r, 26), e)
	}
	if more := ui.CutLeft(r, 26); more.W() == 26 && p.u.IconButton(p.id.With("more"), more, draw.IconMore, "Duplicate, delete, align, make a prefab") {
		p.OpenMenu(p.u, geom.V(more.Min.X, more.Max.Y+2))
	}
}

// OpenMenu offers the commands for the selection, at a point of the window.
func (p *Panel) OpenMenu(u *ui.UI, at ui.Vec2) {
	p.menuAt = p.view.World.Center()
	u.Open(p.id.With(entityMenu), at)
}

func (p *Panel) drawAddPalettes() {
	if from, picked := valueui.StarterPalette(p.u, p.id.With(addPalette), p.Session.Content(), "Add an entity"); picked {
		p.later(func() { p.setTool(arrangeTool); p.add(from) })
	}
	if from, picked := valueui.StarterPalette(p.u, p.id.With(childPalette), p.Session.Content(), "Add a child"); picked {
		p.Arrange()
		p.AddChild(p.Session.Selected(), from)
	}
}

func (p *Panel) drawPaintTools(r ui.Rect) {
	l, ok := p.currentLayer()
	if !ok {
		if p.u.ButtonWith("gameview/map", ui.CutLeft(&r, 120), ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add a tile map"}) {
			p.later(p.askMap)
		}
		return
	}
	if t, ok := l.tile(p.brush.gid); ok && l.Paintable && p.tool == paintTool {
		button := ui.CutLeft(&r, 42)
		if p.u.ButtonWith("gameview/tile", button, ui.ButtonOptions{Tip: "Choose the tile"}) {
			p.u.Open(tilePopup, geom.V(button.Min.X, button.Max.Y+2))
		}
		p.drawTile(ui.Centered(ui.CutLeft(&button, 26), 18, 18), t, draw.White)
		p.u.Icon(ui.CutLeft(&button, 13), draw.IconChevronDown, theme.TextDim)
		ui.CutLeft(&r, 4)
		p.drawTilePalette(l)
	}
	name := l.Layers[l.layer].Name
	button := ui.CutLeft(&r, p.u.ButtonWidth(name)+theme.IconSize-6)
	p.menuButton("gameview/layer", button, ui.ButtonOptions{Icon: draw.IconChevronDown, Label: name, Tip: "The layer of " + path.Base(l.path)}, func() (items []ui.MenuItem) {
		for _, other := range slices.Backward(p.tileLayers()) {
			label := other.Layers[other.layer].Name + " · " + path.Base(other.path)
			items = append(items, ui.MenuItem{Label: label, Checked: other.owner == l.owner && other.layer == l.layer, Do: func() { p.paintOn(other) }})
		}
		return append(items, ui.MenuItem{}, ui.MenuItem{Label: "Add a tile map", Do: func() { p.later(p.askMap) }})
	})
}

// drawTilePalette lays each tileset out as in its image, so that neighbors stay together.
func (p *Panel) drawTilePalette(l tileLayer) {
	const title, widest, tallest = 20, 440.0, 300.0
	if !p.u.IsOpen(tilePopup) {
		return
	}
	columnsOf := func(columns int) int {
		if columns <= 0 || columns > 32 {
			return 12
		}
		return columns
	}
	most := 4
	for _, set := range l.Tilesets {
		most = max(most, columnsOf(set.Columns))
	}
	cell, height := min(34, math.Floor(widest/float64(most))), 0.0
	for _, set := range l.Tilesets {
		height += title + cell*math.Ceil(float64(len(set.Tiles))/float64(columnsOf(set.Columns)))
	}
	width := float64(most) * cell
	if height > tallest {
		width += 12
	}
	box, open := p.u.BeginPopup(tilePopup, width+2*theme.Pad, min(height, tallest)+2*theme.Pad)
	if !open {
		return
	}
	defer p.u.Pop()
	rest := p.u.BeginScroll(tilePopup.With("scroll"), box.Grow(-theme.Pad))
	for _, set := range l.Tilesets {
		p.u.Label(ui.CutTop(&rest, title).Move(geom.V(0, -3)), set.Name, theme.Small())
		for row := range slices.Chunk(set.Tiles, columnsOf(set.Columns)) {
			line := ui.CutTop(&rest, cell)
			if !p.u.Visible(line) {
				continue
			}
			for _, t := range row {
				r := ui.CutLeft(&line, cell)
				res := p.u.Interact(tilePopup.At(int(t.GID)), r)
				p.u.Fill(r.Grow(-1), 0, theme.Field)
				p.drawTile(r.Grow(-1), t, draw.White)
				if t.GID == p.brush.gid&^flips {
					p.u.Stroke(r, 2, 2, theme.Accent)
				} else if res.Hovered {
					p.u.Stroke(r, 2, 1.5, draw.White)
				}
				if res.Clicked {
					p.brush.gid = t.GID
					p.u.Close()
				}
			}
		}
	}
	p.u.EndScroll(tilePopup.With("scroll"), rest)
}
