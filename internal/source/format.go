package source

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// String is v as JSON on one line.
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return string(v.append(nil, nil, nil))
}

// Format is v as a whole file. A list or object gets one line for each member
// if open says so for its path of keys ("" stands for a list's item).
// Everything else stays on its parent's line.
func Format(v *Value, open func(path []string) bool) []byte {
	return append(v.append(nil, nil, open), '\n')
}

func (v *Value) append(out []byte, path []string, open func([]string) bool) []byte {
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
	if count > 0 && open != nil && open(path) {
		last = "\n" + strings.Repeat("  ", len(path))
		first = last + "  "
		between = "," + first
	} else {
		open = nil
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
		if open == nil {
			out = member.Value.append(out, nil, nil)
		} else {
			out = member.Value.append(out, append(path, member.Key), open)
		}
	}
	return append(append(out, last...), brackets[1])
}

func appendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // its one error says that it replaced invalid UTF-8
	return out
}
