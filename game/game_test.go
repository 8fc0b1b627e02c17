package game_test

import (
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
	g.Step("Space")
	g.Step()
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
	if g.Step(); !slices.Equal(seen, []float64{10, 2, 60, 0, 2, 0}) {
		t.Errorf("they saw %v", seen)
	}
	if _, err := game.Start(files, game.Options{}); err == nil || !strings.Contains(err.Error(), `unknown op "Hop"`) {
		t.Errorf("without the op, Start gave %v", err)
	}
}
