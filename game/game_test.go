package game_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pinwheel/behavior"
	"pinwheel/game"
)

func Example() {
	files := fstest.MapFS{
		"scenes/main.scene": {Data: []byte(`{"version": 1, "entities": [
			{"name": "Ship", "components": {"behavior_graph": {"graph_path": "ship.behavior"}}}]}`)},
		"assets/ship.behavior": {Data: []byte(`{"version": 1,
			"nodes": [{"id": "key", "op": "OnKey", "params": {"key": "Space"}}, {"id": "go", "op": "Boost"}],
			"edges": [{"from": "key", "to": "go"}]}`)},
	}
	boost := behavior.Op{Name: "Boost", Run: func(c *behavior.Call) error {
		game.SelfOf(c).SetVelocity(behavior.Vec2{X: 120})
		return nil
	}}
	g, err := game.Start(files, game.Options{Ops: []behavior.Op{boost}, SoftBudget: time.Hour})
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(g.Step("Space"), g.Step()); err != nil {
		log.Fatal(err)
	}
	position, _ := g.Position("Ship")
	metrics := g.Metrics()
	fmt.Println(position, metrics.Files["ship.behavior"].Entities, metrics.OverBudget, len(metrics.Phases))
	// Output: {4 0} 1 0s 5
}

func TestAnOpMovesItselfAndSeesOthersAsThePhaseBegan(t *testing.T) {
	files := fstest.MapFS{
		"scenes/main.scene": {Data: []byte(`{"version": 1, "entities": [
			{"name": "A", "components": {"velocity": {"y": 60}, "behavior_graph": {"graph_path": "a.behavior"}}},
			{"name": "B", "components": {"transform": {"position": [100, 0]}, "behavior_graph": {"graph_path": "a.behavior"}}}]}`)},
		"assets/a.behavior": {Data: []byte(`{"version": 1, "root": "hop", "nodes": [{"id": "hop", "op": "Hop", "in": {"toward": {"value": "A"}}}]}`)},
	}
	var seen []float64
	hop := behavior.Op{Name: "Hop", In: []behavior.Pin{{Name: "toward", Type: behavior.EntityType}}, Run: func(c *behavior.Call) error {
		self := game.SelfOf(c)
		self.SetPosition(behavior.Vec2{X: self.Position().X + 10})
		self.SetRotation(self.Rotation() + 2)
		other, _ := self.PositionOf(c.In("toward").Entity())
		seen = append(seen, other.X, self.Rotation(), self.Velocity().Y)
		return nil
	}}
	g, err := game.Start(files, game.Options{Ops: []behavior.Op{hop}})
	if err != nil {
		t.Fatal(err)
	}
	if err := g.Step(); err != nil || !slices.Equal(seen, []float64{10, 2, 60, 0, 2, 0}) {
		t.Errorf("they saw %v, with %v", seen, err)
	}
	if _, err := game.Start(files, game.Options{}); err == nil || !strings.Contains(err.Error(), `unknown op "Hop"`) {
		t.Errorf("without the op, Start gave %v", err)
	}
}

func TestWhatGoesWrongIsAnError(t *testing.T) {
	want := func(err error, text string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
	_, err := game.Start(nil, game.Options{})
	want(err, "needs files")
	_, err = game.Start(fstest.MapFS{"deeper/scenes/main.scene": {}}, game.Options{})
	want(err, "fs.Sub")

	var g *game.Game
	again := behavior.Op{Name: "my.Again", Run: func(*behavior.Call) error { return g.Step() }}
	g, err = game.Start(fstest.MapFS{
		"scenes/main.scene": {Data: []byte(`{"version": 1, "entities": [
			{"name": "A", "components": {"script": {"path": "a.lua"}, "behavior_graph": {"graph_path": "a.behavior"}}}]}`)},
		"assets/a.lua": {Data: []byte(`function on_update() error("oops") end`)},
		"assets/a.behavior": {Data: []byte(`{"version": 1, "nodes": [{"id": "s", "op": "OnSpawn"}, {"id": "a", "op": "my.Again"}],
			"edges": [{"from": "s", "to": "a"}]}`)},
	}, game.Options{Ops: []behavior.Op{again}})
	if err != nil {
		t.Fatal(err)
	}
	want(g.Step("Spcae"), `did you mean "Space"?`)
	err = g.Step()
	want(err, "Game.Step cannot be called from inside an op")
	want(err, "assets/a.lua:1:1: error: oops")
	if err := g.Step(); err != nil {
		t.Errorf("the next frame gave %v", err)
	}
}

// A program for the first release may have an op with the name of one that was built in later.
func TestAnOpTakesThePlaceOfALaterBuiltInButNotInFormulas(t *testing.T) {
	files := fstest.MapFS{
		"scenes/main.scene": {Data: []byte(`{"version": 1, "entities": [{"name": "A", "components": {"health": {"max": 7}, "behavior_graph": {"graph_path": "a.behavior"}}}]}`)},
		"assets/a.behavior": {Data: []byte(`{"version": 1, "root": "show", "nodes": [{"id": "show", "op": "Show", "in": {"x": {"formula": "self.max_health"}}}]}`)},
	}
	var shown float64
	show := func(c *behavior.Call) error {
		shown = c.In("x").Float()
		return nil
	}
	var own []behavior.Op
	for _, name := range []string{"Show", "GetMaxHealth", "ForEach"} {
		own = append(own, behavior.Op{Name: name, In: []behavior.Pin{{Name: "x"}}, Run: show})
	}
	g, err := game.Start(files, game.Options{Ops: own})
	if err != nil {
		t.Fatal(err)
	}
	if err := g.Step(); err != nil || shown != 7 {
		t.Errorf("it showed %v; %v", shown, err)
	}
	for _, refused := range []behavior.Op{own[0], {Name: "Despawn", Run: show}} {
		_, err := game.Start(files, game.Options{Ops: append(own, refused)})
		if err == nil || !strings.Contains(err.Error(), "already an op named") {
			t.Errorf("another %s gives %v", refused.Name, err)
		}
	}
}
