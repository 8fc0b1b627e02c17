package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// Rate is the mixer's output rate, in Hz.
const Rate = 48000

// FrameSize is the bytes in one frame of the mixer's output.
const FrameSize = 8

const (
	maxVoices = 32 // starting another sound ends the oldest

	// A short clip is kept once it has been decoded, since it is likely to be
	// played again. Both limits are in frames.
	maxShortClip = 1 << 18
	maxCached    = 1 << 22
)

// A Mixer is an endless stream of stereo 32-bit floats. One goroutine may read
// it while another plays sounds. Read decodes only what it is about to mix, so
// a long clip causes no pause.
type Mixer struct {
	lock        sync.Mutex
	voices      []*voice
	music       *voice
	musicPaused bool
	cache       map[*Clip]*cachedClip
	cached      int // the sum of those clips' lengths
	sum         []frame
}

// Play starts a sound. The same sound started twice at once plays once.
func (m *Mixer) Play(clip *Clip, volume float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if slices.ContainsFunc(m.voices, func(v *voice) bool { return v.clip == clip && !v.started }) {
		return
	}
	if len(m.voices) == maxVoices {
		m.voices = slices.Delete(m.voices, 0, 1)
	}
	m.voices = append(m.voices, m.newVoice(clip, volume))
}

// Loop sets the music, which starts over only if it is another clip. It may be nil.
// While paused it keeps its place and is silent.
func (m *Mixer) Loop(clip *Clip, volume float64, paused bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.musicPaused = paused
	switch {
	case clip == nil:
		m.music = nil
	case m.music != nil && m.music.clip == clip:
		m.music.volume = float32(volume)
	default:
		m.music = m.newVoice(clip, volume)
		m.music.loops = true
	}
}

func (m *Mixer) newVoice(clip *Clip, volume float64) *voice {
	v := &voice{clip: clip, volume: float32(volume), stream: stream{clip: clip}}
	if clip.length > maxShortClip {
		return v
	}
	if m.cache[clip] == nil {
		if m.cache == nil || m.cached+clip.length > maxCached {
			m.cache, m.cached = map[*Clip]*cachedClip{}, 0
		}
		m.cache[clip] = &cachedClip{stream: stream{clip: clip}}
		m.cached += clip.length
	}
	v.cached = m.cache[clip]
	return v
}

// Read fills out with whole frames of the mix.
func (m *Mixer) Read(out []byte) (int, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.sum = append(m.sum[:0], make([]frame, len(out)/FrameSize)...)
	if m.music != nil && !m.musicPaused {
		m.music.addTo(m.sum)
	}
	for _, v := range m.voices {
		v.addTo(m.sum)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.ended })
	out = out[:0]
	for _, f := range m.sum {
		for _, x := range f {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(max(-1, min(1, x))))
		}
	}
	return len(out), nil
}

// Voices counts the sounds that are playing.
func (m *Mixer) Voices() int {
	m.lock.Lock()
	defer m.lock.Unlock()
	return len(m.voices)
}
