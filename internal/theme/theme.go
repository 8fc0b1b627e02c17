// Package theme is the colors, sizes and text styles of the editor and of the player's messages.
package theme

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/typeset"
)

// Surfaces, from the back to the front.
const (
	Background draw.Color = 0x14161cff // between panels
	Canvas     draw.Color = 0x171a21ff
	GridDot    draw.Color = 0x2a2f3dff
	Comment    draw.Color = 0x1a212cff // a comment frame
	Panel      draw.Color = 0x1c1f28ff
	Card       draw.Color = 0x242936ff // nodes, cards and popups
	Control    draw.Color = 0x303748ff // a plain button
	Field      draw.Color = 0x12141aff // a field
	Border     draw.Color = 0x313748ff
	Hover      draw.Color = 0xffffff10 // laid over what the pointer is on
	Selected   draw.Color = 0x2b4570ff
	Primary    draw.Color = 0x3563b0ff
	Accent     draw.Color = 0x5aa2ffff // focus, links and the selection's outline
	Shadow     draw.Color = 0x00000080 // shadows, and the window behind a dialog
)

// Text.
const (
	Text      draw.Color = 0xe4e7efff
	TextDim   draw.Color = 0x8a91a5ff
	TextFaint draw.Color = 0x5d6579ff
)

// Statuses.
const (
	Success   draw.Color = 0x4cc38aff
	Running   draw.Color = 0xf5b84aff
	Failure   draw.Color = 0xf0626bff
	Suspended draw.Color = 0x9b8cf2ff
	Canceled  draw.Color = 0xc79378ff
	Deferred  draw.Color = 0x5aa2ffff
	Skipped              = TextDim
	Warning              = Running
)

// Pins by type, and a control wire at rest.
const (
	PinControl            = Text
	PinFloat   draw.Color = 0x5cc8e6ff
	PinBool    draw.Color = 0xe887c5ff
	PinVec2    draw.Color = 0xf7d060ff
	PinEntity  draw.Color = 0x7ddb82ff
	PinString  draw.Color = 0xf59a62ff
	PinList    draw.Color = 0xb49cf5ff
	PinRecord  draw.Color = 0x7f9ff7ff
	WireIdle   draw.Color = 0x565f75ff
)

// Metrics, in device-independent pixels.
const (
	BarHeight   = 40.0
	RowHeight   = 24.0
	FieldHeight = 22.0
	IconSize    = draw.IconSize
	Pad         = 8.0 // inside a field or a row
	Gap         = 8.0 // between panels
	Radius      = 4.0 // of a control
	CardRadius  = 7.0 // of a panel, a node or a popup
	Tint        = 0.12
)

// Body is the style of most text.
func Body() draw.TextStyle { return draw.TextStyle{Size: 13, Color: Text} }

// Code is for the text of a file.
func Code() draw.TextStyle { return draw.TextStyle{Font: typeset.Mono, Size: 12, Color: Text} }

// Dim is for labels beside values.
func Dim() draw.TextStyle { return draw.TextStyle{Size: 13, Color: TextDim} }

// Small is for summaries, statuses and live values.
func Small() draw.TextStyle { return draw.TextStyle{Size: 11.5, Color: TextDim} }

// Title is for the names of nodes and cards.
func Title() draw.TextStyle { return draw.TextStyle{Font: typeset.Bold, Size: 13.5, Color: Text} }

// Heading is for the capitals over a panel or a group.
func Heading() draw.TextStyle { return draw.TextStyle{Font: typeset.Bold, Size: 11, Color: TextDim} }
