package world

import (
	"testing"

	"pinwheel/internal/geom"
)

func TestABodyIsThrownInTheFrameInWhichItIsDetached(t *testing.T) {
	for _, collider := range []string{"", ", 'collider': {}"} {
		r := startGame(t, fileSet{
			mainScene: scene("", "Hand: "+at(0, 0), "Crate: 'body': {}, 'script': {'path': 's.lua'}"+collider),
			"assets/s.lua": `function on_update(e)
				if Entity.get_parent(e) then Entity.set_velocity(e, 60, 0) Entity.detach(e) else Entity.attach(e, World.find('Hand')) end
			end`,
		})
		r.run(2)
		r.wantLog("")
		equal(t, "the velocity of a body"+collider, r.Velocity(r.Named("Crate")), geom.V(60, 0))
	}
}
