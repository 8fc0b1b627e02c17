package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"pinwheel/editor/internal/history"
	"pinwheel/editor/internal/refs"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// A syntax is how one language writes strings.
type syntax struct {
	// pattern matches a string with its quotes as group 2, and any key that it is the value of as group 1.
	pattern *regexp.Regexp
	decode  func(written string) string
	encode  func(text string, quote byte) string
}

const doubleQuoted, singleQuoted = `"(?:[^"\\\n]|\\.)*"`, `'(?:[^'\\\n]|\\.)*'`

var (
	jsonString = regexp.MustCompile(`(?:(` + doubleQuoted + `)\s*:\s*)?(` + doubleQuoted + `)`)
	xmlString  = regexp.MustCompile(`(\w+)\s*=\s*("[^"<]*"|'[^'<]*')`)
	// Comments are matched too, so that an apostrophe in one starts no string.
	luaString = regexp.MustCompile(`--\[\[(?s:.*?)\]\]|--.*|(?:(\w+)\s*=\s*)?(` + doubleQuoted + `|` + singleQuoted + `|\[\[.*?\]\])`)
)

func syntaxOf(name string, text []byte) syntax {
	switch {
	case project.KindOf(name) == project.Script:
		return syntax{luaString, refs.DecodeLua, refs.EncodeLua}
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")):
		return syntax{xmlString, decodeXML, encodeXML}
	}
	return syntax{jsonString, decodeJSON, func(text string, _ byte) string { return source.NewString(text).String() }}
}

func decodeJSON(written string) (text string) {
	_ = json.Unmarshal([]byte(written), &text) // A string that is not valid names nothing.
	return text
}

func decodeXML(written string) string { return html.UnescapeString(written[1 : len(written)-1]) }

func encodeXML(text string, quote byte) string {
	return string(quote) + html.EscapeString(text) + string(quote)
}

// replaceStrings passes each string of a JSON, XML or Lua file to replace, with its escapes decoded.
// The key is that of the field or attribute, or "". All that replace leaves alone stays as it is written.
func replaceStrings(name string, data []byte, replace func(key, value string) string) []byte {
	if kind := project.KindOf(name); kind.IsBinary() || kind == project.Other {
		return data
	}
	text, err := source.Text(data)
	if err != nil {
		return data
	}
	var out []byte
	s, done := syntaxOf(name, text), 0
	for _, match := range s.pattern.FindAllSubmatchIndex(text, -1) {
		start, end := match[4], match[5]
		if start < 0 {
			continue
		}
		key := string(text[max(0, match[2]):max(0, match[3])])
		if strings.HasPrefix(key, `"`) {
			key = s.decode(key)
		}
		before := s.decode(string(text[start:end]))
		if after := replace(key, before); after != before {
			out = append(append(out, text[done:start]...), s.encode(after, text[start])...)
			done = end
		}
	}
	if done == 0 {
		return data
	}
	return append(out, text[done:]...)
}

// mentions reports whether a file has a string that is exactly this text.
func mentions(name string, data []byte, text string) (found bool) {
	replaceStrings(name, data, func(_, value string) string {
		found = found || value == text
		return value
	})
	return found
}

// fileRename replaces the references to a file: its path, and a scene's name or a prefab's id.
func fileRename(content *project.Content, from, to string) history.Rewrite {
	sameName := func(a, b string) bool { return norm.NFC.String(a) == norm.NFC.String(b) }
	return func(name string, data []byte) []byte {
		kind := project.KindOf(name)
		dir, inTiled := project.AssetsDir, kind == project.Map || kind == project.MapPart
		if inTiled {
			dir = path.Dir(name)
		}
		data = refs.Rewrite(content, name, data, func(ref refs.Ref) string {
			if ref.Symbol == refs.FileSymbol(from) && project.IDOf(to) != "" {
				return project.IDOf(to)
			}
			return ""
		})
		keys := idKeys(from, inTiled)
		return replaceStrings(name, data, func(key, value string) string {
			if slices.Contains(keys, key) && sameName(value, project.IDOf(from)) {
				return cmp.Or(project.IDOf(to), value)
			}
			if target, _ := source.Resolve(dir, value); sameName(target, from) {
				return value[:strings.LastIndexAny(value, `/\`)+1] + path.Base(to)
			}
			return value
		})
	}
}

// idKeys lists the keys whose values can name a file by its id.
func idKeys(file string, inTiled bool) []string {
	switch kind := project.KindOf(file); {
	case kind == project.SceneKind:
		return []string{"scene_id", "start_scene"}
	case kind == project.PrefabKind && !inTiled:
		return []string{"prefab", "prefab_id", "box"}
	case kind == project.PrefabKind && !isTiledType(project.IDOf(file)):
		return []string{"type", "class"}
	}
	return nil
}

// isTiledType reports whether Tiled itself writes a word as a "type".
func isTiledType(word string) bool {
	return slices.Contains(strings.Fields("map tileset template group tilelayer objectgroup imagelayer string int float bool color file object class"), word)
}
