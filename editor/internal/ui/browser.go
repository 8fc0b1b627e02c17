package ui

import (
	"slices"
	"strings"
)

// available puts Alt in place of Ctrl in a chord that a browser never passes to its page.
func (u *UI) available(chord string) string {
	rest, hasCtrl := strings.CutPrefix(chord, "Ctrl+")
	if !u.in.InPage || !hasCtrl {
		return chord
	}
	key := strings.TrimPrefix(rest, "Shift+")
	if slices.Contains([]string{"N", "T", "W", "Q", "PageUp", "PageDown"}, key) || u.in.Mac && (key == "H" || key == "M") {
		return "Alt+" + rest
	}
	return chord
}
