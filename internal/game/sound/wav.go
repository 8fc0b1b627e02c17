package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// The encodings of a WAV file.
const (
	wavIntegers   = 1
	wavFloats     = 3
	wavExtensible = 0xfffe
)

// openWAV reads the depths that sound editors export. Ebitengine's reader
// stops at 16 bits.
func openWAV(data []byte) (*Clip, error) {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, errors.New("it does not begin as a WAV file does")
	}
	var format []byte
	for rest := data[12:]; len(rest) >= 8; {
		name, size, body := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:])), rest[8:]
		if name == "data" && size >= 0x7fff0000 { // written to a pipe, with no length
			size = int64(len(body))
		}
		if size > int64(len(body)) {
			break
		}
		switch {
		case name == "fmt " && size >= 16:
			format = body[:size]
		case name == "data" && format != nil:
			return openPCM(format, body[:size])
		}
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return nil, errCutShort
}

// openPCM takes a WAV file's format chunk and its data chunk.
func openPCM(format, data []byte) (*Clip, error) {
	le := binary.LittleEndian
	encoding, channels, bits := le.Uint16(format), int(le.Uint16(format[2:])), int(le.Uint16(format[14:]))
	var mask uint32
	if encoding == wavExtensible && len(format) >= 26 {
		mask, encoding = le.Uint32(format[20:]), le.Uint16(format[24:])
	}
	sample := sampleReader(encoding, bits)
	switch {
	case sample == nil:
		return nil, fmt.Errorf("its encoding (number %d, %d bits) is not supported; export it as PCM", encoding, bits)
	case channels == 0:
		return nil, errors.New("it has no channels")
	}
	size, mix := bits/8, newDownmix(channels, wavLayout(channels, mask))
	newDecoder := func() (decoder, error) {
		var samples []float32
		var block []frame
		rest := data
		return func() ([]frame, error) {
			if len(rest) < size {
				return nil, io.EOF
			}
			for samples = samples[:0]; len(rest) >= size && len(samples) < 512*channels; rest = rest[size:] {
				samples = append(samples, sample(rest))
			}
			block = mix.apply(block[:0], samples)
			return block, nil
		}, nil
	}
	return &Clip{rate: int(le.Uint32(format[4:])), length: len(data) / size / channels, newDecoder: newDecoder}, nil
}

// sampleReader returns a function that reads one sample, or nil for an unknown encoding.
func sampleReader(encoding uint16, bits int) func([]byte) float32 {
	le := binary.LittleEndian
	switch {
	case encoding == wavIntegers && bits == 8:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / 128 }
	case encoding == wavIntegers && (bits == 16 || bits == 24 || bits == 32):
		return func(b []byte) float32 { return int16Sample(b[bits/8-2:]) }
	case encoding == wavFloats && bits == 32:
		return func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
	case encoding == wavFloats && bits == 64:
		return func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}

func int16Sample(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) / (1 << 15) }

// wavLayout returns the speakers that a channel mask names, or with no mask the usual ones.
func wavLayout(channels int, mask uint32) (speakers layout) {
	switch {
	case mask != 0:
	case channels == 4:
		return "LRlr"
	case channels == 5:
		return "LRClr"
	default:
		return "LRCElrlr"
	}
	for bit, speaker := range "LRCElrLRclr" {
		if mask>>bit&1 != 0 {
			speakers += layout(speaker)
		}
	}
	return speakers
}
