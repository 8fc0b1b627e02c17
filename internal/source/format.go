package source

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// String returns v as JSON on one line.
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return string(v.appendJSON(nil, nil, 0, nil))
}

// Format returns v as the text of a file. A list or object gets one line for each member
// if multiline returns true for its path of keys ("" stands for a list's item).
// Everything else stays on its parent's line.
func Format(v *Value, multiline func(path []string) bool) []byte {
	return append(v.appendJSON(nil, nil, 0, multiline), '\n')
}

func (v *Value) appendJSON(out []byte, path []string, indent int, multiline func([]string) bool) []byte {
	switch v.Kind {
	case Null:
		return append(out, "null"...)
	case Bool:
		return strconv.AppendBool(out, v.Bool)
	case String:
		return appendQuoted(out, v.Text)
	case Number:
		if v.Text != "" {
			return append(out, v.Text...)
		}
		return jsontext.AppendFloat(out, v.Number, 64)
	}
	count, brackets := len(v.Items), "[]"
	if v.Kind == Object {
		count, brackets = len(v.Fields), "{}"
	}
	first, between, last := "", ", ", ""
	if count > 0 && multiline != nil && multiline(path) {
		last = "\n" + strings.Repeat("  ", indent)
		first = last + "  "
		between = "," + first
		indent++
	}
	out = append(append(out, brackets[0]), first...)
	for i := range count {
		if i > 0 {
			out = append(out, between...)
		}
		var member Field
		if v.Kind == Object {
			member = v.Fields[i]
			out = append(appendQuoted(out, member.Key), ": "...)
		} else {
			member.Value = v.Items[i]
		}
		if multiline == nil {
			out = member.Value.appendJSON(out, nil, 0, nil)
		} else {
			out = member.Value.appendJSON(out, append(path, member.Key), indent, multiline)
		}
	}
	return append(append(out, last...), brackets[1])
}

func appendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // it fails only to say that it replaced invalid UTF-8
	return out
}
