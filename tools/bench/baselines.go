package main

import (
	"log"
	"math"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// The target is the origin.

func (f *flock) steer() {
	vel, speed := f.vel[:len(f.pos)], f.speed[:len(f.pos)]
	for i, p := range f.pos {
		if squared := p.X*p.X + p.Y*p.Y; squared >= 200*200 {
			vel[i] = vel[i].Scale(0.9)
		} else if squared > 0 {
			vel[i] = p.Scale(-speed[i] / math.Sqrt(squared))
		} else {
			vel[i] = geom.Vec2{}
		}
	}
}

func (f *flock) steerTrig() {
	vel, speed, phase := f.vel[:len(f.pos)], f.speed[:len(f.pos)], f.phase[:len(f.pos)]
	t := float64(f.frame+1) / world.Rate
	for i, p := range f.pos {
		if squared := p.X*p.X + p.Y*p.Y; squared >= 200*200 {
			sin, cos := math.Sincos(2*t + phase[i])
			vel[i] = geom.V(cos*30, sin*30)
		} else if squared > 0 {
			vel[i] = p.Scale(-speed[i] / math.Sqrt(squared))
		} else {
			vel[i] = geom.Vec2{}
		}
	}
}

// move does what the world's physics does. It is not timed.
func (f *flock) move() {
	f.frame++
	for i, v := range f.vel {
		f.pos[i] = f.pos[i].Add(v.Scale(1.0 / world.Rate))
	}
}

const steerLua = `
local sqrt, sin, cos = math.sqrt, math.sin, math.cos
function steer(px, py, vx, vy, speed, phase, t, trig)
  for i = 1, #px do
    local x, y = px[i], py[i]
    local squared = x*x + y*y
    if squared < 40000 then
      local k = squared > 0 and -speed[i] / sqrt(squared) or 0
      vx[i], vy[i] = x*k, y*k
    elseif trig then
      local a = 2*t + phase[i]
      vx[i], vy[i] = cos(a)*30, sin(a)*30
    else
      vx[i], vy[i] = vx[i]*0.9, vy[i]*0.9
    end
  end
end`

// A luaFlock is a flock in the tables of a bare gopher-lua.
type luaFlock struct {
	*flock
	state   *lua.LState
	columns [6]*lua.LTable
	trig    bool
}

func newLuaFlock(f *flock, trig bool) *luaFlock {
	l := &luaFlock{flock: f, state: lua.NewState(), trig: trig}
	if err := l.state.DoString(steerLua); err != nil {
		log.Fatal(err)
	}
	for k := range l.columns {
		l.columns[k] = l.state.CreateTable(len(f.pos), 0)
	}
	l.copyIn()
	return l
}

func (l *luaFlock) copyIn() {
	for i, p := range l.pos {
		for k, x := range [...]float64{p.X, p.Y, l.vel[i].X, l.vel[i].Y, l.speed[i], l.phase[i]} {
			l.columns[k].RawSetInt(i+1, lua.LNumber(x))
		}
	}
}

func (l *luaFlock) steer() {
	c, t := l.columns, lua.LNumber(float64(l.frame+1)/world.Rate)
	if err := l.state.CallByParam(lua.P{Fn: l.state.GetGlobal("steer")}, c[0], c[1], c[2], c[3], c[4], c[5], t, lua.LBool(l.trig)); err != nil {
		log.Fatal(err)
	}
}

func (l *luaFlock) move() {
	for i := range l.vel {
		l.vel[i] = geom.V(float64(lua.LVAsNumber(l.columns[2].RawGetInt(i+1))), float64(lua.LVAsNumber(l.columns[3].RawGetInt(i+1))))
	}
	l.flock.move()
	l.copyIn()
}

// A guard is the guard tree's agent, by hand.
type guard struct {
	hurt, seen, onDuty bool
	current            activity
	left               int32 // frames of the watch
}

type activity uint8

const (
	idle activity = iota
	fleeing
	fighting
	watching
)

func stepGuards(guards []guard) {
	for i := range guards {
		switch g := &guards[i]; {
		case g.hurt:
			g.current = fleeing
		case g.seen:
			g.current = fighting
		case g.current == watching:
			g.left--
			if g.left <= 0 {
				g.current = idle
			}
		case g.onDuty:
			g.current, g.left = watching, 100_000*world.Rate
		default:
			g.current = idle
		}
	}
}
