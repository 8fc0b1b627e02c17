package formulaui

import (
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// Completion is tested here and not in typecheck, since entities and tags need the game's ops.

// declaredProject has one game value and one var of entities.
type declaredProject struct{ ops.Project }

func (declaredProject) Check(ops.Names, string) (string, source.Severity) { return "", 0 }
func (declaredProject) GameValues() ops.Pins                              { return ops.Pins{ops.Float("gold")} }
func (declaredProject) EntityVars() ops.Pins                              { return ops.Pins{ops.Vec2("home")} }

func completionScope(t testing.TB) *typecheck.Scope {
	doc, problems := graph.Parse("test.behavior", []byte(`{"version": 1,
		"vars": {"speed": {"type": "float"}, "top speed": {"type": "float"}, "target": {"type": "entity"}, "bag": {"type": "{price: float, at: vec2}[]"}},
		"nodes": [{"id": "each", "op": "ForEach", "in": {"items": {"var": "bag"}}}, {"id": "idle", "op": "State"}]}`))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return typecheck.NewScope(doc, typecheck.Options{Catalog: world.Catalog(), Project: declaredProject{}})
}

func projectNames(kind ops.Names) []string { return []string{"a " + string(kind)} }

func TestCompletion(t *testing.T) {
	s := completionScope(t)
	// In each text, | is the caret. The result has the best candidate accepted.
	for _, c := range []struct{ text, want, typeName string }{
		{"sp|", "speed", "float"},
		{"1 + sp|oon * 2", "1 + speed * 2", "float"},
		{"top|", "`top speed`", "float"},
		{"`top s|", "`top speed`", "float"},
		{"max(1, cla|", "max(1, clamp(", "float"},
		{"isonground|", "IsOnGround()", "bool"},
		{"speed > 1 a|", "speed > 1 and ", ""},
		{"ga|", "game.", ""},
		{"game.|", "game.gold", "float"},
		{"(speed + target.pos|", "(speed + target.position", "vec2"},
		{"nearest('x').position.|", "nearest('x').position.x", "float"},
		{"not target.vars.|", "not target.vars.home", "vec2"},
		{"each.in|", "each.index", "float"},
		{"each.pr|", "each.price", "float"},
		{"-bag[len(bag) - 1].|", "-bag[len(bag) - 1].price", "float"},
		{"Raycast(vec(1, 0)).poi|", "Raycast(vec(1, 0)).point", "vec2"},
		{"filter(bag, thing => th|", "filter(bag, thing => thing", "{price: float, at: vec2}"},
		{"any(tagged('x'), e => any(bag, b => b.at.y < e.hea|", "any(tagged('x'), e => any(bag, b => b.at.y < e.health", "float"},
		{"map(bag, speed => speed.pr|", "map(bag, speed => speed.price", "float"},
		{"nearest('|", "nearest('a tag'", "tag"},
		{`nearest("a|b") == null`, `nearest("a tag") == null`, "tag"},
		{"tagged('|) + tagged('b')", "tagged('a tag') + tagged('b')", "tag"},
		{"GetNearestByTag('|", "GetNearestByTag('a tag'", "tag"},
		{"with(bag[0], 'p|", "with(bag[0], 'price'", "field"},
		{"target.state == '|", "target.state == 'idle'", "state"},
		{"speed > 1 ? '|", "speed > 1 ? 'a sound'", "sound"},
	} {
		text, caret := strings.Replace(c.text, "|", "", 1), strings.Index(c.text, "|")
		found := s.Complete(text, caret, ops.Named("name", ops.NamesSound), projectNames)
		if len(found.Candidates) == 0 {
			t.Errorf("%s: nothing is offered", c.text)
			continue
		}
		best := found.Candidates[0]
		if got := text[:found.Replaces.Start] + best.Insert + text[found.Replaces.End:]; got != c.want || best.Type != c.typeName {
			t.Errorf("%s: got %s, of type %q", c.text, got, best.Type)
		}
	}
}

func TestCompletionOffersNothingOutOfPlace(t *testing.T) {
	s := completionScope(t)
	for _, text := range []string{"12", "speed.", "nobody.", "count(bag, thing => true) + thing", "upper('", "idle"} {
		if found := s.Complete(text, len(text), ops.Float("x"), projectNames); len(found.Candidates) > 0 {
			t.Errorf("%s: offers %v", text, found.Candidates[0])
		}
	}
}

func TestCompletionKnowsTheArgument(t *testing.T) {
	const text = "clamp(min(1, 2), [3, 4][0], (5 + "
	if found := completionScope(t).Complete(text, len(text), ops.Float("x"), nil); found.Call.Name != "clamp" || found.Argument != 2 {
		t.Errorf("argument %d of %q", found.Argument, found.Call.Name)
	}
}

func TestEveryNameThatIsOfferedHasItsTypeAndHelp(t *testing.T) {
	s := completionScope(t)
	for _, text := range []string{"", "self.", "each.", "game."} {
		for _, c := range s.Complete(text, len(text), ops.Float("x"), nil).Candidates {
			if c.Help == "" {
				t.Errorf("%s%s has no help", text, c.Label)
			}
			if want, ok := types.Parse(c.Type); ok && c.Signature == "" {
				if got := s.Check(text+c.Insert, ops.Pin{AnyType: true}); got.Expr.Type != want || len(got.Problems) > 0 {
					t.Errorf("%s%s is offered as %s, and is %s: %v", text, c.Insert, want, got.Expr.Type, got.Problems)
				}
			}
		}
	}
}

func FuzzComplete(f *testing.F) {
	for _, seed := range []string{"map(bag, b => b.at.x) + [1", "nearest('é\\", ")).`a b`.vars.", "with(,'", "x => => .", "'a\\q' + 1e"} {
		f.Add(seed)
	}
	s := completionScope(f)
	f.Fuzz(func(t *testing.T, text string) {
		for caret := range text[:min(len(text), 80)] + " " {
			found := s.Complete(text, caret, ops.EntityPin("x"), projectNames)
			if r := found.Replaces; !slices.IsSorted([]int{0, r.Start, caret, r.End, len(text)}) {
				t.Errorf("at %d it would replace %v", caret, r)
			}
		}
	})
}
