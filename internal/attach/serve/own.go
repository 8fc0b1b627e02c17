//go:build !js

package serve

// OwnURL returns "", since this program does not run in a page.
func OwnURL() string { return "" }
