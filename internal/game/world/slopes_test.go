package world

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

const (
	solidCrate = block + ", 'body': {'pushable': true}"
	wideFloor  = "Floor: 'transform': {'position': [0, 16]}, 'collider': {'size': [2000, 16], 'solid': true}"
)

func ramp(name, points, more string) string {
	return name + ":" + at(0, 0) + ", 'collider': {'solid': true, 'points': " + points + "}" + more
}

func startFalling(t *testing.T, entities ...string) *rig {
	t.Helper()
	return startGame(t, fileSet{mainScene: scene(falling, entities...)})
}

func (r *rig) bodyOfE() *Body { return Get[Body](r.World, r.Named("E")) }

// walk drives E sideways, and fails if it is slowed or leaves the ground.
func (r *rig) walk(speed float64, frames int) {
	r.t.Helper()
	e := r.Named("E")
	for range frames {
		from := r.Locate(e)
		r.vel[e.Slot()].X = speed
		r.run(1)
		if moved := r.Locate(e).X - from.X; math.Abs(moved-speed*dt) > 1e-6 || r.bodyOfE().Touching != physics.Below {
			r.t.Fatalf("at speed %v from %v it moved %v, touching %04b", speed, from, moved, r.bodyOfE().Touching)
		}
	}
}

func bodyShapes() []string {
	return []string{"'size': [8, 8]", "'radius': 4", "'points': [[-4, -4], [4, -4], [4, 2], [2, 4], [-2, 4], [-4, 2]]"}
}

// hillOfOneTile has two hills made of one tile that rises to the right. The first comes down by a
// horizontal flip. The second goes up by a diagonal flip, and comes down by a quarter turn.
const hillOfOneTile = `{'type': 'map', 'orientation': 'orthogonal', 'width': 8, 'height': 1, 'tilewidth': 16, 'tileheight': 16,
	'tilesets': [{'firstgid': 1, 'name': 's', 'tilewidth': 16, 'tileheight': 16, 'tilecount': 4, 'columns': 2, 'image': 't.png', 'imagewidth': 32, 'imageheight': 32,
		'tiles': [{'id': 0, 'objectgroup': {'type': 'objectgroup', 'objects': [{'id': 1, 'x': 0, 'y': 0, 'polygon': [{'x': 0, 'y': 16}, {'x': 16, 'y': 0}, {'x': 16, 'y': 16}]}]}}]}],
	'layers': [{'type': 'tilelayer', 'name': 't', 'width': 8, 'height': 1, 'offsety': -8, 'data': [0, 0, 1, 2147483649, 536870913, 2684354561, 0, 0]}]}`

func TestFlippedSlopeTilesFaceTheirWay(t *testing.T) {
	for x, want := range map[float64]float64{40: -1, 56: 1, 72: -1, 88: 1} {
		r := startWithTiles(t, fileSet{mainScene: scene(falling, "Map: 'tilemap': {'path': 'm.tmj'}", "E:"+at(x, -20)+", 'body': {}, 'collider': {'radius': 2}"), "assets/m.tmj": hillOfOneTile})
		r.run(30)
		if got := r.bodyOfE().Ground; got.Sub(geom.V(want, -1).Unit()).Len() > 1e-9 {
			t.Errorf("at x = %v, the ground's normal is %v", x, got)
		}
	}
}

