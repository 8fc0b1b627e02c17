package player

import "pinwheel/internal/game/session"

// A Link connects a player to editors that are attached to it, or to the game that it is attached to.
type Link interface {
	session.Link
	// Exchange is called at the start of each tick, to send and to receive.
	Exchange()
}

// SetLink installs a link.
func (p *Player) SetLink(l Link) {
	p.link = l
	p.session.SetLink(l)
}

// request makes an update for the user, if the link allows it.
func (p *Player) request(kind session.UpdateKind) {
	if u := (session.Update{Kind: kind}); p.session.Allows(u) {
		_ = p.Apply(u) // The player's own kinds cannot fail.
	}
}

// Apply is [session.Session.Apply], for the player's kinds of update too.
func (p *Player) Apply(u session.Update) error {
	switch u.Kind {
	case session.UpdatePause, session.UpdateResume:
		p.paused = u.Kind == session.UpdatePause
	case session.UpdateStep:
		p.paused = true
		p.simulateFrame()
	default:
		if err := p.session.Apply(u); err != nil {
			return err
		}
	}
	if u.Kind == session.UpdateFrames && p.overlay != nil {
		p.overlay.FrameSimulated()
	}
	return nil
}
