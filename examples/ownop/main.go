// Ownop is Pinwheel with an op and a task of its own. Both show in the palette
// and work in check, sim and export. Try: go run ./examples/ownop examples/ownop --edit
package main

import (
	"embed"
	"math"

	"pinwheel/behavior"
	"pinwheel/game"
	"pinwheel/tools"
)

//go:embed scenes assets
var project embed.FS

func wave() behavior.Op {
	return behavior.Op{
		Name: "Wave", Summary: "Swings between 0 and 1, once a second.", Concurrent: true,
		In:  []behavior.Pin{{Name: "seconds", Type: behavior.FloatType}},
		Out: []behavior.Pin{{Name: "value", Type: behavior.FloatType}},
		Run: func(c *behavior.Call) error {
			sin, _ := behavior.Sincos(2 * math.Pi * c.In("seconds").Float())
			c.SetOut("value", behavior.FloatValue((1+sin)/2))
			return nil
		},
	}
}

func orbit() behavior.Op {
	return behavior.Op{
		Name: "Orbit", Summary: "Goes once around a point.", Caption: "orbit {center}", Concurrent: true,
		In: []behavior.Pin{
			{Name: "center", Type: behavior.Vec2Type},
			{Name: "radius", Type: behavior.FloatType, Default: new(behavior.FloatValue(80))},
		},
		State: 1, // the angle; kept here, rewind and hot reload carry it
		Start: func(c *behavior.Call) { c.State()[0] = 0 },
		Tick: func(c *behavior.Call) behavior.Status {
			angle, center, radius := &c.State()[0], c.In("center").Vec2(), c.In("radius").Float()
			// float64 rounds a product before it is added, so every processor gets the same sum.
			*angle += float64(2 * c.DeltaTime())
			sin, cos := behavior.Sincos(*angle)
			game.SelfOf(c).SetPosition(behavior.Vec2{X: center.X + float64(radius*cos), Y: center.Y + float64(radius*sin)})
			if *angle < 2*math.Pi {
				return behavior.Running
			}
			return behavior.Succeeded
		},
	}
}

func main() { tools.Main(tools.Options{Project: project, Ops: []behavior.Op{wave(), orbit()}}) }
