package window

import "pinwheel/internal/player"

// SetPlayer gives a running window to another player, from the next tick.
func (w *Window) SetPlayer(p *player.Player) { w.player = p }
