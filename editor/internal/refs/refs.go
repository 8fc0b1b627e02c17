// Package refs finds where a project's files name something: a var, a game value, an event, a tag,
// an entity or another file. It reads the files as they are being edited, errors and all.
//
// [Scan] lists every name in one file. An [Index] keeps those lists for a project, and answers
// queries. [Rewrite] changes the names in a script or a play file, and leaves the rest as it is written.
package refs

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// NamesFile is the kind of every symbol that is a file, whether it is named by its path or its id.
const NamesFile ops.Names = "file"

// A Symbol is something that files name.
type Symbol struct {
	Kind ops.Names
	Name string // of a file, its project path
	// Behavior is the path of a behavior that has the var. With "", it is a var of any behavior.
	Behavior string
}

// Named returns the symbol that a pin or a field of some kind stands for. It reports false for a kind that is not tracked.
func Named(kind ops.Names, written string) (Symbol, bool) {
	s := Symbol{Kind: kind, Name: written}
	switch kind {
	case project.NamesValue, ops.NamesEvent, ops.NamesTag, ops.NamesVar, project.NamesEntity, project.NamesAction, ops.NamesAnimation:
	case project.NamesEntityVar:
		s.Kind = ops.NamesVar
	case ops.NamesPrefab:
		s = FileSymbol(project.PrefabPath(written))
	case ops.NamesScene:
		s = FileSymbol(project.ScenePath(written))
	case ops.NamesBehavior, ops.NamesSound, ops.NamesMusic, project.NamesImage, project.NamesFont, project.NamesMap, project.NamesScript:
		s = FileSymbol(AssetPath(written))
	default:
		return s, false
	}
	return s, written != ""
}

// FileSymbol is the symbol of the file at a project path.
func FileSymbol(path string) Symbol { return Symbol{Kind: NamesFile, Name: norm.NFC.String(path)} }

// AssetPath turns a path as files write it into a project path.
func AssetPath(written string) string {
	resolved, _ := source.Resolve(project.AssetsDir, written)
	return resolved
}

// Title is the symbol's name as people see it.
func (s Symbol) Title() string {
	if s.Kind == NamesFile {
		return path.Base(s.Name)
	}
	return s.Name
}

// Noun says what the symbol is, such as "event" or "var of guard.behavior".
func (s Symbol) Noun() string {
	switch {
	case s.Behavior != "":
		return "var of " + path.Base(s.Behavior)
	case s.Kind == project.NamesAction:
		return "input action"
	}
	return string(s.Kind)
}

// Spelling is the symbol's name as a file writes it.
func (s Symbol) Spelling() string {
	if s.Kind != NamesFile {
		return s.Name
	}
	if kind := project.KindOf(s.Name); kind == project.SceneKind || kind == project.PrefabKind {
		return project.IDOf(s.Name)
	}
	return project.AssetRef(s.Name)
}

// A Role is what a reference does with its symbol.
type Role uint8

const (
	Declares Role = iota
	Writes        // sets a value, sends an event, or gives a tag
	Reads         // reads, hears or asks for one, or uses a file
	Spells        // is a text that may stand for anything of that name. Its symbol has no Kind
)

// A Ref is one place where a file names a symbol.
type Ref struct {
	Symbol
	Role Role
	Place

	start, end int                 // of the name in a script or a play file
	spell      func(string) string // how another name is written there. It is nil, or gives "", if that cannot be done
}

// A Place is a line of a file, with the node or the entity that it belongs to.
type Place struct {
	File         string
	Line         int // from 1; 0 if unknown
	Node, Entity string
	Text         string // what is there, for a list of results
}

// Scan lists the names in one version of a file.
func Scan(content *project.Content, name string, data []byte) []Ref {
	s := &scanner{content: content, Place: Place{File: name}}
	kind := project.KindOf(name)
	text, err := source.Text(data)
	switch {
	case err != nil || kind.IsBinary():
	case project.IsPlay(name):
		s.scanPlay(text)
	case kind == project.Script:
		s.scanLua(string(text))
	case kind == project.Behavior:
		s.scanBehavior(data)
	case kind == project.SceneKind || kind == project.PrefabKind:
		s.scanEntities(data)
	case kind == project.SettingsKind:
		s.scanSettings(data)
	case kind == project.Map || kind == project.MapPart:
		s.scanTiled(text)
	}
	return s.found
}

// A scanner collects the references in one file.
type scanner struct {
	content *project.Content
	Place   // of whatever is added next
	found   []Ref
}

func (s *scanner) add(kind ops.Names, written string, role Role) {
	if symbol, ok := Named(kind, written); ok {
		s.found = append(s.found, Ref{Symbol: symbol, Role: role, Place: s.Place})
	}
}

// addVar adds a var of an entity that runs a behavior, which is "" if it is unknown.
func (s *scanner) addVar(behavior, name string, role Role) {
	if i := strings.LastIndex(name, "/"); i >= 0 { // it is a Subtree's own var
		if n := CompiledNode(s.content, behavior, name[:i]); n != nil && n.Op.Is(ops.Includes) {
			behavior, name = AssetPath(n.Param(0).Text), name[i+1:]
		}
	}
	s.found = append(s.found, Ref{Symbol: Symbol{Kind: ops.NamesVar, Name: name, Behavior: behavior}, Role: role, Place: s.Place})
}

// addTexts adds each text in a value as one that may be a name.
func (s *scanner) addTexts(v *source.Value) {
	if v == nil {
		return
	}
	if v.Is(source.String) {
		s.addText(v.Text)
	}
	for _, item := range v.Items {
		s.addTexts(item)
	}
	for _, f := range v.Fields {
		s.addTexts(f.Value)
	}
}

func (s *scanner) addText(text string) {
	s.found = append(s.found, Ref{Symbol: Symbol{Name: text}, Role: Spells, Place: s.Place})
}

// IsCode reports whether a file is a script or a play file, which are only ever edited as text.
func IsCode(path string) bool { return project.KindOf(path) == project.Script || project.IsPlay(path) }

// Rewrite changes names in a script or a play file. Rename returns a reference's new name, or "" to keep it.
func Rewrite(content *project.Content, name string, data []byte, rename func(Ref) string) []byte {
	if !IsCode(name) {
		return data
	}
	text, _ := source.Text(data)
	var out []byte
	done := 0
	for _, ref := range Scan(content, name, data) {
		if to := rename(ref); to != "" && ref.spell != nil && ref.start >= done && ref.spell(to) != "" {
			out, done = append(append(out, text[done:ref.start]...), ref.spell(to)...), ref.end
		}
	}
	if done == 0 {
		return data
	}
	return append(out, text[done:]...)
}
