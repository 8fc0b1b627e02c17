package cli

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"pinwheel/internal/game/coverage"
	"pinwheel/internal/game/explore"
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
	Coverage bool `help:"List the nodes that no test entered."`
	Repair   bool `help:"Search for new input for each test that fails, and write it beside the old file. The flags below limit each search."`
	searchFlags
}

func (c *testCommand) Validate() error {
	if !c.Repair && (c.Seconds != nil || c.Frames != nil || c.Seed != 0) {
		return usagef("--seconds, --frames and --seed go with --repair")
	}
	return c.validate()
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
	var covered *coverage.Coverage
	if c.Coverage {
		covered = coverage.New(content)
	}
	var broken []*play.File
	names, failed := store.Plays(), 0
	for _, name := range names {
		file, problems := play.Read(store, name)
		if !problems.HasErrors() {
			problems = c.runPlay(env, file, content, store, covered)
			if problems.HasErrors() {
				broken = append(broken, file)
			}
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
	if c.Coverage {
		reportCoverage(env.Stdout, store.Dir, covered)
	}
	if c.Repair {
		c.repair(env, broken, content, store)
	}
	if failed > 0 {
		return errReported
	}
	return nil
}

// runPlay reports to covered, unless that is nil.
func (c *testCommand) runPlay(env *Env, file *play.File, content *project.Content, store *project.Store, covered *coverage.Coverage) source.Problems {
	options := c.scriptedOptions(env, content, file, session.Options{World: allCores(), Forget: true})
	defer options.Saves.Flush()
	test := play.NewTest(file, content, store, options)
	if covered != nil && !test.Done() {
		covered.Observe(test.Session.World().Behaviors())
	}
	for !test.Done() {
		test.Advance()
	}
	return test.Problems
}

func reportCoverage(out io.Writer, dir string, covered *coverage.Coverage) {
	entries, entered := covered.Entries(), 0
	for _, e := range entries {
		if e.Entered {
			entered++
			continue
		}
		file := filepath.Join(dir, filepath.FromSlash(e.File))
		fmt.Fprintln(out, source.OneLine(fmt.Sprintf("%s:%d:%d: never entered: %s (%s)", file, e.Pos.Line, e.Pos.Col, e.ID, e.Op)))
	}
	fmt.Fprintf(out, "the tests entered %d of %s\n", entered, plural.Count(len(entries), "node"))
}

func (c *testCommand) repair(env *Env, broken []*play.File, content *project.Content, store *project.Store) {
	interrupted, release := catchInterrupt()
	defer release()
	for _, file := range broken {
		if interrupted.Load() {
			return
		}
		fmt.Fprintf(env.Stderr, "repairing %s\n", source.OneLine(file.Name))
		clock := searchClock{time.Now(), c.timeLimit(), interrupted}
		message, err := writeRepair(&explore.Repair{File: file, Content: content, Store: store, Options: c.options(), Spent: clock.spent})
		if err != nil {
			message = fmt.Sprintf("not repaired: %s: %v", file.Name, err)
		}
		fmt.Fprintln(env.Stdout, source.OneLine(message))
	}
}

// writeRepair never replaces a file.
func writeRepair(r *explore.Repair) (message string, err error) {
	name := strings.TrimSuffix(r.File.Name, path.Ext(r.File.Name)) + ".repaired.play"
	if _, err := fs.Stat(r.Store.FS, name); err == nil {
		return "", fmt.Errorf("%s is already there", name)
	}
	if r.Store.ReadOnly() {
		return "", project.ErrReadOnly
	}
	text, dropped, err := r.Run()
	if err != nil {
		return "", err
	}
	message = fmt.Sprintf("repaired %s as %s", r.File.Name, name)
	if dropped > 0 {
		message += fmt.Sprintf(", without %s from along the way", plural.Count(dropped, "expectation"))
	}
	return message, r.Store.Apply(project.Change{Path: name, Data: text})
}
