// Package sound decodes sound files as they play, and mixes them. It opens no device.
package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// maxRate is the highest sample rate, in Hz. Mixing takes time in proportion to it.
const maxRate = 768_000

var errCutShort = errors.New("the file is cut short")

// A frame is one sample for the left and one for the right, from -1 to 1.
type frame [2]float32

// A decoder returns the next block of a file's frames, which is valid until
// the next call and may be empty. At the end it returns io.EOF.
type decoder func() ([]frame, error)

// A Clip is a sound file of which only the headers have been read. It never
// changes, so goroutines may share it.
type Clip struct {
	rate       int // frames in a second
	delay      int // frames at the start that the encoder added
	length     int // frames after those
	newDecoder func() (decoder, error)
}

// Open reads the headers of a WAV, Ogg Vorbis or MP3 file. The content decides
// which it is, and the extension only what an unknown file is expected to be.
// The clip keeps data, which must not change.
func Open(ext string, data []byte) (*Clip, error) {
	open := openMP3
	switch isOgg := bytes.HasPrefix(data, []byte(oggMagic)); {
	case bytes.HasPrefix(data, []byte("RIFF")), ext == ".wav" && !isOgg:
		open = openWAV
	case isOgg, ext == ".ogg":
		open = openOgg
	}
	clip, err := open(data)
	if err == nil && (clip.rate < 1 || clip.rate > maxRate) {
		return nil, fmt.Errorf("its sample rate is %d Hz, and must be from 1 to 768,000", clip.rate)
	}
	return clip, err
}

// Verify decodes the whole clip, and returns an error if it is damaged. A
// damaged clip plays as far as the damage.
func (c *Clip) Verify() error {
	s := stream{clip: c}
	for len(s.next()) > 0 {
	}
	if s.err == nil || errors.Is(s.err, io.EOF) {
		return nil
	}
	return fmt.Errorf("it is damaged after %.1f seconds: %w", float64(max(s.decoded-c.delay, 0))/float64(c.rate), s.err)
}

// A stream is one pass through a clip.
type stream struct {
	clip    *Clip
	decode  decoder
	decoded int // frames so far, the delay included
	err     error
}

// next returns the next frames, which are valid until the next call. It returns
// none at the end, or where the file is damaged.
func (s *stream) next() []frame {
	start, end := s.clip.delay, s.clip.delay+s.clip.length
	for s.err == nil && s.decoded < end {
		var block []frame
		block, s.err = s.nextBlock()
		from, to := max(start-s.decoded, 0), min(end-s.decoded, len(block))
		s.decoded += len(block)
		if from < to {
			return block[from:to]
		}
	}
	return nil
}

func (s *stream) nextBlock() (block []frame, err error) {
	defer func() {
		if recover() != nil { // the Vorbis and MP3 libraries trust their input
			block, err = nil, errors.New("its data is not valid")
		}
	}()
	if s.decode == nil {
		s.decode, err = s.clip.newDecoder()
		if err != nil {
			return nil, err
		}
	}
	return s.decode()
}
