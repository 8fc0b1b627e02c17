package canvas

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// maxSteps is how many steps of a tree or a flow its description lists.
const maxSteps = 3

// caption is the caption of a node's op, filled in with the node's values.
func caption(d *doc.Doc, key string) string {
	var text strings.Builder
	parts := d.Op(key).CaptionParts()
	for i, part := range parts {
		// Only at the end does an expression need no parentheses.
		depth := int(types.Truth(i < len(parts)-1))
		value, isSet := pinText(d, key, part.Pin, depth)
		if isSet || !part.Optional {
			text.WriteString(part.Text + value + part.Suffix)
		}
	}
	return text.String()
}

// pinText is the value of a node's param or input, and whether the node sets it to other than its
// default. It is "" if there is no such pin.
func pinText(d *doc.Doc, key, name string, depth int) (text string, isSet bool) {
	n := d.Node(key)
	in, _ := d.Pins(key)
	pins := slices.Concat(in, d.Op(key).Params)
	k := pins.Index(name)
	if k < 0 {
		return "", false
	}
	pin, written := pins[k], n.Param(name)
	if b := n.Binding(name); doc.SourceOf(b) == doc.FromLiteral {
		written = b.Value
	} else if b != nil {
		return operandText(d, b, pin.Type, depth), true
	}
	switch {
	case written != nil:
		return valueText(pin, written), !pin.HasDefault || !written.Equal(pin.Default.JSON())
	case pin.HasDefault:
		return valueText(pin, pin.Default.JSON()), false
	}
	return "?", false
}

// valueText is a written value in a few words. A name has no quotes, and a file's has no folders.
func valueText(pin ops.Pin, written *source.Value) string {
	switch {
	case pin.Fields != nil:
		return valueui.Summary(written)
	case !written.Is(source.String) || pin.Type != types.String:
		return literalText(pin.Type, written)
	case pin.Choices == nil && pin.Names == "":
		return `"` + ui.OneLine(written.Text) + `"`
	case written.Text == "":
		return "?"
	}
	return valueui.ShortName(pin, written.Text)
}

// stepsOf lists a composite's children, or the first nodes of the flow that a task runs.
func stepsOf(d *doc.Doc, key string) (steps []string) {
	if !d.Op(key).Is(ops.RunsFlow) {
		return d.Listed(key, graph.Children)
	}
	var follow func(key string)
	follow = func(key string) {
		for _, e := range d.Edges(key) {
			if len(steps) <= maxSteps && !slices.Contains(steps, e.To.ID) {
				steps = append(steps, e.To.ID)
				follow(e.To.ID)
			}
		}
	}
	follow(key)
	return steps
}

// listSteps says what the first of some steps do, without looking into any of them.
func listSteps(d *doc.Doc, steps []string) string {
	var texts []string
	for _, key := range steps[:min(len(steps), maxSteps)] {
		if d.Op(key) == nil || len(stepsOf(d, key)) > 0 && !doc.HasDefaultID(d.Node(key)) {
			texts = append(texts, d.Node(key).ID)
		} else {
			texts = append(texts, caption(d, key))
		}
	}
	if len(steps) > maxSteps {
		texts = append(texts, "…")
	}
	return strings.Join(texts, "; ")
}
