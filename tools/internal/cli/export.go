package cli

import (
	"errors"
	"fmt"
	"runtime"

	"pinwheel/internal/export"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

type exportCommand struct {
	Dir    string `arg:"" optional:"" help:"The project's folder. The default is the project that the current folder is in, else the built-in one."`
	Out    string `required:"" placeholder:"PATH" help:"The file to write, or with --web the folder."`
	Web    bool   `help:"Make a folder that plays in a browser. This needs Go, and this program's source."`
	Editor bool   `help:"Let players open the editor with F1."`
	Source string `placeholder:"DIR" help:"With --web: where this program's source is, if it has moved since the build."`
}

func (c *exportCommand) Validate() error {
	if c.Source != "" && !c.Web {
		return usagef("--source goes with --web")
	}
	return nil
}

func (c *exportCommand) Run(env *Env) error {
	if c.Out == "" {
		return usagef("--out needs a path")
	}
	store, err := env.open(c.Dir)
	if err != nil {
		return err
	}
	files := store.Scan()
	content := project.NewContent(env.Catalog, world.ComponentTypes(), files, store.ReadPlays()...)
	report(env.Stderr, store.Dir, content.Problems)
	if content.Problems.HasErrors() {
		return errors.New("the project has errors, so nothing was exported")
	}
	if err := checkScene(content, "main"); err != nil {
		return fmt.Errorf("the game starts in scene main, and %w", err)
	}
	game := export.Contents{Title: content.Settings.Title, Files: files, Editor: c.Editor}
	if c.Web {
		if err := export.Web(c.Out, game, c.Source, func(step string) { fmt.Fprintln(env.Stderr, step) }); err != nil {
			return err
		}
		fmt.Fprintf(env.Stdout, "Exported %q to the folder %q. Put it on any static web server.\n", game.Title, c.Out)
		return nil
	}
	written, err := export.Native(c.Out, game)
	if err == nil {
		fmt.Fprintf(env.Stdout, "Exported %q to %q. That one file is the whole game, for %s/%s.\n", game.Title, written, runtime.GOOS, runtime.GOARCH)
	}
	return err
}
