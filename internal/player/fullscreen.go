package player

import "pinwheel/internal/game/project"

// A window may take this many ticks to enter or leave the full screen.
const fullscreenTicks = 120

// fullscreenState is what the player knows of the game's requests for the full screen.
type fullscreenState struct {
	requested bool // the game has changed its value, and the window has not been told
	wait      int  // the ticks that the window still has to carry that out
}

// SyncFullscreen keeps the window and the game value pinwheel_fullscreen alike. Call it after each tick with
// whether the window is on the full screen. It returns whether the window is to be.
func (p *Player) SyncFullscreen(window bool) (wanted bool) {
	s, state := p.session, &p.fullscreen
	game := s.World().Fullscreen()
	declared, _ := s.Content().Settings.Value(project.Fullscreen)
	switch {
	case s.IsReplica() || s.Rewound() || s.Replaying():
	case state.requested:
		*state = fullscreenState{wait: fullscreenTicks}
		return game
	case window == game:
		state.wait = 0
	case state.wait > 0:
		state.wait--
	case window && !declared.Saved:
		// ResetGameValues would clear the value again, and so end the full screen that the user chose.
	default:
		s.FollowWindow(window)
	}
	return window
}
