package world

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// A numberEditor makes the same edits to two games. One may patch its programs, and the other always compiles.
type numberEditor struct {
	*rand.Rand
	t                 *testing.T
	patched, compiled *World
	patches, compiles int // in the first
}

func (e *numberEditor) start(files []project.Change, scene string) {
	for i, f := range files {
		if project.KindOf(f.Path) == project.Behavior {
			doc, _ := graph.Parse(f.Path, f.Data)
			files[i].Data = doc.Format()
		}
	}
	content := Load(Catalog(), files)
	if content.Problems.HasErrors() {
		e.t.Fatal(content.Problems)
	}
	e.patched, e.compiled = New(content, scene, Options{}), New(content, scene, Options{})
	e.patched.debugger.WatchAll()
	e.compiled.debugger.WatchAll()
}

// findNumbers gives the offsets of each number in a behavior's logic, with the byte before it.
func findNumbers(text []byte) [][]int {
	logic, _, _ := strings.Cut(string(text), `"editor"`)
	return regexp.MustCompile(`[ \[]-?\d[\d.]*`).FindAllStringIndex(logic, -1)
}

// drag gives a few values in turn to one number of a file's text, wherever it is, and then perhaps puts it back.
func (e *numberEditor) drag(path string) {
	text := e.patched.content.File(path).Data
	numbers := findNumbers(text)
	at := numbers[e.IntN(len(numbers))]
	for range 3 {
		choices := []string{"0", "-0", "1", "2", "0.05", "-3", "40", "0.125", "1e3", "12.5", "1e999", "1.", "true", "[1, 2]", "3\n", "7 "}
		e.edit(path, slices.Concat(text[:at[0]+1], []byte(choices[min(e.IntN(len(choices)), e.IntN(len(choices)))]), text[at[1]:]))
	}
	if e.patched.content.Problems.HasErrors() || e.IntN(2) == 0 {
		e.edit(path, text)
	}
}

func (e *numberEditor) edit(path string, text []byte) {
	change, last := project.Change{Path: path, Data: text}, e.patched.content
	got := last.With([]project.Change{change})
	if got == last {
		return
	}
	want := e.compiled.content.With([]project.Change{{Path: path, Data: []byte("{}")}, change})
	if got.Program(project.AssetRef(path)) != last.Program(project.AssetRef(path)) {
		e.count(last.Program(project.AssetRef(path)), got.Program(project.AssetRef(path)))
	}
	if !reflect.DeepEqual(got.File(path).Doc(), want.File(path).Doc()) {
		e.t.Fatalf("another document for %s:\n%s", path, text)
	}
	if !slices.Equal(got.Problems, want.Problems) {
		e.t.Fatalf("the problems are\n%swant\n%s", got.Problems, want.Problems)
	}
	if a, b := listPrograms(got, path), listPrograms(want, path); a != b {
		e.t.Fatalf("the programs are\n%s\nwant\n%s", a, b)
	}
	e.patched.Reload(got, interp.Renames{})
	e.compiled.Reload(want, interp.Renames{})
	if a, b := outdatedNodes(e.patched), outdatedNodes(e.compiled); !slices.Equal(a, b) {
		e.t.Fatalf("the debugger has %v as outdated, want %v", a, b)
	}
	if !slices.Equal(trace(e.patched, 3), trace(e.compiled, 3)) {
		e.t.Fatalf("the games differ after an edit to %s:\n%s", path, text)
	}
}

func (e *numberEditor) count(before, after *interp.Program) {
	if after.SharesNodes(before.Graph) {
		e.patches++
	} else {
		e.compiles++
	}
}

func outdatedNodes(w *World) (ids []string) {
	for _, e := range w.Entities() {
		if view, ok := w.debugger.View(e); ok {
			for _, n := range view.Program().Nodes {
				if view.Outdated(n) {
					ids = append(ids, n.ID)
				}
			}
		}
	}
	return ids
}

// listPrograms prints the programs and variants that have a file in them, with their nodes' positions.
func listPrograms(c *project.Content, path string) string {
	var out strings.Builder
	for _, p := range c.Programs() {
		if !slices.Contains(c.Includes(p.File), path) {
			continue
		}
		fmt.Fprintln(&out, p.File, p.Variant, p.String(), p.Disassemble())
		for _, n := range p.Nodes {
			fmt.Fprint(&out, n.Pos, p.CurrentNode(n).Text)
			for in := range n.Inputs() {
				if f := p.CurrentInput(in).Formula; f != nil {
					fmt.Fprint(&out, f.Text)
					for _, part := range f.Parts {
						fmt.Fprint(&out, part.Span, part.Consumer.ID)
					}
				}
			}
		}
	}
	return out.String()
}

