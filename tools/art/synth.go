package main

import (
	"encoding/binary"
	"math"
	"strings"
)

const sampleRate = 22050

// A track is mono sound, with samples from -1 to 1.
type track []float64

// An instrument is the strength of each harmonic (none makes noise)
// and how fast a note dies away, per second.
type instrument struct {
	harmonics []float64
	decay     float64
}

// The chip waves keep only their first harmonics, which takes the harshness out.
func square(decay float64) instrument   { return instrument{[]float64{1, 0, .3, 0, .14, 0, .06}, decay} }
func pulse(decay float64) instrument    { return instrument{[]float64{.8, .5, .22, 0, .1, .07}, decay} }
func triangle(decay float64) instrument { return instrument{[]float64{1, .15, -.13, 0, .04}, decay} }
func bell(decay float64) instrument     { return instrument{[]float64{1, .25, 0, .1}, decay} }
func noise(decay float64) instrument    { return instrument{nil, decay} }

// slide plays one note that glides between two frequencies; for noise they are
// its brightness. It starts and ends at silence, so it cannot click.
func (v instrument) slide(from, to, seconds float64) track {
	t := make(track, samples(seconds))
	var phase, rumble, hiss float64
	for i := range t {
		now := float64(i) / sampleRate
		vibrato := 1 + .005*min(now*3, 1)*math.Sin(2*math.Pi*5.5*now)
		hz := from * math.Pow(to/from, now/seconds) * vibrato
		phase += 2 * math.Pi * hz / sampleRate
		for n, strength := range v.harmonics {
			// Fade a harmonic out before it is high enough to alias.
			headroom := min(max((9000-hz*float64(n+1))/3000, 0), 1)
			t[i] += strength * headroom * math.Sin(phase*float64(n+1))
		}
		if v.harmonics == nil {
			smoothing := 1 - math.Exp(-2*math.Pi*hz/sampleRate)
			hiss += smoothing * (float64(hashNoise(i, 7, 2001))/1000 - 1 - hiss)
			rumble += smoothing * (hiss - rumble)
			t[i] = 2 * rumble / math.Sqrt(smoothing)
		}
		attack, release := min(now/.004, 1), min(float64(len(t)-1-i)/sampleRate/.025, 1)
		t[i] *= attack * release * math.Exp(-v.decay*now)
	}
	return t
}

// play performs a score, one word a step: a note such as "F#4", "-" to hold
// the note before, or "." to rest. Bar lines "|" take no time.
func (v instrument) play(score string, step float64) track {
	var t track
	words := strings.Fields(strings.ReplaceAll(score, "|", " "))
	for i, word := range words {
		if word == "-" || word == "." {
			continue
		}
		held := 1
		for i+held < len(words) && words[i+held] == "-" {
			held++
		}
		hz := frequency(word)
		t = t.add(v.slide(hz, hz, float64(held)*step+.01), float64(i)*step, 1)
	}
	return t
}

func frequency(note string) float64 {
	semitone := strings.IndexByte("C.D.EF.G.A.B", note[0]) + strings.Count(note, "#") - strings.Count(note, "b")
	octave := int(note[len(note)-1] - '0')
	return 440 * math.Pow(2, float64(semitone-9)/12+float64(octave-4))
}

// samples counts the samples in a time. The odd bias keeps round times off a tie,
// which CPUs could break differently.
func samples(seconds float64) int { return int(seconds*sampleRate + .4871) }

// add mixes other into t from a time on, and lengthens t as needed.
func (t track) add(other track, at, gain float64) track {
	start := samples(at)
	t = append(t, make(track, max(0, start+len(other)-len(t)))...)
	for i, s := range other {
		t[start+i] += s * gain
	}
	return t
}

func (t track) echoed(delay float64) track {
	return track{}.add(t, 0, 1).add(t, delay, .28).add(t, 2*delay, .09)
}

// normalized scales t so that its loudest sample is peak.
func (t track) normalized(peak float64) track {
	var loudest float64
	for _, s := range t {
		loudest = max(loudest, math.Abs(s))
	}
	return track{}.add(t, 0, peak/loudest)
}

// looped cuts t to a length and mixes the tail beyond it into the start.
func (t track) looped(seconds float64) track {
	loop := make(track, samples(seconds))
	for i, s := range t {
		loop[i%len(loop)] += s
	}
	return loop
}

// wav encodes t as 16-bit PCM.
func (t track) wav() []byte {
	le, size := binary.LittleEndian, uint32(2*len(t))
	b := le.AppendUint32([]byte("RIFF"), 36+size)
	b = le.AppendUint32(append(b, "WAVEfmt "...), 16)
	b = le.AppendUint16(le.AppendUint16(b, 1), 1) // PCM, one channel
	b = le.AppendUint32(le.AppendUint32(b, sampleRate), 2*sampleRate)
	b = le.AppendUint16(le.AppendUint16(b, 2), 16) // bytes and bits a sample
	b = le.AppendUint32(append(b, "data"...), size)
	for _, s := range t {
		b = le.AppendUint16(b, uint16(int16(math.Round(s*math.MaxInt16))))
	}
	return b
}
