package world

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// part writes an entity with its children.
func part(name, components string, children ...string) string {
	return fmt.Sprintf("{'name': '%s', 'components': {%s}, 'children': [%s]}", name, components, strings.Join(children, ", "))
}

func parts(entities ...string) string { return "'entities': [" + strings.Join(entities, ", ") + "]" }

func sized(w, h float64) string { return fmt.Sprintf("'box': {'size': [%v, %v]}", w, h) }

// logsEvent is a behavior that logs the values of an event.
func logsEvent(name string) string {
	return flow("", "'OnEvent', 'params': {'name': '"+name+"'}", "'Log', 'params': {'label': '"+name+"'}, 'in': {'value': {'from': 'n0'}}")
}

func logsOn(trigger, label string) string {
	return flow("", trigger, "'Log', 'params': {'label': '"+label+"'}")
}

func (r *rig) wantBox(name string, x, y, w, h float64) {
	r.t.Helper()
	equal(r.t, "the box of "+name, r.Bounds(r.Named(name)), geom.XYWH(x, y, w, h))
}

func (r *rig) tapKeys(names ...string) {
	for _, name := range names {
		r.keys.Tapped = input.Of(name)
		r.run(1)
	}
	r.keys.Tapped = input.Keys{}
}

func (r *rig) click(name string) {
	r.keys.Mouse = r.PointOn(r.Named(name))
	r.tapKeys("MouseLeft")
}

func (r *rig) wantFocus(name string) {
	r.t.Helper()
	equal(r.t, fmt.Sprintf("the focus in frame %d", r.Frame()), r.Name(r.Focus()), name)
}

// shownText joins the revealed lines of an entity's text with "|".
func (r *rig) shownText(e interp.Entity) string {
	var lines []string
	for _, line := range Get[Text](r.World, e).LayOut(r.World, e).Lines {
		lines = append(lines, line.Shown)
	}
	return strings.Join(lines, "|")
}

func (r *rig) wantTexts(parent, want string) {
	r.t.Helper()
	var texts []string
	for e := range r.Children(r.Named(parent)) {
		texts = append(texts, r.shownText(e))
	}
	equal(r.t, "the texts in "+parent, strings.Join(texts, ","), want)
}

func TestAnchorsAndLayouts(t *testing.T) {
	r := startGame(t, fileSet{mainScene: parts(
		part("Corner", "'box': {'anchor': 'bottom_right', 'size': [40, 20], 'offset': [-4, -2]}", part("Fill", "'box': {'anchor': 'fill'}")),
		part("Column", "'box': {'anchor': 'top_left', 'padding': [5, 3]}, 'layout': {'gap': 2}",
			part("A", sized(30, 10)), part("Hidden", sized(99, 99)+", 'visibility': {'visible': false}"), part("B", sized(0, 6)), part("C", sized(10, 4))),
		part("Row", "'box': {'anchor': 'top', 'size': [-40, 20]}, 'layout': {'direction': 'row', 'justify': 'spread', 'align': 'end'}",
			part("A", sized(10, 10)), part("B", sized(20, 10))),
		part("Grid", "'box': {'anchor': 'left'}, 'layout': {'direction': 'grid', 'columns': 2, 'gap': 1}",
			part("A", sized(10, 10)), part("B", "'sprite': {'frame_size': [4, 4]}"), part("C", sized(10, 10))),
	)})
	r.wantBox("Corner", 596, 338, 40, 20)
	r.wantBox("Corner/Fill", 596, 338, 40, 20)
	r.wantBox("Column", 0, 0, 40, 30)
	r.wantBox("Column/B", 5, 15, 30, 6)
	r.wantBox("Column/C", 15, 23, 10, 4)
	r.wantBox("Row/A", 20, 10, 10, 10)
	r.wantBox("Row/B", 600, 10, 20, 10)
	r.wantBox("Grid", 0, 169, 21, 21)
	r.wantAt("Grid/B", 16, 174)
	r.wantBox("Grid/C", 0, 180, 10, 10)

	r.edit(fileSet{project.SettingsFile: "'view': [100, 100]"})
	r.wantBox("Corner/Fill", 56, 78, 40, 20)
}

