package world

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

const (
	falling = "'gravity': [0, 900], "
	crate   = ", 'collider': {'size': [16, 16]}, 'body': {}"
	block   = ", 'collider': {'size': [16, 16], 'solid': true}"
)

func moving(x, y float64) string { return fmt.Sprintf(", 'velocity': {'x': %v, 'y': %v}", x, y) }

func TestALiftCarriesItsRiderEveryWay(t *testing.T) {
	for _, v := range []geom.Vec2{{X: 0, Y: -120}, {X: 0, Y: 600}, {X: -90, Y: 90}, {X: 3000, Y: -3000}} {
		for _, kind := range []string{"", ", 'one_way': true"} {
			r := startGame(t, fileSet{mainScene: scene(falling, "E:"+at(0, 0)+crate, "Lift:"+at(0, 16)+moving(v.X, v.Y)+", 'collider': {'size': [16, 16], 'solid': true"+kind+"}")})
			r.run(60)
			r.wantAt("E", v.X, v.Y)
			equal(t, "frames in the air", Get[Body](r.World, r.Named("E")).FramesInAir, 0)
		}
	}
}

func TestASolidPushesAndThenCrushes(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E:"+at(0, 0)+crate+runs("e"), "Ram:"+at(-20, 0)+moving(120, 0)+block, "Wall:"+at(26, 0)+block),
		"assets/e.behavior": "'root': 'q', 'nodes': [{'id': 'q', 'op': 'Sequence', 'children': ['w', 'l', 'h']}, {'id': 'h', 'op': 'Hold'}, {'id': 'c', 'op': 'IsCrushed'}, {'id': 'w', 'op': 'WaitUntil', 'in': {'cond': {'from': 'c'}}}, {'id': 'l', 'op': 'Log', 'params': {'label': 'crushed'}}]",
	})
	r.run(5)
	r.wantAt("E", 6, 0)
	r.run(4)
	r.wantAt("E", 10, 0)
	r.wantLog("9:crushed")
}

func TestABodyPutSlightlyInsideTheFloorComesOut(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene(falling, "E:"+at(0, 3)+crate, "Floor:"+at(0, 16)+block)})
	r.run(30)
	r.wantAt("E", 0, 0)
}

func TestLayersAndCircles(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene("",
		"Ghost:"+at(0, 0)+moving(600, 0)+", 'collider': {'size': [8, 8], 'mask': [2]}, 'body': {}",
		"Ball:"+at(0, 6)+moving(600, 0)+", 'collider': {'radius': 4}, 'body': {}",
		"Post:"+at(50, 0)+", 'collider': {'radius': 6, 'solid': true}")})
	r.run(10)
	r.wantAt("Ghost", 100, 0)
	r.wantAt("Ball", 42, 6)
}

func TestNoBodyEverEndsInsideASolid(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		entities := []string{"Map:" + at(-64, -64) + ", 'tilemap': {'path': 'm.tmj'}"}
		for i := range 6 {
			entities = append(entities, fmt.Sprintf("B%d:", i)+at(-30+12*float64(i), -38)+", 'collider': {'size': [7.3, 9.1]}, 'body': {}",
				fmt.Sprintf("S%d:", i)+at(80*random.Float64()-40, 40*random.Float64())+", 'collider': {'size': [2, 11.7], 'solid': true}")
		}
		r := startGame(t, fileSet{mainScene: scene(falling, entities...), "assets/m.tmj": walls("########", "#      #", "#      #", "#  #   #", "#      #", "#      #", "#      #", "########")})
		for range 100 {
			for _, e := range r.bodies.owners {
				r.vel[e.Slot()] = geom.V(random.NormFloat64(), random.NormFloat64()).Scale(3000)
			}
			r.run(1)
			for _, e := range r.bodies.owners {
				shape, _ := r.Collider(e)
				probe := physics.Probe{Solids: &r.solids}
				probe.Start(shape, r.filterOf(e), physics.MaxBodyWork)
				for _, solid := range probe.Near() {
					if shape.Overlaps(&solid.Shape) || !geom.XYWH(-48, -48, 96, 96).Contains(shape.Center) {
						t.Fatalf("seed %d: %v is in %v, or out of the room", seed, shape, solid.Shape)
					}
				}
			}
		}
	}
}

