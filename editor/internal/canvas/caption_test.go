package canvas

import (
	"strings"
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/game/world"
)

func TestEveryOpHasACaptionThatFitsItsPins(t *testing.T) {
	d := doc.Open("test.behavior", []byte(empty), world.Catalog())
	for _, op := range d.Catalog().Ops() {
		if err := op.CheckCaption(); err != nil {
			t.Errorf("%s: %v", op.Name, err)
		}
		if text := Describe(d, d.Add(op.Name)); text == "" || strings.ContainsAny(text, "{}") {
			t.Errorf("a new %s reads %q", op.Name, text)
		}
	}
}

func TestANodeSaysWhatItDoes(t *testing.T) {
	d := doc.Open("test.behavior", []byte(`{"version": 1, "vars": {"hp": {"type": "float"}}, "nodes": [
		{"id": "addgamevalue11", "op": "AddGameValue", "params": {"name": "gold"}, "in": {"amount": {"value": 5}}},
		{"id": "jingle", "op": "PlaySound", "params": {"sound_id": "sounds/coin.wav"}},
		{"id": "n3", "op": "Wait", "in": {"seconds": {"formula": "hp / 2"}}},
		{"id": "set_var", "op": "SetVar", "params": {"name": "hp"}, "in": {"value": {"formula": "hp - 1"}}},
		{"id": "set_var_2", "op": "SetVar"},
		{"id": "damage", "op": "Damage", "in": {"target": {"value": "Boss"}}},
		{"id": "emit_event", "op": "EmitEvent", "params": {"name": "won"}, "in": {"value": {"value": 0}}},
		{"id": "say", "op": "Say", "in": {"text": {"value": "Hi"}}},
		{"id": "chase", "op": "Subtree", "params": {"path": "behaviors/chase.behavior"}},
		{"id": "stop_music", "op": "StopMusic"},
		{"id": "set_health", "op": "SetHealth", "in": {"health": {"var": "hp"}}},
		{"id": "reward", "op": "Sequence", "children": ["addgamevalue11", "jingle", "n3", "say"]},
		{"id": "do", "op": "Do"}], "edges": [{"from": "do", "to": "stop_music"}, {"from": "stop_music", "to": "set_health"}]}`), world.Catalog())
	for key, want := range map[string][2]string{
		"addgamevalue11": {"gold += 5"}, "jingle": {"play coin.wav", "jingle"}, "n3": {"wait (hp / 2) s"},
		"set_var": {"hp = hp - 1"}, "set_var_2": {"? = ?"}, "damage": {"damage Boss by 1"}, "emit_event": {"emit won"},
		"say": {`say "Hi"`}, "chase": {"run chase"}, "do": {"do: stop music; health = hp"},
		"reward": {"reward", "sequence: gold += 5; play coin.wav; wait (hp / 2) s; …"},
	} {
		if text, detail := Headline(d, key); [2]string{text, detail} != want {
			t.Errorf("%s reads %q and %q, not %q", key, text, detail, want)
		}
	}
}

func TestFromAfarANodeStillSaysWhatItDoes(t *testing.T) {
	r := newRig(t, `{"version": 1, "vars": {"hp": {"type": "float"}}, "nodes": [{"id": "attack", "op": "Sequence", "children": ["hold"]},
		{"id": "hold", "op": "Hold"}, {"id": "set_var", "op": "SetVar", "params": {"name": "hp"}, "in": {"value": {"value": 3}}}]}`)
	r.Wheel(r.head("attack"), -8)
	r.Find("attack")
	r.Find("hp = 3")
}
