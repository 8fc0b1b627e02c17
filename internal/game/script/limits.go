package script

// The limits of docs/limits.md.
const (
	maxSource   = 256 << 10 // bytes in a file
	maxNesting  = 200       // blocks and expressions inside each other
	maxLiterals = 10_000    // different numbers and strings in a file
	maxFields   = 20_000    // in one table constructor

	maxSteps      = 1_000_000  // for one script in one frame
	maxFrameSteps = 20_000_000 // for all scripts in one frame

	maxCalls     = 200 // in progress at once
	maxRegisters = 1 << 14
	maxResults   = 2000     // from one call
	maxString    = 64 << 10 // bytes
	maxIndex     = 100_000  // a table allocates every slot below a whole-number key

	maxStateValues = 50_000
	maxEventValues = 1000
	maxSerialized  = 2 << 20 // bytes

	maxSends         = 1000 // by one script in one frame
	maxSubscriptions = 256
	maxWaiting       = 256 // events kept for a paused script
)

func (r *Runner) checkLength(length int) {
	if length > maxString {
		r.abort("a string is over the limit of %d KiB", maxString>>10)
	}
}
