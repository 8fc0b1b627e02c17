package script

import "testing"

// TestRunaways also runs under a memory cap, where there is one.
func TestRunaways(t *testing.T) {
	for _, c := range [][2]string{
		{`while true do end`, "steps"},
		{`while true do pcall(function() while true do end end) end`, "steps"},
		{`while true do xpcall(error, function() end) end`, "steps"},
		{`::again:: goto again`, "steps"},
		{`local function f() return f() end; f()`, "steps"},
		{`local function f() f() end; f()`, "recursion"},
		{`local function f() pcall(f); pcall(f) end; f()`, "recursion"},
		{`local function f(...) return f(1, ...) end; f()`, "steps"},
		{`local function f(...) return f(1, ...) end; pcall(pcall, f, unpack({}, 1, 2000))`, "steps"},
		{`local function f(...) f(1, ...) end; pcall(pcall, f, unpack({}, 1, 2000))`, "recursion"},
		{`local function f() return f() end; while true do pcall(f) end`, "steps"},
		{`local function f(n) if n > 0 then return f(n - 1) end; while true do pcall(error) end end; f(100000)`, "steps"},
		{`local function f() ("a"):gsub("a", f) end; f()`, "recursion"},
		{`local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}); print(t.x)`, "recursion"},
		{`Event.on("ping"); Event.send("ping")`, "events sent"},
		{`("a"):rep(40):find(("a*"):rep(40) .. "b")`, "steps"},
		{`("("):rep(60000):find("%b()")`, "steps"},
		{`("a"):find(("a?"):rep(30000))`, "pattern is over"},
		{`pcall(string.rep, "x", 1e12)`, "64 KiB"},
		{`("%999999999d"):format(1)`, "two digits"},
		{`local s = ("x"):rep(60000); ("%s%s"):format(s, s)`, "64 KiB"},
		{`local s, t = ("x"):rep(60000), {}; for i = 1, 9000 do t[i] = s end; table.concat(t)`, "64 KiB"},
		{`local s = ("x"):rep(60000); s:gsub(".", s)`, "64 KiB"},
		{`local s = "x"; while true do s = s .. s end`, "64 KiB"},
		{`local s = "x"; while true do s = select(2, pcall(error, s .. s)) end`, "64 KiB"},
		{`state.s = (state.s or "x") .. (state.s or "x")`, "64 KiB"},
		{`local s, t = ("x"):rep(60000), {}; for i = 1, 1e9 do t[i] = s .. i end`, "steps"},
		{`local s, t = ("x"):rep(60000), {}; for i = 1, 1e9 do t[i] = s:upper() end`, "steps"},
		{`local t = {}; t[60000000] = 1`, "index"},
		{`local t = {[60000000] = 1}`, "index"},
		{`rawset({}, 60000000, 1)`, "index"},
		{`table.insert({}, 60000000, 1)`, "index"},
		{`local t; while true do t = {t}; t[100000] = 1 end`, "steps"},
		{`local t; while true do t = {t}; t.a = 1 end`, "steps"},
		{`local t; while true do t = {t, unpack({}, 1, 2000)} end`, "steps"},
		{`local t, n = {[100000] = nil}; while true do n = #t end`, "steps"},
		{`local t, n = {}; t[100000] = 1; t[100000] = nil; while true do n = #t end`, "steps"},
		{`local t = {[100000] = 1}; while true do next(t) end`, "steps"},
		{`local t = {}; for i = 1, 20000 do t[-i] = 1 end; for i = 1, 20000 do t[-i] = nil end; while true do next(t) end`, "steps"},
		{`local t = {}; while true do table.insert(t, 1, 0) end`, "steps"},
		{`unpack({}, 1, 1e9)`, "values from one call"},
		{`for i = 1, 3 do World.costly() end`, "steps"},
		{`for i = 1, 2000 do state[#state + 1] = {} end`, "50000 values"},
		{`for i = 1, 2000 do state.list = {state.list} end`, "50000 values"},
		{`state[#state + 1] = ("x"):rep(60000)`, "2 MiB"},
	} {
		t.Run(c[0], func(t *testing.T) {
			var hashes [2]uint64
			for i := range hashes {
				g := newGame(t,
					`function on_ping() Event.send("ping") end function on_update() `+c[0]+` end`,
					`function on_update() print("alive") end`)
				for frame := 0; frame < 100 && g.Problems() == nil; frame++ {
					g.step()
				}
				g.log = nil
				g.step()
				g.stopped(1, c[1])
				hashes[i] = g.hash()
				if len(g.log) != 1 {
					t.Errorf("the other script logged %q", g.log)
				}
			}
			if hashes[0] != hashes[1] {
				t.Error("two runs stopped differently")
			}
		})
	}
}

func TestPingPongStopsOneScript(t *testing.T) {
	g := newGame(t,
		`function on_start() Event.on("a"); Event.send("b") end; function on_a() Event.send("b") end`,
		`function on_start() Event.on("b") end; function on_b() Event.send("a") end`)
	g.step()
	g.stopped(1, "events sent")
}
