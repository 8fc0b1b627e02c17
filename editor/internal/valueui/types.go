// Package valueui shows and edits the values of pins and vars, for the canvas and the inspector alike.
//
// All that is particular to one type is its entry in [Of]. [Field] picks the
// widget for a pin: first by what the pin declares, and otherwise by its type.
package valueui

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A Style is how the editor shows and edits the values of one type.
type Style struct {
	Color     draw.Color // of its pins, wires and live values
	LiveWidth float64    // the width that a node reserves for a live value
	Narrow    bool       // its field works in about half the usual width
	Numeric   bool       // it is made of numbers, so an input of it has a scale and an offset

	text   func(types.Value) string                     // a live value, short enough to read as it changes
	width  func(*ui.UI, ops.Pin, *source.Value) float64 // of its field on a node
	widget func(field) Edit                             // nil for a list or a record
	names  ops.Names                                    // if set, a value is picked from these names, and there is no widget
}

// Of is the style of a type.
func Of(t types.Type) Style {
	switch t.Form() {
	case types.NumberForm:
		return Style{Color: theme.PinFloat, LiveWidth: 38, Narrow: true, Numeric: true, text: floatText, width: numberWidth, widget: floatWidget}
	case types.BoolForm:
		return Style{Color: theme.PinBool, LiveWidth: 30, Narrow: true, text: types.Value.String, width: numberWidth, widget: boolWidget}
	case types.PairForm:
		return Style{Color: theme.PinVec2, LiveWidth: 72, Numeric: true, text: vec2Text, width: vec2Width, widget: vec2Widget}
	case types.EntityForm:
		return Style{Color: theme.PinEntity, LiveWidth: 52, text: types.Value.String, width: textWidth, names: NamesEntity}
	case types.ListForm:
		return Style{Color: theme.PinList, LiveWidth: 52, text: listText, width: compositeWidth}
	case types.RecordForm:
		return Style{Color: theme.PinRecord, LiveWidth: 72, text: recordText, width: compositeWidth}
	default:
		return Style{Color: theme.PinString, LiveWidth: 52, text: types.Value.String, width: textWidth, widget: stringWidget}
	}
}
