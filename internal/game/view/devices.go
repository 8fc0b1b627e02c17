package view

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
)

// A stick nearer to its center than this counts as centered.
const deadZone = 0.25

// Devices reads the keyboard, the mouse and every gamepad.
type Devices struct {
	keys    map[ebiten.Key]input.Key
	buttons map[ebiten.StandardGamepadButton]input.Key
	clicks  map[ebiten.MouseButton]input.Key
	pads    []ebiten.GamepadID
}

// NewDevices maps Ebitengine's keys and buttons to the game's.
func NewDevices() *Devices {
	named := func(name string) input.Key { key, _ := input.Parse(name); return key }
	d := &Devices{
		keys:   map[ebiten.Key]input.Key{},
		clicks: map[ebiten.MouseButton]input.Key{ebiten.MouseButtonLeft: named("MouseLeft"), ebiten.MouseButtonRight: named("MouseRight")},
		buttons: map[ebiten.StandardGamepadButton]input.Key{
			ebiten.StandardGamepadButtonRightBottom: named("PadA"), ebiten.StandardGamepadButtonRightRight: named("PadB"),
			ebiten.StandardGamepadButtonRightLeft: named("PadX"), ebiten.StandardGamepadButtonRightTop: named("PadY"),
			ebiten.StandardGamepadButtonFrontTopLeft: named("PadL1"), ebiten.StandardGamepadButtonFrontTopRight: named("PadR1"),
			ebiten.StandardGamepadButtonFrontBottomLeft: named("PadL2"), ebiten.StandardGamepadButtonFrontBottomRight: named("PadR2"),
			ebiten.StandardGamepadButtonCenterLeft: named("PadBack"), ebiten.StandardGamepadButtonCenterRight: named("PadStart"),
			ebiten.StandardGamepadButtonLeftStick: named("PadL3"), ebiten.StandardGamepadButtonRightStick: named("PadR3"),
			ebiten.StandardGamepadButtonLeftTop: named("PadUp"), ebiten.StandardGamepadButtonLeftBottom: named("PadDown"),
			ebiten.StandardGamepadButtonLeftLeft: named("PadLeft"), ebiten.StandardGamepadButtonLeftRight: named("PadRight"),
		},
	}
	for k := range ebiten.KeyMax + 1 {
		if key, ok := input.Parse(k.String()); ok {
			d.keys[k] = key
		}
	}
	return d
}

// Read returns this tick's input. It reads the keyboard and the mouse buttons only if asked to. The
// mouse position is converted from area, in the window's pixels, to a game view of the given size.
func (d *Devices) Read(keyboard, mouseButtons bool, area geom.Rect, view geom.Vec2) (s input.State) {
	for k, key := range d.keys {
		addKey(&s, key, keyboard && ebiten.IsKeyPressed(k), keyboard && inpututil.IsKeyJustPressed(k))
	}
	for b, key := range d.clicks {
		addKey(&s, key, mouseButtons && ebiten.IsMouseButtonPressed(b), mouseButtons && inpututil.IsMouseButtonJustPressed(b))
	}
	x, y := ebiten.CursorPosition()
	s.Mouse = toView(x, y, area, view)
	d.pads = ebiten.AppendGamepadIDs(d.pads[:0])
	for _, id := range d.pads {
		d.readPad(devicePad(id), &s)
	}
	return s
}

// toView converts a pixel of the window to the nearest of a view that is shown in an area.
func toView(x, y int, area geom.Rect, view geom.Vec2) geom.Vec2 {
	if !(area.W() >= 1 && area.H() >= 1) {
		return geom.Vec2{}
	}
	at := area.Clamp(geom.V(float64(x), float64(y))).Sub(area.Min).Scale(view.X / area.W())
	return geom.V(math.Round(at.X), math.Round(at.Y))
}

// A pad is one gamepad. Tests supply their own.
type pad interface {
	// standard reports whether the system knows the pad's layout. If not, its buttons and axes have only their own numbers.
	standard() bool
	button(number int) (down, justPressed bool)
	axis(number int) float64
}

type devicePad ebiten.GamepadID

func (p devicePad) standard() bool {
	return ebiten.IsStandardGamepadLayoutAvailable(ebiten.GamepadID(p))
}

func (p devicePad) button(number int) (down, justPressed bool) {
	id := ebiten.GamepadID(p)
	if p.standard() {
		b := ebiten.StandardGamepadButton(number)
		return ebiten.IsStandardGamepadButtonPressed(id, b), inpututil.IsStandardGamepadButtonJustPressed(id, b)
	}
	b := ebiten.GamepadButton(number)
	return ebiten.IsGamepadButtonPressed(id, b), inpututil.IsGamepadButtonJustPressed(id, b)
}

func (p devicePad) axis(number int) float64 {
	if p.standard() {
		return ebiten.StandardGamepadAxisValue(ebiten.GamepadID(p), ebiten.StandardGamepadAxis(number))
	}
	return ebiten.GamepadAxisValue(ebiten.GamepadID(p), number)
}

// readPad adds a gamepad's input to s. A pad with no standard layout is read as if its first two
// axes and its first ten buttons were in the standard order, from A to Start.
func (d *Devices) readPad(p pad, s *input.State) {
	for b, key := range d.buttons {
		if b <= ebiten.StandardGamepadButtonCenterRight || p.standard() {
			down, justPressed := p.button(int(b))
			addKey(s, key, down, justPressed)
		}
	}
	// Rounding keeps small tremors of the stick out of the recorded input.
	axis := func(number int) float64 { return math.Round(p.axis(number)*16) / 16 }
	if stick := input.ClampAxes(geom.V(axis(0), axis(1))); stick.Len() > deadZone {
		s.Stick = stick
	}
}

func addKey(s *input.State, key input.Key, down, tapped bool) {
	s.Down.Set(key, down || s.Down.Has(key))
	s.Tapped.Set(key, tapped || s.Tapped.Has(key))
}