func TestBoxesOnTheScreenFollowTheCamera(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: parts(
			part("Camera", at(1000, 1000)+", 'camera': {'zoom': 2}"),
			part("Hud", "'box': {'anchor': 'top_left'}, 'layout': {}", part("Go", sized(40, 20)+", 'button': {'sets': 'gone', 'value': true}"))),
	})
	r.wantBox("Hud/Go", 840, 910, 20, 10)
	r.keys.Mouse = geom.V(39, 19)
	r.tapKeys("MouseLeft")
	r.wantValue("gone", "true")
}

func TestFormulasReadAncestorsAndTheGame(t *testing.T) {
	text := func(template string) string { return part(template, "'text': {'text': '"+template+"'}") }
	r := startGame(t, fileSet{
		project.SettingsFile: "'values': {'gold': 7, 'odd name': 2, 'stock': {'type': '{name: string, price: float}[]', 'default': [{'name': 'key', 'price': 3}]}}",
		"assets/e.behavior":  "'vars': {'gold': {'type': 'float', 'default': 1}}, 'nodes': []",
		mainScene: parts(
			part("E", "'health': {'max': 4}"+runs("e"), text("{gold}/{game.gold}"), text("{odd name}"), text("{stock[0].name} {stock[0].price * 2}"),
				text("{health} of {max_health}"), text("{nothing} {1} {"), text("{text(gold / 3, 2)}"), text("{Bar.visible ? len(stock) : 0}")),
			part("Bar", "'bar': {'value': 'E.health', 'max': 16}, 'bind': {'visible': 'gold > 5 and not paused'}"),
			part("Enemy", "'health': {'max': 4}", part("Bar", "'bar': {}"))),
	})
	r.wantTexts("E", "1/7,2,key 6,4 of 4,{nothing} {1} {,0.33,1")
	r.healths.at(r.Named("Enemy").Slot()).Lost = 1
	for name, want := range map[string]float64{"Bar": 0.25, "Enemy/Bar": 0.75} {
		equal(t, name, Get[Bar](r.World, r.Named(name)).Share(r.World, r.Named(name)), want)
	}
	r.paused = true
	r.run(1)
	equal(t, "whether the bar is hidden in a pause", r.Hidden(r.Named("Bar")), true)
}

func TestTheTopmostTakesAClick(t *testing.T) {
	clickable := func(name string, layer int) string {
		return part(name, at(50, 50)+fmt.Sprintf(", 'sprite': {'frame_size': [40, 40], 'layer': %d}", layer)+runs(name))
	}
	r := startGame(t, fileSet{
		"assets/Top.behavior":   logsOn("'OnClick'", "top"),
		"assets/Under.behavior": logsOn("'OnClick'", "under"),
		"assets/game.behavior":  logsOn("'OnMouseClick'", "game"),
		mainScene: parts(clickable("Top", 2), clickable("Under", 1), part("Game", at(0, 0)+runs("game")),
			part("Cover", "'box': {'anchor': 'top_left', 'size': [40, 40]}, 'panel': {}")),
	})
	r.click("Top")
	r.keys.Mouse = geom.V(35, 35)
	r.tapKeys("MouseLeft")
	r.setHidden(r.Named("Top"), true)
	r.click("Under")
	r.wantLog("1:top 1:game 3:under 3:game")
}

func TestHoverEntersAndLeaves(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/in.behavior":  logsOn("'OnHover'", "enter"),
		"assets/out.behavior": logsOn("'OnHover', 'params': {'edge': 'leave'}", "leave"),
		mainScene:             parts(part("In", at(50, 50)+", 'sprite': {}"+runs("in")), part("Out", at(90, 50)+", 'sprite': {}"+runs("out"))),
	})
	for _, x := range []float64{90, 90, 50, 50} {
		r.keys.Mouse = geom.V(x, 50)
		r.run(1)
	}
	r.wantLog("3:enter 3:leave")
}

