package client

import (
	"errors"
	"fmt"
	"time"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/codec"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

const (
	// A longer backlog is dropped, since a new Start is then quicker than playing it.
	maxBacklogFrames = 2 * session.KeptFrames
	maxBacklogBytes  = 768 << 20
	// catchUpTime is how much of a tick may go to the backlog.
	catchUpTime = 25 * time.Millisecond
)

// follower is the state of applying the host's reports.
type follower struct {
	run           string // the host's, or "" before the first Start
	backlog       backlog
	awaitingStart bool // reports are of no use until the next Start
	stale         bool // the replica needs a Start, which it will ask for once it is live
	held          bool // the user has stopped the replica, though not the host
	adopted       bool // the replica has been given another run to show
	applying      bool

	checks, mismatches int
}

// A backlog is the reports that have not been applied, or not in full.
type backlog struct {
	reports []*protocol.Report
	frames  int64
	bytes   int // of all that has been added since it was last empty
}

func (c *Client) live() bool { return !c.held && !c.session.Away() }

// settled reports whether the replica has all the host's changes, and the host all the replica's requests.
func (c *Client) settled() bool {
	return c.link != nil && !c.awaitingStart && !c.stale && len(c.backlog.reports)+len(c.queued) == 0 && c.answer.Serial == c.serial
}

// GoLive returns from the past to the host's frame.
func (c *Client) GoLive() {
	c.held = false
	c.session.Rejoin()
}

func (c *Client) enqueue(r *protocol.Report, size int) {
	if r.Start != nil {
		c.backlog, c.awaitingStart, c.stale = backlog{}, false, false
	}
	if c.awaitingStart || c.stale {
		return
	}
	b := &c.backlog
	b.reports, b.bytes = append(b.reports, r), b.bytes+size
	for i := range r.Updates {
		b.frames += int64(r.Updates[i].Count)
	}
	if b.frames > maxBacklogFrames || b.bytes > maxBacklogBytes {
		c.backlog, c.stale = backlog{}, true
	}
}

func (c *Client) restart(how protocol.Restart) {
	c.backlog, c.awaitingStart, c.stale = backlog{}, true, false
	c.send(&protocol.Request{Restart: how})
}

// catchUp applies the backlog for a while, if the replica is live.
func (c *Client) catchUp() {
	if c.stale && c.live() && c.link != nil {
		c.restart(protocol.RestartWithPast)
	}
	c.applying = true
	for start := time.Now(); len(c.backlog.reports) > 0 && c.live() && time.Since(start) < catchUpTime; {
		switch err := c.applyNext(); {
		case errors.Is(err, session.ErrOutOfSpan):
			c.restart(protocol.RestartWithPast)
		case err != nil:
			c.backlog = backlog{}
			c.end(fmt.Errorf("this editor cannot follow the game: %w", err))
		}
	}
	c.applying = false
	c.caughtUp = c.caughtUp || c.settled()
	c.refreshDisk()
	pace := session.Update{Kind: session.UpdateResume}
	if c.status.Paused || !c.live() {
		pace.Kind = session.UpdatePause
	}
	_ = c.player.Apply(pace) // These kinds cannot fail.
}

// applyNext applies the next part of the oldest report, which is at most one frame.
func (c *Client) applyNext() error {
	r := c.backlog.reports[0]
	if start := r.Start; start != nil {
		r.Start = nil
		return c.start(start)
	}
	if len(r.Updates) > 0 {
		u := r.Updates[0].ForSession()
		u.Count = min(u.Count, 1)
		c.backlog.frames -= int64(u.Count)
		r.Updates[0].Count -= u.Count
		if r.Updates[0].Count == 0 {
			r.Updates = r.Updates[1:]
		}
		return c.player.Apply(u)
	}
	c.backlog.reports = c.backlog.reports[1:]
	if len(c.backlog.reports) == 0 {
		c.backlog = backlog{}
	}
	if r.Unsaved != nil {
		c.setUnsaved(r.Unsaved.Files)
	}
	if r.Hash != 0 {
		c.compare(r.Hash)
	}
	return nil
}

func (c *Client) start(s *protocol.Start) error {
	var names []string
	if err := codec.Decode(s.Names, &names); err != nil {
		return err
	}
	content := c.session.Content().Rebuild(protocol.ChangeSteps(s.Steps))
	for _, name := range names {
		content.Names.Intern(name)
	}
	snapshot, err := world.DecodeSnapshot(s.Snapshot, content)
	if err != nil {
		return err
	}
	c.session.StartAt(session.Checkpoint{Origin: s.Origin, Snapshot: snapshot})
	c.run, c.adopted = "run "+s.Run, false
	c.setPlays(s.Plays)
	return nil
}

func (c *Client) compare(hash uint64) {
	w := c.session.World()
	if w.Hash() == hash {
		c.checks++
		return
	}
	c.mismatches++
	c.notifyf("by frame %d this copy differed from the game, so it starts again from the game's state", w.Frame())
	c.restart(protocol.RestartNow)
}

// Applied implements [session.Link].
func (c *Client) Applied(u session.Update) {
	if u.Kind == session.UpdateTimeline {
		c.backlog, c.adopted, c.held, c.stale = backlog{}, true, true, true
	}
}
