package editor

import (
	"bytes"
	"testing"

	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const newFile = "assets/behaviors/mine.behavior"

// startFile makes an empty behavior, and gives the canvas the window.
func (u user) startFile() {
	u.Key("Ctrl+N")
	u.enter("mine")
	u.Key("F4")
}

func (u user) buildChase() {
	u.t.Helper()
	u.startFile()
	u.add("OnTick")
	u.pull("on_tick/port/exec", "MoveToward")
	u.set(node("move_toward/field/speed"), "60")
	u.pull("move_toward/in/target_pos", "GetEntityPosition")
	u.pull("get_entity_position/in/entity", "GetNearestByTag")
	u.set(node("get_nearest_by_tag/param/tag"), "player")
	u.Key("F4")
}

// reopens saves, starts the program again, and finds the same document on the same entity.
func (r *rig) reopens() {
	r.t.Helper()
	r.noProblems()
	built := r.e.files.Bytes(newFile)
	r.Key("Ctrl+S")
	if len(r.e.files.Unsaved()) > 0 {
		r.t.Fatalf("left unsaved: %v", workspace.PathsOf(r.e.files.Unsaved()))
	}
	r.start()
	r.selectEntity("Bug")
	r.Find("Live on Bug")
	if f := r.e.files.Current(); f.Path != newFile || !bytes.Equal(f.Doc.Graph().Format(), built) {
		r.t.Errorf("built\n%s\nand reopened\n%s", built, f.Bytes())
	}
}

func TestBuildAFlowThatChasesThePlayer(t *testing.T) {
	r := newRig(t)
	r.buildChase()
	r.Drag(r.within("#assets", "mine.behavior"), r.onScreen("Bug"))
	r.Step(60)
	if x := r.place("Bug").X; x > 225 || x < 210 {
		t.Errorf("after a second the bug is at %v", x)
	}
	r.reopens()
}

func TestBuildATree(t *testing.T) {
	r := newRig(t)
	r.d.In.Size = geom.V(1920, 1080)
	r.startFile()
	r.add("Selector")
	r.addChild("selector", "Sequence")
	r.addChild("selector", "Sequence")
	for _, leaf := range [][2]string{{"sequence", "SetVelocityY"}, {"sequence", "Hold"}, {"sequence_2", "SetVelocityX"}, {"sequence_2", "Wait"}, {"sequence_2", "Succeed"}, {"sequence_2", "Hold"}} {
		r.addChild(leaf[0], leaf[1])
	}
	r.set(node("set_velocity_y/field/y"), "30")
	r.set(node("set_velocity_x/field/x"), "-60")

	// The first branch takes over once the bug is left of 200.
	r.ClickAt(r.head("sequence"), rawinput.MouseRight)
	r.Click("Add a decorator")
	r.enter("Condition")
	r.set(node("condition/param/abort"), "lower")
	r.pull("condition/in/cond", "Compare")
	r.set(node("compare/param/op"), "Lt")
	r.set(node("compare/field/b"), "200")
	r.pull("compare/in/a", "GetVec2X")
	r.pull("get_vec2_x/in/in", "GetPosition")

	r.ClickAt(r.head("sequence_2"), rawinput.MouseRight)
	r.Click("Add a service")
	r.tidy()
	r.pull("service/port/exec", "Log")
	r.set(node("log/param/label"), "looking")
	if n := len(r.e.files.Current().Doc.Keys()); n < 15 {
		t.Fatalf("only %d nodes", n)
	}

	r.Key("F4")
	r.Drag(r.within("#assets", "mine.behavior"), r.within("#entities", "Bug"))
	r.Step(60)
	if r.place("Bug").Y != 90 || r.logged("looking") < 2 {
		t.Errorf("before the abort: at %v, with %d looks", r.place("Bug"), r.logged("looking"))
	}
	r.Step(30)
	looks := r.logged("looking")
	r.Step(60)
	if r.place("Bug").Y < 120 || r.logged("looking") != looks {
		t.Errorf("after the abort: at %v, with %d more looks", r.place("Bug"), r.logged("looking")-looks)
	}
	r.reopens()
}

func TestBuildAMachine(t *testing.T) {
	r := newRig(t)
	// An event that no file sends would be a warning.
	r.write("assets/behaviors/sender.behavior", `{"version": 1, "nodes": [{"id": "born", "op": "OnSpawn"},
		{"id": "boo", "op": "EmitEvent", "params": {"name": "boo"}}, {"id": "bye", "op": "EmitEvent", "params": {"name": "bye"}}],
		"edges": [{"from": "born", "to": "boo"}, {"from": "boo", "to": "bye"}]}`)
	r.start()
	r.startFile()
	row := func(group, op string) { r.Click(node(group)); r.enter(op) }
	rename := func(key, to string) { r.ClickAt(r.head(key), rawinput.MouseLeft); r.Key("F2"); r.enter(to) }
	r.add("State")
	rename("state", "idle")
	row("idle/add/active", "Hold")
	row("idle/add/exit", "Log")
	r.set(r.ending("/label"), "left idle")

	for _, name := range []string{"startled", "done"} {
		r.Drag(r.At(node("idle/transition")), r.emptySpot())
		r.tidy()
		rename("state", name)
	}
	row("done/add/active", "Hold")
	row("startled/add/active", "Sequence")
	r.DoubleClick(node("sequence"))
	r.addChild("sequence", "SetVelocityY")
	r.set(node("set_velocity_y/field/y"), "30")
	r.addChild("sequence", "Wait")
	r.set(node("wait/field/seconds"), "0.5")
	r.Click("#canvas/crumb/0")
	r.Key("Ctrl+Z", "Ctrl+Shift+Z") // which turn to the page that they change
	r.Find("0.5")
	r.Click("#canvas/crumb/0")
	r.ClickAt(r.head("startled"), rawinput.MouseLeft)
	r.set(r.ending("/when_done"), "return")
	for _, transition := range [][2]string{{"to_state_2", "bye"}, {"to_state", "boo"}} {
		r.Click(node(transition[0]))
		r.set(r.ending("/param/on"), "event")
		r.set(r.ending("/param/event"), transition[1])
	}
	r.Click("Push")

	r.Key("F4")
	r.selectEntity("Bug")
	r.Click("Attach to Bug")
	after := func(event string, frames int, state string, exits int) {
		t.Helper()
		r.e.session.Do(session.Action{Kind: session.SendEvent, Name: event})
		r.Step(frames)
		if got := stateOf(r.world(), r.world().Named("Bug")); got != state || r.logged("left idle") != exits {
			t.Fatalf("after %q it is %s, and Exit ran %d times", event, got, r.logged("left idle"))
		}
	}
	after("boo", 15, "startled", 0)
	r.Find("suspended")
	if r.place("Bug").Y <= 90 {
		t.Error("the hosted tree did not move it")
	}
	after("nothing", 40, "idle", 0)
	after("bye", 10, "done", 1)
	r.reopens()
}

func TestReplacingABehaviorSaysSoAndUndoes(t *testing.T) {
	r := newRig(t)
	r.Drag(r.within("#assets", "drift.behavior"), r.within("#entities", "Player"))
	r.Find("~Player no longer runs behaviors/hero.behavior")
	r.Key("Ctrl+Z")
	if !r.e.runs(r.world().Named("Player"), heroFile) || len(r.e.files.Unsaved()) > 0 {
		t.Error("undo did not give the player its behavior back")
	}
}

func TestWhatIsAddedToANewTreeRuns(t *testing.T) {
	r := newRig(t)
	r.selectEntity("Bug")
	r.runCommand("New tree")
	r.enter("mine")
	r.Click("Attach to Bug")
	r.Drag(r.At(node("sequence/below")), r.At(node("wait")).Add(geom.V(200, 0)))
	r.enter("Log")
	r.set(node("log/param/label"), "mine")
	r.Step(70)
	if r.logged("mine") == 0 {
		t.Error("the new child has not run")
	}
}

func TestAChildPutBeforeARunningOneOffersARestart(t *testing.T) {
	const offer = "The new order waits for hold to end."
	r := newRig(t)
	r.write(heroFile, `{"version": 1, "root": "top", "nodes": [{"id": "top", "op": "Sequence", "children": ["hold", "say"]},
		{"id": "hold", "op": "Hold"}, {"id": "say", "op": "Log", "params": {"label": "first"}}]}`)
	r.start()
	r.ClickAt(r.head("say"), rawinput.MouseLeft)
	r.Key("Alt+Left")
	r.Find(offer)
	r.Click("Restart Player")
	r.Step(2)
	if r.logged("first") != 1 || r.Has(offer) {
		t.Errorf("after the restart it ran %d times", r.logged("first"))
	}
}
