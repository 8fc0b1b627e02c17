package gameview

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

func TestPicking(t *testing.T) {
	r := newRig(t, sample(t))
	for _, want := range []string{"Coin", "Crate", "", "Map", "Sky", "Coin"} {
		r.ClickAt(r.at(200, 100), rawinput.MouseLeft)
		r.selected(want)
	}
	r.ClickAt(r.at(40, 248), rawinput.MouseLeft)
	r.selected("Map")
	r.ClickAt(r.on("Zone"), rawinput.MouseLeft)
	r.selected("")
	r.ClickAt(r.on("Bug"), rawinput.MouseLeft)
	r.Find("strolling")
	r.Key("Delete")
	if !r.view.Playing || r.entity("Bug") == 0 {
		t.Error("the play tool took a key from the game")
	}
	r.Click("#gameview/arrange")
	r.ClickAt(r.on("Zone"), rawinput.MouseLeft)
	r.selected("Zone")
}

func TestCamera(t *testing.T) {
	r := newRig(t, sample(t))
	if game := r.game.World().View(); r.view.World != game || r.view.Screen != geom.XYWH(20, 40, 960, 540) {
		t.Fatalf("the view is %+v", r.view)
	}
	p := r.on("Coin")
	r.Wheel(p, 3)
	if r.on("Coin").Sub(p).Len() > 1e-6 || r.view.Zoom() <= 1.5 {
		t.Errorf("zoomed to %v, and the coin moved from %v to %v", r.view.Zoom(), p, r.on("Coin"))
	}
	r.DragWith(rawinput.MouseMiddle, p, p.Add(geom.V(90, 50)))
	if r.on("Coin").Sub(p).Sub(geom.V(90, 50)).Len() > 1e-6 {
		t.Errorf("panned to %v", r.on("Coin"))
	}
	r.ClickAt(r.on("Coin"), rawinput.MouseLeft)
	r.selected("Coin")
	r.game.Select(r.entity("Far"))
	r.Step(1)
	r.Click("#gameview/reveal")
	if !r.view.Screen.Contains(r.on("Far")) {
		t.Error("the far entity is not in view")
	}
	r.Click("#gameview/camera")
	if r.view.World != r.game.World().View() {
		t.Error("the game's camera is not back")
	}
}

func TestOverlaysAndBadges(t *testing.T) {
	r := newRig(t, sample(t))
	drawn := func(match func(draw.Cmd) bool) bool { return slices.ContainsFunc(r.Frame.Cmds, match) }
	for title, area := range map[string]geom.Rect{
		"Show colliders": geom.XYWH(392, 292, 16, 16), "Show hitboxes": geom.XYWH(192, 92, 16, 16), "Show solid tiles": geom.XYWH(32, 240, 16, 16),
	} {
		outlined := func(c draw.Cmd) bool { return c.Kind == draw.CmdStroke && c.Rect == r.view.RectToScreen(area) }
		before := drawn(outlined)
		r.Click("#gameview/shows")
		r.Click(title)
		if before || !drawn(outlined) {
			t.Errorf("%s: before %v, after %v", title, before, drawn(outlined))
		}
	}
	r.game.Do(session.Action{Kind: session.PauseEntity, Entity: r.entity("Bug")})
	r.game.World().Behaviors().Fault(r.entity("Coin"), nil, "it fell over")
	r.ClickAt(r.on("Coin"), rawinput.MouseLeft)
	r.Find("it fell over")
	for _, icon := range []draw.Icon{draw.IconPause, draw.IconWarning} {
		if !drawn(func(c draw.Cmd) bool { return c.Icon == icon }) {
			t.Errorf("no badge with icon %d", icon)
		}
	}
}

func TestMove(t *testing.T) {
	r := newRig(t, sample(t))
	r.Click("#gameview/arrange")
	r.Step(60)
	r.ClickAt(r.on("Bug"), rawinput.MouseLeft)
	r.undoes(0)

	r.Drag(r.on("Coin"), r.at(303, 130))
	r.selected("Coin")
	r.wrote(scene, `"position": [304, 128]`, `"position": [100, 40]`)
	r.In.Mods = rawinput.Alt
	r.Drag(r.on("Coin"), r.at(311, 141))
	r.wrote(scene, `"position": [311, 141]`)
	r.In.Mods = rawinput.Shift
	r.Drag(r.on("Coin"), r.at(400, 150))
	r.In.Mods = 0
	r.Key("Right")
	r.wrote(scene, `"position": [401, 141]`)
	r.undoes(4)

	// Its collider reaches 5 below it, so this stands it on a line of the grid.
	r.Drag(r.on("Bug"), r.at(300, 235.4))
	r.wrote(scene, `, 235]`)
	r.Step(60)
	r.Key("Up")
	r.wrote(scene, `"position": [304, 234]`)
	r.undoes(2)
}

