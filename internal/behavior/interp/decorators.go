package interp

import (
	"pinwheel/internal/behavior/ops"
)

// decorator completes the control of a decorator with what all of them do.
func decorator(c control) Code {
	c.enter = (*walker).enterDecorator
	if c.childEnded == nil {
		c.childEnded = func(w *walker, t, _ *task, result Status) move { return w.endDecorator(t, result) }
	}
	return Code{control: &c}
}

func (w *walker) enterDecorator(t *task) move {
	w.flags[t.self] &^= flagBodyStarted
	w.inputFaulted = false
	admitted := t.control.admit == nil || t.control.admit(w, t)
	if admitted && t.control.start != nil {
		t.control.start(w, t)
	}
	admitted = admitted && !w.inputFaulted
	w.flags[t.self] |= flagTested
	setFlag(&w.flags[t.self], flagAnswer, admitted)
	if !admitted {
		w.setStatus(t.body, Failed)
		return w.end(t, Failed)
	}
	return into(t.self + 1)
}

func (w *walker) endDecorator(t *task, result Status) move {
	if t.control.exit != nil {
		t.control.exit(w, t)
	}
	return w.end(t, result)
}

// resultDecorator declares a decorator that only rewrites its child's result.
func resultDecorator(name, summary string, rewrite func(Status) Status) ops.Op {
	return ops.Op{
		Name: name, Kind: ops.Decorator, Summary: summary,
		Code: decorator(control{childEnded: func(w *walker, t, _ *task, result Status) move { return w.end(t, rewrite(result)) }}),
	}
}

func invertOp() ops.Op {
	return resultDecorator("Invert", "Swaps success and failure.", func(result Status) Status { return Outcome(result == Failed) })
}

func forceSuccessOp() ops.Op {
	return resultDecorator("ForceSuccess", "Succeeds whatever its node does.", func(Status) Status { return Succeeded })
}

func forceFailureOp() ops.Op {
	return resultDecorator("ForceFailure", "Fails whatever its node does.", func(Status) Status { return Failed })
}

func chanceOp() ops.Op {
	return ops.Op{
		Name: "Chance", Kind: ops.Decorator, In: ops.Pins{ops.Float("probability").Suggest(0.5)},
		Summary: "Refuses entry unless a random draw falls under probability.",
		Code: decorator(control{admit: func(w *walker, t *task) bool {
			probability := w.input(t)
			return w.Random(w.lane) < probability
		}}),
	}
}

func secondsInput() ops.Pins { return ops.Pins{ops.Float("seconds").Suggest(1)} }

// The state of a Cooldown or a SetTagCooldown.
const (
	cooldownUntil = iota // the clock at which it ends. A tag's is in a column of its own
	cooldownFrames
	cooldownStateSize
)

func (w *walker) readCooldown(t *task) { *w.state(t, cooldownFrames) = w.Frames(w.input(t)) }

// startCooldown starts nothing if a decorator further in refused entry.
func (w *walker) startCooldown(t *task, until *float64) {
	if w.has(t.self, flagBodyStarted) {
		*until = w.clock() + *w.state(t, cooldownFrames)
	}
}

func (w *walker) tagCooldown(t *task) *float64 {
	return w.cell(w.group.program.cooldowns[t.Params[0].Handle])
}

func cooldownOp() ops.Op {
	code := decorator(control{
		admit: func(w *walker, t *task) bool { return w.clock() >= *w.state(t, cooldownUntil) },
		start: (*walker).readCooldown,
		exit:  func(w *walker, t *task) { w.startCooldown(t, w.state(t, cooldownUntil)) },
	})
	code.Run = func(b *Batch) {
		seconds, until := b.In(0), b.State(cooldownUntil)
		for _, i := range b.Sel {
			if now := b.Clock(i); now < until[i] {
				b.Block(i)
			} else {
				until[i] = now + b.Frames(seconds[i])
			}
		}
	}
	return ops.Op{
		Name: "Cooldown", Caption: "cooldown {seconds} s", Kind: ops.Decorator, Traits: ops.AlsoGate, In: secondsInput(), State: cooldownStateSize, Code: code,
		Summary: "Refuses entry for some seconds after its node ends. In a flow, passes at most that often.",
	}
}

func cooldownTag() ops.Pins { return ops.Pins{ops.Named("tag", ops.NamesCooldown)} }

// layOutTagCooldown gives a tag its column, which all nodes that name the tag share.
func layOutTagCooldown(a *assembler, n *node) {
	tag := n.Params[0].Handle
	if _, known := a.cooldowns[tag]; !known {
		a.cooldowns[tag] = a.allocate(1)
	}
}

