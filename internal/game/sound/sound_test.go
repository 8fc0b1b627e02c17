package sound

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// listen mixes a clip, and gives its left channel until it ends.
func listen(clip *Clip) (left []float64) {
	samples := clip.Samples()
	clip.preload.Do(func() { clip.loaded.Store(&samples) })
	var m Mixer
	m.Play(clip, 1)
	for out := make([]byte, 8); len(m.voices) > 0; {
		_, _ = m.Read(out)
		left = append(left, float64(math.Float32frombits(binary.LittleEndian.Uint32(out))))
	}
	return left
}

// Each file is 0.2 s of 440 Hz at half volume, made with: sox -n -r RATE FILE synth 0.2 sine 440 vol 0.5
func TestEveryFormatPlaysAtItsPitch(t *testing.T) {
	names, _ := filepath.Glob("testdata/*")
	if len(names) == 0 {
		t.Fatal("no files")
	}
	for _, name := range names {
		data, _ := os.ReadFile(name)
		clip, err := Decode(filepath.Ext(name), data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var rises []int
		peak, high := 0.0, false
		for i, x := range listen(clip) {
			peak = max(peak, x)
			if x > 0.25 && !high {
				rises = append(rises, i)
			}
			high = x > 0.25 || high && x > -0.25
		}
		if pitch := Rate * float64(len(rises)-1) / float64(rises[len(rises)-1]-rises[0]); math.Abs(pitch-440) > 3 || math.Abs(peak-0.5) > 0.08 {
			t.Errorf("%s plays at %.1f Hz, up to %.2f", name, pitch, peak)
		}
		for cut := 0; cut < len(data); cut += 1 + cut/4 {
			if clip, err := Decode(filepath.Ext(name), data[:cut]); err == nil && filepath.Ext(name) == ".wav" {
				t.Errorf("%s was read when cut to %d bytes", name, cut)
			} else if err == nil {
				clip.Samples()
			}
		}
	}
}

func TestVoicesAreBounded(t *testing.T) {
	var m Mixer
	for range 3 * maxVoices {
		m.Play(&Clip{}, 1)
	}
	if len(m.voices) != maxVoices {
		t.Errorf("%d voices", len(m.voices))
	}
}
