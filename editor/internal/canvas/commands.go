package canvas

import (
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
)

// Commands lists the canvas's commands. Draw runs their shortcuts while the canvas has the keyboard
// focus.
func (c *Canvas) Commands() command.List {
	d := c.doc
	c.Selection()
	writable, key := !d.ReadOnly(), c.singleSelected()
	hasSelection, one, hasComment := len(c.selectedKeys) > 0, key != "", c.selectedComment >= 0
	canHave := func(list graph.List) bool { return d.CanHaveList(key, list) == nil }
	openPalette := func(list graph.List) func() { return func() { c.openPalette(palette{slot: doc.LastSlot(key, list)}) } }
	change := func(do func() error) func() { return func() { c.edit(do) } }
	slot, listed := d.SlotOf(key)
	return command.List{
		{ID: "edit.cut", Group: command.Edit, Title: "Cut", Chord: "Ctrl+X", Separator: true, Enabled: writable && (hasSelection || hasComment), Run: c.cut},
		{ID: "edit.copy", Group: command.Edit, Title: "Copy", Chord: "Ctrl+C", Passive: true, Enabled: hasSelection || hasComment, Run: c.copy},
		{ID: "edit.paste", Group: command.Edit, Title: "Paste", Chord: "Ctrl+V", Enabled: writable, Run: c.paste},
		{ID: "edit.duplicate", Group: command.Edit, Title: "Duplicate", Chord: "Ctrl+D", Enabled: writable && (hasSelection || hasComment), Run: c.duplicate},
		{ID: "edit.delete", Group: command.Edit, Title: "Delete", Chord: "Delete", AltChord: "Backspace", Enabled: writable && (hasSelection || hasComment), Run: c.delete},
		{ID: "edit.selectAll", Group: command.Edit, Title: "Select all", Chord: "Ctrl+A", Separator: true, Passive: true, Enabled: true, Run: c.selectAll},
		{ID: "edit.find", Group: command.Edit, Title: "Find a node", Chord: "Ctrl+F", Passive: true, Enabled: true, Run: c.openSearch},
		{ID: "node.add", Group: command.Node, Title: "Add a node", Chord: "Tab", Enabled: writable, Run: func() { c.openPalette(palette{}) }},
		{ID: "node.open", Group: command.Node, Title: "Open", Chord: "Enter", Passive: true, Enabled: key != c.page && c.isPage(key) || subtreePath(d, key) != "", Run: func() { c.Open(key) }},
		{ID: "node.rename", Group: command.Node, Title: "Rename", Chord: "F2", Enabled: writable && (one || hasComment || c.hover.varName != ""), Run: c.rename},
		{ID: "node.editNote", Group: command.Node, Title: "Edit note", Chord: "N", Enabled: writable && one, Run: c.editNote},
		{ID: "node.addDecorator", Group: command.Node, Title: "Add a decorator", Separator: true, Enabled: canHave(graph.Decorators), Run: openPalette(graph.Decorators)},
		{ID: "node.addService", Group: command.Node, Title: "Add a service", Enabled: canHave(graph.Services), Run: change(func() error { return c.addToList(doc.OpService, doc.LastSlot(key, graph.Services)) })},
		{ID: "node.runEarlier", Group: command.Node, Title: "Run earlier", Chord: "Alt+Left", AltChord: "Alt+Up", Enabled: c.canShift(-1), Run: func() { c.shiftSelected(-1) }},
		{ID: "node.runLater", Group: command.Node, Title: "Run later", Chord: "Alt+Right", AltChord: "Alt+Down", Enabled: c.canShift(1), Run: func() { c.shiftSelected(1) }},
		{ID: "node.makeInitial", Group: command.Node, Title: "Start in this state", Enabled: writable && listed && slot.List == graph.States && slot.Index > 0, Run: change(func() error { d.Shift(key, -slot.Index); return nil })},
		{ID: "node.makeRoot", Group: command.Node, Title: "Make it the root", Enabled: !d.IsRoot(key) && c.page == "" && d.CanBeRoot(key) == nil, Run: change(func() error { return d.SetRoot(key) })},
		{ID: "node.toFormula", Group: command.Node, Title: "Turn into a formula", Chord: "Ctrl+M", Separator: true, Enabled: writable && c.selectionHasDataNode(), Run: c.toFormula},
		{ID: "node.toNodes", Group: command.Node, Title: "Turn formula into nodes", Chord: "Ctrl+Shift+M", Enabled: writable && c.selectionHasFormula(), Run: c.toNodes},
		{ID: "node.makeSubtree", Group: command.Node, Title: "Collapse into a file", Chord: "Ctrl+G", Enabled: writable && c.selectionHasControlNode(), Run: c.collapse},
		{ID: "node.toggleBreakpoint", Group: command.Node, Title: "Toggle breakpoint", Chord: "F9", Separator: true, Enabled: hasSelection, Run: c.toggleBreakpoints},
		{ID: "node.addComment", Group: command.Node, Title: "Comment frame", Chord: "C", Enabled: writable, Run: c.addComment},
		{ID: "node.dropBroken", Group: command.Node, Title: "Drop broken references", Enabled: writable, Run: change(func() error { d.DropDangling(); return nil })},
		{ID: "canvas.frame", Group: command.View, Title: "Frame the selection", Chord: "F", Separator: true, Enabled: true, Run: c.frameSelection},
		{ID: "canvas.layOut", Group: command.View, Title: "Lay out", Chord: "Ctrl+L", Enabled: writable, Run: c.layOut},
		{ID: "canvas.zoomIn", Group: command.View, Title: "Zoom in", Chord: "Ctrl+=", Enabled: true, Run: func() { c.zoomAbout(c.rect.Center(), 2) }},
		{ID: "canvas.zoomOut", Group: command.View, Title: "Zoom out", Chord: "Ctrl+-", Enabled: true, Run: func() { c.zoomAbout(c.rect.Center(), -2) }},
		{ID: "canvas.back", Group: command.View, Title: "Back out of this page", Chord: "Escape", Enabled: c.isNested(), Run: c.goToParent},
	}.Deferred(c.later)
}