func (e *numberEditor) dragSome(count int) {
	paths := slices.DeleteFunc(e.patched.content.Paths(), func(path string) bool { return project.KindOf(path) != project.Behavior })
	for range count {
		e.drag(paths[e.IntN(len(paths))])
	}
}

func (e *numberEditor) wantBothWays() {
	e.t.Logf("%d patches and %d compiles", e.patches, e.compiles)
	if e.patches < 20 || e.compiles < 20 {
		e.t.Error("that is too few of one to prove anything")
	}
}

func TestPatchingARandomBehaviorEqualsCompilingIt(t *testing.T) {
	e := &numberEditor{Rand: rand.New(rand.NewPCG(1, 1)), t: t}
	for seed := range uint64(6) {
		e.start(randomProject(seed, 8).changes(), "main")
		e.dragSome(10)
	}
	e.wantBothWays()
}

func TestPatchingTheSampleAndTheTemplatesEqualsCompilingThem(t *testing.T) {
	e := &numberEditor{Rand: rand.New(rand.NewPCG(1, 1)), t: t}
	scenes, _ := filepath.Glob("../../templates/*/scenes")
	for _, dir := range append(scenes, "../../../scenes") {
		files := (&project.Store{FS: os.DirFS(filepath.Dir(dir))}).Scan()
		all := Load(Catalog(), files).Choices(project.NamesScene)
		e.start(files, all[0])
		e.dragSome(8)
	}
	e.wantBothWays()
}

// This has each way in which a number can matter before the game runs, with a subtree that is used twice, an override and a variant.
func TestPatchingGivesWayToChecksPassesAndOverrides(t *testing.T) {
	e := &numberEditor{Rand: rand.New(rand.NewPCG(1, 1)), t: t}
	overriding := func(overrides string) string {
		return "'behavior_graph': {'graph_path': 'x.behavior', 'overrides': {" + overrides + "}}"
	}
	e.start(fileSet{
		mainScene:               scene("", "A: "+overriding(""), "B: "+overriding("'spin': {'rot': 9}, 'one/wait': {'seconds': 0.1}"), "C: "+overriding("'near': {'op': 'Gt'}")),
		"assets/inner.behavior": "'root': 'wait', 'nodes': [{'id': 'wait', 'op': 'Wait', 'in': {'seconds': {'value': 0.05}}}]",
		"assets/x.behavior": `'root': 'top', 'nodes': [
			{'id': 'top', 'op': 'Sequence', 'children': ['one', 'spin', 'two']},
			{'id': 'one', 'op': 'Subtree', 'params': {'path': 'inner.behavior'}}, {'id': 'two', 'op': 'Subtree', 'params': {'path': 'inner.behavior'}},
			{'id': 'spin', 'op': 'SetRotation', 'in': {'rot': {'value': 1}}},
			{'id': 'born', 'op': 'OnSpawn'}, {'id': 'late', 'op': 'Delay', 'in': {'seconds': {'value': 0}}},
			{'id': 'tick', 'op': 'OnTick'}, {'id': 'if', 'op': 'If', 'in': {'cond': {'from': 'near'}}},
			{'id': 'at', 'op': 'GetPosition'}, {'id': 'far', 'op': 'Length', 'in': {'in': {'from': 'at'}}},
			{'id': 'near', 'op': 'Compare', 'params': {'op': 'Lt'}, 'in': {'a': {'from': 'far'}, 'b': {'value': 5}}},
			{'id': 'fast', 'op': 'ScaleVec2', 'in': {'v': {'value': [1, 1]}, 's': {'value': 1}}},
			{'id': 'run', 'op': 'SetVelocity', 'in': {'vel': {'from': 'fast'}}}, {'id': 'back', 'op': 'SetVelocity', 'in': {'vel': {'value': [1, 1]}}},
			{'id': 'beat', 'op': 'OnTimer', 'params': {'interval_seconds': 0.05}}, {'id': 'say', 'op': 'EmitEvent', 'params': {'name': 'x'}, 'in': {'value': {'value': 1}}},
			{'id': 'unused', 'op': 'Wait', 'in': {'seconds': {'value': 1}}}, {'id': 'wrong', 'op': 'Wait', 'in': {'seconds': {'value': 1}, 'x': {'value': 1}}}],
			'edges': [{'from': 'born', 'to': 'late'}, {'from': 'beat', 'to': 'say'}, {'from': 'tick', 'to': 'if'}, {'from': 'if', 'out': 'then', 'to': 'run'}, {'from': 'if', 'out': 'else', 'to': 'back'}]`,
	}.changes(), "main")
	e.dragSome(120)
	e.wantBothWays()
}

