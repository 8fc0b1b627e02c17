package cli

import (
	"fmt"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/plural"
	"pinwheel/internal/source"
)

type testCommand struct {
	Dir string `arg:"" optional:"" help:"The project's folder."`
	savesFlag
}

func (c *testCommand) Run(env *Env) error {
	store, err := env.open(c.Dir)
	if err != nil {
		return err
	}
	content := world.LoadStore(env.Catalog, store)
	report(env.Stdout, store.Dir, content.Problems)
	if content.Problems.HasErrors() {
		return errReported
	}
	names, failed := store.Plays(), 0
	for _, name := range names {
		file, problems := play.Read(store, name)
		if !problems.HasErrors() {
			problems = c.runPlay(env, file, content, store)
		}
		if problems.HasErrors() {
			failed++
			fmt.Fprintf(env.Stdout, "FAIL %s\n", source.OneLine(name))
		} else {
			fmt.Fprintf(env.Stdout, "ok   %s (%s, %s)\n", source.OneLine(name), plural.Count(file.Frames(), "frame"), plural.Count(file.Expectations(), "expectation"))
		}
		report(env.Stdout, store.Dir, problems)
	}
	if len(names) == 0 {
		fmt.Fprintln(env.Stdout, "This project has no .play files. The editor's timeline can save one.")
	}
	fmt.Fprintf(env.Stdout, "%d passed, %d failed\n", len(names)-failed, failed)
	if failed > 0 {
		return errReported
	}
	return nil
}

func (c *testCommand) runPlay(env *Env, file *play.File, content *project.Content, store *project.Store) source.Problems {
	options := c.scriptedOptions(env, content, file, session.Options{World: allCores(), Forget: true})
	defer options.Saves.Flush()
	test := play.NewTest(file, content, store, options)
	for !test.Done() {
		test.Advance()
	}
	return test.Problems
}
