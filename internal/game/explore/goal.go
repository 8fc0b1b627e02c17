package explore

import (
	"math"
	"slices"
	"strings"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/world"
)

// A Goal says what ends a search. The zero value never does.
type Goal struct {
	Until  []*play.Condition // all at once
	Never  *play.Condition
	Faults bool // a fault, or a script that stops, is a violation too
}

// An Outcome is what a frame means for a Goal.
type Outcome uint8

const (
	NotFound Outcome = iota
	Reached          // Until holds
	Violated         // Never holds
	Faulted
	scriptStopped // a script has stopped, so no play file that goes this way would pass
)

func (g *Goal) conditions() []*play.Condition {
	if g.Never == nil {
		return g.Until
	}
	return append(slices.Clip(g.Until), g.Never)
}

// test looks at the frame that a world has just run. Faults is the number before that frame, and is brought up to date.
// The gap says how far the numbers of Until, or else of Never, are from what is asked. It is infinite if that cannot be told.
func (g *Goal) test(w *world.World, faults *int) (outcome Outcome, gap float64) {
	fresh := len(w.Behaviors().NewFaults())
	*faults += fresh
	stopped := len(w.ScriptProblems()) > 0
	gap = math.Inf(1)
	violated := false
	if g.Never != nil {
		violated, gap = g.Never.Test(w, *faults)
	}
	reached := len(g.Until) > 0
	if reached {
		gap = math.Inf(1)
	}
	for _, c := range g.Until {
		holds, more := c.Test(w, *faults)
		reached = reached && holds
		switch {
		case holds || math.IsInf(more, 1):
		case math.IsInf(gap, 1):
			gap = more
		default:
			gap += more
		}
	}
	switch {
	case g.Faults && (stopped || fresh > 0):
		return Faulted, gap
	case stopped:
		return scriptStopped, gap
	case violated:
		return Violated, gap
	case reached:
		return Reached, gap
	}
	return NotFound, gap
}

// describe says what the conditions are about, as that is in a world.
func (g *Goal) describe(w *world.World, faults int) string {
	var parts []string
	for _, c := range g.conditions() {
		parts = append(parts, c.Actual(w, faults))
	}
	return strings.Join(parts, ", ")
}

// newWorld makes a world in which the goal can be tested, for a snapshot to be restored in.
func (g *Goal) newWorld(start *Start) *world.World {
	w := world.New(start.content, "", world.Options{})
	if slices.ContainsFunc(g.conditions(), (*play.Condition).ReadsNodes) {
		w.Debugger().WatchAll()
	}
	return w
}

// A closeness turns a goal's gap into a fact, so that coming closer counts as progress.
type closeness struct {
	feature
	scale float64 // the gap at which it is half way
}

func newCloseness(firstGap float64) *closeness {
	const stepWorth, usualScale = 12, 100
	c := &closeness{feature{id: 1, class: 1, worth: stepWorth, counts: true, tracked: true}, usualScale}
	if firstGap > 0 && !math.IsInf(firstGap, 1) {
		c.scale = firstGap
	}
	return c
}

func (c *closeness) fact(gap float64) fact {
	const steps = 32
	return fact{&c.feature, math.Floor(steps * c.scale / (c.scale + gap))}
}
