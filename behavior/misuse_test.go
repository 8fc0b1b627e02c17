package behavior_test

import (
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"pinwheel/behavior"
)

func TestBadOptionsAreRefused(t *testing.T) {
	catalog, _ := behavior.NewCatalog()
	refusal := func(c *behavior.Catalog, o behavior.Options) error { _, err := behavior.NewRuntime(c, o); return err }
	wantError(t, refusal(nil, behavior.Options{Files: fstest.MapFS{}}), "NewCatalog")
	wantError(t, refusal(&behavior.Catalog{}, behavior.Options{Files: fstest.MapFS{}}), "NewCatalog")
	wantError(t, refusal(catalog, behavior.Options{}), "Options.Files")
	wantError(t, refusal(catalog, behavior.Options{Files: fstest.MapFS{}, Rate: math.NaN()}), "Rate cannot be NaN")
	wantError(t, refusal(catalog, behavior.Options{Files: fstest.MapFS{}, Rate: -1}), "Rate cannot be -1")
}

func TestAnOpThatChangesItsRuntimeFaults(t *testing.T) {
	var rt *behavior.Runtime
	var e behavior.Entity
	for method, call := range map[string]func() error{
		"Add":           func() error { _, err := rt.Add("main", ""); return err },
		"Remove":        func() error { rt.Remove(e); return nil },
		"Abort":         func() error { rt.Abort(e); return nil },
		"Reset":         func() error { rt.Reset(e); return nil },
		"StartCooldown": func() error { rt.StartCooldown(e, "x", 1); return nil },
		"Step":          func() error { return rt.Step() },
		"Reload":        func() error { return rt.Reload() },
		"SetVar":        func() error { return rt.SetVar(e, "v", behavior.Value{}) },
	} {
		meddle := behavior.Op{Name: "Meddle", Run: func(*behavior.Call) error { return call() }}
		rt, e = start(t, fstest.MapFS{"main": file(`'root': 'm', 'nodes': [{'id': 'm', 'op': 'Meddle'},
			{'id': 'gone', 'op': 'OnDespawn'}, {'id': 'last', 'op': 'Meddle'}], 'edges': [{'from': 'gone', 'to': 'last'}]`)}, meddle)
		wantError(t, rt.Step(), "Runtime."+method+" cannot be called from inside an op")
		rt.Remove(e)
		wantError(t, rt.Step(), `node "last" of main: the op panicked: Runtime.`+method)
	}
}

func TestAnOpCanSendAndRead(t *testing.T) {
	var rt *behavior.Runtime
	ping := behavior.Op{Name: "Ping", In: []behavior.Pin{{Name: "to", Type: behavior.EntityType}}, Run: func(c *behavior.Call) error {
		if me, _ := rt.Var(c.Entity(), "me"); me == behavior.EntityValue(c.Entity()) && me == c.In("to") {
			rt.Send("ping", 0)
		}
		return nil
	}}
	rt, _ = start(t, fstest.MapFS{"main": file(`'vars': {'me': {'type': 'entity', 'default': 'E'}}, 'nodes': [
		{'id': 's', 'op': 'OnSpawn'}, {'id': 'p', 'op': 'Ping', 'in': {'to': {'value': 'E'}}},
		{'id': 'on', 'op': 'OnEvent', 'params': {'name': 'ping'}}, {'id': 'l', 'op': 'Log', 'params': {'label': 'heard'}}],
		'edges': [{'from': 's', 'to': 'p'}, {'from': 'on', 'to': 'l'}]`)}, ping)
	step(t, rt)
	step(t, rt)
	if !slices.Equal(rt.Log(), []string{"E: heard"}) {
		t.Errorf("the log is %q", rt.Log())
	}
}

func TestCancelCannotReadInputs(t *testing.T) {
	linger := behavior.Op{
		Name: "Linger", In: []behavior.Pin{{Name: "x"}},
		Tick:   func(c *behavior.Call) behavior.Status { c.In("x"); return behavior.Running },
		Cancel: func(c *behavior.Call) { c.In("x") },
	}
	rt, e := start(t, fstest.MapFS{"main": file(`'root': 'l', 'nodes': [{'id': 'l', 'op': 'Linger', 'in': {'x': {'value': 1}}}]`)}, linger)
	step(t, rt)
	rt.Abort(e)
	wantError(t, rt.Step(), "Cancel cannot read inputs")
	step(t, rt)
}

func TestReloadMissesAFileOnlyWhileAnEntityRunsIt(t *testing.T) {
	files := fstest.MapFS{"main": file(`'nodes': []`)}
	rt, e := start(t, files)
	delete(files, "main")
	wantError(t, rt.Reload(), "main")
	rt.Remove(e)
	if err := rt.Reload(); err != nil {
		t.Error(err)
	}
}
