package canvas

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

func TestBuildAFlow(t *testing.T) {
	r := newRig(t, empty)
	r.oneStep(func() { r.addAt(100, 100, "OnTick") })
	r.oneStep(func() { r.pull("on_tick/port/exec", 450, 113, "If") })
	r.pull("if/port/then", 700, 120, "Log")
	r.pull("if/in/cond", 400, 260, "Compare")
	r.Click(node("compare/param/op"))
	r.pick("Lt")
	r.Click(node("compare/field/b"))
	r.pick("80")
	r.Click(node("compare/var/a"))
	r.pick("New var")
	r.pick("distance")
	r.compiles()
	r.written(`"a": {"var": "distance"}, "b": {"value": 80}`, `{"from": "if", "out": "then", "to": "log"}`, `"op": "Lt"`)
	r.noOverlaps()
	r.play(1)
	r.choose("if")
	r.Find("distance 0 < 80: true")
}

func TestBuildATree(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(500, 60, "Selector")
	r.pull("selector/below", 350, 260, "Wait")
	r.pull("selector/below", 750, 260, "Hold")
	r.ClickAt(r.head("wait"), rawinput.MouseRight)
	r.Click("Add a decorator")
	r.pick("Condition")
	r.Click(node("condition/param/abort"))
	r.pick("lower")
	if shaded := r.c.abortable.nodes; !shaded["hold"] || shaded["wait"] {
		t.Errorf("a lower abort shades %v", shaded)
	}
	r.ClickAt(r.head("hold"), rawinput.MouseRight)
	r.Click("Add a service")
	r.pull("service/port/exec", 950, 300, "Log")
	r.compiles()
	r.written(`"root": "selector"`, `"children": ["wait", "hold"]`, `"decorators": ["condition"]`, `"services": ["service"]`)

	r.Drag(r.head("hold"), geom.V(60, 500))
	r.written(`"children": ["wait", "hold"]`)
	r.oneStep(func() { r.Click(node("hold/earlier")) })
	r.written(`"children": ["hold", "wait"]`)
	r.Key("Alt+Right")
	r.written(`"children": ["wait", "hold"]`)
}

func TestBuildAMachine(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(200, 200, "State")
	r.oneStep(func() { r.Drag(r.At(node("state/transition")), geom.V(700, 200)) })
	r.oneStep(func() { r.Drag(r.At(node("state_2/transition")), r.head("state")) })
	r.Drag(r.At(node("state_machine/transition")), r.head("state_2"))
	r.skipPrompt()
	for _, op := range []string{"Hold", "Sequence"} {
		r.Click(node("state/add/active"))
		r.pick(op)
	}
	r.oneStep(func() { r.Drag(r.head("sequence"), r.Find(node("hold")).Min.Add(geom.V(40, 3))) })
	r.written(`"active": ["sequence", "hold"]`)
	r.Drag(r.head("hold"), r.At(node("state_2/add/exit")).Sub(geom.V(60, 0)))
	r.written(`"exit": ["hold"]`, `"transitions": ["to_state"]`, `"states": ["state", "state_2"], "transitions": ["to_state_3"]`)

	r.DoubleClick(node("sequence"))
	r.pull("sequence/below", 640, 500, "Wait")
	r.written(`"in": "sequence"`)
	r.Click("#canvas/crumb/0")
	if r.Has(node("wait")) || !r.Has("sequence: wait 1 s") {
		t.Errorf("the top page shows %v", r.Items())
	}
	r.compiles()
	r.choose("state_2")
	r.Key("Delete")
	r.written("!state_2", "!hold", "!Transition")
}

func TestPaletteShowsWhatFits(t *testing.T) {
	for pin, want := range map[string][2]string{
		"if/port/then": {"Wait", "Do"}, "if/in/cond": {"seen", "MathFloat"}, "on_timer/out/tick_index": {"Set range", "Not"},
	} {
		r := newRig(t, fixture(t, "guard.behavior"))
		r.Drag(r.At(node(pin)), geom.V(900, 650))
		has := func(label string) bool {
			return slices.ContainsFunc(r.c.palette.choices, func(c ui.Choice) bool { return c.Label == label })
		}
		if !r.u.IsOpen(paletteID) || !has(want[0]) || has(want[1]) {
			t.Errorf("from %s, want %s and not %s", pin, want[0], want[1])
		}
	}
}

