package ui_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

func TestOnlyTheTopmostWidgetResponds(t *testing.T) {
	var clicks string
	d := drive(t, func(u *ui.UI) {
		button := func(id ui.ID, x float64) {
			if u.Button(id, geom.XYWH(x, 0, 100, 20), string(id)) {
				clicks += string(id)
			}
		}
		u.PushLayer(draw.LayerOverlay)
		button("c", 100)
		u.Pop()
		button("a", 0)
		button("b", 50)
		u.PushClip(geom.XYWH(0, 0, 10, 20))
		button("d", 0)
		u.Pop()
	})
	for _, x := range []float64{25, 75, 125, 5} {
		d.ClickAt(geom.V(x, 10), rawinput.MouseLeft)
	}
	d.Drag(geom.V(25, 10), geom.V(75, 10))
	want(t, "the clicks", clicks, "abcd")
}

func TestDragsAndPansUnderZoom(t *testing.T) {
	var moved, panned ui.Vec2
	menus := 0
	d := drive(t, func(u *ui.UI) {
		panned = panned.Add(u.Area("canvas", u.Window()).Pan)
		u.PushView(geom.V(100, 100), 0.5)
		res := u.Interact("node", row(0))
		u.Pop()
		moved = moved.Add(res.Delta)
		if res.RightClicked {
			menus++
		}
	})
	at := d.At("#node")
	d.Drag(at, at.Add(geom.V(8, 400)))
	d.DragWith(rawinput.MouseRight, at, at.Add(geom.V(40, 0)))
	d.RightClick("#node")
	want(t, "the drag", moved, geom.V(16, 800))
	want(t, "the pan", panned, geom.V(40, 0))
	want(t, "right clicks", menus, 1)
}

func TestListDrawsOnlyWhatShows(t *testing.T) {
	selected, activated, drawn, dropped := -1, -1, 0, ""
	d := drive(t, func(u *ui.UI) {
		drawn = 0
		e := u.List("list", geom.XYWH(0, 0, 200, 10*theme.RowHeight), ui.ListOptions{Count: 100000, Selected: selected}, func(r ui.Row) {
			drawn++
			u.RowText(r.Rect, draw.IconEye, fmt.Sprint("row ", r.Index), "")
			u.DragSource(r.Response, ui.Payload{Kind: "row", Value: fmt.Sprint(r.Index)})
		})
		if e.Selected >= 0 {
			selected = e.Selected
		}
		activated = max(activated, e.Activated)
		if payload, _, ok := u.DropTarget(geom.XYWH(300, 0, 100, 100), "row"); ok {
			dropped += payload.Value
		}
	})
	want(t, "rows drawn", drawn, 10)
	d.Wheel(d.At("#list"), -1)
	want(t, "row 2 showing", d.Has("row 2"), false)
	d.DoubleClick("row 12")
	want(t, "the activated row", activated, 12)
	d.Key("Down", "PageDown")
	want(t, "the selection", selected, 23)
	d.Drag(d.At("row 23"), geom.V(350, 50))
	want(t, "the drop", dropped, "23")
	d.Drag(d.At("#list/bar"), geom.V(195, 700))
	d.Find("row 99999")
}

func TestLogFollowsUntilScrolledBack(t *testing.T) {
	count := 50
	d := drive(t, func(u *ui.UI) {
		u.List("log", geom.XYWH(0, 0, 200, 100), ui.ListOptions{Count: count, Selected: -1, Follow: true}, func(ui.Row) {})
	})
	count = 60
	d.Step(1)
	d.Wheel(d.At("#log/59"), 1)
	count = 70
	d.Step(2)
	d.Find("#log/55")
}

func TestPalette(t *testing.T) {
	choices := []ui.Choice{
		{Label: "SetVelocity", Group: "Body"}, {Label: "IsFalling", Group: "Flow"},
		{Label: "Jump", Group: "Body", Summary: "Leaves the ground."}, {Label: "If", Group: "Flow"},
	}
	for script, result := range map[string]string{
		"/Enter": "SetVelocity", "/Down Down Enter": "IsFalling", "/Down Down Up Enter": "Jump", "/Up Enter": "SetVelocity",
		"if/Enter": "If", "set vel/Enter": "SetVelocity", "ground/Enter": "Jump", "zzz/Enter": "", "if/Escape": "",
	} {
		chosen := ""
		d := drive(t, func(u *ui.UI) {
			if u.Shortcut("Tab") {
				u.Open("palette", geom.V(1270, 710))
			}
			if i := u.Palette("palette", choices, ui.PaletteOptions{}); i >= 0 {
				chosen = choices[i].Label
			}
		})
		d.Key("Tab")
		want(t, "room for the palette", d.Find("#palette").W(), 440)
		query, keys, _ := strings.Cut(script, "/")
		d.Type(query)
		d.Key(strings.Fields(keys)...)
		want(t, script, chosen, result)
		want(t, "open after "+script, d.Has("#palette"), query == "zzz")
	}
}

