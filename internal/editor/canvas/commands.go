package canvas

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
)

// A Command is something that the canvas can do, for a menu or a list of shortcuts.
type Command struct {
	Group   string // "Edit", "Node" or "View"
	Title   string
	Chord   string // may be ""
	Enabled bool
	Run     func() // takes effect in the canvas's next Draw
}

// Commands lists all that the canvas can do. It takes their shortcuts itself while it has the keyboard.
func (c *Canvas) Commands() []Command {
	d := c.doc
	c.Selection()
	writable, key := !d.ReadOnly(), c.only()
	some, one, frame := len(c.order) > 0, key != "", c.comment >= 0
	accepts := func(list graph.List, op string) bool {
		return d.Accepts(doc.Last(key, list), d.Catalog().Op(op)) == nil
	}
	offer := func(list graph.List) func() { return func() { c.offer(palette{place: doc.Last(key, list)}) } }
	change := func(do func() error) func() { return func() { c.edit(do) } }
	place, listed := d.PlaceOf(key)
	all := []Command{
		{"Edit", "Undo", "Ctrl+Z", d.CanUndo(), func() { c.carryOut(d.Undo()) }},
		{"Edit", "Redo", "Ctrl+Shift+Z", d.CanRedo(), func() { c.carryOut(d.Redo()) }},
		{"Edit", "Cut", "Ctrl+X", writable && some, func() { c.copy(); c.delete() }},
		{"Edit", "Copy", "Ctrl+C", some, c.copy},
		{"Edit", "Paste", "Ctrl+V", writable, c.paste},
		{"Edit", "Duplicate", "Ctrl+D", writable && some, c.duplicate},
		{"Edit", "Delete", "Delete", writable && (some || frame), c.delete},
		{"Edit", "Select all", "Ctrl+A", true, c.selectAll},
		{"Edit", "Find a node", "Ctrl+F", true, c.find},
		{"Node", "Add a node", "Tab", writable, func() { c.offer(palette{}) }},
		{"Node", "Open", "Enter", key != c.page && c.opens(key) || subtreePath(d, key) != "", func() { c.Open(key) }},
		{"Node", "Rename", "F2", writable && (one || frame || c.hover.name != ""), c.rename},
		{"Node", "Edit note", "N", writable && one, c.editNote},
		{"Node", "Add a decorator", "", accepts(graph.Decorators, "Condition"), offer(graph.Decorators)},
		{"Node", "Add a service", "", accepts(graph.Services, "Service"), change(func() error { return c.addAt("Service", doc.Last(key, graph.Services)) })},
		{"Node", "Run earlier", "Alt+Left", c.canShift(-1), func() { c.shift(-1) }},
		{"Node", "Run later", "Alt+Right", c.canShift(1), func() { c.shift(1) }},
		{"Node", "Start in this state", "", writable && listed && place.List == graph.States && place.Index > 0, change(func() error { d.Shift(key, -place.Index); return nil })},
		{"Node", "Make it the root", "", !d.IsRoot(key) && c.page == "" && d.CanBeRoot(key) == nil, change(func() error { return d.SetRoot(key) })},
		{"Node", "Make a subtree file", "", d.CanExtract(c.order) == nil, func() { c.request(Request{Kind: MakeSubtree, Nodes: slices.Clone(c.order)}) }},
		{"Node", "Toggle breakpoint", "F9", some, c.toggleBreakpoints},
		{"Node", "Comment frame", "C", writable, c.addComment},
		{"Node", "Drop broken references", "", writable, change(func() error { d.DropDangling(); return nil })},
		{"View", "Frame the selection", "F", true, c.frameSelection},
		{"View", "Lay out", "Ctrl+L", writable, c.layOut},
		{"View", "Zoom in", "Ctrl+=", true, func() { c.zoomAbout(c.rect.Center(), 2) }},
		{"View", "Zoom out", "Ctrl+-", true, func() { c.zoomAbout(c.rect.Center(), -2) }},
		{"View", "Back out of this page", "Escape", c.nested(), c.backOut},
	}
	for i, command := range all {
		all[i].Run = func() {
			if command.Enabled {
				c.later(command.Run)
			}
		}
	}
	return all
}

func (c *Canvas) shortcuts() {
	if !c.u.PendingKeys() {
		return
	}
	also := map[string]string{"Ctrl+Shift+Z": "Ctrl+Y", "Delete": "Backspace", "Alt+Left": "Alt+Up", "Alt+Right": "Alt+Down"}
	for _, command := range c.Commands() {
		pressed := c.u.Shortcut
		if command.Title == "Undo" || command.Title == "Redo" {
			pressed = c.u.Repeating
		}
		for _, chord := range []string{command.Chord, also[command.Chord]} {
			if chord != "" && command.Enabled && pressed(chord) {
				command.Run()
			}
		}
	}
}

// menu is the commands that apply to the selection.
func (c *Canvas) menu() (items []ui.MenuItem) {
	general := []string{"Undo", "Redo", "Paste", "Select all", "Find a node", "Add a node", "Drop broken references"}
	commands := c.Commands()
	for _, group := range []string{"Node", "Edit"} {
		if len(items) > 0 {
			items = append(items, ui.MenuItem{})
		}
		for _, command := range commands {
			if command.Group == group && command.Enabled && !slices.Contains(general, command.Title) {
				items = append(items, ui.MenuItem{Label: command.Title, Chord: command.Chord, Do: command.Run})
			}
		}
	}
	return items
}

func (c *Canvas) carryOut(e doc.Effects) {
	if len(e.Changes)+len(e.Renames.Nodes)+len(e.Renames.Vars) > 0 {
		c.request(Request{Kind: ApplyEffects, Effects: e})
	}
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
	r := c.scene.bounds(c.selected)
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
	r := c.scene.bounds(c.selected)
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
		c.u.Toast(ui.Sentence(err), ui.Warning)
		return
	}
	for _, key := range keys {
		_, placed := d.Spot(key)
		homes := []doc.Place{doc.Last(machine, graph.States), doc.Last(host, graph.Decorators), doc.Last(host, graph.Services), doc.Last(host, graph.Transitions)}
		if !placed {
			homes = append(homes, doc.Last(host, graph.Active))
		}
		if !d.Loose(key) || slices.ContainsFunc(homes, func(home doc.Place) bool { return d.Attach(key, home) == nil }) {
			continue
		}
		if !placed {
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