func TestRefusedWireSaysWhy(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	for _, c := range [][3]string{
		{"on_timer/out/tick_index", "if/in/cond", `"cond" takes a bool, and this is a float.`},
		{"noise/port/exec", "if/enter", "That would send control round in a loop."},
		{"noise/port/exec", "compare/in/b", "One end is for control and the other for data."},
		{"alarmed/transition", "if/enter", "A transition leads to a state."},
	} {
		r.Move(r.At(node(c[0])))
		r.Down(rawinput.MouseLeft)
		r.Move(r.At(node(c[1])))
		r.Step(1)
		r.Find(c[2])
		r.Up(rawinput.MouseLeft)
	}
	if r.d.CanUndo() {
		t.Error("a refused wire changed the file")
	}
}

func TestWireCutAndSplice(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	r.oneStep(func() { r.Drag(r.At(node("compare/in/b")), r.At(node("on_timer/out/tick_index"))) })
	r.written(`"b": {"from": "on_timer"}`)
	r.with(rawinput.Alt, func() { r.Click(node("compare/in/b")) })
	r.written(`"b": {"value": 0}`)
	r.addAt(700, 620, "Once")
	r.oneStep(func() { r.Drag(r.head("once"), r.onWire("if", "noise")) })
	r.written(`{"from": "if", "out": "else", "to": "once"}`, `{"from": "once", "to": "noise"}`)
	r.with(rawinput.Alt, func() { r.ClickAt(r.onWire("on_timer", "if"), rawinput.MouseLeft) })
	r.written(`!"to": "if"`)
}

func TestScrubbingIsOneStepAndOneLine(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	at := r.At(node("compare/field/b"))
	r.oneStep(func() { r.Drag(at, at.Add(geom.V(40, 0))) })
	if want := strings.Replace(fixture(t, "guard.behavior"), `"<"}, "in": {"a": {"var": "range"}, "b": {"value": 80`, `"<"}, "in": {"a": {"var": "range"}, "b": {"value": 120`, 1); string(r.d.Bytes()) != want {
		t.Errorf("got\n%s", r.d.Bytes())
	}
}

func TestSelectAndMove(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	r.Drag(r.Find(node("on_timer")).Min.Sub(geom.V(12, 12)), r.head("if"))
	r.with(rawinput.Shift, func() { r.choose("noise") })
	if got := r.c.Selection(); !slices.Equal(got, []string{"on_timer", "if", "noise"}) || r.changed() {
		t.Fatalf("selected %v", got)
	}
	logic, moving, still := r.d.LogicRevision(), r.Find(node("noise")), r.Find(node("compare"))
	r.oneStep(func() { r.Drag(r.head("if"), r.head("if").Add(geom.V(0, -60))) })
	if by := r.Find(node("noise")).Min.Sub(moving.Min); by.Sub(geom.V(0, -60)).Len() > 1 || r.Find(node("compare")) != still || r.d.LogicRevision() != logic {
		t.Errorf("moved by %v, logic revision %d to %d", by, logic, r.d.LogicRevision())
	}
	r.Key("Ctrl+Z")
	if r.Find(node("noise")) != moving {
		t.Error("undo did not put it back on screen")
	}
}

func TestPanZoomAndFrame(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	for _, b := range []rawinput.Button{rawinput.MouseMiddle, rawinput.MouseRight, rawinput.MouseLeft} {
		if b == rawinput.MouseLeft {
			r.In.Held = []rawinput.Key{"Space"}
		}
		before := r.head("if")
		r.DragWith(b, before, before.Add(geom.V(-30, 20)))
		if by := r.head("if").Sub(before); by.Sub(geom.V(-30, 20)).Len() > 1.5 || r.changed() {
			t.Errorf("button %d panned by %v", b, by)
		}
	}
	r.In.Held = nil
	at := r.At(node("alarmed"))
	r.Wheel(at, -9)
	if r.At(node("alarmed")).Sub(at).Len() > 2 || r.c.zoom >= detailZoom {
		t.Errorf("zoomed to %v about %v", r.c.zoom, r.At(node("alarmed")))
	}
	r.Click(node("compare"))
	if r.c.singleSelected() != "compare" {
		t.Errorf("far out, a click selected %v", r.c.Selection())
	}
	r.Key("F")
	if r.At(node("compare")).Sub(geom.V(640, 360)).Len() > 2 {
		t.Error("F did not frame the selection")
	}
}

