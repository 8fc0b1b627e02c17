package world

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/codec"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
)

// An encodedSnapshot is written as CBOR, followed by a checksum of those bytes.
type encodedSnapshot struct {
	Files              []byte // the content's fingerprint
	Columns            []encodedColumn
	Behaviors, Scripts []byte
}

type encodedColumn struct {
	Name string
	Data []byte
}

// A validator is a group of columns whose values the code relies on, for
// example as indexes. Decoding calls validate once every column has been read.
type validator interface {
	validate(content *project.Content) error
}

// Encode returns the snapshot as bytes, for DecodeSnapshot in the same version
// of Pinwheel. They hold neither the project's files nor the debugger's watches.
func (s *Snapshot) Encode() ([]byte, error) {
	fingerprint := s.content.Fingerprint()
	columns, columnsErr := s.state.encode()
	behaviors, behaviorsErr := s.behaviors.Encode()
	scripts, scriptsErr := s.scripts.Encode()
	data, err := codec.Encode(encodedSnapshot{fingerprint[:], columns, behaviors, scripts})
	if err := errors.Join(columnsErr, behaviorsErr, scriptsErr, err); err != nil {
		return nil, fmt.Errorf("cannot encode the snapshot: %w", err)
	}
	return appendChecksum(data), nil
}

func appendChecksum(data []byte) []byte {
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// DecodeSnapshot reads what Encode wrote. The content must have been loaded from
// the same files as the snapshot's own. Any world of that content can restore the result.
func DecodeSnapshot(data []byte, content *project.Content) (*Snapshot, error) {
	s, err := decodeSnapshot(data, content)
	if err != nil {
		return nil, fmt.Errorf("cannot read the snapshot: %w", err)
	}
	return s, nil
}

func decodeSnapshot(data []byte, content *project.Content) (*Snapshot, error) {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, errors.New("it is damaged or cut short")
	}
	var encoded encodedSnapshot
	if err := codec.Decode(data[:end], &encoded); err != nil {
		return nil, err
	}
	if fingerprint := content.Fingerprint(); !bytes.Equal(encoded.Files, fingerprint[:]) {
		return nil, errors.New("it was taken with other files")
	}
	state, err := decodeState(encoded.Columns, content)
	if err != nil {
		return nil, err
	}
	behaviors, err := interp.DecodeSnapshot(encoded.Behaviors, content.Programs())
	if err != nil {
		return nil, err
	}
	scripts, err := script.DecodeSnapshot(encoded.Scripts, content.Script)
	if err != nil {
		return nil, err
	}
	return checkedCopy(&Snapshot{state: state, content: content, behaviors: *behaviors, scripts: scripts})
}

// checkedCopy checks that a snapshot's parts agree with each other, which takes a world to restore them into.
func checkedCopy(s *Snapshot) (*Snapshot, error) {
	w := New(s.content, "", Options{})
	w.Restore(s)
	for _, entities := range w.rt.Programs() {
		if slices.ContainsFunc(entities, func(e interp.Entity) bool { return !w.Alive(e) }) {
			return nil, errors.New("a behavior belongs to no entity")
		}
	}
	checked := &Snapshot{}
	w.Save(checked)
	return checked, nil
}

func (s *state) encode() (encoded []encodedColumn, err error) {
	for _, c := range s.columns {
		data, err := c.encode()
		if err != nil {
			return nil, fmt.Errorf("column %s: %w", c.name, err)
		}
		encoded = append(encoded, encodedColumn{c.name, data})
	}
	return encoded, nil
}

func decodeState(encoded []encodedColumn, content *project.Content) (*state, error) {
	s := newState()
	if !slices.EqualFunc(encoded, s.columns, func(e encodedColumn, c namedColumn) bool { return e.Name == c.name }) {
		return nil, errors.New("it was taken by another version of Pinwheel")
	}
	for i, c := range s.columns {
		if err := c.decode(encoded[i].Data, &s.entityColumns); err != nil {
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
