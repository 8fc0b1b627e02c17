package workspace

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"html"
	"regexp"
	"slices"

	"pinwheel/internal/source"
)

// renameProperty renames a property on the objects of some classes, in a Tiled file in XML
// or JSON. It leaves the rest of the text untouched, since Tiled will open it again.
func renameProperty(path string, data []byte, wanted func(class string) bool, from, to string) []byte {
	text, err := source.Text(data)
	if err != nil {
		return data
	}
	var renamed []byte
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		renamed = renameInXML(text, wanted, from, to)
	} else {
		renamed = renameInJSON(path, text, wanted, from, to)
	}
	if bytes.Equal(renamed, text) {
		return data
	}
	return renamed
}

func renameInJSON(path string, text []byte, wanted func(string) bool, from, to string) []byte {
	names := map[source.Pos]bool{}
	var visit func(v *source.Value)
	visit = func(v *source.Value) {
		if list := v.Get("properties"); list != nil && wanted(cmp.Or(source.TextOf(v.Get("type")), source.TextOf(v.Get("class")))) {
			for _, p := range list.Items {
				if name := p.Get("name"); source.TextOf(name) == from {
					names[name.Pos] = true
				}
			}
		}
		for _, item := range v.Items {
			visit(item)
		}
		for _, f := range v.Fields {
			visit(f.Value)
		}
	}
	if !mentions(path, text, from) {
		return text
	}
	if root, _ := source.ParseJSON(path, text); root != nil {
		visit(root)
	}
	var out []byte
	locator, done := source.Locator{Text: text}, 0
	for _, span := range regexp.MustCompile(doubleQuoted).FindAllIndex(text, -1) {
		if names[locator.At(span[0])] {
			out, done = slices.Concat(out, text[done:span[0]], []byte(source.NewString(to).String())), span[1]
		}
	}
	return append(out, text[done:]...)
}

func renameInXML(text []byte, wanted func(string) bool, from, to string) []byte {
	var out []byte
	var classes []string // of the open elements
	decoder, done := xml.NewDecoder(bytes.NewReader(text)), 0
	name := regexp.MustCompile(`\sname\s*=\s*("[^"]*"|'[^']*')`)
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return append(out, text[done:]...)
		}
		switch t := token.(type) {
		case xml.StartElement:
			attribute := func(key string) string {
				if i := slices.IndexFunc(t.Attr, func(a xml.Attr) bool { return a.Name.Local == key }); i >= 0 {
					return t.Attr[i].Value
				}
				return ""
			}
			// A property's owner is two elements out: <object><properties><property>.
			if t.Name.Local == "property" && attribute("name") == from && len(classes) >= 2 && wanted(classes[len(classes)-2]) {
				if span := name.FindSubmatchIndex(text[start:decoder.InputOffset()]); span != nil {
					out, done = slices.Concat(out, text[done:start+span[2]], []byte(`"`+html.EscapeString(to)+`"`)), start+span[3]
				}
			}
			classes = append(classes, cmp.Or(attribute("type"), attribute("class")))
		case xml.EndElement:
			classes = classes[:len(classes)-1]
		}
	}
}
