// Package serve runs a game in a browser as a host, though a page cannot listen.
//
// A [Server] hands out the page. The [Page] opens a WebSocket back to it, over which it gets the
// project and each change to it, and saves. When a client attaches, the server has the page open one
// more, and copies bytes between the two. So the page is a host like any other.
package serve

import "pinwheel/internal/attach/protocol"

// The paths of the server's sockets, relative to the page.
const (
	pageSocket   = "page"
	clientSocket = "client/" // and a ticket
)

// marker is the global by which a page knows that it comes from a Server.
const marker = "pinwheelServed"

// Settings say how the page is to run the game.
type Settings struct {
	Scene        string
	Edit         bool // start with the editor open
	GrantControl bool
}

// A notice is a message from the server to the page.
type notice struct {
	Settings *Settings       // in the first, whose Files are the whole project
	Files    []protocol.File // that have changed
	Ticket   string          // of a client that is waiting
	Answer   *protocol.Answer
	Replaced bool // another page is the host now
}

func (n *notice) Check() error { return protocol.CheckFiles(n.Files) }

// A save is a message from the page to the server.
type save struct {
	Serial int64
	Files  []protocol.File
}

// Check leaves the files to the server, which answers with what is wrong.
func (*save) Check() error { return nil }
