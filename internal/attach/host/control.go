package host

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
)

// control is who may change the game.
type control struct {
	holder *client   // nil while the host has control
	asking []*client // oldest first

	// What was stopped, or set to stop, when the host last had control.
	paused         bool
	rewound        bool
	pausedEntities map[interp.Entity]bool
	breakpoints    []session.Breakpoint
}

// Holder returns the name of the client that has control, or "" if the host has it.
func (h *Host) Holder() string {
	if h.holder == nil {
		return ""
	}
	return h.holder.name
}

// Asking returns the name of the client that has waited longest for control, or "".
func (h *Host) Asking() string {
	if len(h.asking) == 0 {
		return ""
	}
	return h.asking[0].name
}

// ReadOnly returns why the host's own user may not change the game, or nil.
func (h *Host) ReadOnly() error {
	if h.holder == nil {
		return nil
	}
	return fmt.Errorf("%s has control; take it back to change the game", h.holder.name)
}

// Grant gives control to the client that Asking names, if any.
func (h *Host) Grant() {
	if len(h.asking) == 0 {
		return
	}
	if h.holder == nil {
		h.paused, h.rewound, h.pausedEntities = h.player.Paused(), h.session.Rewound(), map[interp.Entity]bool{}
		h.breakpoints = slices.Clone(h.session.Breakpoints())
		for _, e := range h.listPausedEntities() {
			h.pausedEntities[e] = true
		}
	}
	c := h.asking[0]
	h.asking = h.asking[1:]
	c.conn.SetLimits(protocol.HolderLimits())
	h.handOver(c)
}

// Deny turns down the client that Asking names, if any.
func (h *Host) Deny() { h.asking = h.asking[min(1, len(h.asking)):] }

// TakeBack returns control to the host. From then on, only Grant gives it away.
func (h *Host) TakeBack() {
	if h.holder != nil {
		h.options.GrantControl = false
		h.handOver(nil)
	}
}

func (h *Host) grantIfFree() {
	if h.options.GrantControl && h.holder == nil {
		h.Grant()
	}
}

func (h *Host) handOver(to *client) {
	h.holder = to
	h.apply(session.Update{Kind: session.UpdateHandoff, Holder: h.Holder()})
	if to != nil {
		h.logf("%s has control", to.name)
	} else {
		h.logf("control is back with the game")
	}
}

func (h *Host) roleOf(c *client) protocol.Role {
	switch {
	case c == h.holder:
		return protocol.Holding
	case slices.Contains(h.asking, c):
		return protocol.Asking
	}
	return protocol.Watching
}

// release takes away a client's control, or its place in the queue for it. Whatever the
// client had stopped goes on, since whoever plays may know nothing of the editor.
func (h *Host) release(c *client) {
	h.asking = slices.DeleteFunc(h.asking, func(other *client) bool { return other == c })
	if c != h.holder {
		return
	}
	if _, last := h.session.Span(); h.session.Rewound() && !h.rewound {
		h.apply(session.Update{Kind: session.UpdateScrub, Frame: last})
	}
	h.apply(session.Update{Kind: session.UpdateBreakpoints, Breakpoints: h.breakpoints})
	for _, e := range h.listPausedEntities() {
		if !h.pausedEntities[e] {
			h.apply(session.Update{Kind: session.UpdateAction, Action: session.Action{Kind: session.ResumeEntity, Entity: e}})
		}
	}
	if !h.paused {
		h.apply(session.Update{Kind: session.UpdateResume})
	}
	h.handOver(nil)
}

func (h *Host) listPausedEntities() (paused []interp.Entity) {
	w := h.session.World()
	for _, e := range w.Entities() {
		if view, ok := w.Debugger().View(e); ok && view.Paused() {
			paused = append(paused, e)
		}
	}
	return paused
}

// stopAtBreakpoints pauses the game for the holder, as the host's own editor does for its user.
func (h *Host) stopAtBreakpoints() {
	if h.holder != nil && slices.ContainsFunc(h.session.Hits(), func(hit session.Hit) bool { return hit.StopsGame }) {
		h.apply(session.Update{Kind: session.UpdatePause})
	}
}

// apply makes an update of a kind that fits any state of the session.
func (h *Host) apply(u session.Update) { _ = h.player.Apply(u) }

// answer carries out a request, as far as the client is allowed.
func (h *Host) answer(c *client, r *protocol.Request) {
	if r.Restart != 0 {
		c.started, c.restart = false, r.Restart
	}
	switch {
	case r.Role == protocol.Watching:
		h.release(c)
	case r.Role == protocol.Asking && h.roleOf(c) == protocol.Watching:
		h.asking = append(h.asking, c)
		h.logf("%s asks for control", c.name)
		h.grantIfFree()
	}
	answer := protocol.Answer{Serial: r.Serial}
	if err := h.change(c, r); err != nil {
		answer.Refusal = protocol.Sentence(err.Error())
	}
	c.answers = append(c.answers, answer)
}

// change is the only way for a client to affect the game or its files.
func (h *Host) change(c *client, r *protocol.Request) error {
	if c != h.holder && len(r.Updates)+len(r.Save) > 0 {
		return errors.New("this editor does not have control")
	}
	for i := range r.Updates {
		u := r.Updates[i].ForSession()
		if u.Kind != session.UpdateFiles {
			h.apply(u)
			continue
		}
		if err := protocol.CheckWritable(r.Updates[i].Steps[0]); err != nil {
			return err
		}
		h.files.Receive(u.Steps[0], u.Renames)
	}
	return h.save(c, r.Save)
}

func (h *Host) save(c *client, writes []protocol.Write) error {
	if len(writes) == 0 {
		return nil
	}
	store := h.files.Store()
	if store.ReadOnly() {
		return errors.New(`the game's files are built into it; use "Save a copy" in the File menu`)
	}
	var files []protocol.File
	for _, w := range writes {
		files = append(files, w.File)
	}
	if err := protocol.CheckWritable(files); err != nil {
		return err
	}
	for _, w := range writes {
		if bytes.Equal(w.Replaces, protocol.Checksum(store, w.File.Path)) {
			continue
		}
		if project.IsPlay(w.File.Path) { // Nothing watches these, so only a Start brings the client's up to date.
			c.started, c.restart = false, protocol.RestartWithPast
		}
		return fmt.Errorf("%s has changed on the game's disk, and was left as it is", w.File.Path)
	}
	return h.files.SaveReceived(protocol.Changes(files))
}
