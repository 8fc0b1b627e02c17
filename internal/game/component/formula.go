package component

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/source"
)

// Syntax says what package binding makes of a TextField.
type Syntax uint8

const (
	PlainSyntax Syntax = iota
	FormulaSyntax
	TemplateSyntax // a text with {formulas} in it
)

// Template declares a field that holds a text with {formulas} in it.
func Template[T any](name, summary string, at func(*T) *heap.Handle) FieldOf[T] {
	f := Text(name, summary, at)
	f.Syntax = TemplateSyntax
	return f
}

// Formula declares a field that holds a formula, which may be empty.
func Formula[T any](name, summary string, at func(*T) *heap.Handle) FieldOf[T] {
	f := newTextField(name, summary, at, (*Reader).Formula)
	f.Syntax = FormulaSyntax
	return f
}

// Target declares a field that names a var or a game value to write to.
func Target[T any](name, summary string, at func(*T) *heap.Handle) FieldOf[T] {
	f := newTextField(name, summary, at, func(r *Reader, v *source.Value, label string) string {
		text := r.Formula(v, label)
		parsed, _ := binding.Parse(text)
		if _, _, ok := binding.Target(parsed); parsed != nil && !ok {
			r.Errorf(v.Pos, "%s must be the name of a var or a game value, not %.60q", label, text)
		}
		return text
	})
	f.Syntax, f.IsTarget = FormulaSyntax, true
	return f
}

// Formula reads a formula. A number or a bool stands for itself.
func (r *Reader) Formula(v *source.Value, label string) string {
	if v.Is(source.Number) || v.Is(source.Bool) {
		return v.String()
	}
	text := r.String(v, label)
	if _, err := binding.Parse(text); err != nil && text != "" {
		r.Errorf(v.Pos, "%s: %v", label, err)
	}
	return text
}

// Formulas visits each formula in a set's components, with a label for messages. For a template it visits each placeholder.
func (s Set) Formulas(names *heap.Heap, visit func(label, text string)) {
	for t := range s.Types() {
		for i := range t.Fields {
			f := &t.Fields[i]
			if f.Syntax == PlainSyntax || f.handle(s) == 0 {
				continue
			}
			text := names.Text(f.handle(s))
			if f.Syntax == FormulaSyntax {
				visit(f.label, text)
				continue
			}
			for inside := range binding.Placeholders(text) {
				visit(t.Name, inside)
			}
		}
		if t.Formulas != nil {
			for _, formula := range t.Formulas(s) {
				visit(t.Name, names.Text(formula))
			}
		}
	}
}
