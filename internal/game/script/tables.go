package script

import (
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (r *Runner) rawset(l *lua.LState) int {
	table, key, value := l.CheckTable(1), l.CheckAny(2), l.CheckAny(3)
	r.checkWrite(table, key, value)
	r.store(table, key, value)
	return r.push(table)
}

func (r *Runner) rawget(l *lua.LState) int {
	r.spendReading(l.Get(2))
	return r.push(l.CheckTable(1).RawGet(l.CheckAny(2)))
}

func (r *Runner) getn(l *lua.LState) int { return r.push(lua.LNumber(l.CheckTable(1).Len())) }

// maxn returns the largest positive number that is a key, or 0.
func (r *Runner) maxn(l *lua.LState) int {
	table, largest := l.CheckTable(1), lua.LNumber(0)
	r.spend((table.Len() + r.current.deletedKeys[table]) / valuesPerStep)
	for key := range fields(table) {
		r.spend(2)
		r.spendReading(key)
		if n, ok := key.(lua.LNumber); ok {
			largest = max(largest, n)
		}
	}
	return r.push(largest)
}

func (r *Runner) next(l *lua.LState) int {
	r.spend(r.current.deletedKeys[l.CheckTable(1)] / valuesPerStep)
	return r.nextField(l)
}

func (r *Runner) pairs(l *lua.LState) int {
	table := l.CheckTable(1)
	r.spend(callCost + r.current.deletedKeys[table]/valuesPerStep)
	return r.push(l.NewFunction(r.nextField), table, lua.LNil)
}

// nextField goes through a table's list, and then its other keys in the order they were added.
func (r *Runner) nextField(l *lua.LState) int {
	table, key := l.CheckTable(1), l.Get(2)
	r.spendReading(key)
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
		r.spend(max(arrayIndex(key)-from, 0) / valuesPerStep)
	}
	if key == lua.LNil {
		return r.push(key)
	}
	r.spendReading(key)
	return r.push(key, value)
}

func (r *Runner) ipairs(l *lua.LState) int {
	r.spend(callCost)
	return r.push(l.NewFunction(r.nextItem), l.CheckTable(1), lua.LNumber(0))
}

func (r *Runner) nextItem(l *lua.LState) int {
	i := r.checkInt(2) + 1
	if value := l.CheckTable(1).RawGetInt(i); value != lua.LNil {
		return r.push(lua.LNumber(i), value)
	}
	return 0
}

func (r *Runner) unpack(l *lua.LState) int {
	table := l.CheckTable(1)
	first, last := r.optInt(2, 1), r.optInt(3, table.Len())
	r.spendResults(last - first + 1)
	for i := first; i <= last; i++ {
		l.Push(table.RawGet(lua.LNumber(i)))
	}
	return max(last-first+1, 0)
}

func (r *Runner) insert(l *lua.LState) int {
	table, value := l.CheckTable(1), l.CheckAny(2)
	r.checkMutable(table)
	length := table.Len()
	at := length + 1
	if l.GetTop() > 2 {
		at, value = r.checkInt(2), l.Get(3)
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
	r.checkMutable(table)
	length := table.Len()
	at := r.optInt(2, length)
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
	return r.push(value)
}

// sort is stable. It sorts a copy, since the comparison function may change the table.
func (r *Runner) sort(l *lua.LState) int {
	table, less := l.CheckTable(1), l.OptFunction(2, nil)
	r.checkMutable(table)
	r.spend(table.Len())
	items := make([]lua.LValue, table.Len())
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	sort.SliceStable(items, func(i, j int) bool {
		if less != nil {
			return lua.LVAsBool(r.callValue(less, items[i], items[j]))
		}
		r.spend(2)
		r.spendReading(items[i])
		return l.LessThan(items[i], items[j])
	})
	for i, item := range items {
		r.store(table, lua.LNumber(i+1), item)
	}
	return 0
}

func (r *Runner) tableConcat(l *lua.LState) int {
	table, separator := l.CheckTable(1), ""
	if l.Get(2) != lua.LNil {
		separator = checkString(l, 2)
	}
	var joined strings.Builder
	for i, last := r.optInt(3, 1), r.optInt(4, table.Len()); i <= last; i++ {
		item := table.RawGet(lua.LNumber(i))
		if !lua.LVCanConvToString(item) {
			l.RaiseError("table.concat: item %d is %s, not a string or a number", i, describeType(item))
		}
		r.write(&joined, toString(item))
		if i < last {
			r.write(&joined, separator)
		}
	}
	return r.push(lua.LString(joined.String()))
}
