package ui

import (
	"slices"
	"strconv"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// ID names a widget from one frame to the next.
type ID string

// With is the id of a part of id: "id/part".
func (id ID) With(part string) ID { return id + "/" + ID(part) }

// At is the id of the i-th part of id: "id/3".
func (id ID) At(i int) ID { return id.With(strconv.Itoa(i)) }

// Times, in ticks of a sixtieth of a second.
const (
	doubleClickTicks = 24
	tooltipTicks     = 30
	blinkTicks       = 32
	toastTicks       = 240
)

// UI holds what widgets remember between frames. It is for one goroutine.
type UI struct {
	draw.Builder
	in rawinput.Snapshot

	pointer pointer
	edit    editing
	scrub   scrub
	popup   popup
	request request
	tip     tooltip
	toasts  []toast
	scrolls map[ID]scroll
	shown   map[ID]int // the selection that each list or tab strip last brought into view

	toastRoom Rect
	readOnly  bool

	keys, laterKeys           []rawinput.KeyPress // not yet consumed in this frame, and held back for the next
	keyboardBusy              bool
	typingCode, wasTypingCode bool // a code area has the keys, in this frame and in the last
	focus                     ID
	focusSeen                 bool
	fields, lastFields        []hit // in Tab order
	dialog, lastDialog        ID

	clipboard      rawinput.Clipboard
	copied         string
	copiedOnlyHere bool
}

// New makes a UI. With a nil clipboard, copy and paste work within the program.
func New(clipboard rawinput.Clipboard) *UI {
	return &UI{clipboard: clipboard, scrolls: map[ID]scroll{}, shown: map[ID]int{}}
}

// Begin starts a frame. Call it once a tick.
func (u *UI) Begin(in rawinput.Snapshot) {
	if in.Scale <= 0 {
		in.Scale = 1
	}
	u.in = in
	u.Builder.Begin(in.Size, in.Scale)
	u.keys = append(append(u.keys[:0], u.laterKeys...), in.Keys...)
	u.laterKeys = u.laterKeys[:0]
	u.typingCode, u.wasTypingCode = false, u.typingCode
	if u.wasTypingCode {
		u.holdBackShortcuts()
	}
	u.fields, u.lastFields = u.lastFields[:0], u.fields
	u.dialog, u.lastDialog = "", u.dialog
	u.keyboardBusy = u.edit.id != "" || u.popup.id != "" || u.lastDialog != ""
	u.focusSeen, u.popup.seen, u.tip.text = false, false, ""
	u.toastRoom = u.Window()
	u.beginPointer()
}

// End finishes the frame, which is valid until the next Begin.
func (u *UI) End() *draw.Frame {
	u.drawToasts()
	u.drawTooltip()
	u.endPointer()
	if !u.popup.seen {
		u.popup.id = ""
	}
	if !u.focusSeen {
		u.focus, u.edit = "", editing{}
	}
	return u.Builder.End()
}

// Input is this frame's input, whatever has the pointer or the keyboard.
func (u *UI) Input() *rawinput.Snapshot { return &u.in }

// Mouse is the pointer in the current view.
func (u *UI) Mouse() Vec2 { return u.FromWindow(u.in.Mouse) }

// Focus gives a widget the focus, which lasts until it leaves the screen or the user presses
// elsewhere. A field starts editing with all its text selected. Focus("") drops any typed text.
func (u *UI) Focus(id ID) {
	u.focus, u.focusSeen = id, true
	if u.edit.id != id {
		u.edit = editing{}
	}
}

// Commit reports whether a field holds typed text, and makes it commit when it is next drawn.
// A click or a shortcut commits by itself. Before any other action that would lose the text, such
// as quitting, call Commit in each frame until it reports false.
func (u *UI) Commit() (pending bool) {
	u.edit.committing = u.edit.changed()
	return u.edit.committing
}

// Focused reports whether id has the focus.
func (u *UI) Focused(id ID) bool { return id != "" && u.focus == id }

// focusNext focuses the field that is step places after id in Tab order, within its layer.
func (u *UI) focusNext(id ID, step int) {
	isCurrent := func(f hit) bool { return f.id == id }
	current := slices.IndexFunc(u.lastFields, isCurrent)
	if current < 0 {
		return
	}
	// A floating text area is listed twice, and first on the layer of its neighbors.
	fields := slices.DeleteFunc(slices.Clone(u.lastFields), func(f hit) bool { return f.layer != u.lastFields[current].layer })
	fields = slices.Compact(fields)
	u.Focus(fields[(slices.IndexFunc(fields, isCurrent)+step+len(fields))%len(fields)].id)
}

func pointRect(p Vec2) Rect { return geom.Rect{Min: p, Max: p} }
