package script

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestLanguageAndLibrary(t *testing.T) {
	for _, c := range [][2]string{
		{`local a, b = 1, 2; a, b = b, a; return a, b`, "2,1"},
		{`local t, i = {1, 2}, 1; i, t[i], t[2] = 2, t[2], t[1]; return i, t[1], t[2]`, "2,2,1"},
		{`local t = {}; t.a, t.b, t.c = unpack({1, 2}); return t.a, t.b, t.c`, "1,2,nil"},
		{`local function two() return "a", "b" end; local t = {1, k = two()}; return #t, "x" .. two(), #{two()}`, "1,xa,2"},
		{`local t = {n = 1}; function t:add(x) self.n = self.n + x end; t:add(2); return t.n`, "3"},
		{`local n = 0; local function up() n = n + 1 end; up(); up(); return n`, "2"},
		{`local n = 0; repeat local m = n; m = m + 1; n = m until m > 2; return n`, "3"},
		{`local t = {}; t.a = false or nil or 3; t.b = t.a > 2 and "y" or "n"; return t.a, t.b`, "3,y"},
		{`return 0.1 + 0.2 .. "", 1e15, -math.huge, 0/0, tostring({}), tostring(print)`, "0.3,1e+15,-inf,nan,table,function"},
		{`local t = setmetatable({}, {__newindex = function(t, k, v) rawset(t, k, v * 2) end, __concat = function() return "c" end, __tostring = function() return "T" end}); t.a = 2; return t.a, t .. 1, t`, "4,c,T"},
		{`local t, n = {1, 2, a = 1, b = 2}, 0; for k in pairs(t) do t[k] = nil; n = n + 1 end; return n, next(t), #t`, "4,nil,0"},
		{`local s = ""; for k in pairs({z = 1, a = 1, 7, [0] = 1}) do s = s .. k end; return s`, "1za0"},
		{`local t = {3, 1}; table.insert(t, 2); table.insert(t, 1, 9); table.sort(t); return table.remove(t, 1), table.remove(t), table.concat(t, "-")`, "1,9,2-3"},
		{`local t = {"a", "c", "b"}; table.sort(t, function(a, b) return a > b end); return unpack(t)`, "c,b,a"},
		{`return tonumber("1e2"), tonumber(" 010 "), tonumber("-0x1F"), tonumber("11", 2), tonumber(3), tonumber("1_0"), tonumber("nan"), tonumber("")`, "100,10,-31,3,3,nil,nil,nil"},
		{`return pcall(error, "x", 0)`, "false,x"},
		{`return xpcall(function() error({n = 2}) end, function(e) return e.n end)`, "false,2"},
		{`return select(2, pcall(function() local x; return x[{}] end)):find("0x")`, "nil"},
		{`return ("%5.1f|%03d|%-3s|%x|%g|%q|%%|%c"):format(1.25, 7.9, "a", 255, 1/3, 'a"', 65)`, `  1.2|007|a  |ff|0.333333|"a\""|%|A`},
		{`return ("été"):upper(), ("ÉTÉ"):lower(), ("%.2s|%3s"):format("été", "é")`, "ÉTÉ,été,ét|  é"},
		{`return ("hello"):sub(2, -2), ("ab"):rep(2), ("ab"):upper(), ("ab"):byte(1, -1)`, "ell,abab,AB,97,98"},
		{`return ("a.b"):find(".", 1, true)`, "2,2"},
		{`return ("key = val"):find("(%w+)%s*=%s*()")`, "1,6,key,7"},
		{`return ("  x y "):match("^%s*(.-)%s*$"), ("f(a(b))c"):match("%b()"), ("abab"):match("(ab)%1"), ("ba"):match("^a")`, "x y,(a(b)),ab,nil"},
		{`return ("a]-9"):match("[]%-]+"), ("abc1"):match("[^a-c]"), ("THE (q)"):match("%f[%l]%a"), ("ab"):match("ac?b"), ("1a"):match("%D")`, "]-,1,q,ab,a"},
		{`return ("hi you"):gsub("(%w)(%w*)", "%2%1%%")`, "ih% ouy%,2"},
		{`return ("abc"):gsub("%w*", "x")`, "xx,2"},
		{`return ("abc"):gsub("", "-")`, "-a-b-c-,4"},
		{`return (("$a $b"):gsub("%$(%w)", {a = 1})), (("aaa"):gsub("a", string.upper, 2))`, "1 $b,AAa"},
		{`local s = ""; for k, v in ("a=1, b=2"):gmatch("(%w)=(%w)") do s = s .. v .. k end; return s`, "1a2b"},
		{`local n = math.random(3, 4); return n == 3 or n == 4, math.random(1), math.random() < 1`, "true,1,true"},
		{`math.randomseed(4); local a = math.random(); math.randomseed(4); return a == World.roll()`, "true"},
		{`return os, io, load, loadstring, loadfile, dofile, require, setfenv, getfenv, coroutine, debug, collectgarbage`, strings.Repeat("nil,", 11) + "nil"},
		{`local all = World.all(); return all[1] == e, all[2] == e, ({[e] = 5})[all[1]], type(e)`, "true,false,5,entity"},
		{`return Echo.place(nil, {x = 1, y = 2}, true)`, "nil,1,2,true"},
		{`return Echo.place(e, 3, 4)`, "entity 1,3,4"},
		{`return Echo.any("s"), Echo.any(false), Echo.any(2), Echo.any({5, 6})`, "s,false,2,5,6"},
	} {
		t.Run(c[0], func(t *testing.T) {
			newGame(t, "local function f(e) "+c[0]+` end
				local function show(...)
					local parts = {}
					for i = 1, select("#", ...) do parts[i] = tostring((select(i, ...))) end
					print(table.concat(parts, ","))
				end
				function on_start(e) show(f(e)) end`).expect(c[1])
		})
	}
}

