package world

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pinwheel/internal/game/input"
)

// The crowd is large enough for cores to share the search for contacts and for the nearest of a tag.
func TestCoresChangeNothingInACrowdThatCollides(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var entities []string
	for i := range 9000 {
		shape := [...]string{"'size': [8, 8]", "'radius': 5", "'size': [6, 12], 'layers': [2], 'mask': [2]"}[random.IntN(3)]
		if i%500 == 0 {
			shape = "'size': [90, 60]"
		}
		entities = append(entities, fmt.Sprintf("E%d: %s, 'tags': ['bug'], 'collider': {%s}%s", i, at(2000*random.Float64(), 2000*random.Float64()), shape, runs("bug")))
	}
	content := startGame(t, fileSet{
		mainScene: scene("", entities...),
		"assets/bug.behavior": `'nodes': [{'id': 'tick', 'op': 'OnTick'},
			{'id': 'other', 'op': 'GetNearestByTag', 'params': {'tag': 'bug', 'exclude_self': true}},
			{'id': 'where', 'op': 'GetEntityPosition', 'in': {'entity': {'from': 'other'}}},
			{'id': 'chase', 'op': 'MoveToward', 'in': {'target_pos': {'from': 'where'}, 'speed': {'value': 60}}},
			{'id': 'part', 'op': 'OnCollision', 'params': {'phase': 'exit'}}, {'id': 'go', 'op': 'Despawn'}],
			'edges': [{'from': 'tick', 'to': 'chase'}, {'from': 'part', 'to': 'go'}]`,
	}).content
	one, two := New(content, "main", Options{Cores: 1}), New(content, "main", Options{Cores: 2})
	for frame := range 8 {
		one.Step(input.State{}, nil)
		two.Step(input.State{}, nil)
		if one.Hash() != two.Hash() {
			t.Fatalf("two cores differ from one in frame %d", frame)
		}
	}
	if len(one.contacts) == 0 || len(one.Entities()) == len(entities) {
		t.Errorf("there are %d contacts, and %d entities are left", len(one.contacts), len(one.Entities()))
	}
}