func TestABodyKeepsToHillsAndTheirSeams(t *testing.T) {
	hills := map[string]fileSet{
		"entities": {mainScene: ramp("A", "[[20, 8], [60, -32], [60, 8]]", "") + "|" + ramp("B", "[[60, -32], [100, -52], [100, 8], [60, 8]]", "") + "|" + ramp("C", "[[100, -52], [160, 8], [100, 8]]", "")},
		"sloppy":   {mainScene: ramp("A", "[[20, 8], [20, 7.7], [60, -7.6], [60, 8]]", "") + "|Top:" + at(68, 0) + block + "|" + ramp("C", "[[76, -8], [100, 8], [76, 8]]", "")},
		"concave": {mainScene: "Map: 'tilemap': {'path': 'm.tmj'}", "assets/m.tmj": strings.Replace(walls("#"), "'width': 16, 'height': 16}",
			"'polygon': [{'x': 20, 'y': 8}, {'x': 50, 'y': -20}, {'x': 70, 'y': -3}, {'x': 90, 'y': -25}, {'x': 160, 'y': 8}, {'x': 80, 'y': 3}]}", 1)},
		"flipped tiles": {mainScene: "Map: 'tilemap': {'path': 'm.tmj'}", "assets/m.tmj": hillOfOneTile},
	}
	for name, hill := range hills {
		for _, shape := range bodyShapes() {
			for _, speed := range []float64{30, 110, 900, 6000} {
				t.Run(fmt.Sprint(name, shape, speed), func(t *testing.T) {
					files := fileSet{mainScene: scene(falling, append(strings.Split(hill[mainScene], "|"), wideFloor, "E:"+at(0, 4)+", 'body': {}, 'collider': {"+shape+"}")...)}
					if m := hill["assets/m.tmj"]; m != "" {
						files["assets/m.tmj"] = m
					}
					r, frames := startWithTiles(t, files), int(200*Rate/speed)
					r.walk(0, 1)
					r.walk(speed, frames)
					r.walk(-speed, frames)
					r.wantAt("E", 0, 4)
				})
			}
		}
	}
}

func TestStandingAndJumpingOnASlopeDoNotDrift(t *testing.T) {
	for _, shape := range bodyShapes() {
		r := startFalling(t, ramp("Hill", "[[-50, 50], [50, -50], [50, 50]]", ""), "E:"+at(0, -30)+", 'body': {}, 'collider': {"+shape+"}")
		r.run(30)
		r.walk(0, 60)
		equal(t, "the normal is the slope's", r.groundNormal(r.Named("E").Slot()).Sub(geom.V(-1, -1).Unit()).Len() < 1e-9, true)
		y := r.Locate(r.Named("E")).Y
		r.vel[r.Named("E").Slot()].Y = -300
		r.run(60)
		r.wantAt("E", 0, y)
	}
}

func TestASteepSlopeIsAWallAndASteepVIsGround(t *testing.T) {
	right := ramp("R", "[[0, 8], [30, -82], [30, 8]]", "")
	r := startFalling(t, wideFloor, right, "E:"+at(10, -70)+crate)
	r.run(60)
	r.wantAt("E", -8, 0)
	r.vel[r.Named("E").Slot()].X = 100
	r.run(1)
	r.wantAt("E", -8, 0)
	equal(t, "what it touches", r.bodyOfE().Touching, physics.Below|physics.Right)

	r = startFalling(t, right, ramp("L", "[[0, 8], [-30, -82], [-30, 8]]", ""), "E:"+at(10, -70)+crate)
	r.run(60)
	r.wantAt("E", 0, -24)
	equal(t, "frames in the air", r.bodyOfE().FramesInAir, 0)
}

func TestABodyBacksOutFromUnderASlopedCeiling(t *testing.T) {
	r := startFalling(t, wideFloor, ramp("Roof", "[[0, -32], [80, 8], [80, -32]]", ""), "E:"+at(0, 0)+moving(100, 0)+crate)
	r.run(60)
	r.wantAt("E", 40, 0)
	r.walk(-60, 40)
}

func TestOneWayAndMovingSlopes(t *testing.T) {
	r := startFalling(t, wideFloor, strings.Replace(ramp("Ramp", "[[20, 8], [100, -32], [100, 8]]", ""), "solid", "one_way", 1), "E:"+at(120, 0)+crate)
	r.walk(-60, 120)
	r.wantAt("E", 0, 0)
	r.walk(60, 52)
	r.wantAt("E", 52, -20)
	for _, v := range []geom.Vec2{{X: 60, Y: -90}, {X: -200, Y: 0}, {X: 100, Y: 300}} {
		r = startFalling(t, ramp("Lift", "[[-50, 50], [50, -50], [50, 50]]", moving(v.X, v.Y)), "E:"+at(0, -16)+crate)
		r.run(60)
		r.wantAt("E", v.X, v.Y-16)
	}
}

func TestALiftCrushesAStackAgainstACeiling(t *testing.T) {
	r := startFalling(t, "Lift:"+at(0, 16)+moving(0, -60)+block, "Low:"+at(0, 0)+solidCrate, "E:"+at(0, -16)+crate, "Roof:"+at(0, -42)+block)
	r.run(10)
	equal(t, "crushed early", r.bodyOfE().Crushed, false)
	r.run(1)
	equal(t, "crushed", r.bodyOfE().Crushed, true)
	equal(t, "it is below the ceiling", r.Locate(r.Named("E")).Y >= -26, true)
}

