// Package sound decodes sound files and mixes them. It opens no device.
package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/go-mp3"
	"github.com/jfreymuth/oggvorbis"
)

// The most samples in a clip: about 25 minutes of stereo at 44,100 Hz.
const maxSamples = 1 << 27

// A Clip is a decoded sound.
type Clip struct {
	Rate, Channels int
	// Samples gives the channels interleaved. Ogg and MP3 are decoded by the
	// first call, as far as they are whole.
	Samples func() []int16

	preload sync.Once
	loaded  atomic.Pointer[[]int16]
}

// Decode reads a file with the extension ".wav", ".ogg" or ".mp3".
func Decode(ext string, data []byte) (clip *Clip, err error) {
	defer func() {
		if recover() != nil { // the Ogg and MP3 decoders trust their input
			clip, err = nil, errors.New("its header is damaged")
		}
	}()
	switch ext {
	case ".ogg":
		clip, err = decodeOgg(data)
	case ".mp3":
		clip, err = decodeMP3(data)
	default:
		clip, err = decodeWAV(data)
	}
	if err == nil && (clip.Rate < 1 || clip.Channels < 1) {
		return nil, fmt.Errorf("it claims %d channels at %d Hz", clip.Channels, clip.Rate)
	}
	return clip, err
}

// lazily gathers what read appends, until it fails.
func lazily(read func(samples []int16) ([]int16, error)) func() []int16 {
	return sync.OnceValue(func() (samples []int16) {
		defer func() { _ = recover() }()
		for err := error(nil); err == nil && len(samples) < maxSamples; {
			samples, err = read(samples)
		}
		return samples
	})
}

func quantize(x float64) int16 { return int16(max(-1, min(1, x)) * math.MaxInt16) }

func decodeOgg(data []byte) (*Clip, error) {
	r, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	chunk := make([]float32, 4096*r.Channels())
	return &Clip{Rate: r.SampleRate(), Channels: r.Channels(), Samples: lazily(func(samples []int16) ([]int16, error) {
		n, err := r.Read(chunk)
		for _, x := range chunk[:n] {
			samples = append(samples, quantize(float64(x)))
		}
		return samples, err
	})}, nil
}

func decodeMP3(data []byte) (*Clip, error) {
	r, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return nil, fmt.Errorf("%w; an MP3 must be layer 3, at 16,000 Hz or more", err)
	}
	chunk := make([]byte, 8192)
	return &Clip{Rate: r.SampleRate(), Channels: 2, Samples: lazily(func(samples []int16) ([]int16, error) {
		n, err := io.ReadFull(r, chunk)
		for i := 0; i+1 < n; i += 2 {
			samples = append(samples, int16(binary.LittleEndian.Uint16(chunk[i:])))
		}
		return samples, err
	})}, nil
}
