package script

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"pinwheel/internal/source"
)

// A Chunk is a compiled script. It never changes, so worlds can share it.
type Chunk struct {
	file      string
	proto     *lua.FunctionProto
	spellings spellings
}

// Compile reads a Lua file. The chunk is nil if there are errors.
func Compile(file string, data []byte) (*Chunk, source.Problems) {
	text, err := source.Text(data)
	var proto *lua.FunctionProto
	var warnings source.Problems
	if err == nil {
		proto, warnings, err = compile(file, text)
	}
	if err != nil {
		at, message := locateError(err, text)
		return nil, source.Problems{{File: file, Pos: at, Text: message}}
	}
	return &Chunk{file, proto, findSpellings(text)}, warnings
}

func compile(file string, text []byte) (proto *lua.FunctionProto, warnings source.Problems, err error) {
	if len(text) > maxSource {
		return nil, nil, fmt.Errorf("the file is over the limit of %d KiB for a script", maxSource>>10)
	}
	defer func() {
		// The compiler panics on some programs that the parser accepts.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the script cannot be compiled: %v", cause)
		}
	}()
	block, err := parse.Parse(bytes.NewReader(text), file)
	if err == nil {
		warnings = uncalledHooks(file, text, block)
		block, err = rewrite(block)
	}
	if err == nil {
		proto, err = lua.Compile(block, file)
	}
	return proto, warnings, err
}

// locateError returns the position and the message of an error from compile.
func locateError(err error, text []byte) (source.Pos, string) {
	if e, ok := errors.AsType[*lua.CompileError](err); ok {
		return source.Pos{Line: max(e.Line, 1), Col: 1}, e.Message
	}
	if e, ok := errors.AsType[*lineError](err); ok {
		return source.Pos{Line: max(e.line, 1), Col: 1}, e.text
	}
	e, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return source.Pos{Line: 1, Col: 1}, err.Error()
	}
	message := strings.ToLower(e.Message)
	if e.Pos.Line == parse.EOF {
		end := source.Locator{Text: text}
		if message == "syntax error" {
			message += `; is an "end" or a closing bracket missing?`
		}
		return end.At(len(bytes.TrimRight(text, " \t\r\n"))), "at the end of the file: " + message
	}
	// The parser gives the byte at which the token ends.
	lines := bytes.Split(text, []byte("\n"))
	line := lines[min(max(e.Pos.Line, 1), len(lines))-1]
	before := line[:min(max(e.Pos.Column, 0), len(line))]
	if start := bytes.LastIndex(before, []byte(e.Token)); start >= 0 {
		before = before[:start]
	}
	pos := source.Pos{Line: e.Pos.Line, Col: utf8.RuneCount(before) + 1}
	if len(e.Token) == 1 && e.Token[0] >= utf8.RuneSelf {
		// The parser gives only the character's first byte.
		character, _ := utf8.DecodeRune(line[len(before):])
		return pos, fmt.Sprintf("%q can be only in a string or a comment", character)
	}
	return pos, fmt.Sprintf("%s near %.40q", message, e.Token)
}

// A lineError is an error in a script. Its line is 0 if it is unknown.
type lineError struct {
	line int
	text string
}

func (e *lineError) Error() string { return e.text }
