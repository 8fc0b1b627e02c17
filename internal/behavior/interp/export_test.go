package interp

// Work is how much of MaxFrameWork the frame has used.
func (rt *Runtime) Work() int { return rt.meter().work }
