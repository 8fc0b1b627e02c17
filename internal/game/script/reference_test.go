package script

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// prelude gives a program out, which records its arguments as a line. The sign
// of zero and of NaN is left out, since the reference is not consistent in them.
const prelude = `local lines = {}
local function show(v)
	if v ~= v then return "nan" elseif v == 0 then return "0" end
	return (type(v) == "table" or type(v) == "function") and type(v) or tostring(v)
end
local function out(...)
	local line = {}
	for i = 1, select("#", ...) do line[i] = show((select(i, ...))) end
	lines[#lines + 1] = table.concat(line, ",")
	return ...
end
`

// atFileLevel and inHook make a file whose on_start prints what a program recorded.

func atFileLevel(program string) string {
	return prelude + "do " + program + "\nend\nfunction on_start() print(table.concat(lines, ';')) end"
}

func inHook(program string) string {
	return "function on_start() " + prelude + "do " + program + "\nend\nprint(table.concat(lines, ';')) end"
}

// compareWithLua runs each file in the reference implementation of Lua 5.1 and
// in a Runner, and fails for those that print different things.
func compareWithLua(t *testing.T, files []string) {
	if _, err := exec.LookPath("lua5.1"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("lua5.1 is not installed")
	}
	const separator = "\n-- next file\n"
	var driver strings.Builder
	for _, file := range files {
		fmt.Fprintf(&driver, "setfenv(assert(loadstring([=====[%s\non_start()]=====], '=main.lua')), setmetatable({}, {__index = _G}))(); io.write(%q)\n", file, "\n"+separator[1:])
	}
	path := filepath.Join(t.TempDir(), "driver.lua")
	if err := os.WriteFile(path, []byte(driver.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "lua5.1", path).CombinedOutput()
	wants := strings.Split(string(output), "\n"+separator)
	if err != nil || len(wants) != len(files)+1 {
		t.Fatalf("lua5.1: %v\n%.3000s\n%s", err, files[min(len(wants), len(files))-1], wants[len(wants)-1])
	}
	failures := 0
	for i, file := range files {
		g := newGame(t, file)
		g.step()
		if got := strings.Join(g.log, ""); got != wants[i] || g.Problems() != nil {
			t.Errorf("file %d:\n%s\n got: %.1000s\nwant: %.1000s\n%s", i, strings.Replace(file, prelude, "", 1), got, wants[i], g.Problems())
			failures++
		}
		if failures == 3 {
			t.FailNow()
		}
	}
}

func TestAgreesWithLua(t *testing.T) {
	fifty := strings.Repeat("7, ", 49) + "50, "
	var files []string
	for _, program := range []string{
		// The forms of workarounds.go.
		`local function half(n) n = math.floor(n / 2) return n end out(half(10))`,
		`local function f(a, s) local k = 3; s = s .. a .. s; return a, s, k end out(f(1, "x"))`,
		`local function f(t) local k = 3; t = {t}; return t[1], k end out(f(1))`,
		`local x, y = 1, 2; x, y = y, x; out(x, y)`,
		`local x, t = 5, {a = 1}; x = (t.a or t.b) and x; out(x)`,
		`local function f() return 1 end; local f = function() return f() + 1 end; out(f())`,
		`local function f(n) return n < 2 and 1 or n * f(n - 1) end out(f(5))`,
		`do local a, b, c, d = 1, 2, 3, 4 end; for k in next, {5} do out(k) end`,
		`local function make() return ipairs end; for i, v in make()({4, 5}) do out(i, v) end`,
		`local f; while true do if out then local v = 1; f = function() return v end; break end end; local a, b = 8, 9; out(f())`,
		`local f; for i = 1, 3 do if i == 2 then break end; local v = i; f = function() return v end end; local a, b, c, d, e = 5, 6, 7, 8, 9; out(f())`,
		`for i in ipairs({1, 2}) do if false then out("no") end; out(i) end`,
		`local n = 0; while true do if nil then out("no") end; n = n + 1; if n > 2 then break end end; out(n)`,
		`local n = 0; repeat while true do break end; n = n + 1 until n > 2; out(n)`,
		`local t = {` + fifty + `a = out(1), b = out(2)}; out(#t, t[1], t[2], t[50], t.a, t.b)`,
		`local t = {` + fifty + `a = 1, ` + fifty + `out(1, 2)}; out(#t, t[1], t[51], t[100], t[101], t[102])`,
		`out(0010, 0x1F, 1e400, 3., .5, 0xffffffffffffffffff)`,

		// Errors.
		`local n = 0; local function add() n = n + 1 end; pcall(error); add(); out(n)`,
		`local n = 0; pcall(function() n = 1; pcall(function() n = n + 1; error() end); n = n * 5; error() end); out(n)`,
		`local f; pcall(function() local v = 4; f = function() return v end; local x = nil + 1 end); out(pcall(f), pcall(out, 1, nil))`,
		`out(pcall(error, " 100%")) out(pcall(error)) out(pcall(error, 5, 0)) out((pcall(5)))`,
		"local function f(level) error('x', level) end\nfor level = 0, 2 do out(pcall(function()\nf(level) end)) end",
		`out(pcall(function() assert(false, "5%d") end)) out(pcall(function() assert(nil) end)) out(assert(1, 2, 3))`,
		`out(pcall(error, "stack overflow")) out(xpcall(function() error({3}) end, function(e) return e[1] end))`,

		// Numbers.
		`out(5 % 3, -5 % 3, 5 % -3, 5.5 % 0.1, 5 % 0, 5 % math.huge, 2 ^ 10, 2 ^ -1, -2 ^ 2)`,
		`out("010" + 1, "0x10" * 1, " 5 " - 1, -"2", "1e1" / 4, "7" % "4", "2" ^ "3", 10 .. 1, (pcall(function() return "1_0" + 1 end)))`,
		`local t = setmetatable({}, {__add = out, __mod = out, __pow = out, __concat = out}); out("1" + t, t % 2, 2 ^ t, "a" .. t, t .. 1)`,
		`out(tonumber("0x1p4"), tonumber("1e999"), tonumber("z", 36), tonumber("0xff", 16), tonumber("8", 8), tonumber("1.5", 10), tonumber({}), tonumber("1e"))`,
		`out(math.max(1, "3", 2), math.min(2, 1), math.floor("010"), math.fmod(-7, 2), math.ldexp(3, 2), math.deg(1), math.rad(1)) out(math.modf(-1/0)) out(math.modf(-2.5)) out(math.frexp(12))`,
		`for name in ("abs ceil floor sqrt sin cos tan asin acos atan sinh cosh tanh exp log log10 atan2 pow"):gmatch("%w+") do out(("%.12g"):format(math[name](0.3, 0.7))) end`,

		// The rest of the library.
		`out(("\2001aZ"):upper() == "\2001AZ", ("1aZ"):lower(), ("abc"):reverse(), ("é"):len(), string.len(120), string.char(72, "105"), (pcall(string.char, 256)))`,
		`out(("%4s|%-4s|%.1s|%3c|%5.1f|%+d|%5g|%#x"):format("e", "e", "abc", 65, 2.25, 3, 1/0, 255))`,
		`out(select("#")) out(select(2, 1, 2, 3)) out(select(-1, 1, 2, 3)) out(select(9, 1)) out((pcall(select, 0)))`,
		`out(table.maxn({1, [7.5] = 1, [-9] = 1}), table.getn({1, 2}), table.concat({1, 2}, 0), rawget({5}, 1), rawequal("a", "a"), rawequal({}, {}), getmetatable({}))`,
		`local function f(...) out(arg.n, arg[2]); arg = 1; return arg end out(f(4, 5))`,
	} {
		files = append(files, atFileLevel(program), inHook(program))
	}
	compareWithLua(t, append(files, atFileLevel(`out(select("#", ...))`)))
}

func TestGeneratedProgramsAgreeWithLua(t *testing.T) {
	var files []string
	for seed := range uint64(400) {
		if seed%2 == 0 {
			files = append(files, atFileLevel(generate(seed, true)))
		} else {
			files = append(files, inHook(generate(seed, false)))
		}
	}
	compareWithLua(t, files)
}

// Lua 5.1 has no goto, so the reference cannot check it.
func TestGotoKeepsUpvaluesShared(t *testing.T) {
	newGame(t, inHook(`
		local n, fs = 0, {}
		local function add() n = n + 1 end
		for i = 1, 3 do
			local v = i
			fs[i] = function() return v end
			if i == 2 then goto continue end
			add()
			::continue::
		end
		::again::
		if false then out("no") end
		add()
		if n < 5 then goto again end
		out(n, fs[1](), fs[2](), fs[3]())`)).expect("5,1,2,3")
}
