package play_test

import (
	"strings"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

func TestClickingByName(t *testing.T) {
	content := world.Load(world.Catalog(), []project.Change{
		{Path: "assets/prefabs/slot.prefab", Data: []byte(`{"version": 1, "components": {"button": {"sets": "picked"}, "text": {"text": "Slot {item}"}}}`)},
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [
			{"name": "Bag", "components": {"box": {"anchor": "top"}, "layout": {}, "list": {"items": 3, "prefab": "slot"}}},
			{"name": "left", "components": {"box": {"anchor": "left", "size": [9, 9]}, "button": {"sets": "picked", "value": 7}}},
			{"name": "Under", "components": {"box": {"anchor": "center", "size": [9, 9]}, "button": {}}},
			{"name": "Cover", "components": {"box": {"anchor": "center", "size": [20, 20]}, "panel": {}}},
			{"name": "Far", "components": {"transform": {"position": [-50, 0]}}},
			{"name": "Ghost", "components": {"visibility": {"visible": false}}}]}`)},
	})
	for text, want := range map[string]string{
		"1 click slot 3\n1 expect game picked == 2":                  "",
		"1 click left \"Slot 1\"\n1 expect game picked == 1":         "",
		"1 click \"left\"\n1 expect game picked == 7":                "",
		"1 click right slot\n1 expect game picked == null":           "",
		"1 mouse slot 2\n2 tap MouseLeft\n2 expect game picked == 1": "",
		`1 expect slot text == "Slot 0"`:                             "",
		"1 click slot 4":                                             `there is no "slot" number 4: the last is number 3`,
		"1 click Undr":                                               `did you mean "Under"?`,
		"1 click Under":                                              `"Under" cannot be clicked: "Cover" is in the way`,
		"1 click Far":                                                `"Far" is outside the view`,
		"1 click Ghost":                                              `"Ghost" is hidden`,
	} {
		if got := run(content, text, 9).String(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
