package main

import "strings"

// A song is a loop of bars, each with one chord, in steps of an eighth note.
type song struct {
	step   float64 // seconds
	lead   instrument
	melody string
	chords []string // four notes a bar: the bass's root, its fifth, and two for the arpeggio
	bass   string   // one bar, in which 0 to 3 stand for the chord's notes
	arp    string   // the same, in half steps
	drums  string   // one bar in half steps: k is a kick, s a snare, h a hat
}

func meadowSong() song {
	const g, em, c, d, am = "G2 D3 B3 G4", "E2 B2 B3 G4", "C3 G2 C4 E4", "D3 A2 D4 F#4", "A2 E3 C4 E4"
	return song{
		step: 60.0 / 144 / 2, lead: square(3),
		melody: `B4 D5 G5 - F#5 G5 A5 D5 | B5 - G5 - E5 - . B4 | C5 E5 G5 - A5 G5 E5 C5 | D5 - - E5 F#5 - . A4 |
			B4 D5 G5 - F#5 G5 A5 B5 | C6 - B5 A5 E5 - . G5 | A5 - F#5 D5 E5 - F#5 A5 | G5 - - - . D5 C5 A4`,
		chords: []string{g, em, c, d, g, am, d, g},
		bass:   "0 . 1 . 0 0 1 .", arp: ". . 2 3 . . 3 . . . 2 3 . . 3 2", drums: "k.h.s.h.k.k.s.hh",
	}
}

func ruinsSong() song {
	const dm, bb, f, c, gm, a = "D3 A2 F4 A4", "Bb2 F3 D4 F4", "F2 C3 C4 A4", "C3 G2 E4 G4", "G2 D3 D4 Bb4", "A2 E3 C#4 E4"
	return song{
		step: 60.0 / 108 / 2, lead: bell(2.2),
		melody: `A4 - D5 - E5 F5 | D5 - - - . F5 | A5 - - G5 F5 A5 | G5 - E5 - . . |
			Bb5 - A5 G5 D5 - | F5 - E5 D5 A4 - | Bb4 D5 G5 - F5 D5 | E5 - - - C#5 -`,
		chords: []string{dm, bb, f, c, gm, dm, gm, a},
		bass:   "0 - - - 1 -", arp: ". . 2 - 3 - 2 - 3 - 2 -", drums: "k.......h...",
	}
}

func bossSong() song {
	const em, f, c, b, am = "E2 E3 B3 G4", "F2 F3 C4 A4", "C2 C3 C4 G4", "B1 B2 B3 F#4", "A2 A3 C4 E4"
	return song{
		step: 60.0 / 168 / 2, lead: pulse(4),
		melody: `E5 . E5 G5 - E5 B4 D5 | E5 - . B4 E5 G5 B5 - | A5 . A5 F5 - C5 F5 A5 | G5 - F5 - E5 - . . |
			G5 . G5 C6 - G5 E5 G5 | A5 - E5 C5 A4 C5 E5 A5 | B5 - A5 - F#5 - D#5 - | B4 C5 B4 D#5 F#5 - D#5 B4`,
		chords: []string{em, em, f, em, c, am, b, b},
		bass:   "0 0 1 0 0 1 0 1", arp: "2 3 2 . 2 3 2 . 2 3 2 . 3 2 3 .", drums: "k.h.s.hkk.h.s.sh",
	}
}

// overChords repeats a one-bar pattern over each chord in turn.
func (s song) overChords(pattern string) string {
	var bars []string
	for _, chord := range s.chords {
		n := strings.Fields(chord)
		bars = append(bars, strings.NewReplacer("0", n[0], "1", n[1], "2", n[2], "3", n[3]).Replace(pattern))
	}
	return strings.Join(bars, " | ")
}

func (s song) render() track {
	t := track{}.add(s.lead.play(s.melody, s.step).echoed(1.5*s.step), 0, .62)
	t = t.add(triangle(2).play(s.overChords(s.bass), s.step), 0, .7)
	t = t.add(pulse(8).play(s.overChords(s.arp), s.step/2), 0, .24)
	kit := map[rune]track{
		'k': triangle(22).slide(160, 45, .12).normalized(.7),
		's': noise(28).slide(3000, 1200, .11).normalized(.4),
		'h': noise(70).slide(6000, 6000, .04).normalized(.13),
	}
	beats := strings.Repeat(s.drums, len(s.chords))
	for i, hit := range beats {
		t = t.add(kit[hit], float64(i)*s.step/2, 1)
	}
	return t.looped(float64(len(beats)) * s.step / 2).normalized(.45)
}
