package ui

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence is an error as it is shown: one line, with a capital and a full stop.
func Sentence(err error) string {
	text := strings.TrimSuffix(strings.ReplaceAll(err.Error(), "\n", "; "), ".") + "."
	if word, _, _ := strings.Cut(text, " "); strings.Contains(word, ".") { // A file's name keeps its case.
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// ExpandHome reads a typed path that starts with "~/" as one in the user's home folder. It keeps a final separator.
func ExpandHome(typed string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(typed), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.FromSlash(strings.TrimSuffix(filepath.ToSlash(home), "/") + "/" + rest)
		}
	}
	return typed
}
