// Package gamezip is the archive in which an exported game carries its project. It lies after the
// executable's last byte, among the resources of a macOS bundle, or beside the page in a browser.
package gamezip

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
	"pinwheel/internal/zipfile"
)

const (
	// Name is the archive's name where it is a file of its own.
	Name = "game.zip"
	// InBundle is its path in a macOS bundle.
	InBundle = "Contents/Resources/" + Name
	// BundleExecutable is the path there of the program that plays it.
	BundleExecutable = "Contents/MacOS/game"
)

// commentFormat is the archive's comment, which marks a zip file as a game.
const commentFormat = "pinwheel game: engine %d, editor %t"

// A Game is the project and the settings found in an export.
type Game struct {
	Project    fs.FS
	Editor     bool  // whether players may open the editor
	EngineSize int64 // of the executable before the archive
}

// Pack makes the archive to append to an executable of engineSize bytes. It holds
// only the kinds of file that Pinwheel reads, which leaves out earlier exports.
func Pack(files []project.Change, editor bool, engineSize int64) ([]byte, error) {
	var entries []safefile.Change
	for _, f := range files {
		if f.Removed || project.KindOf(f.Path) == project.Other {
			continue
		}
		if strings.Contains(f.Path, `\`) {
			return nil, fmt.Errorf("cannot export %s: in a game its name would be taken for %s; rename it", f.Path, strings.ReplaceAll(f.Path, `\`, "/"))
		}
		entries = append(entries, safefile.Change{Name: f.Path, Data: f.Data})
	}
	return zipfile.Pack(entries, zipfile.Options{Comment: fmt.Sprintf(commentFormat, engineSize, editor), Offset: engineSize})
}

// Unpack returns nil for anything that is not a game.
func Unpack(from io.ReaderAt, size int64) *Game {
	archive, err := zip.NewReader(from, size)
	if err != nil {
		return nil
	}
	g := &Game{Project: archive}
	if _, err := fmt.Sscanf(archive.Comment, commentFormat, &g.EngineSize, &g.Editor); err != nil {
		return nil
	}
	return g
}

// intact reports whether there is a game, and each of its files matches its checksum.
func (g *Game) intact() bool {
	if g == nil {
		return false
	}
	err := fs.WalkDir(g.Project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := g.Project.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(io.Discard, file)
		return err
	})
	return err == nil
}

// IsIn reports whether a path is an ordinary file that holds a game.
func IsIn(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return Unpack(file, info.Size()) != nil
}