func tagCooldownOp() ops.Op {
	return ops.Op{
		Name: "TagCooldown", Kind: ops.Decorator, Params: cooldownTag(),
		Summary: "Refuses entry while the named cooldown runs.",
		Code: decorator(control{
			layOut: layOutTagCooldown,
			admit:  func(w *walker, t *task) bool { return w.clock() >= *w.tagCooldown(t) },
		}),
	}
}

func setTagCooldownOp() ops.Op {
	return ops.Op{
		Name: "SetTagCooldown", Caption: "start cooldown {tag}, {seconds} s", Kind: ops.Decorator, Params: cooldownTag(), In: secondsInput(), State: cooldownStateSize,
		Summary: "Starts the named cooldown when its node ends.",
		Code: decorator(control{
			layOut: layOutTagCooldown,
			start:  (*walker).readCooldown,
			exit:   func(w *walker, t *task) { w.startCooldown(t, w.tagCooldown(t)) },
		}),
	}
}

// A TimeLimit's state is its tree's age at which the time is up.
func timeLimitOp() ops.Op {
	return ops.Op{
		Name: "TimeLimit", Caption: "time limit {seconds} s", Kind: ops.Decorator, In: secondsInput(), State: 1,
		Summary: "Cancels its node and fails after some seconds.",
		Code: decorator(control{
			start:  func(w *walker, t *task) { *w.state(t, 0) = *w.tree(t, treeAge) + w.Frames(w.input(t)) },
			wakeAt: func(w *walker, t *task, _ int32) float64 { return *w.state(t, 0) },
			abort: func(w *walker, top, t *task, _ int32) (move, bool) {
				if *w.tree(t, treeAge) < *w.state(t, 0) {
					return move{}, false
				}
				return w.abortAndFail(top, t), true
			},
		}),
	}
}

// abortAndFail cancels what a decorator wraps, and fails the decorator.
func (w *walker) abortAndFail(top, t *task) move {
	w.cancelBelow(top, t.self)
	return w.end(t, Failed)
}

// The state of a Loop.
const (
	loopCount = iota // 0: without end
	loopPasses
	loopBegan // the tree's age when this pass began
	loopStateSize
)

func loopOp() ops.Op {
	return ops.Op{
		Name: "Loop", Caption: "loop[ {count} times]", Kind: ops.Decorator, In: ops.Pins{ops.Float("count").Or(0)}, State: loopStateSize,
		Summary: "Repeats its node count times (0: without end), and stops at a failure.",
		Code:    decorator(control{start: (*walker).startLoop, beforeChild: (*walker).beginPass, childEnded: (*walker).endPass}),
	}
}

func (w *walker) startLoop(t *task) {
	*w.state(t, loopCount), *w.state(t, loopPasses) = 0, 0
	count := w.input(t)
	if count > 0 {
		*w.state(t, loopCount) = count
	}
}

// beginPass counts each pass after the first as a start, so that a loop cannot hang a frame.
func (w *walker) beginPass(t, child *task) bool {
	if *w.state(t, loopPasses) > 0 {
		allowed := w.countStart(child)
		if !allowed {
			return false
		}
	}
	*w.state(t, loopBegan) = *w.tree(t, treeAge)
	return true
}

func (w *walker) endPass(t, child *task, result Status) move {
	*w.state(t, loopPasses)++
	count := *w.state(t, loopCount)
	switch {
	case result == Failed || count > 0 && *w.state(t, loopPasses) >= count:
		return w.end(t, result)
	case count == 0 && *w.state(t, loopBegan) == *w.tree(t, treeAge):
		return move{child.self, Deferred} // an endless loop makes one pass a step
	}
	return into(child.self)
}

// A Service's state is its tree's age at which it is next due.
func serviceOp() ops.Op {
	return ops.Op{
		Name: "Service", Caption: "every {interval} s", Kind: ops.Service, State: 1, Params: ops.Pins{ops.Float("interval").Or(0.5), ops.Float("deviation").Or(0)},
		Summary: "Runs a flow when its node is entered, and every interval seconds while it runs.",
	}
}

// runService fires a service of owner, and sets when it is next due.
func (w *walker) runService(owner, s *task) {
	w.markEntered(s)
	w.fire(s.node, s.flow, w.sel())
	w.markLeft(s, Succeeded)
	interval := w.number(s.params[0])
	if deviation := w.number(s.params[1]); deviation != 0 {
		draw := w.Random(w.lane)
		interval += float64((draw + draw - 1) * deviation)
	}
	*w.state(s, 0) = *w.tree(owner, treeAge) + max(1, w.Frames(interval))
}
