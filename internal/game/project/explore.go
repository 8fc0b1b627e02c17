package project

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/input"
	"pinwheel/internal/source"
)

// The limits of ExploreSettings.Grid, in pixels.
const MinExploreGrid, MaxExploreGrid = 1, 1024

// ExploreSettings narrow or add to what the search of "pinwheel explore" works out by itself.
type ExploreSettings struct {
	Player string   // an entity's name, or ""
	Grid   float64  // the side of the squares that tell places apart, or 0
	Inputs []string // if not nil, the only actions and keys to try
	Ignore []string // entities, prefabs, vars and game values that make no difference
	Track  []string // vars and game values of which each value is another situation

	written *source.Value
}

func (r *reader) exploreSettings(v *source.Value) ExploreSettings {
	s := ExploreSettings{written: v}
	if v == nil || !r.Object(v, `"explore"`, "player", "grid", "inputs", "ignore", "track") {
		return s
	}
	s.Player = r.String(v.Get("player"), `"player"`)
	s.Grid = r.Number(v.Get("grid"), `"grid"`, 0)
	if grid := v.Get("grid"); grid.Is(source.Number) && (s.Grid < MinExploreGrid || s.Grid > MaxExploreGrid) {
		r.Errorf(grid.Pos, `"grid" must be from 1 to 1,024 pixels`)
	}
	names := func(key string) (names []string) {
		if v.Get(key) != nil {
			names = []string{}
		}
		for _, item := range r.List(v.Get(key), `"`+key+`"`) {
			names = append(names, r.String(item, "a name"))
		}
		return names
	}
	s.Inputs, s.Ignore, s.Track = names("inputs"), names("ignore"), names("track")
	return s
}

// checkExploreSettings warns of each name in them that the project does not have.
func (l *linker) checkExploreSettings() {
	v := l.Settings.Explore.written
	if v == nil {
		return
	}
	check := func(name *source.Value, what string, known []string) {
		if name.Is(source.String) && !slices.Contains(known, name.Text) {
			l.warnf(SettingsFile, name.Pos, "there is no %s %q%s", what, name.Text, source.Hint(name.Text, known))
		}
	}
	items := func(key string) []*source.Value { return (&source.Reader{}).List(v.Get(key), key) }
	entities := slices.Concat(l.Choices(NamesEntity), l.Choices(NamesPrefab))
	values := slices.Concat(l.Choices(NamesValue), l.Choices(NamesEntityVar), l.scriptsPass("Game.set", "Game.add"))
	check(v.Get("player"), "entity or prefab", entities)
	for _, name := range items("inputs") {
		if _, isKey := input.Parse(name.Text); !isKey && !l.Action(heap.HandleOf(name.Text)).Any() {
			check(name, "action or key", slices.Concat(l.Choices(NamesAction), input.Names()))
		}
	}
	for _, name := range items("ignore") {
		check(name, "entity, prefab, var or game value", slices.Concat(entities, values))
	}
	for _, name := range items("track") {
		check(name, "var or game value", values)
	}
}
