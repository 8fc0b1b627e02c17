package editor

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

// manyFlows is a behavior of flows that all run in every frame. Its last node is "spin", which sets the rotation.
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
	return fmt.Sprintf(`{"version": 1, "nodes": [%s, {"id": "spin", "op": "SetRotation", "in": {"rot": {"value": 1}}}],
		"edges": [%s, {"from": "n%d", "to": "spin"}], "editor": {"positions": {%s, "spin": {"x": 0, "y": -90}}}}`,
		strings.Join(list, ","), strings.Join(edges, ","), nodes-2, strings.Join(positions, ","))
}

// oneTree is a behavior that is one tree, laid out automatically. The first of its leaves is "spin", which sets the rotation.
func oneTree(nodes int) string {
	list, branches := []string{`{"id": "spin", "op": "SetRotation", "in": {"rot": {"value": 1}}}`}, []string{`"spin"`}
	for i := 0; len(list)+5 < nodes; i++ {
		for k := range 4 {
			list = append(list, fmt.Sprintf(`{"id": "w%d_%d", "op": "Wait", "in": {"seconds": {"value": 1}}}`, i, k))
		}
		list = append(list, fmt.Sprintf(`{"id": "s%d", "op": "Sequence", "children": ["w%[1]d_0", "w%[1]d_1", "w%[1]d_2", "w%[1]d_3"]}`, i))
		branches = append(branches, fmt.Sprintf(`"s%d"`, i))
	}
	return fmt.Sprintf(`{"version": 1, "root": "top", "nodes": [{"id": "top", "op": "Selector", "children": [%s]}, %s]}`, strings.Join(branches, ","), strings.Join(list, ","))
}

// newDragRig opens the playground with another behavior for its player, and puts the pointer on the value of "spin".
func newDragRig(t testing.TB, behavior string) *rig {
	parsed, _ := graph.Parse(heroFile, []byte(behavior))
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
	r.d.Move(r.At(node("spin/field/rot")))
	return r
}

func TestADragInALargeFileIsLiveRewindsAndIsOneUndoStep(t *testing.T) {
	for _, behavior := range []string{manyFlows(300), oneTree(300)} {
		r := newDragRig(t, behavior)
		f, s, start := r.e.files.Current(), r.e.session, r.d.In.Mouse
		opened, first := string(f.Bytes()), s.Content().Program("behaviors/hero.behavior")
		rotation := func() float64 { return r.world().Transform(r.world().Named("Player")).Rotation }
		hashes := map[int64]uint64{}
		r.d.Down(rawinput.MouseLeft)
		for i := range 40 {
			r.d.Move(start.Add(geom.V(float64(10+3*i), 0)))
			r.Step(1) // A tick's reload comes after its frame, so only a tick with none ends as a scrub does.
			hashes[r.world().Frame()] = r.world().Hash()
			if dragged := f.Doc.Node("spin").Binding("rot").Value.Number; rotation() != dragged {
				t.Fatalf("the game has %v a frame after the file had %v", rotation(), dragged)
			}
		}
		if !s.Content().Program("behaviors/hero.behavior").SharesNodes(first.Graph) {
			t.Error("the drag compiled the file")
		}
		during := fmt.Sprint(r.Items().In(r.Find(node("spin"))))
		r.d.Up(rawinput.MouseLeft)
		last := fmt.Sprint(rotation())
		if rotation() == 1 || string(f.Bytes()) != string(f.Doc.Graph().Format()) || strings.Count(during, last) != strings.Count(fmt.Sprint(r.Items().In(r.Find(node("spin")))), last) {
			t.Fatalf("at %s, the node showed %s", last, during)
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
}

// BenchmarkDragValue times whole ticks of the editor and the game, with the entity selected and the timeline recording:
// with the pointer still, in the middle of a drag, and for a drag of one move, which has the costs of its first and last frames.
func BenchmarkDragValue(b *testing.B) {
	for _, shape := range []struct {
		name  string
		write func(nodes int) string
	}{{"flows", manyFlows}, {"tree", oneTree}} {
		for _, nodes := range []int{50, 5000} {
			name := fmt.Sprintf("%s/%d/", shape.name, nodes)
			b.Run(name+"still", func(b *testing.B) {
				r := newDragRig(b, shape.write(nodes))
				for b.Loop() {
					r.Step(1)
				}
			})
			b.Run(name+"drag", func(b *testing.B) {
				r := newDragRig(b, shape.write(nodes))
				start := r.d.In.Mouse
				r.d.Down(rawinput.MouseLeft)
				r.d.Move(start.Add(geom.V(70, 0)))
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					r.d.Move(start.Add(geom.V(float64(10+i%20*3), 0)))
				}
			})
			b.Run(name+"ends", func(b *testing.B) {
				r := newDragRig(b, shape.write(nodes))
				for i := 0; b.Loop(); i++ {
					r.d.Move(r.At(node("spin/field/rot")))
					r.d.Down(rawinput.MouseLeft)
					r.d.Move(r.d.In.Mouse.Add(geom.V(float64(10-i%2*20), 0)))
					r.d.Up(rawinput.MouseLeft)
					r.d.In.Tick += 30 // or the next press would be a double click
				}
			})
		}
	}
}
