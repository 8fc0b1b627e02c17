package refs

import (
	"cmp"
	"regexp"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
)

// NamesNode is the kind of a node that a play file names. Its symbol has the id in the Behavior that the entity runs.
const NamesNode = play.NamesNode

var (
	lineBreak = regexp.MustCompile(`\r\n?|\n`)
	savedLine = regexp.MustCompile(`(?i)^\s*saved\s`) // a line that holds a save
	jsonText  = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"`)
)

func (s *scanner) scanPlay(text []byte) {
	lines := lineBreak.Split(string(text), -1)
	for _, name := range play.Names(text) {
		s.Line, s.Text = name.Line, excerpt(lines[name.Line-1], 0)
		count, role := len(s.found), Reads
		if name.Writes {
			role = Writes
		}
		switch name.Kind {
		case ops.NamesVar:
			s.addVar(s.behaviorOfEntity(name.Entity), name.Text, role)
		case NamesNode:
			s.found = append(s.found, Ref{Symbol: Symbol{NamesNode, name.Text, s.behaviorOfEntity(name.Entity)}, Role: role, Place: s.Place})
		default:
			s.add(name.Kind, name.Text, role)
		}
		if len(s.found) > count {
			ref := &s.found[count]
			subtree := ""
			if name.Kind == ops.NamesVar {
				subtree = strings.TrimSuffix(name.Text, ref.Name)
			}
			ref.start, ref.end, ref.spell = name.Start, name.End, func(to string) string { return play.Quote(subtree + to) }
		}
		if name.Kind == project.NamesEntity && s.content.File(project.PrefabPath(name.Text)) != nil && len(s.specsNamed(name.Text)) == 1 {
			// A spawned entity goes by its prefab's id.
			s.found[count].Symbol = FileSymbol(project.PrefabPath(name.Text))
		}
	}
	for i, line := range lines {
		if !savedLine.MatchString(line) {
			continue
		}
		for _, match := range jsonText.FindAllStringSubmatchIndex(line, -1) {
			s.Line, s.Text = i+1, excerpt(line, match[0])
			s.addText(line[match[2]:match[3]])
		}
	}
}

func (s *scanner) specsNamed(name string) (specs []*project.Spec) {
	handle := heap.HandleOf(name)
	for _, spec := range s.content.Specs {
		if spec.Name == handle {
			specs = append(specs, spec)
		}
	}
	return specs
}

// behaviorOfEntity returns the behavior that every entity of a name runs, or "" if they differ.
func (s *scanner) behaviorOfEntity(name string) (behavior string) {
	for _, spec := range s.specsNamed(name) {
		own := BehaviorOf(s.content, spec)
		if own != "" && behavior != "" && own != behavior {
			return ""
		}
		behavior = cmp.Or(own, behavior)
	}
	return behavior
}
