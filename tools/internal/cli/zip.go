package cli

import (
	"os"
	"path/filepath"

	"pinwheel/internal/game/project"
	"pinwheel/internal/projectzip"
)

// openZip opens the project in a zip file, read-only.
func openZip(name string) (*project.Store, error) {
	files, err := projectzip.Open(os.DirFS(filepath.Dir(name)), filepath.Base(name))
	if err != nil {
		return nil, usagef("cannot open %q: %w", name, err)
	}
	absolute, _ := filepath.Abs(name)
	return &project.Store{FS: project.InMemory(files, nil).FS, ID: absolute}, nil
}
