package cli

import (
	"errors"

	"pinwheel/editor"
	"pinwheel/internal/game/project"
	"pinwheel/internal/player"
)

var errInPage = errors.New("a page can neither listen nor attach")

func (*attachCommand) Run(*Env) error { return errInPage }

func (*playCommand) serve(*Env, *project.Store, *project.Watcher, *project.Content) error {
	return errInPage
}

func (*playCommand) listen(*Env, *player.Player, *editor.Options) (stop func(), err error) {
	return nil, errInPage
}
