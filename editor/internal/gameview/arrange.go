package gameview

import (
	"errors"
	"math"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// A grab is an entity that the pointer went down on.
type grab struct {
	entity     vm.Entity
	name, path string
	before     []byte    // the scene, for Escape
	from       geom.Vec2 // the entity's position
	start      geom.Vec2 // the pointer's, in the world
	foot       float64   // how far below its position it stands
	moved      bool      // an undo step is open
	refused    error
}

func (s *Stage) arrange(res ui.Response) {
	if res.Pressed {
		s.letGo()
		s.grab = s.grabbed()
	}
	s.pickOnClick(res)
	if res.RightClicked {
		if targets := s.targets(); !slices.ContainsFunc(targets, func(t target) bool { return t.entity == s.Session.Selected() && t.rank <= targets[0].rank }) {
			s.choose(targets[0].entity)
		}
		s.menuAt = s.pointer()
		s.u.Open(entityMenu, s.u.Mouse())
	}
	switch g := s.grab; {
	case g == nil:
		s.camera.pan(res.Delta)
	case res.Dragging && g.moved && s.u.Shortcut("Escape"):
		s.Files.Edit("Move "+g.name, false, project.Change{Path: g.path, Data: g.before})
		s.grab = &grab{}
	case res.Dragging && g.entity != 0:
		s.carry(g, res.DragStarted)
	}
	if s.view.Hold = s.grab != nil && res.Held; !res.Held {
		s.letGo()
	}
}

// grabbed is what a press takes hold of, or nil. Maps and backdrops must be selected first, so that a drag on them pans.
func (s *Stage) grabbed() *grab {
	targets := s.targets()
	t := targets[0]
	if i := slices.IndexFunc(targets, func(t target) bool { return t.entity == s.Session.Selected() }); i >= 0 && targets[i].entity != 0 && (targets[i].rank <= unseen || t.rank > unseen) {
		t = targets[i]
	} else if t.rank > unseen {
		return nil
	}
	w := s.world()
	g := &grab{entity: t.entity, name: w.Name(t.entity), path: s.scenePath(), from: w.Locate(t.entity), start: s.pointer()}
	if s.onGhost() {
		_, g.from, _ = s.start()
	}
	g.before, g.refused, g.foot = s.Files.Bytes(g.path), s.placed(t.entity), foot(w.Spec(t.entity))
	return g
}

func (s *Stage) carry(g *grab, first bool) {
	if !s.world().Alive(g.entity) {
		return
	}
	if first {
		s.choose(g.entity)
	}
	if g.refused != nil {
		s.u.SetCursor(draw.CursorForbidden)
		s.u.Hint(ui.Sentence(g.refused), theme.Warning)
		return
	}
	by := s.pointer().Sub(g.start)
	if parts := s.world().Parts(g.entity); fixed(&parts) {
		by = by.Scale(s.Session.Content().Settings.View.X / s.world().View().W())
	}
	to := s.snap(g.from.Add(by), g.foot)
	if s.u.Input().Mods&rawinput.Shift != 0 {
		if math.Abs(by.X) > math.Abs(by.Y) {
			to.Y = math.Round(g.from.Y)
		} else {
			to.X = math.Round(g.from.X)
		}
	}
	s.u.SetCursor(draw.CursorMove)
	s.u.Hint(ui.FormatNumber(to.X)+", "+ui.FormatNumber(to.Y), theme.Selected)
	if !g.moved || to != scenefile.Written(s.Session, g.entity).Transform.Position {
		g.refused = scenefile.Edit(s.Files, g.path, "Move "+g.name, true, func(f *scenefile.File) error { return f.Move(g.name, to) })
		g.moved = g.moved || g.refused == nil
	}
}

// letGo ends a drag, and its undo step.
func (s *Stage) letGo() {
	if g := s.grab; g != nil && g.moved {
		s.closeStep("Move "+g.name, g.path)
	}
	s.grab = nil
}

func (s *Stage) closeStep(label, path string) {
	data := s.Files.Bytes(path)
	s.Files.Edit(label, false, project.Change{Path: path, Data: data, Removed: data == nil})
}

func fixed(p *project.Parts) bool {
	if p.Has&project.HasSprite != 0 {
		return p.Sprite.Fixed
	}
	return p.Has&project.HasText != 0 && p.Text.Fixed
}

// foot is how far below its position a body stands. It is 0 for what does not stand.
func foot(spec *project.Spec) float64 {
	switch c := spec.Collider; {
	case spec.Has&project.HasBody == 0 || spec.Has&project.HasCollider == 0:
		return 0
	case c.Radius > 0:
		return c.Offset.Y + c.Radius
	default:
		return c.Offset.Y + c.Size.Y/2
	}
}

// snap puts a position on the grid, or its foot if that is nearer, so that things can stand on tiles. Alt snaps to pixels.
func (s *Stage) snap(p geom.Vec2, foot float64) geom.Vec2 {
	grid := s.grid
	if s.u.Input().Mods&rawinput.Alt != 0 || grid == 1 {
		grid, foot = 1, 0
	}
	round := func(x float64) float64 { return math.Round(x/grid)*grid + 0 } // Adding zero clears the sign of -0.
	y := round(p.Y)
	if standing := round(p.Y+foot) - foot; math.Abs(standing-p.Y) < math.Abs(y-p.Y) {
		y = standing
	}
	return geom.V(round(p.X), y)
}

// placed says why an entity is not the scene's to change, or gives nil.
func (s *Stage) placed(e vm.Entity) error {
	if why := scenefile.Elsewhere(scenefile.Written(s.Session, e)); why != "" {
		return errors.New(why)
	}
	return nil
}

// change edits the selected entity's entry in the scene.
func (s *Stage) change(verb string, edit func(f *scenefile.File, name string, at geom.Vec2) error) {
	if e := s.Session.Selected(); e != 0 && s.succeeded(s.placed(e)) {
		name, at := s.world().Name(e), scenefile.Written(s.Session, e).Transform.Position
		s.succeeded(scenefile.Edit(s.Files, s.scenePath(), verb+" "+name, false, func(f *scenefile.File) error { return edit(f, name, at) }))
	}
}

func (s *Stage) nudge(by geom.Vec2) {
	s.change("Move", func(f *scenefile.File, name string, at geom.Vec2) error { return f.Move(name, at.Add(by)) })
}

func (s *Stage) delete() {
	s.change("Delete", func(f *scenefile.File, name string, _ geom.Vec2) error { return f.Delete(name) })
}

// create makes an edit that adds an entity to the scene, and selects that.
func (s *Stage) create(label string, edit func(f *scenefile.File) (string, error)) {
	var name string
	if s.succeeded(scenefile.Edit(s.Files, s.scenePath(), label, false, func(f *scenefile.File) (err error) {
		name, err = edit(f)
		return err
	})) {
		s.choose(s.world().Find(vm.SymbolOf(name)))
		s.Reveal()
	}
}

// duplicate copies the selected entity. The copy of one that has no entry in the scene is its prefab, with its vars.
func (s *Stage) duplicate() {
	e, content := s.Session.Selected(), s.Session.Content()
	if e == 0 {
		return
	}
	name, spec, elsewhere := s.world().Name(e), scenefile.Written(s.Session, e), s.placed(e) != nil
	at := spec.Transform.Position
	if !s.world().Placed(e) {
		at = s.snap(s.world().Locate(e), 0)
	}
	at.X += math.Ceil(min(64, s.world().Extent(e).W())/s.grid) * s.grid
	s.create("Duplicate "+name, func(f *scenefile.File) (string, error) {
		if !elsewhere {
			return f.Duplicate(content, name, at)
		}
		copied, err := f.Add(content, name, spec.Prefab, at)
		if prefab := content.Prefab(vm.SymbolOf(spec.Prefab)); prefab != nil {
			for _, v := range spec.Vars.Members() {
				if err == nil && !v.Value.Equal(prefab.Vars.Get(v.Key)) {
					err = f.Set(copied, scenefile.VarKeys(v.Key), v.Value)
				}
			}
		}
		return copied, err
	})
}

// place adds an entity, of a prefab unless that is "".
func (s *Stage) place(prefab string, at geom.Vec2) {
	s.create("Add an entity", func(f *scenefile.File) (string, error) {
		return f.Add(s.Session.Content(), "", prefab, s.landing(prefab, at))
	})
}

// landing is the position for a prefab that is dropped at a point of the world.
func (s *Stage) landing(prefab string, at geom.Vec2) geom.Vec2 {
	spec, game := s.Session.Content().Prefab(vm.SymbolOf(prefab)), s.world().View()
	if spec == nil {
		return s.snap(at, 0)
	}
	if fixed(&spec.Parts) {
		at = at.Sub(game.Min).Scale(s.Session.Content().Settings.View.X / game.W())
	}
	return s.snap(at, foot(spec))
}

// drop takes a prefab that is dragged in, and shows where it would land.
func (s *Stage) drop() {
	payload, over, dropped := s.u.DropTarget(s.view.Screen, PrefabPayload)
	if dropped {
		s.place(payload.Value, s.pointer())
	} else if spec := s.Session.Content().Prefab(vm.SymbolOf(payload.Value)); over && spec != nil {
		at := s.pointer()
		if !fixed(&spec.Parts) {
			at = s.landing(payload.Value, at)
		}
		s.ghost(spec, at)
	}
	s.view.Hold = s.view.Hold || over
}
