// Package tools gives a Go program all of Pinwheel's commands, with its own
// project and ops.
package tools

import (
	"io/fs"
	"os"

	"pinwheel/internal/game/world"
	"pinwheel/tools/internal/cli"
)

// Options say what a program adds to Pinwheel.
type Options struct {
	// Project is played when the command line names none and the current folder is not one.
	Project fs.FS
}

// Main runs the command line, and exits.
func Main(o Options) {
	os.Exit(cli.Run(os.Args[1:], &cli.Env{Sample: o.Project, Catalog: world.Catalog(), Stdout: os.Stdout, Stderr: os.Stderr}))
}
