package graph

import (
	"bytes"
	"cmp"
	"slices"

	"pinwheel/internal/source"
)

// A NumberEdit is a change to a file that alters only numbers among one node's
// params and literal inputs, as dragging a value does. It moves nothing on any other line.
type NumberEdit struct {
	source.Pos                // of the node, which has its line to itself
	Values     []source.Field // the new ones, by the name of the param or the input
}

// FindNumberEdit reports whether one text is a NumberEdit of another, reading only the line that differs.
// Parse must have made d, with no problems, from the text before or from one that such edits led to it.
func (d *Document) FindNumberEdit(before, after []byte) (NumberEdit, bool) {
	line, oldText, newText, ok := changedLine(before, after)
	index, found := slices.BinarySearchFunc(d.Nodes, line, func(n Node, line int) int { return cmp.Compare(n.Line, line) })
	if !ok || !found || len(after) > source.MaxText {
		return NumberEdit{}, false
	}
	old, hadComma, oldOK := parseNodeLine(oldText, line)
	now, hasComma, newOK := parseNodeLine(newText, line)
	if !oldOK || !newOK || hadComma != hasComma || old.Pos != d.Nodes[index].Pos || now.Pos != old.Pos {
		return NumberEdit{}, false
	}
	values, ok := changedNumbers(old, now)
	return NumberEdit{now.Pos, values}, ok
}

// MayMove reports whether the edit, made to a file, could change where a problem is.
func (e NumberEdit) MayMove(file string, problems source.Problems) bool {
	return slices.ContainsFunc(problems, func(p source.Problem) bool { return p.File == file && p.Line == e.Line && p.Col > e.Col })
}

// changedLine finds the first line in which two texts differ, and reports whether all the others are the same.
func changedLine(before, after []byte) (line int, oldText, newText []byte, only bool) {
	start := bytes.LastIndexByte(before[:commonPrefix(before, after)], '\n') + 1
	oldText, oldRest, _ := bytes.Cut(before[start:], []byte("\n"))
	newText, newRest, _ := bytes.Cut(after[start:], []byte("\n"))
	return 1 + bytes.Count(before[:start], []byte("\n")), oldText, newText, bytes.Equal(oldRest, newRest)
}

// commonPrefix counts the bytes at the start that are the same. Comparing blocks is many times quicker than comparing bytes.
func commonPrefix(a, b []byte) (length int) {
	limit := min(len(a), len(b))
	for block := 4096; block > 0; block /= 64 {
		for length+block <= limit && bytes.Equal(a[length:length+block], b[length:length+block]) {
			length += block
		}
	}
	return length
}

// parseNodeLine reads a line that holds one whole node, and perhaps a comma after it.
func parseNodeLine(text []byte, line int) (n Node, comma, ok bool) {
	text, comma = bytes.CutSuffix(bytes.TrimRight(text, " \t\r"), []byte(","))
	// The blank lines give each value the position that it has in the file.
	json, problems := source.ParseJSON("", append(bytes.Repeat([]byte("\n"), line-1), text...))
	if json == nil || !bytes.HasSuffix(text, []byte("}")) {
		return Node{}, false, false
	}
	r := reader{Reader: source.Reader{Problems: problems}}
	n, ok = r.readNode(json)
	return n, comma, ok && len(r.Problems) == 0
}

// changedNumbers lists the numbers in which two versions of a node differ, and reports whether nothing else does.
func changedNumbers(old, now Node) (values []source.Field, only bool) {
	old = old.Clone()
	for _, f := range now.Params {
		if slot := old.NumberSlot(f.Key, f.Value); slot != nil && (*slot).String() != f.Value.String() {
			values, *slot = append(values, f), f.Value
		}
	}
	for _, b := range now.In {
		if slot := old.NumberSlot(b.Pin, b.Value); slot != nil && (*slot).String() != b.Value.String() {
			values, *slot = append(values, source.Field{Key: b.Pin, Value: b.Value}), b.Value
		}
	}
	return values, old.json().String() == now.json().String()
}

// NumberSlot is where the node holds a param or a literal input, if its present value
// and a new one are both numbers, or both pairs of numbers. Otherwise it is nil.
func (n *Node) NumberSlot(name string, value *source.Value) **source.Value {
	var slot **source.Value
	param, input := find(n.Params, func(f *source.Field) bool { return f.Key == name }), n.Binding(name)
	switch {
	case param != nil && input == nil:
		slot = &param.Value
	case input != nil && param == nil:
		slot = &input.Value
	default:
		return nil
	}
	_, wasPair := (*slot).Vec2()
	_, isPair := value.Vec2()
	if wasPair && isPair || (*slot).Is(source.Number) && value.Is(source.Number) {
		return slot
	}
	return nil
}
