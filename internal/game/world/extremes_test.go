package world

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/digest"
	"pinwheel/internal/game/project"
)

// Processors differ most in what they make of extreme numbers. So these tests log
// the hashes of their games, which .ci/processors compares.

func logHash(t *testing.T, game string, trace []string) {
	t.Helper()
	t.Logf("hash of %s: %016x", game, digest.Text(strings.Join(trace, "\n")))
}

// Byte-wise fuzzing seldom writes a huge number, so this puts some in place of every number there is.
func TestExtremeNumbersInFiles(t *testing.T) {
	files := fuzzed()
	base := Load(Catalog(), files.changes())
	for _, path := range []string{mainScene, "assets/prefabs/p.prefab", "assets/m.tmj", "assets/x.behavior"} {
		data := base.File(path).Data
		for _, place := range regexp.MustCompile(`[ \[](-?[\d.]+)`).FindAllSubmatchIndex(data, -1) {
			for _, extreme := range []string{"1.7e308", "-1.7e308", "1e18", "5e-324", "-1"} {
				edited := slices.Concat(data[:place[2]], []byte(extreme), data[place[3]:])
				w := New(base.With([]project.Change{{Path: path, Data: edited}}), "main", Options{})
				game := fmt.Sprintf("%s with %s at byte %d", path, extreme, place[2])
				logHash(t, game, trace(w, 4))
				wantFinite(t, game, w)
			}
		}
	}
}

func wantFinite(t *testing.T, game string, w *World) {
	t.Helper()
	for _, e := range w.Entities() {
		if !w.Locate(e).Finite() || !w.Velocity(e).Finite() {
			t.Errorf("%s: %s is at %v, moving at %v", game, w.Name(e), w.Locate(e), w.Velocity(e))
		}
	}
}

func TestExtremeNumbersInEveryInput(t *testing.T) {
	const vars = "'vars': {'a': {'type': 'float'}, 'huge': {'type': 'float', 'default': 1e308}}, "
	played := 0
	for _, o := range Catalog().Ops() {
		for _, pin := range o.In {
			if pin.Type != types.Float && pin.Type != types.Vec2 {
				continue
			}
			for _, extreme := range []string{"huge", "-huge", "huge * 10", "huge * 10 - huge * 10", "huge / 1e289", "-0.7"} {
				if pin.Type == types.Vec2 {
					extreme = fmt.Sprintf("vec(%s, 1)", extreme)
				}
				content := Load(Catalog(), fileSet{
					mainScene:           scene("", "E: "+everyPropertysComponent+runs("e"), "Map: 'tilemap': {'path': 'm.tmj'}"),
					"assets/m.tmj":      walls("  #  ", "#####"),
					"assets/e.behavior": vars + graphThatRuns(o, pin.Name, extreme),
				}.changes())
				if content.Problems.HasErrors() {
					break // the op needs more of a game than this
				}
				played++
				w, game := New(content, "main", Options{}), fmt.Sprintf("%s with %s = %s", o.Name, pin.Name, extreme)
				logHash(t, game, trace(w, 3))
				wantFinite(t, game, w)
			}
		}
	}
	if played < 500 {
		t.Errorf("only %d games were played", played)
	}
}

// graphThatRuns runs an op with a formula in one input and examples in the others. It logs what a data op gives.
func graphThatRuns(o *ops.Op, input, formula string) string {
	node := exampleNode(o, map[string]string{input: "{'formula': '" + formula + "'}"})
	if o.Kind != ops.Data || len(o.Out) == 0 {
		return root(node)
	}
	return fmt.Sprintf("'root': 'log', 'nodes': [{'id': 'n0', 'op': %s}, {'id': 'log', 'op': 'Log', 'in': {'label': {'formula': 'text(n0.%s)'}}}]", node, o.Out[0].Name)
}

func TestExtremeNumbersInLua(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene("", "E: 'script': {'path': 'e.lua'}"), "assets/e.lua": `
		local numbers = {0, -0.0, 0.3, -2.5, 7, 123456.789, 1e19, -1e308, 1/0, 0/0}
		local names = {"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "log", "log10",
			"pow", "sqrt", "fmod", "ldexp", "deg", "rad", "floor", "min", "max"}
		function on_update()
			local x = numbers[#state + 1]
			local results = {}
			for _, y in ipairs(numbers) do
				for _, name in ipairs(names) do table.insert(results, math[name](x, y)) end
				for _, v in ipairs({x ^ y, x % y, x * y + x, string.format("%d %x %.3f %g", x, y, x / y, x - y), ("abc"):sub(x, y)}) do table.insert(results, v) end
			end
			table.insert(state, results)
		end`})
	logHash(t, "the script", trace(r.World, 10))
	equal(t, "the script's problems", fmt.Sprint(r.ScriptProblems()), "")
}
