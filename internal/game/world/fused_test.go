package world

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// A watched entity runs each node by itself, so it is the reference for the fused code.
func TestFusedPairsGiveTheBitsOfTheirNodes(t *testing.T) {
	for _, limit := range []float64{-1, 0, 0.1, 5, 200, math.Sqrt(2), 1e200} {
		var entities []string
		for _, x := range []float64{0, 1, limit, math.Nextafter(limit, -2), math.Nextafter(limit, 1e300), limit * 0.6, limit / math.Sqrt(2)} {
			for _, y := range []float64{0, 1, x, limit * 0.8, limit * 1e-8, limit * 2e-8} {
				entities = append(entities, fmt.Sprintf("e%d: %s%s", len(entities), at(x, y), runs("e")))
			}
		}
		for _, operator := range []string{"Lt", "Le", "Gt", "Ge", "Eq"} {
			files := fileSet{mainScene: scene("", slices.Clone(entities)...), "assets/e.behavior": flow("'vars': {'near': {'type': 'bool'}}, ",
				"'OnTick'", "*'GetPosition'", "*'Length', 'in': {'in': {'from': 'n1'}}",
				fmt.Sprintf("*'Compare', 'params': {'op': '%s'}, 'in': {'a': {'from': 'n2'}, 'b': {'value': %v}}", operator, limit),
				"'SetVar', 'params': {'name': 'near'}, 'in': {'value': {'from': 'n3'}}",
				"*'Normalize', 'in': {'in': {'from': 'n1'}}", "*'ScaleVec2', 'in': {'v': {'from': 'n5'}, 's': {'value': 0.7}}",
				"'SetVelocity', 'in': {'vel': {'from': 'n6'}}")}
			fused, watched := startGame(t, files), startGame(t, files)
			code := fused.content.Program("e.behavior").Disassemble()
			equal(t, "the vector ops are fused", strings.Contains(code, "fused as scaled unit"), true)
			equal(t, "the comparison is fused", strings.Contains(code, "fused as range test"), operator != "Eq")
			watched.debugger.WatchAll()
			if !slices.Equal(trace(fused.World, 1), trace(watched.World, 1)) {
				t.Errorf("%s %v gives another result when it is watched", operator, limit)
			}
		}
	}
}
