//go:build pinwheel_player

package tools

import (
	"errors"
	"fmt"
	"os"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/gamezip"
	"pinwheel/internal/player"
	"pinwheel/internal/player/window"
	"pinwheel/internal/source"
)

// Main plays the game that the program was exported with.
func Main(o Options) {
	catalog, err := catalogWith(o.Ops)
	if err != nil {
		fail(err)
	}
	game, err := gamezip.Own()
	if err != nil {
		fail(err)
	}
	if game == nil {
		fail(errors.New("this is only a player, and no game came with it"))
	}
	content := world.LoadStore(catalog, &project.Store{FS: game.Project})
	options := session.Options{World: player.WorldOptions(content.Settings), Forget: true}
	if storage, err := saves.Default(content.Settings.ID); err == nil {
		options.Saves = saves.Open(storage, func(p source.Problem) { fmt.Fprintln(os.Stderr, p) })
	} else {
		fmt.Fprintln(os.Stderr, "saves will last only for this run:", err)
	}
	win := window.New()
	err = win.Run(player.New(session.New(content, content.Settings.StartScene, options), nil, win), nil)
	options.Saves.Flush()
	if err != nil {
		fail(err)
	}
}
