package ui

// Color is 0xRRGGBBAA, not premultiplied. Zero draws nothing.
type Color uint32

// Alpha is c with its opacity multiplied by a.
func (c Color) Alpha(a float64) Color {
	return c&^0xff | Color(float64(c&0xff)*clamp(a, 0, 1)+0.5)
}

// Mix goes from c at t = 0 to o at t = 1. A tinted card is Card.Mix(Success, Tint).
func (c Color) Mix(o Color, t float64) Color {
	t = clamp(t, 0, 1)
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(o>>shift&0xff)
		mixed |= Color(from+(to-from)*t+0.5) << shift
	}
	return mixed
}

// Surfaces, from the back to the front.
const (
	Backdrop Color = 0x14161cff // between panels
	Canvas   Color = 0x171a21ff
	GridDot  Color = 0x2a2f3dff
	Comment  Color = 0x1a212cff // a comment frame
	Panel    Color = 0x1c1f28ff
	Card     Color = 0x242936ff // nodes, cards and popups
	Control  Color = 0x303748ff // a plain button
	Well     Color = 0x12141aff // a field
	Border   Color = 0x313748ff
	Hover    Color = 0xffffff10 // laid over what the pointer is on
	Selected Color = 0x2b4570ff
	Primary  Color = 0x3563b0ff
	Accent   Color = 0x5aa2ffff // focus, links and the selection's outline
	Shade    Color = 0x00000080 // shadows, and the window behind a dialog
	White    Color = 0xffffffff
)

// Text.
const (
	Ink      Color = 0xe4e7efff
	InkDim   Color = 0x8a91a5ff
	InkFaint Color = 0x5d6579ff
)

// Statuses.
const (
	Success   Color = 0x4cc38aff
	Running   Color = 0xf5b84aff
	Failure   Color = 0xf0626bff
	Suspended Color = 0x9b8cf2ff
	Canceled  Color = 0xc79378ff
	Deferred  Color = 0x5aa2ffff
	Skipped         = InkDim
	Warning         = Running
)

// Pins by type, and a control wire at rest.
const (
	PinControl       = Ink
	PinFloat   Color = 0x5cc8e6ff
	PinBool    Color = 0xe887c5ff
	PinVec2    Color = 0xf7d060ff
	PinEntity  Color = 0x7ddb82ff
	PinString  Color = 0xf59a62ff
	WireIdle   Color = 0x565f75ff
)

// Metrics, in device-independent pixels.
const (
	BarHeight   = 40.0
	RowHeight   = 24.0
	FieldHeight = 22.0
	IconSize    = 16.0
	Pad         = 8.0 // inside a field or a row
	Gap         = 8.0 // between panels
	Radius      = 4.0 // of a control
	CardRadius  = 7.0 // of a panel, a node or a popup
	Tint        = 0.12
)

// Times, in ticks of a sixtieth of a second.
const (
	doubleClickTicks = 24
	tooltipTicks     = 30
	blinkTicks       = 32
	toastTicks       = 240
)

// Body is the style of most text.
func Body() Style { return Style{Size: 13, Color: Ink} }

// Dim is for labels beside values.
func Dim() Style { return Style{Size: 13, Color: InkDim} }

// Small is for summaries, statuses and live values.
func Small() Style { return Style{Size: 11.5, Color: InkDim} }

// Title is for the names of nodes and cards.
func Title() Style { return Style{Font: Bold, Size: 13.5, Color: Ink} }

// Heading is for the capitals over a panel or a group.
func Heading() Style { return Style{Font: Bold, Size: 11, Color: InkDim} }
