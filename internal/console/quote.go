package console

import (
	"path/filepath"
	"strings"
	"unicode"
)

// Quote quotes a path, if need be, so that it can be pasted into a shell.
func Quote(path string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("_./:-", r)
	}
	switch {
	case path != "" && !strings.ContainsFunc(filepath.ToSlash(path), isSpecial):
		return path
	case filepath.Separator == '\\':
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
