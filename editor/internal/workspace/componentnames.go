package workspace

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/refs"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// A componentRename changes the names in the formulas of an entity's components. A function returns
// the text that replaces a name, or "" to keep it.
type componentRename struct {
	bare  func(name string) string       // a name by itself
	field func(base, name string) string // the name in base.name
}

func (r componentRename) apply(content *project.Content, components *source.Value) *source.Value {
	rewrite := func(keys []string, change func(string) string) {
		if written := components.Get(keys...); written.Is(source.String) && change(written.Text) != written.Text {
			components = components.WithPath(keys, source.NewString(change(written.Text)))
		}
	}
	for _, t := range content.ComponentTypes {
		for _, f := range t.Fields {
			switch f.Syntax {
			case component.FormulaSyntax:
				rewrite([]string{t.Name, f.Name}, r.formula)
			case component.TemplateSyntax:
				rewrite([]string{t.Name, f.Name}, r.template)
			}
		}
	}
	for _, bound := range components.Get("bind").Members() {
		rewrite([]string{"bind", bound.Key}, r.formula)
	}
	return components
}

func (r componentRename) formula(text string) string {
	syntax, err := formula.Parse(text)
	if err != nil {
		return text
	}
	var edits []doc.TextEdit
	for e := range syntax.All() {
		to := ""
		if e.Kind == formula.Name {
			to = r.bare(e.Name)
		} else if e.Kind == formula.Field && e.Args[0].Kind == formula.Name {
			to = r.field(e.Args[0].Name, e.Name)
		}
		if to != "" {
			edits = append(edits, doc.TextEdit{Span: e.NameSpan, Text: to})
		}
	}
	return doc.ApplyEdits(text, edits)
}

// template renames within each {…} of a text. There, a name by itself needs no backquotes, and {value} is no name.
func (r componentRename) template(text string) string {
	var pairs []string
	for inside := range binding.Placeholders(text) {
		if inside != "value" {
			pairs = append(pairs, "{"+inside+"}", "{"+cmp.Or(r.bare(inside), r.formula(inside))+"}")
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// errBraces refuses a new name for a var or a game value that would break the texts that show it.
var errBraces = errors.New("a name cannot have { or }, which mark a value in a text")

func hasBraces(name string) bool { return strings.ContainsAny(name, "{}") }

// isAnAncestors reports whether some entity that has children runs a behavior that passes a test.
// The components of those children see its vars.
func isAnAncestors(content *project.Content, test func(behavior string) bool) bool {
	return slices.ContainsFunc(content.Specs, func(spec *project.Spec) bool {
		return (len(spec.Children) > 0 || component.Has[world.List](spec.Components)) && test(refs.BehaviorOf(content, spec))
	})
}