func TestStacksRideInAnyOrder(t *testing.T) {
	for _, v := range []geom.Vec2{{X: 0, Y: -60}, {X: 90, Y: 120}, {X: -90, Y: -600}} {
		for seed := range uint64(6) {
			entities := []string{"Lift:" + at(0, 16) + moving(v.X, v.Y) + ", 'collider': {'size': [64, 16], 'solid': true}",
				"A:" + at(0, 0) + solidCrate, "B:" + at(16, 0) + solidCrate, "C:" + at(8, -16) + solidCrate, "E:" + at(8, -32) + crate}
			rand.New(rand.NewPCG(seed, 0)).Shuffle(len(entities), func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
			r := startFalling(t, entities...)
			r.run(60)
			r.wantAt("A", v.X, v.Y)
			r.wantAt("B", v.X+16, v.Y)
			r.wantAt("E", v.X+8, v.Y-32)
		}
	}
}

func TestACrateRestsOnTheBodyThatItFallsOn(t *testing.T) {
	r := startFalling(t, wideFloor, "E:"+at(0, 0)+crate, "Crate:"+at(0, -80)+solidCrate)
	r.run(90)
	r.wantAt("E", 0, 0)
	r.wantAt("Crate", 0, -16)
}

func TestPushingARowOfCratesUpToAWall(t *testing.T) {
	r := startFalling(t, wideFloor, "Wall:"+at(108, 0)+block, "B:"+at(40, 0)+solidCrate, "A:"+at(16, 0)+solidCrate, "Top:"+at(16, -16)+solidCrate, "E:"+at(0, 0)+crate)
	r.walk(60, 59)
	r.run(10)
	r.wantAt("E", 60, 0)
	r.wantAt("Top", 76, -16)
	equal(t, "what it touches", r.bodyOfE().Touching, physics.Below|physics.Right)
}

func TestABouncingBodyComesToRestAndReportsItsBounces(t *testing.T) {
	for _, bounce := range []float64{0.3, 0.8, 0.95} {
		r := startFalling(t, wideFloor, "E:"+at(0, -100)+moving(20, 0)+fmt.Sprintf(", 'collider': {'radius': 8}, 'body': {'bounce': %v, 'friction': 0.2}", bounce))
		r.run(1500)
		r.walk(0, 10)
		equal(t, "its velocity", r.Velocity(r.Named("E")), geom.Vec2{})
	}
	r := startGame(t, fileSet{
		mainScene:           scene("", "Ball:"+at(0, 0)+moving(600, 0)+", 'collider': {'radius': 4}, 'body': {'bounce': 1}", "E:"+at(27, 0)+block+runs("e")),
		"assets/e.behavior": logContact("'OnCollision'"),
	})
	r.run(5)
	r.wantLog("2:hit=1 3:hit=1")
}

func TestASweptHitboxHurtsOnceAndATeleportMeetsNothing(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene("", "Shot:"+at(0, 0)+moving(6000, 0)+", 'hitbox': {'swept': true}",
		"A:"+at(50, 0)+", 'collider': {}, 'health': {'max': 9}", "B:"+at(100, 0)+", 'collider': {}, 'health': {'max': 9}", "C:"+at(500, 0)+", 'collider': {}, 'health': {'max': 9}")})
	r.run(3)
	r.pos[r.Named("Shot").Slot()].X = 900
	r.run(1)
	for name, want := range map[string]float64{"A": 1, "B": 1, "C": 0} {
		equal(t, name+"'s damage", Get[Health](r.World, r.Named(name)).Lost, want)
	}
}

func TestPathsFitABodyAndRaysMeetPolygons(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E:"+at(21, 16)+", 'collider': {'size': [32, 32]}, 'body': {}"+runs("e"), "Map: 'tilemap': {'path': 'm.tmj'}", ramp("Hill", "[[0, -10], [40, -50], [40, -10]]", "")),
		"assets/m.tmj":      walls("        ", "        ", "        ", "# ###  #", "        ", "        ", "        "),
		"assets/e.behavior": root("'FollowPath', 'in': {'target': {'value': [24, 96]}, 'speed': {'value': 120}}"),
	})
	r.run(200)
	r.wantAt("E", 24, 96)
	equal(t, "the ray's share", r.probes[0].Ray(geom.V(-20, -30), geom.V(60, -30), r.filterOf(r.Named("E")), 0, physics.MaxRayWork).Fraction, 0.5)
}

