package editor

import (
	"testing"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const knightFile = "assets/prefabs/knight.prefab"

// writeKnights replaces the main scene with one that has a prefab with children, and a menu.
func (u user) writeKnights() {
	u.write("pinwheel.json", `{"version": 1, "view": [320, 180]}`)
	u.write(knightFile, `{"version": 1, "components": {"sprite": {"frame_size": [16, 24]}},
		"children": [{"name": "Sword", "components": {"transform": {"position": [24, 0]}, "sprite": {"frame_size": [14, 4]}}}]}`)
	u.write(mainScene, `{"version": 1, "entities": [
		{"name": "Knight", "prefab": "knight", "components": {"transform": {"position": [60, 120]}}},
		{"name": "Hat", "components": {"transform": {"position": [60, 90]}, "sprite": {}}},
		{"name": "Crate", "components": {"transform": {"position": [120, 140]}, "sprite": {}, "body": {}}},
		{"name": "Menu", "components": {"box": {"anchor": "center", "size": [64, 48]}, "panel": {}}}]}`)
}

func newKnightRig(t *testing.T) *rig {
	r := newRig(t)
	r.writeKnights()
	r.start()
	r.Click("#gameview/arrange")
	return r
}

// row is the middle of an entity's name in the scene list.
func (u user) row(label string) geom.Vec2 { u.t.Helper(); return u.within("#entities", label) }

func (u user) dragRow(label string, to geom.Vec2) {
	u.t.Helper()
	u.Drag(u.row(label), to)
	u.Step(3)
}

// arrangeTreeAndMenu is run both with and without a window, on the scene of writeKnights.
func (u user) arrangeTreeAndMenu() {
	u.dragRow("Hat", u.row("Knight"))
	u.dragRow("Crate", u.row("Knight")) // refused, since it has a body
	u.dragRow("Menu", u.row("Knight").Sub(geom.V(0, 9)))
	pixel := u.Find("#gameview/picture").W() / 320
	handle := u.At("#gameview/handle/right")
	u.Drag(handle, handle.Add(geom.V(16*pixel, 0)))
	u.Click("#gameview/anchor/top_left")
	u.Step(2)
	u.Key("Ctrl+S")
	u.Step(2)
	u.saved(mainScene, `"entities": [
    {"name": "Menu", "components": {"box": {"anchor": "top_left", "size": [80, 48], "offset": [128, 66]}, "panel": {}}},
    {"name": "Knight", "prefab": "knight", "components": {"transform": {"position": [60, 120]}}, "children": [
      {"name": "Hat", "components": {"transform": {"position": [0, -30]}, "sprite": {}}}
    ]},
    {"name": "Crate",`)
}

func TestTheTreeAndTheHandlesEditTheSceneInSingleSteps(t *testing.T) {
	r := newKnightRig(t)
	r.arrangeTreeAndMenu()
	if got := r.place("Knight/Hat"); got != geom.V(60, 90) {
		t.Errorf("the hat is at %v", got)
	}
	r.Key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	if r.world().Named("Knight/Hat") == 0 {
		t.Error("three steps took the hat off")
	}
	r.Key("Ctrl+Z")
	if r.world().Named("Hat") == 0 {
		t.Error("four steps did not take the hat off")
	}
}

func TestAPrefabsChildIsEditedInTheGameView(t *testing.T) {
	r := newKnightRig(t)
	sword := r.onScreen("Knight/Sword")
	r.Drag(sword, sword.Add(r.e.game.view.ToScreen(geom.V(0, 8)).Sub(r.e.game.view.ToScreen(geom.Vec2{}))))
	r.Key("Ctrl+D", "Shift+Tab")
	r.Step(2)
	r.enter("Bar")
	r.Step(3)
	r.Key("Ctrl+S")
	r.saved(mainScene, `{"name": "Sword", "components": {"transform": {"position": [24, 8]}}}`, `{"name": "Sword 2"`, `{"name": "Bar", "components": {"bar": {}}}`)

	r.ClickAt(r.row("Knight"), rawinput.MouseLeft)
	r.runCommand("Apply its changes")
	r.Step(3)
	r.Key("Ctrl+S")
	r.saved(mainScene, "!Sword")
	r.saved(knightFile, `"position": [24, 8]`, `{"name": "Bar"`)

	r.runCommand("Edit its prefab")
	r.Step(3)
	r.Click(r.ending("children/1"))
	r.Click(r.ending("/name"))
	r.Key("Ctrl+A")
	r.enter("Shield")
	r.Step(2)
	if r.world().Named("Knight/Shield/Bar") == 0 {
		t.Errorf("the child was not renamed in\n%s", r.e.files.Bytes(knightFile))
	}
}

func TestAnEntityKeepsItsPlaceInAndOutOfABox(t *testing.T) {
	r := newKnightRig(t)
	r.Click("#gameview/add")
	r.enter("Button")
	r.Step(3)
	bounds := func(name string) geom.Rect { return r.world().Bounds(r.world().Named(name)) }
	before := bounds("Button")
	r.dragRow("Button", r.row("Menu"))
	if got := bounds("Menu/Button"); got != before {
		t.Errorf("in the menu it covers %v, not %v", got, before)
	}
	r.dragRow("Button", r.row("Button").Add(geom.V(0, 50)))
	if got := bounds("Button"); got != before {
		t.Errorf("out of the menu it covers %v, not %v", got, before)
	}
}
