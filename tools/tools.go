// Package tools gives a Go program all of Pinwheel's commands, with its own
// project and ops.
package tools

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pinwheel/behavior"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/world"
	"pinwheel/tools/internal/cli"
)

// Options say what a program adds to Pinwheel.
type Options struct {
	// Project is played when the command line names none and the current folder is not in one.
	// Its root holds the scenes and assets folders. It may be nil.
	Project fs.FS
	// Ops are the program's own. Every command knows them, and an export keeps them.
	Ops []behavior.Op
}

// Main runs the command line, and exits.
func Main(o Options) {
	name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	catalog, err := catalogWith(o.Ops)
	if err != nil {
		fmt.Fprintln(os.Stderr, name+":", err)
		os.Exit(1)
	}
	os.Exit(cli.Run(os.Args[1:], &cli.Env{Name: name, Sample: o.Project, Catalog: catalog, Stdout: os.Stdout, Stderr: os.Stderr}))
}

func catalogWith(own []behavior.Op) (*ops.Catalog, error) {
	theirs, err := behavior.NewCatalog(own...)
	if err != nil {
		return nil, err
	}
	return world.CatalogWith((*ops.Catalog)(theirs))
}