// randomArena is a closed room of random solids, with bodies in a row at the top. Those called Ball bounce.
func randomArena(random *rand.Rand, gravity bool) []string {
	entities := []string{"Map:" + at(-96, -96) + ", 'tilemap': {'path': 'm.tmj'}"}
	n := func(scale float64) float64 { return scale * (2*random.Float64() - 1) }
	for i := range 9 {
		shapes := []string{fmt.Sprintf("'size': [%v, %v]", 12+n(11), 12+n(11)), fmt.Sprintf("'radius': %v", 8+n(7)),
			fmt.Sprintf("'points': [[%v, %v], [%v, 10], [%v, %v]]", n(20), -12+n(10), 20+n(15), -20+n(15), 15+n(5))}
		entities = append(entities, fmt.Sprintf("S%d:", i)+at(n(80), 30+n(50))+", 'collider': {'solid': true, "+shapes[min(2, i%4)]+"}")
		name, solid, body := "Body", random.IntN(2) == 0, fmt.Sprintf("'pushable': %v", random.IntN(2) == 0)
		if i%3 == 0 {
			name, solid, body = "Ball", false, fmt.Sprintf("'bounce': %v, 'gravity_scale': %v", min(1, 0.7+n(0.6)), map[bool]int{true: 1}[gravity])
		}
		entities = append(entities, fmt.Sprintf("%s%d:", name, i)+at(-64+16*float64(i), -64)+moving(n(500), n(500))+
			fmt.Sprintf(", 'body': {%s}, 'collider': {'solid': %v, %s}", body, solid, bodyShapes()[random.IntN(3)]))
	}
	return entities
}

func TestRandomBodiesOnRandomTerrain(t *testing.T) {
	edge := strings.Repeat("#", 12)
	room := walls(slices.Concat([]string{edge}, slices.Repeat([]string{"#          #"}, 10), []string{edge})...)
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 7))
		entities := randomArena(random, seed%2 == 0)
		r := startGame(t, fileSet{mainScene: scene(falling, slices.Clone(entities)...), "assets/m.tmj": room})
		random.Shuffle(len(entities), func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
		shuffled := startGame(t, fileSet{mainScene: scene(falling, entities...), "assets/m.tmj": room})
		for frame := range 200 {
			arrival := map[string]float64{}
			for e, body := range r.bodies.all() {
				if body.Bounce == 0 && random.IntN(10) == 0 {
					r.vel[e.Slot()] = geom.V(random.NormFloat64(), random.NormFloat64()).Scale(math.Pow(10, 1+3*random.Float64()))
					shuffled.vel[shuffled.Named(r.Name(e)).Slot()] = r.vel[e.Slot()]
				}
				arrival[r.Name(e)] = r.Velocity(e).Add(geom.V(0, 900*dt*body.GravityScale)).Len()
			}
			r.run(1)
			shuffled.run(1)
			for e := range r.bodies.all() {
				name := r.Name(e)
				shape, _ := r.Collider(e)
				probe := physics.Probe{Solids: &r.solids}
				probe.Start(shape, r.filterOf(e), physics.MaxBodyWork)
				inside := slices.IndexFunc(probe.Near(), func(s physics.Solid) bool { return shape.Overlaps(&s.Shape) })
				switch {
				case inside >= 0:
					t.Fatalf("seed %d, frame %d: %s %v is inside %v", seed, frame, name, shape, probe.Near()[inside])
				case !geom.XYWH(-80, -80, 160, 160).Contains(shape.Center):
					t.Fatalf("seed %d, frame %d: %s has passed through a wall", seed, frame, name)
				case r.Velocity(e).Len() > arrival[name]*(1+1e-12):
					t.Fatalf("seed %d, frame %d: %s has gained speed", seed, frame, name)
				case r.Locate(e) != shuffled.Locate(shuffled.Named(name)):
					t.Fatalf("seed %d, frame %d: %s depends on the order of entities", seed, frame, name)
				}
			}
		}
		r.wantLog("")
	}
}
