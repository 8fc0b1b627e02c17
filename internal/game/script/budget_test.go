package script

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/interp"
)

// stepsOf returns what a statement costs, with values of a given size in scope.
func stepsOf(t *testing.T, statement string, size int) int {
	g := newGame(t, fmt.Sprintf(`
		local s, same, digits, list = ("a"):rep(%[1]d), ("a"):rep(%[1]d), ("0"):rep(%[1]d) .. 1, {}
		for i = 1, %[1]d do list[i] = 65 end
		local function run(...) local t = {}; %s end
		function on_update() run(unpack(list)) end`, size, statement))
	g.step()
	if g.Problems() != nil {
		t.Fatalf("%s: %s", statement, g.Problems())
	}
	return maxSteps - g.scripts[0].steps
}

func TestWorkIsChargedByItsSize(t *testing.T) {
	const small, large = 1, 1601
	baseline := stepsOf(t, "", large) - stepsOf(t, "", small)
	for _, statement := range []string{
		`t = s < same`, `t = s >= same`, `t = s == same`, `t = t[s]`, `t[s] = 1`, `t = {[s] = 1}`, `t = s .. 1`,
		`t = digits + 1`, `t = 2 * digits`, `t = digits % 2`, `t = -digits`,
		`tonumber(digits)`, `tonumber(digits, 2)`, `math.floor(digits)`, `math.max(1, digits)`, `s:sub(1, digits)`, `select(digits)`,
		`Event.send("x", nil, digits)`, `Event.send(s)`, `Log(s)`, `print(s)`,
		`rawequal(s, same)`, `rawget(t, s)`, `rawset(t, s, 1)`, `next(t, s)`, `pcall(error, s)`,
		`s:upper()`, `s:lower()`, `s:reverse()`, `s:sub(1)`, `s:rep(1)`, `s:byte(1, -1)`, `s:find("b")`, `s:find("b", 1, true)`,
		`s:match("b")`, `s:gsub("b", "")`, `s:gmatch("b")()`, `("%s"):format(s)`, `("%q"):format(s)`,
		`table.concat(list)`, `table.maxn(list)`, `table.sort({s, same})`, `unpack(list)`,
		`return ...`, `select("#", ...)`, `t = {...}`, `math.min(...)`, `string.char(...)`, `assert(...)`, `pcall(type, ...)`,
		`math.fmod(2 ^ (#s / 2), 3)`, `("%f"):format(2 ^ (#s / 2))`,
	} {
		if extra := stepsOf(t, statement, large) - stepsOf(t, statement, small) - baseline; extra < (large-small)/bytesPerStep {
			t.Errorf("%s takes only %d more steps on %d bytes or values", statement, extra, large)
		}
	}
}

// crowd gives one script to entities 1 to count.
func (g *game) crowd(count int, text string) {
	g.attach(1, text)
	for e := range interp.Entity(count) {
		g.Attach(1+e, g.scripts[0].chunk, 0)
	}
}

func TestRunawaysInACrowdShareOneBudget(t *testing.T) {
	const runaways, charge = 2000, 1000
	var problems [2]string
	for i := range problems {
		g, calls := newGame(t), 0
		g.api = append(g.api, Func{Name: "Work", Run: func(c *Call) error { calls++; c.Spend(charge); return nil }})
		g.crowd(runaways, `function on_update() while true do Work() end end`)
		g.attach(runaways+1, `function on_update() Work(); print("alive") end`)
		g.step()
		if calls > maxFrameSteps/charge+runaways || len(g.Problems()) != runaways || !slices.Equal(g.log, []string{"alive"}) {
			t.Fatalf("%d calls, %d scripts stopped, and the last logged %q", calls, len(g.Problems()), g.log)
		}
		problems[i] = g.Problems().String()
	}
	if problems[0] != problems[1] || !strings.Contains(problems[0], "all scripts together") {
		t.Errorf("got %.300s", problems[0])
	}
}

func TestAFewScriptsEachHaveTheirWholeLimit(t *testing.T) {
	g := newGame(t)
	g.crowd(maxFrameSteps/maxSteps, `function on_update() World.costly() end`)
	g.expect("")
	g.expect("")
}

func TestErrorsInACrowdDoNotEmptyThePool(t *testing.T) {
	g := newGame(t)
	g.crowd(100, `function on_update() error("oops") end`)
	g.attach(101, `function on_update() World.costly(); print("alive") end`)
	g.step()
	if len(g.log) != 1 {
		t.Errorf("got %s", g.Problems()[100:])
	}
}

func TestSerializingStateIsCharged(t *testing.T) {
	g := newGame(t)
	g.crowd(2000, `for i = 1, 40000 do state[i] = i end; function on_update() state[1] = 0 end`)
	g.step()
	if stopped := len(g.Problems()); stopped < 1500 {
		t.Errorf("only %d of 2000 scripts with 40,000 values each were stopped", stopped)
	}
}

func TestAStoppedScriptListensAgainOnceReloaded(t *testing.T) {
	g := newGame(t, `function on_start() Event.on("x") end; function on_x() error("oops") end`)
	g.step(signal("x", 0))
	if len(g.listeners) != 0 {
		t.Error("a stopped script still listens")
	}
	g.attach(1, `function on_x() print("x") end`)
	g.expect("x", signal("x", 0))
}
