// Package ui is the editor's immediate-mode widgets. It needs no display: a [rawinput.Snapshot] goes
// in and a [draw.Frame] comes out, which package screen paints and package uitest inspects.
//
//	u.Begin(input)
//	r := u.Window()
//	bar := ui.CutTop(&r, theme.BarHeight)
//	if u.Button("save", ui.CutRight(&bar, 80), "Save") || u.Shortcut("Ctrl+S") {
//		save()
//	}
//	e := u.Number("speed", ui.CutTop(&r, theme.FieldHeight), speed, ui.NumberOptions{})
//	if e.Changed {
//		speed = e.Value // e.Done closes the undo step
//	}
//	frame := u.End()
//
// # Layout
//
// Every widget takes a rectangle. [CutLeft] and the like split one rectangle into several. A UI
// embeds a [draw.Builder], whose views, clips and layers apply to hit areas as well as to drawing.
//
// # Values and ids
//
// The caller owns every value: a widget takes the current one and reports what the user did. Each
// widget has an [ID] that is unique in the frame and the same in the next. Put the edited thing's
// identity in it ("inspector/guard/speed"), so that half-typed text never lands on another thing.
//
// # The pointer
//
// [UI.Interact] makes a rectangle a widget, and [UI.Area] makes one a container that scrolls or
// pans. Only the topmost under the pointer responds: the highest layer, then the latest declared,
// going by the previous frame's rectangles. So declare a node before its pins and fields. A press
// captures the pointer until the release. Custom widgets need only these and the drawing methods.
//
// # The keyboard
//
// A focused field, an open popup or a dialog has the keyboard, and [UI.Shortcut] and [UI.KeyDown]
// report nothing meanwhile. A field commits one frame before the click or the shortcut (Ctrl+S, F2)
// that ends it is delivered, so the order of calls never loses typed text.
// A [UI.CodeArea] takes only the keys that edit text, and keeps its focus through other shortcuts.
//
// # Popups
//
// One popup is open at a time. [UI.Picker] and [UI.MenuBar] open their own. For [UI.Menu] and
// [UI.Palette], call [UI.Open] once and the widget every frame, behind [UI.IsOpen] if its items cost
// anything to build. A [UI.Dialog] shows for as long as it is called.
package ui
