// Package export makes games to hand to players, and finds the game in a
// program that is one. A game is its project as a zip archive: after the
// executable's last byte, or beside the WebAssembly for a browser.
package export

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"pinwheel/internal/game/project"
)

// commentFormat is the archive's comment, which marks a zip file as an export.
const commentFormat = "pinwheel game: engine %d, editor %t"

// A Game is the project and the settings found in an export.
type Game struct {
	Project fs.FS
	Editor  bool // whether players may open the editor

	engineSize int64 // of the executable before the archive
}

// Contents is what to export.
type Contents struct {
	Title  string
	Files  []project.Change
	Editor bool
}

// pack makes the archive to append to an executable of engineSize bytes. It holds
// only the kinds of file that Pinwheel reads, which leaves out earlier exports.
func (c Contents) pack(engineSize int64) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.SetOffset(engineSize)
	for _, f := range c.Files {
		if project.KindOf(f.Path) == project.Other {
			continue
		}
		if strings.Contains(f.Path, `\`) {
			return nil, fmt.Errorf("cannot export %s: in a game its name would be taken for %s; rename it", f.Path, strings.ReplaceAll(f.Path, `\`, "/"))
		}
		entry, err := archive.Create(f.Path)
		if err == nil {
			_, err = entry.Write(f.Data)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot pack %s: %w", f.Path, err)
		}
	}
	if err := archive.SetComment(fmt.Sprintf(commentFormat, engineSize, c.Editor)); err != nil {
		return nil, err
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// unpack returns nil for anything that is not an export.
func unpack(from io.ReaderAt, size int64) *Game {
	archive, err := zip.NewReader(from, size)
	if err != nil {
		return nil
	}
	g := &Game{Project: archive}
	if _, err := fmt.Sscanf(archive.Comment, commentFormat, &g.engineSize, &g.Editor); err != nil {
		return nil
	}
	return g
}

// isExport reports whether a path is an ordinary file that holds a game.
func isExport(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return unpack(file, info.Size()) != nil
}
