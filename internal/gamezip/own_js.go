package gamezip

import (
	"bytes"
	"errors"
	"syscall/js"

	"pinwheel/internal/dom"
)

// Own returns the game that index.html has fetched, or nil on another page.
func Own() (*Game, error) {
	fetched := js.Global().Get("pinwheelGame")
	if fetched.IsUndefined() {
		return nil, nil
	}
	data := dom.ToGo(fetched)
	if g := Unpack(bytes.NewReader(data), int64(len(data))); g.intact() {
		return g, nil
	}
	return nil, errors.New("the file " + Name + " is damaged or incomplete")
}
