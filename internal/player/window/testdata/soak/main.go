// Soak plays a project at random, a thousand frames a tick, while it rewrites
// the project's files. It prints what the game holds after each tick. Its arguments
// are the project's folder and the keys to press.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/view"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

type soak struct {
	*rand.Rand
	session  *session.Session
	store    *project.Store
	watcher  *project.Watcher
	renderer view.Renderer
	speaker  *view.Speaker
	files    []project.Change
	keys     input.State
	broken   *project.Change

	frames, reloads, brokenReloads, rewinds, scenes int
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// edit breaks a file, mends it, or changes one of its numbers, in turn.
func (s *soak) edit() {
	c := s.files[s.IntN(len(s.files))]
	if s.broken != nil {
		c, s.broken = *s.broken, nil
	} else if s.reloads%3 == 0 {
		s.broken = new(c)
		c.Data = c.Data[:s.IntN(len(c.Data)-4)]
		s.brokenReloads++
	}
	if kind := project.KindOf(c.Path); s.broken == nil && kind != project.Image && kind != project.Sound {
		c.Data = append(c.Data[:len(c.Data):len(c.Data)], "\n\n\n\n"[:1+s.reloads%4]...)
		if numbers := regexp.MustCompile(`("value": |"position": \[)\d`).FindAllIndex(c.Data, -1); len(numbers) > 0 {
			c.Data[numbers[s.IntN(len(numbers))][1]-1] = byte('1' + s.IntN(9))
		}
	}
	s.reloads++
	must(os.WriteFile(filepath.Join(s.store.Dir, c.Path), c.Data, 0o666))
	s.watcher.Take() // it has tests of its own; loading at once keeps this run repeatable
	s.session.Load([]project.Change{c}, interp.Renames{})
}

func (s *soak) frame() {
	s.frames++
	if s.IntN(12) == 0 {
		keys, view := os.Args[2:], s.session.Content().Settings.View
		s.keys.Down = input.Of(keys[s.IntN(len(keys))], keys[s.IntN(len(keys))])
		s.keys.Mouse = geom.V(s.Float64()*view.X, s.Float64()*view.Y)
	}
	if s.frames%100 == 0 {
		s.edit()
	}
	switch entities := s.session.World().Entities(); s.IntN(1000) {
	case 0:
		scenes := s.session.Content().Choices(project.NamesScene)
		s.session.Do(session.Action{Kind: session.GoToScene, Name: scenes[s.IntN(len(scenes))]})
		s.scenes++
	case 1, 2:
		s.session.Scrub(s.session.World().Frame() - int64(s.IntN(200)))
		s.rewinds++
	case 3:
		s.session.Select(entities[s.IntN(len(entities))])
	}
	s.session.Step(s.keys)
	w := s.session.World()
	s.speaker.PlaySounds(w)
	s.speaker.UpdateMusic(w, true)
	if s.frames%100 == 50 {
		s.renderer.Render(w, w.View(), 64)
	}
}

func (s *soak) Update() error {
	for range 1000 {
		s.frame()
	}
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	fmt.Println("soak", s.frames, s.reloads, s.brokenReloads, s.rewinds, s.scenes,
		memory.HeapAlloc>>10, runtime.NumGoroutine(), s.renderer.Textures(), s.speaker.Voices(), s.watcher.Watches())
	return nil
}

func (s *soak) Draw(*ebiten.Image)         {}
func (s *soak) Layout(w, h int) (int, int) { return w, h }

func main() {
	store, err := project.Open(os.Args[1])
	must(err)
	watcher, err := store.Watch()
	must(err)
	s := &soak{Rand: rand.New(rand.NewPCG(1, 1)), store: store, watcher: watcher, speaker: view.NewSpeaker(), files: store.Scan()}
	content := world.Load(world.Catalog(), s.files)
	s.session = session.New(content, content.Settings.StartScene, session.Options{})
	must(ebiten.RunGame(s))
}
