package host

import (
	"bytes"
	"slices"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// Intervals, in ticks.
const (
	hashEvery    = 4 * world.Rate
	unsavedEvery = world.Rate / 2 // catches a save on the host, which is no update
	startEvery   = world.Rate / 2 // the most often that one client is sent the whole game
)

// leadInWork is how many frames, times entities, a client replays when it joins. That gives it the
// whole timeline of a small game, and does not keep it waiting in a large one.
const leadInWork = 500_000

// report queues what has happened since the last tick, for each client.
func (h *Host) report() {
	common := &outgoing{updates: h.updates}
	if h.unhashed && h.ticks%hashEvery == 0 {
		common.Hash, h.unhashed = h.session.World().Hash(), false
	}
	if h.mayHaveChangedFiles() {
		if unsaved := h.files.SavedVersions(); !slices.EqualFunc(unsaved, h.unsaved, sameChange) {
			h.unsaved, common.Unsaved = unsaved, &protocol.Unsaved{Files: protocol.FilesOf(unsaved)}
		}
	}
	for _, c := range h.clients {
		switch {
		case c.restart != 0 && h.ticks >= c.nextStart:
			h.send(c, h.startFor(c))
		case c.started && (len(common.updates) > 0 || common.Hash != 0 || common.Unsaved != nil):
			h.send(c, common)
		}
		h.sendReplies(c)
	}
}

func (h *Host) mayHaveChangedFiles() bool {
	return h.ticks%unsavedEvery == 0 ||
		slices.ContainsFunc(h.clients, func(c *client) bool { return c.restart != 0 || len(c.answers) > 0 }) ||
		slices.ContainsFunc(h.updates, func(u session.Update) bool { return u.Kind == session.UpdateFiles })
}

func sameChange(a, b project.Change) bool {
	return a.Path == b.Path && a.Removed == b.Removed && bytes.Equal(a.Data, b.Data)
}

func (h *Host) startFor(c *client) *outgoing {
	var leadIn int64
	if c.restart == protocol.RestartWithPast {
		leadIn = min(session.KeptFrames, leadInWork/int64(1+len(h.session.World().Entities())))
	}
	checkpoint, updates := h.session.Checkpoint(leadIn)
	c.started, c.restart, c.nextStart = true, 0, h.ticks+startEvery
	report := protocol.Report{Hash: h.session.World().Hash(), Unsaved: &protocol.Unsaved{Files: protocol.FilesOf(h.unsaved)}}
	return &outgoing{Report: report, updates: updates, checkpoint: &checkpoint, store: h.files.Store()}
}

// sendReplies sends a client its status if that has changed, and the answers to its requests.
func (h *Host) sendReplies(c *client) {
	if status := (protocol.Status{Paused: h.player.Paused(), Holder: h.Holder(), Role: h.roleOf(c)}); status != c.status {
		c.status = status
		h.send(c, &outgoing{Report: protocol.Report{Status: new(status)}})
	}
	if !c.started || len(c.answers) == 0 {
		return // An answer must follow the effects of its request, which the next Start will have.
	}
	for _, answer := range c.answers {
		h.send(c, &outgoing{Report: protocol.Report{Answer: &answer}})
	}
	c.answers = nil
	c.outbox.Signal()
}

// send drops a client that has fallen too far behind. Its connection's end then removes it.
func (h *Host) send(c *client, o *outgoing) {
	if !c.outbox.Push(o, o.size()) {
		c.conn.Drop(protocol.ErrSlow)
	}
}
