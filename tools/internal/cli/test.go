package cli

import (
	"cmp"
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
		file, problems := readPlay(store, name)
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

// runPlay plays a file to its last line. A script that stops fails the test too.
func (c *testCommand) runPlay(env *Env, file *play.File, content *project.Content, store *project.Store) (problems source.Problems) {
	scene := cmp.Or(file.Scene, "main")
	if err := checkScene(content, scene); err != nil {
		return source.Problems{{File: file.Name, Text: err.Error()}}
	}
	options := c.scriptedOptions(env, content, file, session.Options{World: allCores(), WatchAll: file.ExpectsNodes(), Forget: true})
	defer options.Saves.Flush()
	s := session.New(content, scene, options)
	player := play.Player{File: file, Session: s, Store: store}
	for s.World().Frame() < file.Frames() {
		problems = append(problems, player.Step()...)
		if stopped := s.World().ScriptProblems(); len(stopped) > 0 {
			problems = append(problems, stopped...).Sorted()
		}
	}
	return problems
}
