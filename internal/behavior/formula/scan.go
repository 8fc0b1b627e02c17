package formula

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"pinwheel/internal/behavior/types"
)

// TokenKind is the kind of a Token.
type TokenKind uint8

const (
	EndToken TokenKind = iota
	NumberToken
	TextToken
	NameToken
	SymbolToken // an operator, a bracket or a keyword
	BadToken
)

// A Token is one word of a formula.
type Token struct {
	Kind TokenKind
	Span
	// Text is the content of a text or a name, the symbol, or what is wrong with a bad token.
	Text   string
	Number float64
}

// Scan splits a formula into tokens, the last of which is an EndToken. It goes
// on after a bad one, so that an editor can color a formula that is half typed.
func Scan(text string) []Token {
	var tokens []Token
	for at := 0; ; {
		at = len(text) - len(strings.TrimLeftFunc(text[at:], unicode.IsSpace))
		token := scanToken(text[at:])
		token.Span = Span{at, at + token.End}
		tokens = append(tokens, token)
		if token.Kind == EndToken {
			return tokens
		}
		at = token.End
	}
}

func token(kind TokenKind, size int, text string) Token {
	return Token{Kind: kind, Span: Span{End: size}, Text: text}
}

func isDigitAt(text string, i int) bool { return i < len(text) && text[i] >= '0' && text[i] <= '9' }

func wordLength(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, types.IsWordRune))
}

// scanToken reads the token at the start of text.
func scanToken(text string) Token {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case text == "":
		return Token{}
	case isDigitAt(text, 0) || first == '.' && isDigitAt(text, 1):
		return scanNumber(text)
	case first == '\'' || first == '"':
		return scanQuoted(text, TextToken)
	case first == '`':
		return scanQuoted(text, NameToken)
	case types.IsWordRune(first):
		word := text[:wordLength(text)]
		if IsKeyword(word) {
			return token(SymbolToken, len(word), word)
		}
		return token(NameToken, len(word), word)
	}
	switch pair := text[:min(2, len(text))]; pair {
	case "==", "!=", "<=", ">=", "=>":
		return token(SymbolToken, 2, pair)
	case "&&":
		return token(SymbolToken, 2, "and")
	case "||":
		return token(SymbolToken, 2, "or")
	case "~=", "<>":
		return token(BadToken, 2, `"not equal" is written !=`)
	}
	switch {
	case first == '!':
		return token(SymbolToken, 1, "not")
	case strings.ContainsRune("+-*/%^<>?:,.()[]{}", first):
		return token(SymbolToken, 1, text[:1])
	case first == '=':
		return token(BadToken, 1, "a formula cannot assign; to compare, write ==")
	case strings.ContainsRune("‘’“”", first):
		return token(BadToken, size, "text goes in straight quotes, as in 'text'")
	}
	return token(BadToken, size, fmt.Sprintf("a formula cannot have %q", first))
}

func scanNumber(text string) Token {
	end := 0
	skipDigits := func() {
		for isDigitAt(text, end) {
			end++
		}
	}
	skipDigits()
	if strings.HasPrefix(text[end:], ".") && isDigitAt(text, end+1) {
		end++
		skipDigits()
	}
	for _, exponent := range []string{"e", "e+", "e-", "E", "E+", "E-"} {
		if strings.HasPrefix(text[end:], exponent) && isDigitAt(text, end+len(exponent)) {
			end += len(exponent)
			skipDigits()
			break
		}
	}
	if rest := wordLength(text[end:]); rest > 0 {
		return token(BadToken, end+rest, fmt.Sprintf("%.40q is not a number; is an operator missing?", text[:end+rest]))
	}
	x, err := strconv.ParseFloat(text[:end], 64)
	if err != nil {
		return token(BadToken, end, fmt.Sprintf("the number %.30s is too large", text[:end]))
	}
	return Token{Kind: NumberToken, Span: Span{End: end}, Number: x}
}

func scanQuoted(text string, kind TokenKind) Token {
	var content []byte
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == text[0]:
			return token(kind, i+1, string(content))
		case c != '\\' || i+1 == len(text):
			content = append(content, c)
		default:
			i++
			k := strings.IndexByte("nt\\'\"`", text[i])
			if k < 0 {
				return token(BadToken, i, `a backslash must come before n, t, a quote or another backslash`)
			}
			content = append(content, "\n\t\\'\"`"[k])
		}
	}
	return token(BadToken, len(text), fmt.Sprintf("the closing %c is missing", text[0]))
}
