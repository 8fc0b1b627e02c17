package types

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"pinwheel/internal/source"
)

// MaxSpelling is the length of the longest type, which also bounds how deeply one nests.
const MaxSpelling = 2000

// IsWordRune reports whether a character may be in a word. A word does not start with a digit.
func IsWordRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
}

// IsWord reports whether a name can be a record's field, and needs no backquotes in a formula.
func IsWord(name string) bool {
	return name != "" && strings.IndexFunc(name, unicode.IsDigit) != 0 && strings.TrimFunc(name, IsWordRune) == ""
}

// FromText reads a type as people write it. The error completes a sentence such
// as `var "v" has an unknown type "flaot"`, and may be empty.
func FromText(text string) (Type, error) {
	p := &parser{rest: text}
	if len(text) > MaxSpelling {
		return Float, errTooLong
	}
	t, err := p.parseType()
	switch {
	case err != nil:
		return Float, err
	case strings.TrimSpace(p.rest) != "":
		return Float, errSyntax
	case len(t) > MaxSpelling:
		return Float, errTooLong
	}
	return t, nil
}

var (
	errSyntax  = errors.New(`; a list is written "float[]", and a record "{name: string, price: float}"`)
	errTooLong = errors.New("; it is over the limit of 2,000 characters")
)

type parser struct{ rest string }

// skip moves past some punctuation, and reports whether it was there.
func (p *parser) skip(punctuation string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(p.rest), punctuation)
	p.rest = rest
	return found
}

func (p *parser) word() string {
	text := strings.TrimSpace(p.rest)
	p.rest = strings.TrimLeftFunc(text, IsWordRune)
	return text[:len(text)-len(p.rest)]
}

func (p *parser) parseType() (Type, error) {
	parse := p.parseSimple
	isRecord := p.skip("{")
	if isRecord {
		parse = p.parseFields
	}
	t, err := parse()
	for err == nil && p.skip("[]") {
		t = ListOf(t)
	}
	return t, err
}

func (p *parser) parseSimple() (Type, error) {
	name := p.word()
	if slices.Contains(Names(), name) {
		return fromSpelling(name), nil
	}
	if name == "" {
		return Float, errSyntax
	}
	return Float, errors.New(source.HintOrList(name, Names()))
}

func (p *parser) parseFields() (Type, error) {
	var fields []Field
	for more := true; more; more = p.skip(",") {
		name := p.word()
		hasColon := p.skip(":")
		if !IsWord(name) || !hasColon {
			return Float, errSyntax
		}
		if slices.ContainsFunc(fields, func(f Field) bool { return f.Name == name }) {
			return Float, fmt.Errorf("; it has the field %q twice", name)
		}
		t, err := p.parseType()
		if err != nil {
			return Float, err
		}
		fields = append(fields, Field{Name: name, Type: t})
	}
	closed := p.skip("}")
	if !closed {
		return Float, errSyntax
	}
	return RecordOf(fields...), nil
}

// Valid reports whether a type that came from outside this process is one that a file could name.
func (t Type) Valid() bool {
	parsed, ok := Parse(t.String())
	return ok && parsed == t
}

// Parse is FromText for a caller that has no use for the reason.
func Parse(text string) (Type, bool) {
	t, err := FromText(text)
	return t, err == nil
}
