// Package cli is the command line: one file for each command.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/console"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/gamezip"
	"pinwheel/internal/projectzip"
	"pinwheel/internal/source"
)

// The exit statuses, besides 0.
const (
	statusFailed = 1
	statusUsage  = 2
)

// An Env is what the commands run with.
type Env struct {
	Name           string // of the program, for help and messages; "" is "pinwheel"
	Sample         fs.FS  // the project to use when none is named; may be nil
	Catalog        *ops.Catalog
	Stdout, Stderr io.Writer

	game *gamezip.Game // what this program was exported with, if it was
}

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Play    playCommand    `cmd:"" default:"withargs" help:"Play a project. F1 opens the editor."`
	Attach  attachCommand  `cmd:"" help:"Open the editor on a game that runs elsewhere."`
	New     newCommand     `cmd:"" help:"Start a project from a template."`
	Import  importCommand  `cmd:"" help:"Copy images, sounds, fonts and Tiled maps into a project."`
	Check   checkCommand   `cmd:"" help:"Report every problem in projects or single files."`
	Fmt     fmtCommand     `cmd:"" help:"Rewrite files as the editor saves them."`
	Ops     opsCommand     `cmd:"" help:"List the ops."`
	Sim     simCommand     `cmd:"" help:"Run with no window, and print the state as JSON."`
	Test    testCommand    `cmd:"" help:"Run every .play file of a project."`
	Explore exploreCommand `cmd:"" help:"Let the game play itself, to reach something or to find a fault."`
	Export  exportCommand  `cmd:"" help:"Make a game to hand to players."`
	Release releaseCommand `cmd:"" help:"Build this program for each system, with the players that let it export without Go."`
}

// errReported ends a command that has already printed its errors.
var errReported = errors.New("reported")

// A usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run runs a command line, and returns the exit status.
func Run(args []string, env *Env) int {
	printedHelp := false
	parser := kong.Must(&commands{}, kong.Name(env.name()), kong.Vars{"version": env.name() + " " + version()},
		kong.Writers(env.Stdout, env.Stderr), kong.Exit(func(int) { printedHelp = true }),
		kong.Description("A 2D game sandbox whose logic you edit while you play."))
	context, err := parser.Parse(args)
	if printedHelp {
		return 0
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = env.run(context)
	}
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case isUsage:
		env.printf("%v", err)
		fmt.Fprintf(env.Stderr, "Run \"%s --help\" for usage.\n", env.name())
		return statusUsage
	case !errors.Is(err, errReported):
		env.printf("%v", err)
		console.Alert(env.name(), err.Error())
	}
	return statusFailed
}

func (env *Env) name() string { return cmp.Or(env.Name, "pinwheel") }

// printf prints one line on standard error, after the program's name.
func (env *Env) printf(format string, args ...any) {
	fmt.Fprintf(env.Stderr, "%s: %s\n", env.name(), source.OneLine(fmt.Sprintf(format, args...)))
}

// version is what the go command recorded of the program's module, such as its tag or commit, and the platform.
func version() string {
	module := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		module = cmp.Or(info.Main.Version, module)
	}
	return fmt.Sprintf("%s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func (env *Env) run(command *kong.Context) error {
	game, err := gamezip.Own()
	if err != nil {
		return err
	}
	env.game = game
	return command.Run(env)
}

// open finds the project that a command is about. With no folder named, that
// is an export's own game, the project that the current folder is in, or else the built-in one.
func (env *Env) open(dir string) (*project.Store, error) {
	if dir == "" && env.game != nil {
		return &project.Store{FS: env.game.Project}, nil
	}
	if dir == "" {
		dir, _ = project.Find()
	}
	if dir == "" && env.Sample != nil {
		return &project.Store{FS: env.Sample}, project.CheckRoot(env.Sample)
	}
	if dir == "" {
		dir = "."
	}
	if projectzip.Is(dir) && !project.IsProject(dir) {
		return openZip(dir)
	}
	store, err := project.Open(dir)
	if err != nil {
		return nil, usagef("%w%s", err, source.Hint(dir, []string{"play", "attach", "new", "import", "check", "fmt", "ops", "sim", "test", "explore", "export", "release"}))
	}
	if !project.IsProject(dir) {
		return nil, usagef("%q is not a project: it has no scenes folder", dir)
	}
	return store, nil
}

// report prints problems, with paths that work from the current folder.
func report(out io.Writer, dir string, problems source.Problems) {
	for _, p := range problems {
		p.File = filepath.Join(dir, filepath.FromSlash(p.File))
		fmt.Fprintln(out, p)
	}
}

// checkScene returns an error if the project has no such scene.
func checkScene(content *project.Content, name string) error {
	if message, _ := content.Check(project.NamesScene, name); message != "" {
		return errors.New(message)
	}
	return nil
}

func allCores() world.Options { return world.Options{Cores: runtime.GOMAXPROCS(0)} }
