package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	wavIntegers   = 1
	wavFloats     = 3
	wavExtensible = 0xfffe
)

// decodeWAV reads the depths that sound editors export. Ebitengine's reader
// stops at 16 bits.
func decodeWAV(data []byte) (*Clip, error) {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return nil, errors.New("it does not begin as a WAV file does")
	}
	le := binary.LittleEndian
	var format []byte
	for rest := data[12:]; len(rest) >= 8; {
		name, size, body := string(rest[:4]), int64(le.Uint32(rest[4:])), rest[8:]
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
			return decodePCM(format, body[:size])
		}
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return nil, errors.New("the file is cut short")
}

func decodePCM(format, data []byte) (*Clip, error) {
	le := binary.LittleEndian
	encoding, bits := le.Uint16(format), int(le.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	var sample func(b []byte) int16
	switch {
	case encoding == wavIntegers && bits == 8:
		sample = func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }
	case encoding == wavIntegers && (bits == 16 || bits == 24 || bits == 32):
		sample = func(b []byte) int16 { return int16(le.Uint16(b[bits/8-2:])) }
	case encoding == wavFloats && bits == 32:
		sample = func(b []byte) int16 { return quantize(float64(math.Float32frombits(le.Uint32(b)))) }
	default:
		return nil, fmt.Errorf("its encoding (number %d, %d bits) is not supported; export it as PCM", encoding, bits)
	}
	samples := make([]int16, len(data)/(bits/8))
	for i := range samples {
		samples[i] = sample(data[i*(bits/8):])
	}
	return &Clip{Rate: int(le.Uint32(format[4:])), Channels: int(le.Uint16(format[2:])), Samples: func() []int16 { return samples }}, nil
}
