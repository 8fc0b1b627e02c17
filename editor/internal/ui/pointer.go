package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// dragThreshold is how far the pointer must move, in window units, for a press to become a drag.
const dragThreshold = 4

// Response is what the pointer did to a widget in this frame, with the left button unless it says otherwise.
type Response struct {
	Hovered       bool // topmost under the pointer, and no other widget has captured it
	Pressed       bool
	Held          bool // from the press up to the release, wherever the pointer goes
	Released      bool
	Clicked       bool // released without a drag
	DoubleClicked bool // comes with the second press
	RightClicked  bool // released without a drag
	DragStarted   bool
	Dragging      bool // from DragStarted through DragEnded
	DragEnded     bool
	Start         Vec2 // of the press, in the current view
	Delta         Vec2 // of a drag in this frame, in the current view; the deltas add up to Mouse minus Start

	// For an Area only. These are set even when the pointer is over a widget inside it.
	Inside bool // the pointer is within, and no popup or inner Area is in the way
	Wheel  Vec2
	Pan    Vec2 // of a middle or right drag in this frame, in the current view
}

// A hit is the area in which a widget responds to the pointer.
type hit struct {
	id    ID
	rect  Rect // in the window, clipped
	layer draw.Layer
	area  bool
}

type pointer struct {
	hits      []hit
	hot, area hit // the topmost widget and the topmost Area under the pointer
	press
	pressed, released, dragStarted bool
	delta                          Vec2

	clicks    int // 2 for a double click, and so on
	clickTick int
	delayed   *rawinput.Snapshot // a press held back while a field commits
	payload   *Payload
}

// press is the capture that lasts from a button going down until it comes up.
type press struct {
	down, dragging bool
	button         rawinput.Button
	owner, panArea ID
	start, last    Vec2
}

func (u *UI) beginPointer() {
	p, in := &u.pointer, &u.in
	if delayed := p.delayed; delayed != nil {
		in.Mouse, in.Mods, p.delayed = delayed.Mouse, delayed.Mods, nil
		for b, state := range delayed.Buttons {
			in.Buttons[b].Pressed = in.Buttons[b].Pressed || state.Pressed
		}
	}
	p.hot, p.area = hit{}, hit{}
	for _, h := range p.hits {
		if h.layer >= p.hot.layer && h.rect.Contains(in.Mouse) {
			p.hot = h
			if h.area {
				p.area = h
			}
		}
	}
	if p.area.layer != p.hot.layer {
		p.area = hit{}
	}
	p.hits = p.hits[:0]
	p.pressed, p.released, p.dragStarted, p.delta = false, false, false, Vec2{}
	for b, state := range in.Buttons {
		if state.Pressed && !p.down && p.delayed == nil {
			u.startPress(rawinput.Button(b))
		}
	}
	// A field that scrolls out of view is no longer drawn and so cannot commit. It commits first.
	if in.Wheel != (Vec2{}) && p.hot.id != u.focus && p.hot.layer != draw.LayerPopup && u.Commit() {
		in.Wheel = Vec2{}
	}
	if !p.down {
		return
	}
	if !p.dragging && in.Mouse.Sub(p.start).Len() > dragThreshold {
		p.dragging, p.dragStarted, p.clicks = true, true, 0
	}
	if p.dragging {
		p.delta, p.last = in.Mouse.Sub(p.last), in.Mouse
	}
	p.released = !in.Buttons[p.button].Down
}

func (u *UI) startPress(button rawinput.Button) {
	p, in := &u.pointer, &u.in
	if p.hot.id != u.focus && p.hot.layer != draw.LayerPopup {
		if u.Commit() {
			delayed := *in
			p.delayed = &delayed
			in.Buttons[button].Pressed = false
			return
		}
		u.Focus("")
	}
	if button != p.button || p.hot.id != p.owner || in.Tick-p.clickTick > doubleClickTicks || in.Mouse.Sub(p.start).Len() > dragThreshold {
		p.clicks = 0
	}
	p.clicks++
	p.clickTick, p.pressed = in.Tick, true
	p.press = press{down: true, button: button, owner: p.hot.id, panArea: p.area.id, start: in.Mouse, last: in.Mouse}
}