func TestAButtonClicksOnReleaseOverIt(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/go.behavior": logsEvent("go"),
		mainScene: parts(part("Other", at(0, 0)+runs("go")),
			part("Menu", at(50, 50)+runs("go"), part("Go", sized(20, 20)+", 'button': {'event': 'go', 'value': '2 + 3'}"))),
	})
	for _, step := range []struct {
		x    float64
		down string
	}{{50, "MouseLeft"}, {90, ""}, {90, "MouseLeft"}, {50, ""}, {50, "MouseLeft"}, {50, ""}} {
		r.keys = input.State{Mouse: geom.V(step.x, 50), Down: input.Of(step.down)}
		r.run(1)
	}
	r.wantLog("6:go=5")
}

func menuFiles() fileSet {
	button := func(name, fields string) string { return part(name, sized(40, 10)+", 'button': {"+fields+"}") }
	return fileSet{
		project.SettingsFile:   "'values': {'page': 1}",
		"assets/game.behavior": logsOn("'OnAction', 'params': {'action': 'confirm'}", "game"),
		mainScene: parts(part("Game", at(0, 0)+runs("game")),
			part("Menu", "'box': {'anchor': 'center', 'modal': true}, 'layout': {}, 'bind': {'visible': 'page > 0'}",
				button("Off", "'enabled': false, 'sets': 'page', 'value': 9"), button("Close", "'sets': 'page', 'value': 0"),
				part("Volume", "'slider': {'value': 'pinwheel_music_volume'}"), button("More", "'sets': 'page', 'value': 2")),
			part("Page", "'box': {'anchor': 'top', 'modal': true, 'layer': 101}, 'layout': {}, 'bind': {'visible': 'page == 2'}",
				button("Back", "'sets': 'page', 'value': 1, 'shortcut': 'pause'"))),
	}
}

func TestFocusAndModalBoxes(t *testing.T) {
	r := startGame(t, menuFiles())
	r.wantFocus("Menu/Close")
	r.click("Menu/Off")
	r.tapKeys("ArrowDown", "PadLeft", "ArrowLeft", "A")
	r.wantValue("pinwheel_music_volume", "0.7")
	r.keys.Stick = geom.V(0, 1)
	r.run(5)
	r.wantFocus("Menu/More")
	equal(t, "the game's axis under a modal box", r.inputAxis(), geom.Vec2{})
	r.keys.Stick = geom.Vec2{}
	r.tapKeys("PadA")
	r.wantFocus("Page/Back")
	r.click("Menu/Close")
	r.wantValue("page", "2")
	r.tapKeys("Escape")
	r.wantFocus("Menu/More")
	r.tapKeys("ArrowDown")
	r.wantFocus("Menu/Close")

	// The key that closed the menu does not reach the game until it is pressed again.
	r.keys.Down = input.Of("Enter")
	r.run(3)
	r.wantFocus("")
	equal(t, "whether the game sees it held", r.keysAre("held", input.Of("Enter")), false)
	r.keys.Down = input.Keys{}
	r.run(1)
	r.tapKeys("Enter")
	r.wantLog(fmt.Sprintf("%d:game", r.Frame()))
}

func TestDraggingASlider(t *testing.T) {
	r := startGame(t, menuFiles())
	r.keys = input.State{Mouse: r.PointOn(r.Named("Menu/Volume")), Down: input.Of("MouseLeft")}
	r.run(1)
	music, effects := r.Volumes()
	equal(t, "the volumes", [2]float64{music, effects}, [2]float64{0.5, 1})
	r.keys.Mouse = geom.Vec2{}
	r.run(1)
	r.wantValue("pinwheel_music_volume", "0")
}

