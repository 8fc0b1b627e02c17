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
	"pinwheel/internal/console"
	"pinwheel/internal/game/world"
)

// Options say what a program adds to Pinwheel.
type Options struct {
	// Project is played when the command line names none and the current folder is not in one.
	// Its root holds the scenes and assets folders. It may be nil.
	Project fs.FS
	// Ops are the program's own. Every command knows them, and an export keeps them.
	Ops []behavior.Op
}

func programName() string { return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") }

// fail reports an error, and exits.
func fail(err error) {
	fmt.Fprintln(os.Stderr, programName()+":", err)
	console.Alert(programName(), err.Error())
	os.Exit(1)
}

func catalogWith(own []behavior.Op) (*ops.Catalog, error) {
	theirs, err := behavior.NewCatalog(own...)
	if err != nil {
		return nil, err
	}
	return world.CatalogWith((*ops.Catalog)(theirs))
}
