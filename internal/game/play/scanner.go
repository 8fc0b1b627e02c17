package play

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A scanner reads the words of one line. After its first error it reads nothing.
type scanner struct {
	line     string
	at       int    // the offset of what is left
	start    int    // the offset of the last token
	quoted   bool   // whether the last word was in quotes
	usage    string // how the line should be written
	err      error
	failedAt int // the column of err
}

func (s *scanner) column() int { return utf8.RuneCountInString(s.line[:s.start]) + 1 }

func (s *scanner) failf(format string, args ...any) {
	if s.err == nil {
		s.err, s.failedAt = fmt.Errorf(format, args...), s.column()
	}
}

// atEnd skips spaces, and reports whether there is nothing more to read.
func (s *scanner) atEnd() bool {
	s.at = len(s.line) - len(strings.TrimLeftFunc(s.line[s.at:], unicode.IsSpace))
	s.start = s.at
	return s.at == len(s.line) || s.line[s.at] == '#' || s.err != nil
}

// token reads up to the first space or comment that is outside quotes and brackets.
func (s *scanner) token() string { return s.bracketedToken("[", "]") }

// valueToken is token for a value, which may also be a JSON object.
func (s *scanner) valueToken() string { return s.bracketedToken("[{", "]}") }

func (s *scanner) bracketedToken(opening, closing string) string {
	if s.atEnd() {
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
		case strings.ContainsRune(opening, r) && (i == 0 || depth > 0):
			depth++
		case strings.ContainsRune(closing, r):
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

// word reads a token, and takes off its quotes if it has any.
func (s *scanner) word() string {
	word := s.token()
	s.quoted = strings.HasPrefix(word, `"`)
	if !s.quoted {
		return word
	}
	if v, problems := source.ParseJSON("", []byte(word)); len(problems) == 0 {
		return v.Text
	}
	if len(word) < 2 || !strings.HasSuffix(word, `"`) {
		s.failf("a closing quote is missing")
	}
	return strings.Trim(word, `"`) // it is not JSON, as with the single backslashes of a Windows path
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
