package script

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pinwheel/internal/behavior/interp"
)

// churn does at random all that could tell a restored table from the original.
const churn = `
local MODES = {{name = "a"}, {name = "b"}}
state = {pool = {{}, {}, {}}, mode = MODES[1], added%d = true}
local function pick(list) return list[math.random(#list)] end
local function key(e) return pick({"a", "b", "c", "d", 1, 2, 3, 6, 0, -1, 1.5, true, e, pick(state.pool)}) end
local moves = {
	function(t, e) t[key(e)] = math.random(9) end,
	function(t, e) t[key(e)] = pick(state.pool) end,
	function(t, e) t[key(e)] = nil end,
	function(t) local k = next(t); if k ~= nil then t[k] = nil end end,
	function(t) table.insert(t, math.random(#t + 1), "x") end,
	function(t) table.remove(t, math.random(#t + 1)) end,
	function(t) state.pool[math.random(3)] = {1, nil, nil, a = nil, b = t} end,
	function() state.mode = pick(MODES) end,
	function() state = {mode = state.mode, pool = state.pool} end,
	function(t, e) Event.send("x", e, {value = #t, name = "n" .. math.random(9)}) end,
	function(t, e) Event.send("name" .. math.random(50)) end,
	function() pick({Event.on, Event.on, Event.off})("x") end,
	function() if math.random(30) == 1 then error("stop") end end,
}
function on_x(e, data) pick(state.pool).c = data end
function on_update(e)
	for i = 1, math.random(0, 6) do pick(moves)(pick(state.pool), e) end
	local seen = {tostring(state.mode == MODES[1])}
	for _, t in ipairs(state.pool) do
		seen[#seen + 1] = "#" .. #t .. tostring(next(t, 3))
		for k, v in pairs(t) do seen[#seen + 1] = tostring(k) .. tostring(v) .. tostring(v == t) end
	end
	print(table.concat(seen, " "))
end`

func TestRestoredScriptsBehaveAsTheOriginalsDid(t *testing.T) {
	const frames = 60
	var chunks [3]*Chunk
	for i := range chunks {
		chunks[i], _ = Compile("main.lua", fmt.Appendf(nil, churn, i))
	}
	for seed := range uint64(30) {
		play := func(g *game, frame int) string {
			random := rand.New(rand.NewPCG(seed, uint64(frame)))
			e := interp.Entity(1 + random.IntN(3))
			if roll := random.IntN(40); roll == 0 {
				g.Detach(e)
			} else if roll < 6 || frame < 3 {
				g.Attach(e, chunks[random.IntN(3)], interp.Stream(random.Int32()))
			}
			g.log, g.paused = nil, map[interp.Entity]bool{interp.Entity(random.IntN(8)): true}
			sent := g.step(signal("x", random.Float64()))
			return fmt.Sprint(g.log, sent, g.Problems())
		}
		original, unwatched := newGame(t), newGame(t)
		var snapshots [frames]Snapshot
		var told []string
		var hashes []uint64
		for frame := range frames {
			original.Save(&snapshots[frame])
			told, hashes = append(told, play(original, frame)), append(hashes, original.hash())
			if play(unwatched, frame) != told[frame] {
				t.Fatalf("seed %d: saving or hashing changed frame %d", seed, frame)
			}
		}
		for _, p := range original.Problems() {
			if p.Text != "stop" {
				t.Fatal(p)
			}
		}
		if unwatched.hash() != hashes[frames-1] || len(slices.Compact(slices.Clone(hashes))) < frames/2 {
			t.Fatalf("seed %d: the hash does not follow the game", seed)
		}
		for from := int(seed % 7); from < frames; from += 7 {
			g := original
			if from%2 == 0 {
				g = newGame(t)
			}
			g.Restore(&snapshots[from])
			for frame := from; frame < frames; frame++ {
				if got := play(g, frame); got != told[frame] || g.hash() != hashes[frame] {
					t.Fatalf("seed %d, from frame %d: frame %d differs:\n%s\n%s", seed, from, frame, got, told[frame])
				}
			}
		}
	}
}

func TestHashTellsStatesApart(t *testing.T) {
	seen := map[uint64]string{}
	for _, code := range []string{
		``, `state.a = 1`, `state.a = "1"`, `state.a = e`, `state.a, state.b = {}, {}`, `state.a = {}; state.b = state.a`,
		`state.b, state.a = {}, {}`, `Event.on("x")`, `math.random()`, `error()`,
	} {
		g := newGame(t, "function on_x() end; function on_update(e) "+code+" end")
		g.step()
		if other, ok := seen[g.hash()]; ok {
			t.Errorf("%q and %q hash alike", code, other)
		}
		seen[g.hash()] = code
	}
}

func TestSnapshotSizeCountsState(t *testing.T) {
	g := newGame(t, `state.text = ("x"):rep(5000)`)
	g.step()
	var snapshot Snapshot
	g.Save(&snapshot)
	if snapshot.Size() < 5000 || snapshot.Size() > 6000 {
		t.Errorf("size %d", snapshot.Size())
	}
}
