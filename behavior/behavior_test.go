package behavior_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pinwheel/behavior"
)

func file(body string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(`{"version": 1, ` + strings.ReplaceAll(body, "'", `"`) + "}")}
}

func start(t *testing.T, files fstest.MapFS, ops ...behavior.Op) (*behavior.Runtime, behavior.Entity) {
	t.Helper()
	catalog, err := behavior.NewCatalog(ops...)
	if err != nil {
		t.Fatal(err)
	}
	rt, err := behavior.NewRuntime(catalog, behavior.Options{Files: files, Rate: 10})
	if err != nil {
		t.Fatal(err)
	}
	e, err := rt.Add("main", "E")
	if err != nil {
		t.Fatal(err)
	}
	return rt, e
}

func step(t *testing.T, rt *behavior.Runtime) {
	t.Helper()
	if err := rt.Step(); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	run := func(*behavior.Call) error { return nil }
	tick := func(*behavior.Call) behavior.Status { return behavior.Running }
	param := func(p behavior.Pin) behavior.Op { return behavior.Op{Name: "X", Run: run, Params: []behavior.Pin{p}} }
	for want, op := range map[string]behavior.Op{
		"needs a Name":                        {Run: run},
		"underscores and dots":                {Name: "two\nlines", Run: run},
		"either Run or":                       {Name: "X"},
		"only a task":                         {Name: "X", Run: run, Cancel: func(*behavior.Call) {}},
		"cannot have out":                     {Name: "X", Tick: tick, Out: []behavior.Pin{{Name: "a"}}},
		"Name is repeated":                    {Name: "X", Run: run, In: []behavior.Pin{{Name: "a"}}, Params: []behavior.Pin{{Name: "a"}}},
		`such as "my.Wait"`:                   {Name: "Wait", Run: run},
		"from 0 to 1,024":                     {Name: "X", Run: run, State: 1 << 30},
		"only a param":                        {Name: "X", Run: run, In: []behavior.Pin{{Name: "a", Type: behavior.StringType, Choices: []string{"x"}}}},
		"an output cannot":                    {Name: "X", Run: run, Out: []behavior.Pin{{Name: "a", Default: new(behavior.Value)}}},
		"digits and underscores":              param(behavior.Pin{Name: "vars.a"}),
		"no Type(9)":                          param(behavior.Pin{Name: "a", Type: 9}),
		"is float, and its Default's is bool": param(behavior.Pin{Name: "a", Default: new(behavior.BoolValue(true))}),
		"not a finite":                        param(behavior.Pin{Name: "a", Default: new(behavior.FloatValue(math.Inf(1)))}),
		"only be none":                        param(behavior.Pin{Name: "a", Type: behavior.EntityType, Default: new(behavior.EntityValue(5))}),
		"at least one":                        param(behavior.Pin{Name: "a", Type: behavior.StringType, Choices: []string{}}),
		`"X" is repeated`:                     param(behavior.Pin{Name: "a", Type: behavior.StringType, Choices: []string{"x", "X"}}),
		"not one of its Choices":              param(behavior.Pin{Name: "a", Type: behavior.StringType, Choices: []string{"x"}, Default: new(behavior.StringValue("y"))}),
	} {
		_, err := behavior.NewCatalog(op)
		wantError(t, err, want)
	}
}

func TestAnOpThatGoesWrongFaultsAndAllElseGoesOn(t *testing.T) {
	for want, run := range map[string]func(*behavior.Call) error{
		"the op panicked: boom (at behavior_test.go:": func(*behavior.Call) error { panic("boom") },
		`entity "E", node "bad" of main: out of ammo`: func(*behavior.Call) error { return errors.New("out of ammo") },
		`no input "x" (at behavior_test.go:`:          func(c *behavior.Call) error { c.In("x"); return nil },
		"not a finite number":                         func(c *behavior.Call) error { c.State()[0] = math.NaN(); return nil },
	} {
		rt, _ := start(t, fstest.MapFS{"main": file(`'nodes': [{'id': 't', 'op': 'OnTick'}, {'id': 'bad', 'op': 'Bad'},
			{'id': 'a', 'op': 'Log', 'params': {'label': 'after'}}, {'id': 'b', 'op': 'Log', 'params': {'label': 'beside'}}],
			'edges': [{'from': 't', 'to': 'bad'}, {'from': 'bad', 'to': 'a'}, {'from': 't', 'to': 'b'}]`)}, behavior.Op{Name: "Bad", State: 1, Run: run})
		wantError(t, rt.Step(), want)
		if log := rt.Log(); !slices.Equal(log, []string{"E: beside"}) {
			t.Errorf("the log is %q", log)
		}
	}
}

