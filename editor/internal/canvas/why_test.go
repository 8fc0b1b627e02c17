package canvas

import (
	"strings"
	"testing"
)

func TestWhyReadsWellThroughNodes(t *testing.T) {
	const data = `{"id": "is_set_2", "op": "IsSet", "params": {"name": "hp"}},
		{"id": "not", "op": "Not", "in": {"in": {"from": "is_set_2"}}},
		{"id": "low", "op": "Compare", "params": {"op": "Lt"}, "in": {"a": {"var": "hp", "scale": -1}, "b": {"from": "half"}}},
		{"id": "both", "op": "BoolOp", "params": {"op": "And"}, "in": {"a": {"var": "angry"}, "b": {"from": "low"}}},
		{"id": "neither", "op": "BoolOp", "params": {"op": "And"}, "in": {"a": {"from": "low"}, "b": {"from": "not"}}},
		{"id": "tick"`
	for from, want := range map[string]string{
		"not":     "not IsSet(hp): false",
		"low":     "hp (-8) < half 4: true",
		"both":    "angry and (hp (-8) < half 4): true",
		"neither": "not IsSet(hp): false",
	} {
		r := newRig(t, strings.NewReplacer(`{"formula": "?"}`, `{"from": "`+from+`"}`, `{"id": "tick"`, data).Replace(withCondition("?")))
		r.play(2)
		if got := r.c.live.why(r.c.diagram.nodes["if"]); got != want {
			t.Errorf("from %s: got %q, want %q", from, got, want)
		}
	}
}