func TestAButtonStandsForAnAction(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/in.behavior":   logsOn("'OnAction', 'params': {'action': 'jump'}", "pressed"),
		"assets/out.behavior":  logsOn("'OnAction', 'params': {'action': 'jump', 'edge': 'released'}", "released"),
		"assets/fire.behavior": logsOn("'OnAction', 'params': {'action': 'fire'}", "fire"),
		mainScene: parts(part("A", at(0, 0)+runs("in")), part("B", at(0, 0)+runs("out")), part("C", at(0, 0)+runs("fire")),
			part("Jump", at(50, 50)+", 'button': {'action': 'jump'}, "+sized(20, 20)), part("Left", at(90, 50)+", 'button': {'action': 'left'}, "+sized(20, 20))),
	})
	r.keys = input.State{Mouse: geom.V(50, 50), Down: input.Of("MouseLeft")}
	r.run(2)
	r.keys.Mouse.X = 90
	r.run(1)
	equal(t, "the axis", r.inputAxis(), geom.V(-1, 0))
	r.keys.Down = input.Keys{}
	r.run(1)
	r.click("Jump")
	r.wantLog("1:pressed 3:released 5:pressed 5:released")
}

func shopFiles() fileSet {
	return fileSet{
		project.SettingsFile:        "'values': {'gold': 4, 'stock': {'type': 'float[]', 'default': [3, 4, 9]}}",
		"assets/prefabs/row.prefab": "'components': {'button': {'event': 'buy'}, 'text': {'text': '{index}:{item}'}, 'bind': {'enabled': 'gold >= item'}}",
		"assets/shop.behavior":      flow("", "'OnEvent', 'params': {'name': 'buy'}", "'RemoveGameValue', 'params': {'name': 'stock'}, 'in': {'value': {'from': 'n0'}}"),
		mainScene:                   parts(part("Shop", "'box': {'anchor': 'center', 'modal': true}, 'layout': {}, 'list': {'items': 'stock', 'prefab': 'row'}"+runs("shop"))),
	}
}

func TestAListFollowsItsValue(t *testing.T) {
	r := startGame(t, shopFiles())
	r.wantTexts("Shop", "0:3,1:4,2:9")
	r.tapKeys("ArrowDown", "Enter")
	r.wantTexts("Shop", "0:3,1:9")
	r.tapKeys("Enter")
	r.wantTexts("Shop", "0:3,1:9")
	r.edit(fileSet{mainScene: strings.Replace(shopFiles()[mainScene], "'items': 'stock'", "'items': 'gold / 2', 'min': 3", 1)})
	r.wantTexts("Shop", "0:0,1:1,2:2")
	r.wantLog("")
}

func TestAListOfItsOwnPrefabEnds(t *testing.T) {
	const list = "'list': {'items': 1e9, 'prefab': 'nest'}"
	r := startGame(t, fileSet{"assets/prefabs/nest.prefab": "'components': {" + list + "}", mainScene: parts(part("Top", list))})
	r.run(2)
	equal(t, "the number of entities", len(r.Entities()), 1+maxListItems)
}

func TestTextWrapsAndIsRevealedInAProjectsFont(t *testing.T) {
	files := fileSet{mainScene: parts(part("T", sized(40, 0)+", 'text': {'text': 'añb cd efgh', 'font': 'mono.ttf', 'reveal': 30}"))}
	r := &rig{World: New(Load(Catalog(), append(files.changes(), project.Change{Path: "assets/mono.ttf", Data: gomono.TTF})), "main", Options{}), t: t}
	equal(t, "the problems", len(r.content.Problems), 0)
	r.wantBox("T", -20, -11, 40, 22)
	r.run(4)
	equal(t, "the text", r.shownText(r.Named("T")), "añ|")
	r.run(30)
	equal(t, "the text", r.shownText(r.Named("T")), "añb cd|efgh")

	r.Reload(r.content.With([]project.Change{{Path: "assets/mono.ttf", Data: gomono.TTF[:100]}}), interp.Renames{})
	equal(t, "whether a broken font is an error", r.content.Problems.HasErrors(), true)
	equal(t, "the text in the last good font", r.shownText(r.Named("T")), "añb cd|efgh")
}

