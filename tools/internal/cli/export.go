package cli

import (
	"context"
	"fmt"
	"slices"

	"pinwheel/internal/export"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

type exportCommand struct {
	Dir    string `arg:"" optional:"" help:"The project's folder. The default is the project that the current folder is in, else the built-in one."`
	Out    string `required:"" placeholder:"PATH" help:"The file to write, or with --web the folder. A name that ends in .zip makes a zip file, such as itch.io takes."`
	Web    bool   `help:"Make a game that plays in a browser."`
	Target string `placeholder:"OS/ARCH" help:"The system to make the game for: windows/amd64, darwin/arm64, darwin/amd64, linux/amd64 or linux/arm64. The default is this one."`
	Editor bool   `help:"Let players open the editor with F1."`
	Source string `placeholder:"DIR" help:"With --web or --target: compile the player from this folder, which has this program's source."`
}

func (c *exportCommand) Validate() error {
	switch {
	case c.Source != "" && !c.Web && c.Target == "":
		return usagef("--source goes with --web or --target")
	case c.Web && c.Target != "":
		return usagef("give --web or --target, not both")
	case c.Target != "":
		return checkSystem(c.Target)
	}
	return nil
}

func checkSystem(name string) error {
	var names []string
	for _, system := range export.Systems() {
		names = append(names, string(system))
	}
	if !slices.Contains(names, name) {
		return usagef("there is no target %q%s", name, source.HintOrList(name, names))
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
	request := export.Request{Files: store.Scan(), Target: export.Target(c.Target), Editor: c.Editor, Source: c.Source, Progress: env.progress}
	if c.Web {
		request.Target = export.Web
	}
	request.Content = project.NewContent(env.Catalog, world.ComponentTypes(), request.Files, store.ReadPlays()...)
	report(env.Stderr, store.Dir, request.Content.Problems)
	summary, err := export.Write(context.Background(), request, c.Out)
	if err == nil {
		fmt.Fprintln(env.Stdout, summary)
	}
	return err
}

func (env *Env) progress(step string) { fmt.Fprintln(env.Stderr, step) }
