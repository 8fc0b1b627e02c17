// Package play reads, runs and writes play files: one text format for scripted
// input, recordings and tests.
package play

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// MaxFrame is the last frame that a line may name: over 46 hours of play.
const MaxFrame = 10_000_000

// A File is a play file that has been read.
type File struct {
	Name string
	Start
	lines []line // in order of frames

	text       []string // every line, as it was written
	namesScene bool     // false if Scene was set later
}

// Frames returns the last frame that the file names.
func (f *File) Frames() int64 {
	if len(f.lines) == 0 {
		return 0
	}
	return f.lines[len(f.lines)-1].frame
}

// Expectations counts the file's expect lines.
func (f *File) Expectations() (count int) {
	for _, l := range f.lines {
		if l.verb == "expect" {
			count++
		}
	}
	return count
}

// A line is one line of a file. Its verb decides which fields are set.
type line struct {
	source.Pos
	frame   int64
	verb    string
	names   []string // the verb's names and paths, in order
	key     input.Key
	point   geom.Vec2
	ordinal float64 // which of the entities with a name is meant, from 1
	value   *source.Value
	expectation
}

// A verbUsage says how a verb's arguments are written, for error messages.
type verbUsage struct{ verb, arguments string }

func verbUsages() []verbUsage {
	return []verbUsage{
		{"press", "KEY"}, {"release", "KEY"}, {"tap", "KEY"}, {"click", "left|right X Y, or FRAME click [left|right] ENTITY [N]"}, {"mouse", "X Y, or FRAME mouse ENTITY [N]"}, {"stick", "X Y"},
		{"event", "NAME [VALUE]"}, {"set", "ENTITY VAR JSON"}, {"unset", "ENTITY VAR"}, {"load", "PATH as PATH"},
		{"pause", "ENTITY"}, {"step", "ENTITY"}, {"resume", "ENTITY"}, {"restart", "ENTITY"}, {"break", "ENTITY NODE"},
		{"move", "ENTITY X Y"}, {"scene", "NAME"}, {"fullscreen", "true|false"}, {"expect", "SUBJECT == VALUE"},
	}
}

// Verbs lists the words that say what a line does.
func Verbs() []string {
	verbs := slices.Sorted(maps.Keys(startVerbs()))
	for _, usage := range verbUsages() {
		verbs = append(verbs, usage.verb)
	}
	return verbs
}

// Parse reads a play file, and reports every line that is wrong.
func Parse(name string, data []byte) (*File, source.Problems) {
	f, r := &File{Name: name}, source.Reader{File: name}
	text, err := source.Text(data)
	if err != nil {
		r.Errorf(source.Pos{}, "%v", err)
	}
	f.text = regexp.MustCompile(`\r\n?|\n`).Split(string(text), -1)
	for i, written := range f.text {
		s := &scanner{line: written}
		if s.atEnd() {
			continue
		}
		l := line{Pos: source.Pos{Line: i + 1, Col: s.column()}}
		s.parseLine(f, &l)
		if !s.atEnd() {
			s.failf("there is more on the line than %q takes; a name or a text with spaces goes in double quotes", l.verb)
		}
		if s.err != nil {
			r.Errorf(source.Pos{Line: i + 1, Col: s.failedAt}, "%v", s.err)
		} else if l.frame > 0 {
			f.lines = append(f.lines, l)
		}
	}
	slices.SortStableFunc(f.lines, func(a, b line) int { return cmp.Compare(a.frame, b.frame) })
	f.namesScene = f.Scene != ""
	return f, r.Problems
}

// parseLine fills in l, or else the file's Start.
func (s *scanner) parseLine(f *File, l *line) {
	s.usage = "FRAME VERB ARGUMENTS"
	first := s.keyword()
	if parse := startVerbs()[first]; parse != nil {
		l.verb = first
		parse(s, &f.Start)
		return
	}
	l.frame = s.parseFrame(first)
	l.verb = s.keyword()
	var verbs []string
	for _, usage := range verbUsages() {
		if usage.verb == l.verb {
			s.usage = "FRAME " + usage.verb + " " + usage.arguments
			s.parseArguments(l)
			return
		}
		verbs = append(verbs, usage.verb)
	}
	s.failf("there is no verb %.60q%s", l.verb, source.Hint(l.verb, verbs))
}

func (s *scanner) parseFrame(word string) int64 {
	frame, err := strconv.ParseInt(word, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		s.failf("a line begins with a frame number, not %.60q", word)
	} else if frame < 1 || frame > MaxFrame {
		s.failf("frames count from 1, up to the limit of 10,000,000")
	}
	return frame
}

func (s *scanner) parseArguments(l *line) {
	switch l.verb {
	case "press", "release", "tap":
		name := s.word()
		key, known := input.Parse(name)
		if !known {
			s.failf("there is no key %.60q%s", name, source.Hint(name, input.Names()))
		}
		l.key = key
	case "click":
		s.parseClick(l)
	case "mouse":
		s.parseTarget(l, s.word())
	case "stick":
		l.point = geom.V(s.number(), s.number())
	case "move":
		l.names, l.point = []string{s.word()}, geom.V(s.number(), s.number())
	case "event":
		l.names, l.value = []string{s.word()}, source.NewNumber(0)
		if !s.atEnd() {
			l.value = s.eventValue()
		}
	case "set":
		l.names, l.value = []string{s.word(), s.word()}, s.json(s.valueToken())
	case "fullscreen":
		word := s.keyword()
		if word != "true" && word != "false" {
			s.failf("write %s", s.usage)
		}
		l.value = source.NewBool(word == "true")
	case "unset", "break":
		l.names = []string{s.word(), s.word()}
	case "load":
		from := s.path()
		as := s.keyword()
		if as != "as" {
			s.failf("write %s", s.usage)
		}
		l.names = []string{from, s.path()}
	case "expect":
		s.parseExpectation(&l.expectation)
	default:
		l.names = []string{s.word()}
	}
}

// eventValue reads JSON, or a number in any form that the other verbs take.
func (s *scanner) eventValue() *source.Value {
	text := s.valueToken()
	if x, err := strconv.ParseFloat(text, 64); err == nil && geom.Finite(x) {
		return source.NewNumber(x)
	}
	return s.json(text)
}

// path reads a path that is relative to assets/, or begins with scenes/.
func (s *scanner) path() string {
	written, dir := strings.ReplaceAll(s.word(), `\`, "/"), project.AssetsDir
	if strings.HasPrefix(written, project.ScenesDir+"/") {
		dir = "."
	}
	path, err := source.Resolve(dir, written)
	if err != nil {
		s.failf("%v", err)
	}
	return path
}

// ExpectsNodes reports whether the file looks at statuses, and so needs entities to be watched.
func (f *File) ExpectsNodes() bool {
	return slices.ContainsFunc(f.lines, func(l line) bool { return l.subject == "node" })
}
