package play_test

import (
	"strings"
	"testing"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

func shop() *project.Content {
	const item = `"{name: string, price: float}"`
	return world.Load(world.Catalog(), []project.Change{
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [{"name": "E", "components": {"behavior_graph": {"graph_path": "e.behavior"}}}]}`)},
		{Path: "assets/e.behavior", Data: []byte(`{"version": 1, "vars": {"item": {"type": ` + item + `}, "number": {"type": "float"}}, "nodes": [
			{"id": "sold", "op": "OnEvent", "params": {"name": "sold", "type": ` + item + `}},
			{"id": "keep", "op": "AppendGameValue", "params": {"name": "sales"}, "in": {"value": {"formula": "sold.value"}}},
			{"id": "count", "op": "OnEvent", "params": {"name": "count"}},
			{"id": "set", "op": "SetVar", "params": {"name": "number"}, "in": {"value": {"formula": "count.value + 0"}}}],
			"edges": [{"from": "sold", "to": "keep"}, {"from": "count", "to": "set"}]}`)},
	})
}

func TestListsAndRecordsInPlayFiles(t *testing.T) {
	for text, want := range map[string]string{
		`1 set E item {"price": 2, "name": "a } # b"}; 1 expect E var item == {"price": 2.1, "name": "a } # b"} ~0.2`: "",
		`1 event sold {"name": "key", "extra": [1]}; 1 expect game sales == [{"name": "key", "price": 0}]`:            "",
		`1 event count {"value": 3}; 1 expect E var number == 3; 2 event count "4"; 2 expect E var number == 4`:       "",
		`1 set E item {"price": 2}; 1 expect E var item == {"price": 2}`:                                              `got {"name": "", "price": 2}`,
		`1 expect E var number != {x}`:           "",
		`1 expect E var item == {"price"}`:       "is not a value",
		`1 set E item {"prize": 2}`:              `did you mean "price"?`,
		`1 event sold {"name": }`:                "is not a value",
		`1 expect E node set//value/1 == failed`: "has no node",
	} {
		got := run(shop(), strings.ReplaceAll(text, ";", "\n"), play.MaxFrame).String()
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestARecordingHasListsAndRecords(t *testing.T) {
	s := session.New(shop(), "main", session.Options{})
	json, _ := source.ParseJSON("", []byte(`{"name": "key", "price": 3}`))
	s.Do(session.Action{Kind: session.SetVar, Entity: s.World().Named("E"), Name: "item", Value: types.Infer(json)})
	s.Do(session.Action{Kind: session.SendEvent, Name: "sold", Value: types.Infer(json)})
	s.Step(input.State{})
	text := record(t, s, true)
	for _, want := range []string{"set E item " + json.String(), "event sold " + json.String(), "sales == [" + json.String() + "]"} {
		if !strings.Contains(text, want) {
			t.Errorf("the recording lacks %s:\n%s", want, text)
		}
	}
}
