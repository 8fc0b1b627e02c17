package export

import (
	"bytes"
	"syscall/js"
)

// Own is the game that index.html has fetched, or nil on another page.
func Own() *Game {
	fetched := js.Global().Get("pinwheelGame")
	if fetched.IsUndefined() {
		return nil
	}
	data := make([]byte, fetched.Length())
	js.CopyBytesToGo(data, fetched)
	return unpack(bytes.NewReader(data), int64(len(data)))
}
