package world

import (
	"errors"
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"

	"pinwheel/internal/game/project"
)

// marshal encodes plain structs as CBOR. Every float keeps its bits, and equal values give equal bytes.
func marshal(v any) ([]byte, error) {
	mode, err := cbor.EncOptions{Sort: cbor.SortCanonical, NaNConvert: cbor.NaNConvertNone, InfConvert: cbor.InfConvertNone, NilContainers: cbor.NilContainerAsEmpty}.EncMode()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(v)
}

func unmarshal(data []byte, into any) error {
	mode, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32, ExtraReturnErrors: cbor.ExtraDecErrorUnknownField}.DecMode()
	if err != nil {
		return err
	}
	return mode.Unmarshal(data, into)
}

// A validator is a group of columns whose values the code relies on, for
// example as indexes. Decoding calls validate once every column has been read.
type validator interface {
	validate(content *project.Content) error
}

func (s *state) encode() (map[string]cbor.RawMessage, error) {
	encoded := make(map[string]cbor.RawMessage, len(s.columns))
	for _, c := range s.columns {
		data, err := c.encode()
		if err != nil {
			return nil, fmt.Errorf("column %s: %w", c.name, err)
		}
		encoded[c.name] = data
	}
	return encoded, nil
}

func decodeState(encoded map[string]cbor.RawMessage, content *project.Content) (*state, error) {
	s := newState()
	if len(encoded) != len(s.columns) {
		return nil, errors.New("its columns are not those of this version of Pinwheel")
	}
	for _, c := range s.columns {
		if err := c.decode(encoded[c.name], &s.entityColumns); err != nil {
			return nil, fmt.Errorf("column %s: %w", c.name, err)
		}
	}
	for _, group := range groupsWith[validator](s) {
		if err := group.validate(content); err != nil {
			return nil, err
		}
	}
	return s, nil
}