func TestClipboardAcrossFiles(t *testing.T) {
	r, other := newRig(t, fixture(t, "guard.behavior")), newRig(t, empty)
	r.c.Select("if", "compare", "set_var")
	r.Key("Ctrl+C")
	other.u.Copy(r.u.Paste())
	other.oneStep(func() { other.Key("Ctrl+V") })
	other.written(`"range": {"type": "float"`, `"cond": {"from": "compare"}`, `"to": "set_var"`, "!noise")
	r.oneStep(func() { r.Key("Ctrl+D") })
	r.written(`"cond": {"from": "compare_2"}`, `{"from": "if_2", "out": "then", "to": "set_var_2"}`)
	r.choose("investigating")
	r.Key("Ctrl+D")
	r.written(`"children": ["left_2", "right_2"]`, `"investigating", "investigating_2"`, `"cond": {"from": "near_2"}`)
	r.oneStep(func() { r.Key("Ctrl+X") })
	r.written("!left_2", "!near_2")
}

func TestRenameKeepsPlaceAndSelection(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	before := r.Find(node("alarmed"))
	r.choose("alarmed")
	r.oneStep(func() { r.Key("F2"); r.pick("angry") })
	r.written(`"to": "angry"`, "!alarmed")
	if r.Find(node("angry")) != before || r.c.singleSelected() != "angry" {
		t.Errorf("selected %v at %v", r.c.Selection(), r.Find(node("angry")))
	}
	r.Move(r.At(node("compare/field/a")))
	r.Key("F2")
	r.pick("reach")
	if last := r.requests[len(r.requests)-1]; last.Kind != RenameVar || last.Name != "range" || last.To != "reach" {
		t.Errorf("F2 over a var asked for %+v", last)
	}
}

func TestFindTurnsToThePage(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	for key, page := range map[string]string{"near": "close", "right": "look", "noise": ""} {
		r.Key("Ctrl+F")
		r.pick(key)
		if r.c.page != page || r.c.singleSelected() != key || !r.Has(node(key)) {
			t.Errorf("finding %s gave page %q and %v", key, r.c.page, r.c.Selection())
		}
	}
}

func TestCommentsNotesAndLayOut(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	r.choose("noise")
	r.Key("N")
	r.Type("tell all")
	r.Key("Ctrl+Enter")
	r.Find("tell all")
	r.c.Select("on_timer", "if", "compare", "set_var", "noise")
	r.Key("C")
	r.pick("Notice")
	before := r.head("if")
	r.oneStep(func() { r.Drag(r.At("Notice"), r.At("Notice").Add(geom.V(-40, 190))) })
	if by := r.head("if").Sub(before); by.Sub(geom.V(-40, 190)).Len() > 1 {
		t.Errorf("the frame carried its node by %v", by)
	}
	r.oneStep(func() { r.Key("Ctrl+L") })
	r.noOverlaps()
	if frame := r.d.Comments()[0].Rect; !encloses(frame, r.c.diagram.nodes["if"].bounds()) || frame.Overlaps(r.c.diagram.nodes["alarmed"].bounds()) {
		t.Error("the frame did not follow its nodes")
	}
	r.Click("Notice")
	r.Key("Delete")
	r.written("!Notice", "on_timer")
}

func TestRequests(t *testing.T) {
	r := newRig(t, fixture(t, "boss.behavior"))
	r.choose("more")
	r.Key("F9")
	r.choose("more")
	r.Down(rawinput.MouseLeft)
	r.Up(rawinput.MouseLeft)
	r.ClickAt(r.head("attack"), rawinput.MouseRight)
	r.Click("Collapse into a file")
	if q := r.requests; len(q) != 3 || q[0].Kind != ToggleBreakpoint || q[1].Name != "guard.behavior" || q[2].Kind != MakeSubtree || q[2].Nodes[0] != "attack" {
		t.Errorf("asked for %+v", q)
	}
	r.env.Keyboard = false
	r.Key("Delete")
	if r.changed() {
		t.Error("it took a key that was not its own")
	}
}

