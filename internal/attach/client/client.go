// Package client attaches an editor to a game that runs elsewhere, the host.
//
// The client runs a replica of the host's session, so the editor can look into any entity and any
// recent frame at no cost to the host. While the user looks at the past, the host's reports wait in a backlog.
package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"time"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/player"
)

// Options configure a client.
type Options struct {
	// Dial connects to the host. An error with protocol.ErrUninvited ends the attempts to reconnect.
	Dial     func(context.Context) (net.Conn, error)
	Name     string // by which the host's user knows this editor
	Catalog  *ops.Catalog
	World    world.Options
	Platform player.Platform
	Timeout  time.Duration // how long the host may be silent; 0 means protocol.DefaultTimeout
}

// A Client is the [player.Link] of a replica. It is for the player's goroutine.
type Client struct {
	options Options
	player  *player.Player
	session *session.Session
	inbox   *protocol.Queue[event]
	stop    context.CancelFunc

	link    *link // nil while there is no connection
	ended   error // why there will be no other
	notices []string

	requests
	follower
	files
}

// Connect attaches to a host, and returns once it has the game.
func Connect(ctx context.Context, o Options) (*Client, error) {
	o.Timeout = cmp.Or(o.Timeout, protocol.DefaultTimeout)
	s := session.NewReplica(world.Load(o.Catalog, nil), session.Options{World: o.World})
	c := &Client{options: o, session: s, player: player.New(s, nil, o.Platform), inbox: protocol.NewQueue[event](maxBacklogBytes)}
	c.player.SetLink(c)
	c.store = &project.Store{FS: &c.disk, Writer: writer{c}}

	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	c.stop = stop
	hello := &protocol.Hello{Build: protocol.BuildOf(o.Catalog), Name: cmp.Or(protocol.Plain(o.Name, protocol.MaxName), "An editor"), ID: rand.Text()}
	go keepConnected(running, o, hello, c.inbox)
	for c.run == "" && c.ended == nil {
		select {
		case <-ctx.Done():
			c.end(ctx.Err())
		case <-c.inbox.Ready():
			c.Exchange()
		}
	}
	if c.run == "" {
		return nil, c.ended
	}
	c.store.ID = "attached to " + s.Content().Settings.ID
	return c, nil
}

// Close detaches.
func (c *Client) Close() { c.stop() }

// Player runs the replica.
func (c *Client) Player() *player.Player { return c.player }

// A State is how a client stands with its host.
type State struct {
	Connected bool
	Ended     error // why the client will not reconnect, or nil
	protocol.Status
	Live       bool  // whether it applies the host's reports as they come, rather than showing the past
	Behind     int64 // frames that the host has played and the replica has not
	Checks     int   // how many of the host's hashes have matched
	Mismatches int   // and how many have not
}

// State returns the present state.
func (c *Client) State() State {
	return State{
		Connected: c.link != nil, Ended: c.ended, Status: c.status,
		Live: c.live(), Behind: c.backlog.frames, Checks: c.checks, Mismatches: c.mismatches,
	}
}

// TakeNotices returns what the user is to be told, since the last call.
func (c *Client) TakeNotices() (notices []string) {
	notices, c.notices = c.notices, nil
	return notices
}

func (c *Client) notifyf(format string, args ...any) {
	c.notices = append(c.notices, fmt.Sprintf(format, args...))
}

// Exchange implements [player.Link].
func (c *Client) Exchange() {
	c.flush()
	c.receive()
	c.catchUp()
}

// receive takes what has arrived. Who has control matters at once, and the rest joins the backlog.
func (c *Client) receive() {
	for _, e := range c.inbox.Take() {
		switch {
		case c.ended != nil:
		case e.link != nil:
			c.connected(e.link)
		case e.report == nil:
			c.disconnected(e.err)
		case e.report.ForNow && c.run != "":
		case e.report.End != "":
			c.end(errors.New(e.report.End))
		default:
			if e.report.Status != nil {
				c.setStatus(*e.report.Status)
			}
			if e.report.Answer != nil {
				c.answered(*e.report.Answer)
			}
			c.enqueue(e.report, e.size)
		}
	}
}

func (c *Client) connected(l *link) {
	c.link, c.awaitingStart = l, true
	if c.wantsControl {
		c.send(&protocol.Request{Role: protocol.Asking})
	}
}

func (c *Client) disconnected(err error) {
	switch {
	case c.run == "" && c.link != nil && !errors.Is(err, protocol.ErrMalformed):
		c.end(fmt.Errorf("the connection ended before the game had been sent: %w", err))
	case c.run == "" || errors.Is(err, protocol.ErrUninvited):
		c.end(err)
	case errors.Is(err, protocol.ErrMalformed):
		c.end(fmt.Errorf("the game sent %w", err))
	default:
		c.forgetLink()
	}
}

func (c *Client) forgetLink() {
	c.link, c.queued = nil, nil
	c.status.Role = protocol.Watching
	c.answer = protocol.Answer{Serial: c.serial, Refusal: errNoAnswer.Error()}
}

// end gives up on the host. The editor keeps what it has.
func (c *Client) end(reason error) {
	c.stop()
	c.forgetLink()
	c.ended = reason
}
