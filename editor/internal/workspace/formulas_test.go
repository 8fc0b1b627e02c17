package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/game/project"
)

const (
	caller = "assets/behaviors/caller.behavior"
	callee = "assets/behaviors/callee.behavior"
	sign   = "assets/prefabs/sign.prefab"
)

// newFormulaRig adds a file that is a function, one that calls it, and a game value.
func newFormulaRig(t *testing.T) *rig {
	r := newRig(t)
	r.write(project.SettingsFile, `{"version": 1, "values": {"gold": 1, "lives": 3}}`)
	r.write(callee, `{"version": 1, "vars": {"x": {"type": "float", "role": "input"}, "y": {"type": "float", "role": "output"}, "kin": {"type": "float"}},
		"root": "set", "nodes": [{"id": "set", "op": "SetVar", "params": {"name": "y"}, "in": {"value": {"formula": "x * kin + game.gold"}}}]}`)
	r.write(caller, `{"version": 1, "vars": {"x": {"type": "bool"}, "kin": {"type": "float"}}, "nodes": [{"id": "tick", "op": "OnTick"},
		{"id": "call", "op": "Subtree", "params": {"path": "behaviors/callee.behavior"}, "in": {"x": {"value": 1}}},
		{"id": "add", "op": "AddGameValue", "params": {"name": "gold"}, "in": {"amount": {"from": "call", "out": "y"}}},
		{"id": "log", "op": "Log", "params": {"label": "gold"}, "in": {"value": {"formula": "x ? call.y + self.vars.kin * dt : GetGameValue('gold')"}}}],
		"edges": [{"from": "tick", "to": "call"}, {"from": "call", "to": "add"}, {"from": "add", "to": "log"}]}`)
	r.write(sign, `{"version": 1, "components": {"text": {"text": "{gold} of {lives}"},
		"behavior_graph": {"graph_path": "behaviors/caller.behavior", "overrides": {"call": {"x": 5}}, "vars": {"x": true, "call/y": 2}}}}`)
	r.start()
	r.noProblems()
	return r
}

func (r *rig) undoesAtOnce() {
	r.t.Helper()
	r.noProblems()
	r.Undo()
	if unsaved := r.Unsaved(); len(unsaved) > 0 {
		r.t.Errorf("one undo left %s changed", unsaved[0].Path)
	}
}

func TestRenamingAPinOfASubtree(t *testing.T) {
	r := newFormulaRig(t)
	r.must(r.RenameVar(r.open(callee), "x", "amount"))
	r.has(r.running(caller), `"in": {"amount": {"value": 1}}`, `"x": {"type": "bool"}`, "x ? call.y")
	r.has(r.running(sign), `"call": {"amount": 5}`, `"x": true`)
	r.undoesAtOnce()
	r.must(r.RenameVar(r.open(callee), "y", "the sum"))
	r.has(r.running(caller), `"out": "the sum"`, "call.`the sum` +")
	r.has(r.running(sign), `"call/the sum": 2`)
	r.undoesAtOnce()
	r.must(r.RenameNode(r.open(caller), "call", "work"))
	r.has(r.running(sign), `"work/y": 2`)
	r.undoesAtOnce()
}

func TestRenamingASharedVarRewritesOtherFilesFormulas(t *testing.T) {
	r := newFormulaRig(t)
	for to, reason := range map[string]string{"dt": "would hide the built-in name", "call": "would hide the node"} {
		if err := r.RenameVar(r.open(callee), "kin", to); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("renaming to %q gave %v", to, err)
		}
	}
	r.must(r.RenameVar(r.open(callee), "kin", "clan"))
	r.has(r.running(caller), "self.vars.clan")
	r.has(r.running(callee), "x * clan")
	r.undoesAtOnce()
}

func TestRenamingAGameValue(t *testing.T) {
	r := newFormulaRig(t)
	for _, to := range []string{"lives", " "} {
		if r.RenameGameValue("gold", to) == nil {
			t.Fatalf("it could be renamed to %q", to)
		}
	}
	r.must(r.RenameGameValue("gold", "coins"))
	r.has(r.running(project.SettingsFile), `"coins": 1,`)
	r.has(r.running(callee), "game.coins")
	r.has(r.running(caller), `"name": "coins"`, "GetGameValue('coins')", `"label": "gold"`)
	r.has(r.running(sign), "{coins} of {lives}")
	r.undoesAtOnce()
}

func TestRenamesRewriteComponentsFormulas(t *testing.T) {
	r := newFormulaRig(t)
	r.write(sign, `{"version": 1, "components": {"behavior_graph": {"graph_path": "behaviors/caller.behavior"}}, "children": [
		{"name": "Price", "components": {"text": {"text": "{kin * 2} {gold} {lives} kin"}, "bind": {"visible": "game.gold > parent.kin"}}},
		{"name": "Buy", "components": {"button": {"sets": "gold", "value": "gold - 1"}}}]}`)
	r.start()
	r.must(r.RenameVar(r.open(caller), "kin", "lives"))
	r.has(r.running(sign), "{lives * 2} {gold} {game.lives} kin", "game.gold > parent.lives")
	r.undoesAtOnce()
	r.must(r.RenameGameValue("gold", "kin"))
	r.has(r.running(sign), "{kin * 2} {game.kin} {lives} kin", "game.kin > parent.kin", `"sets": "game.kin", "value": "game.kin - 1"`)
	r.undoesAtOnce()
}

func TestAVarThatATestMentionsStaysShared(t *testing.T) {
	r := newRig(t)
	r.write(caller, `{"version": 1, "vars": {"ticks": {"type": "float"}, "tocks": {"type": "float"}}, "nodes": [{"id": "tick", "op": "OnTick"},
		{"id": "a", "op": "SetVar", "params": {"name": "ticks"}, "in": {"value": {"value": 1}}},
		{"id": "b", "op": "SetVar", "params": {"name": "tocks"}, "in": {"value": {"value": 1}}}],
		"edges": [{"from": "tick", "to": "a"}, {"from": "a", "to": "b"}]}`)
	r.must(os.Mkdir(filepath.Join(r.dir, "tests"), 0o755))
	r.write("tests/a.play", "expect Bug.vars.ticks == 1")
	r.start()
	_, err := r.MakeSubtree(r.open(caller), []string{"a", "b"}, callee)
	r.must(err)
	r.has(r.running(callee), `"ticks": {"type": "float"}`, `"tocks": {"type": "float", "role": "local"}`)
	r.undoesAtOnce()
}
