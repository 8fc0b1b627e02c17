package explore

import "pinwheel/internal/game/input"

// A move is the same input for some frames.
type move struct {
	input  input.State
	frames int
}

// moves is the input of a run.
type moves []move

// add returns the moves with one more frame.
func (m moves) add(in input.State) moves {
	if last := len(m) - 1; last >= 0 && m[last].input == in {
		m[last].frames++
		return m
	}
	return append(m, move{in, 1})
}

// appendFrames appends the input of each frame, up to a number of them.
func (m moves) appendFrames(into []input.State, count int) []input.State {
	for _, next := range m {
		for range min(next.frames, count) {
			into = append(into, next.input)
			count--
		}
	}
	return into
}
