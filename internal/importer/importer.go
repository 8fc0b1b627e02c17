// Package importer works out how to copy images, sounds, fonts and Tiled maps into a project. It writes nothing.
//
//	sources, err := importer.OnDisk("art/hero.png")
//	plan := importer.Make(content, sources, importer.KeepBoth)
//	err = store.Apply(plan.Changes...)
//
// Each kind has its folder under assets/. A map brings the files that it names, at the same relative paths, so no file is rewritten.
package importer

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// OnClash says what to do if the project has another file at the path for a new one.
type OnClash uint8

const (
	KeepBoth OnClash = iota // the new file gets another name, or a map a folder of its own
	Replace
)

// A Plan is the result of an import.
type Plan struct {
	Changes  []project.Change
	Imported []string // the project path of each source, even if it was there already, but not of those that a map names
	Clashes  []string // the paths that the project has with other content
	Failures []error  // for the sources that are left out; each names its file
}

// folderFor returns the folder for a file's kind, or "".
func folderFor(name string) string {
	folder := map[project.Kind]string{project.Image: "sprites", project.Sound: "sounds", project.Font: "fonts", project.Map: "maps"}[project.KindOf(name)]
	if folder == "" {
		return ""
	}
	return project.AssetsDir + "/" + folder
}

// Accepts reports whether a file is of a kind that can be imported by itself.
func Accepts(name string) bool { return folderFor(name) != "" }

type planner struct {
	Plan
	onClash  OnClash
	sources  []Source
	existing map[string]project.Change // by folded path, since some file systems ignore case
	planned  map[string]bool           // the folded paths that this import has given out
	inMaps   map[string]bool           // the paths of the sources that a map brings
}

// Make plans the import of some files into a project.
func Make(content *project.Content, sources []Source, onClash OnClash) Plan {
	p := planner{onClash: onClash, sources: sources, existing: map[string]project.Change{}, planned: map[string]bool{}, inMaps: map[string]bool{}}
	for _, name := range content.Paths() {
		p.existing[strings.ToLower(name)] = project.Change{Path: name, Data: content.File(name).Data}
	}
	for _, s := range sources {
		if project.KindOf(s.Path) == project.Map {
			p.report(s, p.addMap(s))
		}
	}
	for _, s := range sources {
		// A tileset among other files is left out quietly, since its map may be one that has failed.
		if kind := project.KindOf(s.Path); kind != project.Map && !p.inMaps[s.Path] && (kind != project.MapPart || len(sources) == 1) {
			p.report(s, p.addFile(s))
		}
	}
	return p.Plan
}

func (p *planner) report(s Source, err error) {
	if err != nil {
		p.Failures = append(p.Failures, fmt.Errorf("cannot import %s: %w", source.OneLine(path.Base(s.Path)), err))
	}
}

func (p *planner) addFile(s Source) error {
	switch {
	case project.KindOf(s.Path) == project.MapPart:
		return errors.New("import the Tiled map (.tmx or .tmj) that uses it, and it comes along")
	case !Accepts(s.Path):
		return errors.New("only images (PNG, JPEG), sounds (WAV, Ogg, MP3), fonts (TTF, OTF) and Tiled maps (TMX, TMJ) can be imported")
	}
	data, err := s.read()
	if err != nil {
		return err
	}
	stem, ext := portableName(s.Path)
	file := project.Change{Path: folderFor(s.Path) + "/" + stem + ext, Data: data}
	if err := verify(file); err != nil {
		return err
	}
	for n := 2; !p.fits(file); n++ {
		file.Path = folderFor(s.Path) + "/" + stem + "_" + strconv.Itoa(n) + ext
	}
	p.add(file)
	return nil
}

// portableName returns a file's name in a form that every system can hold.
func portableName(name string) (stem, ext string) {
	ext = path.Ext(name)
	stem = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == unicode.ReplacementChar || strings.ContainsRune(`\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, strings.Trim(strings.TrimSuffix(path.Base(name), ext), ". "))
	if stem == "" || project.CheckPortable(stem+ext) != nil {
		stem = "_" + stem
	}
	return stem, ext
}

// verify decodes files as the game would, and returns the first error.
func verify(files ...project.Change) error {
	seen := map[string]string{}
	for _, f := range files {
		if err := project.CheckNewPath(f.Path); err != nil {
			return fmt.Errorf("%s: %w", source.OneLine(path.Base(f.Path)), err)
		}
		if other, ok := seen[strings.ToLower(f.Path)]; ok && other != f.Path {
			return fmt.Errorf("it names %s and %s, which differ only in case", path.Base(other), path.Base(f.Path))
		}
		seen[strings.ToLower(f.Path)] = f.Path
	}
	for _, problem := range world.Load(&ops.Catalog{}, files).Verify(func(name string) bool { return project.KindOf(name).IsBinary() }, false) {
		if problem.Severity == source.Error && len(files) > 1 {
			return fmt.Errorf("%s: %s", path.Base(problem.File), problem.Text)
		} else if problem.Severity == source.Error {
			return errors.New(problem.Text)
		}
	}
	return nil
}

// fits reports whether a file can go at its path, and notes a clash.
func (p *planner) fits(file project.Change) bool {
	folded := strings.ToLower(file.Path)
	old, exists := p.existing[folded]
	switch {
	case !exists || old.Path == file.Path && bytes.Equal(old.Data, file.Data):
		return true
	case p.planned[folded] || old.Path != file.Path:
		return false
	case !slices.Contains(p.Clashes, old.Path):
		p.Clashes = append(p.Clashes, old.Path)
	}
	return p.onClash == Replace
}

// add plans a source's file, and those that it names.
func (p *planner) add(files ...project.Change) {
	if !slices.Contains(p.Imported, files[0].Path) {
		p.Imported = append(p.Imported, files[0].Path)
	}
	for _, f := range files {
		folded := strings.ToLower(f.Path)
		if old, exists := p.existing[folded]; !exists || !bytes.Equal(old.Data, f.Data) {
			p.Changes = append(p.Changes, f)
		}
		p.existing[folded], p.planned[folded] = f, true
	}
}
