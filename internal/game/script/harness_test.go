package script

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/digest"
)

// A game is a runner with a small API that records what scripts do.
type game struct {
	*Runner
	t      testing.TB
	texts  heap.Heap
	log    []string
	paused map[interp.Entity]bool
}

// floatEvents stands for behaviors whose events are all floats.
type floatEvents struct{ EventValues }

func (floatEvents) Wanted(heap.Handle) bool { return false }

// newGame gives the scripts to entities 1, 2 and so on.
func newGame(t testing.TB, scripts ...string) *game {
	g := &game{t: t, paused: map[interp.Entity]bool{}}
	echo := func(c *Call) error { c.Return(c.Args...); return nil }
	g.Runner = NewRunner([]Func{
		{Name: "Log", Params: []Param{{Name: "label", Type: types.String}, {Name: "value", Optional: true}}, Run: func(c *Call) error {
			line := c.Args[0].Text
			if len(c.Args) > 1 {
				line += fmt.Sprint("=", c.Args[1].X)
			}
			g.log = append(g.log, line)
			return nil
		}},
		{Name: "Echo.any", Params: []Param{{Name: "value", Any: true}}, Run: echo},
		{Name: "Echo.place", Params: []Param{{Name: "e", Type: types.Entity}, {Name: "at", Type: types.Vec2}, {Name: "on", Type: types.Bool, Optional: true}}, Run: echo},
		{Name: "World.all", Run: func(c *Call) error { c.ReturnEntities([]interp.Entity{1, 2}); return nil }},
		{Name: "World.roll", Run: func(c *Call) error { c.Return(types.FloatValue(c.Random())); return nil }},
		{Name: "World.costly", Run: func(c *Call) error { c.Spend(maxSteps / 2); return nil }},
		{Name: "World.fail", Run: func(*Call) error { return errors.New("no such thing") }},
		{Name: "World.leave", Run: func(c *Call) error { g.Detach(c.Self); return nil }},
	}, &g.texts, floatEvents{}, func(_ interp.Entity, message string) error { g.log = append(g.log, message); return nil })
	for i, text := range scripts {
		g.attach(interp.Entity(i+1), text)
	}
	return g
}

func (g *game) attach(e interp.Entity, text string) {
	g.t.Helper()
	chunk, problems := Compile("main.lua", []byte(text))
	if problems != nil {
		g.t.Fatal(problems)
	}
	g.Attach(e, chunk, interp.NewStream(float64(e), 0))
}

func (g *game) step(events ...interp.Signal) []interp.Signal {
	return g.Run(0.5, events, func(e interp.Entity) bool { return !g.paused[e] })
}

// expect runs a frame, which must log want and stop nothing.
func (g *game) expect(want string, events ...interp.Signal) {
	g.t.Helper()
	g.log = nil
	g.step(events...)
	if got := strings.Join(g.log, " "); got != want || g.Problems() != nil {
		g.t.Fatalf("logged %q, want %q\n%s", got, want, g.Problems())
	}
}

// stopped checks that one script has stopped, at that line and for that reason.
func (g *game) stopped(line int, reason string) {
	g.t.Helper()
	p := g.Problems()
	if len(p) != 1 || p[0].File != "main.lua" || p[0].Line != line || !strings.Contains(p[0].Text, reason) {
		g.t.Fatalf("want one problem at line %d with %q, got:\n%s", line, reason, p)
	}
}

func (g *game) hash() uint64 {
	var h digest.Hash
	g.Hash(&h)
	return h.Sum()
}

func signal(name string, value float64) interp.Signal {
	return interp.Signal{On: ops.OnEvent, Name: heap.HandleOf(name), Value: value, Other: 9}
}
