package editor

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

// A draggable is a kind of number that decides the rotation that the node "spin" sets. Each starts as 1.
type draggable struct {
	name    string
	binding string  // of spin's input
	field   string  // the widget
	times   float64 // the rotation for each unit of the number
}

func draggables() []draggable {
	return []draggable{
		{"value", `{"value": 1}`, node("spin/field/rot"), 1},
		{"formula", `{"formula": "1 * pace"}`, node("spin/field/rot/number/0"), 1},
		{"folded", `{"formula": "1 * 2"}`, node("spin/field/rot/number/0"), 2},
		{"scale", `{"var": "pace", "scale": 1, "offset": 0}`, "#inspector/node/spin/in/rot/scale", 1},
		{"default", `{"var": "pace"}`, "#inspector/vars/var/pace/default", 1},
	}
}

const paceVar = `"vars": {"pace": {"type": "float", "default": 1}}`

// manyFlows is a behavior of flows that all run in every frame. Its last node is "spin", whose input is BINDING.
func manyFlows(nodes int) string {
	var list, edges, positions []string
	for i := range nodes - 1 {
		if i%5 == 0 {
			list = append(list, fmt.Sprintf(`{"id": "n%d", "op": "OnTick"}`, i))
		} else {
			list = append(list, fmt.Sprintf(`{"id": "n%d", "op": "ForCount", "in": {"count": {"value": 1e9}}}`, i))
			edges = append(edges, fmt.Sprintf(`{"from": "n%d", "to": "n%d"}`, i-1, i))
		}
		positions = append(positions, fmt.Sprintf(`"n%d": {"x": %d, "y": %d}`, i, i/50*1500+i%5*220, i%50/5*68))
	}
	return fmt.Sprintf(`{"version": 1, `+paceVar+`, "nodes": [%s, {"id": "spin", "op": "SetRotation", "in": {"rot": BINDING}}],
		"edges": [%s, {"from": "n%d", "to": "spin"}], "editor": {"positions": {%s, "spin": {"x": 0, "y": -90}}}}`,
		strings.Join(list, ","), strings.Join(edges, ","), nodes-2, strings.Join(positions, ","))
}

// oneTree is a behavior that is one tree, laid out automatically. The first of its leaves is "spin", whose input is BINDING.
func oneTree(nodes int) string {
	list, branches := []string{`{"id": "spin", "op": "SetRotation", "in": {"rot": BINDING}}`}, []string{`"spin"`}
	for i := 0; len(list)+5 < nodes; i++ {
		for k := range 4 {
			list = append(list, fmt.Sprintf(`{"id": "w%d_%d", "op": "Wait", "in": {"seconds": {"value": 1}}}`, i, k))
		}
		list = append(list, fmt.Sprintf(`{"id": "s%d", "op": "Sequence", "children": ["w%[1]d_0", "w%[1]d_1", "w%[1]d_2", "w%[1]d_3"]}`, i))
		branches = append(branches, fmt.Sprintf(`"s%d"`, i))
	}
	return fmt.Sprintf(`{"version": 1, `+paceVar+`, "root": "top", "nodes": [{"id": "top", "op": "Selector", "children": [%s]}, %s]}`, strings.Join(branches, ","), strings.Join(list, ","))
}

// newDragRig opens the playground with another behavior for its player, and puts the pointer on a number.
func newDragRig(t testing.TB, behavior string, number draggable) *rig {
	parsed, _ := graph.Parse(heroFile, []byte(strings.Replace(behavior, "BINDING", number.binding, 1)))
	files := map[string][]byte{}
	for name, f := range playground() {
		files[name] = f.Data
	}
	files[heroFile] = parsed.Format()
	r, store := &rig{}, project.InMemory(files, nil)
	r.player = player.New(session.New(world.Load(world.Catalog(), store.Scan()), "main", session.Options{}), nil, r)
	r.e = newEditor(r.player, Options{Store: store, CacheDir: t.TempDir(), Open: true})
	t.Cleanup(r.e.release)
	r.d = uitest.New(t, func(in rawinput.Snapshot) *draw.Frame { r.in = in; return r.player.Tick(in) })
	r.device = r.d
	_, c := r.e.currentBehavior()
	c.Reveal("spin")
	r.Step(60)
	if !r.Has(number.field) { // a default is among its var's details
		r.Click("#inspector/vars/var/pace")
		r.Step(30)
	}
	r.d.Move(r.At(number.field))
	return r
}

