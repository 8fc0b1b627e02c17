package cli

import (
	"context"
	"fmt"
	"slices"

	"pinwheel/internal/export"
)

type releaseCommand struct {
	Out    string   `required:"" placeholder:"DIR" help:"The folder to write in, one zip file for each system."`
	Target []string `placeholder:"OS/ARCH" help:"Only these systems, and their players. The web's are always there."`
	Source string   `placeholder:"DIR" help:"The folder that has this program's source."`
}

func (c *releaseCommand) Run(env *Env) error {
	if c.Out == "" {
		return usagef("--out needs a path")
	}
	release := export.Release{Name: env.name(), Systems: export.Systems(), Source: c.Source, Progress: env.progress}
	for _, name := range c.Target {
		if err := checkSystem(name); err != nil {
			return err
		}
	}
	if len(c.Target) > 0 {
		release.Systems = slices.DeleteFunc(release.Systems, func(t export.Target) bool { return !slices.Contains(c.Target, string(t)) })
	}
	paths, err := release.Write(context.Background(), c.Out)
	for _, path := range paths {
		fmt.Fprintf(env.Stdout, "Wrote %q.\n", path)
	}
	return err
}
