package main

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const wavHeader = 44

func committed(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatalf("%v; run go run ./tools/art", err)
	}
	return data
}

func TestCommittedPicturesAreCurrent(t *testing.T) {
	for path, want := range pictures() {
		t.Run(path, func(t *testing.T) {
			got, err := png.Decode(bytes.NewReader(committed(t, path)))
			if err != nil {
				t.Fatal(err)
			}
			if got.Bounds() != want.Rect {
				t.Fatalf("size is %v, want %v; run go run ./tools/art", got.Bounds(), want.Rect)
			}
			for i := range want.width() * want.height() {
				x, y := i%want.width(), i/want.width()
				if color.NRGBAModel.Convert(got.At(x, y)) != want.At(x, y) {
					t.Fatalf("pixel %d,%d differs; run go run ./tools/art", x, y)
				}
			}
		})
	}
}

func TestCommittedSoundsAreCurrent(t *testing.T) {
	const tolerance = 2 // CPUs round floating point differently
	sample := func(wav []byte, at int) int { return int(int16(binary.LittleEndian.Uint16(wav[at:]))) }
	for path, sound := range sounds() {
		t.Run(path, func(t *testing.T) {
			got, want := committed(t, path), sound.wav()
			if len(got) != len(want) || !bytes.Equal(got[:wavHeader], want[:wavHeader]) {
				t.Fatal("length or format differs; run go run ./tools/art")
			}
			for at := wavHeader; at < len(want); at += 2 {
				if abs(sample(got, at)-sample(want, at)) > tolerance {
					t.Fatalf("sample %d differs; run go run ./tools/art", (at-wavHeader)/2)
				}
			}
		})
	}
}

func TestSoundsEndWithoutAClick(t *testing.T) {
	for path, sound := range sounds() {
		first, last := sound[0], sound[len(sound)-1]
		if !strings.Contains(path, "music_") {
			if math.Abs(first) > .001 || math.Abs(last) > .001 {
				t.Errorf("%s starts at %.3f and ends at %.3f, want silence", path, first, last)
			}
			continue
		}
		if step := math.Abs(first - last); step > .05 {
			t.Errorf("%s jumps by %.3f where it loops", path, step)
		}
		if size := len(sound.wav()); size >= 600_000 {
			t.Errorf("%s is %d bytes, want under 600 KB", path, size)
		}
	}
}

func TestMelodiesFillTheirBars(t *testing.T) {
	for _, s := range []song{meadowSong(), ruinsSong(), bossSong(), fieldSong()} {
		bars, steps := strings.Split(s.melody, "|"), len(s.drums)/2
		if len(bars) != len(s.chords) || len(strings.Fields(s.bass)) != steps || len(strings.Fields(s.arp)) != 2*steps {
			t.Errorf("the parts of the song that opens %q differ in length", bars[0])
		}
		for _, bar := range bars {
			if got := len(strings.Fields(bar)); got != steps {
				t.Errorf("bar %q has %d steps, want %d", bar, got, steps)
			}
		}
	}
}

// A layer has no seam if its two ends differ no more than neighbors inside it do.
func TestBackdropsHaveNoSeam(t *testing.T) {
	for path, pic := range pictures() {
		if pic.width() != viewWidth || pic.height() != viewHeight {
			continue
		}
		change := func(a, b int) (sum int) {
			for y := range viewHeight {
				p, q := pic.NRGBAAt(a, y), pic.NRGBAAt(b, y)
				sum += abs(int(p.G)-int(q.G)) + abs(int(p.A)-int(q.A))
			}
			return sum
		}
		inside := 0
		for x := 1; x < viewWidth; x++ {
			inside = max(inside, change(x-1, x))
		}
		if seam := change(viewWidth-1, 0); seam > inside {
			t.Errorf("%s changes by %d at its seam and at most %d inside", path, seam, inside)
		}
	}
}

func TestGlyphsAreLeftAlignedWithAGap(t *testing.T) {
	sheet := font(loadDrawings())
	for cell := 1; cell < 96; cell++ {
		var left, right bool
		for y := range glyphHeight {
			x, y := cell%16*glyphWidth, cell/16*glyphHeight+y
			left, right = left || sheet.filled(x, y), right || sheet.filled(x+glyphWidth-1, y)
		}
		if !left || right {
			t.Errorf("%q must touch the left of its cell and not the right", rune(' '+cell))
		}
	}
}

func TestReadmeListsEveryFile(t *testing.T) {
	readme := string(committed(t, "tools/art/README.md"))
	check := func(path string) {
		if !strings.Contains(readme, "`"+filepath.Base(path)+"`") {
			t.Errorf("README.md does not list %s", path)
		}
	}
	for path := range pictures() {
		check(path)
	}
	for path := range sounds() {
		check(path)
	}
}
