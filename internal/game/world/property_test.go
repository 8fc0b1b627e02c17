package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

const everyPropertysComponent = "'sprite': {'animations': {'run': {'frames': [0]}}}, 'text': {}, 'collider': {}, 'body': {}, 'health': {'max': 50}, 'hitbox': {}, 'box': {}, 'button': {}, 'camera': {}"

func TestEveryPropertyCanBeSetFromLuaAndIsThenLocked(t *testing.T) {
	for _, p := range Properties() {
		args, want := "0.5", types.FloatValue(0.5)
		switch p.Type {
		case types.Bool:
			args, want = "false", types.BoolValue(false)
		case types.Vec2:
			args, want = "0, 0", types.Vec2Value(geom.Vec2{})
		}
		setter := propertyTable()[p.id].setOp
		r := startGame(t, fileSet{
			mainScene:           scene("", "E: 'script': {'path': 's.lua'}, "+everyPropertysComponent+runs("e")),
			"assets/s.lua":      fmt.Sprintf("function on_start(e) Entity.set_%s(e, %s) end", p.Name, args),
			"assets/e.behavior": flow("", "'OnTick'", fmt.Sprintf("'%s', 'in': {'%s': {'value': %s}}", setter.name, setter.input.Name, exampleLiteral(setter.input))),
		})
		get := func() types.Value { v, _ := r.Get(r.Named("E"), p); return v }
		r.run(1)
		if p.id == invulnerableSeconds {
			want.X = 29 * dt // a frame has passed
		}
		equal(t, p.Name+" in the frame in which the script set it", get(), want)
		r.run(1)
		r.wantLog("")
		if got := get(); got == want || got.X < 1 {
			t.Errorf("%s is %v in the next frame, so %s did not set it", p.Name, got, setter.name)
		}
	}
}

// exampleLiteral returns a value for a pin that differs from the defaults of most properties.
func exampleLiteral(pin ops.Pin) string {
	switch pin.Type {
	case types.Bool:
		return "true"
	case types.Vec2:
		return "[3, 4]"
	case types.Entity:
		return "null"
	case types.String:
		return "'a'"
	}
	return "7"
}

// exampleNode writes a node of an op, without its id. The inputs that are not given have examples.
func exampleNode(o *ops.Op, given map[string]string) string {
	var params, inputs []string
	for _, pin := range o.Params {
		if pin.Required() {
			params = append(params, fmt.Sprintf("'%s': '%s'", pin.Name, cmp.Or(map[ops.Names]string{project.NamesAnimation: "run"}[pin.Names], "a")))
		}
	}
	for _, pin := range o.In {
		example := "{'value': " + strings.Replace(exampleLiteral(pin), "[3", "[-30", 1) + "}"
		inputs = append(inputs, fmt.Sprintf("'%s': %s", pin.Name, cmp.Or(given[pin.Name], example)))
	}
	return fmt.Sprintf("'%s', 'params': {%s}, 'in': {%s}", o.Name, strings.Join(params, ", "), strings.Join(inputs, ", "))
}

func TestAnyNumberOfPropertiesCanBeLocked(t *testing.T) {
	var ls locks
	ls.lock(3, 200)
	equal(t, "the locks", fmt.Sprint(ls.has(3, 200), ls.has(3, 200-64), ls.has(2, 200), ls.has(3, 201)), "true false false false")
	ls.clear()
	equal(t, "it is locked after clearing", ls.has(3, 200), false)
}

// An op that wrote a property without declaring it would let other entities see the write, depending on the batch size.
func TestEveryOpDeclaresWhatItWrites(t *testing.T) {
	wrote := 0
	for _, o := range worldOps() {
		if o.Kind != ops.Action && o.Kind != ops.Task {
			continue
		}
		r := startGame(t, fileSet{
			mainScene:           scene("", "E: "+everyPropertysComponent+runs("e")),
			"assets/e.behavior": "'vars': {'a': {'type': 'float'}}, " + root(exampleNode(&o.Op, nil)),
		})
		values := func() []string {
			all := make([]string, len(r.properties))
			for _, p := range Properties() {
				all[p.id] = fmt.Sprint(r.Get(r.Named("E"), p))
			}
			all[tagList] = fmt.Sprint(r.Tags(r.Named("E")))
			return all
		}
		r.healths.rows[0].Lost = 20
		before := values()
		r.rt.Begin(false)
		r.beginPhase()
		r.rt.Run(nil)
		for id, after := range values() {
			if after == before[id] {
				continue
			}
			wrote++
			if !slices.Contains(o.writes, propertyID(id)) {
				t.Errorf("%s writes property %d (%s), and does not declare it", o.Name, id, r.properties[id].Name)
			}
		}
	}
	if wrote < 20 {
		t.Errorf("only %d writes were seen", wrote)
	}
}

func TestAnyPropertyOfAnotherEntityReadsAsThePhaseBegan(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene("", "A: "+everyPropertysComponent, "B: "+everyPropertysComponent)})
	a, b := r.Named("A"), r.Named("B")
	seenFrom := func(self interp.Entity, p Property) geom.Vec2 {
		return lane{World: r.World, self: self, slot: self.Slot()}.getOf(b, p.id)
	}
	for _, p := range Properties() {
		r.freeze(&access{reads: []propertyID{p.id}, writes: []propertyID{p.id}})
		before := seenFrom(b, p)
		r.properties[p.id].set(r.World, b.Slot(), geom.V(types.Truth(before.X == 0), 0))
		equal(t, p.Name+" as another sees it", seenFrom(a, p), before)
		if seenFrom(b, p) == before {
			t.Errorf("an entity does not see its own write of %s", p.Name)
		}
	}
}

func TestAPhaseCopiesOnlyWhatIsBothReadAndWritten(t *testing.T) {
	const reads, writes = "*'GetEntityPosition', 'in': {'entity': {'value': 'E'}}", "'SetPosition', 'in': {'pos': {'value': [1, 1]}}"
	const usesRead = "'SetVelocity', 'in': {'vel': {'from': 'n1'}}"
	for want, behaviors := range map[int][]string{
		0: {flow("", "'OnTick'", reads, usesRead), flow("", "'OnTick'", writes)},
		1: {flow("", "'OnTick'", reads, usesRead, writes)},
	} {
		for _, behavior := range behaviors {
			r := startGame(t, fileSet{mainScene: scene("", "E:"+at(0, 0)+runs("e")), "assets/e.behavior": behavior})
			r.run(1)
			equal(t, "the number of values copied", len(slices.Concat(r.phaseStart.copies...)), want)
		}
	}
}
