// Gallery shows every widget, laid out like the editor. It is what the harness's tests drive.
package main

import (
	"fmt"
	"image/color"
	"log"
	"math"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/editor/screen"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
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
	g.Paint(dst, func(string) *ebiten.Image { return g.picture })
}

func (g *gallery) Update() error {
	u := g.u
	u.Begin(g.Input())
	r := u.Window()
	u.Fill(r, 0, ui.Backdrop)
	g.bar(ui.CutTop(&r, ui.BarHeight))
	r = ui.Inset(r, ui.Gap, 0)
	ui.CutBottom(&r, ui.Gap)
	g.icons(u.Split("split/bottom", &r, ui.SideBottom, &g.bottom))
	left, rail := u.Split("split/left", &r, ui.SideLeft, &g.left), u.Split("split/rail", &r, ui.SideRight, &g.rail)
	ui.CutTop(&left, ui.Gap)
	ui.CutTop(&rail, ui.Gap)
	g.scene(left)
	g.inspector(rail)
	g.canvas(r)
	if u.Shortcut("Ctrl+S") {
		u.Toast("Saved "+g.name, ui.Success)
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
	u.Fill(r, 0, ui.Panel)
	u.Label(ui.Inset(ui.CutLeft(&r, 92), 14, 0), "Pinwheel", ui.Title())
	ui.CutLeft(&r, u.MenuBar("menu", r, []string{"File", "Edit", "View"}, func(int) []ui.MenuItem {
		return []ui.MenuItem{{Label: "New behavior…", Chord: "Ctrl+N"}, {Label: "Save", Chord: "Ctrl+S"}, {Label: "Revert", Disabled: true}, {},
			{Label: "Seen", Checked: g.seen, Do: func() { g.seen = !g.seen }}, {Label: "Quit", Do: func() { g.asking = true }}}
	}))
	for i, icon := range []ui.Icon{ui.IconPlay, ui.IconPause, ui.IconStep, ui.IconRestart} {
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
	u.Image(ui.CutTop(&r, r.W()*9/16), "game", ui.Rect{}, ui.White)
	ui.CutTop(&r, ui.Gap)
	u.Fill(r, ui.CardRadius, ui.Panel)
	r = ui.Inset(r, 4, 4)
	u.Label(ui.Inset(ui.CutTop(&r, 28), 6, 0), "SCENE", ui.Heading())
	g.search = u.TextField("search", ui.Inset(ui.CutTop(&r, 24), 4, 0), g.search, ui.TextOptions{Placeholder: "Search entities", Icon: ui.IconSearch}).Text
	ui.CutTop(&r, 6)
	e := u.List("scene", r, ui.ListOptions{Count: 2000, Selected: g.row}, func(row ui.Row) {
		name := fmt.Sprint("Walker ", row.Index)
		u.RowText(row.Rect, ui.NoIcon, name, []string{"patrolling", "", "defeated"}[row.Index%3])
		u.DragSource(row.Response, ui.Payload{Kind: "entity", Value: name, Label: name})
	})
	if e.Selected >= 0 {
		g.row = e.Selected
	}
}

func (g *gallery) inspector(panel ui.Rect) {
	u := g.u
	u.Fill(panel, ui.CardRadius, ui.Panel)
	r := u.BeginScroll("rail", ui.Inset(panel, 10, 4))
	next := func(label string, h float64) ui.Rect {
		row := ui.CutTop(&r, h)
		ui.CutTop(&r, 6)
		if label != "" {
			u.Label(ui.CutLeft(&row, 90), label, ui.Dim())
		}
		return row
	}
	u.Label(next("", 24), "SELECTED · STATE", ui.Heading())
	if e := u.TextField("name", next("", 24), g.name, ui.TextOptions{}); e.Committed {
		g.name = e.Text
	}
	g.run, _ = u.Segmented("order", next("Run", ui.FieldHeight), []string{"In order", "Together"}, g.run)
	g.limit = u.Number("limit", next("Limit", ui.FieldHeight), g.limit, ui.NumberOptions{Prefix: "x"}).Value
	g.variable, _ = u.Picker("var", next("Var", ui.FieldHeight), g.variable, ui.PickerOptions{AllowNew: true, Choices: func() []ui.Choice {
		return []ui.Choice{{Label: "seen", Color: ui.PinBool, Summary: "bool"}, {Label: "noise_at", Color: ui.PinVec2, Summary: "vec2"}, {Label: "patience", Color: ui.PinFloat, Summary: "float"}}
	}})
	if u.Checkbox("seen", next("", ui.FieldHeight), "Has seen the player", g.seen) {
		g.seen = !g.seen
	}
	g.note = u.TextField("note", next("", 78), g.note, ui.TextOptions{Multiline: true}).Text
	buttons := next("", 26)
	u.ButtonWith("add", ui.Column(buttons, 0, 2, ui.Gap), ui.ButtonOptions{Label: "Add a row", Icon: ui.IconPlus})
	u.PrimaryButton("test", ui.Column(buttons, 1, 2, ui.Gap), "Save as a test")
	u.EndScroll("rail", r)
}

func (g *gallery) icons(r ui.Rect) {
	u := g.u
	u.Fill(r, ui.CardRadius, ui.Panel)
	u.PushClip(r)
	defer u.Pop()
	g.page = u.TextTabs("pages", ui.CutTop(&r, 30), []string{"Problems 0", "Log", "History", "Performance"}, g.page)
	for icon := ui.IconPlay; icon <= ui.IconTrash; icon++ {
		cell := ui.CutLeft(&r, 38)
		u.Icon(ui.Centered(ui.CutTop(&cell, 36), 16, 16), icon, ui.Ink)
		u.Icon(ui.Centered(cell, 32, 32), icon, ui.InkDim)
	}
}

func (g *gallery) canvas(r ui.Rect) {
	u := g.u
	u.Fill(r, 0, ui.Canvas)
	res := u.Area("canvas", r)
	factor, mouse := math.Pow(1.15, res.Wheel.Y), u.Mouse().Sub(r.Min)
	g.zoom, g.pan = g.zoom*factor, mouse.Add(g.pan.Sub(mouse).Scale(factor)).Add(res.Pan)
	if payload, _, dropped := u.DropTarget(r, "entity"); dropped {
		u.Toast("Dropped "+payload.Value, ui.Accent)
	}
	if res.RightClicked || u.Shortcut("Tab") {
		u.Open("palette", u.Mouse())
	}
	ops := []ui.Choice{
		{Group: "Events", Label: "OnTimer", Summary: "Fires every so many seconds."}, {Group: "Events", Label: "OnSpawn", Summary: "Fires once, when the entity appears."},
		{Group: "Flow", Label: "If", Summary: "Takes one of two ways, by a condition that is tested each time that control arrives."},
		{Group: "Vars", Label: "SetVar", Summary: "Writes a var."}, {Group: "Vars", Label: "SetVelocity", Summary: "Sets how fast the body moves."},
	}
	if i := u.Palette("palette", ops, ui.PaletteOptions{Placeholder: "Add a node"}); i >= 0 {
		u.Toast("Added "+ops[i].Label, ui.Success)
	}
	u.PushClip(r)
	u.PushView(r.Min.Add(g.pan), g.zoom)
	timer, compare, branch := geom.XYWH(30, 40, 140, 48), geom.XYWH(g.node.X, g.node.Y, 132, 84), geom.XYWH(440, 60, 130, 80)
	u.Wire(ui.Pen{Width: 2.5, Color: ui.Success}, ui.WireAcross(geom.V(170, 56), geom.V(440, 76)))
	u.Wire(ui.Pen{Width: 1.8, Color: ui.PinBool}, ui.WireAcross(g.node.Add(geom.V(132, 36)), geom.V(440, 104)))
	u.Wire(ui.Pen{Width: 2, Color: ui.Suspended, Dash: 6, Gap: 4}, ui.Curve{geom.V(100, 88), geom.V(100, 190), geom.V(220, 190), geom.V(220, 292)})
	u.Arrowhead(geom.V(220, 300), geom.V(0, 1), 10, ui.Suspended)
	for i, box := range []ui.Rect{timer, branch, compare} {
		tint := []ui.Color{ui.Success, ui.Border, ui.Running}[i]
		if moved := u.Interact(ui.ID("node").At(i), box).Delta; i == 2 {
			g.node = g.node.Add(moved)
		}
		u.Shadow(box.Move(geom.V(0, 3)), ui.CardRadius, 8, ui.Shade)
		u.Fill(box, ui.CardRadius, ui.Card.Mix(tint, ui.Tint))
		u.Stroke(box, ui.CardRadius, 2, tint)
		head := ui.Inset(ui.CutTop(&box, 32), 10, 0)
		u.Icon(ui.CutRight(&head, 14), []ui.Icon{ui.IconCheck, ui.NoIcon, ui.IconRunning}[i], tint)
		u.Label(head, []string{"OnTimer", "If", "Compare <"}[i], ui.Title())
	}
	u.Label(geom.XYWH(40, 66, 120, 16), "every 0.2 s → a very long summary", ui.Small())
	u.Arrowhead(geom.V(446, 76), geom.V(1, 0), 10, ui.PinControl)
	u.Circle(geom.V(440, 104), 5, ui.PinBool)
	u.Circle(g.node.Add(geom.V(132, 36)), 5, ui.PinBool)
	u.Ring(g.node.Add(geom.V(-6, 36)), 5, 1.5, ui.PinFloat)
	g.limit = u.Number("node/limit", geom.XYWH(g.node.X+30, g.node.Y+52, 64, ui.FieldHeight), g.limit, ui.NumberOptions{}).Value
	u.Pop()
	u.Pop()
}
