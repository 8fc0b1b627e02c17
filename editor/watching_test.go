package editor

import (
	"testing"

	"pinwheel/internal/rawinput"
)

// runAsHero starts afresh with the player running a behavior.
func (r *rig) runAsHero(text string) {
	r.write(heroFile, text)
	r.start()
	r.Step(5)
}

const twoStates = `{"version": 1, "root": "m", "nodes": [{"id": "m", "op": "StateMachine", "states": ["a", "b"]},
	{"id": "a", "op": "State", "transitions": ["go"]}, {"id": "go", "op": "Transition", "params": {"to": "b"}},
	{"id": "b", "op": "State", "active": ["done"]}, {"id": "done", "op": "Succeed"}]}`

func TestARowAddedToFinishedWorkOffersARestart(t *testing.T) {
	const offer = "The Active of b has already run."
	r := newRig(t)
	r.runAsHero(twoStates)
	r.Click(node("b/add/active"))
	r.enter("Hold")
	r.Find(offer)
	r.Key("Ctrl+Z")
	if r.Has(offer) {
		t.Error("the offer outlasts the edit")
	}
	r.Click(node("done"))
	r.Key("F2")
	r.enter("over")
	if r.Has(offer) || !r.Has(node("over")) {
		t.Error("a rename changes nothing that has run")
	}
}

func TestAnEditToATakenTransitionOffersARestart(t *testing.T) {
	r := newRig(t)
	r.runAsHero(twoStates)
	r.Click(node("go"))
	r.Click("Push")
	r.Find("That transition has already been taken.")
}

func TestAnEditToAFinishedMachineOffersARestart(t *testing.T) {
	r := newRig(t)
	r.runAsHero(`{"version": 1, "root": "m", "nodes": [{"id": "m", "op": "StateMachine", "states": ["a"]},
		{"id": "a", "op": "State", "params": {"when_done": "finish"}}]}`)
	r.Click(node("a/add/active"))
	r.enter("Hold")
	r.Find("The machine has finished.")
}

func TestASubtreesFileHasABreadcrumbBack(t *testing.T) {
	const inner = "assets/behaviors/inner.behavior"
	r := newRig(t)
	r.write(inner, `{"version": 1, "root": "stay", "nodes": [{"id": "stay", "op": "Hold"}]}`)
	r.runAsHero(`{"version": 1, "root": "sub", "nodes": [{"id": "sub", "op": "Subtree", "params": {"path": "behaviors/inner.behavior"}}]}`)
	r.runCommand("inner.behavior")
	r.ClickAt(r.within("#canvas", "hero.behavior"), rawinput.MouseLeft)
	r.Find(node("sub"))

	r.e.session.Select(0)
	r.ClickAt(r.head("sub"), rawinput.MouseLeft)
	r.Key("Enter")
	r.Find(node("stay"))
	r.Key("Escape")
	r.Find(node("sub"))
}

func TestTheCanvasSaysThatAValueIsOverridden(t *testing.T) {
	r := newRig(t)
	r.selectEntity("Drifter")
	r.d.Move(r.At(node("move/field/y")))
	r.Find("This entity overrides it with 0.")
}

func TestAPausedEntityIsNotCalledLive(t *testing.T) {
	r := newRig(t)
	r.Key("F7")
	r.Find("~Player is paused")
}

func TestWhyOwnsUpToATestThatNobodyWatched(t *testing.T) {
	r := newRig(t)
	r.write(driftFile, `{"version": 1, "vars": {"hit": {"type": "bool", "default": false}}, "root": "top", "nodes": [
		{"id": "top", "op": "Selector", "children": ["reel", "idle"]}, {"id": "idle", "op": "Hold"},
		{"id": "reel", "op": "Hold", "decorators": ["if_hit"]}, {"id": "if_hit", "op": "Condition", "in": {"cond": {"var": "hit"}}}]}`)
	r.write(mainScene, `{"version": 1, "entities": [{"name": "Drifter", "prefab": "drifter"}]}`)
	r.start()
	r.Step(100)
	r.selectEntity("Drifter")
	r.ClickAt(r.head("if_hit"), rawinput.MouseLeft)
	r.Find("~It was false")
}

func TestNoRestartIsOfferedForAnEditThatDoesNotCompile(t *testing.T) {
	r := newRig(t)
	r.runAsHero(twoStates)
	r.Click(node("b/add/active"))
	r.enter("SetVar")
	r.Find("~Has errors")
	if r.Has("Restart Player") {
		t.Error("it would restart the last good version")
	}
}

func TestABehaviorThatHasNeverCompiledSaysSo(t *testing.T) {
	r := newRigWith(t, map[string]string{heroFile: `{"version": 1, "root": "missing"}`})
	r.e.session.Select(r.world().Named("Player"))
	r.e.files.Open(heroFile)
	r.Step(2)
	r.Find("~cannot run yet")
	if r.Has("Attach to Player") {
		t.Error("it offers to attach what is attached")
	}
}
