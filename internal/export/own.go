//go:build !js

package export

// Own returns the game that this program was exported with, or nil. Only the
// browser's version can fail: here a damaged archive looks like none.
func Own() (*Game, error) {
	if file, size, err := openSelf(); err == nil {
		if g := unpack(file, size); g != nil {
			return g, nil // the file stays open, since g reads from it
		}
		_ = file.Close()
	}
	return nil, nil
}
