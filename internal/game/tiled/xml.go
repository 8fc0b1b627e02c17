package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// An xmlParser rewrites Tiled's XML as the tree that its JSON would give.
type xmlParser struct {
	decoder *xml.Decoder
	locator source.Locator
	at      source.Pos // of the last token
	raw     []byte     // the last token as written
}

func (d *document) parseXML() *source.Value {
	p := xmlParser{decoder: xml.NewDecoder(bytes.NewReader(d.text)), locator: source.Locator{Text: d.text}}
	// The text is UTF-8 by now, whatever its first line says.
	p.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	root, err := p.file()
	if err == nil {
		return root
	}
	why := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		why = syntax.Msg
	}
	if strings.Contains(why, "EOF") {
		why = "the file ends too soon; is it cut short?"
	}
	d.Errorf(p.locator.At(int(p.decoder.InputOffset())), "bad XML: %.200s", why)
	return nil
}

func (p *xmlParser) next() (xml.Token, error) {
	start := int(p.decoder.InputOffset())
	token, err := p.decoder.Token()
	p.at, p.raw = p.locator.At(start), p.locator.Text[start:p.decoder.InputOffset()]
	return token, err
}

func (p *xmlParser) file() (*source.Value, error) {
	var root *source.Value
	for {
		token, err := p.next()
		if err != nil {
			if root != nil && errors.Is(err, io.EOF) {
				return root, nil
			}
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			if root != nil {
				return nil, errors.New("there is more after the end")
			}
			root, err = p.element(start, 0)
			if err != nil {
				return nil, err
			}
			setText(root, "type", start.Name.Local)
		}
	}
}

func (p *xmlParser) element(start xml.StartElement, depth int) (*source.Value, error) {
	if depth == source.MaxNesting {
		return nil, fmt.Errorf("elements are nested deeper than the limit of %d", source.MaxNesting)
	}
	name, v := start.Name.Local, p.attributes(start)
	var text strings.Builder
	textAt := p.locator.At(int(p.decoder.InputOffset()))
	listed := false // whether the cells are <tile> elements, which become CSV
	for {
		token, err := p.next()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			if token.Name.Local == "tile" && (name == "data" || name == "chunk") {
				if listed {
					text.WriteByte(',')
				}
				listed = true
				text.WriteString(gidAttribute(token))
				if err := p.decoder.Skip(); err != nil {
					return nil, err
				}
				continue
			}
			child, err := p.element(token, depth+1)
			if err != nil {
				return nil, err
			}
			addChild(v, name, child, token.Name.Local)
		case xml.EndElement:
			setContent(v, name, &source.Value{Kind: source.String, Pos: textAt, Text: text.String()})
			return v, nil
		}
	}
}

func gidAttribute(tile xml.StartElement) string {
	if i := slices.IndexFunc(tile.Attr, func(a xml.Attr) bool { return a.Name.Local == "gid" }); i >= 0 {
		return tile.Attr[i].Value
	}
	return "0"
}

func (p *xmlParser) attributes(start xml.StartElement) *source.Value {
	v := &source.Value{Kind: source.Object, Pos: p.at}
	offset, raw := int(p.decoder.InputOffset())-len(p.raw), p.raw
	const limit = 64 // far more than Tiled writes, and few enough to search linearly
	for _, attribute := range start.Attr[:min(len(start.Attr), limit)] {
		// The decoder has checked that each value is the next thing in quotes.
		open := bytes.IndexAny(raw, `"'`)
		past := open + 2 + bytes.IndexByte(raw[open+1:], raw[open])
		value := &source.Value{Kind: source.String, Pos: p.locator.At(offset + open), Text: attribute.Value}
		offset, raw = offset+past, raw[past:]
		switch attribute.Name.Local {
		case "visible", "infinite", "repeatx", "repeaty":
			convertText(value, "bool")
		case "id", "gid", "firstgid", "tileid", "x", "y", "width", "height", "tilewidth", "tileheight", "columns",
			"margin", "spacing", "duration", "rotation", "opacity", "offsetx", "offsety",
			"parallaxx", "parallaxy", "parallaxoriginx", "parallaxoriginy":
			convertText(value, "float")
		}
		v.Fields = append(v.Fields, source.Field{Key: attribute.Name.Local, Pos: value.Pos, Value: value})
	}
	return v
}

