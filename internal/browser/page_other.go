//go:build !js

package browser

// Current returns the page that this program runs in, or nil.
func Current() Browser { return nil }
