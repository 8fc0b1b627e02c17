package cli

import (
	"cmp"
	"fmt"
	"os"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/tools/internal/window"
)

type playCommand struct {
	Dir    string `arg:"" optional:"" help:"The project's folder. The default is the current one if it is a project, else the built-in sample."`
	Scene  string `placeholder:"NAME" help:"The scene to start in."`
	Edit   bool   `help:"Start with the editor open."`
	Record string `placeholder:"FILE" help:"On quitting, write the run to a play file."`
}

func (c *playCommand) Run(env *Env) error {
	editor := env.game == nil || env.game.Editor
	if c.Edit && !editor {
		return usagef("this game was exported without the editor")
	}
	store, err := env.open(c.Dir)
	if err != nil {
		return err
	}
	defer store.Close()
	watcher, err := store.Watch()
	if err != nil && store.Dir != "" {
		fmt.Fprintf(env.Stderr, "pinwheel: files will not reload when they change: %v\n", err)
	}
	defer watcher.Close()
	content := project.Load(env.Catalog, store.Scan())
	report(env.Stderr, store.Dir, content.Problems)
	if err := checkScene(content, c.Scene); err != nil && c.Scene != "" {
		return err
	}
	s := session.New(content, cmp.Or(c.Scene, "main"), session.Options{World: allCores()})
	if err := window.Run(window.Options{Session: s, Store: store, Watcher: watcher, Editor: editor, Open: c.Edit}); err != nil || c.Record == "" {
		return err
	}
	text, faithful, err := play.Record(s)
	if err != nil {
		return err
	}
	if !faithful {
		fmt.Fprintln(env.Stderr, "pinwheel: files changed during the run, so the recording expects what its input does under the last of them")
	}
	return os.WriteFile(c.Record, text, 0o666)
}
