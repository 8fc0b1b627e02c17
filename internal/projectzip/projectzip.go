// Package projectzip carries a whole project in a zip file, to and from a browser.
package projectzip

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"pinwheel/internal/game/project"
	"pinwheel/internal/gamezip"
	"pinwheel/internal/safefile"
	"pinwheel/internal/zipfile"
)

// maxBytes limits a project when it is unpacked, since all of it is held in memory.
const maxBytes = 512 << 20

// Is reports whether a name is that of a zip file.
func Is(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// Pack puts files at the top of a zip file, by their paths in the project.
func Pack(files map[string][]byte) ([]byte, error) {
	var entries []safefile.Change
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entries = append(entries, safefile.Change{Name: name, Data: files[name]})
	}
	return zipfile.Pack(entries, zipfile.Options{Modified: time.Now()})
}

// Open returns the project in a zip file.
func Open(from fs.FS, name string) (map[string][]byte, error) {
	data, err := readFile(from, name, maxBytes)
	if err != nil {
		return nil, safefile.Cause(err)
	}
	return Unpack(data)
}

// Unpack returns the project in a zip file's bytes. It may be inside folders, or be that of an exported web game.
func Unpack(data []byte) (map[string][]byte, error) {
	archive, err := open(data)
	if err != nil {
		return nil, err
	}
	if game, err := readFile(archive, gamezip.Name, maxBytes); err == nil && Root(archive) == "" {
		archive, err = open(game)
		if err != nil {
			return nil, err
		}
	}
	return Read(archive)
}

func open(data []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errors.New("it is damaged, or is not a zip file")
	}
	for _, file := range archive.File {
		file.Name = strings.ReplaceAll(file.Name, `\`, "/") // as Windows PowerShell writes them
		file.Name = strings.ToValidUTF8(file.Name, "_")     // package fs cannot list any other name
	}
	return archive, nil
}

// Root returns the outermost folder that holds a project, or "" if there is none.
func Root(files fs.FS) string {
	for _, parents := range []string{"", "*/", "*/*/"} {
		scenes, _ := fs.Glob(files, parents+project.ScenesDir+"/*.scene") // The pattern is well formed.
		for _, scene := range scenes {
			if !slices.ContainsFunc(strings.Split(scene, "/"), isMetadata) {
				return path.Dir(path.Dir(scene))
			}
		}
	}
	return ""
}

// isMetadata reports whether a file or a folder belongs to a file manager or to version control.
func isMetadata(name string) bool {
	return slices.Contains([]string{"__MACOSX", ".DS_Store", "Thumbs.db", ".git"}, name) || strings.HasPrefix(name, "._")
}

// Read returns every file of the project that [Root] finds, whether or not Pinwheel reads its kind.
func Read(from fs.FS) (map[string][]byte, error) {
	root := Root(from)
	if root == "" {
		return nil, errors.New("it holds no project, which would have a scenes folder with a .scene file")
	}
	files, room := map[string][]byte{}, int64(maxBytes)
	err := fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case isMetadata(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isMetadata(entry.Name()) || !entry.Type().IsRegular():
			return nil
		}
		data, err := readFile(from, name, room)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		files[strings.TrimPrefix(name, root+"/")] = data
		room -= int64(len(data))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return files, nil
}

// readFile goes by the size that is declared, beyond which package zip reads nothing.
func readFile(from fs.FS, name string, room int64) ([]byte, error) {
	file, err := from.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > room || info.Size() < 0 {
		return nil, errors.New("the project is over the limit of 512 MiB")
	}
	return io.ReadAll(file)
}
