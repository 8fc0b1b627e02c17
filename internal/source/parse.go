package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxNesting is how deep JSON lists and objects may go.
const MaxNesting = 128

// ParseJSON reads a file's bytes. The value is nil if they are not JSON. A
// repeated key is reported and left out, and reading goes on.
func ParseJSON(file string, data []byte) (*Value, Problems) { return StreamJSON(file, data, "", nil) }

// StreamJSON is ParseJSON for a file with one long list, at a key of its outer
// object. The items go to each and are not kept, so they are never all in memory.
// An item is valid only during the callback, which must call Keep on any part that it stores.
func StreamJSON(file string, data []byte, key string, each func(*Value)) (*Value, Problems) {
	text, err := Text(data)
	if err != nil {
		return nil, Problems{{File: file, Text: err.Error()}}
	}
	p := parser{
		Reader:  Reader{File: file},
		decoder: jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true)),
		locator: Locator{Text: text},

		streamKey: key,
		each:      each,
	}
	if len(bytes.TrimSpace(text)) == 0 {
		p.Errorf(Pos{1, 1}, "the file is empty")
		return nil, p.Problems
	}
	value, err := p.value(0)
	if err == nil && len(bytes.TrimSpace(text[p.decoder.InputOffset():])) > 0 {
		err = errors.New("there is more text after the end")
	}
	if err != nil {
		p.reportSyntaxError(err)
		return nil, p.Problems
	}
	return value, p.Problems
}

type parser struct {
	Reader
	decoder *jsontext.Decoder
	locator Locator

	// recent holds strings by a small hash, so that most keys and repeated texts share memory.
	recent [256]string

	// The fields and items so far of the objects and lists being read, innermost last.
	pendingFields []Field
	pendingItems  []*Value

	streamKey string
	each      func(*Value)
	streaming bool // whether the outer object's current key is streamKey
	streamed  bool // whether it has had that key, of which a repeat is left out
	inItem    bool // whether an item of that list is being read, into the arena
	arena     arena
}

// nextOffset returns the offset of the token that the decoder reads next.
func (p *parser) nextOffset() int {
	text := p.locator.Text
	offset := int(p.decoder.InputOffset())
	for offset < len(text) && isSeparator(text[offset]) {
		offset++
	}
	return offset
}

func isSeparator(c byte) bool {
	return c == ' ' || c == ',' || c == ':' || c == '\n' || c == '\t' || c == '\r'
}

func (p *parser) value(depth int) (*Value, error) {
	var v *Value
	if p.inItem {
		v = p.arena.newValue()
	} else {
		v = &Value{}
	}
	start := p.nextOffset()
	v.Pos = p.locator.At(start)
	if depth == MaxNesting && (p.decoder.PeekKind() == '[' || p.decoder.PeekKind() == '{') {
		return nil, fmt.Errorf("lists and objects are nested deeper than the limit of %d", MaxNesting)
	}
	token, err := p.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	written := p.locator.Text[start:p.decoder.InputOffset()]
	switch token.Kind() {
	case 't', 'f':
		v.Kind, v.Bool = Bool, token.Bool()
	case '"':
		v.Kind, v.Text = String, p.unquote(written)
		if len(written) != len(v.Text)+len(`""`) {
			escaped := string(written[1 : len(written)-1])
			v.escaped = &escaped
		}
	case '0':
		p.number(v, written)
	case '[':
		return v, p.items(v, depth+1)
	case '{':
		return v, p.fields(v, depth+1)
	}
	return v, nil
}

func (p *parser) number(v *Value, written []byte) {
	v.Kind = Number
	if p.inItem {
		v.Text = unsafe.String(&written[0], len(written)) // The text is the parser's own, and never changes.
	} else {
		v.Text = string(written)
	}
	x, err := strconv.ParseFloat(v.Text, 64)
	if err != nil {
		p.Errorf(v.Pos, "the number %.30s is too large", v.Text)
		return
	}
	v.Number = x
}

// unquote returns the content of a string that the decoder has checked.
func (p *parser) unquote(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') >= 0 {
		text, _ := jsontext.AppendUnquote(nil, quoted)
		return string(text)
	}
	recent := &p.recent[byte(len(quoted))*31+quoted[1]*7+quoted[len(quoted)-2]]
	if text := quoted[1 : len(quoted)-1]; *recent != string(text) {
		*recent = string(text)
	}
	return *recent
}

// closes reports whether the next token is a closing bracket. The decoder checks it when it is read.
func (p *parser) closes(bracket byte) bool {
	offset := p.nextOffset()
	return offset < len(p.locator.Text) && p.locator.Text[offset] == bracket
}