func dialogueFiles() fileSet {
	return fileSet{
		"assets/talk.behavior": `'nodes': [{'id': 'start', 'op': 'OnAction', 'params': {'action': 'confirm'}},
			{'id': 'hello', 'op': 'Say', 'in': {'text': {'value': 'Hello'}, 'speaker': {'value': 'Ann'}}},
			{'id': 'ask', 'op': 'Choose', 'in': {'text': {'value': 'Well?'}, 'a': {'value': 'Yes'}, 'c': {'value': 'No'}}},
			{'id': 'yes', 'op': 'Log', 'params': {'label': 'yes'}}, {'id': 'no', 'op': 'Log', 'params': {'label': 'no'}, 'in': {'value': {'from': 'ask'}}}],
			'edges': [{'from': 'start', 'to': 'hello'}, {'from': 'hello', 'to': 'ask'}, {'from': 'ask', 'out': 'a', 'to': 'yes'}, {'from': 'ask', 'out': 'c', 'to': 'no'}]`,
		mainScene: parts(part("E", at(0, 0)+runs("talk"))),
	}
}

func (r *rig) wantLine(want string) {
	r.t.Helper()
	got := "no box"
	if e := r.Named("dialogue/Line"); e != 0 {
		got = r.shownText(e)
	}
	equal(r.t, fmt.Sprintf("the line in frame %d", r.Frame()), got, want)
}

func TestDialogue(t *testing.T) {
	r := startGame(t, dialogueFiles())
	r.tapKeys("Enter")
	r.run(3)
	r.wantLine("He")
	box := r.Named("dialogue")
	r.tapKeys("MouseLeft")
	r.wantLine("Hello")
	r.edit(fileSet{"assets/talk.behavior": strings.Replace(dialogueFiles()["assets/talk.behavior"], "Hello", "Hi", 1)})
	r.run(9)
	r.wantLine("Hi")
	r.tapKeys("Enter")
	r.wantTexts("dialogue/Choices", "")
	r.tapKeys("Enter")
	r.wantTexts("dialogue/Choices", "Yes,No")
	equal(t, "the box of the second line", r.Named("dialogue"), box)
	r.tapKeys("PadDown", "PadA")
	r.run(2)
	r.wantLine("no box")
	r.wantLog("18:no=2")
}

const dialogueScript = `
function on_start(e)
	Event.on("answered", e)
	Dialogue.say("Hello", {speaker = "Ann"})
	Dialogue.choose("Well?", {"Yes", "", "No"}, "answered")
end
function on_answered(e, data)
	Log("answer", data.value)
	Dialogue.say("Bye")
end
function on_update() if Game.time() > 1.1 then Dialogue.cancel() end end`

func TestAScriptsLinesShowInOrderAndRewind(t *testing.T) {
	r := startGame(t, fileSet{mainScene: parts(part("E", at(0, 0)+", 'script': {'path': 'e.lua'}")), "assets/e.lua": dialogueScript})
	r.run(20)
	r.wantLine("Hello")
	equal(t, "the speaker", r.shownText(r.Named("dialogue/Speaker")), "Ann")
	var atHello Snapshot
	r.Save(&atHello)
	for range 2 {
		r.Restore(&atHello)
		r.tapKeys("Enter")
		r.run(20)
		r.wantTexts("dialogue/Choices", "Yes,No")
		r.tapKeys("PadDown", "PadA")
		r.run(20)
		r.wantLine("Bye")
		r.run(10)
		r.wantLine("no box")
	}
	r.wantLog("43:answer=3 43:answer=3")
}

func TestAScriptsBadLineIsAnError(t *testing.T) {
	for call, want := range map[string]string{
		`Dialogue.say("a", {speakr = "b"})`:                    `"speaker"`,
		`Dialogue.say("a", {box = "none"})`:                    `"none"`,
		`Dialogue.choose("a", {"1", "2", "3", "4", "5"}, "e")`: "the limit is 4",
		`for i = 1, 1001 do Dialogue.say("a") end`:             "1,000 waiting lines",
	} {
		r := startGame(t, fileSet{mainScene: parts(part("E", at(0, 0)+", 'script': {'path': 'e.lua'}")), "assets/e.lua": "function on_start() " + call + " end"})
		r.Step(input.State{}, nil)
		if got := fmt.Sprint(r.ScriptProblems()); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, which lacks %s", call, got, want)
		}
	}
}

