//go:build !pinwheel_player

package tools

import (
	"os"

	"pinwheel/internal/console"
	"pinwheel/tools/internal/cli"
)

// Main runs the command line, and exits.
//
// For a web export without the editor, the program is built with the tag pinwheel_player.
// Main then only plays the exported game, with the program's ops.
func Main(o Options) {
	console.Attach()
	catalog, err := catalogWith(o.Ops)
	if err != nil {
		fail(err)
	}
	os.Exit(cli.Run(os.Args[1:], &cli.Env{Name: programName(), Sample: o.Project, Catalog: catalog, Stdout: os.Stdout, Stderr: os.Stderr}))
}
