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
func (h pressPattern) frames(random *rand.Rand, isDown bool) int {
	longest := [...]struct{ down, up int }{seldom: {36, 80}, often: {36, 16}, mashed: {4, 10}, held: {400, 2}}[h]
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
	for i, t := range presses {
		patterns[i] = pressPattern(random.IntN(int(patternCount)))
		if inherited != nil && random.IntN(3) > 0 {
			patterns[i] = inherited[i]
		} else if random.IntN(len(presses)) >= maxInUse {
			patterns[i] = never
		}
		if random.IntN(t.all+1) < t.menus && random.IntN(rarely) > 0 {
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
func (p *generator) next(w *world.World, player interp.Entity) input.State {
	const menuPace = 12
	p.input.Tapped = input.Keys{}
	pace := p.clicking
	if w.InMenu() || w.InDialogue() || !p.level.hasPlayer {
		pace = menuPace
	}
	if w.InMenu() {
		p.input.Down, p.turnIn = input.Keys{}, 0
	} else {
		p.operateButtons()
		p.turn(w, player)
	}
	p.clickIn--
	if pace > 0 && p.clickIn <= 0 {
		p.clickIn = 2 + p.random.IntN(pace)
		p.operateInterface(w)
	}
	return p.input
}

func (p *generator) operateButtons() {
	for i, key := range p.buttons {
		p.timers[i]--
		if p.patterns[i] == never || p.timers[i] > 0 {
			continue
		}
		isDown := !p.input.Down.Intersects(key)
		p.timers[i] = p.patterns[i].frames(p.random, isDown)
		p.input.Down = p.input.Down.Without(key)
		if isDown {
			p.input.Down, p.pressed = p.input.Down.Or(key), p.pressed.Or(key)
		}
	}
}

// turn now and then chooses a new direction: toward the target, or at random, which includes standing still.
func (p *generator) turn(w *world.World, player interp.Entity) {
	p.turnIn--
	if p.turnIn > 0 {
		return
	}
	heading := square{p.random.IntN(3) - 1, p.random.IntN(3) - 1}
	p.turnIn = 1 + p.random.IntN(4<<p.random.IntN(5))
	if p.level.gravity && p.random.IntN(4) > 0 {
		heading.y = 0
	}
	if p.target != nil && w.Alive(player) && p.random.IntN(100) < p.steering {
		heading, p.turnIn = p.headingToTarget(w, player), 3+p.random.IntN(8)
	}
	for d, wanted := range [...]bool{left: heading.x < 0, right: heading.x > 0, up: heading.y < 0, down: heading.y > 0} {
		p.input.Down = p.input.Down.Without(p.directions[d])
		if wanted {
			p.input.Down = p.input.Down.Or(p.directions[d])
		}
	}
}

func (p *generator) headingToTarget(w *world.World, player interp.Entity) square {
	const near = 3
	grid, from := &p.level.grid, area(w, player).Center()
	at := grid.squareAt(from)
	to := grid.rect(p.field.ahead(at, 2+p.random.IntN(3))).Center()
	if e := w.Find(p.target.handle); e != 0 && p.field.distance(at) <= near {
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
	if p.level.gravity && p.random.IntN(4) > 0 {
		heading = square{cmp.Or(heading.x, cmp.Compare(p.field.goal.x, at.x)), 0}
	}
	return heading
}

// operateInterface clicks something, or taps a key.
func (p *generator) operateInterface(w *world.World) {
	p.entities = w.Clickable(p.entities[:0])
	switch roll := p.random.IntN(10); {
	case len(p.entities) > 0 && (roll < 4 || roll < 8 && (w.InMenu() || !p.mouse)):
		p.clickOn(w, p.entities[p.random.IntN(len(p.entities))])
	case w.InDialogue() && roll < 9:
		p.input.Tapped = p.confirm
	case w.InMenu():
		keys := slices.Concat(p.buttons, p.directions[:], []input.Keys{p.confirm})
		p.input.Tapped = keys[p.random.IntN(len(keys))]
	case p.mouse:
		p.useMouse(w)
	}
}

func (p *generator) clickOn(w *world.World, e interp.Entity) {
	point := w.PointOn(e)
	if (geom.Rect{Max: w.Content().Settings.View}).Contains(point) {
		p.input.Mouse, p.input.Tapped = point, p.clicks[0]
		if world.Get[world.Button](w, e) == nil && p.random.IntN(4) == 0 {
			p.input.Tapped = p.clicks[1]
		}
	}
}

// useMouse points at an entity or anywhere, and usually clicks.
func (p *generator) useMouse(w *world.World) {
	view := w.Content().Settings.View
	p.input.Mouse = geom.V(float64(p.random.IntN(int(view.X))), float64(p.random.IntN(int(view.Y))))
	p.input.Tapped = [...]input.Keys{p.clicks[0], p.clicks[0], p.clicks[0], p.clicks[1], {}}[p.random.IntN(5)]
	if all := w.Entities(); len(all) > 0 && p.random.IntN(3) == 0 {
		p.clickOn(w, all[p.random.IntN(len(all))])
	}
}
