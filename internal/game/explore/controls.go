package explore

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// The directions, as they index controls.directions.
const (
	left = iota
	right
	up
	down
)

func directionNames() []string { return []string{"left", "right", "up", "down"} }

// directionKeys lists the keys that by custom mean each direction, the usual one first.
func directionKeys() [4][]string {
	return [...][]string{{"ArrowLeft", "A", "PadLeft"}, {"ArrowRight", "D", "PadRight"}, {"ArrowUp", "W", "PadUp"}, {"ArrowDown", "S", "PadDown"}}
}

// controls is the input that a project reads, with one key for each thing that a player can do.
type controls struct {
	directions [4]input.Keys // empty for one that nothing reads
	buttons    []input.Keys
	confirm    input.Keys // what ends a line of dialogue
	mouse      bool       // whether a click or a move anywhere may matter
	clicks     [2]input.Keys

	// playerRank says, by the index of a spec, how sure it is that its entities are the player. 0 is not at all.
	playerRank []int
}

func learnControls(c *project.Content) *controls {
	k := &controls{clicks: [...]input.Keys{input.Of("MouseLeft"), input.Of("MouseRight")}}
	all := projectInput(c)
	var axis input.Keys
	if all.Axis {
		for d, names := range directionKeys() {
			k.directions[d], axis = input.Of(names[0]), axis.Or(input.Of(names...))
		}
	}
	read := []input.Keys{axis}
	for _, name := range all.Names {
		read = append(read, keysOf(c, name))
	}
	for i, name := range all.Names {
		k.add(chooseKey(name, read[i+1], read))
	}
	k.confirm = chooseKey("confirm", keysOf(c, "confirm"), read)
	k.mouse = all.Mouse || slices.ContainsFunc(k.buttons, k.clicks[0].Or(k.clicks[1]).Intersects)
	k.rankPlayers(c)
	return k
}

// projectInput returns what all of a project's behaviors and scripts read, or else what its settings list.
func projectInput(c *project.Content) (all world.InputUse) {
	add := func(use world.InputUse) {
		all = world.InputUse{Names: append(all.Names, use.Names...), Axis: all.Axis || use.Axis, Mouse: all.Mouse || use.Mouse}
	}
	for _, p := range c.Programs() {
		add(world.InputOfProgram(c, p))
	}
	for _, path := range c.Paths() {
		if project.KindOf(path) == project.Script {
			add(world.InputOfScript(c, c.File(path)))
		}
	}
	if listed := c.Settings.Explore.Inputs; listed != nil {
		all = world.InputUse{Names: slices.Clone(listed), Mouse: all.Mouse && slices.Contains(listed, "MouseLeft")}
	}
	slices.Sort(all.Names)
	all.Names = slices.Compact(all.Names)
	return all
}

// keysOf returns the keys of an action, or else the key with that name.
func keysOf(c *project.Content, name string) input.Keys {
	if keys := c.Action(heap.HandleOf(name)); keys.Any() {
		return keys
	}
	return input.Of(name)
}

// chooseKey returns the one of an action's keys that does the least besides, given all the sets of keys that are read.
// Among equals it prefers what a person would press.
func chooseKey(name string, keys input.Keys, read []input.Keys) (best input.Keys) {
	usual := input.Of("Space", "Enter", "Escape")
	if d := slices.Index(directionNames(), name); d >= 0 {
		usual = input.Of(directionKeys()[d][0])
	}
	mouse, lowest := input.Of("MouseLeft", "MouseRight"), 0
	for key := range keys.All {
		var only input.Keys
		only.Set(key, true)
		cost := 2
		switch {
		case only.Intersects(mouse):
			cost = 1000
		case only.Intersects(usual):
			cost = 1
		case directionOf(only) >= 0:
			cost = 3
		case strings.HasPrefix(key.String(), "Pad"):
			cost = 20
		}
		for _, other := range read {
			if other.Has(key) {
				cost += 10
			}
		}
		if !best.Any() || cost < lowest {
			best, lowest = only, cost
		}
	}
	return best
}

// directionOf returns the first direction that some keys mean by custom, or -1.
func directionOf(keys input.Keys) int {
	all := directionKeys()
	return slices.IndexFunc(all[:], func(names []string) bool { return input.Of(names...).Intersects(keys) })
}

func (k *controls) add(key input.Keys) {
	switch d := directionOf(key); {
	case !key.Any(), slices.Contains(k.buttons, key), slices.Contains(k.directions[:], key):
	case d >= 0 && !k.directions[d].Any():
		k.directions[d] = key
	default:
		k.buttons = append(k.buttons, key)
	}
}

// rankPlayers prefers what the settings name, then the tag "player", then what a camera follows, and then
// something that can be seen or touched and reads the directions, or any input.
func (k *controls) rankPlayers(c *project.Content) {
	const readsInput, readsDirections, followed, tagged, named = 1, 2, 3, 4, 5
	byName, byCode := map[heap.Handle]int{}, map[[2]heap.Handle]int{}
	for _, spec := range c.Specs {
		byName[component.Get[world.Camera](spec.Components).Follow] = followed
	}
	byName[heap.HandleOf(c.Settings.Explore.Player)] = named
	for _, spec := range c.Specs {
		code := [...]heap.Handle{spec.Behavior, component.Get[world.Script](spec.Components).Path}
		if _, known := byCode[code]; !known {
			switch use := inputOfSpec(c, spec); {
			case use.Axis || slices.ContainsFunc(use.Names, func(name string) bool { return directionOf(keysOf(c, name)) >= 0 }):
				byCode[code] = readsDirections
			case len(use.Names) > 0:
				byCode[code] = readsInput
			default:
				byCode[code] = 0
			}
		}
		rank, has := byCode[code], spec.Components.Contains
		if has("box") || rank == readsInput && !has("collider") {
			rank = 0
		}
		if slices.Contains(component.Get[world.Tags](spec.Components), heap.HandleOf("player")) {
			rank = tagged
		}
		k.playerRank = append(k.playerRank, max(rank, byName[spec.Name]))
	}
}

// findPlayer returns the oldest of the entities that are most surely the player, or 0.
func (k *controls) findPlayer(w *world.World) (player interp.Entity) {
	highest := 0
	for _, e := range w.Entities() {
		if rank := k.playerRank[w.Spec(e).Index]; rank > highest {
			player, highest = e, rank
		}
	}
	return player
}

func inputOfSpec(c *project.Content, spec *project.Spec) (use world.InputUse) {
	if spec.Setup != nil {
		use = world.InputOfProgram(c, spec.Setup.Program)
	}
	if f := c.Asset(component.Get[world.Script](spec.Components).Path); f != nil {
		script := world.InputOfScript(c, f)
		use.Names, use.Axis = append(use.Names, script.Names...), use.Axis || script.Axis
	}
	return use
}
