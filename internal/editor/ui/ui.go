package ui

import (
	"slices"
	"strconv"

	"pinwheel/internal/geom"
)

// ID names a widget from one frame to the next.
type ID string

// With is the id of a part of id: "id/part".
func (id ID) With(part string) ID { return id + "/" + ID(part) }

// At is the id of the i-th part of id: "id/3".
func (id ID) At(i int) ID { return id.With(strconv.Itoa(i)) }

// Layer orders drawing and hit areas before the order of calls does.
type Layer int

const (
	LayerBase    Layer = iota
	LayerOverlay       // floats over the panels
	LayerDialog
	LayerPopup
	LayerTip // tooltips, toasts and whatever is being dragged
	layerCount
)

// UI holds what widgets remember between frames. It is for one goroutine.
type UI struct {
	in     Input
	fonts  *Fonts
	frame  Frame
	layers [layerCount][]Cmd
	scope  scope
	scopes []scope

	pointer pointer
	edit    editing
	scrub   scrub
	popup   popup
	tip     tooltip
	toasts  []toast
	scrolls map[ID]scroll
	shown   map[ID]int // the selection that each list or tab strip last brought into view

	toastRoom Rect

	keys, laterKeys    []KeyPress
	keyboardBusy       bool
	focus              ID
	focusSeen          bool
	fields, lastFields []hit // in Tab order
	dialog, lastDialog ID

	clipboard      Clipboard
	copied         string
	copiedOnlyHere bool
}

// scope is where drawing goes: window = local*zoom + origin.
type scope struct {
	origin Vec2
	zoom   float64
	clip   Rect // in the window
	layer  Layer
}

// New makes a UI. With a nil clipboard, copy and paste work within the program.
func New(clipboard Clipboard) *UI {
	return &UI{clipboard: clipboard, fonts: NewFonts(), scrolls: map[ID]scroll{}, shown: map[ID]int{}}
}

// Begin starts a frame. Call it once a tick.
func (u *UI) Begin(in Input) {
	if in.Scale <= 0 {
		in.Scale = 1
	}
	u.in = in
	u.frame = Frame{Size: in.Size, Scale: in.Scale, Cmds: u.frame.Cmds[:0], points: u.frame.points[:0]}
	for i := range u.layers {
		u.layers[i] = u.layers[i][:0]
	}
	u.scope, u.scopes = scope{zoom: 1, clip: u.Window()}, u.scopes[:0]
	u.keys = append(append(u.keys[:0], u.laterKeys...), in.Keys...)
	u.laterKeys = u.laterKeys[:0]
	u.fields, u.lastFields = u.lastFields[:0], u.fields
	u.dialog, u.lastDialog = "", u.dialog
	u.keyboardBusy = u.edit.id != "" || u.popup.id != "" || u.lastDialog != ""
	u.focusSeen, u.popup.seen, u.tip.text = false, false, ""
	u.toastRoom = u.Window()
	u.beginPointer()
}

// End finishes the frame, which is valid until the next Begin.
func (u *UI) End() *Frame {
	u.drawToasts()
	u.drawTooltip()
	u.endPointer()
	if !u.popup.seen {
		u.popup.id = ""
	}
	if !u.focusSeen {
		u.focus, u.edit = "", editing{}
	}
	for _, layer := range u.layers {
		u.frame.Cmds = append(u.frame.Cmds, layer...)
	}
	u.frame.hits = u.pointer.hits
	return &u.frame
}

// Input is this frame's input, whatever has the pointer or the keyboard.
func (u *UI) Input() *Input { return &u.in }

// Window is the whole window.
func (u *UI) Window() Rect { return Rect{Max: u.in.Size} }

// PushClip limits drawing and hit areas to r.
func (u *UI) PushClip(r Rect) {
	u.scopes = append(u.scopes, u.scope)
	u.scope.clip = u.scope.clip.Intersect(u.RectToWindow(r))
}

// PushView puts the point (0, 0) at origin, and magnifies by zoom.
func (u *UI) PushView(origin Vec2, zoom float64) {
	u.scopes = append(u.scopes, u.scope)
	u.scope.origin = u.ToWindow(origin)
	u.scope.zoom *= zoom
}

// PushLayer moves to a layer, in window coordinates and with no clip.
func (u *UI) PushLayer(layer Layer) {
	u.scopes = append(u.scopes, u.scope)
	u.scope = scope{zoom: 1, clip: u.Window(), layer: layer}
}

// Pop undoes the last PushClip, PushView or PushLayer.
func (u *UI) Pop() {
	last := len(u.scopes) - 1
	u.scope, u.scopes = u.scopes[last], u.scopes[:last]
}

// ToWindow takes a point from the current view to the window.
func (u *UI) ToWindow(p Vec2) Vec2 { return p.Scale(u.scope.zoom).Add(u.scope.origin) }

// FromWindow takes a point from the window to the current view.
func (u *UI) FromWindow(p Vec2) Vec2 { return p.Sub(u.scope.origin).Scale(1 / u.scope.zoom) }

// RectToWindow takes a rectangle from the current view to the window.
func (u *UI) RectToWindow(r Rect) Rect { return Rect{Min: u.ToWindow(r.Min), Max: u.ToWindow(r.Max)} }

// Clip is the part of the current view that shows.
func (u *UI) Clip() Rect {
	return Rect{Min: u.FromWindow(u.scope.clip.Min), Max: u.FromWindow(u.scope.clip.Max)}
}

// Visible reports whether any of r shows.
func (u *UI) Visible(r Rect) bool {
	return !u.scope.clip.Empty() && u.RectToWindow(r).Overlaps(u.scope.clip)
}

// Mouse is the pointer in the current view.
func (u *UI) Mouse() Vec2 { return u.FromWindow(u.in.Mouse) }

// SetCursor shapes the pointer for this frame.
func (u *UI) SetCursor(c Cursor) { u.frame.Cursor = c }

// Focus gives a widget the focus, which lasts until it leaves the screen or the user presses
// elsewhere. A field starts editing with all its text selected. Focus("") drops any typed text.
func (u *UI) Focus(id ID) {
	u.focus, u.focusSeen = id, true
	if u.edit.id != id {
		u.edit = editing{}
	}
}

// Commit reports whether a field holds typed text, and makes it commit when it is next drawn.
// Wait for false before doing what the user did not ask for by a click or a key, such as quitting.
func (u *UI) Commit() (pending bool) {
	u.edit.leaving = u.edit.changed()
	return u.edit.leaving
}

// Focused reports whether id has the focus.
func (u *UI) Focused(id ID) bool { return id != "" && u.focus == id }

// focusNext moves step fields on from id, within its layer.
func (u *UI) focusNext(id ID, step int) {
	fields := slices.DeleteFunc(slices.Clone(u.lastFields), func(f hit) bool { return f.layer != u.scope.layer })
	if i := slices.IndexFunc(fields, func(f hit) bool { return f.id == id }); i >= 0 {
		u.Focus(fields[(i+step+len(fields))%len(fields)].id)
	}
}

func pointRect(p Vec2) Rect { return geom.Rect{Min: p, Max: p} }
