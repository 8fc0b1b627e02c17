package vm

// The words of a Loop.
const (
	loopCount = iota
	loopPasses
	loopBegan // the tree's age when this pass began
)

// The words of a Cooldown or a SetTagCooldown.
const (
	cooldownUntil = iota
	cooldownFrames
)

func (w *walker) enterDecorator(t *task) move {
	w.entered(t)
	w.bytes[t.self] &^= bitRan
	if !w.admits(t) {
		w.setStatus(t.body, Failed)
		return w.end(t, Failed)
	}
	w.arm(t)
	return into(t.self + 1)
}

func (w *walker) admits(t *task) (admitted bool) {
	switch t.builtin {
	case condition:
		return w.test(t)
	case cooldown, tagCooldown:
		admitted = w.clock() >= *w.cooldownOf(t)
	case chance:
		probability := w.input(t)
		admitted = w.Random(w.lane) < probability
	default:
		admitted = true
	}
	w.bytes[t.self] |= bitTested
	setBit(&w.bytes[t.self], bitAnswer, admitted)
	return admitted
}

// arm reads a decorator's duration or count.
func (w *walker) arm(t *task) {
	switch t.builtin {
	case cooldown, setTagCooldown:
		*w.own(t, cooldownFrames) = w.Frames(w.input(t))
	case timeLimit:
		*w.own(t, 0) = *w.tree(t, treeAge) + w.Frames(w.input(t))
	case loop:
		*w.own(t, loopCount), *w.own(t, loopPasses) = 0, 0
		if count := w.input(t); count > 0 {
			*w.own(t, loopCount) = count
		}
	}
}

// cooldownOf is the clock at which a decorator's cooldown ends.
func (w *walker) cooldownOf(t *task) *float64 {
	if t.builtin == cooldown {
		return w.own(t, cooldownUntil)
	}
	return w.word(w.group.program.cooldowns[t.Params[0].Symbol])
}

// startCooldown is for any task that is being left. A refusal further in starts nothing.
func (w *walker) startCooldown(t *task) {
	if (t.builtin == cooldown || t.builtin == setTagCooldown) && w.has(t.self, bitRan) {
		*w.cooldownOf(t) = w.clock() + *w.own(t, cooldownFrames)
	}
}

func (w *walker) leaveDecorator(t *task, result Status) move {
	switch t.builtin {
	case invert:
		result = Outcome(result == Failed)
	case forceSuccess:
		result = Succeeded
	case forceFailure:
		result = Failed
	case loop:
		*w.own(t, loopPasses)++
		switch count := *w.own(t, loopCount); {
		case result == Failed || count > 0 && *w.own(t, loopPasses) >= count:
		case count == 0 && *w.own(t, loopBegan) == *w.tree(t, treeAge):
			return move{t.self + 1, Deferred}
		default:
			return into(t.self + 1)
		}
	}
	w.startCooldown(t)
	return w.end(t, result)
}