func (u *UI) endPointer() {
	p := &u.pointer
	if p.payload != nil && u.consume("Escape", false) {
		p.payload = nil
	}
	if p.released {
		p.down, p.dragging, p.payload = false, false, nil
	}
	if p.payload != nil {
		u.drawBubble(pointRect(u.in.Mouse.Add(geom.V(12, 12))), p.payload.Label, theme.Selected)
	}
}

// Interact makes r a widget. It also hides whatever is under r from the pointer.
func (u *UI) Interact(id ID, r Rect) Response { return u.interact(id, r, false) }

// Area is [UI.Interact] for the background of a container, declared before its contents.
func (u *UI) Area(id ID, r Rect) Response {
	res, p := u.interact(id, r, true), &u.pointer
	res.Inside = p.area.id == id
	if res.Inside {
		res.Wheel = u.in.Wheel
	}
	if p.down && p.button != rawinput.MouseLeft && p.panArea == id {
		res.Pan = p.delta.Scale(1 / u.Zoom())
	}
	return res
}

func (u *UI) interact(id ID, r Rect, area bool) Response {
	p := &u.pointer
	if shown := u.Clipped(r); !shown.Empty() {
		p.hits = append(p.hits, hit{id, shown, u.Layer(), area})
		u.AddWidget(string(id), shown)
	}
	u.focusSeen = u.focusSeen || u.focus == id
	owns := p.down && p.owner == id
	res := Response{Hovered: p.hot.id == id && (owns || !p.down)}
	if !owns {
		return res
	}
	res.Start = u.FromWindow(p.start)
	switch p.button {
	case rawinput.MouseRight:
		res.RightClicked = p.released && !p.dragging
	case rawinput.MouseLeft:
		res.Pressed, res.Held, res.Released = p.pressed, !p.released, p.released
		res.Clicked = p.released && !p.dragging
		res.DoubleClicked = p.pressed && p.clicks == 2
		res.DragStarted, res.Dragging, res.DragEnded = p.dragStarted, p.dragging, p.dragging && p.released
		res.Delta = p.delta.Scale(1 / u.Zoom())
	}
	return res
}

// Hot is the topmost widget under the pointer, even while another has captured the pointer.
func (u *UI) Hot() ID { return u.pointer.hot.id }

// PressedIn reports whether any button went down in r in this frame, on the current layer,
// whichever widget took the press. It tells which panel was clicked last.
func (u *UI) PressedIn(r Rect) bool { return u.pointer.pressed && u.PointerOver(r) }

// PointerOver reports whether the pointer is on a rectangle of the current view and layer.
func (u *UI) PointerOver(r Rect) bool {
	return u.pointer.hot.layer <= u.Layer() && u.Clipped(r).Contains(u.in.Mouse)
}

// Payload is something dragged from one widget to another.
type Payload struct {
	Kind  string // what drop targets ask for, such as "prefab"
	Value string
	Label string // follows the pointer
}

// DragSource carries a payload when the widget that gave res is dragged.
func (u *UI) DragSource(res Response, payload Payload) {
	if res.DragStarted {
		carried := payload
		u.pointer.payload = &carried
	}
}

// DropTarget reports whether a payload of this kind is over r, and whether it was dropped there.
// The first target to ask gets the drop.
func (u *UI) DropTarget(r Rect, kind string) (payload Payload, over, dropped bool) {
	p := &u.pointer
	if p.payload == nil || p.payload.Kind != kind || !u.PointerOver(r) {
		return Payload{}, false, false
	}
	payload = *p.payload
	if p.released {
		p.payload = nil
	}
	return payload, true, p.released
}
