package importer

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
)

// maxVisited limits the search of folders, in case the user drops a very large one.
const maxVisited = 5000

// A Source is a file to import.
type Source struct {
	FS   fs.FS // which may also hold the files that a map names
	Path string
}

func (s Source) read() ([]byte, error) { return (&project.Store{FS: s.FS}).Read(s.Path) }

// OnDisk returns the file at a path of the system, or if that is a folder, the files in it that can be imported.
func OnDisk(name string) ([]Source, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	return find(Source{os.DirFS(root), path.Clean(filepath.ToSlash(strings.TrimPrefix(absolute, root)))})
}

// Dropped returns the files that were dropped on a window. On a desktop they tell their real paths, so a map finds its tilesets and images.
func Dropped(dropped fs.FS) (sources []Source, err error) {
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil {
		return nil, fmt.Errorf("cannot read what was dropped: %w", safefile.Cause(err))
	}
	for _, entry := range entries {
		var found []Source
		if onDisk, ok := entry.(interface{ AbsPath() string }); ok {
			found, err = OnDisk(onDisk.AbsPath())
		} else {
			found, err = find(Source{dropped, entry.Name()})
		}
		if err != nil {
			return nil, err
		}
		sources = append(sources, found...)
	}
	return sources, nil
}

// find returns a file as it is, so that one of the wrong kind is reported. In a folder, it passes over those, and hidden ones.
func find(top Source) (sources []Source, err error) {
	visited := 0
	err = fs.WalkDir(top.FS, top.Path, func(name string, entry fs.DirEntry, err error) error {
		visited++
		hidden := name != top.Path && strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", path.Base(name), safefile.Cause(err))
		case visited > maxVisited:
			return fmt.Errorf("%s has over %d files; choose a smaller folder", path.Base(top.Path), maxVisited)
		case entry.IsDir() && hidden:
			return fs.SkipDir
		case !entry.IsDir() && (name == top.Path || !hidden && (Accepts(name) || project.KindOf(name) == project.MapPart)):
			sources = append(sources, Source{top.FS, name})
		}
		return nil
	})
	if err == nil && len(sources) == 0 {
		err = fmt.Errorf("%s has no image, sound, font or map", path.Base(top.Path))
	}
	return sources, err
}