func TestADragInALargeFileIsLiveRewindsAndIsOneUndoStep(t *testing.T) {
	for _, number := range draggables() {
		t.Run(number.name+" in flows", func(t *testing.T) { testDrag(t, manyFlows(300), number) })
		t.Run(number.name+" in a tree", func(t *testing.T) { testDrag(t, oneTree(300), number) })
	}
}

func testDrag(t *testing.T, behavior string, number draggable) {
	r := newDragRig(t, behavior, number)
	f, s, start := r.e.files.Current(), r.e.session, r.d.In.Mouse
	opened := string(f.Bytes())
	rotation := func() float64 { return r.world().Transform(r.world().Named("Player")).Rotation }
	program := func() *interp.Program { return s.Content().Program("behaviors/hero.behavior") }
	r.d.Down(rawinput.MouseLeft)
	r.d.Move(start.Add(geom.V(10, 0)))
	first, hashes := program(), map[int64]uint64{}
	for i := range 20 {
		before := rotation()
		r.d.Move(start.Add(geom.V(float64(20+6*i), 0)))
		r.Step(1) // A tick's reload comes after its frame, so only a tick with none ends as a scrub does.
		hashes[r.world().Frame()] = r.world().Hash()
		if written := ui.FormatNumber(rotation() / number.times); rotation() <= before || !strings.Contains(string(f.Bytes()), written) {
			t.Fatalf("the game went from %v to %v, a frame after the file changed", before, rotation())
		}
	}
	if !program().SharesNodes(first.Graph) {
		t.Error("the drag compiled the file")
	}
	last := ui.FormatNumber(rotation() / number.times)
	timesShown := func() int { return strings.Count(r.Items().String(), last) }
	during := timesShown()
	r.d.Up(rawinput.MouseLeft)
	r.Step(1)
	if during == 0 || during != timesShown() || string(f.Bytes()) != string(f.Doc.Graph().Format()) {
		t.Fatalf("%s showed %d times in the drag, and then in\n%s", last, during, r.Items())
	}
	r.e.files.Undo()
	if string(f.Bytes()) != opened || f.CanUndo() {
		t.Error("one undo does not take the drag back")
	}
	for frame, want := range hashes {
		s.Scrub(frame)
		if r.world().Hash() != want {
			t.Fatalf("frame %d replays to another hash", frame)
		}
	}
}

// BenchmarkDragValue times whole ticks of the editor and the game, with the entity selected and the timeline recording: with the
// pointer still, in the middle of a drag of each kind of number, and for a drag of one move, which has the costs of its first and last frames.
func BenchmarkDragValue(b *testing.B) {
	for _, shape := range []struct {
		name  string
		write func(nodes int) string
	}{{"flows", manyFlows}, {"tree", oneTree}} {
		for _, nodes := range []int{50, 5000} {
			name, behavior, value := fmt.Sprintf("%s/%d/", shape.name, nodes), shape.write(nodes), draggables()[0]
			b.Run(name+"still", func(b *testing.B) {
				r := newDragRig(b, behavior, value)
				for b.Loop() {
					r.Step(1)
				}
			})
			for _, number := range draggables() {
				b.Run(name+number.name, func(b *testing.B) { benchmarkDrag(b, newDragRig(b, behavior, number)) })
			}
			b.Run(name+"ends", func(b *testing.B) {
				r := newDragRig(b, behavior, value)
				for i := 0; b.Loop(); i++ {
					r.d.Move(r.At(value.field))
					r.d.Down(rawinput.MouseLeft)
					r.d.Move(r.d.In.Mouse.Add(geom.V(float64(10-i%2*20), 0)))
					r.d.Up(rawinput.MouseLeft)
					r.d.In.Tick += 30 // or the next press would be a double click
				}
			})
		}
	}
}

func benchmarkDrag(b *testing.B, r *rig) {
	start := r.d.In.Mouse
	r.d.Down(rawinput.MouseLeft)
	r.d.Move(start.Add(geom.V(70, 0)))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		r.d.Move(start.Add(geom.V(float64(10+i%20*3), 0)))
	}
}
