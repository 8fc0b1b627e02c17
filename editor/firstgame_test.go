package editor

import (
	"testing"

	"pinwheel/internal/rawinput"
)

const scoredSettings = `{"version": 1, "view": [320, 180], "values": {"stars": 0}}`

func TestARestartedGameIsRecordedFromItsStart(t *testing.T) {
	r := newRigWith(t, map[string]string{"pinwheel.json": scoredSettings})
	r.hold("Right", 60)
	r.set("#entities/scene", "other")
	r.Key("Ctrl+Shift+F5")
	if w := r.world(); w.SceneName() != "other" || w.Frame() > 5 {
		t.Fatalf("a restart in this scene led to frame %d of %s", w.Frame(), w.SceneName())
	}
	r.Key("Ctrl+F5")
	r.hold("Down", 30)
	r.Click("Save as a test")
	r.await("#timeline/name")
	r.enter("fresh")
	r.await("Saved tests/fresh.play")
	r.saved("tests/fresh.play", "scene main\n", "press ArrowDown", "!ArrowRight", "!other", "expect Player position == [40, 120]")
}

func TestATestIsRenamedAndDeletedFromItsRow(t *testing.T) {
	const text = "5 expect faults == 0\n"
	r := newRigWith(t, map[string]string{"tests/old.play": text, "tests/taken.play": text})
	r.Key("F10")
	r.await("2 tests passed.")
	r.rightClick("tests/old.play")
	r.Click("Rename file…")
	r.Type("taken")
	r.Step(1)
	r.Find("There is already a file named taken.play.")
	r.Key("Ctrl+A")
	r.enter("new")
	r.Step(2)
	r.saved("tests/new.play", text)

	r.Click("#tests/tests/new.play/more")
	r.Click("Delete file…")
	r.Key("Enter")
	r.Step(2)
	if r.Has("tests/new.play") || r.Has("tests/old.play") || r.disk("tests/new.play")+r.disk("tests/old.play") != "" {
		t.Fatalf("the test is still there: %v", r.Items())
	}
	r.Key("Ctrl+Z")
	r.Step(2)
	r.Find("tests/new.play")
	r.saved("tests/new.play", text)
}

func TestButtonsJoinTheSelectedMenu(t *testing.T) {
	r := newRig(t)
	r.set("#entities/scene", "New…")
	r.Step(1)
	r.enter("title")
	r.Step(2)
	for _, part := range []string{"Menu", "Label", "Button", "Panel"} {
		r.choose("Scene", "Add an entity")
		r.enter(part)
		r.Step(2)
	}
	for _, name := range []string{"Menu/Label", "Menu/Button", "Panel"} {
		if w := r.world(); w.SceneName() != "title" || w.Named(name) == 0 {
			t.Errorf("the scene %s has no %s:\n%s", w.SceneName(), name, r.e.files.Bytes("scenes/title.scene"))
		}
	}
}

func TestThePaletteKnowsOtherWordsAndGameValues(t *testing.T) {
	r := newRigWith(t, map[string]string{"pinwheel.json": scoredSettings})
	for typed, want := range map[string]string{
		"destroy": `"op": "Despawn"`, "touch": `"op": "OnCollision"`, "create": `"op": "SpawnEntity"`,
		"add stars": `"op": "AddGameValue", "params": {"name": "stars"}`,
	} {
		r.add(typed)
		r.Key("Ctrl+S")
		r.saved(heroFile, want)
	}
}

func TestANewColliderFitsTheSprite(t *testing.T) {
	r := newRigWith(t, map[string]string{mainScene: `{"version": 1, "entities": [
		{"name": "Paddle", "components": {"transform": {"position": [40, 90]}, "sprite": {"frame_size": [48, 8], "offset": [0, 3]}}}]}`})
	r.selectEntity("Paddle")
	r.set(r.ending("/add"), "collider")
	r.Key("Ctrl+S")
	r.saved(mainScene, `"collider": {"size": [48, 8], "offset": [0, 3]}`)
}

func TestDetailsThatOpenBelowTheEdgeAreScrolledTo(t *testing.T) {
	r := newRigWith(t, map[string]string{"pinwheel.json": scoredSettings})
	r.choose("Project", "Project settings")
	r.Click("stars")
	r.Step(3)
	if last, edge := r.Find("Live value"), r.Find("As text"); last.Max.Y > edge.Min.Y {
		t.Errorf("the details end at %v, under the page's edge at %v", last, edge)
	}
}

func TestASearchShowsCaptionsAndARenameOpensWithNoError(t *testing.T) {
	r := newRigOn(t, "internal/refs/testdata")
	r.Key("Ctrl+Shift+F")
	r.Type("gold")
	r.Step(1)
	r.within("#find/column/1", "~gold += ")
	r.ClickAt(r.within("#find/column/0", "game value"), rawinput.MouseLeft)
	r.Click("#find/action/Rename…")
	r.Step(1)
	if r.Has("Type another name.") || !r.Has("#dialog/field") {
		t.Errorf("the dialog opened with %v", r.Items())
	}
}

func TestAClickThatChangesTheSceneSelectsNothingThere(t *testing.T) {
	r := newRigWith(t, map[string]string{
		"scenes/other.scene": `{"version": 1, "entities": [{"name": "Rock", "components": {"transform": {"position": [280, 90]}, "sprite": {}}}]}`,
	})
	r.d.Move(r.onScreen("Bug"))
	r.Step(1)
	r.d.Down(rawinput.MouseLeft)
	r.e.goToScene("other")
	r.Step(1)
	r.d.Up(rawinput.MouseLeft)
	if w := r.world(); r.e.session.Selected() != 0 {
		t.Errorf("in %s, the click selected %s", w.SceneName(), w.Name(r.e.session.Selected()))
	}
}

func TestTheGameDoesNotSeeTheCtrlOfAShortcut(t *testing.T) {
	r := newRig(t)
	r.d.In.Mods, r.d.In.Keys = rawinput.Ctrl, []rawinput.KeyPress{rawinput.ParseChord("Ctrl+F5")}
	r.Step(2)
	if r.e.control().Keyboard {
		t.Error("the game has the keyboard while Ctrl is still down")
	}
	r.d.In.Mods = 0
	r.Step(1)
	if !r.e.control().Keyboard {
		t.Error("the game does not get the keyboard back")
	}
}
