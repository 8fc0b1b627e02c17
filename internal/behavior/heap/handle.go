// Package heap holds the immutable values that do not fit in a number: texts,
// and tuples of numbers, of which lists and records are made.
//
// A column holds a Handle, which is a hash of the value's content. Equal values
// therefore have equal handles in every world and on every core, and no result
// depends on the order in which values were made, or on when they were freed.
//
// Values that nothing refers to are freed by mark and sweep, between frames.
package heap

import "pinwheel/internal/digest"

// A Handle refers to a value. It has 53 bits, so it fits a float64 exactly.
// The handle 0 is the empty text and the empty tuple.
type Handle int64

const handleMask = 1<<53 - 1

// isHandle reports whether a number is in the range of handles.
func isHandle(x float64) bool { return x > 0 && x <= handleMask }

// HandleOf is the handle that a text has. Only Intern stores the text.
func HandleOf(text string) Handle {
	if text == "" {
		return 0
	}
	return Handle(digest.Text(text) & handleMask)
}

func handleOfTuple(numbers []float64, hasHandles bool) Handle {
	if len(numbers) == 0 {
		return 0
	}
	var h digest.Hash
	h.Bools(hasHandles)
	h.Floats(numbers...)
	h.Int(int64(len(numbers)))
	return Handle(h.Sum() & handleMask)
}
