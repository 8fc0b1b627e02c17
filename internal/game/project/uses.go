package project

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/source"
)

// A role is what a use does with a name that needs no declaration.
type role uint8

const (
	produces role = 1 << iota // writes a game value, sends an event, or gives a tag
	consumes                  // reads, hears, or asks for one
)

// A use is one param of a node that names something.
type use struct {
	graph *ir.Graph
	node  *ir.Node
	param *ir.Param
	role  role
}

func (u use) name() string { return u.param.Value.Text }

func roleOf(n *ir.Node, p *ir.Param) role {
	switch {
	case p.Names == NamesTag && !p.Defines, p.Names == NamesEntityVar:
		return consumes
	case n.Op.Kind == ops.Action:
		return produces
	case n.Op.Kind == ops.Data, hearsEvents(n), p.Names == NamesValue:
		return consumes
	}
	return produces | consumes // as with a state's result event, nothing need answer it
}

// valueType returns the type that a use gives a game value or an event's value, if it gives one.
func (u use) valueType() (types.Type, bool) {
	n := u.node
	hasTypeParam := n.Op.Params.Index(ops.TypeParam().Name) >= 0
	switch {
	case u.param.Names != NamesValue:
		return namedType(n), hasTypeParam
	case n.Op.Kind == ops.Data:
		return n.Out[0].Type, hasTypeParam
	case len(n.In) != 1:
		return types.Float, false
	case n.Op.In[0].AnyType: // the input is an item
		return types.ListOf(n.In[0].Type), true
	}
	return n.In[0].Type, true
}

// usage is how a project uses the names of one kind.
type usage struct {
	uses     []use // as the files have them, each once
	roles    map[string]role
	computed role // of the names that are worked out while the game runs, which could be any
}

// has reports whether something may use a name in a role.
func (u *usage) has(name string, r role) bool { return (u.roles[name]|u.computed)&r != 0 }

func (u *usage) namesWith(r role) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(u.roles)), func(name string) bool { return u.roles[name]&r == 0 })
}

// A paramPlace identifies a param in a file, however many behaviors include that file.
type paramPlace struct{ file, node, param string }

// findUsage looks at every behavior, with its overrides, and at every entity's components.
func (l *linker) findUsage(kinds ...ops.Names) map[ops.Names]*usage {
	all := map[ops.Names]*usage{}
	for _, kind := range kinds {
		all[kind] = &usage{roles: map[string]role{}}
	}
	eachUse := func(program *interp.Program, visit func(*usage, use)) {
		for _, n := range program.Nodes {
			for i := range n.Params {
				if p := &n.Params[i]; all[p.Names] != nil && p.Wired() {
					all[p.Names].computed |= roleOf(n, p)
				} else if all[p.Names] != nil && p.Value.Text != "" {
					visit(all[p.Names], use{program.Graph, n, p, roleOf(n, p)})
				}
			}
		}
	}
	for _, p := range l.Programs() {
		eachUse(p, func(found *usage, u use) { found.roles[u.name()] |= u.role })
	}
	overridden := map[paramPlace]bool{}
	for _, f := range l.ofKind(Behavior) {
		b := l.behaviors[f.Path]
		if b.current.Program == nil || f.Removed {
			continue
		}
		eachUse(b.current.Program, func(found *usage, u use) {
			if b.tunable[compile.Field{Node: u.node.ID, Name: u.param.Name}] {
				overridden[u.place()] = true
			}
			if u.node.File == f.Path { // a subtree's own turn will come
				found.uses = append(found.uses, u)
			}
		})
	}
	for kind, found := range all {
		// What a file has in an overridden param may be only a stand-in.
		found.uses = slices.DeleteFunc(found.uses, func(u use) bool { return overridden[u.place()] })
		if len(found.uses) == 0 && kind != NamesTag { // only tags are also asked for by components
			continue
		}
		for _, name := range l.namesInComponents(kind) {
			found.roles[name] |= produces | consumes
		}
	}
	return all
}

func (u use) place() paramPlace { return paramPlace{u.node.File, u.node.Local, u.param.Name} }

// isSpelled reports whether a name is in a file whose uses cannot be told apart: a script,
// a play file, or a file that has never been without errors.
func (l *linker) isSpelled(name string) bool {
	return l.wordsInPlays[name] || slices.ContainsFunc(l.paths, func(path string) bool {
		f := l.files[path]
		switch kind := KindOf(path); {
		case f.Removed:
			return false
		case f.Chunk != nil:
			return f.Chunk.MaySpell(name)
		case kind == Behavior && l.behaviors[path].good == nil, kind != Behavior && f.Problems.HasErrors():
			return f.contains(name)
		}
		return false
	})
}

// contains reports whether a text file has a word in it, whatever its encoding.
func (f *File) contains(word string) bool {
	text, _ := source.Text(f.Data)
	return bytes.Contains(text, []byte(word))
}

// isShown reports whether some file has a name in braces, as a text that shows it does.
func (l *linker) isShown(name string) bool {
	inBraces := regexp.MustCompile(`\{([^{}"\n]*[^\pL\pN_{}"\n])?` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `([^\pL\pN_{}"\n][^{}"\n]*)?\}`)
	return slices.ContainsFunc(l.paths, func(path string) bool {
		if KindOf(path).IsBinary() || l.files[path].Removed {
			return false
		}
		text, _ := source.Text(l.files[path].Data)
		return bytes.Contains(text, []byte(name)) && inBraces.Match(text)
	})
}

// namesInComponentFormulas collects the names that components' formulas read.
func (l *linker) namesInComponentFormulas() map[string]bool {
	names, seen := map[string]bool{}, map[string]bool{}
	for _, spec := range l.Specs {
		spec.Components.Formulas(l.Names, func(_, text string) {
			if seen[text] {
				return
			}
			seen[text] = true
			if parsed, _ := binding.Parse(text); parsed != nil {
				for name := range binding.Names(parsed) {
					names[name] = true
				}
			}
		})
	}
	return names
}

// scriptsPass lists the strings that scripts pass first to some functions.
func (l *linker) scriptsPass(functions ...string) (names []string) {
	for _, f := range l.ofKind(Script) {
		for _, function := range functions {
			if f.Chunk != nil && !f.Removed {
				names = append(names, f.Chunk.FirstArguments(function)...)
			}
		}
	}
	return names
}

// ReadPlays reads the project's play files, for NewContent. It leaves out any that cannot be read.
func (s *Store) ReadPlays() (plays [][]byte) {
	for _, name := range s.Plays() {
		if data, err := s.Read(name); err == nil {
			plays = append(plays, data)
		}
	}
	return plays
}

// wordsIn collects the words of play files, with no quotes and no comments.
func wordsIn(plays [][]byte) map[string]bool {
	words, token := map[string]bool{}, regexp.MustCompile(`#[^\r\n]*|"([^"\r\n]*)"|([^\s"#]+)`)
	for _, data := range plays {
		text, _ := source.Text(data)
		for _, match := range token.FindAllSubmatch(text, -1) {
			words[string(match[1])+string(match[2])] = true
		}
	}
	return words
}
