//go:build !pinwheel_player

// Package codec turns snapshots into bytes and back, as CBOR. Numbers keep
// their bits, and strings need not be UTF-8, since a script's may not be.
package codec

import (
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"
)

// Encode makes bytes of a value of plain structs and slices.
func Encode[T any](value T) ([]byte, error) {
	mode, err := cbor.EncOptions{String: cbor.StringToByteString, NaNConvert: cbor.NaNConvertNone}.EncMode()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(value)
}

// Decode is the opposite of Encode. No list in the result is longer than data.
func Decode[T any](data []byte, into *T) error { return DecodeInto(data, reflect.ValueOf(into)) }

// DecodeInto is Decode for a pointer whose type is not known when compiling.
func DecodeInto(data []byte, pointer reflect.Value) error {
	mode, err := cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, FieldNameByteString: cbor.FieldNameByteStringAllowed,
		MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32,
	}.DecMode()
	if err != nil {
		return err
	}
	return mode.Unmarshal(data, pointer.Interface())
}
