package inspector

import (
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
)

func TestState(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Bug")
	r.node("calm")
	r.sees("SELECTED · STATE", "Running · pass 1", "Succeeded", "Waiting", "fear 1 > 5: false", "Exit is empty, so it takes no update.")
	if r.Has("#inspector/node/calm/param/entry_run/0") {
		t.Error("Run shows for a group with no rows")
	}
	r.Click("Together")
	r.Click("Repeat")
	r.enter("#inspector/node/calm/param/when_done", "finish")
	r.enter("#inspector/node/calm/param/result", "failure")
	r.wrote(behavior, `"active_run": "together"`, `"lifetime": "repeat"`, `"when_done": "finish"`, `"result": "failure"`)

	r.Drag(r.At("walk"), r.At("rest").Add(geom.V(0, 6)))
	r.wrote(behavior, `"active": ["rest", "walk"]`)
	r.Drag(r.At("walk"), r.At("One update, on the way out."))
	r.wrote(behavior, `"active": ["rest"]`, `"exit": ["walk"]`)
	r.Find("Exit runs once, in the next update.")
	r.Drag(r.At("rest"), r.At("The first that holds is taken."))
	r.wrote(behavior, `"active": ["rest"]`)
	r.RightClick("walk")
	r.Click("Move to Entry")
	r.wrote(behavior, `"entry": ["walk"]`)
	r.Click("#inspector/node/calm/entry/0/more")
	r.Click("Delete")
	r.wrote(behavior, `!"walk"`)

	r.enter("#inspector/node/calm/exit/add", "SetVelocityY")
	r.sees("SELECTED · ROW", "SetVelocityY", "1 of 1")
	r.Click("calm")
	r.enter("#inspector/node/calm/transitions/add", "afraid")
	r.sees("SELECTED · TRANSITION", "2 of 2")
	r.Click("Push")
	r.Find("~suspended as it is")
}

func TestRow(t *testing.T) {
	r := newRig(t, sample())
	r.node("rest")
	r.sees("2 of 2", "calm", "In order")
	r.Click("#inspector/node/rest/place/earlier")
	r.Find("1 of 2")
	r.Click("Exit")
	r.wrote(behavior, `"active": ["walk"]`, `"exit": ["rest"]`)
	r.enter("#inspector/node/rest/decorators/add", "Invert")
	r.Find("SELECTED · DECORATOR")
	r.Click("rest")
	r.Click("#inspector/node/rest/services/add")
	r.Find("SELECTED · SERVICE")
}

func TestMachine(t *testing.T) {
	r := newRig(t, sample())
	r.node("brain")
	r.RightClick("afraid")
	r.Click("Start in this state")
	r.Click("#inspector/node/brain/states/add")
	r.Find("SELECTED · STATE")
	if states := r.Doc.Listed("brain", graph.States); len(states) != 3 || states[0] != "afraid" {
		t.Errorf("states are %v", states)
	}
}

func TestInputs(t *testing.T) {
	const x = "#inspector/node/walk/in/x"
	r := newRig(t, sample())
	r.pick("Bug")
	r.node("walk")
	r.Drag(r.At(x), r.At(x).Add(geom.V(40, 0)))
	r.wrote(behavior, `"x": {"value": 100}`)
	r.Doc.Undo()
	if r.Doc.CanUndo() {
		t.Error("a drag took more than one undo step")
	}
	r.enter(x+"/feed", "fear")
	r.enter(x+"/scale", "3")
	r.enter(x+"/offset", "4")
	r.wrote(behavior, `"x": {"var": "fear", "scale": 3, "offset": 4}`)
	r.enter(x+"/feed", "poked")
	r.wrote(behavior, `"x": {"from": "poked"`)
	r.Find("~trigger")
	r.enter(x+"/feed", "plain value")
	r.enter(x, "7")
	r.enter(x+"/feed", "new var")
	r.wrote(behavior, `"x": {"type": "float", "default": 7}`, `"x": {"var": "x"}`)

	r.node("flee")
	r.sees("Why?", "fear 1 > 5: false", "now false")
	r.Click("← scared")
	r.sees("Compare", "now 1", "false")
}

