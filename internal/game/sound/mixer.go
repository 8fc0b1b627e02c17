package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// Rate is the mixer's output rate, in Hz.
const Rate = 48000

// Past this many sounds at once, the oldest gives way.
const maxVoices = 32

// A Mixer is an endless stream of stereo 32-bit floats. One goroutine may
// read it while another plays sounds.
type Mixer struct {
	lock   sync.Mutex
	voices []voice
	music  voice
	muted  bool
}

type voice struct {
	clip       *Clip
	at, volume float64
}

// Play starts a sound. The same sound started twice at once plays once.
func (m *Mixer) Play(clip *Clip, volume float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if slices.ContainsFunc(m.voices, func(v voice) bool { return v.clip == clip && v.at == 0 }) {
		return
	}
	if len(m.voices) == maxVoices {
		m.voices = slices.Delete(m.voices, 0, 1)
	}
	m.voices = append(m.voices, voice{clip: clip, volume: volume})
}

// Loop sets the music, which starts over only if it is another clip. It may be nil.
// While paused it keeps its place and is silent.
func (m *Mixer) Loop(clip *Clip, volume float64, paused bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.music.clip != clip {
		m.music = voice{clip: clip}
	}
	m.music.volume, m.muted = volume, paused
}

// Read fills out with whole frames of the mix.
func (m *Mixer) Read(out []byte) (int, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	frames := len(out) / 8
	clear(out)
	if m.music.clip != nil && !m.muted {
		m.music.mix(out, frames, true)
	}
	playing := m.voices[:0]
	for _, v := range m.voices {
		if v.mix(out, frames, false) {
			playing = append(playing, v)
		}
	}
	m.voices = playing
	return frames * 8, nil
}

// mix adds the voice to out, resampled, and reports whether it has more to play.
func (v *voice) mix(out []byte, frames int, loop bool) bool {
	samples, channels := v.clip.ready(), v.clip.Channels
	if samples == nil {
		return true
	}
	length := len(*samples) / channels
	for frame := range frames {
		if v.at >= float64(length) {
			if !loop || length == 0 {
				return false
			}
			v.at = math.Mod(v.at, float64(length))
		}
		i := int(v.at)
		for side := range 2 {
			channel := min(side, channels-1)
			a, b := float64((*samples)[i*channels+channel]), float64((*samples)[(i+1)%length*channels+channel])
			slot := out[frame*8+side*4:]
			sum := float64(math.Float32frombits(binary.LittleEndian.Uint32(slot))) + (a+(b-a)*(v.at-float64(i)))*v.volume/32768
			binary.LittleEndian.PutUint32(slot, math.Float32bits(float32(max(-1, min(1, sum)))))
		}
		v.at += float64(v.clip.Rate) / Rate
	}
	return true
}

// Preload starts decoding the clip, without waiting for it.
func (c *Clip) Preload() {
	c.preload.Do(func() {
		go func() {
			samples := c.Samples()
			c.loaded.Store(&samples)
		}()
	})
}

// ready is the samples, or nil while they are being decoded.
func (c *Clip) ready() *[]int16 {
	c.Preload()
	return c.loaded.Load()
}

// Voices counts the sounds that are playing.
func (m *Mixer) Voices() int {
	m.lock.Lock()
	defer m.lock.Unlock()
	return len(m.voices)
}
