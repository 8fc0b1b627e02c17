package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/project"
	"pinwheel/internal/plural"
)

type record struct{ price, count float64 }

const stockLength = 100

// stockOf is one entity's list. About a quarter of its items are sold out.
func stockOf(entity int) []record {
	stock, random := make([]record, stockLength), rand.New(rand.NewPCG(7, uint64(entity)))
	for i := range stock {
		stock[i] = record{float64(1 + random.IntN(99)), float64(random.IntN(4))}
	}
	return stock
}

func stockFiles(count int) []project.Change {
	return files(count, func(i int) string {
		var items []string
		for _, r := range stockOf(i) {
			items = append(items, fmt.Sprintf(`{"price": %v, "count": %v}`, r.price, r.count))
		}
		return `"behavior_graph": {"graph_path": "stock.behavior", "vars": {"stock": [` + strings.Join(items, ", ") + "]}}"
	})
}

func addUpWorth(stocks [][]record, worth []float64) {
	for i, stock := range stocks {
		worth[i] = 0
		for _, r := range stock {
			if r.count > 0 {
				worth[i] += r.price * r.count
			}
		}
	}
}

const stockLua = `
function add_up_worth(stocks, worth)
  for i = 1, #stocks do
    local stock, sum = stocks[i], 0
    for k = 1, #stock do
      local r = stock[k]
      if r.count > 0 then sum = sum + r.price * r.count end
    end
    worth[i] = sum
  end
end`

func luaStocks(l *lua.LState, stocks [][]record) *lua.LTable {
	all := l.NewTable()
	for _, stock := range stocks {
		list := l.NewTable()
		for _, r := range stock {
			item := l.NewTable()
			item.RawSetString("price", lua.LNumber(r.price))
			item.RawSetString("count", lua.LNumber(r.count))
			list.Append(item)
		}
		all.Append(list)
	}
	return all
}

// compareLoops races the graph against Go and Lua, and reports whether all get the same sums.
func compareLoops(count, rounds int) (r result, agree bool) {
	const frameCount = 10
	stocks, worth := make([][]record, count), make([]float64, count)
	for i := range stocks {
		stocks[i] = stockOf(i)
	}
	l := lua.NewState()
	defer l.Close()
	if err := l.DoString(stockLua); err != nil {
		log.Fatal(err)
	}
	graph, tables, luaWorth := newRewindable(load(stockFiles(count)), 1), luaStocks(l, stocks), l.NewTable()
	inLua := func() {
		if err := l.CallByParam(lua.P{Fn: l.GetGlobal("add_up_worth")}, tables, luaWorth); err != nil {
			log.Fatal(err)
		}
	}
	r = alternate(rounds, graph.behaviorPhase(frameCount), repeated(frameCount, func() { addUpWorth(stocks, worth) }), repeated(frameCount, inLua))
	for i, e := range graph.Entities() {
		_, sum, _ := graph.Behaviors().StoredVar(e, heap.HandleOf("worth"))
		if sum.X != worth[i] || luaWorth.RawGetInt(i+1) != lua.LNumber(worth[i]) {
			return r, false
		}
	}
	return r, true
}

func repeated(count int, work func()) contender {
	return func() time.Duration { return frames(count, func() time.Duration { return timed(work) }) }
}

// listLoop is run for a crowd, whose loops share instructions, and for one entity alone.
func (b bench) listLoop() {
	for _, count := range []int{1000, 1} {
		r, agree := compareLoops(count, b.rounds)
		if !agree {
			log.Fatal("list: the baselines disagree with the graph")
		}
		name, items := "a loop over 100 records, on "+plural.Count(count, "entity"), count*stockLength
		row(name+", against Go", times(r.ratio(0, 1)), "5×", perItem(r.time(0), items)+" and "+perItem(r.time(1), items)+" an item")
		row(name+", against bare gopher-lua", times(r.ratio(2, 0))+" faster", "faster", perItem(r.time(2), items)+" an item in Lua")
	}
}
