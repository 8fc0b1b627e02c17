//go:build js && !pinwheel_player

package screen

import (
	"fmt"
	"image"
	"regexp"
	"syscall/js"

	"pinwheel/internal/dom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/webinput"
)

// keySource reads keys and text from the page's own events.
//
// Ebitengine moves the focus between its canvas and a text area of its own, and keys are lost or
// reach the browser on the way. Here one hidden text area always has the focus, and is read-only
// unless a field is open. The canvas is sent a copy of each key, for the game.
type keySource struct {
	keyboard     webinput.Keyboard
	canvas, area js.Value
	field        string
	caret        image.Rectangle

	forwarding bool            // whether the event being dispatched is our own copy
	forwarded  map[string]bool // the codes of the keys that the canvas takes to be down
}

func newKeySource() *keySource {
	window, document := js.Global(), dom.Document()
	k := &keySource{canvas: document.Call("querySelector", "canvas"), area: document.Call("createElement", "textarea"), forwarded: map[string]bool{}}
	k.keyboard.Mac = regexp.MustCompile("^(Mac|iP)").MatchString(window.Get("navigator").Get("platform").String())

	// Safari on a phone zooms in on a font that is any smaller.
	k.area.Set("style", "position: fixed; left: 0; top: 0; width: 1px; height: 16px; padding: 0; border: 0; font-size: 16px; opacity: 0; pointer-events: none")
	k.area.Set("readOnly", true)
	k.area.Set("autocapitalize", "off")
	k.area.Set("spellcheck", false)
	document.Get("body").Call("appendChild", k.area)
	k.canvas.Set("focus", k.area.Get("focus").Call("bind", k.area, map[string]any{"preventScroll": true}))
	k.canvas.Call("focus")

	dom.Listen(window, "keydown", k.keyDown)
	dom.Listen(window, "keyup", k.keyUp)
	dom.Listen(window, "blur", k.blur)
	dom.Listen(k.area, "compositionupdate", func(e js.Value) { k.keyboard.Compose(e.Get("data").String()) })
	dom.Listen(k.area, "compositionend", k.takeText)
	dom.Listen(k.area, "input", k.takeText)
	dom.Listen(k.canvas, "pointerup", k.click)
	dom.Listen(k.canvas, "pointerdown", func(e js.Value) {
		k.click(e)
		if e.Get("isTrusted").Bool() {
			k.canvas.Call("setPointerCapture", e.Get("pointerId")) // A drag may end outside the window.
		}
	})
	return k
}

// setField says which text field is open, or "", and where its caret is in pixels.
func (k *keySource) setField(field string, caret image.Rectangle) {
	if field != k.field {
		k.area.Set("value", "") // This ends any composition.
		k.area.Set("readOnly", field == "")
		k.keyboard.Compose("")
	}
	if caret != k.caret { // An input method shows its choices there.
		ratio := js.Global().Get("devicePixelRatio").Float()
		k.area.Get("style").Set("translate", fmt.Sprintf("%.0fpx %.0fpx", float64(caret.Min.X)/ratio, float64(caret.Min.Y)/ratio))
	}
	k.field, k.caret = field, caret
}

func (k *keySource) read(in *rawinput.Snapshot) {
	in.InPage = true
	k.keyboard.Read(in, k.field != "")
}

func (k *keySource) keyDown(e js.Value) {
	const imeKeyCode = 229
	if k.forwarding {
		return
	}
	key := k.keyOf(e)
	composes := e.Get("isComposing").Truthy() || e.Get("keyCode").Equal(js.ValueOf(imeKeyCode)) || key.Key == "Dead"
	if k.field != "" && composes {
		return
	}
	k.keyboard.Down(key)
	if !key.Meta { // macOS would send no keyup.
		k.forward("keydown", key.Code, key.Repeat)
	}
	// A page learns what is on the clipboard only from the browser's own paste. F12 opens the browser's console.
	pastes := (key.Meta || key.Mods == rawinput.Ctrl) && (key.Key == "v" || key.Code == "KeyV")
	if !pastes && key.Key != "F12" {
		e.Call("preventDefault")
	}
}

func (k *keySource) keyUp(e js.Value) {
	if k.forwarding {
		return
	}
	e.Call("preventDefault") // Alt alone would open the browser's menu.
	key := k.keyOf(e)
	k.keyboard.Up(key)
	for code := range k.forwarded {
		if code == key.Code || key.Key == "Meta" {
			k.forward("keyup", code, false)
		}
	}
}

func (k *keySource) forward(kind, code string, repeat bool) {
	k.forwarding = true
	k.canvas.Call("dispatchEvent", js.Global().Get("KeyboardEvent").New(kind, map[string]any{"code": code, "repeat": repeat}))
	k.forwarding = false
	if kind == "keydown" {
		k.forwarded[code] = true
	} else {
		delete(k.forwarded, code)
	}
}

func (k *keySource) blur(e js.Value) {
	if e.Get("target").Equal(k.canvas) {
		return
	}
	k.keyboard.Blur()
	clear(k.forwarded)
	k.canvas.Call("dispatchEvent", js.Global().Get("Event").New("blur")) // Ebitengine then releases its keys and buttons.
}

func (k *keySource) click(e js.Value) { k.keyboard.Click(k.modsOf(e), e.Get("metaKey").Bool()) }

func (k *keySource) takeText(e js.Value) {
	if !e.Get("isComposing").Truthy() {
		k.keyboard.Insert(k.area.Get("value").String())
		k.area.Set("value", "")
	}
}

func (k *keySource) keyOf(e js.Value) webinput.KeyEvent {
	return webinput.KeyEvent{
		Code: e.Get("code").String(), Key: e.Get("key").String(),
		Mods: k.modsOf(e), Meta: e.Get("metaKey").Truthy(), Repeat: e.Get("repeat").Truthy(),
	}
}

func (k *keySource) modsOf(e js.Value) (mods rawinput.Mods) {
	for property, mod := range map[string]rawinput.Mods{"ctrlKey": rawinput.Ctrl, "shiftKey": rawinput.Shift, "altKey": rawinput.Alt} {
		if e.Get(property).Truthy() {
			mods |= mod
		}
	}
	// Windows may report AltGr, which only reaches a character, as Ctrl with Alt.
	if !k.keyboard.Mac && e.Call("getModifierState", "AltGraph").Bool() {
		mods &= rawinput.Shift
	}
	return mods
}