func TestEscapeEndsADrag(t *testing.T) {
	r := newRig(t, sample(t))
	for _, tool := range []string{"#gameview/arrange", "#gameview/paint"} {
		r.Click(tool)
		r.Move(r.on("Coin"))
		r.Down(rawinput.MouseLeft)
		r.Move(r.at(300, 200))
		if !r.view.Dragging || len(r.files.Unsaved()) != 1 {
			t.Fatalf("%s: the drag has not begun", tool)
		}
		r.Key("Escape")
		r.Move(r.at(330, 200))
		r.Up(rawinput.MouseLeft)
		r.undoes(0)
	}
}

func TestDragWithSpacePans(t *testing.T) {
	r := newRig(t, sample(t))
	r.Click("#gameview/arrange")
	r.In.Held = []rawinput.Key{"Space"}
	r.Drag(r.at(40, 248), r.at(140, 248))
	if r.view.World.Min.X > -99 {
		t.Errorf("the view is %v", r.view.World)
	}
	r.undoes(0)
}

func TestAddDuplicateDelete(t *testing.T) {
	r := newRig(t, sample(t))
	r.Drag(r.At("#asset"), r.at(321, 81))
	r.selected("Bug 2")
	r.wrote(scene, `{"name": "Bug 2", "prefab": "bug", "components": {"transform": {"position": [320, 80]}}}`)
	r.Click("#gameview/arrange")
	r.Key("Ctrl+D")
	r.selected("Bug 3")
	r.wrote(scene, `[336, 80]`)
	r.Key("Delete")
	r.wrote(scene, `!Bug 3`)
	r.ClickAt(r.at(560, 40), rawinput.MouseRight)
	r.Click("Add an entity")
	r.Click("An empty entity")
	r.wrote(scene, `{"name": "Entity", "components": {"transform": {"position": [560, 40]}}}`)
	r.undoes(4)
}

func TestSpawnedEntityIsNotTheScenes(t *testing.T) {
	r := newRig(t, sample(t))
	r.game.Do(session.Action{Kind: session.SendEvent, Name: "poke"})
	r.Click("#gameview/arrange")
	r.Drag(r.on("bug"), r.at(300, 300))
	r.Key("Delete")
	r.Find("~was spawned")
	r.undoes(0)
	r.Key("Ctrl+D")
	r.wrote(scene, `{"name": "bug", "prefab": "bug"`)
}

func TestMakePrefab(t *testing.T) {
	r := newRig(t, sample(t))
	r.Click("#gameview/arrange")
	r.ClickAt(r.on("Coin"), rawinput.MouseRight)
	r.Click("Make a prefab of it")
	for name, refusal := range map[string]string{"BUG": "~already", "../x": "~cannot"} {
		r.Key("Ctrl+A")
		r.Type(name)
		r.Find(refusal)
	}
	r.Key("Ctrl+A")
	r.Type("gold")
	r.Key("Enter")
	r.wrote("assets/prefabs/gold.prefab", `"frame_size": [8, 8]`)
	r.wrote(scene, `"name": "Coin", "prefab": "gold"`)
	r.selected("Coin")
	r.undoes(1)
}

func TestPaint(t *testing.T) {
	r := newRig(t, sample(t))
	cell := func(x, y float64) ui.Vec2 { return r.at(16*x+8, 16*y+8) }
	want := func(layer, y int, digits string) {
		t.Helper()
		if got := r.row(tileMap, layer, y, 0, len(digits)-1); got != digits {
			t.Fatalf("layer %d, row %d is %s, not %s", layer, y, got, digits)
		}
	}
	r.Click("#gameview/paint")
	r.Click("#gameview/tile")
	r.Click("#gameview/tiles/3")
	r.Drag(cell(1, 4), cell(38, 4))
	want(solid, 4, "0"+strings.Repeat("3", 29))
	r.Key("E")
	r.Drag(cell(2, 4), cell(3, 4))
	want(solid, 4, "03003")
	r.ClickAt(cell(2, 15), rawinput.MouseRight)
	r.Click("#gameview/layer")
	r.Click("Background · a.tmj")
	r.In.Mods = rawinput.Shift
	r.Drag(cell(3, 7), cell(1, 6))
	want(0, 6, "05550")
	want(0, 7, "05550")
	want(0, 8, "00000")
	r.undoes(3)
}

