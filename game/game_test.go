package game_test

import (
	"fmt"
	"log"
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