func logContact(trigger string) string {
	return flow("", trigger, "*'GetVec2X', 'in': {'in': {'from': 'n0', 'out': 'normal'}}", "'Log', 'params': {'label': 'hit'}, 'in': {'value': {'from': 'n1'}}")
}

func TestTilesAreOneContactForEachSide(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene(falling, "E:"+at(8, 8)+moving(240, 0)+crate+runs("e"), "Map:"+at(0, 0)+", 'tilemap': {'path': 'm.tmj'}"),
		"assets/m.tmj":      walls("   #", "####"),
		"assets/e.behavior": logContact("'OnCollision'"),
	})
	r.run(20)
	r.wantLog("1:hit=0 8:hit=-1")
}

func TestAContactEndsWhenTheOtherGoesAndStaysMeanwhile(t *testing.T) {
	for phase, want := range map[string]string{"exit": "4:hit=-1", "stay": "1:hit=-1 2:hit=-1 3:hit=-1"} {
		r := startGame(t, fileSet{
			mainScene:           scene("", "E:"+at(0, 0)+", 'collider': {}"+runs("e"), "O:"+at(12, 0)+", 'tags': ['foe'], 'collider': {}"+runs("o"), "Friend:"+at(0, 5)+", 'collider': {}"),
			"assets/e.behavior": logContact("'OnCollision', 'params': {'tag': 'foe', 'phase': '" + phase + "'}"),
			"assets/o.behavior": flow("", "'OnSpawn'", "'DespawnAfter', 'in': {'seconds': {'value': 0.033}}"),
		})
		r.run(6)
		r.wantLog(want)
	}
}

func TestBounceOnBounds(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("'bounds': {'min_x': -5, 'min_y': -5, 'max_x': 15, 'max_y': 5}, ", "A:"+at(0, 0)+moving(600, 0)+runs("a"), "B:"+at(0, 0)+moving(0, -600)+runs("b")),
		"assets/a.behavior": flow("", "'OnSpawn'", "'BounceOnBounds'"),
		"assets/b.behavior": flow("", "'OnSpawn'", "'BounceOnBounds', 'params': {'bounds': {'min_x': -50, 'min_y': -15, 'max_x': 50, 'max_y': 50, 'damping': 0.5}}"),
	})
	r.run(3)
	r.wantAt("A", 5, 0)
	r.wantAt("B", 0, -10)
}

func TestRaysAndSight(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:      scene("", "E:"+at(8, 8)+runs("e"), "Near:"+at(40, 8)+block, "Far:"+at(70, 8), "Map:"+at(0, 0)+", 'tilemap': {'path': 'm.tmj'}"),
		"assets/m.tmj": walls("     ", "     ", "#    "),
		"assets/e.behavior": flow("'vars': {'near': {'type': 'bool'}, 'far': {'type': 'bool'}}, ", "'OnSpawn'",
			"*'Raycast', 'in': {'delta': {'value': [0, 500]}}", "'Log', 'params': {'label': 'down'}, 'in': {'value': {'from': 'n1', 'out': 'distance'}}",
			"*'CanSee', 'in': {'entity': {'value': 'Near'}}", "'SetVar', 'params': {'name': 'near'}, 'in': {'value': {'from': 'n3'}}",
			"*'CanSee', 'in': {'entity': {'value': 'Far'}}", "'SetVar', 'params': {'name': 'far'}, 'in': {'value': {'from': 'n5'}}"),
	})
	r.run(1)
	r.wantLog("1:down=24")
	near, _ := r.view().Var(0)
	far, _ := r.view().Var(1)
	equal(t, "what it sees", near.String()+" "+far.String(), "true false")
}