func TestNewMap(t *testing.T) {
	files := sample(t)
	files[scene] = `{"version": 1}`
	r := newRig(t, files)
	r.Click("#gameview/paint")
	r.Find("The scene has no tile map yet.")
	r.Click("Add a tile map")
	r.Click("Add it")
	r.ClickAt(r.at(24, 8), rawinput.MouseLeft)
	problems := r.game.Problems()
	onlyTheSamplesWarning := len(problems) == 1 && strings.Contains(problems[0].Text, `"poke", which is never sent`)
	if got := r.row("assets/maps/main.tmj", solid, 0, 0, 2); got != "010" || !onlyTheSamplesWarning {
		t.Errorf("the row is %s: %s", got, problems)
	}
}

func TestXMLMapIsNotPainted(t *testing.T) {
	files := sample(t)
	files[scene] = strings.Replace(files[scene], "a.tmj", "b.tmx", 1)
	files["assets/maps/b.tmx"] = `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
		<layer name="L" width="1" height="1"><data encoding="csv">0</data></layer></map>`
	r := newRig(t, files)
	r.run("scene.paintTool")
	r.ClickAt(r.at(8, 8), rawinput.MouseLeft)
	r.Find("~Only a JSON map")
	r.undoes(0)
}

func TestRandomInput(t *testing.T) {
	chords := strings.Fields("V B E P G F Tab Enter Escape Escape Delete Ctrl+D Left Shift+Down")
	for seed := range uint64(6) {
		random, r := rand.New(rand.NewPCG(seed, 3)), newRig(t, sample(t))
		somewhere := func() ui.Vec2 {
			if all := r.game.World().Entities(); len(all) > 0 && random.IntN(3) == 0 {
				return r.view.ToScreen(r.game.World().Locate(all[random.IntN(len(all))]))
			}
			if items := r.Items(); random.IntN(2) == 0 {
				return items[random.IntN(len(items))].Rect.Center()
			}
			return geom.V(1100*random.Float64(), 720*random.Float64())
		}
		for range 300 {
			r.In.Mods = []rawinput.Mods{0, 0, rawinput.Shift, rawinput.Alt}[random.IntN(4)]
			switch random.IntN(14) {
			case 0:
				r.run(r.panel.Commands()[random.IntN(len(r.panel.Commands()))].ID)
			case 1, 2:
				r.Key(chords[random.IntN(len(chords))])
			case 3:
				r.Wheel(somewhere(), float64(random.IntN(41)-20))
			case 4:
				r.files.Undo()
			case 5:
				r.rect = geom.XYWH(20, 10, float64(random.IntN(4)*300), float64(random.IntN(4)*200))
			case 6:
				r.game.Scrub(r.game.World().Frame() - 5)
			case 7:
				r.Move(somewhere())
				r.Down(rawinput.MouseLeft)
				r.Move(somewhere())
				r.files.Undo()
				r.run(r.panel.Commands()[random.IntN(len(r.panel.Commands()))].ID)
				r.Up(rawinput.MouseLeft)
			case 8, 9, 10:
				r.DragWith(rawinput.Button(max(0, random.IntN(6)-3)), somewhere(), somewhere())
			default:
				r.ClickAt(somewhere(), rawinput.Button(random.IntN(3)/2))
			}
			if !r.view.World.Min.Finite() || r.view.World.Empty() {
				t.Fatalf("seed %d: the view is %+v", seed, r.view)
			}
		}
		if problems := r.game.Content().File(scene).Problems; problems.HasErrors() {
			t.Errorf("seed %d: %s", seed, problems)
		}
	}
}

func TestTheGhostStandsForItsEntity(t *testing.T) {
	r := newRig(t, sample(t))
	r.Click("#gameview/arrange")
	r.ClickAt(r.on("Bug"), rawinput.MouseLeft)
	r.Step(120)
	r.ClickAt(r.at(100, 40), rawinput.MouseRight)
	r.selected("Bug")
	r.Key("Escape")
	r.Drag(r.at(100, 40), r.at(64, 80))
	r.wrote(scene, `"position": [64, 80]`)
	r.undoes(1)
}

func TestTheBrushStartsWithATileOfItsLayer(t *testing.T) {
	r := newRig(t, sample(t))
	r.Click("#gameview/paint")
	r.ClickAt(r.at(24, 8), rawinput.MouseLeft)
	if got := r.row(tileMap, solid, 0, 0, 2); got != "050" {
		t.Errorf("the row is %s", got)
	}
}
