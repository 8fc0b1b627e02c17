//go:build !js

package export

// Own is the game that this program was exported with, or nil.
func Own() *Game {
	file, size, err := openSelf()
	if err != nil {
		return nil
	}
	g := unpack(file, size)
	if g == nil { // otherwise the game reads from it for as long as it runs
		_ = file.Close()
	}
	return g
}
