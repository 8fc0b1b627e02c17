// Package host lets editors attach to a running game, and decides who has control of it.
//
// The game's goroutine only appends to queues, and hashes the world now and then. Each client has
// two goroutines that do the encoding and the waiting, so none can stall the game.
package host

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"sync"
	"time"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/player"
)

// maxClients is how many editors may be attached at once.
const maxClients = 8

// Options configure a host.
type Options struct {
	// GrantControl gives control to the first client that asks, whenever no client has it.
	GrantControl bool
	// Timeout is how long a client may be silent. 0 means protocol.DefaultTimeout.
	Timeout time.Duration
	// Log, if set, is told who comes, goes and has control.
	Log func(string)
}

// Files is the host's open files, through which a client's edits reach the game and the disk.
type Files interface {
	Store() *project.Store
	// Receive loads a client's edits, and keeps them as unsaved work.
	Receive(changes []project.Change, renames interp.Renames)
	// SaveReceived writes a client's files, all or none.
	SaveReceived(changes []project.Change) error
	// SavedVersions returns what the disk holds for each file that the game runs with unsaved edits.
	SavedVersions() []project.Change
}

// A Host is the [player.Link] of a game that clients follow. Only Serve may be called from another goroutine than the player's.
type Host struct {
	options Options
	player  *player.Player
	session *session.Session
	files   Files
	build   protocol.Build
	run     string

	events  chan event
	closed  chan struct{}
	senders sync.WaitGroup

	clients []*client // oldest first
	control
	notices []string

	ticks    int
	updates  []session.Update // since the last tick
	unhashed bool             // whether the world may have changed since its hash was last sent
	unsaved  []project.Change // as last sent
}

// New links a host to a player, whose session must keep a timeline. SetFiles must be called before the first tick.
func New(p *player.Player, o Options) *Host {
	o.Timeout = cmp.Or(o.Timeout, protocol.DefaultTimeout)
	h := &Host{
		options: o, player: p, session: p.Session(), build: protocol.BuildOf(p.Session().Content().Catalog), run: rand.Text(),
		events: make(chan event, 2*maxClients), closed: make(chan struct{}),
	}
	p.SetLink(h)
	return h
}

// SetFiles says where clients' edits go.
func (h *Host) SetFiles(f Files) { h.files = f }

// Close tells the clients that the game has ended, and gives them a moment to hear it.
func (h *Host) Close() {
	close(h.closed)
	for _, c := range h.clients {
		c.end("the game has ended")
	}
	sent := make(chan struct{})
	go func() {
		h.senders.Wait()
		close(sent)
	}()
	select {
	case <-sent:
	case <-time.After(time.Second):
	}
}

// Unsaved reports whether the game runs edits that are not on the disk.
func (h *Host) Unsaved() bool { return len(h.files.SavedVersions()) > 0 }

// Clients counts the editors that are attached.
func (h *Host) Clients() int { return len(h.clients) }

// TakeNotices returns what the host's user is to be told, since the last call.
func (h *Host) TakeNotices() (notices []string) {
	notices, h.notices = h.notices, nil
	return notices
}

func (h *Host) logf(format string, args ...any) {
	if h.options.Log != nil {
		h.options.Log(fmt.Sprintf(format, args...))
	}
}

// Allow implements [session.Link]. Files always load, since those on disk must. The editor refuses edits to them.
func (h *Host) Allow(u session.Update) bool {
	err := h.ReadOnly()
	if err == nil || u.Kind == session.UpdateFiles {
		return true
	}
	h.notices = append(h.notices, err.Error())
	return false
}

// Applied implements [session.Link].
func (h *Host) Applied(u session.Update) {
	if len(h.clients) == 0 {
		return
	}
	if u.Kind == session.UpdateTimeline {
		for _, c := range h.clients {
			c.started, c.restart = false, protocol.RestartWithPast
		}
		return
	}
	h.updates, h.unhashed = session.AppendUpdate(h.updates, u), true
	if u.Kind == session.UpdateFrames {
		h.stopAtBreakpoints()
	}
}

// Exchange implements [player.Link].
func (h *Host) Exchange() {
	h.ticks++
	for range len(h.events) {
		h.handle(<-h.events)
	}
	if len(h.clients) > 0 {
		h.grantIfFree()
		h.report()
	}
	h.updates = nil
}

func (h *Host) handle(e event) {
	switch c := e.client; {
	case e.request == nil:
		h.remove(c, e.err)
	case !c.greeted:
		c.greeted = true
		h.add(c)
	case slices.Contains(h.clients, c):
		h.answer(c, e.request)
	}
}

func (h *Host) add(c *client) {
	// A client may notice a broken connection before the host does.
	if i := slices.IndexFunc(h.clients, func(old *client) bool { return old.id == c.id }); i >= 0 {
		h.remove(h.clients[i], nil)
	}
	h.senders.Go(func() { c.sendReports(h.run) })
	if len(h.clients) == maxClients {
		c.end(fmt.Sprintf("the game already has %d editors attached", maxClients))
		return
	}
	// People tell clients apart by name when they grant control.
	name := c.name
	for n := 2; slices.ContainsFunc(h.clients, func(other *client) bool { return other.name == c.name }); n++ {
		c.name = fmt.Sprintf("%s (%d)", protocol.Plain(name, protocol.MaxName/2), n)
	}
	h.clients = append(h.clients, c)
	h.logf("%s has attached", c.name)
}

// remove drops a client, for a reason unless it left by itself.
func (h *Host) remove(c *client, reason error) {
	c.conn.Close()
	i := slices.Index(h.clients, c)
	if i < 0 {
		return
	}
	h.clients = slices.Delete(slices.Clone(h.clients), i, i+1)
	if reason != nil {
		h.logf("%s was dropped: %v", c.name, reason)
	} else {
		h.logf("%s has left", c.name)
	}
	h.release(c)
}