func TestSpeakersTakeTurnsAndTheBoxGoesWithItsTask(t *testing.T) {
	files := dialogueFiles()
	files[mainScene] = parts(part("E", at(0, 0)+runs("talk")), part("F", at(0, 0)+runs("talk")))
	r := startGame(t, files)
	r.tapKeys("Enter", "Enter", "Enter", "Enter")
	r.wantLine("Well?")
	r.paused = true
	r.tapKeys("Enter", "Enter")
	r.wantLine("Well?")
	r.paused = false
	r.removeAtOnce(r.Named("E"))
	r.run(9)
	r.wantLine("Hello")
	r.Restart(r.Named("F"))
	r.run(1)
	r.wantLine("no box")
	r.wantLog("")
}

func TestFadingToAScene(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/e.behavior":  flow("", "'OnTick'", "'FadeToScene', 'params': {'scene_id': 'next'}, 'in': {'seconds': {'formula': '4 * dt'}}"),
		mainScene:            scene("", "E:"+at(0, 0)+runs("e")),
		"scenes/next.scene":  scene("", "E:"+at(0, 0)+runs("f")),
		"assets/f.behavior":  flow("", "'OnKey', 'params': {'key': 'F'}", "'FadeOut', 'in': {'seconds': {'formula': '2 * dt'}}", "'Quit'"),
		project.SettingsFile: "'title': 'Fades'",
	})
	var seen []string
	for frame := range 14 {
		r.tapKeys(map[int]string{10: "F"}[frame])
		seen = append(seen, fmt.Sprintf("%.1s%v", r.SceneName(), r.Fade()[3]))
	}
	equal(t, "the fades", strings.Join(seen, " "), "m0 m0.25 m0.5 m0.75 m1 n1 n0.75 n0.5 n0.25 n0 n0 n0.5 n1 n1")
	equal(t, "whether it quit", r.QuitRequested(), true)
}

func TestTweeningAnyNumber(t *testing.T) {
	const to = ", 'ease': 'linear'}, 'in': {'to': {'value': 5}, 'seconds': {'formula': '4 * dt'}}"
	for node, formula := range map[string]string{
		"'TweenVar', 'params': {'name': 'x'":                    "x",
		"'TweenGameValue', 'params': {'name': 'pinwheel_speed'": "pinwheel_speed",
		"'TweenProperty', 'params': {'property': 'max_health'":  "health",
	} {
		r := startGame(t, fileSet{
			"assets/e.behavior": flow("'vars': {'x': {'type': 'float', 'default': 1}}, ", "'OnSpawn'", node+to),
			mainScene:           scene("", "E: 'health': {}, 'text': {'text': '{"+formula+"}'}"+runs("e")),
		})
		var seen string
		for range 5 {
			r.run(1)
			seen += r.shownText(r.Named("E"))
		}
		equal(t, node, seen, "23455")
	}
}

func TestSortingByY(t *testing.T) {
	const sorted = ", 'sprite': {'sort_y': true}"
	r := startGame(t, fileSet{mainScene: parts(
		part("Near", at(0, 9)+sorted, part("Hat", at(0, -20)+", 'sprite': {}")), part("Far", at(0, 1)+sorted), part("Floor", at(0, 50)+", 'sprite': {}"))})
	order := []string{"Floor", "Far", "Near", "Near/Hat"}
	for i, name := range order[1:] {
		equal(t, name+" against "+order[i], r.ownDepth(r.Named(name)).Compare(r.ownDepth(r.Named(order[i]))), 1)
	}
}