func (p *parser) items(list *Value, depth int) error {
	list.Kind = List
	if p.streaming && depth == 2 {
		return p.streamItems(depth)
	}
	first := len(p.pendingItems)
	for !p.closes(']') {
		item, err := p.value(depth)
		if err != nil {
			return err
		}
		p.pendingItems = append(p.pendingItems, item)
	}
	if p.inItem {
		list.Items = store(&p.arena.items, p.pendingItems[first:])
	} else {
		list.Items = append([]*Value(nil), p.pendingItems[first:]...)
	}
	p.pendingItems = p.pendingItems[:first]
	_, err := p.decoder.ReadToken()
	return err
}

func (p *parser) streamItems(depth int) error {
	p.inItem = true
	for !p.closes(']') {
		item, err := p.value(depth)
		if err != nil {
			return err
		}
		p.each(item)
		p.arena.reset()
	}
	p.inItem = false
	_, err := p.decoder.ReadToken()
	return err
}

func (p *parser) fields(object *Value, depth int) error {
	object.Kind = Object
	first := len(p.pendingFields)
	for !p.closes('}') {
		at := p.locator.At(p.nextOffset())
		quoted, err := p.decoder.ReadValue()
		if err != nil {
			return err
		}
		key := p.unquote(quoted)
		if depth == 1 {
			p.streaming = p.each != nil && key == p.streamKey && !p.streamed
			p.streamed = p.streamed || p.streaming
		}
		value, err := p.value(depth)
		if err != nil {
			return err
		}
		p.pendingFields = append(p.pendingFields, Field{key, at, value})
	}
	fields := p.dropDuplicateKeys(p.pendingFields[first:])
	if p.inItem {
		object.Fields = store(&p.arena.fields, fields)
	} else {
		object.Fields = slices.Clone(fields)
	}
	p.pendingFields = p.pendingFields[:first]
	_, err := p.decoder.ReadToken()
	return err
}

func (p *parser) dropDuplicateKeys(fields []Field) []Field {
	if isFewAndDistinct(fields) {
		return fields
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(fields, func(f Field) bool {
		repeated := seen[f.Key]
		seen[f.Key] = true
		if repeated {
			p.Errorf(f.Pos, "the key %q is repeated", f.Key)
		}
		return repeated
	})
}

// isFewAndDistinct spares most objects the cost of a map.
func isFewAndDistinct(fields []Field) bool {
	const few = 12
	if len(fields) > few {
		return false
	}
	for i := 1; i < len(fields); i++ {
		for k := range i {
			if fields[k].Key == fields[i].Key {
				return false
			}
		}
	}
	return true
}

// reportSyntaxError reports err, and explains common mistakes such as comments and trailing commas.
func (p *parser) reportSyntaxError(err error) {
	text := p.locator.Text
	offset := p.nextOffset()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = min(int(syntax.ByteOffset), len(text)), syntax.Err
	}
	hasPrefix := func(text []byte, prefixes ...string) bool {
		for _, prefix := range prefixes {
			if bytes.HasPrefix(text, []byte(prefix)) {
				return true
			}
		}
		return false
	}
	rest, why := text[offset:], err.Error()
	first, _ := utf8.DecodeRune(rest)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		why = "the file ends too soon; is it cut short, or missing a closing bracket or quote?"
	case hasPrefix(rest, "//", "/*", "#"):
		why = "JSON does not allow comments"
	case hasPrefix(rest, ",") && hasPrefix(bytes.TrimSpace(rest[1:]), "]", "}"):
		why = "JSON does not allow a trailing comma before a closing bracket"
	case hasPrefix(rest, "NaN", "Inf"):
		why = "JSON has no NaN or Infinity; write a finite number"
	case hasPrefix(rest, "'", "“", "”"):
		why = `JSON text goes in straight double quotes (")`
	case hasPrefix(rest, "<<<<<<<", "=======", ">>>>>>>"):
		why = "a merge conflict has been left in the file"
	case strings.Contains(why, "(expecting ','"):
		why = "a comma or a closing bracket is missing before this"
	case strings.Contains(why, "(expecting ':'"):
		why = "a colon is missing after the key"
	case hasPrefix(rest, "\n", "\r"):
		why = `a closing quote is missing; a line break in text is written \n`
	case hasPrefix(rest, `\`) && !strings.Contains(why, "surrogate"):
		why = `a backslash in JSON text must be doubled (\\); in a path, / works too`
	case hasPrefix(rest, "\x00") || strings.Contains(why, "invalid UTF-8"):
		why = "the text is not UTF-8; save the file as UTF-8"
	case strings.Contains(why, "at start of value") && unicode.IsLetter(first), strings.Contains(why, "in literal"):
		why = "keys and text go in double quotes; the only bare words are true, false and null"
	}
	p.Errorf(p.locator.At(offset), "%s", why)
}
