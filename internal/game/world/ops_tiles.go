package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func tileOps() []op {
	layer, at := ops.Named("layer", project.NamesTileLayer), pins(ops.Vec2("at"))
	anyLayer := layer.OrNone()
	getProperty := dataOp("GetTileProperty", types.Float, "A custom property of the topmost tile at a place that has it, or zero.",
		pins(anyLayer, ops.String("name"), ops.TypeParam()), at, func(l lane) geom.Vec2 {
			if written := l.tileProperty(l.tileQuery(), l.textParam(1)); written != nil {
				return l.rt.Numbers(types.Convert(types.Infer(written), l.b.Node.Out[0].Type))
			}
			return geom.Vec2{}
		})
	getProperty.Shape = func(site ops.Site) (in, out ops.Pins) {
		t, _ := site.TypeParam()
		return at, ops.Gives(t)
	}
	return inGroup("Tiles",
		batchOp(ops.Op{Name: "GetTile", Kind: ops.Data, Params: pins(anyLayer), In: at, Out: pins(ops.Float("id"), ops.Bool("solid"), ops.String("class")),
			Summary: "The topmost tile at a place in the world: its id in Tiled, or 0 for none. It is solid if any tile there is."}, getTile).reading(position),
		getProperty.reading(position),
		commandOp("SetTile", "Changes the cell at a place in the world, at the end of the frame. The id 0 empties it. The file is not changed.",
			pins(layer), pins(ops.Vec2("at"), ops.Float("id")), func(w *World, c *interp.Command) {
				if fault := w.setTile(w.Intern(c.Node.Params[0].Value.Text), c.In(0), c.In(1).X); fault != "" {
					c.Fault(fault)
				}
			}).captioned("tile at {at} = {id}"),
	)
}

// tileQuery reads the node's first param, a layer, and its first input, a place.
func (l lane) tileQuery() tileQuery { return tileQuery{l.vec(0), l.textParam(0), l.phaseStart.pos} }

func getTile(b *interp.Batch) {
	for _, i := range b.Sel {
		l := laneOf(b, i)
		tile := l.tileAt(l.tileQuery())
		l.setOutputs(fromFloat(float64(tile.ID)), fromBool(tile.Solid), fromFloat(float64(l.Intern(tile.Class))))
	}
}

func tileFuncs() []luaFunc {
	return []luaFunc{
		globalFunc("World.get_tile", "x:float y:float layer:string?", "id, solid, class", "The topmost tile at a point. Its id is 0 if there is none.", func(c luaCall) error {
			tile := c.w.tileAt(c.tileQuery(2))
			c.Return(types.FloatValue(float64(tile.ID)), types.BoolValue(tile.Solid), types.StringValue(tile.Class))
			return nil
		}),
		globalFunc("World.get_tile_property", "x:float y:float name:string layer:string?", "value",
			"A custom property of the topmost tile at a point that has it, or nil.", func(c luaCall) error {
				if written := c.w.tileProperty(c.tileQuery(3), c.text(2)); written != nil {
					c.Return(types.Infer(written))
				}
				return nil
			}),
		globalFunc("World.set_tile", "x:float y:float id:float layer:string", "", "Changes the cell at a point, at the end of the frame.", func(c luaCall) error {
			w, self, at, id, layer := c.w, c.Self, c.point(0), c.number(2), c.intern(3)
			c.Spend(w.tileQueryWork())
			return c.atBarrier(func() {
				if fault := w.setTile(layer, at, id); fault != "" {
					w.rt.Fault(self, nil, fault)
				}
			})
		}),
	}
}

// tileQuery reads a point from the first arguments and an optional layer from the kth, and charges for the query.
func (c luaCall) tileQuery(k int) tileQuery {
	q := tileQuery{at: c.point(0), positions: c.w.pos}
	if k < len(c.Args) {
		q.layer = c.text(k)
	}
	c.Spend(c.w.tileQueryWork())
	return q
}
