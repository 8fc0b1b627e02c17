// Package wire is what package wintest and its host process say to each other, in gob.
package wire

import "image"

// Op is one thing for the host to do.
type Op int

const (
	Resize     Op = iota // to X by Y pixels
	Move                 // to X, Y in pixels
	ButtonDown           // N is a rawinput.Button
	ButtonUp
	KeyDown // Text is a rawinput.Key, or Ctrl, Shift or Alt
	KeyUp
	Wheel   // by X, Y
	Commit  // Text
	Compose // Text
	Tick    // N times
	Screenshot
)

// Request is answered by one Reply.
type Request struct {
	Op   Op
	X, Y float64
	N    int
	Text string
}

// Reply says how a Request went. The host sends one first, when it is listening.
type Reply struct {
	Err      string
	Endpoint string
	Image    *image.RGBA
}