func TestErrorsNameTheirLine(t *testing.T) {
	const top = "local n, list, words = 0, {inner = {}}, ('a b'):gmatch('%a'); local count = (function() local c = 0; return function() c = c + 1 end end)()\n"
	for _, c := range []struct {
		code   string
		line   int
		reason string
	}{
		{`score = 1`, 3, "`state`"},
		{`_G.score = 1`, 3, "`state`"},
		{`rawset(_G, "score", 1)`, 3, "`state`"},
		{`function helper() end`, 3, `global "helper"`},
		{`n = n + 1`, 3, `file-level local "n"`},
		{`local a; a, n = 1, 2`, 3, `file-level local "n"`},
		{`count()`, 1, `file-level local "c"`},
		{`words()`, 3, "file-level gmatch"},
		{`list.inner.x = 1`, 3, `file-level table "list"`},
		{`table.insert(list, 1)`, 3, "`state`"},
		{`table.remove(list)`, 3, "`state`"},
		{`table.sort(list)`, 3, "`state`"},
		{`setmetatable(list, {})`, 3, "`state`"},
		{`math.pi = 3`, 3, `file-level table "math"`},
		{`state.list = list; state.list.x = 1`, 3, `file-level table "list"`},
		{`state = 3`, 3, "must be a table"},
		{`state.a = {{function() end}}`, 3, "`state.a[1][1]` is a function"},
		{`state.a = setmetatable({}, {})`, 2, "`state.a` has a metatable"},
		{`error("100% wrong")`, 3, "100% wrong"},
		{`error({})`, 3, "table"},
		{`local x = nil .. "a"`, 3, "join nil and a string"},
		{`state.a.b = 1`, 3, `field "b" of nil`},
		{`World.fail()`, 3, "World.fail: no such thing"},
		{`World.fial()`, 3, "spelled right"},
		{`Echo.place(1, 2, 3)`, 3, "Echo.place(e, at, on): e must be an entity, not a number"},
		{`Echo.place(e, 1)`, 3, "at must be two numbers"},
		{`Log()`, 3, "label is missing"},
		{`Event.on("updat", e)`, 3, `did you mean "on_update"`},
		{`Event.send("x", e, {f = print})`, 3, "`data.f` is a function"},
		{`Event.send("x", 5)`, 3, "must be an entity"},
		{`("a"):find("[a")`, 3, "malformed"},
	} {
		t.Run(c.code, func(t *testing.T) {
			g := newGame(t, top+"function on_update(e)\ndo "+c.code+" end\nend")
			g.step()
			g.stopped(c.line, c.reason)
		})
	}
}