// convertText turns text into a value of one of Tiled's types. Text that does not
// fit stays text, so that its reader reports it.
func convertText(v *source.Value, kind string) {
	switch kind {
	case "bool":
		if b, err := strconv.ParseBool(v.Text); err == nil {
			*v = source.Value{Kind: source.Bool, Pos: v.Pos, Bool: b}
		}
	case "int", "float", "object":
		if x, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64); err == nil && geom.Finite(x) {
			*v = source.Value{Kind: source.Number, Pos: v.Pos, Number: x}
		}
	}
}

// setContent stores the text between an element's tags.
func setContent(v *source.Value, name string, text *source.Value) {
	switch name {
	case "data", "chunk":
		set(v, "data", text)
	case "property", "item":
		kind := v.Get("type")
		switch {
		case kind != nil && kind.Text == "class":
			set(v, "value", nil)
		case kind != nil && kind.Text == "list":
			set(v, "value", v.Get("items"))
		case v.Get("value") == nil:
			set(v, "value", text)
		case kind != nil:
			convertText(v.Get("value"), kind.Text)
		}
	}
}

// addChild puts an element where JSON has it in its parent.
func addChild(parent *source.Value, parentName string, child *source.Value, name string) {
	switch name {
	case "layer", "objectgroup", "imagelayer", "group":
		if parentName == "tile" {
			set(parent, name, child)
			return
		}
		if name == "layer" {
			name = "tilelayer"
		}
		setText(child, "type", name)
		add(parent, "layers", child)
	case "property", "frame", "item":
		add(parent, "items", child)
	case "tileset", "object", "tile", "chunk":
		if parentName == "template" {
			set(parent, name, child)
		} else {
			add(parent, name+"s", child)
		}
	case "properties", "animation":
		set(parent, name, child.Get("items"))
	case "data":
		for _, key := range [...]string{"encoding", "compression", "data", "chunks"} {
			set(parent, key, child.Get(key))
		}
	case "image":
		set(parent, "image", child.Get("source"))
		set(parent, "transparentcolor", child.Get("trans"))
		set(parent, "imagedata", child.Get("data"))
	case "ellipse", "point", "capsule":
		set(parent, name, &source.Value{Kind: source.Bool, Pos: child.Pos, Bool: true})
	case "polygon", "polyline":
		set(parent, name, pointList(child.Get("points")))
	case "tileoffset", "text":
		set(parent, name, child)
	}
}

// pointList reads "x,y x,y".
func pointList(points *source.Value) *source.Value {
	if points == nil {
		return nil
	}
	list := &source.Value{Kind: source.List, Pos: points.Pos}
	for pair := range strings.FieldsSeq(points.Text) {
		x, y, _ := strings.Cut(pair, ",")
		point := &source.Value{Kind: source.Object, Pos: points.Pos}
		convertText(setText(point, "x", x), "float")
		convertText(setText(point, "y", y), "float")
		list.Items = append(list.Items, point)
	}
	return list
}

// set is Value.With in place, for a tree that nobody shares yet.
func set(object *source.Value, key string, value *source.Value) {
	object.Fields = slices.DeleteFunc(object.Fields, func(f source.Field) bool { return f.Key == key })
	if value != nil {
		object.Fields = append(object.Fields, source.Field{Key: key, Pos: value.Pos, Value: value})
	}
}

func setText(object *source.Value, key, text string) *source.Value {
	value := &source.Value{Kind: source.String, Pos: object.Pos, Text: text}
	set(object, key, value)
	return value
}

func add(object *source.Value, key string, item *source.Value) {
	list := object.Get(key)
	if !list.Is(source.List) {
		list = &source.Value{Kind: source.List, Pos: item.Pos}
		set(object, key, list)
	}
	list.Items = append(list.Items, item)
}
