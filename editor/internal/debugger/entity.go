package debugger

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

func (d *Debugger) do(kind session.ActionKind, e vm.Entity) {
	d.s.Do(session.Action{Kind: kind, Entity: e})
}

func (d *Debugger) pauseOrResume() {
	kind := session.PauseEntity
	if view, ok := d.view(); ok && view.Paused() {
		kind = session.ResumeEntity
	}
	d.do(kind, d.s.Selected())
	d.stop = stop{}
}

// stepEntity runs one frame of the selected entity, and leaves it paused.
func (d *Debugger) stepEntity() {
	if view, ok := d.view(); ok && !view.Paused() {
		d.do(session.PauseEntity, d.s.Selected())
	}
	d.do(session.StepEntity, d.s.Selected())
	d.stop = stop{}
	if !d.host.Playing() {
		d.host.Step()
	}
}

func (d *Debugger) resumeAll() {
	w := d.s.World()
	for _, e := range w.Entities() {
		if view, ok := w.Behaviors().View(e); ok && view.Paused() {
			d.do(session.ResumeEntity, e)
		}
	}
	d.stop = stop{}
	d.host.SetPlaying(true)
}

func (d *Debugger) drawEntity(u *ui.UI, r ui.Rect) {
	head := ui.CutTop(&r, theme.FieldHeight)
	view, behaves := d.view()
	if !behaves {
		u.Label(head, "ENTITY", theme.Heading())
		explain(u, r, "Select an entity that has a behavior to pause it, and step it while the level goes on.")
		return
	}
	if button(u, "step", &head, ui.ButtonOptions{Icon: draw.IconStep, Label: "Step", Tip: "Run this entity for one frame (F8)"}) {
		defer d.stepEntity()
	}
	pause := ui.ButtonOptions{Icon: draw.IconPause, Label: "Pause", Tip: "Pause this entity's behavior. Physics still moves it (F7)"}
	if view.Paused() {
		pause = ui.ButtonOptions{Icon: draw.IconPlay, Label: "Resume", Tip: "Let this entity run again (F7)", Primary: true}
	}
	if button(u, "pause", &head, pause) {
		defer d.pauseOrResume()
	}
	ui.CutLeft(&head, theme.Pad+u.Label(head, d.s.World().Name(d.s.Selected()), theme.Title()))
	switch {
	case d.stop.entity == d.s.Selected() && d.stop.frame <= d.s.World().Frame() && (view.Paused() || d.stop.frame == d.s.World().Frame()):
		u.Label(head, fmt.Sprintf("stopped at %s in frame %d", d.stop.node, d.stop.frame), theme.Small().In(theme.Warning))
	case view.Paused():
		u.Label(head, "paused", theme.Small().In(theme.Warning))
	}
	facts := traceFacts(view)
	if len(facts) == 0 {
		explain(u, r, "It has only flows, which keep no place between frames. History lists what they did.")
		return
	}
	event := u.List("debugger/trace", r, ui.ListOptions{Count: len(facts), Selected: -1, RowHeight: rowHeight}, func(row ui.Row) {
		u.Label(ui.CutLeft(&row.Rect, 96), facts[row.Index].label, theme.Dim())
		u.Label(row.Rect, facts[row.Index].text, theme.Body())
	})
	if event.Selected >= 0 {
		d.reveal(facts[event.Selected].node)
	}
}

// A fact is one line of a trace, and the node that it is about.
type fact struct{ label, text, node string }

