package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"pinwheel/internal/codec"
)

// A Message is a pointer to what a [Conn] carries.
type Message interface {
	// Check returns an error if the message, which came from a peer, is not safe to act on.
	Check() error
}

// ErrMalformed is in the error for a message that breaks the protocol.
var ErrMalformed = errors.New("a malformed message")

// maxListLength bounds each list and map in a message.
const maxListLength = 1 << 17

func encode(m Message) ([]byte, error) {
	body, err := codec.Encode(m)
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...), err
}

// decode reads a message's body, which may hold so many values.
func decode(data []byte, maxValues int, into Message) error {
	mode, err := cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, FieldNameByteString: cbor.FieldNameByteStringAllowed,
		MaxArrayElements: maxListLength, MaxMapPairs: maxListLength, IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden,
	}.DecMode()
	if err == nil {
		err = mode.Wellformed(data)
	}
	if err == nil && countValues(data) > maxValues {
		err = fmt.Errorf("it has more than %d values", maxValues)
	}
	if err == nil {
		err = mode.Unmarshal(data, into)
	}
	if err == nil {
		err = into.Check()
	}
	if err != nil {
		return fmt.Errorf("%w: %s", ErrMalformed, Sentence(err.Error()))
	}
	return nil
}

// countValues counts the data items in well-formed CBOR. One byte can stand for a struct of
// hundreds, so it is their number, and not a message's length, that bounds the memory it takes.
func countValues(data []byte) (count int) {
	const byteString, textString, firstLongArgument = 2, 3, 24
	for ; len(data) > 0; count++ {
		major, argument := data[0]>>5, uint64(data[0]&0x1f)
		data = data[1:]
		if argument >= firstLongArgument {
			size := 1 << (argument - firstLongArgument)
			argument = 0
			for _, b := range data[:size] {
				argument = argument<<8 | uint64(b)
			}
			data = data[size:]
		}
		if major == byteString || major == textString {
			data = data[argument:]
		}
	}
	return count
}
