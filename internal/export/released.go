//go:build !js

package export

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"

	"pinwheel/internal/safefile"
)

// released reads parts from the players.zip beside this program.
func released(_ context.Context, parts []part) ([][]byte, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return nil, fmt.Errorf("this program cannot find its own folder: %w", err)
	}
	path := filepath.Join(filepath.Dir(self), playersFile)
	archive, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no %s beside this program", playersFile)
	}
	if err != nil {
		return nil, fmt.Errorf("%q cannot be read (%w)", path, safefile.Cause(err))
	}
	defer archive.Close()
	// Another program's players would lack this one's ops, and another version's might not read its files.
	if info, ok := debug.ReadBuildInfo(); ok && archive.Comment != identity(info) {
		return nil, fmt.Errorf("%q is for %q and this program is %q", path, archive.Comment, identity(info))
	}
	found := make([][]byte, len(parts))
	for i, p := range parts {
		found[i], err = fs.ReadFile(archive, p.name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%q was made without %s", path, p.name)
		}
		if err != nil {
			return nil, fmt.Errorf("%q lacks a whole %s (%w)", path, p.name, safefile.Cause(err))
		}
	}
	return found, nil
}