func TestFileLevelCodeIsCutOffFromTheGame(t *testing.T) {
	for code, reason := range map[string]string{
		`Log("x")`: "on_start", `math.random()`: "on_start", `Event.on("x")`: "on_start", `print(1)`: "on_start",
		`while true do end`: "steps", `state.f = function() end`: "is a function",
	} {
		g := newGame(t, "\n"+code)
		g.step()
		g.stopped(2, reason)
	}
	g := newGame(t, "local s = state; function on_update() s.n = 1 end")
	g.step()
	g.stopped(1, `same table as the file-level "s"`)
}

func TestFilesDoNotShareLibraries(t *testing.T) {
	newGame(t,
		`function string.shout(s) return s .. "!" end; function on_update() print(("a"):shout()) end`,
		`function on_update() print(tostring(("a").shout), 2) end`,
	).expect("a! nil=2")
}

func TestCompileProblems(t *testing.T) {
	for _, c := range [][2]string{
		{"x = 1\nlocal s = 'é' + then", `a.lua:2:17: error: syntax error near "then"`},
		{"\xef\xbb\xbfx = 1\r\nx = = 2", `a.lua:2:5:`},
		{"function f()\n  x = 1\n", `a.lua:2:8: error: at the end of the file`},
		{"x = 'é' .. “a”", `a.lua:1:12: error: '“' can be only in a string or a comment`},
		{"x =\u00a01", `a.lua:1:4: error: '\u00a0' can be only`},
		{"\nbreak", "a.lua:2:1: error: no loop to break"},
		{"x = " + strings.Repeat("{", 100_000) + strings.Repeat("}", 100_000), "nested over the limit"},
		{strings.Repeat("do ", 30_000) + strings.Repeat("end ", 30_000), "nested over the limit"},
		{"x = y" + strings.Repeat("+y", 100_000), "nested over the limit"},
		{"x = y" + strings.Repeat(".y", 100_000), "nested over the limit"},
		{strings.Repeat(" ", maxSource+1), "256 KiB"},
	} {
		if chunk, problems := Compile("a.lua", []byte(c[0])); chunk != nil || !strings.Contains(problems.String(), c[1]) {
			t.Errorf("%.30q: got %q, want %q", c[0], problems, c[1])
		}
	}
}

func TestBuiltinsExist(t *testing.T) {
	for _, f := range Builtins() {
		newGame(t, "function on_start() print(type("+f.Name+")) end").expect("function")
	}
}

func TestManualExamplesLoad(t *testing.T) {
	page, err := os.ReadFile("../../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```lua\r?\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("no examples")
	}
	for _, example := range examples {
		g := newGame(t, string(example[1]))
		g.paused[1] = true
		g.expect("")
	}
}

func TestAMisspelledHookIsWarnedOf(t *testing.T) {
	_, problems := Compile("a.lua", []byte("function update() end\nfunction on_start() update() end\nfunction onUpdate() end"))
	if got := strings.TrimSpace(problems.String()); got != `a.lua:3:1: warning: nothing calls onUpdate; did you mean "on_update"?` {
		t.Error(got)
	}
}

func TestALocalHookIsWarnedOf(t *testing.T) {
	chunk, problems := Compile("a.lua", []byte("local function helper() end\nlocal function on_update() end"))
	if chunk == nil || !strings.HasPrefix(problems.String(), "a.lua:2:1: warning: on_update is local") || len(problems) != 1 {
		t.Errorf("got %v and %s", chunk, problems)
	}
}

func TestAMethodOnAnEntityIsExplained(t *testing.T) {
	g := newGame(t, "function on_start(e) e:move(1, 2) end")
	g.step()
	g.stopped(1, "an entity has no fields or methods")
}
