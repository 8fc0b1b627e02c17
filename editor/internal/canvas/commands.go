package canvas

import (
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// Commands lists all that the canvas can do. It takes their shortcuts itself while it has the keyboard.
func (c *Canvas) Commands() command.List {
	d := c.doc
	c.Selection()
	writable, key := !d.ReadOnly(), c.only()
	some, one, frame := len(c.order) > 0, key != "", c.comment >= 0
	canHave := func(list graph.List) bool { return d.CanHaveList(key, list) == nil }
	offer := func(list graph.List) func() { return func() { c.offer(palette{place: doc.Last(key, list)}) } }
	change := func(do func() error) func() { return func() { c.edit(do) } }
	place, listed := d.PlaceOf(key)
	return command.List{
		{ID: "edit.cut", Group: command.Edit, Title: "Cut", Chord: "Ctrl+X", Separator: true, Enabled: writable && some, Run: func() { c.copy(); c.delete() }},
		{ID: "edit.copy", Group: command.Edit, Title: "Copy", Chord: "Ctrl+C", Enabled: some, Run: c.copy},
		{ID: "edit.paste", Group: command.Edit, Title: "Paste", Chord: "Ctrl+V", Enabled: writable, Run: c.paste},
		{ID: "edit.duplicate", Group: command.Edit, Title: "Duplicate", Chord: "Ctrl+D", Enabled: writable && some, Run: c.duplicate},
		{ID: "edit.delete", Group: command.Edit, Title: "Delete", Chord: "Delete", AltChord: "Backspace", Enabled: writable && (some || frame), Run: c.delete},
		{ID: "edit.selectAll", Group: command.Edit, Title: "Select all", Chord: "Ctrl+A", Separator: true, Enabled: true, Run: c.selectAll},
		{ID: "edit.find", Group: command.Edit, Title: "Find a node", Chord: "Ctrl+F", Enabled: true, Run: c.find},
		{ID: "node.add", Group: command.Node, Title: "Add a node", Chord: "Tab", Enabled: writable, Run: func() { c.offer(palette{}) }},
		{ID: "node.open", Group: command.Node, Title: "Open", Chord: "Enter", Enabled: key != c.page && c.opens(key) || subtreePath(d, key) != "", Run: func() { c.Open(key) }},
		{ID: "node.rename", Group: command.Node, Title: "Rename", Chord: "F2", Enabled: writable && (one || frame || c.hover.name != ""), Run: c.rename},
		{ID: "node.editNote", Group: command.Node, Title: "Edit note", Chord: "N", Enabled: writable && one, Run: c.editNote},
		{ID: "node.addDecorator", Group: command.Node, Title: "Add a decorator", Separator: true, Enabled: canHave(graph.Decorators), Run: offer(graph.Decorators)},
		{ID: "node.addService", Group: command.Node, Title: "Add a service", Enabled: canHave(graph.Services), Run: change(func() error { return c.addAt(doc.OpService, doc.Last(key, graph.Services)) })},
		{ID: "node.runEarlier", Group: command.Node, Title: "Run earlier", Chord: "Alt+Left", AltChord: "Alt+Up", Enabled: c.canShift(-1), Run: func() { c.shift(-1) }},
		{ID: "node.runLater", Group: command.Node, Title: "Run later", Chord: "Alt+Right", AltChord: "Alt+Down", Enabled: c.canShift(1), Run: func() { c.shift(1) }},
		{ID: "node.makeInitial", Group: command.Node, Title: "Start in this state", Enabled: writable && listed && place.List == graph.States && place.Index > 0, Run: change(func() error { d.Shift(key, -place.Index); return nil })},
		{ID: "node.makeRoot", Group: command.Node, Title: "Make it the root", Enabled: !d.IsRoot(key) && c.page == "" && d.CanBeRoot(key) == nil, Run: change(func() error { return d.SetRoot(key) })},
		{ID: "node.makeSubtree", Group: command.Node, Title: "Make a subtree file", Enabled: d.CanExtract(c.order) == nil, Run: func() { c.request(Request{Kind: MakeSubtree, Nodes: slices.Clone(c.order)}) }},
		{ID: "node.toggleBreakpoint", Group: command.Node, Title: "Toggle breakpoint", Chord: "F9", Separator: true, Enabled: some, Run: c.toggleBreakpoints},
		{ID: "node.addComment", Group: command.Node, Title: "Comment frame", Chord: "C", Enabled: writable, Run: c.addComment},
		{ID: "node.dropBroken", Group: command.Node, Title: "Drop broken references", Enabled: writable, Run: change(func() error { d.DropDangling(); return nil })},
		{ID: "canvas.frame", Group: command.View, Title: "Frame the selection", Chord: "F", Separator: true, Enabled: true, Run: c.frameSelection},
		{ID: "canvas.layOut", Group: command.View, Title: "Lay out", Chord: "Ctrl+L", Enabled: writable, Run: c.layOut},
		{ID: "canvas.zoomIn", Group: command.View, Title: "Zoom in", Chord: "Ctrl+=", Enabled: true, Run: func() { c.zoomAbout(c.rect.Center(), 2) }},
		{ID: "canvas.zoomOut", Group: command.View, Title: "Zoom out", Chord: "Ctrl+-", Enabled: true, Run: func() { c.zoomAbout(c.rect.Center(), -2) }},
		{ID: "canvas.back", Group: command.View, Title: "Back out of this page", Chord: "Escape", Enabled: c.nested(), Run: c.backOut},
	}.Deferred(c.later)
}

func (c *Canvas) shortcuts() {
	if c.u.PendingKeys() {
		c.Commands().RunShortcuts(c.u)
	}
}

// menu is the commands that apply to the selection.
func (c *Canvas) menu() (items []ui.MenuItem) {
	commands := c.Commands().Without("edit.paste", "edit.selectAll", "edit.find", "node.add", "node.dropBroken")
	commands = slices.DeleteFunc(commands, func(c command.Command) bool { return !c.Enabled })
	for _, group := range []command.Group{command.Node, command.Edit} {
		if len(items) > 0 {
			items = append(items, ui.MenuItem{})
		}
		items = append(items, commands.InGroup(group).MenuItems()...)
	}
	return items
}

func (c *Canvas) addAt(op string, at doc.Place) error {
	key, err := c.doc.AddAt(op, at)
	c.Select(key)
	return err
}

func (c *Canvas) selectAll() {
	var keys []string
	for _, b := range c.scene.boxes {
		keys = append(keys, b.main.key)
	}
	c.Select(keys...)
}

func (c *Canvas) toggleBreakpoints() {
	for _, key := range c.order {
		c.request(Request{Kind: ToggleBreakpoint, Name: key})
	}
}

func (c *Canvas) frameSelection() {
	r := c.selectionBounds()
	if r.Empty() {
		r = c.scene.everything()
	}
	c.frame(r)
}

func (c *Canvas) delete() {
	c.edit(func() error {
		c.pin()
		c.doc.DeleteComment(c.comment)
		c.doc.Delete(c.order...)
		c.Select()
		return nil
	})
}

func (c *Canvas) shown() map[string]ui.Vec2 {
	shown := map[string]ui.Vec2{}
	for _, b := range c.scene.boxes[:c.scene.movable] {
		shown[b.main.key] = b.at
	}
	return shown
}

func (c *Canvas) copy() { c.u.Copy(c.doc.Copy(c.order, c.shown())) }

func (c *Canvas) paste() {
	text, to := c.u.Paste(), doc.Spot{At: c.pointer(), Page: c.page}
	c.edit(func() error {
		c.settle(func() ([]string, error) { return c.doc.Paste(text, to) })
		return nil
	})
}

func (c *Canvas) duplicate() {
	r := c.selectionBounds()
	to := doc.Spot{At: geom.V(r.Min.X+24, r.Max.Y+16), Page: c.page}
	c.edit(func() error {
		c.settle(func() ([]string, error) { return c.doc.Duplicate(c.order, c.shown(), to) })
		return nil
	})
}

// settle brings in copies, finds a home for those that cannot stand alone, and selects them.
func (c *Canvas) settle(bring func() ([]string, error)) {
	d, spots, machine, host := c.doc, c.scene.spots(c.scene.unplaced), c.machine(), c.only()
	keys, err := bring()
	if err != nil {
		c.u.Toast(ui.Sentence(err), theme.Warning)
		return
	}
	for _, key := range keys {
		_, placed := d.Spot(key)
		homes := []doc.Place{doc.Last(machine, graph.States), doc.Last(host, graph.Decorators), doc.Last(host, graph.Services), doc.Last(host, graph.Transitions)}
		if !placed {
			homes = append(homes, doc.Last(host, graph.Active))
		}
		if !d.Loose(key) {
			continue
		}
		attached := attachToFirst(d, key, homes)
		if !attached && !placed {
			spots[key] = doc.Spot{At: c.pointer(), Page: c.page}
		}
	}
	d.Move(spots)
	c.sync()
	if copies := c.scene.those(func(b *box) bool { return slices.Contains(keys, b.main.key) }); len(copies) > 0 {
		c.scene.dropClear(copies)
		c.panToShow(extent(copies))
		c.record(copies, true)
	}
	c.Select(slices.DeleteFunc(keys, func(key string) bool {
		p := c.scene.parts[key]
		return p == nil || p != p.box.main && slices.Contains(keys, p.box.main.key)
	})...)
}

// attachToFirst puts a node in the first of some lists that accepts it, and reports whether one did.
func attachToFirst(d *doc.Doc, key string, slots []doc.Place) bool {
	for _, slot := range slots {
		if err := d.Attach(key, slot); err == nil {
			return true
		}
	}
	return false
}
