package sound

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Each file at the top of testdata is 0.2 s of 440 Hz at half volume, made with
//
//	sox -n -r RATE FILE synth 0.2 sine 440 vol 0.5
//
// and for some then encoded by lame or ffmpeg.
func tones(t testing.TB) []string {
	names, _ := filepath.Glob("testdata/*.*")
	if len(names) == 0 {
		t.Fatal("no files")
	}
	return names
}

func read(t testing.TB, name string) []byte {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func open(t *testing.T, name string) *Clip {
	clip, err := Open(filepath.Ext(name), read(t, name))
	if err == nil {
		err = clip.Verify()
	}
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return clip
}

// mix returns the mixer's next frames.
func mix(m *Mixer, count int) []frame {
	out, frames := make([]byte, count*FrameSize), make([]frame, count)
	_, _ = m.Read(out)
	_, _ = binary.Decode(out, binary.LittleEndian, frames)
	return frames
}

// listen plays a clip to its end.
func listen(clip *Clip) (frames []frame) {
	var m Mixer
	m.Play(clip, 1)
	for m.Voices() > 0 {
		frames = append(frames, mix(&m, 100)...)
	}
	return frames
}

// distortion returns how far frames are from the tone at its best phase, as a share of the tone's amplitude.
func distortion(frames []frame) float64 {
	var sin, cos, power float64
	for i, f := range frames {
		s, c := math.Sincos(2 * math.Pi * 440 * float64(i) / Rate)
		x := float64(f[0]+f[1]) / 2
		sin, cos, power = sin+x*s, cos+x*c, power+x*x
	}
	n := float64(len(frames))
	tone := 2 * (sin*sin + cos*cos) / (n * n)
	return math.Sqrt(max(power/n-tone, 0) / tone)
}

func peak(frames []frame, side int) (loudest float32) {
	for _, f := range frames {
		loudest = max(loudest, f[side])
	}
	return loudest
}

func TestEveryFormatPlaysItsTone(t *testing.T) {
	for _, name := range tones(t) {
		middle := listen(open(t, name))[Rate/10 : Rate/5]
		if d := distortion(middle); d > 0.05 || math.Abs(float64(peak(middle, 0))-0.5) > 0.08 || peak(middle, 1) < 0.42 {
			t.Errorf("%s plays with a distortion of %.2f, up to %.2f", name, d, peak(middle, 0))
		}
	}
}

func TestMusicLoopsWithoutAGap(t *testing.T) {
	for _, name := range []string{"gapless-44100.mp3", "gapless-22050-96k.mp3", "gapless-11025.mp3", "22050.ogg", "stereo-11025.wav"} {
		clip := open(t, "testdata/"+name)
		var m Mixer
		m.Loop(clip, 1, false)
		if d := distortion(mix(&m, Rate)); clip.length != clip.rate/5 || d > 0.05 {
			t.Errorf("%s has %d frames at %d Hz, and loops with a distortion of %.2f", name, clip.length, clip.rate, d)
		}
	}
}

func TestABackChannelIsHeardOnItsSide(t *testing.T) {
	for _, name := range []string{"back-left.wav", "back-left.ogg"} {
		frames := listen(open(t, "testdata/other/"+name))
		if peak(frames, 0) < 0.1 || peak(frames, 1) > 0.02 {
			t.Errorf("%s is %.2f on the left and %.2f on the right", name, peak(frames, 0), peak(frames, 1))
		}
	}
}

func TestRepackingKeepsEveryPacketsSound(t *testing.T) {
	before := newRepacker(findPackets(read(t, "testdata/other/bursts-160k.mp3"))[1:])
	var after repacker
	for i := range before.packets {
		after.packets = append(after.packets, before.packet(i))
	}
	for i, p := range before.packets {
		if size := codedSize(p); !bytes.Equal(before.coded(i)[:size], after.coded(i)[:size]) {
			t.Errorf("packet %d has changed", i)
		}
	}
	if slices.Max(before.borrows) == 0 {
		t.Error("no packet of this file is too large for its own main data")
	}
}

func TestTagsAndWrongExtensionsChangeNothing(t *testing.T) {
	mp3 := read(t, "testdata/gapless-44100.mp3")
	// The first tag holds what looks like sound, as a picture may.
	tagged := slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x08\x00"), mp3[:1024], mp3, []byte("TAG"), make([]byte, 125))
	for _, c := range []struct {
		name, ext string
		data      []byte
	}{
		{"gapless-44100.mp3", ".mp3", tagged},
		{"22050.ogg", ".wav", read(t, "testdata/22050.ogg")},
		{"8bit-8000.wav", ".mp3", read(t, "testdata/8bit-8000.wav")},
	} {
		clip, err := Open(c.ext, c.data)
		if err != nil || !slices.Equal(listen(clip), listen(open(t, "testdata/"+c.name))) {
			t.Errorf("%s as %s sounds different: %v", c.name, c.ext, err)
		}
	}
}

func TestRefusalsSayWhatTheFileIs(t *testing.T) {
	fast := read(t, "testdata/8bit-8000.wav")
	binary.LittleEndian.PutUint32(fast[24:], math.MaxInt32)
	for _, c := range []struct {
		ext  string
		data []byte
		want string
	}{
		{".ogg", read(t, "testdata/other/opus.ogg"), "it holds Opus, and an Ogg file must hold Vorbis; convert it"},
		{".ogg", read(t, "testdata/other/only-picture.ogg"), "it holds no sound"},
		{".ogg", read(t, "testdata/22050.ogg")[:200], "cut short"},
		{".ogg", []byte("text"), "as an Ogg file does"},
		{".mp3", read(t, "testdata/other/8000.mp3"), "8,000 Hz is not supported"},
		{".mp3", []byte("text"), "no MPEG layer 3 sound"},
		{".wav", fast, "its sample rate"},
	} {
		if _, err := Open(c.ext, c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestVerifyFindsDamageThatOpenDoesNotLookFor(t *testing.T) {
	ogg := read(t, "testdata/22050.ogg")
	ogg[len(ogg)-10] ^= 1
	mp3 := read(t, "testdata/gapless-44100.mp3")
	sideInfo, _ := findPackets(mp3)[3].split()
	copy(sideInfo[2:], bytes.Repeat([]byte{0xff}, 4))
	for ext, data := range map[string][]byte{".ogg": ogg, ".mp3": mp3} {
		clip, err := Open(ext, data)
		if err != nil {
			t.Fatal(err)
		}
		if err := clip.Verify(); err == nil || !strings.Contains(err.Error(), "damaged after") {
			t.Errorf("%s: got %v", ext, err)
		}
	}
}

func TestAFileCutShortPlaysAsFarAsItGoes(t *testing.T) {
	for _, name := range tones(t) {
		data := read(t, name)
		for cut := 0; cut < len(data); cut += 1 + cut/4 {
			clip, err := Open(filepath.Ext(name), data[:cut])
			if err == nil && (filepath.Ext(name) == ".wav" || clip.Verify() != nil) {
				t.Errorf("%s was opened when cut to %d bytes, and then gave %v", name, cut, clip.Verify())
			}
		}
	}
}

// countedClip is silence that counts the frames that are decoded.
func countedClip(length int, decoded *int) *Clip {
	return &Clip{rate: Rate, length: length, newDecoder: func() (decoder, error) {
		return func() ([]frame, error) {
			*decoded += 100
			return make([]frame, 100), nil
		}, nil
	}}
}

func TestMusicIsDecodedAsItPlays(t *testing.T) {
	var m Mixer
	decoded := 0
	m.Loop(countedClip(180*Rate, &decoded), 1, false)
	if decoded != 0 {
		t.Fatalf("%d frames were decoded before any was needed", decoded)
	}
	mix(&m, 1950)
	if decoded != 2000 || len(m.cache) != 0 {
		t.Errorf("%d frames were decoded, and %d clips cached", decoded, len(m.cache))
	}
}

func TestAShortSoundIsDecodedOnce(t *testing.T) {
	var m Mixer
	decoded := 0
	clip := countedClip(1000, &decoded)
	for range 5 {
		m.Play(clip, 1)
		mix(&m, 400)
	}
	if decoded != 1000 {
		t.Errorf("%d frames were decoded", decoded)
	}
}

func TestVoicesAndTheCacheAreBounded(t *testing.T) {
	var m Mixer
	for range 3 * maxVoices {
		m.Play(&Clip{length: maxShortClip}, 1)
	}
	if len(m.voices) != maxVoices || len(m.cache)*maxShortClip > maxCached {
		t.Errorf("%d voices, and %d clips cached", len(m.voices), len(m.cache))
	}
}

func TestMusicWithNoFramesIsSilent(t *testing.T) {
	var m Mixer
	m.Loop(&Clip{rate: Rate, length: math.MaxInt32, newDecoder: func() (decoder, error) { return nil, io.ErrUnexpectedEOF }}, 1, false)
	if peak(mix(&m, 100), 0) != 0 || !m.music.ended {
		t.Error("the music goes on")
	}
}

func FuzzOpen(f *testing.F) {
	for _, name := range tones(f) {
		f.Add(read(f, name))
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		if clip, err := Open(".mp3", data); err == nil {
			_ = clip.Verify()
		}
	})
}

// Pages have checksums, so FuzzOpen would not reach this header.
func FuzzRepairSetup(f *testing.F) {
	data := read(f, "testdata/5.1.ogg")
	serial, _ := findVorbis(data)
	packets := packetReader{serial: serial, rest: data}
	for range 3 {
		header, _ := packets.next()
		f.Add(header)
	}
	f.Fuzz(func(_ *testing.T, setup []byte) { _, _ = repairSetup(setup) })
}
