package script

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

func TestOrderOfAFrame(t *testing.T) {
	const text = `
		function on_start(e) Event.on("boom", e); print("start", e) end
		function on_boom(e, data) print("boom", e, data.value + data.x + data.y) end
		function on_update(e, dt) print("update", e, dt) end`
	g := newGame(t)
	g.attach(2, text)
	g.attach(1, text)
	boom := signal("boom", 1)
	boom.At = geom.V(20, 300)
	g.expect("start entity 1 start entity 2 boom entity 1=321 boom entity 2=321 update entity 1=0.5 update entity 2=0.5", boom)
	boom.Target = 2
	g.expect("update entity 1=0.5 update entity 2=0.5", signal("other", 0))
	g.expect("boom entity 2=321 update entity 1=0.5 update entity 2=0.5", boom)
	g.Detach(2)
	g.expect("update entity 1=0.5", boom)
}

func TestWhatBehaviorsGet(t *testing.T) {
	g := newGame(t, `function on_start(e)
		for _, data in ipairs({2, "3.5", {value = 4}, "four", true, "inf", 0/0, "0x10"}) do Event.send("x", e, data) end
		Event.send("x")
	end`)
	var values []float64
	for _, s := range g.step() {
		values = append(values, s.Value)
		if s.On != ops.OnEvent || s.Other != 1 || g.texts.Text(s.Name) != "x" {
			t.Errorf("sent %+v", s)
		}
	}
	if want := []float64{2, 3.5, 4, 0, 0, 0, 0, 16, 0}; !slices.Equal(values, want) {
		t.Errorf("got %v, want %v", values, want)
	}
}

func TestAnEventFromOutsideTheGameIsItsNumber(t *testing.T) {
	g := newGame(t, `function on_start() Event.on("x") end; function on_x(e, data) Log("x", data) end`)
	g.expect("x=5", interp.Signal{On: ops.OnEvent, Name: heap.HandleOf("x"), Value: 5})
}

func TestScriptsGetTheirOwnCopyOfData(t *testing.T) {
	const listener = `
		function on_start(e) Event.on("x", e) end
		function on_x(e, data, sender) data.n = data.n + 1; print(sender, data.n); Event.off("x") end`
	g := newGame(t, `function on_update(e) local t = {n = 1}; Event.send("x", e, t); t.n = 9 end`, listener, listener)
	g.expect("entity 1=2 entity 1=2")
	g.expect("")
}

func TestEventsWaitWhilePaused(t *testing.T) {
	g := newGame(t, `function on_start() Event.on("x") end; function on_x(e, data) Log(data.value) end`)
	g.expect("")
	g.paused[1] = true
	var want []string
	for i := range maxWaiting + 10 {
		g.expect("", signal("x", float64(i)))
		want = append(want, fmt.Sprint(i))
	}
	g.paused[1] = false
	g.expect(strings.Join(want[10:], " ")+" 7", signal("x", 7))
	g.expect("")
}

func TestScriptDetachedByItsOwnCall(t *testing.T) {
	g := newGame(t,
		`function on_start() World.leave(); Event.on("x") end; function on_x() print("x") end; on_update = on_x`,
		`function on_update() print("other") end`)
	g.expect("other", signal("x", 0))
	if len(g.listeners) != 0 {
		t.Error("a detached script still listens")
	}
}

func TestReload(t *testing.T) {
	g := newGame(t, `
		state = {score = 0, shield = true, deep = {a = 1}}
		function on_start() Event.on("x"); state.shield = nil; print("start") end
		function on_x() state.score = state.score + 1 end`)
	g.expect("start", signal("x", 0))
	g.attach(1, `
		state = {score = 50, shield = true, deep = {a = 5, b = 2}}
		state.lives = state.lives or 3
		function on_start() print("start") end
		function on_x() print(state.score, state.shield, state.deep.a, state.deep.b, state.lives); error("oops") end`)
	g.step(signal("x", 0))
	g.stopped(5, "oops")
	if got := g.log[1:]; !slices.Equal(got, []string{"1 nil 1 2=3"}) {
		t.Errorf("logged %q", got)
	}
	g.attach(1, `function on_x() print("lives", state.lives) end`)
	g.expect("lives=3", signal("x", 0))
	if len(g.modules) != 1 {
		t.Errorf("%d versions of the file are still loaded", len(g.modules))
	}
}

func TestFailedStartRunsAgainOnceFixed(t *testing.T) {
	g := newGame(t, `function on_start() state.half = 1; error("oops") end`)
	g.step()
	g.stopped(1, "oops")
	g.attach(1, `function on_start() print(state.half) end`)
	g.expect("nil")
}

func TestConstantsInStateFollowAReload(t *testing.T) {
	const text = `local GUNS = {%s = {power = %d}}
		function on_start() state.gun = GUNS.big end
		function on_update() print(state.gun == GUNS.big, state.gun.power) end`
	g := newGame(t, fmt.Sprintf(text, "big", 1))
	g.expect("true=1")
	g.attach(1, fmt.Sprintf(text, "big", 2))
	g.expect("true=2")
	g.attach(1, fmt.Sprintf(text, "renamed", 3))
	g.expect("false=2")
}

func TestEntitiesOfOneFileKeepTheirOwnState(t *testing.T) {
	g := newGame(t, `state.t = {n = 0}; function on_update() state.t.n = state.t.n + 1; Log(state.t.n) end`)
	g.expect("1")
	g.Attach(2, g.scripts[0].chunk, 0)
	g.expect("2 1")
}

func TestNoScriptsNoAllocations(t *testing.T) {
	g, events := newGame(t), []interp.Signal{signal("x", 1)}
	var snapshot Snapshot
	if n := testing.AllocsPerRun(10, func() { g.Run(1, events, nil); g.Problems(); g.Save(&snapshot) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkThousandScripts(b *testing.B) {
	g := newGame(b, `state = {t = 0, seen = {1, 2, 3}}; function on_update(e, dt) state.t = state.t + dt; Echo.place(e, state.t, 0) end`)
	for e := range interp.Entity(999) {
		g.Attach(e+2, g.scripts[0].chunk, 0)
	}
	var snapshot Snapshot
	b.Run("run", func(b *testing.B) {
		for b.Loop() {
			g.Run(1, nil, nil)
		}
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			g.Save(&snapshot)
		}
	})
}