// everyKindOfNumber has a number, each written once, in every place where one can be.
func everyKindOfNumber() fileSet {
	return fileSet{
		mainScene: scene("", "A: "+at(1, 1)+runs("x"), "B: 'behavior_graph': {'graph_path': 'x.behavior', 'overrides': {'keep': {'value': [9]}}}"),
		"assets/inner.behavior": `'vars': {'shared': {'type': 'float', 'default': 30}, 'pin': {'type': 'float', 'default': 31, 'role': 'input'}},
			'root': 'turn', 'nodes': [{'id': 'turn', 'op': 'SetRotation', 'in': {'rot': {'formula': 'shared + pin'}}}]`,
		"assets/x.behavior": `'vars': {'a': {'type': 'float', 'default': 11}, 'shared': {'type': 'float'}, 'list': {'type': 'float[]', 'default': [12, 1]}}, 'root': 'pick', 'nodes': [
			{'id': 'pick', 'op': 'RandomSelector', 'children': ['inner', 'keep']}, {'id': 'inner', 'op': 'Subtree', 'params': {'path': 'inner.behavior'}, 'weight': 13},
			{'id': 'keep', 'op': 'SetVar', 'params': {'name': 'list'}, 'in': {'value': {'value': [14, 1]}}},
			{'id': 'tick', 'op': 'OnTick'}, {'id': 'if', 'op': 'If', 'in': {'cond': {'formula': 'length(self.position) < 15 + 1 or a * 16 > a * 2'}}},
			{'id': 'sum', 'op': 'SetVar', 'params': {'name': 'a'}, 'in': {'value': {'formula': 'sum([ 17, 2]) + len(range(0, 3)) + [1, 2][ 0] + (self.position / 18).x - 19 ^ 2 + a * 3 - a * 3'}}},
			{'id': 'sin', 'op': 'MathUnary', 'params': {'op': 'Sin'}, 'in': {'in': {'var': 'a', 'scale': 20, 'offset': 21}}},
			{'id': 'cos', 'op': 'MathUnary', 'params': {'op': 'Cos'}, 'in': {'in': {'var': 'a', 'scale': 2, 'offset': 21.0}}},
			{'id': 'way', 'op': 'MakeVec2', 'in': {'x': {'from': 'sin'}, 'y': {'from': 'cos'}}}, {'id': 'run', 'op': 'SetVelocity', 'in': {'vel': {'from': 'way', 'scale': 22}}},
			{'id': 'half', 'op': 'MathFloat', 'params': {'op': 'Div'}, 'in': {'a': {'value': 23}, 'b': {'value': 2}}},
			{'id': 'more', 'op': 'MathFloat', 'params': {'op': 'Add'}, 'in': {'a': {'from': 'half'}, 'b': {'formula': ' 24'}}},
			{'id': 'late', 'op': 'Delay', 'in': {'seconds': {'value': 0.025}}}, {'id': 'turn', 'op': 'SetRotation', 'in': {'rot': {'from': 'more'}}},
			{'id': 'born', 'op': 'OnSpawn'}, {'id': 'stay', 'op': 'BounceOnBounds', 'params': {'bounds': {'min_x': 26, 'min_y': 0, 'max_x': 90, 'max_y': 90}}}],
			'edges': [{'from': 'tick', 'to': 'if'}, {'from': 'if', 'out': 'then', 'to': 'sum'}, {'from': 'tick', 'to': 'run'}, {'from': 'tick', 'to': 'late'},
				{'from': 'late', 'to': 'turn'}, {'from': 'born', 'to': 'stay'}]`,
	}
}

func TestPatchingEveryKindOfNumberEqualsCompilingIt(t *testing.T) {
	e := &numberEditor{Rand: rand.New(rand.NewPCG(1, 1)), t: t}
	e.start(everyKindOfNumber().changes(), "main")
	e.dragSome(200)
	e.wantBothWays()
}

// replace changes the one place in a file that has some text.
func (e *numberEditor) replace(path, old, now string) {
	text := string(e.patched.content.File(path).Data)
	if strings.Count(text, old) != 1 {
		e.t.Fatalf("%q is not in %s once:\n%s", old, path, text)
	}
	e.edit(path, []byte(strings.Replace(text, old, now, 1)))
}

