package explore

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// A pressPattern is how one try uses one button.
type pressPattern uint8

const (
	never pressPattern = iota
	seldom
	often
	mashed
	held
	patternCount
)

// frames returns how long a button stays down, or up.
func (p pressPattern) frames(random *rand.Rand, isDown bool) int {
	longest := [...]struct{ down, up int }{seldom: {36, 80}, often: {36, 16}, mashed: {4, 10}, held: {400, 2}}[p]
	if isDown {
		return 1 + random.IntN(longest.down)
	}
	return 1 + random.IntN(longest.up)
}

// A pressCount counts the presses of a button, and those after which a menu opened.
type pressCount struct{ all, menus int }

// choosePatterns mostly keeps the patterns that led to a state. It avoids the buttons that only ever open a menu.
func choosePatterns(random *rand.Rand, inherited []pressPattern, presses []pressCount) []pressPattern {
	const maxInUse, rarely = 4, 40
	patterns := make([]pressPattern, len(presses))
	for i, count := range presses {
		patterns[i] = pressPattern(random.IntN(int(patternCount)))
		if inherited != nil && random.IntN(3) > 0 {
			patterns[i] = inherited[i]
		} else if random.IntN(len(presses)) >= maxInUse {
			patterns[i] = never
		}
		if random.IntN(count.all+1) < count.menus && random.IntN(rarely) > 0 {
			patterns[i] = never
		}
	}
	return patterns
}

// A generator makes up the input of one try.
type generator struct {
	*controls
	random   *rand.Rand
	patterns []pressPattern

	target   *subject
	field    *field
	level    *level
	steering int // the chance, in percent, that a turn is toward the target
	clicking int // the most frames between clicks, or 0 for no clicks

	input    input.State
	timers   []int // the frames until each button changes
	turnIn   int
	clickIn  int
	pressed  input.Keys // since the last observation
	entities []interp.Entity
}

func newGenerator(k *controls, random *rand.Rand, p plan, patterns []pressPattern, last input.State) *generator {
	next := &generator{controls: k, random: random, patterns: patterns, target: p.target, field: p.field, level: p.start.stage.level}
	next.steering = [...]int{97, 90, 75, 50}[random.IntN(4)]
	if k.mouse && random.IntN(3) > 0 || random.IntN(24) == 0 {
		next.clicking = 20 << random.IntN(3)
	}
	next.input, next.clickIn = input.State{Mouse: last.Mouse}, 1+random.IntN(8)
	// A button that was down may stay down, so that a jump can go on.
	for i, key := range k.buttons {
		next.timers = append(next.timers, 0)
		if patterns[i] == never {
			continue
		}
		isDown := last.Down.Intersects(key)
		next.timers[i] = patterns[i].frames(random, isDown) / 2
		if isDown {
			next.input.Down = next.input.Down.Or(key)
		}
	}
	return next
}

// next returns the input for a world's next frame. The player may be 0.
func (g *generator) next(w *world.World, player interp.Entity) input.State {
	const menuPace = 12
	g.input.Tapped = input.Keys{}
	pace := g.clicking
	if w.InMenu() || w.InDialogue() || !g.level.hasPlayer {
		pace = menuPace
	}
	if w.InMenu() {
		g.input.Down, g.turnIn = input.Keys{}, 0
	} else {
		g.operateButtons()
		g.turn(w, player)
	}
	g.clickIn--
	if pace > 0 && g.clickIn <= 0 {
		g.clickIn = 2 + g.random.IntN(pace)
		g.operateInterface(w)
	}
	return g.input
}

func (g *generator) operateButtons() {
	for i, key := range g.buttons {
		g.timers[i]--
		if g.patterns[i] == never || g.timers[i] > 0 {
			continue
		}
		isDown := !g.input.Down.Intersects(key)
		g.timers[i] = g.patterns[i].frames(g.random, isDown)
		g.input.Down = g.input.Down.Without(key)
		if isDown {
			g.input.Down, g.pressed = g.input.Down.Or(key), g.pressed.Or(key)
		}
	}
}

