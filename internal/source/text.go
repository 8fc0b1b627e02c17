package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxText is the largest text file, in bytes.
const MaxText = 32 << 20

// ErrTooLarge is the error for a text file over MaxText.
var ErrTooLarge = errors.New("the file is over the limit of 32 MiB for a text file")

// Text returns a file's content as UTF-8, with no byte order mark.
func Text(data []byte) ([]byte, error) {
	if len(data) > MaxText {
		return nil, ErrTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// A Locator turns byte offsets into positions. It takes linear time in all
// if the offsets ascend.
type Locator struct {
	Text   []byte
	offset int
	at     Pos
	plain  int // from offset up to here, each byte is one column
}

// At returns the position of the byte at offset.
func (l *Locator) At(offset int) Pos {
	if offset < l.offset || l.at.Line == 0 {
		l.offset, l.at, l.plain = 0, Pos{1, 1}, 0
	}
	offset = min(offset, len(l.Text))
	for offset > l.plain {
		l.at.Col += l.plain - l.offset
		if c := l.Text[l.plain]; c == '\n' {
			l.at = Pos{l.at.Line + 1, 1}
		} else if utf8.RuneStart(c) {
			l.at.Col++
		}
		l.offset = l.plain + 1
		l.plain = l.offset + plainLength(l.Text[l.offset:])
	}
	l.at.Col += offset - l.offset
	l.offset = offset
	return l.at
}

// plainLength counts the bytes before the first that ends a line or is not ASCII.
func plainLength(text []byte) int {
	for i, c := range text {
		if c == '\n' || c >= utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}

// Resolve returns the project path of ref, as written in a file, relative to
// the project folder dir. It accepts backslashes, and refuses to leave the project.
func Resolve(dir, ref string) (string, error) {
	slashed := strings.ReplaceAll(ref, `\`, "/")
	joined := path.Join(dir, slashed)
	switch {
	case strings.TrimSpace(ref) == "":
		return "", errors.New("the path is empty")
	case path.IsAbs(slashed) || strings.Contains(slashed, ":") || !fs.ValidPath(joined):
		return "", fmt.Errorf("the path %q leads outside the project", ref)
	}
	return joined, nil
}
