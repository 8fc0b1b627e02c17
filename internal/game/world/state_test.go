package world

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/digest"
	"pinwheel/internal/geom"
)

func TestEveryMemberOfComponentColumnsIsDeclared(t *testing.T) {
	equal(t, "the number of components", len(ComponentTypes()), reflect.TypeFor[componentColumns]().NumField())
}

// An exampleRow stands for the next component's value.
type exampleRow struct {
	Flag   bool
	Small  int16
	Nested [2]struct {
		Count int32
		Name  heap.Handle
	}
	Value cell
	Kind  string
}

func TestEveryFieldOfARowIsHashed(t *testing.T) {
	seen := map[digest.Hash]bool{}
	for i, change := range []func(*exampleRow){
		func(*exampleRow) {},
		func(r *exampleRow) { r.Flag = true },
		func(r *exampleRow) { r.Small = 256 },
		func(r *exampleRow) { r.Nested[0].Count = 1 << 24 },
		func(r *exampleRow) { r.Nested[1].Name = 1 },
		func(r *exampleRow) { r.Value.X = 1 },
		func(r *exampleRow) { r.Value.Y = 1 },
		func(r *exampleRow) { r.Kind = "a" },
	} {
		rows, h := make(list[exampleRow], 1), digest.Hash(0)
		change(&rows[0])
		rows.hash(&h, nil)
		if seen[h] {
			t.Errorf("change %d does not affect the hash", i)
		}
		seen[h] = true
	}
}

func TestEveryHandleInARowIsKept(t *testing.T) {
	h, rows := heap.New(nil), make(list[exampleRow], 2)
	name, value, number := h.Intern("name"), h.Intern("value"), h.Intern("number")
	rows[1].Nested[1].Name, rows[1].Value = name, cell{X: float64(value), Y: float64(number)}
	h.Collect(rows.markHandles)
	equal(t, "the texts", h.Text(name)+" "+h.Text(value)+" "+h.Text(number), "name value ")
}

func TestStateThatIsNotPlainDataIsRefused(t *testing.T) {
	for want, typ := range map[string]reflect.Type{
		"must be plain data": reflect.TypeFor[struct{ Points []float64 }](),
		"must be exported":   reflect.TypeFor[struct{ hidden bool }](),
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("%s gives %q, want %q", typ, got, want)
				}
			}()
			layoutOf(typ)
		}()
	}
}

func TestAReusedSlotStartsEmpty(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:                 scene("", "E: 'tags': ['a'], 'custom': {'C': {'f': 1}}, 'pause': {}, 'sprite': {}"+runs("e")),
		"assets/e.behavior":       flow("", "'OnSpawn'", "'BounceOnBounds'", "'Despawn'"),
		"assets/prefabs/p.prefab": "'components': {}",
	})
	slot := r.Named("E").Slot()
	r.run(2)
	e, _ := r.spawn(heap.HandleOf("p"), geom.Vec2{}, 0, 0, 0)
	equal(t, "the slot", e.Slot(), slot)
	equal(t, "what it has", fmt.Sprint(r.Tags(e), r.CustomFields(e), r.runsWhenPaused[slot], r.sprites.at(slot), r.bounces.at(slot)), "[] [] false <nil> <nil>")
}
