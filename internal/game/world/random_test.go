package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
)

// A generator writes random behaviors from the catalog's own declarations, so every op gets a turn.
type generator struct {
	*rand.Rand
	catalog      []*ops.Op
	nodes, edges []string
	data         map[types.Type][]string // the data nodes so far, as bindings
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) literal(pin ops.Pin) string {
	switch {
	case pin.Choices != nil:
		return "'" + g.pick(pin.Choices...) + "'"
	case pin.Type == types.String:
		return "'" + map[ops.Names]string{
			ops.NamesVar: "float", project.NamesKey: "Space", project.NamesAction: "jump", project.NamesPrefab: "p", project.NamesScene: "main",
			"": g.pick("float", "vec2"), project.NamesTag: g.pick("a", "b"), ops.NamesEvent: "x", project.NamesAnimation: "run",
			project.NamesValue: "v", project.NamesEntityVar: g.pick("float", "vec2"), project.NamesSound: "s.wav", project.NamesMusic: "s.wav",
		}[pin.Names] + "'"
	}
	number := func() string { return g.pick("0", "0.05", "1", "-3", "40") }
	return [...]string{number(), g.pick("true", "false"), "[" + number() + ", " + number() + "]", g.pick("null", "'e1'")}[pin.Type.Form()]
}

// add writes a node of an op that fits, and gives its id.
func (g *generator) add(depth int, fits func(*ops.Op) bool) (string, *ops.Op) {
	op := g.catalog[g.IntN(len(g.catalog))]
	for !fits(op) {
		op = g.catalog[g.IntN(len(g.catalog))]
	}
	var params, inputs []string
	for _, pin := range op.Params {
		if pin.Fields == nil && pin.Name != "type" && pin.Name != "property" {
			params = append(params, fmt.Sprintf("'%s': %s", pin.Name, g.literal(pin)))
		}
	}
	for _, pin := range op.In {
		inputs = append(inputs, fmt.Sprintf("'%s': %s", pin.Name, g.binding(pin, depth)))
	}
	id := fmt.Sprint("n", len(g.nodes))
	g.nodes = append(g.nodes, fmt.Sprintf("{'id': '%s', 'op': '%s', 'params': {%s}, 'in': {%s}}", id, op.Name, strings.Join(params, ", "), strings.Join(inputs, ", ")))
	return id, op
}

func (g *generator) binding(pin ops.Pin, depth int) string {
	switch known := g.data[pin.Type]; {
	case pin.Type == types.String || g.IntN(6) == 0:
		return "{'value': " + g.literal(pin) + "}"
	case len(known) > 0 && g.IntN(3) == 0:
		return g.pick(known...)
	case depth == 0 || g.IntN(5) == 0:
		return "{'var': '" + pin.Type.String() + "'}"
	}
	id, _ := g.add(depth-1, func(op *ops.Op) bool { return op.Kind == ops.Data && op.Out[0].Type == pin.Type })
	g.data[pin.Type] = append(g.data[pin.Type], "{'from': '"+id+"'}")
	return "{'from': '" + id + "'}"
}

func (g *generator) behavior() string {
	g.nodes, g.edges, g.data = nil, nil, map[types.Type][]string{}
	var ports []string
	for i := range 4 {
		id, _ := g.add(0, func(op *ops.Op) bool { return op.Kind == ops.Trigger && (i > 1 || op.Name == "OnTick") })
		ports = append(ports, "'from': '"+id+"'")
	}
	for range 25 {
		allowDrastic, branches := g.IntN(20) == 0, g.IntN(4) == 0
		id, op := g.add(3, func(op *ops.Op) bool {
			drastic := op.Group == "Spawning" || op.Group == "Game" || op.Group == "Events" || op.Traits&ops.OneCore != 0
			return op.FitsEdge() && (allowDrastic || !drastic) && (!branches || op.Name == "If")
		})
		for range 1 + g.IntN(5)/4 {
			g.edges = append(g.edges, "{"+g.pick(ports...)+", 'to': '"+id+"'}")
		}
		for _, port := range op.Ports(false) {
			ports = append(ports, "'from': '"+id+"', 'out': '"+port+"'")
		}
	}
	root, _ := g.add(2, func(op *ops.Op) bool { return hasTick(op) })
	return fmt.Sprintf("'vars': {'float': {'type': 'float', 'default': 2}, 'bool': {'type': 'bool'}, 'vec2': {'type': 'vec2'}, 'entity': {'type': 'entity'}}, "+
		"'root': '%s', 'nodes': [%s], 'edges': [%s]", root, strings.Join(g.nodes, ", "), strings.Join(g.edges, ", "))
}

func randomProject(seed uint64, count int) fileSet {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), catalog: Catalog().Ops()}
	const parts = ", 'collider': {'size': [6, 6]}, 'body': {}, 'health': {}, 'hitbox': {'size': [2, 2], 'hurts': 'b'}, 'text': {}, 'sprite': {'animations': {'run': {'frames': [0, 1]}}}"
	var entities []string
	for i := range count {
		entities = append(entities, fmt.Sprintf("e%d: %s, 'tags': ['%s']%s, 'behavior_graph': {'graph_path': '%s.behavior', 'vars': {'float': %d, 'bool': %v}}",
			i, at(300*g.Float64(), 300*g.Float64()), g.pick("a", "a", "a", "b"), parts, g.pick("x", "x", "x", "y"), g.IntN(9), g.IntN(2) == 0))
	}
	return fileSet{
		mainScene: scene("", append(entities, "Map: 'tilemap': {'path': 'm.tmj'}")...), "assets/m.tmj": walls("  #  ", "#   #"),
		"assets/x.behavior": g.behavior(), "assets/y.behavior": g.behavior(), "assets/prefabs/p.prefab": "'components': {'tags': ['a']}",
	}
}

// trace steps a world, and returns a line for each frame with its hash and its output.
func trace(w *World, frames int) (lines []string) {
	for range frames {
		var keys input.State
		if w.Frame()%3 == 0 {
			keys.Down = input.Of("Space", "MouseLeft")
		}
		w.Step(keys, nil)
		lines = append(lines, fmt.Sprint(w.Hash(), w.rt.Logs(), w.rt.Emitted(), w.Sounds(), len(w.rt.NewFaults())))
	}
	return lines
}

func TestBatchSizeCoresWatchingAndRestoringChangeNothing(t *testing.T) {
	for seed := range uint64(30) {
		const frames = 6
		r := startGame(t, randomProject(seed, 200))
		var start Snapshot
		r.Save(&start)
		want := trace(r.World, frames)
		for i, o := range []Options{{BatchSize: 1}, {BatchSize: 3, Cores: 2}, {BatchSize: 2, Cores: 4}, {BatchSize: 64}} {
			w := New(r.content, "main", o)
			if i%2 == 1 {
				w.debugger.WatchAll()
			}
			if i == 3 {
				trace(w, 2)
				w.Restore(&start)
			}
			if !slices.Equal(trace(w, frames), want) {
				t.Fatalf("seed %d: %+v gives another result", seed, o)
			}
		}
	}
}

func hasTick(op *ops.Op) bool {
	code, ok := op.Code.(interp.Code)
	return ok && code.Tick != nil
}
