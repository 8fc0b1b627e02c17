package script

import (
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (r *Runner) rawset(l *lua.LState) int {
	table, key, value := l.CheckTable(1), l.CheckAny(2), l.CheckAny(3)
	r.willWrite(table, key, value)
	r.store(table, key, value)
	return r.results(table)
}

func (r *Runner) next(l *lua.LState) int {
	r.spend(r.current.deletes[l.CheckTable(1)] / slotsPerStep)
	return r.nextField(l)
}

func (r *Runner) pairs(l *lua.LState) int {
	table := l.CheckTable(1)
	r.spend(callCost + r.current.deletes[table]/slotsPerStep)
	return r.results(l.NewFunction(r.nextField), table, lua.LNil)
}

// nextField goes through a table's list, and then its other keys in the order they were added.
func (r *Runner) nextField(l *lua.LState) int {
	table, key := l.CheckTable(1), l.Get(2)
	length, from := table.Len(), arrayIndex(key)
	inList := from > 0 || key == lua.LNil
	if from > length { // the list has shrunk since, and Next would skip a key
		key = lua.LNil
		if length > 0 {
			key = lua.LNumber(length)
		}
	}
	key, value := table.Next(key)
	if inList {
		r.spend(max(arrayIndex(key)-from, 0) / slotsPerStep)
	}
	if key == lua.LNil {
		return r.results(key)
	}
	return r.results(key, value)
}

func (r *Runner) ipairs(l *lua.LState) int {
	r.spend(callCost)
	return r.results(l.NewFunction(r.nextItem), l.CheckTable(1), lua.LNumber(0))
}

func (r *Runner) nextItem(l *lua.LState) int {
	i := checkWhole(l, 2) + 1
	if value := l.CheckTable(1).RawGetInt(i); value != lua.LNil {
		return r.results(lua.LNumber(i), value)
	}
	return 0
}

func (r *Runner) unpack(l *lua.LState) int {
	table := l.CheckTable(1)
	first, last := whole(l, 2, 1), whole(l, 3, table.Len())
	r.spendResults(last - first + 1)
	for i := first; i <= last; i++ {
		l.Push(table.RawGet(lua.LNumber(i)))
	}
	return max(last-first+1, 0)
}

func (r *Runner) insert(l *lua.LState) int {
	table, value := l.CheckTable(1), l.CheckAny(2)
	r.willChange(table)
	length := table.Len()
	at := length + 1
	if l.GetTop() > 2 {
		at, value = checkWhole(l, 2), l.Get(3)
	}
	if at < 1 || at > length {
		r.store(table, lua.LNumber(at), value)
		return 0
	}
	r.checkKey(lua.LNumber(length + 1))
	r.spend(1 + (length-at)/bytesPerStep)
	table.Insert(at, value)
	return 0
}

func (r *Runner) remove(l *lua.LState) int {
	table := l.CheckTable(1)
	r.willChange(table)
	length := table.Len()
	at := whole(l, 2, length)
	if at < 1 || at > length {
		return 0
	}
	value := table.RawGetInt(at)
	if at == length {
		r.store(table, lua.LNumber(at), lua.LNil)
	} else {
		r.spend((length - at) / bytesPerStep)
		table.Remove(at)
	}
	return r.results(value)
}

// sort is stable, and works on a copy, which a comparison cannot disturb.
func (r *Runner) sort(l *lua.LState) int {
	table, less := l.CheckTable(1), l.OptFunction(2, nil)
	r.willChange(table)
	r.spend(table.Len())
	items := make([]lua.LValue, table.Len())
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	sort.SliceStable(items, func(i, j int) bool {
		if less != nil {
			return lua.LVAsBool(r.apply(less, items[i], items[j]))
		}
		s, _ := items[i].(lua.LString)
		r.spend(2 + len(s)/bytesPerStep)
		return l.LessThan(items[i], items[j])
	})
	for i, item := range items {
		r.store(table, lua.LNumber(i+1), item)
	}
	return 0
}

// join is table.concat.
func (r *Runner) join(l *lua.LState) int {
	table, separator := l.CheckTable(1), l.OptString(2, "")
	var joined strings.Builder
	for i, last := whole(l, 3, 1), whole(l, 4, table.Len()); i <= last; i++ {
		item := table.RawGet(lua.LNumber(i))
		if !lua.LVCanConvToString(item) {
			l.RaiseError("table.concat: item %d is %s, not a string or a number", i, kind(item))
		}
		r.write(&joined, text(item))
		if i < last {
			r.write(&joined, separator)
		}
	}
	return r.results(lua.LString(joined.String()))
}