const broken = `{"version": 1, "root": "gone", "nodes": [
 {"id": "a", "op": "Nope", "children": ["b", "gone"]}, {"id": "b", "op": "Sequence", "children": ["a", "b"]}, {"id": "b", "op": "Wait"},
 {"id": "", "op": "Not", "in": {"in": {"from": "x"}}}, {"id": "x", "op": "Not", "in": {"in": {"from": "y"}}}, {"id": "y", "op": "Not", "in": {"in": {"from": "x"}, "no": {"var": "v"}}},
 {"id": "s", "op": "State", "active": ["s2", "x2"], "transitions": ["t", "p"]}, {"id": "s2", "op": "State"}, {"id": "x2", "op": "Nope"}, {"id": "t", "op": "Transition", "params": {"to": 3}},
 {"id": "p", "op": "Once"}, {"id": "q", "op": "Once"}, {"id": "r", "op": "Once"}],
 "edges": [{"from": "q", "to": "r"}, {"from": "r", "out": "odd", "to": "q"}, {"from": "r", "to": "gone"}],
 "editor": {"positions": {"q": {"x": 1e300, "y": "no"}, "r": 4}, "comments": [7, {"w": -5}]}}`

func TestBrokenFilesShowEveryNode(t *testing.T) {
	r := newRig(t, broken)
	for _, key := range r.d.Keys() {
		r.c.Reveal(key)
		r.Step(2)
		if !r.Has(node(key)) {
			t.Errorf("%q cannot be shown", key)
		}
	}
	r = newRig(t, `{"version": 1, "nodes": [{"id": "a", "op": "OnTick", "colour": 1}]}`)
	r.choose("a")
	r.Key("Delete")
	r.Drag(r.head("a"), geom.V(50, 300))
	r.Find("~Read-only")
	if r.changed() {
		t.Error("a read-only file changed")
	}
}

func TestRandomInputUndoesToTheFirstBytes(t *testing.T) {
	chords := strings.Fields("Delete Ctrl+Z Ctrl+Y Ctrl+C Ctrl+V Ctrl+X Ctrl+D Ctrl+A Ctrl+L Ctrl+F Tab Enter Enter Escape Down Down F F2 F9 C N Alt+Left Alt+Right")
	for seed, text := range slices.Repeat([]string{fixture(t, "guard.behavior"), fixture(t, "boss.behavior"), broken, empty}, 2) {
		r, random := newRig(t, text), rand.New(rand.NewPCG(uint64(seed), 1))
		somewhere := func() ui.Vec2 {
			if items := r.Items(); len(items) > 0 && random.IntN(5) > 0 {
				return items[random.IntN(len(items))].Rect.Center()
			}
			return geom.V(random.Float64()*1400-60, random.Float64()*800-40)
		}
		for range 400 {
			r.In.Mods = []rawinput.Mods{0, 0, 0, 0, 0, 0, 0, rawinput.Shift, rawinput.Alt}[random.IntN(9)]
			switch random.IntN(12) {
			case 0, 1:
				r.ClickAt(somewhere(), rawinput.Button(random.IntN(2)))
			case 2, 3, 4:
				r.Drag(somewhere(), somewhere())
			case 5:
				r.Down(rawinput.MouseLeft)
				r.Move(somewhere())
			case 6:
				r.Up(rawinput.MouseLeft)
			case 7:
				r.Wheel(somewhere(), float64(random.IntN(7)-3))
			case 8:
				r.Type([]string{"s", "7", "se", "co", "/"}[random.IntN(5)])
			default:
				r.Key(chords[random.IntN(len(chords))])
			}
		}
		for r.d.CanUndo() {
			r.d.Undo()
			if r.d.ReadOnly() {
				t.Fatalf("seed %d wrote a file that does not read: %s", seed, r.d.Problems())
			}
		}
		if string(r.d.Bytes()) != text {
			t.Errorf("seed %d undid to\n%s", seed, r.d.Bytes())
		}
	}
}

func TestAGrowingStatePushesWhatIsBelow(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(200, 200, "State")
	r.addAt(200, 310, "OnTick")
	for range 3 {
		r.oneStep(func() { r.Click(node("state/add/entry")); r.pick("Succeed") })
	}
	r.noOverlaps()
}

