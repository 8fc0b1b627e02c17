package ops

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// A Setting is what a file's value for a param means.
type Setting struct {
	Value   types.Value
	Choice  int        // its index among the pin's Choices
	Numbers []float64  // of its Fields
	Type    types.Type // the one that it names, for TypeParam
}

// Read reads a param's value, or gives its default if written is nil. The
// error completes a sentence that begins with the param's name.
func (p Pin) Read(written *source.Value) (s Setting, err error) {
	s.Value = p.Default
	switch {
	case written == nil && p.Required():
		return s, errors.New("is missing")
	case written == nil && !p.HasDefault:
		return s, nil
	case written == nil:
	case p.Fields != nil:
		s.Numbers, err = readFields(p.Fields, written)
		return s, err
	default:
		s.Value, err = types.FromJSON(p.Type, written)
	}
	switch {
	case err != nil || p.Choices == nil:
		return s, err
	case p.Names == NamesType:
		return readType(s.Value.Text)
	}
	same := func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(s.Value.Text)) }
	choice := max(slices.IndexFunc(p.Choices, same), slices.IndexFunc(p.Aliases, same))
	if choice < 0 {
		return s, fmt.Errorf("cannot be %q%s", s.Value.Text, source.HintOrList(s.Value.Text, p.Choices))
	}
	return Setting{Value: types.StringValue(p.Choices[choice]), Choice: choice}, nil
}

func readType(text string) (Setting, error) {
	t, err := parseTypeParam(text)
	if err != nil {
		err = fmt.Errorf("cannot be %.100q%w", text, err)
	}
	return Setting{Value: types.StringValue(t.String()), Type: t}, err
}

func readFields(fields Pins, written *source.Value) ([]float64, error) {
	if !written.Is(source.Object) {
		return nil, errors.New(source.Mismatch("an object with "+strings.Join(fields.Names(), ", "), written))
	}
	var r source.Reader
	r.Object(written, "it", fields.Names()...)
	numbers := make([]float64, len(fields))
	for i, f := range fields {
		if f.Required() {
			r.Require(written, "it", f.Name)
		}
		numbers[i] = r.Number(written.Get(f.Name), fmt.Sprintf("%q", f.Name), f.Default.X)
	}
	if len(r.Problems) > 0 {
		return nil, errors.New("is wrong: " + r.Problems[0].Text)
	}
	return numbers, nil
}
