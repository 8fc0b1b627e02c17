package browsertest

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// Move moves the pointer.
func (p *Page) Move(to geom.Vec2) {
	p.t.Helper()
	p.mouse = to
	p.sendMouse(chromedp.MouseMoved, "none")
}

// Down presses a button.
func (p *Page) Down(b rawinput.Button) {
	p.t.Helper()
	p.sendMouse(chromedp.MousePressed, buttonName(b))
}

// Up releases a button.
func (p *Page) Up(b rawinput.Button) {
	p.t.Helper()
	p.sendMouse(chromedp.MouseReleased, buttonName(b))
}

func buttonName(b rawinput.Button) string { return [...]string{"left", "right", "middle"}[b] }

func (p *Page) sendMouse(kind input.DispatchMouseEventType, button string) {
	p.t.Helper()
	Run(p, chromedp.MouseEvent(kind, p.mouse.X, p.mouse.Y,
		chromedp.Button(button), chromedp.ClickCount(1), chromedp.ButtonModifiers(kb.Modifier(p.modifiers))))
	p.Step(2)
}

// Hold puts down a key, a modifier or a chord until Release. Keys have the names of package rawinput, and Cmd is "Meta".
func (p *Page) Hold(chord string) {
	p.t.Helper()
	for name := range strings.SplitSeq(chord, "+") {
		p.modifiers |= modifierNamed(name)
		p.sendKey(kb.KeyDown, name)
	}
}

// Release lets go of what Hold put down.
func (p *Page) Release(chord string) {
	p.t.Helper()
	for _, name := range slices.Backward(strings.Split(chord, "+")) {
		p.modifiers &^= modifierNamed(name)
		p.sendKey(kb.KeyUp, name)
	}
}

// Key presses chords such as "Ctrl+Z", one after another.
func (p *Page) Key(chords ...string) {
	p.t.Helper()
	for _, chord := range chords {
		p.Step(1)
		p.Hold(chord)
		p.Release(chord)
		p.Step(4)
	}
}

// Type presses the key of each character, as fast as the browser takes them.
func (p *Page) Type(text string) {
	p.t.Helper()
	for _, r := range text {
		key, ok := kb.Keys[r]
		if !ok {
			Call(p, input.InsertText, input.InsertTextParams{Text: string(r)})
			continue
		}
		var shift int64
		if key.Shift {
			shift = int64(kb.ModifierShift)
		}
		p.dispatchKey(kb.KeyDown, key, shift)
		p.dispatchKey(kb.KeyUp, key, shift)
	}
	p.Step(4)
}

func modifierNamed(name string) int64 {
	return int64(map[string]kb.Modifier{"Ctrl": kb.ModifierCtrl, "Shift": kb.ModifierShift, "Alt": kb.ModifierAlt, "Meta": kb.ModifierMeta}[name])
}

func (p *Page) sendKey(kind input.DispatchKeyEventType, name string) {
	p.t.Helper()
	if len(name) == 1 {
		p.dispatchKey(kind, kb.Keys[rune(strings.ToLower(name)[0])], p.modifiers)
		return
	}
	codes := []string{name, "Arrow" + name, strings.Replace(name, "Ctrl", "Control", 1) + "Left"}
	for _, key := range kb.Keys {
		if slices.Contains(codes, key.Code) {
			p.dispatchKey(kind, key, p.modifiers)
			return
		}
	}
	p.t.Fatalf("there is no key %q", name)
}

func (p *Page) dispatchKey(kind input.DispatchKeyEventType, key *kb.Key, modifiers int64) {
	p.t.Helper()
	event := input.DispatchKeyEventParams{Type: kind, Modifiers: modifiers, Code: key.Code, Key: key.Key, WindowsVirtualKeyCode: key.Windows}
	if kind == kb.KeyDown && key.Print && modifiers&^int64(kb.ModifierShift) == 0 {
		event.Text = key.Text
	}
	Call(p, input.DispatchKeyEvent, event)
}

// Touch sets where fingers are on the screen. Each keeps its place in the list until it is lifted, and no arguments lift them all.
func (p *Page) Touch(fingers ...geom.Vec2) {
	p.t.Helper()
	event := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.Type = input.DispatchTouchEventTypeTouchStart
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	Call(p, input.DispatchTouchEvent, event)
}
