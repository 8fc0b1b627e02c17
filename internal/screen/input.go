package screen

import (
	"runtime"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// A held key repeats after this many ticks, and then this often.
const repeatDelay, repeatEvery = 26, 2

// Input is this tick's input. Call it once in each Update.
func (s *Screen) Input() rawinput.Snapshot {
	s.tick++
	in := rawinput.Snapshot{
		Tick:  s.tick,
		Size:  s.size.Scale(1 / s.scale),
		Scale: s.scale,
		Mac:   runtime.GOOS == "darwin",
		Mouse: geom.V(ebiten.CursorPositionF()).Scale(1 / s.scale),
		Wheel: geom.V(ebiten.Wheel()),
	}
	if runtime.GOOS == "js" {
		in.Wheel = in.Wheel.Scale(0.01) // Browsers count pixels.
	}
	for i, b := range [...]ebiten.MouseButton{ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle} {
		in.Buttons[i] = s.buttons[i].next(ebiten.IsMouseButtonPressed(b), inpututil.IsMouseButtonJustPressed(b))
	}
	in.Mods = modifier(rawinput.Shift, ebiten.KeyShiftLeft, ebiten.KeyShiftRight) |
		modifier(rawinput.Alt, ebiten.KeyAltLeft, ebiten.KeyAltRight) |
		modifier(rawinput.Ctrl, ebiten.KeyControlLeft, ebiten.KeyControlRight)
	if in.Mac {
		in.Mods |= modifier(rawinput.Ctrl, ebiten.KeyMetaLeft, ebiten.KeyMetaRight)
	}
	wasComposing := s.composing != ""
	if s.field != "" {
		if _, err := s.composer.Update(); err != nil {
			s.composer.Cancel() // The next tick starts a new session.
		}
	}
	in.Text, in.Composing, s.committed = s.committed, s.composing, ""
	// Keys belong to the input method only while it composes. Plain typing may share a tick with Enter.
	if !wasComposing && s.composing == "" {
		s.readKeys(&in)
	}
	return in
}

// button turns a mouse button into presses and releases that alternate, even when several share a tick.
type button struct {
	down         bool
	pressPending bool // a press came while the button was down, and is reported after the release
}

func (b *button) next(held, justPressed bool) rawinput.ButtonState {
	if b.down && justPressed {
		b.down, b.pressPending = false, true
		return rawinput.ButtonState{Released: true}
	}
	pressed := justPressed || b.pressPending
	state := rawinput.ButtonState{Down: held && (b.down || pressed), Pressed: pressed, Released: !held && (b.down || pressed)}
	b.down, b.pressPending = state.Down, b.pressPending && justPressed
	return state
}

// modifier counts a key released in this tick, since a quick chord can be over within one.
func modifier(mod rawinput.Mods, keys ...ebiten.Key) rawinput.Mods {
	for _, key := range keys {
		if ebiten.IsKeyPressed(key) || inpututil.IsKeyJustReleased(key) {
			return mod
		}
	}
	return 0
}

func (s *Screen) readKeys(in *rawinput.Snapshot) {
	s.held = inpututil.AppendJustPressedKeys(inpututil.AppendPressedKeys(s.held[:0]))
	slices.Sort(s.held)
	for _, key := range slices.Compact(s.held) {
		name := keyName(key)
		if name == "" {
			continue
		}
		in.Held = append(in.Held, name)
		if ticks := inpututil.KeyPressDuration(key); inpututil.IsKeyJustPressed(key) {
			in.Keys = append(in.Keys, rawinput.KeyPress{Key: name, Mods: in.Mods})
		} else if ticks >= repeatDelay && ticks%repeatEvery == 0 {
			in.Keys = append(in.Keys, rawinput.KeyPress{Key: name, Mods: in.Mods, Repeat: true})
		}
	}
}

// keyName names a letter by the keyboard's layout, so that Ctrl+Z is where Z is printed.
func keyName(key ebiten.Key) rawinput.Key {
	if printed := strings.ToUpper(ebiten.KeyName(key)); len(printed) == 1 && printed >= "A" && printed <= "Z" {
		return rawinput.Key(printed)
	}
	return KeyName(key)
}

// KeyName is package rawinput's name for a key of a US keyboard. It is "" for a modifier.
func KeyName(key ebiten.Key) rawinput.Key {
	const marks = `/\-=,.;'[]` + "`"
	if i := slices.Index([]ebiten.Key{
		ebiten.KeySlash, ebiten.KeyBackslash, ebiten.KeyMinus, ebiten.KeyEqual, ebiten.KeyComma, ebiten.KeyPeriod,
		ebiten.KeySemicolon, ebiten.KeyQuote, ebiten.KeyBracketLeft, ebiten.KeyBracketRight, ebiten.KeyBackquote,
	}, key); i >= 0 {
		return rawinput.Key(marks[i : i+1])
	}
	if key == ebiten.KeyNumpadEnter {
		return "Enter"
	}
	name := key.String()
	for _, modifier := range [...]string{"Shift", "Control", "Alt", "Meta"} {
		if strings.HasPrefix(name, modifier) {
			return ""
		}
	}
	return rawinput.Key(strings.TrimPrefix(strings.TrimPrefix(name, "Arrow"), "Digit"))
}
