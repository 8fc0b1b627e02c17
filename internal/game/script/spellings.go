package script

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// spellings is the names that a script's text has, for the project's check for typos.
type spellings struct {
	whole              map[string]bool     // strings, and the keys of tables
	prefixes, suffixes []string            // strings that are joined to something, or are formats
	firstArguments     map[string][]string // by function, such as "Event.on"
}

func findSpellings(text []byte) spellings {
	s := spellings{whole: map[string]bool{}, firstArguments: map[string][]string{}}
	const margin = 4 // empty tokens at each end, so that every real one has neighbors
	tokens := make([]ast.Token, margin)
	scanner, lexer := parse.NewScanner(bytes.NewReader(text), ""), &parse.Lexer{}
	for {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type < 0 {
			break
		}
		tokens = append(tokens, token)
	}
	tokens = append(tokens, make([]ast.Token, margin)...)
	for i, token := range tokens {
		switch {
		case token.Type == parse.TString:
			s.addString(tokens[i-margin:i], token.Str, tokens[i+1])
		case token.Type == parse.TIdent && tokens[i+1].Type == '=' && (tokens[i-1].Type == '{' || tokens[i-1].Type == ','):
			s.whole[token.Str] = true
		}
	}
	return s
}

func (s *spellings) addString(before []ast.Token, text string, after ast.Token) {
	s.whole[text] = true
	if prefix, _, isFormat := strings.Cut(text, "%"); prefix != "" && (isFormat || after.Type == parse.T2Comma) {
		s.prefixes = append(s.prefixes, prefix)
	}
	if text != "" && before[3].Type == parse.T2Comma {
		s.suffixes = append(s.suffixes, text)
	}
	if before[1].Type == '.' && before[3].Type == '(' {
		function := before[0].Str + "." + before[2].Str
		s.firstArguments[function] = append(s.firstArguments[function], text)
	}
}

// MaySpell reports whether the script has a name as a string or a key, or could join it from a string that it has.
func (c *Chunk) MaySpell(name string) bool {
	s := &c.spellings
	return s.whole[name] ||
		slices.ContainsFunc(s.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.ContainsFunc(s.suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// FirstArguments lists the strings that the script passes first to a function, such as "Event.on".
func (c *Chunk) FirstArguments(function string) []string { return c.spellings.firstArguments[function] }
