package world

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A listEdit is a list in a game value that the barrier's commands are changing.
// It is stored once, after the last of them, so that many appends do not each copy the list.
type listEdit struct {
	name    heap.Handle
	numbers []float64
	// The last command, which gets the fault if the list cannot be stored.
	entity interp.Entity
	node   *ir.Node
}

// What list commands cost for each number in the list, in the runtime's units of work.
const (
	listCopyWork   = 4
	listSearchWork = 1
)

const outOfListWork = "the list was not changed: this frame is over the limit of 200,000,000 units of work"

// listOp declares a command that changes a list with an item. Change returns a fault message, or "".
func listOp(name, summary string, change func(w *World, numbers *[]float64, item []float64) string) op {
	o := commandOp(name, summary, pins(gameValueName()), pins(ops.Pin{Name: "value", AnyType: true}), func(w *World, c *interp.Command) {
		edit, item, fault := w.editList(c)
		if fault == "" {
			var buffer [2]float64
			fault = change(w, &edit.numbers, interp.AppendNumbers(buffer[:0], w.rt.Convert(c.In(0), c.Node.In[0].Type, item), item.Width()))
		}
		if fault != "" {
			c.Fault(fault)
		}
	})
	o.Shape = func(site ops.Site) (in, out ops.Pins) {
		if declared := gameValueType(site); declared.IsList() {
			return ops.Gives(declared.Item()), nil
		}
		return pins(ops.Pin{Name: "value", Type: site.TypeOf("value", types.Float), AnyType: true}), nil
	}
	return o
}

// editList opens the list that a command names, and returns the type of its items. A value that has not been set is an empty list.
func (w *World) editList(c *interp.Command) (edit *listEdit, item types.Type, fault string) {
	name, given := c.Node.Params[0].Handle, c.Node.In[0].Type
	v, exists := w.readValue(name)
	if !exists {
		v.Type = types.ListOf(given)
		w.setValue(name, v.Type, geom.Vec2{})
	}
	if !types.Compatible(v.Type, types.ListOf(given)) {
		return nil, item, fmt.Sprintf("game value %q is %s, not %s", w.Text(name), v.Type.WithArticle(), types.ListOf(given).WithArticle())
	}
	i := slices.IndexFunc(w.listEdits, func(e listEdit) bool { return e.name == name })
	if i < 0 {
		numbers := w.rt.Heap().Tuple(heap.Handle(v.Value.X))
		allowed := w.rt.Spend(listCopyWork * len(numbers))
		if !allowed {
			return nil, item, outOfListWork
		}
		i = len(w.listEdits)
		w.listEdits = append(w.listEdits, listEdit{name: name, numbers: slices.Clone(numbers)})
	}
	edit = &w.listEdits[i]
	edit.entity, edit.node = c.Entity, c.Node
	return edit, v.Type.Item(), ""
}

func appendItem(_ *World, numbers *[]float64, item []float64) string {
	if len(*numbers) >= types.MaxItems*len(item) {
		return interp.TooManyItems
	}
	*numbers = append(*numbers, item...)
	return ""
}

func removeItem(w *World, numbers *[]float64, item []float64) string {
	allowed := w.rt.Spend(listSearchWork * len(*numbers))
	if !allowed {
		return outOfListWork
	}
	for at := 0; at < len(*numbers); at += len(item) {
		if slices.Equal((*numbers)[at:at+len(item)], item) {
			*numbers = slices.Delete(*numbers, at, at+len(item))
			break
		}
	}
	return ""
}

// storeListEdits brings the game values up to date. A command must call it before it reads a list in one.
func (w *World) storeListEdits() {
	for _, edit := range w.listEdits {
		w.storeListEdit(edit)
	}
	w.listEdits = nil
}

func (w *World) storeListEdit(edit listEdit) {
	if a := w.rt.Auditor(); a != nil {
		a.Enter(interp.Author{Entity: edit.entity, Node: edit.node, Deferred: true})
		defer a.Leave()
	}
	v := w.findValue(edit.name)
	if handle, fault := w.rt.NewTuple(interp.LayoutOf(v.Type), edit.numbers); fault == "" {
		v.Value.X = handle
	} else {
		w.rt.Fault(edit.entity, edit.node, fault)
	}
}
