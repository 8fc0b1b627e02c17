package ops

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A CaptionPart is a run of a caption's text, and the pin whose value follows it.
type CaptionPart struct {
	Text string
	Pin  string // "" if no value follows
	// Optional says to leave the part out, with its Suffix, unless the node sets the pin.
	Optional bool
	Suffix   string
}

// CaptionParts parses the op's Caption. An op with none gets its name in words, and then its pins.
func (op *Op) CaptionParts() (parts []CaptionPart) {
	if op.Caption == "" {
		return op.defaultCaption()
	}
	for rest := op.Caption; rest != ""; {
		var plain, bracketed string
		plain, rest, _ = strings.Cut(rest, "[")
		bracketed, rest, _ = strings.Cut(rest, "]")
		for plain != "" {
			var part CaptionPart
			part.Text, part.Pin, plain = cutPlaceholder(plain)
			parts = append(parts, part)
		}
		if bracketed != "" {
			text, pin, suffix := cutPlaceholder(bracketed)
			parts = append(parts, CaptionPart{Text: text, Pin: pin, Optional: true, Suffix: suffix})
		}
	}
	return parts
}

// cutPlaceholder cuts text around its first "{pin}".
func cutPlaceholder(text string) (before, pin, after string) {
	before, after, _ = strings.Cut(text, "{")
	pin, after, _ = strings.Cut(after, "}")
	return before, pin, after
}

func (op *Op) defaultCaption() []CaptionPart {
	parts, separator := []CaptionPart{{Text: Words(op.Name)}}, " "
	var optional []CaptionPart
	for _, p := range slices.Concat(op.Params, op.In) {
		if p.Required() {
			parts = append(parts, CaptionPart{Text: separator, Pin: p.Name})
			separator = ", "
		} else if p.Names != NamesType {
			optional = append(optional, CaptionPart{Text: ", " + Words(p.Name) + " ", Pin: p.Name, Optional: true})
		}
	}
	return append(parts, optional...)
}

// CheckCaption says what is wrong with the op's Caption, or returns nil.
func (op *Op) CheckCaption() error {
	for _, part := range op.CaptionParts() {
		if part.Optional && (part.Pin == "" || strings.Contains(part.Suffix, "{")) {
			return errors.New("each part of its Caption in brackets needs exactly one name in braces")
		}
		if part.Pin != "" && op.Params.Index(part.Pin) < 0 && op.In.Index(part.Pin) < 0 {
			return fmt.Errorf("its Caption has {%s}, which is not one of its params or inputs", part.Pin)
		}
	}
	return nil
}

// Words writes the name of an op or a pin as lower-case words: "stop music" for StopMusic.
// It leaves out the prefix of a name such as acme.Orbit.
func Words(name string) string {
	var words strings.Builder
	last := ' '
	for _, r := range strings.ReplaceAll(name[strings.LastIndexByte(name, '.')+1:], "_", " ") {
		if unicode.IsUpper(r) && last != ' ' && !unicode.IsUpper(last) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(r))
		last = r
	}
	return words.String()
}