func traceFacts(view vm.View) (facts []fact) {
	t := view.Trace()
	add := func(known bool, label, text, node string) {
		if known {
			facts = append(facts, fact{label, text, node})
		}
	}
	steps := view.ActivePath(nil)
	for i, id := range steps {
		steps[i] = path.Base(id) // the steps before it already name its subtrees
	}
	running := cmp.Or(strings.Join(slices.Compact(steps), " › "), t.State)
	add(running != "", "Running", running, cmp.Or(t.ActiveNode, t.State))
	add(t.Transition != "", "Last transition", t.Transition+because(t.Cause), t.Transition)
	add(t.Condition != "", "Last test", fmt.Sprintf("%s: %t", t.Condition, t.ConditionAnswer), t.Condition)
	add(t.Machine.Suspended > 0, "Suspended", ui.Count(t.Machine.Suspended, "state"), t.Machine.Node)
	add(t.Hosted.Cycles > 0, "State's work", fmt.Sprintf("%s in frame %d, after %s", t.Hosted.Result, t.Hosted.ResultFrame, ui.Count(t.Hosted.Cycles, "cycle")), t.State)
	add(t.Nested.Phase != "", "Inner machine", t.Nested.Node+": "+t.Nested.Phase, t.Nested.Node)
	add(t.Completions > 0, "Root", fmt.Sprintf("%s, ended %s", t.Result, ui.Count(t.Completions, "time")), "")
	add(t.PathRequest != 0, "Waiting for", fmt.Sprintf("path request %d", t.PathRequest), t.ActiveNode)
	add(t.AnimationRequest != 0, "Waiting for", fmt.Sprintf("animation request %d", t.AnimationRequest), t.ActiveNode)
	add(t.Draw != 0, "Last random", fmt.Sprintf("%.4f", t.Draw), "")
	add(t.Overran, "Overran", fmt.Sprintf("started %d nodes in one step", vm.MaxStarts), t.ActiveNode)
	return facts
}

// because words the operands that decided a transition.
func because(c vm.Cause) string {
	var operands []string
	for _, o := range c.Operands {
		if o.Name != "" {
			operands = append(operands, o.Name+" was "+o.Value.String())
		}
	}
	if len(operands) == 0 {
		return ""
	}
	return ", as " + strings.Join(operands, " and ")
}

// How many entities' faults are listed. One mistake in a prefab can give thousands the same one.
const maxFaulty = 100

func (d *Debugger) faults() (faults []vm.Fault) {
	rt := d.s.World().Behaviors()
	d.faulty = rt.Faulty(d.faulty[:0])
	for _, e := range d.faulty[:min(len(d.faulty), maxFaulty)] {
		faults = append(faults, rt.Faults(e).Faults...)
	}
	return faults
}

func (d *Debugger) clearFaults() {
	for _, e := range d.s.World().Behaviors().Faulty(nil) {
		d.do(session.ClearFaults, e)
	}
}

func (d *Debugger) drawFaults(u *ui.UI, r ui.Rect) {
	head, faults := ui.CutTop(&r, theme.FieldHeight), d.faults()
	if len(faults) == 0 {
		u.Label(head, "FAULTS", theme.Heading())
		explain(u, r, "Nothing has gone wrong while the game ran.")
		return
	}
	if button(u, "clear-faults", &head, ui.ButtonOptions{Label: "Clear", Flat: true}) {
		d.clearFaults()
	}
	u.Label(head, "FAULTS", theme.Heading())
	event := u.List("debugger/faults", r, ui.ListOptions{Count: len(faults), Selected: -1, RowHeight: rowHeight}, func(row ui.Row) {
		f := faults[row.Index]
		tip := fmt.Sprintf("Frame %d, %s: %s", f.Frame, strings.TrimSpace(f.Name+" "+f.NodeID()), f.Message)
		if more := d.s.World().Behaviors().Faults(f.Entity).Overflow; more > 0 {
			tip += fmt.Sprintf(" (and %d more on this entity)", more)
		}
		u.Tooltip(row.ID, tip)
		u.Icon(ui.CutLeft(&row.Rect, theme.IconSize), draw.IconError, theme.Failure)
		ui.CutLeft(&row.Rect, 6)
		ui.CutLeft(&row.Rect, theme.Pad+u.Label(row.Rect, f.Name, theme.Body()))
		u.Label(row.Rect, f.Message, theme.Dim())
	})
	if event.Selected >= 0 {
		f := faults[event.Selected]
		d.host.Select(f.Entity)
		if f.Node != nil {
			d.host.Reveal(f.Node.File, f.Node.Local)
		}
	}
}
