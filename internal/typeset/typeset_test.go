package typeset

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/goregular"
)

func TestWrapBreaksAtNewlinesThenSpacesThenAnywhere(t *testing.T) {
	face := newFace(1, func(rune) float64 { return 1 })
	for text, want := range map[string]string{
		"":             "",
		"abcde":        "abcde",
		"ab\n\ncd\n":   "ab||cd|",
		"ab cd ef":     "ab cd |ef",
		"ab cdefghijk": "ab |cdefg|hijk",
		"a 日本語です":      "a 日本語|です",
		"一二三四五。六":      "一二三四|五。六",
		"一二三四「五」":      "一二三四|「五」",
		"일 이삼사오":       "일 |이삼사오",
		"ééééééé":      "ééééé|éé",
	} {
		var lines []string
		for _, line := range face.Wrap(text, 2, 10) {
			lines = append(lines, text[line.From:line.To])
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}

func TestWrappedLinesFitAndLoseNothing(t *testing.T) {
	font, random := new(Fonts).Get(Regular), rand.New(rand.NewPCG(1, 1))
	pieces := []string{" ", " ", "\n", "W", "i", "é", "世", "word", "\xff"}
	for range 2000 {
		var text, joined string
		for range random.IntN(30) {
			text += pieces[random.IntN(len(pieces))]
		}
		width := random.Float64() * 80
		for _, span := range font.Wrap(text, 13, width) {
			line := text[span.From:span.To]
			joined += line
			if shown := strings.TrimSuffix(line, " "); font.Width(shown, 13) > width+0.02 && utf8.RuneCountInString(shown) > 1 {
				t.Fatalf("%q of %q is wider than %v", line, text, width)
			}
		}
		if joined != strings.ReplaceAll(text, "\n", "") {
			t.Fatalf("%q became %q", text, joined)
		}
	}
}

func TestASheetIsMeasuredByItsPixels(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 16*6, 6*8))
	picture.Set(1*6+3, 2*8+5, color.White) // "A" is 4 wide.
	picture.Set(15*6, 1*8, color.White)    // "?" is 1 wide.
	sheet := NewSheet(picture)
	var origins []float64
	for _, x := range sheet.Glyphs("A ΩA", 16) {
		origins = append(origins, x)
	}
	if !slices.Equal(origins, []float64{0, 10, 16, 20}) || sheet.Width("A ΩA", 16) != 30 || sheet.Cell('Ω') != sheet.Cell('?') {
		t.Errorf("the glyphs are at %v", origins)
	}
	if NewSheet(image.NewNRGBA(image.Rect(0, 0, 15, 6))) != nil {
		t.Error("an image smaller than the grid is a font")
	}
}

func TestAGlyphStandsOnTheBaseline(t *testing.T) {
	font := new(Fonts).Get(Bold)
	if r := font.Mask('H', 100, 0).Rect; r.Max.Y != 0 || math.Abs(float64(r.Dy())-100*CapHeight) > 1.5 {
		t.Errorf("H covers %v", r)
	}
	if !slices.Contains(font.Mask('世', 40, 0).Pix, 0xff) {
		t.Error("a missing glyph has no box")
	}
	if _, err := ParseOutline([]byte("not a font")); err == nil {
		t.Error("junk was read as a font")
	}
}

func TestNormalize(t *testing.T) {
	if got := Normalize("e\u0301\u200d♥\ufe0f"); got != "é♥" {
		t.Errorf("got %+q", got)
	}
}

func TestCJKIsMeasuredWithoutAFont(t *testing.T) {
	sheet := NewSheet(image.NewAlpha(image.Rect(0, 0, 16*6, 6*8)))
	if got := new(Fonts).Get(Bold).Width("語한！ｱ", 10); got != 35 {
		t.Errorf("the built-in font makes it %v wide, want 35", got)
	}
	if got := sheet.Width("語ｱ", 8); got != 8+4+2*SheetSpacing {
		t.Errorf("a sheet makes it %v wide", got)
	}
}

func TestADamagedGlyphIsBlank(t *testing.T) {
	data := slices.Clone(goregular.TTF)
	entry := data[bytes.Index(data, []byte("glyf")):] // a tag, a checksum, an offset and a length
	copy(data[binary.BigEndian.Uint32(entry[8:]):], bytes.Repeat([]byte{0x7f}, int(binary.BigEndian.Uint32(entry[12:]))))
	damaged, err := ParseOutline(data)
	if err != nil {
		t.Fatal(err)
	}
	if mask := damaged.Mask('A', 16, 0); !mask.Rect.Empty() {
		t.Errorf("it covers %v", mask.Rect)
	}
}