func TestPicker(t *testing.T) {
	value, clicks := "seen", 0
	d := drive(t, func(u *ui.UI) {
		value, _ = u.Picker("var", row(0), value, ui.PickerOptions{AllowNew: true, Choices: func() []ui.Choice {
			return []ui.Choice{{Label: "seen"}, {Label: "speed"}, {Label: "noise_at"}, {Label: "patience"}}
		}})
		if u.Button("far", row(15), "Far") {
			clicks++
		}
	})
	d.Click("#var")
	d.Type("sp")
	d.Click("speed")
	want(t, "the pick", value, "speed")
	d.Click("#var")
	d.Type("ie")
	d.Key("Enter")
	want(t, "a match in one piece over a scattered one", value, "patience")
	d.Click("#var")
	d.Type("health")
	d.Key("Enter")
	want(t, "the new name", value, "health")
	d.Click("#var")
	d.Type("s")
	d.Click("Far")
	want(t, "open after a click outside", d.Has("#var/popup"), false)
	want(t, "clicks through the backdrop", clicks, 0)
}

func TestMenuBar(t *testing.T) {
	var done string
	d := drive(t, func(u *ui.UI) {
		u.MenuBar("bar", row(0), []string{"File", "Edit"}, func(menu int) []ui.MenuItem {
			do := func() { done += fmt.Sprint(menu) }
			return []ui.MenuItem{{Label: "Off", Disabled: true, Do: do}, {}, {Label: fmt.Sprint("Do ", menu), Chord: "Ctrl+D", Do: do}}
		})
	})
	d.In.Mac = true
	d.Click("File")
	d.Find("Cmd+D")
	d.Click("Off")
	d.Move(d.At("Edit"))
	d.Step(1)
	d.Click("Do 1")
	d.Click("Edit")
	d.Key("Left", "Down", "Enter")
	want(t, "what was done", done, "10")
	d.Click("File")
	d.Click("File")
	want(t, "open after a second click", d.Has("Off"), false)
}

func TestDialogBlocksTheRest(t *testing.T) {
	name, chosen, leaked := "old", -1, false
	d := drive(t, func(u *ui.UI) {
		if chosen < 0 {
			chosen = u.Dialog("rename", ui.Dialog{
				Title: "Rename", Buttons: []string{"OK", "Cancel"}, Focus: "name", BodyHeight: theme.FieldHeight, Invalid: name == "",
				Body: func(r ui.Rect) { name = u.TextField("name", r, name, ui.TextOptions{}).Text },
			})
		}
		leaked = u.Button("under", row(0), "Under") || u.Shortcut("Ctrl+S") || leaked
	})
	d.Key("Ctrl+S", "Delete", "Enter")
	want(t, "the button while invalid", chosen, -1)
	d.Type("new")
	d.Click("Under")
	d.Key("Ctrl+S", "Enter")
	want(t, "the outcome", fmt.Sprint(name, " ", chosen, " ", leaked), "new 0 false")
}

func TestTabsOverflow(t *testing.T) {
	tabs, current, closed := make([]ui.Tab, 9), 0, -1
	for i := range tabs {
		tabs[i] = ui.Tab{Label: fmt.Sprint("file ", i), Closable: true}
	}
	d := drive(t, func(u *ui.UI) {
		e := u.Tabs("tabs", row(0), tabs, current)
		closed = max(closed, e.Closed)
		if e.Selected >= 0 {
			current = e.Selected
		}
	})
	d.Click("#tabs/all")
	d.Click("file 8")
	d.Click("#tabs/8/close")
	want(t, "the current and closed tabs", [2]int{current, closed}, [2]int{8, 8})
}

func TestATabThatIsMostlyHiddenHasNoLabel(t *testing.T) {
	d := drive(t, func(u *ui.UI) {
		u.Tabs("tabs", geom.XYWH(0, 0, u.Width("first", theme.Body())+28+28+24, 30), []ui.Tab{{Label: "first"}, {Label: "the second of them"}}, 0)
	})
	want(t, "the labels shown", [2]bool{d.Has("first"), d.Has("the second of them")}, [2]bool{true, false})
}

func TestSplitResizesAndCollapses(t *testing.T) {
	split, panel := ui.Split{Size: 200, Min: 100, Keep: 500}, ui.Rect{}
	d := drive(t, func(u *ui.UI) {
		r := u.Window()
		panel = u.Split("split", &r, ui.SideRight, &split)
	})
	d.Drag(d.At("#split"), geom.V(0, 0))
	want(t, "the widest", panel.W(), 1280-500-theme.Gap)
	d.DoubleClick("#split")
	want(t, "collapsed", panel.Empty(), true)
	d.Click("#split")
	want(t, "the width restored", panel.W(), 1280-500-theme.Gap)
	d.Drag(d.At("#split"), geom.V(1270, 0))
	want(t, "dragged shut", panel.Empty(), true)
}

