//go:build !js

package gamezip

import (
	"debug/elf"
	"debug/pe"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

var errDamaged = errors.New("this copy of the game is damaged or incomplete; download it again")

// Own returns the game that this program was exported with, or nil if it is not an export.
func Own() (*Game, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, nil //nolint:nilerr // Where the system cannot name the program's file, the commands still work.
	}
	return ofExecutable(executable)
}

func ofExecutable(path string) (*Game, error) {
	bundle, inBundle := strings.CutSuffix(filepath.ToSlash(path), "/"+BundleExecutable)
	if inBundle {
		path = filepath.Join(bundle, InBundle)
	}
	file, size, err := open(path)
	if err != nil {
		return nil, nil //nolint:nilerr // A program with its own embedded project can be put in a bundle too.
	}
	g := Unpack(file, size)
	if g.intact() {
		return g, nil // The file stays open, since g reads from it.
	}
	defer file.Close()
	if g != nil || inBundle || zipFollowsProgram(file) {
		return nil, errDamaged
	}
	return nil, nil
}

func open(path string) (file *os.File, size int64, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	file, err = os.Open(path)
	return file, info.Size(), err
}

// zipFollowsProgram reports whether a zip archive starts where an executable's sections end.
// That shows an export whose download was cut short, though the archive's directory is gone.
func zipFollowsProgram(file io.ReaderAt) bool {
	var end int64
	if program, err := elf.NewFile(file); err == nil {
		// A C linker puts the table of sections last.
		var header elf.Header64
		if err := binary.Read(io.NewSectionReader(file, 0, int64(binary.Size(header))), program.ByteOrder, &header); err == nil {
			end = int64(header.Shoff) + int64(header.Shnum)*int64(header.Shentsize)
		}
		for _, section := range program.Sections {
			if section.Type != elf.SHT_NOBITS {
				end = max(end, int64(section.Offset+section.FileSize))
			}
		}
	} else if program, err := pe.NewFile(file); err == nil {
		for _, section := range program.Sections {
			end = max(end, int64(section.Offset)+int64(section.Size))
		}
	}
	var signature [4]byte
	_, _ = file.ReadAt(signature[:], end) // At the file's end it stays zero.
	return string(signature[:]) == "PK\x03\x04"
}
