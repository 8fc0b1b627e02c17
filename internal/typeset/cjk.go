package typeset

import (
	"strings"
	"unicode/utf8"
)

// cjkAdvance is the width of a Chinese, Japanese or Korean character at size 1, or 0 for any other.
// All fonts agree on it closely enough, so text is laid out alike whichever font draws the glyph.
// The ranges are spelled out, since those of package unicode change between Go's releases.
func cjkAdvance(r rune) float64 {
	within := func(from, to rune) bool { return r >= from && r <= to }
	switch {
	case within(0xFF61, 0xFFDC): // half-width forms
		return 0.5
	case within(0x2E80, 0x9FFF), // radicals, punctuation, kana and ideographs
		isHangul(r),
		within(0xF900, 0xFAFF), within(0xFE30, 0xFE4F), // compatibility forms
		within(0xFF01, 0xFF60), within(0xFFE0, 0xFFE6), // full-width forms
		within(0x20000, 0x3FFFF): // rare ideographs
		return 1
	}
	return 0
}

func isHangul(r rune) bool { return r >= 0xAC00 && r <= 0xD7A3 }

// IsCJK reports whether a rune is Chinese, Japanese or Korean. Where a font lacks such a rune, its
// glyph is to come from the system's fonts.
func IsCJK(r rune) bool { return cjkAdvance(r) > 0 }

// Marks that may not start a line, and those that may not end one.
const (
	closingMarks = "、。，．・：；？！ー々）」』】〕〉》］｝…ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)"
	openingMarks = "（「『【〔〈《［｛("
)

// lastCJKBreak returns the last offset up to limit at which a line may break with no space, or 0.
// That is beside a Chinese or Japanese character. Korean has spaces between its words.
func lastCJKBreak(text string, limit int) int {
	breaksBeside := func(r rune) bool { return IsCJK(r) && !isHangul(r) }
	for at := limit; at > 0; {
		before, size := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		if before == ' ' {
			break // The space is a later break than any that is left.
		}
		if (breaksBeside(before) || breaksBeside(after)) && !strings.ContainsRune(closingMarks, after) && !strings.ContainsRune(openingMarks, before) {
			return at
		}
		at -= size
	}
	return 0
}
