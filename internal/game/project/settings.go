package project

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// MinViewSide is the least width and height of a view, in pixels.
const MinViewSide = 16

// Settings is a project's pinwheel.json.
type Settings struct {
	Title      string
	ID         string // what its saves are kept under. It is the title if the file gives none
	Icon       string // an image's path from assets/, or ""
	StartScene string
	RandomSeed bool      // whether each run and each start of a scene gets different luck
	View       geom.Vec2 // in pixels
	Actions    []Action
	Values     []GameValue // the starting values
	Explore    ExploreSettings

	refs []ref
}

// Icon returns the game's icon, or nil if it has none that can be read.
func (c *Content) Icon() image.Image {
	if f := c.AssetAt(c.Settings.Icon); f != nil && f.Image != nil {
		return f.Image.Pixels()
	}
	return nil
}

// An Action is a name for some keys and buttons.
type Action struct {
	Name    string
	Keys    input.Keys
	Default bool // every project has it. A later action of its name replaces it
}

func defaultSettings() *Settings {
	action := func(name, keys string) Action { return Action{name, input.Of(strings.Fields(keys)...), true} }
	return &Settings{Title: "Pinwheel", ID: "Pinwheel", StartScene: "main", View: geom.V(640, 360), Actions: []Action{
		action("left", "ArrowLeft A PadLeft"), action("right", "ArrowRight D PadRight"),
		action("up", "ArrowUp W PadUp"), action("down", "ArrowDown S PadDown"),
		action("jump", "Space Z PadA"), action("fire", "X MouseLeft PadX"),
		action("confirm", "Enter Space PadA"), action("pause", "Escape P PadStart"),
	}}
}

func (r *reader) settings(v *source.Value) *Settings {
	s := defaultSettings()
	r.Object(v, "the settings file", "$schema", "version", "title", "id", "icon", "start_scene", "random_seed", "view", "actions", "values", "explore")
	if title := r.String(v.Get("title"), `"title"`); title != "" {
		s.Title = title
	}
	s.ID = cmp.Or(r.String(v.Get("id"), `"id"`), s.Title)
	s.Icon = r.asset(v.Get("icon"), `"icon"`, NamesImage)
	s.refs = r.refs
	s.StartScene = cmp.Or(r.String(v.Get("start_scene"), `"start_scene"`), s.StartScene)
	s.RandomSeed = r.Bool(v.Get("random_seed"), `"random_seed"`, false)
	s.View = r.Vec2(v.Get("view"), `"view"`, s.View)
	if min(s.View.X, s.View.Y) < MinViewSide || max(s.View.X, s.View.Y) > MaxImageSide {
		r.Errorf(v.Get("view").Pos, `"view" must be from 16 to 8,192 pixels a side`)
	}
	for _, f := range r.Map(v.Get("actions"), `"actions"`) {
		action := Action{Name: f.Key}
		for _, item := range r.List(f.Value, fmt.Sprintf("action %q", f.Key)) {
			name := r.String(item, "a key")
			if key, ok := input.Parse(name); ok {
				action.Keys.Set(key, true)
			} else if item.Is(source.String) {
				r.Errorf(item.Pos, "there is no key %q%s", name, source.Hint(name, input.Names()))
			}
		}
		s.Actions = append(s.Actions, action) // it comes after any default of that name, and so replaces it
	}
	for _, f := range r.Map(v.Get("values"), `"values"`) {
		s.Values = append(s.Values, r.gameValue(f))
	}
	s.Explore = r.exploreSettings(v.Get("explore"))
	slices.SortFunc(s.Values, func(a, b GameValue) int { return strings.Compare(a.Name, b.Name) }) // so that the order in the file cannot affect a result
	return s
}
