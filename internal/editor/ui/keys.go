package ui

// PendingKeys reports whether any key press of this frame is still untaken, so
// that a caller with many shortcuts can skip asking about each.
func (u *UI) PendingKeys() bool { return len(u.keys) > 0 }
