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
	record := func(key input.Key, down, tapped bool) {
		s.Down.Set(key, down || s.Down.Has(key))
		s.Tapped.Set(key, tapped || s.Tapped.Has(key))
	}
	for k, key := range d.keys {
		record(key, keyboard && ebiten.IsKeyPressed(k), keyboard && inpututil.IsKeyJustPressed(k))
	}
	for b, key := range d.clicks {
		record(key, mouseButtons && ebiten.IsMouseButtonPressed(b), mouseButtons && inpututil.IsMouseButtonJustPressed(b))
	}
	if x, y := ebiten.CursorPosition(); !area.Empty() {
		at := area.Clamp(geom.V(float64(x), float64(y))).Sub(area.Min).Scale(view.X / area.W())
		s.Mouse = geom.V(math.Round(at.X), math.Round(at.Y))
	}
	d.pads = ebiten.AppendGamepadIDs(d.pads[:0])
	for _, pad := range d.pads {
		for b, key := range d.buttons {
			record(key, ebiten.IsStandardGamepadButtonPressed(pad, b), false)
		}
		// Rounding keeps small tremors of the stick out of the recorded input.
		axis := func(a ebiten.StandardGamepadAxis) float64 {
			return math.Round(ebiten.StandardGamepadAxisValue(pad, a)*16) / 16
		}
		if stick := geom.V(axis(ebiten.StandardGamepadAxisLeftStickHorizontal), axis(ebiten.StandardGamepadAxisLeftStickVertical)); stick.Len() > deadZone {
			s.Stick = stick
		}
	}
	return s
}