func TestTheMinimapLeadsToWhatIsOutOfView(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	if r.Has("#canvas/minimap") {
		t.Error("it shows though the whole page does")
	}
	r.DragWith(rawinput.MouseMiddle, geom.V(1270, 10), geom.V(5, 700))
	r.Click("#canvas/minimap")
	if r.c.diagram.pageBounds().Center().Sub(r.c.visibleRect().Center()).Len() > 10 {
		t.Errorf("the view is %v", r.c.visibleRect())
	}
}

func TestAnUntouchedViewFitsANewSize(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	zoom := r.c.zoom
	r.In.Size = r.c.diagram.pageBounds().Size().Scale(0.8)
	r.Step(1)
	if r.c.zoom >= zoom || !encloses(r.c.visibleRect(), r.c.diagram.pageBounds()) {
		t.Errorf("the zoom went from %v to %v", zoom, r.c.zoom)
	}
}

func TestALongDataWireGoesRoundANode(t *testing.T) {
	r := newRig(t, `{"version": 1, "nodes": [{"id": "a", "op": "GetAge"}, {"id": "between", "op": "GetAge"}, {"id": "b", "op": "MathUnary", "in": {"in": {"from": "a"}}}],
		"editor": {"positions": {"a": {"x": 0, "y": 0}, "between": {"x": 300, "y": 20}, "b": {"x": 600, "y": 0}}}}`)
	if r.Find(node("between")).Contains(r.onWire("a", "b")) {
		t.Error("it passes behind the node")
	}
}

func TestANewChildRunsInTheOrderItIsPutDown(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(600, 60, "Selector")
	r.pull("selector/below", 800, 260, "Hold")
	r.oneStep(func() { r.pull("selector/below", 200, 260, "Wait") })
	r.pull("selector/below", 1050, 260, "Succeed")
	r.addAt(450, 260, "Fail")
	r.Drag(r.At(node("selector/below")), r.head("fail"))
	r.written(`"children": ["wait", "fail", "hold", "succeed"]`)
}

func TestANewNodeIsWhollyInView(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(r.In.Size.X-20, r.In.Size.Y-20, "If")
	r.pull("if/in/cond", 20, 20, "Compare")
	shown := func(key string) bool { return encloses(r.c.visibleRect(), r.c.diagram.nodes[key].box.rect()) }
	if !shown("compare") {
		t.Error("a node added at the top left is cut off")
	}
	r.addAt(r.In.Size.X-20, 300, "Log")
	if !shown("log") {
		t.Error("a node added at the right is cut off")
	}
}

func TestThePaletteFindsOperatorsAndVars(t *testing.T) {
	for typed, wrote := range map[string]string{
		">": `"op": "Gt"`, ">=": `"op": "Ge"`, "abs": `"op": "Abs"`, "and": `"op": "And"`, "set ammo": `"op": "SetVar", "params": {"name": "ammo"}`,
	} {
		r := newRig(t, `{"version": 1, "vars": {"ammo": {"type": "float"}}}`)
		r.oneStep(func() { r.addAt(300, 200, typed) })
		r.written(wrote)
	}
}

func TestAnOutputCanBeKeptInANewVar(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(100, 100, "Not")
	r.oneStep(func() { r.pull("not/out/value", 500, 200, "New var"); r.pick("calm") })
	r.written(`"calm": {"type": "bool"`, `"params": {"name": "calm"}, "in": {"value": {"from": "not"}}`)
}

func TestACommentFrameShowsAndCarriesThoseInsideIt(t *testing.T) {
	r := newRig(t, `{"version": 1, "editor": {"comments": [
		{"text": "Inner", "x": 50, "y": 50, "w": 200, "h": 100}, {"text": "Outer", "x": 0, "y": 0, "w": 400, "h": 300}]}}`)
	if r.c.diagram.comments[0].Text != "Outer" {
		t.Error("the outer frame is drawn over the inner")
	}
	r.oneStep(func() { r.Drag(r.At("Outer"), r.At("Outer").Add(geom.V(100, 0))) })
	r.written(`"Inner", "x": 150`)
}
