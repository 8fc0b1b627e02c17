// Package play reads, runs and writes play files: one text format for scripted
// input, recordings and tests.
package play

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// MaxFrame is the last frame that a line may name: over 46 hours of play.
const MaxFrame = 10_000_000

// A File is a play file that has been read.
type File struct {
	Name  string
	Scene string // "" if it names none
	lines []line // in order of frames
}

// Frames is the last frame that the file names.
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

type line struct {
	source.Pos
	frame int64
	verb  string
	names []string // the verb's names and paths, in order
	key   input.Key
	point geom.Vec2
	value *source.Value
	expectation
}

// The verbs, with how each is written.
func usages() [][2]string {
	return [][2]string{
		{"press", "KEY"}, {"release", "KEY"}, {"tap", "KEY"}, {"click", "left|right X Y"}, {"mouse", "X Y"}, {"stick", "X Y"},
		{"event", "NAME [VALUE]"}, {"set", "ENTITY VAR JSON"}, {"unset", "ENTITY VAR"}, {"load", "PATH as PATH"},
		{"pause", "ENTITY"}, {"step", "ENTITY"}, {"resume", "ENTITY"}, {"restart", "ENTITY"}, {"break", "ENTITY NODE"},
		{"scene", "NAME"}, {"expect", "SUBJECT == VALUE"},
	}
}

// Parse reads a play file, and reports every line that is wrong.
func Parse(name string, data []byte) (*File, source.Problems) {
	f, r := &File{Name: name}, source.Reader{File: name}
	text, err := source.Text(data)
	if err != nil {
		r.Errorf(source.Pos{}, "%v", err)
	}
	for i, written := range regexp.MustCompile(`\r\n?|\n`).Split(string(text), -1) {
		s := &scanner{line: written}
		if s.done() {
			continue
		}
		l := line{Pos: source.Pos{Line: i + 1, Col: s.column()}}
		if s.parse(f, &l); s.err == nil && !s.done() {
			s.failf("there is more on the line than %q takes", l.verb)
		}
		if s.err != nil {
			r.Errorf(source.Pos{Line: i + 1, Col: s.failedAt}, "%v", s.err)
		} else if l.frame > 0 {
			f.lines = append(f.lines, l)
		}
	}
	slices.SortStableFunc(f.lines, func(a, b line) int { return cmp.Compare(a.frame, b.frame) })
	return f, r.Problems
}

// A scanner reads the words of one line. After its first error it reads nothing.
type scanner struct {
	line      string
	at, start int // of what is left, and of the last word
	quoted    bool
	usage     string
	err       error
	failedAt  int
}

func (s *scanner) column() int { return utf8.RuneCountInString(s.line[:s.start]) + 1 }

func (s *scanner) failf(format string, args ...any) {
	if s.err == nil {
		s.err, s.failedAt = fmt.Errorf(format, args...), s.column()
	}
}

func (s *scanner) done() bool {
	s.at = len(s.line) - len(strings.TrimLeftFunc(s.line[s.at:], unicode.IsSpace))
	s.start = s.at
	return s.at == len(s.line) || s.line[s.at] == '#' || s.err != nil
}

// span reads up to the first space or comment that is outside quotes and brackets.
func (s *scanner) span() string {
	if s.done() {
		s.failf("the line ends too soon; write %s", s.usage)
		return ""
	}
	depth, inQuotes, escaped := 0, false, false
	for i, r := range s.line[s.start:] {
		switch {
		case escaped:
			escaped = false
		case inQuotes:
			inQuotes, escaped = r != '"', r == '\\'
		case r == '#' || unicode.IsSpace(r) && depth <= 0:
			s.at = s.start + i
			return s.line[s.start:s.at]
		case r == '"':
			inQuotes = true
		case r == '[' && (i == 0 || depth > 0):
			depth++
		case r == ']':
			depth--
		}
	}
	s.at = len(s.line)
	return s.line[s.start:]
}

func (s *scanner) json(text string) *source.Value {
	v, problems := source.ParseJSON("", []byte(text))
	if len(problems) > 0 {
		s.failf("%.60s is not a value (text goes in double quotes): %s", text, problems[0].Text)
		return source.NewNull()
	}
	return v
}

func (s *scanner) word() string {
	word := s.span()
	if s.quoted = strings.HasPrefix(word, `"`); !s.quoted {
		return word
	}
	if v, problems := source.ParseJSON("", []byte(word)); len(problems) == 0 {
		return v.Text
	}
	if len(word) < 2 || !strings.HasSuffix(word, `"`) {
		s.failf("a closing quote is missing")
	}
	return strings.Trim(word, `"`) // such as a Windows path, with its single backslashes
}

func (s *scanner) keyword() string { return strings.ToLower(s.word()) }

func (s *scanner) number() float64 {
	word := s.word()
	x, err := strconv.ParseFloat(word, 64)
	if err != nil || !geom.Finite(x) {
		s.failf("%.60q is not a number; write %s", word, s.usage)
		return 0
	}
	return x
}

func (s *scanner) parse(f *File, l *line) {
	s.usage = "FRAME VERB ARGUMENTS"
	first := s.keyword()
	if l.verb = "scene"; first == l.verb {
		if s.usage = "scene NAME"; f.Scene != "" {
			s.failf("the starting scene is already named; to change scene later, write FRAME scene NAME")
		}
		f.Scene = s.word()
		return
	}
	var err error
	if l.frame, err = strconv.ParseInt(first, 10, 64); err != nil && !errors.Is(err, strconv.ErrRange) {
		s.failf("a line begins with a frame number, not %.60q", first)
	} else if l.frame < 1 || l.frame > MaxFrame {
		s.failf("frames count from 1, up to the limit of 10,000,000")
	}
	l.verb = s.keyword()
	var verbs []string
	for _, usage := range usages() {
		if verbs = append(verbs, usage[0]); usage[0] == l.verb {
			s.usage = "FRAME " + l.verb + " " + usage[1]
			s.arguments(l)
			return
		}
	}
	s.failf("there is no verb %.60q%s", l.verb, source.Hint(l.verb, verbs))
}

func (s *scanner) arguments(l *line) {
	switch l.verb {
	case "press", "release", "tap":
		name, known := s.word(), false
		if l.key, known = input.Parse(name); !known {
			s.failf("there is no key %.60q%s", name, source.Hint(name, input.Names()))
		}
	case "click":
		var known bool
		if l.key, known = input.Parse("Mouse" + s.word()); !known {
			s.failf("the button must be left or right")
		}
		fallthrough
	case "mouse", "stick":
		l.point = geom.V(s.number(), s.number())
	case "event":
		if l.names = []string{s.word()}; !s.done() {
			l.point.X = s.number()
		}
	case "set":
		l.names, l.value = []string{s.word(), s.word()}, s.json(s.span())
	case "unset", "break":
		l.names = []string{s.word(), s.word()}
	case "load":
		if l.names = []string{s.path()}; s.keyword() != "as" {
			s.failf("write %s", s.usage)
		}
		l.names = append(l.names, s.path())
	case "expect":
		s.expectation(&l.expectation)
	default:
		l.names = []string{s.word()}
	}
}

// path reads one that is relative to assets/, or begins with scenes/.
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
	return slices.ContainsFunc(f.lines, func(l line) bool { return l.about == "node" })
}