func (c *Canvas) runShortcuts() {
	if c.u.PendingKeys() {
		c.Commands().RunShortcuts(c.u)
	}
}

// contextMenu lists the enabled commands that apply to the selection.
func (c *Canvas) contextMenu() (items []ui.MenuItem) {
	commands := c.Commands().Without("edit.paste", "edit.selectAll", "edit.find", "node.add", "node.dropBroken")
	commands = slices.DeleteFunc(commands, func(c command.Command) bool { return !c.Enabled })
	for _, group := range []command.Group{command.Node, command.Edit} {
		if len(items) > 0 {
			items = append(items, ui.MenuItem{})
		}
		items = append(items, commands.InGroup(group).MenuItems()...)
	}
	if c.env.MenuItems != nil && len(c.env.MenuItems()) > 0 {
		items = slices.Concat(items, []ui.MenuItem{{}}, c.env.MenuItems())
	}
	return items
}

func (c *Canvas) addToList(op string, at doc.ListSlot) error {
	key, err := c.doc.AddAt(op, at)
	c.Select(key)
	return err
}

func (c *Canvas) toggleBreakpoints() {
	for _, key := range c.selectedKeys {
		c.request(Request{Kind: ToggleBreakpoint, Name: key})
	}
}

func (c *Canvas) frameSelection() {
	r := c.selectionBounds()
	if r.Empty() {
		r = c.diagram.pageBounds()
	}
	c.zoomToFit(r)
}

func (c *Canvas) delete() {
	c.edit(func() error {
		c.savePagePositions()
		c.doc.DeleteComment(c.selectedComment)
		c.doc.Delete(c.selectedKeys...)
		c.Select()
		return nil
	})
}
