package component

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/source"
)

type lamp struct {
	Radius float64
	Target heap.Handle
	On     bool
}

type flicker []float64

type anchor struct{ X float64 }

func lampFormat() *Format[lamp] {
	return &Format[lamp]{Name: "lamp", Default: lamp{Radius: 8, On: true}, Fields: []FieldOf[lamp]{
		NonNegative("radius", "", func(l *lamp) *float64 { return &l.Radius }),
		Name("target", "entity", "", func(l *lamp) *heap.Handle { return &l.Target }),
		Bool("on", "", func(l *lamp) *bool { return &l.On }),
		Static[lamp]("flicker", "", `{}`, func(r *Reader, written *source.Value, inherited flicker) flicker {
			return append(slices.Clip(inherited), r.Number(written, "flicker", 0))
		}),
	}}
}

func newReader() *Reader {
	anchors := &Format[anchor]{Name: "anchor", Required: true, Default: anchor{X: 1}}
	return &Reader{Types: NewTypes(lampFormat().Type(), anchors.Type()), Names: &heap.Heap{}}
}

func read(t *testing.T, r *Reader, text string, inherited Set) Set {
	t.Helper()
	written, problems := source.ParseJSON("", []byte(text))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return r.Components(written, inherited)
}

func TestAnEntityPatchesItsPrefabWithoutChangingIt(t *testing.T) {
	r := newReader()
	prefab := read(t, r, `{"lamp": {"radius": 3, "target": "Hero", "flicker": 1}}`, nil)
	entity := read(t, r, `{"lamp": {"on": false, "flicker": 2}}`, prefab)
	hero := heap.HandleOf("Hero")
	if Get[lamp](prefab) != (lamp{3, hero, true}) || Get[lamp](entity) != (lamp{3, hero, false}) || len(r.Problems) > 0 {
		t.Errorf("the lamps are %v and %v, with %v", Get[lamp](prefab), Get[lamp](entity), r.Problems)
	}
	if got := fmt.Sprint(Get[flicker](prefab), Get[flicker](entity)); got != "[1] [1 2]" {
		t.Errorf("the static fields are %s", got)
	}
	if got := slices.Collect(entity.Types()); !slices.Equal(got, r.Types) {
		t.Errorf("the types are %v, want each once and in order", got)
	}
	if got := slices.Collect(entity.Mentions("entity")); !slices.Equal(got, []heap.Handle{hero}) {
		t.Errorf("it mentions %v", got)
	}
}

func TestNullRemovesAComponentUnlessItIsRequired(t *testing.T) {
	r := newReader()
	s := read(t, r, `{"lamp": null, "anchor": null}`, read(t, r, `{"lamp": {"flicker": 1}}`, nil))
	if Has[lamp](s) || Has[flicker](s) || s.Contains("lamp") || Get[anchor](s).X != 1 {
		t.Errorf("the set has %v, %v and %v", Get[lamp](s), Get[flicker](s), Get[anchor](s))
	}
	if got := r.Types[0].Fields[0].JSON(s, r.Names).String(); got != "8" {
		t.Errorf("a missing component's field is %s, want its default", got)
	}
}

func TestPatchCopiesOnlyTheFieldsThatChanged(t *testing.T) {
	live := lamp{Radius: 99, On: false}
	lampFormat().Patch(&live, lamp{Radius: 1, On: true}, lamp{Radius: 2, On: true})
	if live != (lamp{Radius: 2, On: false}) {
		t.Errorf("it is %v", live)
	}
}

func TestMistakesNameTheComponentAndTheField(t *testing.T) {
	for text, want := range map[string]string{
		`{"lamp": {"radius": -1}}`: "lamp radius cannot be negative",
		`{"lamp": {"radios": 1}}`:  `lamp has an unknown key "radios"; did you mean "radius"?`,
		`{"lanp": {}}`:             `did you mean "lamp"?`,
	} {
		r := newReader()
		read(t, r, text, nil)
		if !strings.Contains(r.Problems.String(), want) {
			t.Errorf("%s gives %q, want %q", text, r.Problems, want)
		}
	}
}