// turn now and then chooses a new direction: toward the target, or at random, which includes standing still.
func (g *generator) turn(w *world.World, player interp.Entity) {
	g.turnIn--
	if g.turnIn > 0 {
		return
	}
	heading := square{g.random.IntN(3) - 1, g.random.IntN(3) - 1}
	g.turnIn = 1 + g.random.IntN(4<<g.random.IntN(5))
	if g.level.gravity && g.random.IntN(4) > 0 {
		heading.y = 0
	}
	if g.target != nil && w.Alive(player) && g.random.IntN(100) < g.steering {
		heading, g.turnIn = g.headingToTarget(w, player), 3+g.random.IntN(8)
	}
	for d, wanted := range [...]bool{left: heading.x < 0, right: heading.x > 0, up: heading.y < 0, down: heading.y > 0} {
		g.input.Down = g.input.Down.Without(g.directions[d])
		if wanted {
			g.input.Down = g.input.Down.Or(g.directions[d])
		}
	}
}

func (g *generator) headingToTarget(w *world.World, player interp.Entity) square {
	const near = 3
	grid, from := &g.level.grid, area(w, player).Center()
	at := grid.squareAt(from)
	to := grid.rect(g.field.ahead(at, 2+g.random.IntN(3))).Center()
	if e := w.Find(g.target.handle); e != 0 && g.field.distance(at) <= near {
		to = area(w, e).Center()
	}
	sign := func(x float64) int {
		if math.Abs(x) < grid.size/4 {
			return 0
		}
		return int(math.Copysign(1, x))
	}
	heading := square{sign(to.X - from.X), sign(to.Y - from.Y)}
	// With gravity, the way up or down is seldom a key's doing, and often needs a run-up.
	if g.level.gravity && g.random.IntN(4) > 0 {
		heading = square{cmp.Or(heading.x, cmp.Compare(g.field.goal.x, at.x)), 0}
	}
	return heading
}

// operateInterface clicks something, or taps a key.
func (g *generator) operateInterface(w *world.World) {
	g.entities = w.Clickable(g.entities[:0])
	switch roll := g.random.IntN(10); {
	case len(g.entities) > 0 && (roll < 4 || roll < 8 && (w.InMenu() || !g.mouse)):
		g.clickOn(w, g.entities[g.random.IntN(len(g.entities))])
	case w.InDialogue() && roll < 9:
		g.input.Tapped = g.confirm
	case w.InMenu():
		keys := slices.Concat(g.buttons, g.directions[:], []input.Keys{g.confirm})
		g.input.Tapped = keys[g.random.IntN(len(keys))]
	case g.mouse:
		g.useMouse(w)
	}
}

func (g *generator) clickOn(w *world.World, e interp.Entity) {
	point := w.PointOn(e)
	if (geom.Rect{Max: w.Content().Settings.View}).Contains(point) {
		g.input.Mouse, g.input.Tapped = point, g.clicks[0]
		if world.Get[world.Button](w, e) == nil && g.random.IntN(4) == 0 {
			g.input.Tapped = g.clicks[1]
		}
	}
}

// useMouse points at an entity or anywhere, and usually clicks.
func (g *generator) useMouse(w *world.World) {
	view := w.Content().Settings.View
	g.input.Mouse = geom.V(float64(g.random.IntN(int(view.X))), float64(g.random.IntN(int(view.Y))))
	g.input.Tapped = [...]input.Keys{g.clicks[0], g.clicks[0], g.clicks[0], g.clicks[1], {}}[g.random.IntN(5)]
	if all := w.Entities(); len(all) > 0 && g.random.IntN(3) == 0 {
		g.clickOn(w, all[g.random.IntN(len(all))])
	}
}
