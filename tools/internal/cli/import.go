package cli

import (
	"fmt"
	"path/filepath"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/importer"
	"pinwheel/internal/source"
)

type importCommand struct {
	Into    string   `placeholder:"DIR" help:"The project. The default is the current one."`
	Replace bool     `help:"Replace a file of the same name, instead of adding a number to the new one's."`
	Paths   []string `arg:"" name:"path" help:"Images, sounds, fonts and Tiled maps, or folders of them."`
}

func (c *importCommand) Run(env *Env) error {
	store, err := env.open(c.Into)
	if err != nil {
		return err
	}
	if store.ReadOnly() {
		return usagef("%w; name a project with --into", project.ErrReadOnly)
	}
	var sources []importer.Source
	for _, name := range c.Paths {
		found, err := importer.OnDisk(name)
		if err != nil {
			return err
		}
		sources = append(sources, found...)
	}
	onClash := importer.KeepBoth
	if c.Replace {
		onClash = importer.Replace
	}
	plan := importer.Make(world.Load(env.Catalog, store.Scan()), sources, onClash)
	if err := store.Apply(plan.Changes...); err != nil {
		return err
	}
	for _, change := range plan.Changes {
		fmt.Fprintln(env.Stdout, source.OneLine(filepath.Join(store.Dir, filepath.FromSlash(change.Path))))
	}
	for _, failure := range plan.Failures {
		env.printf("%v", failure)
	}
	if len(plan.Failures) > 0 {
		return errReported
	}
	return nil
}
