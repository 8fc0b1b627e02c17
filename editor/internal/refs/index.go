package refs

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// Files is a project as it is being edited.
type Files interface {
	Paths() []string
	Bytes(path string) []byte
}

// An Index is the names and the text of every file of a project. The zero value is empty.
type Index struct {
	content *project.Content
	files   []indexedFile
}

type indexedFile struct {
	path string
	data []byte
	refs []Ref
}

// Update reads the files again, and scans those that have changed.
func (ix *Index) Update(content *project.Content, files Files) {
	known := map[string]indexedFile{}
	for _, f := range ix.files {
		known[f.path] = f
	}
	ix.content, ix.files = content, nil
	for _, path := range files.Paths() {
		f := indexedFile{path: path}
		if !project.KindOf(path).IsBinary() {
			f.data, f.refs = files.Bytes(path), known[path].refs
		}
		if !bytes.Equal(f.data, known[path].data) {
			f.refs = Scan(content, path, f.data)
		}
		ix.files = append(ix.files, f)
	}
}

// Find lists the references to a symbol, by file. A node or a line is listed once in each role.
func (ix *Index) Find(s Symbol) (found []Ref) {
	var scope VarScope
	if s.Behavior != "" {
		scope = ScopeOf(ix.content, s.Behavior, s.Name)
	}
	// A graph or a scene cannot work out the name of a var or a game value from a text.
	onlyInCode := s.Kind == ops.NamesVar || s.Kind == project.NamesValue
	for _, f := range ix.files {
		seen := map[Role]Place{}
		for _, ref := range f.refs {
			matches := ref.Kind == s.Kind && ref.Name == s.Name && (s.Behavior == "" || ref.Behavior == "" || scope.Declaring[ref.Behavior])
			spells := ref.Role == Spells && ref.Name == s.Spelling() && (!onlyInCode || IsCode(f.path))
			if (matches || spells) && seen[ref.Role] != ref.Place {
				found, seen[ref.Role] = append(found, ref), ref.Place
			}
		}
	}
	return found
}

// Symbols lists the project's files, and all else that they declare or name for certain, by name.
func (ix *Index) Symbols() []Symbol {
	all := map[Symbol]bool{}
	for _, f := range ix.files {
		all[FileSymbol(f.path)] = true
		for _, ref := range f.refs {
			needsDeclaration := slices.Contains([]ops.Names{ops.NamesVar, project.NamesEntity, NamesFile, NamesNode, ""}, ref.Kind)
			if ref.Role == Declares || !needsDeclaration {
				all[ref.Symbol] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(all), func(a, b Symbol) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Title()), strings.ToLower(b.Title())), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Behavior+a.Name, b.Behavior+b.Name))
	})
}

// Pattern matches a text in any letter case.
func Pattern(query string) *regexp.Regexp {
	return regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(query, "")))
}

// Search lists up to some number of lines that have a text, in any letter case.
func (ix *Index) Search(query string, limit int) (found []Place) {
	pattern := Pattern(query)
	for _, f := range ix.files {
		text, _ := source.Text(f.data)
		if !pattern.Match(text) {
			continue
		}
		owners := ix.ownersIn(f)
		for i, line := range strings.Split(string(text), "\n") {
			match := pattern.FindStringIndex(line)
			if match == nil {
				continue
			}
			place := Place{File: f.path}
			if k := sort.Search(len(owners), func(k int) bool { return owners[k].Line > i+1 }); k > 0 {
				place = owners[k-1]
			}
			if place.File == "" {
				continue
			}
			place.Line, place.Text = i+1, excerpt(line, match[0])
			found = append(found, place)
			if len(found) == limit {
				return found
			}
		}
	}
	return found
}

// ownersIn lists where each node or entity of a file starts, in order. A stretch that only repeats
// the ids of nodes, such as the edges, has no File.
func (ix *Index) ownersIn(f indexedFile) (owners []Place) {
	kind := project.KindOf(f.path)
	if kind != project.Behavior && kind != project.SceneKind {
		return nil
	}
	root, _ := source.ParseJSON(f.path, f.data)
	for _, field := range root.Members() {
		place := Place{File: f.path, Line: field.Line}
		if field.Key == "edges" || field.Key == "editor" {
			place.File = ""
		}
		owners = append(owners, place)
		if field.Key == "editor" {
			for _, part := range field.Value.Members() {
				owners = append(owners, Place{Line: part.Line})
				if part.Key == "comments" {
					owners[len(owners)-1].File = f.path
				}
			}
		}
		for _, item := range field.Value.Items {
			if field.Key == "nodes" {
				owners = append(owners, Place{File: f.path, Line: item.Line, Node: source.TextOf(item.Get("id"))})
			}
		}
	}
	for _, ref := range f.refs {
		if ref.Kind == project.NamesEntity && ref.Role == Declares {
			owners = append(owners, ref.Place)
		}
	}
	slices.SortStableFunc(owners, func(a, b Place) int { return a.Line - b.Line })
	return owners
}

// excerpt is the part of a line from a little before an offset, short enough for a list.
func excerpt(line string, offset int) string {
	const before, length = 36, 200
	start, prefix := max(0, offset-before), ""
	for start > 0 && !utf8.RuneStart(line[start]) {
		start--
	}
	if strings.TrimSpace(line[:start]) != "" {
		prefix = "…"
	}
	return prefix + strings.Join(strings.Fields(strings.ToValidUTF8(line[start:min(len(line), start+length)], "")), " ")
}
