package world

import (
	"cmp"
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
	case pin.Type.IsList():
		return "[" + g.literal(ops.Pin{Type: pin.Type.Item()}) + "]"
	case pin.Name == "color":
		return "'#ff8000'"
	case pin.Choices != nil:
		return "'" + g.pick(pin.Choices...) + "'"
	case pin.Type == types.String:
		return "'" + cmp.Or(map[ops.Names]string{
			ops.NamesVar: "float", project.NamesKey: "Space", project.NamesAction: "jump", project.NamesPrefab: "p", project.NamesScene: "main",
			"": g.pick("float", "vec2"), project.NamesTag: g.pick("a", "b"), ops.NamesEvent: "x", project.NamesAnimation: "run",
			project.NamesValue: "gold", project.NamesEntityVar: g.pick("float", "vec2"), project.NamesSound: "s.wav", project.NamesMusic: "s.wav",
		}[pin.Names], "x") + "'"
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
		if pin.Names == project.NamesValue && len(op.In) > 0 && op.In[0].AnyType {
			params = append(params, "'name': 'bag'")
		} else if pin.Fields == nil && pin.Name != "type" && pin.Name != "property" {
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

// formulasOf returns formulas that between them read all that the world offers to formulas.
func formulasOf(t types.Type) []string {
	return map[types.Type][]string{
		types.Float: {
			`nearest("a").rotation + self.rotation`, `nearest("b").health / entity.max_health`, `nearest("a").vars.float`,
			`game.gold + len(game.bag)`, `sum(map(tagged("b"), e => e.position.x))`,
		},
		types.Bool:   {`entity.alive`, `nearest("a").state == self.state`, `"5" in entity.name`, `float in game.bag`},
		types.Vec2:   {`nearest("a").position - self.position`, `nearest("b").velocity * entity.scale`},
		types.Entity: {`pick(tagged("b") + [self])`, `min_by(tagged("b"), e => distance(e.position, self.position))`},
		types.String: {`self.name + float`},

		types.ListOf(types.Float): {`slice(game.bag, 0, 3)`, `range(2)`},
	}[t]
}

func (g *generator) binding(pin ops.Pin, depth int) string {
	if pin.AnyType && pin.Name == "items" {
		pin.Type = types.ListOf(types.Float)
	}
	switch known, formulas := g.data[pin.Type], formulasOf(pin.Type); {
	case formulas != nil && (pin.Type.IsList() || g.IntN(4) == 0):
		return "{'formula': '" + strings.ReplaceAll(g.pick(formulas...), `"`, `\"`) + "'}"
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
	type port struct {
		from    string
		trigger int // the one that reaches it
		mayWait bool
	}
	var ports []port
	for i := range 4 {
		id, op := g.add(0, func(op *ops.Op) bool { return op.Kind == ops.Trigger && (i > 1 || op.Name == "OnTick") })
		ports = append(ports, port{"'from': '" + id + "'", i, op.On != ops.OnDespawn})
	}
	for range 25 {
		from := ports[g.IntN(len(ports))]
		allowDrastic, branches, waits := g.IntN(20) == 0, g.IntN(4) == 0, from.mayWait && g.IntN(3) == 0
		id, op := g.add(3, func(op *ops.Op) bool {
			drastic := op.Group == "Spawning" || op.Group == "Game" || op.Group == "Events" || op.Is(ops.OneCore)
			fits := op.IsInstant() && !op.Is(ops.EndsLoop) || waits && hasTick(op)
			changesValue := op.Params.Index("name") == 0 && op.Params[0].Names == project.NamesValue
			return fits && (allowDrastic || !drastic || changesValue) && (!branches || op.Name == "If")
		})
		// A task that waits belongs to one trigger, so only that one may lead to what could come before it.
		g.edges = append(g.edges, "{"+from.from+", 'to': '"+id+"'}")
		if other := ports[g.IntN(len(ports))]; other.trigger == from.trigger && g.IntN(2) == 0 {
			g.edges = append(g.edges, "{"+other.from+", 'to': '"+id+"'}")
		}
		for _, name := range op.Ports(false) {
			ports = append(ports, port{"'from': '" + id + "', 'out': '" + name + "'", from.trigger, from.mayWait})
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
		project.SettingsFile: "'values': {'gold': 500, 'bag': {'type': 'float[]'}}",
		"assets/x.behavior":  g.behavior(), "assets/y.behavior": g.behavior(), "assets/prefabs/p.prefab": "'components': {'tags': ['a']}",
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