func TestNameNoteWeightAndEdges(t *testing.T) {
	r := newRig(t, sample())
	r.node("left")
	r.enter("#inspector/node/left/place/weight", "3")
	r.Click("Add a note")
	r.Type("why not")
	r.enter("#inspector/node/left/id", "right")
	r.wrote(behavior, `"weight": 3`, `"note": "why not"`, `"children": ["left", "right"]`)
	r.enter("#inspector/node/left/id", "west")
	r.wrote(behavior, `"children": ["west", "right"]`)

	r.node("poked")
	r.Click("#inspector/node/poked/edges/exec/0/later")
	r.Click("#inspector/node/poked/edges/exec/0/cut")
	r.wrote(behavior, `"to": "split"`, `!"to": "jump"`)
	r.node("poked", "jump")
	r.Click("jump")
	r.Find("SetVelocityY")
}

func TestVars(t *testing.T) {
	const speed = "#inspector/vars/var/speed"
	r := newRig(t, sample())
	r.Click("#inspector/vars/add")
	r.Type("speed")
	r.Click("Add the var")
	r.Click(speed + "/value")
	r.enter(speed+"/value", "8")
	r.wrote(behavior, `"speed": {"type": "float", "default": 8}`)
	r.Click(speed)
	r.enter(speed+"/type", "bool")
	r.Click(speed + "/clear")
	r.enter(speed+"/name", "fast")
	r.wrote(behavior, `"fast": {"type": "bool"}`, `!speed`)
	r.Click("#inspector/vars/var/fast/delete")
	r.wrote(behavior, `!fast`)

	r.Click("#inspector/vars/add")
	r.Type("fear")
	r.Key("Enter")
	r.Find("~already")
}

func TestLiveVarIsSavedOnlyWhenKept(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Bug")
	r.enter("#inspector/vars/var/fear/value", "9")
	r.Step(3)
	r.Find("afraid")
	r.Click("#inspector/vars/var/fear")
	r.Click("Unset")
	if unsaved := r.files.Unsaved(); len(unsaved) > 0 || !r.Has("unset") {
		t.Errorf("unsaved: %v", unsaved)
	}
	r.enter("#inspector/vars/var/fear/start", "2")
	r.wrote(scene, `"vars": {"fear": 2}`)
	r.Click("#inspector/vars/var/fear/start/revert")
	r.wrote(scene, `!behavior_graph`)
	r.Click("#inspector/vars/var/fear/value")
	r.enter("#inspector/vars/var/fear/value", "4")
	r.Click("As default")
	r.wrote(behavior, `"fear": {"type": "float", "default": 4}`)
}

// TestEveryOpFits shows a node of each op, and looks for text that was cut short.
func TestEveryOpFits(t *testing.T) {
	r := newRig(t, sample())
	for _, op := range r.Doc.Catalog().Ops() {
		key := r.Doc.Add(op.Name)
		r.node(key)
		for _, pin := range r.Doc.Params(key) {
			if op.Name != "State" {
				r.Find(pin.Name)
			}
		}
		for _, item := range r.Items() {
			if item.Cut {
				t.Errorf("%s: %q is cut", op.Name, item.Text)
			}
		}
		r.Doc.Undo()
	}
}

func TestTheFieldsOfVarsLineUp(t *testing.T) {
	r := newRig(t, sample())
	for _, name := range []string{"a", "shooting_speed"} {
		r.Click("#inspector/vars/add")
		r.Type(name)
		r.Click("Add the var")
	}
	if a, b := r.Find("#inspector/vars/var/a/value"), r.Find("#inspector/vars/var/shooting_speed/value"); a.Min.X != b.Min.X {
		t.Errorf("the fields are at %v and %v", a, b)
	}
}

func TestTheOpenFilesVarsStayInSightUnderAnotherEntity(t *testing.T) {
	r := newRig(t, sample())
	r.In.Size.Y = 400
	r.pick("Rock")
	if at := r.Find("fear"); at.Max.Y > r.In.Size.Y {
		t.Errorf("the var is at %v", at)
	}
}