func TestTooltipsWaitAndToastsPass(t *testing.T) {
	d := drive(t, func(u *ui.UI) {
		if u.IconButton("b", row(0), draw.IconPlay, "Play") {
			u.Toast("Playing", theme.Success)
		}
	})
	d.Click("#b")
	want(t, "tooltip and toast at once", [2]bool{d.Has("Play"), d.Has("Playing")}, [2]bool{false, true})
	d.Step(400)
	want(t, "tooltip and toast later", [2]bool{d.Has("Play"), d.Has("Playing")}, [2]bool{false, false})
	d.Move(d.At("#b").Add(geom.V(1, 0)))
	want(t, "tooltip as the pointer moves", d.Has("Play"), false)
	d.Step(100)
	want(t, "tooltip once it rests", d.Has("Play"), true)
	d.Key("A")
	d.Step(100)
	want(t, "tooltip after a key", d.Has("Play"), false)
}

func TestAMenuCoversAToast(t *testing.T) {
	chosen := -1
	d := drive(t, func(u *ui.UI) {
		if u.IconButton("b", row(0), draw.IconPlay, "Play") {
			u.Toast("A message that is wider than the menu", theme.Success)
			u.Open("menu", u.Window().Max.Sub(geom.V(200, 50)))
		}
		chosen = max(chosen, u.Menu("menu", []ui.MenuItem{{Label: "Item"}}))
	})
	d.Click("#b")
	d.Step(1)
	want(t, "the item is within the toast", d.Find("#toast/0").Contains(d.At("Item")), true)
	d.Click("Item")
	want(t, "the choice", chosen, 0)
}

func TestALongDashedLineCostsWhatShows(t *testing.T) {
	d := drive(t, func(u *ui.UI) {
		u.Line(draw.Pen{Width: 1, Color: theme.Text, Dash: 6, Gap: 4}, geom.V(-1e12, 5), geom.V(1e12, 5))
	})
	if n := len(d.Frame.Cmds); n < 128 || n > 130 {
		t.Errorf("%d dashes across 1280 pixels, want one every 10", n)
	}
}

func TestRandomInputDrawsOnlyFiniteThings(t *testing.T) {
	text, note, number, on, segment, split := "añb", "one two\nthree", 1.0, false, 0, ui.Split{Size: 50, Min: 20}
	choices := []ui.Choice{{Label: "añb", Group: "g", Summary: "s"}, {Label: "世界"}, {}}
	d := drive(t, func(u *ui.UI) {
		r := u.Window()
		u.List("list", u.Split("split", &r, ui.SideLeft, &split), ui.ListOptions{Count: 30, Selected: segment}, func(ui.Row) {})
		u.MenuBar("bar", ui.CutTop(&r, 20), []string{"a", "b"}, func(i int) []ui.MenuItem { return make([]ui.MenuItem, i) })
		u.Tabs("tabs", ui.CutTop(&r, 20), []ui.Tab{{Label: text, Closable: true}, {Label: note}}, segment)
		textField(u, "text", ui.CutTop(&r, 30), &text, ui.TextOptions{})
		textField(u, "note", ui.CutTop(&r, 50), &note, ui.TextOptions{Multiline: true})
		number = u.Number("number", ui.CutTop(&r, 20), number, ui.NumberOptions{}).Value
		text, _ = u.Picker("pick", ui.CutTop(&r, 20), text, ui.PickerOptions{AllowNew: on, Choices: func() []ui.Choice { return choices }})
		segment, _ = u.Segmented("segments", ui.CutTop(&r, 20), []string{"x", "y"}, segment)
		on = on != u.Checkbox("on", r, "on", on)
	})
	random := rand.New(rand.NewPCG(1, 2))
	keys := strings.Fields("Left Right Up Down Home End Backspace Delete Enter Escape Tab PageDown A C X V Z Y")
	for range 30000 {
		switch random.IntN(8) {
		case 0:
			d.In.Mouse = geom.V(random.Float64()*d.In.Size.X, random.Float64()*200)
		case 1:
			b := &d.In.Buttons[random.IntN(5)%3]
			*b = rawinput.ButtonState{Down: !b.Down, Pressed: !b.Down, Released: b.Down}
		case 2:
			d.In.Text = []string{"a", " ", "世", "ñ", "\xff", "7"}[random.IntN(6)]
		case 3:
			d.In.Size, d.In.Wheel.Y = geom.V(random.Float64()*300, random.Float64()*400), float64(random.IntN(3)-1)
			d.In.Composing = []string{"", "", "に"}[random.IntN(3)]
		default:
			d.In.Keys = []rawinput.KeyPress{{Key: rawinput.Key(keys[random.IntN(len(keys))]), Mods: rawinput.Mods(random.IntN(6) % 4)}}
		}
		d.Step(1)
		for _, c := range d.Frame.Cmds {
			if !c.Rect.Min.Finite() || !c.Rect.Max.Finite() {
				t.Fatalf("tick %d drew %+v", d.In.Tick, c)
			}
		}
	}
}
