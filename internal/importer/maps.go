package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/source"
)

// scratchDir is where a map is taken to be while it is read. It is deep, so that the
// map can name files in the folders above its own, and their paths can be made relative again.
const scratchDir = "_1/_2/_3/_4/_5/_6/_7/_8"

func (p *planner) addMap(s Source) error {
	files, err := p.readMap(s)
	if err != nil {
		return err
	}
	// The map goes in the folder for maps if its files fit around it. Otherwise it gets a folder that holds them all.
	stem, _ := portableName(s.Path)
	levelsUp := 0
	for _, f := range files {
		levelsUp = max(levelsUp, strings.Count(f.Path, "../"))
	}
	inFolder := func(name string) []project.Change {
		return moved(files, folderFor(s.Path)+"/"+name+strings.Repeat("/maps", levelsUp))
	}
	placed := moved(files, folderFor(s.Path))
	if levelsUp > 1 || !p.allFit(placed) {
		placed = inFolder(stem)
	}
	for n := 2; !p.allFit(placed); n++ {
		placed = inFolder(stem + "_" + strconv.Itoa(n))
	}
	if err := verify(placed...); err != nil {
		return err
	}
	p.add(placed...)
	return nil
}

// allFit asks of every file, so that each clash is noted.
func (p *planner) allFit(files []project.Change) bool {
	return len(slices.DeleteFunc(slices.Clone(files), p.fits)) == 0
}

func moved(files []project.Change, dir string) []project.Change {
	files = slices.Clone(files)
	for i := range files {
		files[i].Path = path.Join(dir, files[i].Path)
	}
	return files
}

// readMap returns a map, and then the files that it names, by their paths from its folder.
func (p *planner) readMap(s Source) (files []project.Change, err error) {
	stem, ext := portableName(s.Path)
	var missing []string
	m, problems := tiled.Load(scratchDir+"/"+stem+ext, func(name string) ([]byte, error) {
		relative, _ := filepath.Rel(scratchDir, name) // Both are relative paths, so it cannot fail.
		relative = filepath.ToSlash(relative)
		read := s.read
		if len(files) > 0 {
			read = func() ([]byte, error) { return p.readNamed(s, relative) }
		}
		data, err := read()
		if errors.Is(err, fs.ErrNotExist) && len(files) > 0 {
			missing = append(missing, relative)
		}
		files = append(files, project.Change{Path: relative, Data: data, Err: err})
		return data, err
	})
	if len(missing) > 0 {
		return nil, fmt.Errorf("it needs %s. Import them together", source.OneLine(strings.Join(missing, ", ")))
	}
	for _, problem := range problems {
		if m == nil && problem.Severity == source.Error {
			problem.File = path.Base(problem.File)
			return nil, errors.New(problem.String())
		}
	}
	for _, f := range files {
		if f.Err != nil {
			return nil, fmt.Errorf("%s: %w", source.OneLine(f.Path), f.Err)
		}
	}
	return files, nil
}

// readNamed reads a file that a map names. If that is not at its place, as when a browser is given loose files, it takes the source of the same name.
func (p *planner) readNamed(from Source, relative string) ([]byte, error) {
	if kind := project.KindOf(relative); kind != project.Image && kind != project.MapPart {
		return nil, errors.New("it is not a PNG or JPEG image, a tileset or a template")
	}
	s := Source{from.FS, path.Join(path.Dir(from.Path), relative)}
	if _, err := fs.Stat(s.FS, s.Path); err != nil {
		i := slices.IndexFunc(p.sources, func(other Source) bool { return path.Base(other.Path) == path.Base(relative) })
		if i < 0 {
			return nil, fs.ErrNotExist
		}
		s = p.sources[i]
	}
	p.inMaps[s.Path] = true
	return s.read()
}
