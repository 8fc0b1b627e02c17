package templates

import (
	"encoding/json"
	"path"
	"testing"
)

// These templates show that a whole game takes few nodes and no script.
func TestWholeGamesStayWithinTheirNodeBudgets(t *testing.T) {
	for name, budget := range map[string]int{"defense": 80, "rpg": 180} {
		files, err := Files(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		nodes := 0
		for file, data := range files {
			switch path.Ext(file) {
			case ".lua":
				t.Errorf("%s has the script %s", name, file)
			case ".behavior":
				var behavior struct{ Nodes []json.RawMessage }
				if err := json.Unmarshal(data, &behavior); err != nil {
					t.Fatalf("%s: %v", file, err)
				}
				nodes += len(behavior.Nodes)
			}
		}
		t.Logf("%s has %d nodes", name, nodes)
		if nodes == 0 || nodes > budget {
			t.Errorf("%s has %d nodes, want 1 to %d", name, nodes, budget)
		}
	}
}
