// Package attachtest tests hosts and clients as separate processes, over loopback.
//
// The program in testdata/peer is a player and its editor with no window. It reads a [Command] a
// line from standard input, and answers each with a [State].
package attachtest

import (
	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/draw"
)

// A Command is something for a peer to do between two ticks.
type Command struct{ Verb, Argument string }

// A State is a peer's, after a command.
type State struct {
	Address string // a host's
	Frame   int64
	First   int64 // of the timeline
	Hash    uint64
	Scene   string
	Paused  bool
	Holder  string
	Text    string     // of the file that the command "read" named, as the game runs it
	Items   draw.Items // after the command "look"

	// These are a client's.
	Role               protocol.Role
	Behind             int64
	Checks, Mismatches int
}
