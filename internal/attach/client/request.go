package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/game/session"
)

// editWait is how long an edit waits to come back from the host. The editor reads the result of an
// edit at once, as it does for a local game. Over a slower link it sees the result a little later.
const editWait = 150 * time.Millisecond

var errNoAnswer = errors.New("the game did not answer")

// requests is the state of asking things of the host.
type requests struct {
	status       protocol.Status
	wantsControl bool             // it is asked for again after a reconnection
	caughtUp     bool             // whether the replica has had all the host's changes since it got control
	queued       []session.Update // to be sent at the next tick
	serial       int64            // of the last request
	answer       protocol.Answer  // the latest
	saving       int64            // the serial of a request whose refusal has someone waiting for it
}

// AskForControl asks the host, whose user may take a while to answer.
func (c *Client) AskForControl() {
	c.wantsControl = true
	c.send(&protocol.Request{Role: protocol.Asking})
}

// ReleaseControl gives control back, or withdraws the request for it.
func (c *Client) ReleaseControl() {
	c.flush()
	c.wantsControl, c.status.Role = false, protocol.Watching
	c.send(&protocol.Request{Role: protocol.Watching})
}

func (c *Client) setStatus(status protocol.Status) {
	if !c.wantsControl {
		status.Role = protocol.Watching // The host has yet to hear of that.
	}
	switch was, now := c.status.Role, status.Role; {
	case now == protocol.Holding && was != now:
		c.caughtUp = false
		c.GoLive() // Otherwise the first edit would rewind the game.
	case now == protocol.Watching && was == protocol.Holding:
		c.wantsControl = false
		c.notifyf("the game has taken control back")
	case now == protocol.Watching && was == protocol.Asking:
		c.wantsControl = false
		c.notifyf("the request for control was turned down")
	}
	c.status = status
}

// ReadOnly returns why the user may not change the game or its files, or nil.
func (c *Client) ReadOnly() error {
	switch {
	case c.link == nil:
		return errors.New("this editor is read-only while it is not connected")
	case c.status.Role != protocol.Holding:
		return errors.New("this editor is read-only; ask for control to change the game")
	case !c.caughtUp:
		return errors.New("this editor is still catching up with the game")
	case c.adopted:
		return errors.New("this is another run; go live to change the game")
	}
	return nil
}

// Allow implements [session.Link]. Without control, pausing stops only the replica.
func (c *Client) Allow(u session.Update) bool {
	switch readOnly := c.ReadOnly(); {
	case c.applying: // The editor reacts to a breakpoint, as the host already has.
	case u.Kind == session.UpdateTimeline:
		return true
	case readOnly == nil:
		c.forward(u)
	case u.Kind == session.UpdatePause:
		c.held = true
		return true
	case u.Kind == session.UpdateResume && !c.live():
		c.GoLive()
	default:
		c.notifyf("%v", readOnly)
	}
	return false
}

// forward sends an update to the host. One that is made in the past takes the host there first.
func (c *Client) forward(u session.Update) {
	for _, step := range u.Steps {
		if err := protocol.CheckWritable(protocol.FilesOf(step)); err != nil {
			c.notifyf("%v", err)
			return
		}
	}
	rewinds := c.session.Away() && u.Kind != session.UpdatePause && u.Kind != session.UpdateBreakpoints
	if rewinds {
		c.queued = append(c.queued, session.Update{Kind: session.UpdatePause}, session.Update{Kind: session.UpdateScrub, Frame: c.session.World().Frame()})
	}
	c.queued = append(c.queued, u)
	if !rewinds && u.Kind != session.UpdateFiles {
		return
	}
	allAnswered := c.answer.Serial == c.serial // Otherwise the link is slow, and waiting would be in vain.
	c.flush()
	if allAnswered {
		c.await(editWait)
	}
	c.GoLive()
	c.catchUp()
}

// flush sends the queued updates.
func (c *Client) flush() {
	for updates := range slices.Chunk(c.queued, protocol.MaxRequestedUpdates) {
		c.send(&protocol.Request{Updates: protocol.UpdatesOf(updates...)})
	}
	c.queued = nil
}

func (c *Client) send(r *protocol.Request) {
	if c.link == nil {
		return
	}
	c.serial++
	r.Serial = c.serial
	if !c.link.outbox.Push(r, messageOverhead+r.FileBytes()) {
		c.link.conn.Close()
	}
	c.link.outbox.Signal()
}

// await waits for the answer to the last request, and reports whether it came in time.
func (c *Client) await(limit time.Duration) bool {
	deadline := time.After(limit)
	for c.answer.Serial < c.serial {
		select {
		case <-deadline:
			return false
		case <-c.inbox.Ready():
			c.receive()
		}
	}
	return true
}

func (c *Client) answered(a protocol.Answer) {
	c.answer = a
	if a.Refusal != "" && a.Serial != c.saving {
		c.notifyf("the game refused: %s", a.Refusal)
	}
}

// save has the host write files, and waits for the result.
func (c *Client) save(r *protocol.Request) error {
	if err := c.ReadOnly(); err != nil {
		return err
	}
	if limit := protocol.HolderLimits().Bytes / 2; r.FileBytes() > limit {
		return fmt.Errorf("an attached editor can save at most %d MiB at a time", limit>>20)
	}
	c.flush()
	c.send(r)
	c.saving = c.serial
	if !c.await(c.options.Timeout) {
		return errNoAnswer
	}
	if c.answer.Refusal != "" {
		return errors.New(c.answer.Refusal)
	}
	return nil
}
