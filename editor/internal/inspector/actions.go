package inspector

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A keyPrompt waits for the user to press the key that an input action is to get.
type keyPrompt struct {
	action string      // "" while there is no prompt
	last   input.State // of the frame before
	shown  bool        // whether the prompt has been drawn, and so has had the game's input
	bound  input.Keys  // the key that answered the prompt, until it is released
}

// WantsGameInput reports whether Env.Input should have the keyboard in the next frame. The game should wait meanwhile.
func (ins *Inspector) WantsGameInput() bool {
	return ins.keyPrompt.action != "" || ins.keyPrompt.bound.Any()
}

// drawActions lists the input actions: the project's own, and then those that every project has.
func (ins *Inspector) drawActions(id ui.ID) {
	line := ins.heading("Input actions")
	actions := ins.Session.Content().Settings.Actions
	ins.drawAddAction(id.With("add"), &line, actions)
	isDefault := func(name string) bool {
		return slices.ContainsFunc(actions, func(a project.Action) bool { return a.Name == name && a.Default })
	}
	ins.section(func(head ui.Rect) {
		ins.u.Label(head, "A behavior reads these with OnAction. Click + and press a key or a gamepad's button.", theme.Small())
		for _, builtIn := range []bool{false, true} {
			var drawn []string
			for _, a := range actions {
				if isDefault(a.Name) == builtIn && !slices.Contains(drawn, a.Name) {
					drawn = append(drawn, a.Name)
					ins.drawAction(id.With("action").With(a.Name), latestAction(actions, a.Name), builtIn)
				}
			}
		}
	})
	ins.drawKeyPrompt(id.With("prompt"))
}

// latestAction is the one that counts among those of a name.
func latestAction(actions []project.Action, name string) (latest project.Action) {
	for _, a := range actions {
		if a.Name == name {
			latest = a
		}
	}
	return latest
}

func (ins *Inspector) drawAddAction(id ui.ID, line *ui.Rect, actions []project.Action) {
	u, popup := ins.u, id.With("popup")
	if ins.iconButton(id, line, draw.IconPlus, "Add an input action") {
		u.Open(popup, line.Max)
		u.Focus(id.With("name"))
	}
	box, open := u.BeginPopup(popup, 240, theme.FieldHeight+2*theme.Pad)
	if !open {
		return
	}
	defer u.Pop()
	typed := u.TextField(id.With("name"), box.Grow(-theme.Pad), "", ui.TextOptions{Placeholder: "Its name, and then Enter"})
	name := strings.TrimSpace(typed.Text)
	if !typed.Entered {
		return
	}
	u.Close()
	if name != "" && latestAction(actions, name).Name == "" {
		ins.setAction(name, source.NewList())
	}
	ins.later(func() { ins.keyPrompt = keyPrompt{action: name} })
}

func (ins *Inspector) drawAction(id ui.ID, a project.Action, builtIn bool) {
	u, line := ins.u, ins.nextLine()
	u.Label(ui.CutLeft(&line, projectLabelWidth), a.Name, theme.Body())
	icon, tip := draw.IconTrash, "Delete the action"
	if builtIn {
		icon, tip = draw.IconRevert, "Go back to the usual keys"
	}
	if a.Default {
		ui.CutRight(&line, buttonWidth)
	} else if ins.iconButton(id.With("remove"), &line, icon, tip) {
		ins.setAction(a.Name, nil)
	}
	// next takes room on the line, or else on a new one.
	next := func(width float64) ui.Rect {
		if line.W() < width {
			line = ins.nextLine()
			ui.CutLeft(&line, projectLabelWidth)
		}
		defer ui.CutLeft(&line, 4)
		return ui.CutLeft(&line, width)
	}
	for key := range a.Keys.All {
		name := key.String()
		if ins.keyChip(id.With(name), next(u.Width(name, theme.Body())+30), name) {
			ins.bind(a.Name, key, false)
		}
	}
	if u.IconButton(id.With("bind"), next(theme.FieldHeight), draw.IconPlus, "Add a key or a button") {
		ins.keyPrompt = keyPrompt{action: a.Name}
	}
}

// keyChip draws a key's name, and reports whether the cross beside it was clicked.
func (ins *Inspector) keyChip(id ui.ID, r ui.Rect, name string) bool {
	fill := theme.Control
	if strings.HasPrefix(name, "Pad") {
		fill = fill.Mix(theme.PinEntity, 0.14)
	}
	ins.u.Fill(r, theme.Radius, fill)
	removed := ins.u.IconButton(id, ui.CutRight(&r, buttonWidth), draw.IconClose, "Remove "+name)
	ui.CutLeft(&r, theme.Pad)
	ins.u.Label(r, name, theme.Body())
	return removed
}

func (ins *Inspector) drawKeyPrompt(id ui.ID) {
	u, p := ins.u, &ins.keyPrompt
	p.bound = p.bound.And(ins.Input.Down.Or(ins.Input.Tapped))
	if p.action == "" {
		return
	}
	// The key that opened the prompt may still be down, so the first frame only takes note.
	pressed := ins.Input.Pressed(p.last)
	if !p.shown {
		pressed = input.Keys{}
	}
	p.last, p.shown = ins.Input, true
	list := id.With("list")
	searching := u.IsOpen(list)
	body := func(r ui.Rect) {
		if u.Button(id.With("pick"), r, "Or pick one, such as a mouse button…") {
			u.Open(list, ui.Vec2{X: r.Min.X, Y: r.Max.Y + 2})
		}
		i := u.Palette(list, asChoices(input.Names()), ui.PaletteOptions{Placeholder: "Keys and buttons", Width: r.W()})
		if i >= 0 {
			pressed, searching = input.Of(input.Names()[i]), false
		}
	}
	canceled := u.Dialog(id, ui.Dialog{
		Title: "Press a key or a gamepad's button", Text: fmt.Sprintf("It is added to the action %q.", p.action),
		Buttons: []string{"Cancel"}, Body: body, BodyHeight: theme.RowHeight, MouseOnly: true,
	}) >= 0
	if canceled {
		*p = keyPrompt{}
	}
	if canceled || searching {
		return
	}
	for key := range pressed.All {
		ins.bind(p.action, key, true)
		*p = keyPrompt{bound: pressed}
		break // A modifier also counts as its left or right key, which comes later.
	}
}

// bind adds a key to an action or removes it. The other keys stay as they are written.
func (ins *Inspector) bind(action string, key input.Key, bound bool) {
	ins.editAction(action, func(written *source.Value) *source.Value {
		var items []*source.Value
		if written != nil {
			items = slices.Clone(written.Items)
		} else {
			for k := range latestAction(ins.Session.Content().Settings.Actions, action).Keys.All {
				items = append(items, source.NewString(k.String()))
			}
		}
		isKey := func(item *source.Value) bool { return input.Of(item.Text).Has(key) }
		if !bound {
			items = slices.DeleteFunc(items, isKey)
		} else if !slices.ContainsFunc(items, isKey) {
			items = append(items, source.NewString(key.String()))
		}
		return source.NewList(items...)
	})
}

func (ins *Inspector) setAction(name string, keys *source.Value) {
	ins.editAction(name, func(*source.Value) *source.Value { return keys })
}

// editAction changes what the settings write for an action, where nil is nothing.
func (ins *Inspector) editAction(name string, edit func(written *source.Value) *source.Value) {
	ins.tryLater(func() error {
		return ins.Files.EditSettings("Set the action "+name, false, func(settings *source.Value) *source.Value {
			return settings.WithPath([]string{"actions", name}, edit(settings.Get("actions", name)))
		})
	})
}
