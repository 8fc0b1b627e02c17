package inspector

import (
	"strings"
	"unicode"
)

func capitalize(text string) string {
	letters := []rune(text)
	if first, _, _ := strings.Cut(text, " "); first != "" && !strings.Contains(first, ".") { // A file's name keeps its case.
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// labelOf turns a name from a file into a label: "In order" for "in_order".
func labelOf(name string) string { return capitalize(strings.ReplaceAll(name, "_", " ")) }
