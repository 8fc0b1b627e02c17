package view

import (
	"os"
	"testing"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

func TestASoundIsFoundByAPathThatAScriptBuilds(t *testing.T) {
	wav, err := os.ReadFile("../../../assets/sounds/alarm.wav")
	if err != nil {
		t.Fatal(err)
	}
	s := session.New(world.Load(world.Catalog(), []project.Change{
		{Path: "scenes/main.scene", Data: []byte(`{"version": 1, "entities": [{"name": "Band", "components": {"script": {"path": "band.lua"}}}]}`)},
		{Path: "assets/band.lua", Data: []byte(`function on_start(entity) Sound.play_music("tune" .. 1 .. ".wav") end`)},
		{Path: "assets/tune1.wav", Data: wav},
	}), "main", session.Options{})
	s.Step(input.State{})
	if w := s.World(); clipAt(w, w.Music().Path) == nil || clipAt(w, 0) != nil {
		t.Errorf("the music %q has no clip", w.Text(w.Music().Path))
	}
}
