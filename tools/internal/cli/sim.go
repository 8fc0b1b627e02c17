package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"pinwheel/internal/game/play"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

type simCommand struct {
	Dir      string `arg:"" optional:"" help:"The project's folder."`
	Frames   int64  `required:"" placeholder:"N" help:"How many frames to run."`
	Scene    string `placeholder:"NAME" help:"The scene to start in."`
	Input    string `placeholder:"FILE" help:"A play file to take input from."`
	Every    *int64 `placeholder:"K" help:"Print every Kth frame, as well as the last."`
	Brief    bool   `help:"Leave out nodes and watch nothing, as in ordinary play."`
	RewindTo *int64 `placeholder:"K" help:"At the end, go back to frame K, and play and print the rest again."`
	savesFlag
}

func (c *simCommand) Validate() error {
	switch {
	case c.Frames < 0:
		return usagef("--frames cannot be negative")
	case c.Every != nil && *c.Every < 1:
		return usagef("--every must be at least 1")
	case c.RewindTo != nil && (*c.RewindTo < 0 || *c.RewindTo > c.Frames):
		return usagef("--rewind-to must be from 0 to the number of frames")
	}
	return nil
}

func (c *simCommand) Run(env *Env) error {
	store, err := env.open(c.Dir)
	if err != nil {
		return err
	}
	file, err := readPlayFile(env, c.Input)
	if err != nil {
		return err
	}
	content := world.LoadStore(env.Catalog, store)
	printer := problemPrinter{out: env.Stderr, dir: store.Dir}
	printer.printNew(content.Problems)
	if content.Problems.HasErrors() {
		return errReported
	}
	scene := cmp.Or(c.Scene, file.Scene, content.Settings.StartScene)
	if err := checkScene(content, scene); err != nil {
		return err
	}
	options := c.scriptedOptions(env, content, file, session.Options{World: allCores(), WatchAll: !c.Brief, Forget: c.RewindTo == nil})
	defer options.Saves.Flush()
	if c.RewindTo != nil {
		options.Keep = max(1, *c.RewindTo)
	}
	s := session.New(content, scene, options)
	out, player := bufio.NewWriter(env.Stdout), play.Player{File: file, Session: s, Store: store}
	printIfDue := func() {
		if frame := s.World().Frame(); frame == c.Frames || c.Every != nil && frame > 0 && frame%*c.Every == 0 {
			fmt.Fprintln(out, frameJSON(s.World(), !c.Brief))
		}
	}
	printIfDue()
	for s.World().Frame() < c.Frames {
		problems := player.Step()
		report(env.Stderr, "", problems)
		if problems.HasErrors() {
			err = errReported
		}
		printer.printNew(s.Problems())
		printIfDue()
	}
	if c.RewindTo != nil {
		s.Scrub(*c.RewindTo)
		for s.Rewound() {
			s.Replay()
			printIfDue()
		}
	}
	return cmp.Or(out.Flush(), err)
}

// readPlayFile reads the play file that a flag names. With no name, the file is empty.
func readPlayFile(env *Env, name string) (*play.File, error) {
	if name == "" {
		return &play.File{}, nil
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, usageError{err}
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, source.MaxText+1))
	if err != nil {
		return nil, usageError{err}
	}
	file, problems := play.Parse(name, data)
	report(env.Stderr, "", problems)
	if problems.HasErrors() {
		return nil, errReported
	}
	return file, nil
}

// A problemPrinter prints each problem once, when it first appears.
type problemPrinter struct {
	out  io.Writer
	dir  string
	last source.Problems
}

func (n *problemPrinter) printNew(problems source.Problems) {
	if slices.Equal(problems, n.last) {
		return
	}
	known := map[source.Problem]bool{}
	for _, p := range n.last {
		known[p] = true
	}
	report(n.out, n.dir, slices.DeleteFunc(slices.Clone(problems), func(p source.Problem) bool { return known[p] }))
	n.last = problems
}
