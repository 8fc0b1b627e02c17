//go:build pinwheel_player

package codec

import (
	"errors"
	"reflect"
)

// A web game's player never sends a snapshot anywhere, but the linker cannot tell, and CBOR would add to its download.

// Encode always fails.
func Encode[T any](T) ([]byte, error) { return nil, errors.ErrUnsupported }

// Decode always fails.
func Decode[T any]([]byte, *T) error { return errors.ErrUnsupported }

// DecodeInto always fails.
func DecodeInto([]byte, reflect.Value) error { return errors.ErrUnsupported }