func TestScriptsReachTheInterface(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/s.lua": `function on_start(e) Event.on("go", e); Input.set_focus(e) end
			function on_go(e, data) Log("go", data.value) end
			function on_update(e) if Entity.was_clicked(Input.focus()) then Entity.set_enabled(e, false) end end`,
		mainScene: scene("", "E: 'button': {'event': 'go', 'value': 3}, 'script': {'path': 's.lua'}"),
	})
	r.run(1)
	r.tapKeys("Enter", "Enter")
	r.wantLog("2:go=3")
}

func TestTheInterfaceRewindsAndEncodes(t *testing.T) {
	keys := []string{"", "", "ArrowDown", "ArrowLeft", "Enter", "MouseLeft", "Escape"}
	for _, files := range []fileSet{menuFiles(), shopFiles(), dialogueFiles()} {
		r, random := startGame(t, files), rand.New(rand.NewPCG(1, 2))
		other := New(r.content, "main", Options{})
		for range 100 {
			var snapshot Snapshot
			r.Save(&snapshot)
			data, err := snapshot.Encode()
			if err != nil {
				t.Fatal(err)
			}
			decoded, err := DecodeSnapshot(data, r.content)
			if err != nil {
				t.Fatal(err)
			}
			other.Restore(decoded)
			r.keys = input.State{Down: input.Of(keys[random.IntN(len(keys))]), Mouse: geom.V(320, 150+float64(random.IntN(60)))}
			r.run(1)
			other.Step(r.keys, nil)
			if other.Hash() != r.Hash() {
				t.Fatalf("frame %d differs after a restore", r.Frame())
			}
		}
	}
}

func TestASteadyInterfaceAllocatesNothing(t *testing.T) {
	r := startGame(t, menuFiles())
	r.run(2)
	equal(t, "the allocations in a frame", testing.AllocsPerRun(10, func() { r.Step(input.State{}, nil) }), 0)
}

func TestCheckFindsMistakesInComponents(t *testing.T) {
	for components, want := range map[string]string{
		"'text': {'text': '{gold} {item.x} {E.health} {pinwheel_music_volume} {from_lua}'}": "",
		"'text': {'text': '{gould}'}":          `warning: the text of "E": there is no var, game value, property or entity "gould"; did you mean "gold"?`,
		"'text': {'text': '{gold +}'}":         "warning: the text of \"E\": {gold +} is shown as it is written",
		"'bind': {'visible': 'game.gould'}":    `warning: the bind of "E"`,
		"'bind': {'visibel': 'gold'}":          `did you mean "visible"?`,
		"'bind': {'opacity': 1}, 'button': {}": `warning: the bind of "E" sets opacity, which does nothing without a box component`,
		"'bind': {'layer': 1}, 'text': {}":     "",
		"'bar': {'value': 'gold +'}":           "error: bar value: ",
		"'slider': {'value': 'gold + 1'}":      "error: slider value must be the name of a var or a game value",
		"'slider': {'min': 1}":                 "error: a slider's max must be above its min",
		"'list': {'prefab': 'row'}":            `there is no prefab "row"`,
		"'button': {'shortcut': 'pawse'}":      `there is no action "pawse"; did you mean "pause"?`,
		"'text': {'font': 'fonts/none.ttf'}":   `there is no font "fonts/none.ttf"`,
	} {
		files := fileSet{project.SettingsFile: "'values': {'gold': 1}", "assets/s.lua": `function on_start() Game.set("from_lua", 1) end`, mainScene: parts(part("E", components))}
		got := Load(Catalog(), files.changes()).Problems.String()
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gives %q, want %q", components, got, want)
		}
	}
}

func TestAWarningPointsAtItsFieldAndSuggestsAMissingFolder(t *testing.T) {
	got := Load(Catalog(), fileSet{
		mainScene:                    scene("", "E: "+at(0, 0)+runs("walk")),
		"assets/moves/walk.behavior": flow("", "'OnTick'"),
		"assets/prefabs/p.prefab":    "'components': {\n'list': {'items': 'stock',\n'prefab': 'row'},\n'text': {'text': 'of {gould}'}}",
	}.changes()).Problems.String()
	for _, want := range []string{"p.prefab:2:19: warning", "p.prefab:3:11: warning", "p.prefab:4:18: warning", `did you mean "moves/walk.behavior"?`} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}

func BenchmarkHealthBars(b *testing.B) {
	enemies := make([]string, 1000)
	for i := range enemies {
		enemies[i] = part(fmt.Sprint("E", i), "'health': {}, 'velocity': {'x': 1}", part("Bar", at(0, -9)+", 'bar': {}"))
	}
	w := New(Load(Catalog(), fileSet{mainScene: parts(enemies...)}.changes()), "main", Options{})
	for b.Loop() {
		w.Step(input.State{}, nil)
	}
}

func TestATweenEndsExactlyAtItsTarget(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/e.behavior": flow("", "'OnSpawn'", "'TweenGameValue', 'params': {'name': 'pinwheel_speed'}, 'in': {'to': {'value': 0.1}, 'seconds': {'value': 0.05}}"),
		mainScene:           scene("", "E: "+at(0, 0)+runs("e")),
	})
	r.run(5)
	r.wantValue("pinwheel_speed", "0.1")
}

func TestAListsChildKeepsItsItemVarsThroughAReloadAndARestart(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/prefabs/row.prefab": "'components': {'text': {'text': '{index}'}" + runs("row") + "}",
		"assets/row.behavior":       flow("", "'OnSpawn'"),
		mainScene:                   parts(part("List", "'list': {'items': 3, 'prefab': 'row'}")),
	})
	r.run(1)
	r.edit(fileSet{"assets/row.behavior": flow("'vars': {'index': {'type': 'float'}}, ", "'OnSpawn'")})
	r.wantTexts("List", "0,1,2")
	r.Restart(r.linkOf(r.Named("List")).LastChild)
	r.wantTexts("List", "0,1,2")
}

func TestRestartPutsBackTagsCustomFieldsAndRevealedText(t *testing.T) {
	r := startGame(t, fileSet{
		"assets/s.lua": `function on_start(e)
			Entity.remove_tag(e, "alive"); Entity.add_tag(e, "dead")
			Entity.set_custom(e, "Gun", "ammo", 0); Entity.set_custom(e, "Gun", "heat", 9)
		end`,
		mainScene: scene("", "E: 'tags': ['alive'], 'custom': {'Gun': {'ammo': 6}}, 'text': {'text': 'Hi', 'reveal': 60}, 'script': {'path': 's.lua'}"),
	})
	e := r.Named("E")
	fields := fmt.Sprint(r.CustomFields(e))
	r.run(5)
	equal(t, "the text before", r.shownText(e), "Hi")
	r.Restart(e)
	equal(t, "the tags", strings.Join(r.Tags(e), " "), "alive")
	equal(t, "the custom fields", fmt.Sprint(r.CustomFields(e)), fields)
	equal(t, "the text", r.shownText(e), "")
}

func TestAScriptInUTF16HasTheDialogueBox(t *testing.T) {
	script := []byte{0xff, 0xfe}
	for _, c := range []byte(`function on_start(e) Dialogue.say("Hi") end`) {
		script = append(script, c, 0)
	}
	files := fileSet{mainScene: scene("", "E: 'script': {'path': 's.lua'}")}
	w := New(Load(Catalog(), append(files.changes(), project.Change{Path: "assets/s.lua", Data: script})), "main", Options{})
	w.Step(input.State{}, nil)
	equal(t, "the script's problems", w.ScriptProblems().String(), "")
	equal(t, "whether a line shows", w.InDialogue(), true)
}

func TestASceneMayPlaceTheDialogueBox(t *testing.T) {
	r := startGame(t, fileSet{mainScene: "'entities': [{'name': 'Box', 'prefab': 'dialogue'}]"})
	if r.Named("Box/Speaker") == 0 {
		t.Error("the box lacks the built-in prefab's children")
	}
}
