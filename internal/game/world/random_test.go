package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
)

// A doodler writes random behaviors from the catalog's own declarations, so every op gets a turn.
type doodler struct {
	*rand.Rand
	ops          []*vm.Op
	nodes, edges []string
	data         map[graph.Type][]string // the data nodes so far, as bindings
}

func (d *doodler) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d *doodler) literal(pin vm.Pin) string {
	switch {
	case pin.Choices != nil:
		return "'" + d.pick(pin.Choices...) + "'"
	case pin.Type == graph.String:
		return "'" + map[vm.Names]string{
			vm.NamesVar: "float", project.NamesKey: "Space", project.NamesAction: "jump", project.NamesPrefab: "p", project.NamesScene: "main",
			"": d.pick("float", "vec2"), project.NamesTag: d.pick("a", "b"), vm.NamesEvent: "x", project.NamesAnimation: "run",
			project.NamesValue: "v", project.NamesEntityVar: d.pick("float", "vec2"), project.NamesSound: "s.wav", project.NamesMusic: "s.wav",
		}[pin.Names] + "'"
	}
	number := func() string { return d.pick("0", "0.05", "1", "-3", "40") }
	return [...]string{number(), d.pick("true", "false"), "[" + number() + ", " + number() + "]", d.pick("null", "'e1'")}[pin.Type]
}

// add writes a node of an op that fits, and gives its id.
func (d *doodler) add(depth int, fits func(*vm.Op) bool) (string, *vm.Op) {
	op := d.ops[d.IntN(len(d.ops))]
	for !fits(op) {
		op = d.ops[d.IntN(len(d.ops))]
	}
	var params, inputs []string
	for _, pin := range op.Params {
		if pin.Fields == nil && pin.Name != "type" && pin.Name != "property" {
			params = append(params, fmt.Sprintf("'%s': %s", pin.Name, d.literal(pin)))
		}
	}
	for _, pin := range op.In {
		inputs = append(inputs, fmt.Sprintf("'%s': %s", pin.Name, d.binding(pin, depth)))
	}
	id := fmt.Sprint("n", len(d.nodes))
	d.nodes = append(d.nodes, fmt.Sprintf("{'id': '%s', 'op': '%s', 'params': {%s}, 'in': {%s}}", id, op.Name, strings.Join(params, ", "), strings.Join(inputs, ", ")))
	return id, op
}

func (d *doodler) binding(pin vm.Pin, depth int) string {
	switch known := d.data[pin.Type]; {
	case pin.Type == graph.String || d.IntN(6) == 0:
		return "{'value': " + d.literal(pin) + "}"
	case len(known) > 0 && d.IntN(3) == 0:
		return d.pick(known...)
	case depth == 0 || d.IntN(5) == 0:
		return "{'var': '" + pin.Type.String() + "'}"
	}
	id, _ := d.add(depth-1, func(op *vm.Op) bool { return op.Kind == vm.Data && op.Out[0].Type == pin.Type })
	d.data[pin.Type] = append(d.data[pin.Type], "{'from': '"+id+"'}")
	return "{'from': '" + id + "'}"
}

func (d *doodler) behavior() string {
	d.nodes, d.edges, d.data = nil, nil, map[graph.Type][]string{}
	var ports []string
	for i := range 4 {
		id, _ := d.add(0, func(op *vm.Op) bool { return op.Kind == vm.Trigger && (i > 1 || op.Name == "OnTick") })
		ports = append(ports, "'from': '"+id+"'")
	}
	for range 25 {
		rare, steers := d.IntN(20) == 0, d.IntN(4) == 0
		id, op := d.add(3, func(op *vm.Op) bool {
			drastic := op.Group == "Spawning" || op.Group == "Game" || op.Group == "Events" || op.Traits&vm.OneCore != 0
			return op.FitsEdge() && (rare || !drastic) && (!steers || op.Name == "If")
		})
		for range 1 + d.IntN(5)/4 {
			d.edges = append(d.edges, "{"+d.pick(ports...)+", 'to': '"+id+"'}")
		}
		for _, port := range op.Ports(false) {
			ports = append(ports, "'from': '"+id+"', 'out': '"+port+"'")
		}
	}
	root, _ := d.add(2, func(op *vm.Op) bool { return op.Tick != nil })
	return fmt.Sprintf("'vars': {'float': {'type': 'float', 'default': 2}, 'bool': {'type': 'bool'}, 'vec2': {'type': 'vec2'}, 'entity': {'type': 'entity'}}, "+
		"'root': '%s', 'nodes': [%s], 'edges': [%s]", root, strings.Join(d.nodes, ", "), strings.Join(d.edges, ", "))
}

func doodle(seed uint64, count int) texts {
	d := &doodler{Rand: rand.New(rand.NewPCG(seed, 1)), ops: Catalog().Ops()}
	const parts = ", 'collider': {'size': [6, 6]}, 'body': {}, 'health': {}, 'hitbox': {'size': [2, 2], 'hurts': 'b'}, 'text': {}, 'sprite': {'animations': {'run': {'frames': [0, 1]}}}"
	var entities []string
	for i := range count {
		entities = append(entities, fmt.Sprintf("e%d: %s, 'tags': ['%s']%s, 'behavior_graph': {'graph_path': '%s.behavior', 'vars': {'float': %d, 'bool': %v}}",
			i, at(300*d.Float64(), 300*d.Float64()), d.pick("a", "a", "a", "b"), parts, d.pick("x", "x", "x", "y"), d.IntN(9), d.IntN(2) == 0))
	}
	return texts{
		mainScene: scene("", append(entities, "Map: 'tilemap': {'path': 'm.tmj'}")...), "assets/m.tmj": walls("  #  ", "#   #"),
		"assets/x.behavior": d.behavior(), "assets/y.behavior": d.behavior(), "assets/prefabs/p.prefab": "'components': {'tags': ['a']}",
	}
}

// story is all that a world does over some frames: its hashes, and its output in order.
func story(w *World, frames int) (told []string) {
	for range frames {
		var keys input.State
		if w.Frame()%3 == 0 {
			keys.Down = input.Of("Space", "MouseLeft")
		}
		w.Step(keys, nil)
		told = append(told, fmt.Sprint(w.Hash(), w.rt.Logs(), w.rt.Emitted(), w.Sounds(), len(w.rt.NewFaults())))
	}
	return told
}

func TestBatchSizeCoresWatchingAndRestoringChangeNothing(t *testing.T) {
	for seed := range uint64(30) {
		const frames = 6
		r := begin(t, doodle(seed, 200))
		var start Snapshot
		r.Save(&start)
		want := story(r.World, frames)
		for i, o := range []Options{{BatchSize: 1}, {BatchSize: 3, Cores: 2}, {BatchSize: 2, Cores: 4}, {BatchSize: 64}} {
			w := New(r.content, "main", o)
			if i%2 == 1 {
				w.rt.WatchAll()
			}
			if i == 3 {
				story(w, 2)
				w.Restore(&start)
			}
			if !slices.Equal(story(w, frames), want) {
				t.Fatalf("seed %d: %+v gives another result", seed, o)
			}
		}
	}
}
