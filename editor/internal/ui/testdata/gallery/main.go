// Gallery shows every widget, laid out like the editor. It is what the harness's tests drive.
package main

import (
	"fmt"
	"image/color"
	"log"
	"math"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
	"pinwheel/internal/screen"
	"pinwheel/internal/theme"
)

type gallery struct {
	*screen.Screen
	u                  *ui.UI
	picture            *ebiten.Image
	left, rail, bottom ui.Split
	pan, node          ui.Vec2
	zoom, limit        float64
	tab, page, row     int
	run                int
	name, note, search string
	variable           string
	seen, asking, quit bool
}

func main() {
	if len(os.Args) > 1 {
		log.Fatalf("unexpected argument %q", os.Args[1])
	}
	g := &gallery{
		Screen: screen.New(), u: ui.New(screen.Clipboard()), picture: ebiten.NewImage(16, 9),
		left: ui.Split{Size: 280, Min: 160, Keep: 500}, rail: ui.Split{Size: 280, Min: 200, Keep: 200}, bottom: ui.Split{Size: 110, Min: 60, Keep: 200},
		zoom: 1, limit: 80, node: geom.V(230, 120), row: 2, name: "investigating", variable: "seen",
		note: "Walks to the noise, looks around, and goes back to the patrol if nobody is there.",
	}
	g.picture.Fill(color.RGBA{0x5c, 0x9f, 0xd6, 0xff})
	g.picture.Set(3, 5, color.RGBA{0xf0, 0x62, 0x6b, 0xff})
	ebiten.SetWindowSize(1280, 720)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func (g *gallery) Layout(int, int) (int, int)              { return 1, 1 }
func (g *gallery) LayoutF(w, h float64) (float64, float64) { return g.Screen.Layout(w, h) }

func (g *gallery) Draw(dst *ebiten.Image) {
	g.Paint(dst, func(string) gpu.Texture { return g.picture })
}

func (g *gallery) Update() error {
	u := g.u
	u.Begin(g.Input())
	r := u.Window()
	u.Fill(r, 0, theme.Background)
	g.bar(ui.CutTop(&r, theme.BarHeight))
	r = ui.Inset(r, theme.Gap, 0)
	ui.CutBottom(&r, theme.Gap)
	g.icons(u.Split("split/bottom", &r, ui.SideBottom, &g.bottom))
	left, rail := u.Split("split/left", &r, ui.SideLeft, &g.left), u.Split("split/rail", &r, ui.SideRight, &g.rail)
	ui.CutTop(&left, theme.Gap)
	ui.CutTop(&rail, theme.Gap)
	g.scene(left)
	g.inspector(rail)
	g.canvas(r)
	if u.Shortcut("Ctrl+S") {
		u.Toast("Saved "+g.name, theme.Success)
		fmt.Println("saved", g.name, g.limit)
	}
	if g.asking {
		chosen := u.Dialog("quit", ui.Dialog{Title: "Save before closing?", Buttons: []string{"Save", "Discard", "Cancel"},
			Text: "guard.behavior has changes that are not saved. If you discard them, they cannot be brought back."})
		g.asking, g.quit = chosen < 0, chosen == 1
	}
	g.Show(u.End())
	if g.quit {
		return ebiten.Termination
	}
	return nil
}

func (g *gallery) bar(r ui.Rect) {
	u := g.u
	u.Fill(r, 0, theme.Panel)
	u.Label(ui.Inset(ui.CutLeft(&r, 92), 14, 0), "Pinwheel", theme.Title())
	ui.CutLeft(&r, u.MenuBar("menu", r, []string{"File", "Edit", "View"}, func(int) []ui.MenuItem {
		return []ui.MenuItem{{Label: "New behavior…", Chord: "Ctrl+N"}, {Label: "Save", Chord: "Ctrl+S"}, {Label: "Revert", Disabled: true}, {},
			{Label: "Seen", Checked: g.seen, Do: func() { g.seen = !g.seen }}, {Label: "Quit", Do: func() { g.asking = true }}}
	}))
	for i, icon := range []draw.Icon{draw.IconPlay, draw.IconPause, draw.IconStep, draw.IconRestart} {
		u.ButtonWith(ui.ID("run").At(i), ui.Centered(ui.CutLeft(&r, 32), 30, 26), ui.ButtonOptions{Icon: icon, Flat: true, On: i == 0, Tip: "Runs the game"})
	}
	ui.CutTop(&r, 6)
	ui.CutLeft(&r, 20)
	tabs := []ui.Tab{{Label: "guard.behavior", Unsaved: true, Closable: true}, {Label: "player.behavior", Closable: true}}
	if e := u.Tabs("tabs", r, tabs, g.tab); e.Selected >= 0 {
		g.tab = e.Selected
	}
}

func (g *gallery) scene(r ui.Rect) {
	u := g.u
	u.Image(ui.CutTop(&r, r.W()*9/16), "game", ui.Rect{}, draw.White)
	ui.CutTop(&r, theme.Gap)
	u.Fill(r, theme.CardRadius, theme.Panel)
	r = ui.Inset(r, 4, 4)
	u.Label(ui.Inset(ui.CutTop(&r, 28), 6, 0), "SCENE", theme.Heading())
	g.search = u.TextField("search", ui.Inset(ui.CutTop(&r, 24), 4, 0), g.search, ui.TextOptions{Placeholder: "Search entities", Icon: draw.IconSearch}).Text
	ui.CutTop(&r, 6)
	e := u.List("scene", r, ui.ListOptions{Count: 2000, Selected: g.row}, func(row ui.Row) {
		name := fmt.Sprint("Walker ", row.Index)
		u.RowText(row.Rect, draw.NoIcon, name, []string{"patrolling", "", "defeated"}[row.Index%3])
		u.DragSource(row.Response, ui.Payload{Kind: "entity", Value: name, Label: name})
	})
	if e.Selected >= 0 {
		g.row = e.Selected
	}
}

func (g *gallery) inspector(panel ui.Rect) {
	u := g.u
	u.Fill(panel, theme.CardRadius, theme.Panel)
	r := u.BeginScroll("rail", ui.Inset(panel, 10, 4))
	next := func(label string, h float64) ui.Rect {
		row := ui.CutTop(&r, h)
		ui.CutTop(&r, 6)
		if label != "" {
			u.Label(ui.CutLeft(&row, 90), label, theme.Dim())
		}
		return row
	}
	u.Label(next("", 24), "SELECTED · STATE", theme.Heading())
	if e := u.TextField("name", next("", 24), g.name, ui.TextOptions{}); e.Committed {
		g.name = e.Text
	}
	g.run, _ = u.Segmented("order", next("Run", theme.FieldHeight), []string{"In order", "Together"}, g.run)
	g.limit = u.Number("limit", next("Limit", theme.FieldHeight), g.limit, ui.NumberOptions{Prefix: "x"}).Value
	g.variable, _ = u.Picker("var", next("Var", theme.FieldHeight), g.variable, ui.PickerOptions{AllowNew: true, Choices: func() []ui.Choice {
		return []ui.Choice{{Label: "seen", Color: theme.PinBool, Summary: "bool"}, {Label: "noise_at", Color: theme.PinVec2, Summary: "vec2"}, {Label: "patience", Color: theme.PinFloat, Summary: "float"}}
	}})
	if u.Checkbox("seen", next("", theme.FieldHeight), "Has seen the player", g.seen) {
		g.seen = !g.seen
	}
	g.note = u.TextField("note", next("", 78), g.note, ui.TextOptions{Multiline: true}).Text
	buttons := next("", 26)
	u.ButtonWith("add", ui.Column(buttons, 0, 2, theme.Gap), ui.ButtonOptions{Label: "Add a row", Icon: draw.IconPlus})
	u.PrimaryButton("test", ui.Column(buttons, 1, 2, theme.Gap), "Save as a test")
	u.EndScroll("rail", r)
}

func (g *gallery) icons(r ui.Rect) {
	u := g.u
	u.Fill(r, theme.CardRadius, theme.Panel)
	u.PushClip(r)
	defer u.Pop()
	g.page = u.TextTabs("pages", ui.CutTop(&r, 30), []string{"Problems 0", "Log", "History", "Performance"}, g.page)
	for icon := draw.IconPlay; icon <= draw.IconTrash; icon++ {
		cell := ui.CutLeft(&r, 38)
		u.Icon(ui.Centered(ui.CutTop(&cell, 36), 16, 16), icon, theme.Text)
		u.Icon(ui.Centered(cell, 32, 32), icon, theme.TextDim)
	}
}

func (g *gallery) canvas(r ui.Rect) {
	u := g.u
	u.Fill(r, 0, theme.Canvas)
	res := u.Area("canvas", r)
	factor, mouse := math.Pow(1.15, res.Wheel.Y), u.Mouse().Sub(r.Min)
	g.zoom, g.pan = g.zoom*factor, mouse.Add(g.pan.Sub(mouse).Scale(factor)).Add(res.Pan)
	if payload, _, dropped := u.DropTarget(r, "entity"); dropped {
		u.Toast("Dropped "+payload.Value, theme.Accent)
	}
	if res.RightClicked || u.Shortcut("Tab") {
		u.Open("palette", u.Mouse())
	}
	ops := []ui.Choice{
		{Group: "Events", Label: "OnTimer", Summary: "Fires every so many seconds."}, {Group: "Events", Label: "OnSpawn", Summary: "Fires once, when the entity appears."},
		{Group: "Flow", Label: "If", Summary: "Takes one of two ways, by a condition that is tested each time that control arrives."},
		{Group: "Vars", Label: "SetVar", Summary: "Writes a var."}, {Group: "Vars", Label: "SetVelocity", Summary: "Sets how fast the body moves."},
	}
	i := u.Palette("palette", ops, ui.PaletteOptions{Placeholder: "Add a node"})
	if i >= 0 {
		u.Toast("Added "+ops[i].Label, theme.Success)
	}
	u.PushClip(r)
	u.PushView(r.Min.Add(g.pan), g.zoom)
	timer, compare, branch := geom.XYWH(30, 40, 140, 48), geom.XYWH(g.node.X, g.node.Y, 132, 84), geom.XYWH(440, 60, 130, 80)
	u.Wire(draw.Pen{Width: 2.5, Color: theme.Success}, draw.WireAcross(geom.V(170, 56), geom.V(440, 76)))
	u.Wire(draw.Pen{Width: 1.8, Color: theme.PinBool}, draw.WireAcross(g.node.Add(geom.V(132, 36)), geom.V(440, 104)))
	u.Wire(draw.Pen{Width: 2, Color: theme.Suspended, Dash: 6, Gap: 4}, draw.Curve{geom.V(100, 88), geom.V(100, 190), geom.V(220, 190), geom.V(220, 292)})
	u.Arrowhead(geom.V(220, 300), geom.V(0, 1), 10, theme.Suspended)
	for i, box := range []ui.Rect{timer, branch, compare} {
		tint := []draw.Color{theme.Success, theme.Border, theme.Running}[i]
		moved := u.Interact(ui.ID("node").At(i), box).Delta
		if i == 2 {
			g.node = g.node.Add(moved)
		}
		u.Shadow(box.Move(geom.V(0, 3)), theme.CardRadius, 8, theme.Shadow)
		u.Fill(box, theme.CardRadius, theme.Card.Mix(tint, theme.Tint))
		u.Stroke(box, theme.CardRadius, 2, tint)
		head := ui.Inset(ui.CutTop(&box, 32), 10, 0)
		u.Icon(ui.CutRight(&head, 14), []draw.Icon{draw.IconCheck, draw.NoIcon, draw.IconRunning}[i], tint)
		u.Label(head, []string{"OnTimer", "If", "Compare <"}[i], theme.Title())
	}
	u.Label(geom.XYWH(40, 66, 120, 16), "every 0.2 s → a very long summary", theme.Small())
	u.Arrowhead(geom.V(446, 76), geom.V(1, 0), 10, theme.PinControl)
	u.Circle(geom.V(440, 104), 5, theme.PinBool)
	u.Circle(g.node.Add(geom.V(132, 36)), 5, theme.PinBool)
	u.Ring(g.node.Add(geom.V(-6, 36)), 5, 1.5, theme.PinFloat)
	g.limit = u.Number("node/limit", geom.XYWH(g.node.X+30, g.node.Y+52, 64, theme.FieldHeight), g.limit, ui.NumberOptions{}).Value
	u.Pop()
	u.Pop()
}
