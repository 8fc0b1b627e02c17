package graph

import (
	"bytes"
	"cmp"
	"slices"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/source"
)

// A NumberEdit is a change to a file that alters only the numbers of one node or
// one var, as dragging a value does. It moves nothing on any other line.
type NumberEdit struct {
	source.Pos       // of the node or the var, which has its line to itself
	Old, New   *Node // nil if a var has changed
	Var        *Var  // as it now is; nil if a node has changed
}

// FindNumberEdit reports whether one text is a NumberEdit of another, reading only the line that differs.
// Parse must have made d, with no problems, from the text before or from one that such edits led to it.
func (d *Document) FindNumberEdit(before, after []byte) (NumberEdit, bool) {
	line, oldText, newText, isOnlyChange := changedLine(before, after)
	oldText, hadComma := cutComma(oldText)
	newText, hasComma := cutComma(newText)
	if !isOnlyChange || hadComma != hasComma || len(after) > source.MaxText {
		return NumberEdit{}, false
	}
	if index, found := slices.BinarySearchFunc(d.Nodes, line, func(n Node, line int) int { return cmp.Compare(n.Line, line) }); found {
		at, old, now := d.Nodes[index].Pos, parseNodeLine(oldText, line), parseNodeLine(newText, line)
		return NumberEdit{Pos: at, Old: old, New: now}, old != nil && now != nil && old.Pos == at && now.Pos == at && old.AlikeButForNumbers(now)
	}
	if v := find(d.Vars, func(v *Var) bool { return v.Line == line }); v != nil {
		old, now := parseVarLine(oldText, line), parseVarLine(newText, line)
		isInPlace := func(parsed *Var) bool {
			return parsed != nil && parsed.Pos == v.Pos && parsed.Default != nil && v.Default != nil && parsed.Default.Pos == v.Default.Pos
		}
		return NumberEdit{Pos: v.Pos, Var: now}, isInPlace(old) && isInPlace(now) && old.AlikeButForNumbers(now)
	}
	return NumberEdit{}, false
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

func cutComma(line []byte) (rest []byte, found bool) {
	return bytes.CutSuffix(bytes.TrimRight(line, " \t\r"), []byte(","))
}

// parseLine reads JSON that ends with an object, giving each value the position that it has on a line
// of a file. The prefix and the suffix go around it. It gives nil if there is a problem.
func parseLine(prefix string, text []byte, suffix string, line int) *source.Value {
	json, problems := source.ParseJSON("", slices.Concat([]byte(prefix), bytes.Repeat([]byte("\n"), line-1), text, []byte(suffix)))
	if len(problems) > 0 || !bytes.HasSuffix(text, []byte("}")) {
		return nil
	}
	return json
}

// parseNodeLine gives nil unless the line holds one whole node.
func parseNodeLine(text []byte, line int) *Node {
	json := parseLine("", text, "", line)
	if json == nil {
		return nil
	}
	var r reader
	n, ok := r.readNode(json)
	if !ok || len(r.Problems) > 0 {
		return nil
	}
	return &n
}

// parseVarLine gives nil unless the line holds one whole var.
func parseVarLine(text []byte, line int) *Var {
	fields := parseLine("{", text, "}", line).Members()
	if len(fields) != 1 {
		return nil
	}
	var r reader
	v := r.variable(fields[0])
	if len(r.Problems) > 0 {
		return nil
	}
	return &v
}

// AlikeButForNumbers reports whether two nodes differ at most in their weights, their
// wires' scales and offsets, and the numbers in their params, literals and formulas.
func (n *Node) AlikeButForNumbers(o *Node) bool {
	sameID := func(a, b Ref) bool { return a.ID == b.ID }
	sameList := func(a, b []Ref) bool { return slices.EqualFunc(a, b, sameID) }
	return n.ID == o.ID && n.Op == o.Op && n.Note == o.Note && slices.EqualFunc(n.Lists[:], o.Lists[:], sameList) &&
		slices.EqualFunc(n.Params, o.Params, fieldsAlike) && slices.EqualFunc(n.In, o.In, bindingsAlike)
}

// AlikeButForNumbers reports whether two vars differ at most in the numbers of their defaults.
func (v *Var) AlikeButForNumbers(o *Var) bool {
	return v.Name == o.Name && v.Type == o.Type && v.Role == o.Role && valuesAlike(v.Default, o.Default)
}

func bindingsAlike(a, b Binding) bool {
	isScaled := func(b Binding) bool { return b.Scale != nil || b.Offset != nil }
	formulasAlike := a.Formula.Equal(b.Formula) || formula.Match(source.TextOf(a.Formula), source.TextOf(b.Formula)) != nil
	return a.Pin == b.Pin && a.From == b.From && a.Out == b.Out && a.Var == b.Var && isScaled(a) == isScaled(b) &&
		valuesAlike(a.Value, b.Value) && formulasAlike
}

func fieldsAlike(a, b source.Field) bool { return a.Key == b.Key && valuesAlike(a.Value, b.Value) }

func valuesAlike(a, b *source.Value) bool {
	switch {
	case a == nil || b == nil || a.Kind != b.Kind:
		return a == b
	case a.Kind == source.List || a.Kind == source.Object:
		return slices.EqualFunc(a.Items, b.Items, valuesAlike) && slices.EqualFunc(a.Fields, b.Fields, fieldsAlike)
	}
	return a.Kind == source.Number || a.Equal(b)
}
