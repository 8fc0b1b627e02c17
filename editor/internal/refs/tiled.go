package refs

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// tiledKey matches the keys and attributes that name a file or a class, in JSON or XML.
var tiledKey = regexp.MustCompile(`\b(source|image|template|type|class)"?\s*[:=]\s*"([^"]*)"`)

// scanTiled finds the files that a map, a tileset or a template uses, and the vars that a map's objects set.
func (s *scanner) scanTiled(text []byte) {
	locator := source.Locator{Text: text}
	for _, match := range tiledKey.FindAllSubmatchIndex(text, -1) {
		key, value := string(text[match[2]:match[3]]), html.UnescapeString(strings.ReplaceAll(string(text[match[4]:match[5]]), `\/`, "/"))
		s.Line, s.Text = locator.At(match[0]).Line, key+": "+value
		if key != "type" && key != "class" {
			target, _ := source.Resolve(path.Dir(s.File), value)
			s.found = append(s.found, Ref{Symbol: FileSymbol(target), Role: Reads, Place: s.Place})
		} else if s.content.File(project.PrefabPath(value)) != nil {
			s.add(ops.NamesPrefab, value, Reads)
		}
	}
	m := s.content.Map(heap.HandleOf(project.AssetRef(s.File)))
	if m == nil {
		return
	}
	for _, o := range m.Objects {
		for _, p := range o.Properties {
			if behavior := PrefabBehavior(s.content, o.Class); behavior != "" {
				s.Line, s.Text = o.Pos.Line, cmp.Or(o.Name, o.Class)+": "+p.Key+" starts as "+p.Value.String()
				s.addVar(behavior, p.Key, Writes)
			}
		}
	}
}