func TestATasksStateSurvivesAReload(t *testing.T) {
	var calls []float64
	count := behavior.Op{
		Name: "Count", State: 1, Params: []behavior.Pin{{Name: "by"}},
		Start:  func(c *behavior.Call) { c.State()[0] = 0 },
		Cancel: func(*behavior.Call) { calls = append(calls, -1) },
		Tick: func(c *behavior.Call) behavior.Status {
			c.State()[0] += c.Param("by").Float()
			calls = append(calls, c.State()[0])
			return behavior.Running
		},
	}
	files := fstest.MapFS{"main": file(`'root': 'c', 'nodes': [{'id': 'c', 'op': 'Count', 'params': {'by': 1}}]`)}
	rt, e := start(t, files, count)
	step(t, rt)
	files["main"] = file(`'root': 'c', 'nodes': [{'id': 'c', 'op': 'Cuont'}]`)
	if err := rt.Reload(); err == nil || !strings.Contains(err.Error(), `main:1:`) {
		t.Errorf("a broken file gave %v", err)
	}
	step(t, rt)
	files["main"] = file(`'root': 'c', 'nodes': [{'id': 'c', 'op': 'Count', 'params': {'by': 10}}]`)
	if err := rt.Reload(); err != nil {
		t.Fatal(err)
	}
	step(t, rt)
	rt.Abort(e)
	step(t, rt)
	rt.Reset(e)
	if want := []float64{1, 2, 12, -1, 10}; !slices.Equal(calls, want) || rt.Status(e, "c") != behavior.Resting {
		t.Errorf("got %v and %v, want %v", calls, rt.Status(e, "c"), want)
	}
}

func TestEventsVarsAndRemoval(t *testing.T) {
	rt, e := start(t, fstest.MapFS{"main": file(`'vars': {'n': {'type': 'float'}}, 'nodes': [
		{'id': 'on', 'op': 'OnEvent', 'params': {'name': 'ping'}}, {'id': 'keep', 'op': 'SetVar', 'params': {'name': 'n'}, 'in': {'value': {'from': 'on'}}},
		{'id': 'gone', 'op': 'OnDespawn'}, {'id': 'tell', 'op': 'EmitEvent', 'params': {'name': 'bye'}}],
		'edges': [{'from': 'on', 'to': 'keep'}, {'from': 'gone', 'to': 'tell'}]`)})
	rt.Send("ping", 4)
	step(t, rt)
	if n, set := rt.Var(e, "n"); !set || n.Float() != 4 || n.Bool() {
		t.Errorf("n is %v", n)
	}
	wantError(t, rt.SetVar(e, "n", behavior.BoolValue(true)), "has the type float, and was given the type bool")
	wantError(t, rt.SetVar(e, "N", behavior.FloatValue(1)), `main has no var "N"; did you mean "n"?`)
	wantError(t, rt.SetVar(e, "n", behavior.FloatValue(math.NaN())), "not a finite number")
	rt.Remove(e)
	rt.Remove(e)
	step(t, rt)
	if got := rt.Events(); !slices.Equal(got, []behavior.Event{{Name: "bye", Sender: e}}) {
		t.Errorf("the events are %v", got)
	}
	step(t, rt)
	if len(rt.Events()) > 0 {
		t.Error("an event was listed twice")
	}
	if next, _ := rt.Add("main", "E"); next == e {
		t.Error("an id was reused")
	}
	wantError(t, rt.SetVar(e, "n", behavior.FloatValue(1)), "there is no entity")
}

func TestEveryTypeComesOutOfAnOp(t *testing.T) {
	for name, value := range map[string]behavior.Value{
		"float": behavior.FloatValue(2), "bool": behavior.BoolValue(true), "vec2": behavior.Vec2Value(behavior.Vec2{X: 1, Y: 2}),
		"string": behavior.StringValue("é"), "entity": behavior.EntityValue(7),
	} {
		var draw float64
		give := behavior.Op{Name: "Give", Out: []behavior.Pin{{Name: "it", Type: value.Type()}}, Run: func(c *behavior.Call) error {
			draw = c.Random()
			c.SetOut("it", value)
			return nil
		}}
		rt, e := start(t, fstest.MapFS{"main": file(`'vars': {'v': {'type': '` + name + `'}}, 'root': 's', 'nodes': [{'id': 'g', 'op': 'Give'},
			{'id': 's', 'op': 'SetVar', 'params': {'name': 'v'}, 'in': {'value': {'from': 'g'}}, 'decorators': ['c']},
			{'id': 'c', 'op': 'TagCooldown', 'params': {'tag': 'x'}}]`)}, give)
		rt.StartCooldown(e, "x", 0.2)
		step(t, rt)
		_, early := rt.Var(e, "v")
		step(t, rt)
		if got, _ := rt.Var(e, "v"); early || got != value || draw <= 0 || draw >= 1 {
			t.Errorf("%s: got %v, early %v, with the draw %v", name, got, early, draw)
		}
	}
}