func TestOnlyAChangeOfShapeCompilesAgain(t *testing.T) {
	for _, edit := range []struct {
		what, file, old, now string
		patches              bool
	}{
		{"a var's default", "x", "11", "-1.5", true},
		{"an item of a default", "x", "12", "7", true},
		{"a default that a subtree gives", "inner", "30", "7", true},
		{"a weight", "x", "13", "0", true},
		{"a weight that is left out", "x", `, "weight": 13`, "", true},
		{"an item of an overridden list", "x", "14", "7", true},
		{"a folded limit of a fused test", "x", "15", "-700", true},
		{"a factor in a formula", "x", "16", "-0.5", true},
		{"an item of a folded list", "x", "17", "7", true},
		{"a number that is used twice", "x", "18", "7", true},
		{"the base of a power", "x", "19", "(-7)", true},
		{"a scale", "x", "20", "7", true},
		{"an offset that is left out", "x", `, "offset": 21}`, "}", true},
		{"a folded node's input", "x", "23", "7", true},
		{"a formula that is a number", "x", "24", "7", true},
		{"a Delay", "x", "0.025", "7", true},
		{"the default of a Subtree's pin", "inner", "31", "7", false},
		{"a call that becomes equal to another", "x", "16", "2", false},
		{"a call that was equal to another", "x", "- a * 3", "- a * 4", false},
		{"a scale that lets two nodes fuse", "x", "20", "2", false},
		{"a scale of 1", "x", "22", "1", false},
		{"an index that now faults", "x", "][ 0]", "][ 5]", false},
		{"a field of a param", "x", "26", "7", false},
	} {
		t.Run(edit.what, func(t *testing.T) {
			e := &numberEditor{t: t}
			e.start(everyKindOfNumber().changes(), "main")
			before := e.patched.content.Program("x.behavior")
			e.replace("assets/"+edit.file+".behavior", edit.old, edit.now)
			if got := e.patched.content.Program("x.behavior").SharesNodes(before.Graph); got != edit.patches {
				t.Errorf("patched is %v", got)
			}
		})
	}
}

func TestPatchingAFileWithAnErrorKeepsItsProblemsAndItsLastGoodProgram(t *testing.T) {
	const path = "assets/x.behavior"
	e := &numberEditor{t: t}
	e.start(everyKindOfNumber().changes(), "main")
	good := e.patched.content.Program("x.behavior")
	e.replace(path, `"root": "pick"`, `"root": "puck"`)
	e.replace(path, "23", "7")
	e.replace(path, "13", "-1")
	if e.patched.content.Program("x.behavior") != good {
		t.Error("the last good program is gone")
	}
	e.replace(path, `"weight": -1`, `"weight": 2`)
	e.replace(path, `"root": "puck"`, `"root": "pick"`)
	if e.patched.content.Program("x.behavior") == good {
		t.Error("the mended file does not run")
	}
}

func TestWarningsAndTracesQuoteAPatchedFormulaAsItNowIs(t *testing.T) {
	const long = "0.1234567890123456789012"
	e := &numberEditor{t: t}
	e.start(fileSet{
		mainScene:           scene("", "A: "+at(1, 1)+runs("x")),
		"assets/y.behavior": flow("", "'OnTick'", "'SetGameValue', 'params': {'name': 'hp'}, 'in': {'value': {'value': 0}}"),
		"assets/x.behavior": `'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['p', 'q']}, {'id': 'p', 'op': 'State', 'transitions': ['t']}, {'id': 'q', 'op': 'State'},
			{'id': 't', 'op': 'Transition', 'params': {'to': 'q'}, 'in': {'cond': {'formula': '` + long + ` + GetGameValue(\"hp\") > 50'}}}]`,
	}.changes(), "main")
	e.replace("assets/x.behavior", long, "77")
	view, _ := e.patched.debugger.View(e.patched.Named("A"))
	equal(t, "the operand", view.Trace().Cause.Operands[0].Name, `77 + GetGameValue("hp")`)
	e.replace("assets/y.behavior", `"hp"`, `"mana"`) // This compares the places of the new warnings.
	equal(t, "patches", e.patches, 1)
	equal(t, "x has a warning", strings.Contains(e.patched.content.Problems.String(), "x.behavior:"), true)
}

// FuzzNumberEdit puts any text in the place of two numbers in turn.
func FuzzNumberEdit(f *testing.F) {
	f.Add(uint8(1), "-2", uint8(9), "(3)")
	f.Add(uint8(2), `1}, "b": {"type": "float", "default": 2`, uint8(30), `1, "scale": 2`)
	f.Fuzz(func(t *testing.T, first uint8, firstText string, second uint8, secondText string) {
		const path = "assets/x.behavior"
		e := &numberEditor{t: t}
		e.start(everyKindOfNumber().changes(), "main")
		put := func(index uint8, with string) {
			text := e.patched.content.File(path).Data
			numbers := findNumbers(text)
			at := numbers[int(index)%len(numbers)]
			e.edit(path, slices.Concat(text[:at[0]+1], []byte(with), text[at[1]:]))
		}
		put(first, firstText)
		if len(findNumbers(e.patched.content.File(path).Data)) > 0 {
			put(second, secondText)
		}
	})
}
