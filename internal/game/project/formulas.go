package project

import (
	"maps"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/component"
	"pinwheel/internal/source"
)

// checkComponentNames warns of each name in a component's formula that nothing
// in the project has, and of each prefab or action that a field names and that does not exist.
func (l *linker) checkComponentNames() {
	var known map[string]bool // made when it is first needed
	checked, reported := map[*Blueprint]bool{}, map[string]bool{}
	holdsNames, texts := l.typesHoldingNames(), textFinder{parsed: map[*File]*source.Value{}}
	for _, spec := range l.Specs {
		if !holdsNames(spec.Components) || checked[spec.Blueprint] || l.File(spec.File) == nil {
			continue
		}
		checked[spec.Blueprint] = true
		// Prefabs come first, so what their entities inherit is reported once, in the prefab.
		warn := func(label, text, message string) {
			if message != "" && !reported[label+message] {
				reported[label+message] = true
				at := texts.find(l.File(spec.File), spec.Pos, text)
				l.warnf(spec.File, at, "the %s of %q: %s", label, l.Names.Text(spec.Name), message)
			}
		}
		spec.Components.Formulas(l.Names, func(label, text string) {
			if known == nil {
				known = l.formulaNames()
			}
			warn(label, text, l.checkFormula(text, known))
		})
		for _, names := range []ops.Names{NamesPrefab, NamesAction} {
			for name := range spec.Components.Mentions(names) {
				message, _ := l.Check(names, l.Names.Text(name))
				warn(string(names), l.Names.Text(name), message)
			}
		}
	}
}

// typesHoldingNames returns a quick test for the entities that checkComponentNames has to look at.
func (l *linker) typesHoldingNames() func(component.Set) bool {
	holds := make([]bool, len(l.ComponentTypes))
	for i, t := range l.ComponentTypes {
		holds[i] = t.Formulas != nil || slices.ContainsFunc(t.Fields, func(f component.Field) bool {
			return f.Syntax != component.PlainSyntax || f.Names == NamesPrefab || f.Names == NamesAction
		})
	}
	return func(s component.Set) bool {
		for t := range s.Types() {
			if holds[t.Index] {
				return true
			}
		}
		return false
	}
}

// checkFormula returns a message about the first unknown name in a formula, or "".
func (l *linker) checkFormula(text string, known map[string]bool) string {
	if known[text] {
		return ""
	}
	parsed, err := binding.Parse(text)
	if err != nil && !l.spelledInScript(text) { // only a placeholder gets here, since any other formula has been parsed before
		return "{" + text + "} is shown as it is written: " + err.Error()
	}
	if parsed == nil {
		return ""
	}
	for name := range binding.Names(parsed) {
		if !known[name] && !l.spelledInScript(name) {
			return "there is no var, game value, property or entity " + source.NewString(name).String() + source.Hint(name, slices.Sorted(maps.Keys(known)))
		}
	}
	return ""
}

func (l *linker) spelledInScript(name string) bool {
	return slices.ContainsFunc(l.ofKind(Script), func(f *File) bool { return f.contains(name) })
}

// formulaNames returns every name that can mean something to some component's formula.
func (l *linker) formulaNames() map[string]bool {
	names := slices.Concat(l.Choices(NamesEntityVar), l.Choices(NamesValue))
	for _, v := range BuiltInValues() {
		names = append(names, v.Name)
	}
	for _, t := range l.ComponentTypes {
		names = append(names, t.FormulaNames...)
	}
	known := map[string]bool{}
	for _, name := range names {
		known[name] = true
	}
	for _, spec := range l.Specs {
		for _, name := range []heap.Handle{spec.Name, spec.ShortName} {
			known[l.Names.Text(name)] = true
		}
	}
	return known
}
