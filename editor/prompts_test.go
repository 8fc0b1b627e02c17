package editor

import (
	"os"
	"path/filepath"
	"testing"

	"pinwheel/internal/rawinput"
)

func TestAMachineIsBuiltByTyping(t *testing.T) {
	r := newRig(t)
	r.startFile()
	r.ClickAt(r.emptySpot(), rawinput.MouseRight)
	r.enter("State")
	r.enter("idle")
	r.set(node("idle/add/entry"), "AddGameValue")
	r.enter("gold")
	r.enter("5")
	r.Find("gold += 5")
	r.set(node("idle/add/active"), "Wait")
	r.Key("Enter")
	if r.e.u.KeyboardBusy() || !r.Has("wait 1 s") {
		t.Fatalf("Enter did not keep the value: %v", r.Items())
	}

	r.Drag(r.At(node("idle/transition")), r.emptySpot())
	r.enter("idle")
	r.Find(`~There is already a node named "idle"`)
	r.enter("alert")
	r.Find("when an event comes")
	r.enter("event")
	r.enter("noise")
	r.tidy()
	r.Drag(r.At(node("alert/transition")), r.head("idle"))
	r.Key("Enter")
	r.enter("age > 2")
	r.Key("Ctrl+S")
	r.saved(newFile, `"id": "to_alert", "op": "Transition", "params": {"to": "alert", "on": "event", "event": "noise"}`,
		`"params": {"to": "idle"}, "in": {"cond": {"formula": "age > 2"}}`)

	r.Key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	r.Find(node("alert"))
	r.Key("Ctrl+Z")
	if d := r.e.files.Current().Doc; d.Node("alert") != nil || d.Node("state") != nil {
		t.Errorf("making and naming a state took two steps:\n%s", d.Bytes())
	}
}

func TestDialogueTakesSeveralLines(t *testing.T) {
	r := newRig(t)
	r.startFile()
	r.ClickAt(r.emptySpot(), rawinput.MouseRight)
	r.enter("Say")
	r.Type("Halt!")
	r.Key("Shift+Enter")
	r.enter("Who goes there?")
	r.Key("Ctrl+S")
	r.saved(newFile, `"text": {"value": "Halt!\nWho goes there?"}`)
	r.within(node("say/field/text"), "Who goes there?")
	r.within(r.ending("/in/text"), "Who goes there?")
}

func TestAPickerOfFilesMakesOne(t *testing.T) {
	r := newRig(t)
	r.selectEntity("Bug")
	r.Click("Attach a behavior")
	r.Click("New…")
	r.enter("mine")
	r.Step(3)
	r.Find("Live on Bug")

	r.Key("Tab")
	r.enter("State")
	r.enter("idle")
	r.set(node("idle/add/entry"), "ChangeScene")
	r.Click("New…")
	r.Key("Escape")
	r.Step(3)
	r.Find("go to ?")
	r.Key("Delete")
	r.set(node("idle/add/exit"), "ChangeScene")
	r.Click("New…")
	r.enter("cellar")
	r.Step(3)
	r.Find("go to cellar")

	sound := filepath.Join(t.TempDir(), "ding.wav")
	data, err := os.ReadFile("../assets/sounds/coin.wav")
	r.must(err)
	r.must(os.WriteFile(sound, data, 0o666))
	r.set(node("idle/add/exit"), "PlaySound")
	r.Click("Import…")
	r.enter(sound)
	r.Step(3)
	r.Find("play ding.wav")

	// The scene lists the sound, for as long as the behavior has it.
	r.Key("Ctrl+Shift+S")
	r.saved(mainScene, `"audio_refs"`, `"sounds/ding.wav"`)
	if unlisted := r.e.session.Content().UnlistedSounds(); len(unlisted) > 0 {
		t.Errorf("the scene lacks %v", unlisted)
	}
	r.Key("Ctrl+Z", "Ctrl+Shift+S")
	r.saved(mainScene, "!ding.wav")
}

func TestANewTransitionIsNotTakenWhileItIsMade(t *testing.T) {
	r := newRigWith(t, map[string]string{heroFile: `{"version": 1, "root": "machine", "nodes": [
		{"id": "machine", "op": "StateMachine", "states": ["idle", "hurt"]}, {"id": "idle", "op": "State"},
		{"id": "hurt", "op": "State", "entry": ["say"]}, {"id": "say", "op": "Log", "params": {"label": "hurt"}}]}`})
	r.noProblems()
	r.tidy()
	r.Drag(r.At(node("idle/transition")), r.head("hurt"))
	r.Step(5)
	r.Key("Enter")
	r.Type("true")
	r.Step(5)
	r.enter(" and age < 0")
	r.Step(5)
	if r.logged("hurt") != 0 {
		t.Error("the entity took the transition before it had its condition")
	}
	r.Drag(r.At(node("idle/transition")), r.head("hurt"))
	r.Key("Escape")
	r.Step(5)
	if r.logged("hurt") != 1 {
		t.Error("a transition that was left as it is did not reach the game")
	}
}

func TestANewMenuHasTheKeyboard(t *testing.T) {
	r := newRig(t)
	r.runCommand("Add an entity")
	r.enter("Menu")
	r.runCommand("Add a child to it")
	r.enter("Button")
	r.e.setPlaying(true)
	r.Step(3)
	if focus := r.world().Focus(); focus == 0 || focus != r.world().Named("Menu/Button") {
		t.Errorf("the focus is on %v", focus)
	}
}

func TestANewMapImportsItsTiles(t *testing.T) {
	r, art := newRig(t), t.TempDir()
	r.must(os.CopyFS(art, ghostSheet(magenta())))
	r.runCommand("Add a tile map")
	r.Click("#gameview/question/image")
	r.Click("Import…")
	r.Step(2)
	r.Key("Escape")
	r.Step(3)
	r.Click("#gameview/question/image")
	r.Click("Import…")
	r.Step(2)
	r.enter(filepath.Join(art, "ghost.png"))
	r.Step(3)
	r.Click("Add it")
	r.Key("Ctrl+Shift+S")
	r.saved("assets/maps/main.tmj", "ghost.png")
}
