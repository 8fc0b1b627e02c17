package core

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// textOf is any value as a game shows it. It gives false if that is over a limit.
func textOf(b *interp.Batch, i interp.Lane, t types.Type, v geom.Vec2) (string, bool) {
	const stepsToFormat = 16
	rt := b.Runtime()
	if t == types.String {
		text := rt.Heap().Text(heap.Handle(v.X))
		return text, b.Charge(i, interp.TextSteps(len(text)))
	}
	steps := stepsToFormat
	if t.OnHeap() {
		steps += rt.Heap().DeepSize(heap.Handle(v.X))
	}
	allowed := b.Charge(i, steps)
	if !allowed {
		return "", false
	}
	return rt.Value(t, v).String(), true
}

// withTexts makes the code of an op that takes its first inputs, up to three, as texts.
func withTexts(count int, code func(b *interp.Batch, i interp.Lane, texts [3]string)) func(*interp.Batch) {
	return eachLane(func(b *interp.Batch, i interp.Lane) {
		var texts [3]string
		for k := range count {
			text, ok := textOf(b, i, b.Node.In[k].Type, b.Vec(k, i))
			if !ok {
				return
			}
			texts[k] = text
		}
		code(b, i, texts)
	})
}

// byteOffset is where the character with an index starts, or the text's length.
func byteOffset(text string, characters int) int {
	for offset := range text {
		if characters == 0 {
			return offset
		}
		characters--
	}
	return len(text)
}

func fixed(b *interp.Batch, i interp.Lane) { b.PutText(i, types.FormatFixed(b.In(0)[i], b.In(1)[i])) }

func parseNumber(b *interp.Batch, i interp.Lane, texts [3]string) {
	text := strings.TrimSpace(texts[0])
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(text, "0123456789+-.eE") != "" { // Go also reads "inf", "nan" and hexadecimal
		x = 0
	}
	b.Out(0)[i] = x
}

func pad(b *interp.Batch, i interp.Lane, texts [3]string) {
	text, fill := texts[0], b.Text(2, i)
	missing := fmath.ClampToInt(b.In(1)[i], 0, 2*types.MaxText) - utf8.RuneCountInString(text)
	if missing > 0 && fill != "" {
		padding := strings.Repeat(fill, missing/utf8.RuneCountInString(fill)+1)
		text = padding[:byteOffset(padding, missing)] + text
	}
	b.PutText(i, text)
}

func join(b *interp.Batch, i interp.Lane, l list) {
	var joined strings.Builder
	item, separator := b.Node.In[0].Type.Item(), b.Text(1, i)
	for k := 0; k < l.len() && joined.Len() <= types.MaxText; k++ {
		text, ok := textOf(b, i, item, l.at(k))
		if !ok {
			return
		}
		if k > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(text)
	}
	allowed := b.Charge(i, l.len())
	if allowed {
		b.PutText(i, joined.String())
	}
}

// split gives no parts for an empty text.
func split(b *interp.Batch, i interp.Lane, texts [3]string) {
	tuple := b.Scratch()
	for part := range strings.SplitSeq(texts[0], texts[1]) {
		if texts[0] == "" {
			break
		}
		handle, ok := b.NewText(i, strings.Clone(part))
		if !ok {
			return
		}
		tuple = append(tuple, handle)
	}
	b.PutTuple(i, tuple)
}

func texts() []ops.Op {
	changed := func(change func(string) string) func(*interp.Batch) {
		return withTexts(1, func(b *interp.Batch, i interp.Lane, texts [3]string) { b.PutText(i, change(texts[0])) })
	}
	return []ops.Op{
		hidden("#text", metered, changed(func(text string) string { return text }), "value"),
		hidden("#upper", metered, changed(strings.ToUpper), "text"),
		hidden("#lower", metered, changed(strings.ToLower), "text"),
		hidden("#fixed", metered, eachLane(fixed), "x", "decimals"),
		hidden("#number", metered, withTexts(1, parseNumber), "text"),
		hidden("#pad", metered, withTexts(1, pad), "text", "width", "fill"),
		hidden("#join", metered, withList(join), "list", "separator"),
		hidden("#split", metered, withTexts(2, split), "text", "separator"),
		hidden("#join_texts", metered, withTexts(2, func(b *interp.Batch, i interp.Lane, texts [3]string) {
			b.PutText(i, texts[0]+texts[1])
		}), "a", "b"),
		hidden("#contains", metered, withTexts(2, func(b *interp.Batch, i interp.Lane, texts [3]string) {
			b.Out(0)[i] = types.Truth(strings.Contains(texts[1], texts[0]))
		}), "part", "text"),
		hidden("#text_len", metered, withTexts(1, func(b *interp.Batch, i interp.Lane, texts [3]string) {
			b.Out(0)[i] = float64(utf8.RuneCountInString(texts[0]))
		}), "text"),
		hidden("#text_slice", metered, withTexts(1, func(b *interp.Batch, i interp.Lane, texts [3]string) {
			text := texts[0]
			to := fmath.ClampToInt(b.In(2)[i], 0, len(text))
			// The copy keeps a short slice from holding on to a long text.
			b.PutText(i, strings.Clone(text[byteOffset(text, fmath.ClampToInt(b.In(1)[i], 0, to)):byteOffset(text, to)]))
		}), "text", "from", "to"),
	}
}
