package editor

import (
	"os"
	"testing"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

// writeWalker makes the playground's drifter walk, at the speed that a binding gives.
func (u user) writeWalker(x string) {
	u.write(driftFile, `{"version": 1, "vars": {"pace": {"type": "float", "default": 1}}, "nodes": [
		{"id": "tick", "op": "OnTick"}, {"id": "move", "op": "SetVelocityY", "in": {"y": {"value": 0}}}, {"id": "walk", "op": "SetVelocityX", "in": {"x": `+x+`}}],
		"edges": [{"from": "tick", "to": "move"}, {"from": "move", "to": "walk"}]}`)
}

func TestAFormulaInTheWindow(t *testing.T) {
	program := wintest.NewProgram("pinwheel")
	defer program.Close()
	u := user{t: t, dir: t.TempDir()}
	u.must(os.CopyFS(u.dir, playground()))
	u.writeWalker(`{"value": 0}`)
	cache := t.TempDir()
	w := program.Start(t, wintest.Options{Args: []string{"play", u.dir, "--edit"}, Env: []string{"XDG_CACHE_HOME=" + cache, "LocalAppData=" + cache}})
	u.device = w
	u.selectEntity("Drifter")
	u.Key("F4")

	u.Click(node("walk/field/x"))
	u.Type("=pa")
	u.Find("A var of this behavior.")
	u.Key("Tab")
	u.Type(" * 30 * sign(nearest('pl")
	u.Key("Enter")
	u.Type(").pos")
	u.Key("Enter")
	u.Type(".x - 1000)")
	u.Step(30)
	if x := u.liveX(); x > 135 {
		t.Errorf("before Enter, the drifter has only come to %v", x)
	}
	u.Key("Enter", "F")

	w.Move(u.within(node("walk/field/x"), "position"))
	u.Find("is 40, 90")
	u.Key("Ctrl+S")
	u.saved(driftFile, `"x": {"formula": "pace * 30 * sign(nearest('player').position.x - 1000)"}`)
	u.Key("Ctrl+Z", "Ctrl+S")
	u.saved(driftFile, `"x": {"value": 0}`)
}

func TestAFormulaInThePast(t *testing.T) {
	r := newRig(t)
	r.writeWalker(`{"formula": "floor(age) + 10"}`)
	r.start()
	r.Step(200) // unwatched
	r.selectEntity("Drifter")
	r.Step(5)
	r.d.Move(r.within(node("walk/field/x"), "floor"))
	r.Find("is 3")

	r.Click("2 s")
	r.Step(5)
	r.d.Move(r.within(node("walk/field/x"), "floor"))
	r.Find("is 1")

	number := r.within(node("walk/field/x"), "10")
	r.Drag(number, number.Add(geom.V(100, 0)))
	r.Step(5)
	r.d.Move(r.within(node("walk/field/x"), "floor"))
	r.Find("is 1")
	r.within(node("walk"), "21") // with the change
	played, predicted := r.e.session.Track(), r.e.session.Prediction()
	if from, to := played[len(played)-1], predicted[min(120, len(predicted)-1)]; to.At.X < from.At.X+15 {
		t.Errorf("it came to %v, and with the change comes to %v", from, to)
	}
}

func TestTheDebugTabSaysWhereAFlowWaits(t *testing.T) {
	r := newRig(t)
	r.write(driftFile, `{"version": 1, "vars": {"pace": {"type": "float"}}, "nodes": [{"id": "born", "op": "OnSpawn"},
		{"id": "rest", "op": "Wait", "in": {"seconds": {"value": 9}}}, {"id": "move", "op": "SetVelocityY", "in": {"y": {"value": 0}}}],
		"edges": [{"from": "born", "to": "rest"}, {"from": "rest", "to": "move"}]}`)
	r.start()
	r.selectEntity("Drifter")
	r.ClickAt(r.within("#bottom/tabs/4", "Debug"), rawinput.MouseLeft)
	r.Find("~born at rest, for 0.")
}
