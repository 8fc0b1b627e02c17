package world

import (
	"errors"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
)

// A List keeps one child for each item of a value.
type List struct {
	Items, Prefab heap.Handle
	Min           float64
}

// A listItem is what one such child shows.
type listItem struct {
	Index float64
	Type  types.Type
	Value cell
}

func (item *listItem) value(w *World) binding.Value {
	return binding.Load(w.rt.Heap(), item.Type, item.Value.numbers())
}

const maxListItems = 1000

type listColumns struct {
	lists     table[List]
	listItems table[listItem]
}

func (c *listColumns) declare() componentDecl {
	d := inTable(&c.lists, &component.Format[List]{
		Name: "list", Summary: "Keeps one child for each item of a list, up to 1,000. In it, formulas and vars named item and index have those values.",
		Fields: []component.FieldOf[List]{
			component.Formula("items", "A formula for a list. A number n stands for the list from 0 to n - 1.", func(l *List) *heap.Handle { return &l.Items }),
			component.Name("prefab", project.NamesPrefab, "Each child is made from this.", func(l *List) *heap.Handle { return &l.Prefab }),
			component.NonNegative("min", "It has at least this many children. Those past the list's end have an empty item.", func(l *List) *float64 { return &l.Min }),
		},
	})
	d.reload = (*World).setNewItemVars
	return d
}

func (c *listColumns) validate(*project.Content) error {
	if slices.ContainsFunc(c.listItems.rows, func(item listItem) bool { return !item.Type.Valid() }) {
		return errors.New("an item of a list has an unknown type")
	}
	return nil
}

// fillLists goes from the oldest list to the newest, and then on to the lists that it has made.
func (w *World) fillLists() {
	for newest := interp.Entity(0); ; {
		round := w.listScratch[:0]
		for _, e := range w.lists.owners {
			if e > newest {
				round = append(round, e)
			}
		}
		if len(round) == 0 {
			return
		}
		slices.Sort(round)
		w.listScratch, newest = round, round[len(round)-1]
		for _, e := range round {
			if w.Alive(e) {
				w.fillList(e, *w.lists.at(e.Slot()))
			}
		}
	}
}

// fillList reuses the children that a list has, so that the focus stays where it is when the items change.
func (w *World) fillList(e interp.Entity, l List) {
	items := w.evaluate(e, l.Items)
	count := min(max(float64(w.formulas.Len(items)), math.Floor(items.Float()), math.Floor(l.Min)), maxListItems)
	index := 0.0
	var surplus []interp.Entity
	for child := range w.Children(e) {
		switch {
		case w.listItems.at(child.Slot()) == nil:
		case index < count && w.records[child.Slot()].Name == l.Prefab:
			w.showItem(child, items, index)
			index++
		default:
			surplus = append(surplus, child)
		}
	}
	w.removeAtOnce(surplus...)
	for ; index < count && !w.insideItemOf(e, l.Prefab); index++ {
		child := w.spawnPart(l.Prefab, e, index)
		if child == 0 {
			return
		}
		w.showItem(child, items, index)
	}
}

// insideItemOf reports whether an entity is, or is inside, a list's item that
// was made from a prefab. A list of that prefab there would nest for ever.
func (w *World) insideItemOf(e interp.Entity, prefab heap.Handle) bool {
	for ; e != 0; e = w.Parent(e) {
		if w.listItems.at(e.Slot()) != nil && w.records[e.Slot()].Name == prefab {
			return true
		}
	}
	return false
}

func (w *World) showItem(e interp.Entity, items binding.Value, index float64) {
	v := binding.Number(index)
	if items.Type.IsList() {
		v = w.formulas.Item(items, index)
	}
	item := listItem{Index: index, Type: v.Type, Value: cell(v.Store(w.rt.Heap()))}
	if old := w.listItems.at(e.Slot()); old != nil && *old == item {
		return
	}
	w.listItems.put(e, item)
	w.setItemVars(e, nil)
}

// setItemVars sets the vars item and index of a list's child. If before is not nil, it skips the vars that before already had.
func (w *World) setItemVars(e interp.Entity, before *interp.Setup) {
	item := w.listItems.at(e.Slot())
	if item == nil {
		return
	}
	set := func(name string, v types.Value) {
		if handle := heap.HandleOf(name); before == nil || before.Program.VarIndex(handle) < 0 {
			w.rt.SetVar(e, handle, v)
		}
	}
	set("item", w.rt.Value(item.Type, item.Value.numbers()))
	set("index", types.FloatValue(item.Index))
}

// setNewItemVars sets item and index if a reload has just added them to the child's behavior.
func (w *World) setNewItemVars(c *entityChange) { w.setItemVars(c.entity, c.from.Setup) }
