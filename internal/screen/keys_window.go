//go:build !js || pinwheel_player

package screen

import (
	"image"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pinwheel/internal/rawinput"
)

// keySource reads keys and text from Ebitengine.
type keySource struct {
	keyboard  keyboard
	composer  textinput.Composer
	caret     image.Rectangle
	field     string
	committed string
	composing string
}

func newKeySource() *keySource {
	k := &keySource{}
	k.composer.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: k.caret} }
	k.composer.OnComposition = func(c *textinput.Composition) { k.composing = c.Text() }
	k.composer.OnCommit = func(c *textinput.Commit) { k.committed += c.Text() }
	return k
}

// setField says which text field is open, or "", and where its caret is in pixels.
func (k *keySource) setField(field string, caret image.Rectangle) {
	if field != k.field {
		k.composer.Cancel()
	}
	k.field, k.caret = field, caret
}

func (k *keySource) read(in *rawinput.Snapshot) {
	in.Mac = runtime.GOOS == "darwin"
	in.Mods = modifier(rawinput.Shift, ebiten.KeyShiftLeft, ebiten.KeyShiftRight) |
		modifier(rawinput.Alt, ebiten.KeyAltLeft, ebiten.KeyAltRight) |
		modifier(rawinput.Ctrl, ebiten.KeyControlLeft, ebiten.KeyControlRight)
	if in.Mac {
		in.Mods |= modifier(rawinput.Ctrl, ebiten.KeyMetaLeft, ebiten.KeyMetaRight)
	}
	wasComposing := k.composing != ""
	if k.field != "" {
		if _, err := k.composer.Update(); err != nil {
			k.composer.Cancel() // The next tick starts a new session.
		}
	}
	in.Text, in.Composing, k.committed = k.committed, k.composing, ""
	// Keys belong to the input method only while it composes. Plain typing may share a tick with Enter.
	if !wasComposing && k.composing == "" {
		k.keyboard.read(in, k.field != "")
	}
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
