//go:build !js

package export

// Own is the game that this program was exported with, or nil.
// Only in a browser can it be told that one is damaged.
func Own() (*Game, error) {
	if file, size, err := openSelf(); err == nil {
		if g := unpack(file, size); g != nil {
			return g, nil // which reads from the file for as long as it runs
		}
		_ = file.Close()
	}
	return nil, nil
}
