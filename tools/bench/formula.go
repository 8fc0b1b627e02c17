package main

import (
	"fmt"
	"log"

	"pinwheel/internal/game/project"
)

// steerFormulaFiles is steerFiles with the whole graph as one formula, which reads each entity's speed from a var.
func steerFormulaFiles(count int) []project.Change {
	f := newFlock(count)
	return files(count, func(i int) string {
		return motionJSON(f.pos[i], f.vel[i]) + fmt.Sprintf(`"behavior_graph": {"graph_path": "steer-formula.behavior", "vars": {"speed": %v}}`, f.speed[i])
	})
}

func haveSameMotion(a, b *rewindable) bool {
	for i, e := range a.Entities() {
		if other := b.Entities()[i]; a.Locate(e) != b.Locate(other) || a.Velocity(e) != b.Velocity(other) {
			return false
		}
	}
	return true
}

func (b bench) steerFormula() {
	const count = 10_000
	formula, nodes := newRewindable(load(steerFormulaFiles(count)), 1), newRewindable(load(steerFiles("steer", count)), 1)
	r := alternate(b.rounds, formula.behaviorPhase(roundFrames), nodes.behaviorPhase(roundFrames))
	if !haveSameMotion(formula, nodes) {
		log.Fatal("steer: the formula disagrees with the nodes")
	}
	row("steer as one formula, against steer as nodes", fmt.Sprintf("%.2f×", r.ratio(0, 1)), "at most 1×", perItem(r.time(0), count)+" and "+perItem(r.time(1), count)+" an entity")
}
