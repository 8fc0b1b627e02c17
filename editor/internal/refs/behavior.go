package refs

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// OpenBehavior opens a version of a behavior that is in no tab.
func OpenBehavior(content *project.Content, path string, data []byte) *doc.Doc {
	d := doc.Open(path, data, content.Catalog)
	d.Project = content
	return d
}

func (s *scanner) scanBehavior(data []byte) {
	d := OpenBehavior(s.content, s.File, data)
	for _, v := range d.Graph().Vars {
		s.Line, s.Text = v.Line, "var "+v.Name+": "+v.Type.String()
		s.addVar(s.File, v.Name, Declares)
		s.addValue(ops.Pin{Type: v.Type}, v.Default, Reads)
	}
	for _, key := range d.Keys() {
		s.scanNode(d, key)
	}
}

// OfNode lists the symbols that one node names, each once.
func OfNode(content *project.Content, d *doc.Doc, key string) (symbols []Symbol) {
	s := &scanner{content: content, Place: Place{File: d.File}}
	s.scanNode(d, key)
	for _, ref := range s.found {
		if ref.Role != Spells && !slices.Contains(symbols, ref.Symbol) {
			symbols = append(symbols, ref.Symbol)
		}
	}
	return symbols
}

func (s *scanner) scanNode(d *doc.Doc, key string) {
	n, op := d.Node(key), d.Op(key)
	if op == nil {
		return
	}
	s.Line, s.Node, s.Text = n.Line, key, ""
	for _, p := range op.Params {
		s.addPin(s.File, op, p, n.Param(p.Name))
	}
	for _, b := range n.In {
		pin, _ := d.Input(key, b.Pin)
		s.addPin(s.File, op, pin, b.Value)
		s.addSetVar(op, b.Pin, n.Text)
		if b.Var != "" {
			s.addVar(s.File, b.Var, Reads)
		}
		if d.Op(b.From).Is(ops.Includes) && d.WiredOutput(&b).Name != "" {
			s.addVar(AssetPath(d.Node(b.From).Text("path")), d.WiredOutput(&b).Name, Reads)
		}
		if f := d.Formula(key, b.Pin); f != nil {
			s.addFormula(d, f)
		}
	}
}

// addPin adds what the literal of a node's param or input names, if it has one. The node is in a behavior.
func (s *scanner) addPin(behavior string, op *ops.Op, p ops.Pin, value *source.Value) {
	if p.Names == ops.NamesVar && value.Is(source.String) {
		s.addVar(behavior, value.Text, roleOf(op, p))
	} else if p.Choices == nil {
		s.addValue(p, value, roleOf(op, p))
	}
}

func (s *scanner) addValue(p ops.Pin, value *source.Value, role Role) {
	switch {
	case p.Names != "":
		s.add(p.Names, source.TextOf(value), role)
	case p.Type == types.Entity:
		s.add(project.NamesEntity, source.TextOf(value), Reads)
	default:
		s.addTexts(value)
	}
}

// addSetVar adds the var that an input of a spawner or a Subtree sets. Param returns the text of one of the node's params.
func (s *scanner) addSetVar(op *ops.Op, pin string, param func(name string) string) {
	if name, ok := strings.CutPrefix(pin, "vars."); ok {
		s.addVar(PrefabBehavior(s.content, param("prefab_id")), name, Writes)
	} else if op.Is(ops.Includes) && op.Params.Index(pin) < 0 {
		s.addVar(AssetPath(param("path")), pin, Writes)
	}
}

func (s *scanner) addFormula(d *doc.Doc, f *typecheck.Formula) {
	named := map[formula.Span]bool{}
	for _, ref := range f.References {
		named[ref.Span] = true
		if ref.Names == ops.NamesVar {
			s.addVar(s.File, ref.Name, Reads)
		} else {
			s.add(ref.Names, ref.Name, Reads)
		}
	}
	if f.Syntax == nil {
		return
	}
	for e := range f.Syntax.All() {
		switch {
		case e.Kind == formula.Text && !named[e.Span]:
			s.addText(e.Name)
		case e.Kind == formula.Field && e.Args[0].Kind == formula.Name && named[e.Args[0].Span] && d.Op(e.Args[0].Name).Is(ops.Includes):
			s.addVar(AssetPath(d.Node(e.Args[0].Name).Text("path")), e.Name, Reads)
		}
	}
}

// roleOf says what an op does with the name in one of its pins.
func roleOf(op *ops.Op, p ops.Pin) Role {
	onlyLooks := op.Kind == ops.Data || op.Kind == ops.Trigger || op.Kind == ops.Transition
	switch p.Names {
	case ops.NamesVar, project.NamesValue, ops.NamesEvent:
		if !onlyLooks {
			return Writes
		}
	case ops.NamesTag:
		if p.Defines {
			return Writes
		}
	}
	return Reads
}

// A VarScope is the behaviors in which a var's name means that one var.
type VarScope struct {
	Declared  graph.Var
	Affected  map[string]bool // the behaviors that run on an entity with the var, Subtrees included
	Declaring map[string]bool // those of them that declare the var or get it from a Subtree
	// Ambiguous is whether an unrelated behavior has a var of the same name. What names
	// another entity's var may then mean either.
	Ambiguous bool
}

// ScopeOf follows a behavior's var through the Subtrees that share it.
func ScopeOf(content *project.Content, file, name string) VarScope {
	scope := VarScope{Affected: map[string]bool{}, Declaring: map[string]bool{file: true}}
	if v := VarIn(content, file, name); v != nil {
		scope.Declared = *v
	}
	for grown := scope.Declared.Role == graph.Shared; grown; {
		grown = false
		for _, path := range content.Paths() {
			included := content.Includes(path)
			if !slices.ContainsFunc(included, func(inner string) bool { return scope.Declaring[inner] }) {
				continue
			}
			for _, inner := range included {
				scope.Affected[inner] = true
				if v := VarIn(content, inner, name); !scope.Declaring[inner] && (v == nil && inner == path || v != nil && v.Role == graph.Shared) {
					scope.Declaring[inner], grown = true, true
				}
			}
		}
	}
	scope.Ambiguous = slices.ContainsFunc(content.Paths(), func(path string) bool { return !scope.Declaring[path] && VarIn(content, path, name) != nil })
	return scope
}

// VarIn is a behavior's declaration of a var, or nil.
func VarIn(content *project.Content, path, name string) *graph.Var {
	if f := content.File(path); f != nil && f.Doc() != nil {
		return f.Doc().Var(name)
	}
	return nil
}
