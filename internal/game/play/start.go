package play

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/session"
)

// A Start is how a run begins. Its lines have no frame.
type Start struct {
	Scene string // "" if the file names none
	Seed  int64
	Saves saves.Files // nil unless the file says what was saved

	hasSeed bool
}

// Options returns the options for playing the file. A file that says what was saved neither reads nor writes o.Saves.
func (s *Start) Options(o session.Options) session.Options {
	o.World.Seed = s.Seed
	if s.Saves != nil {
		o.World.Saves, o.Saves = s.Saves, nil
	}
	return o
}

func startOf(s *session.Session) Start {
	o := s.Options()
	start := Start{Scene: s.StartScene(), Seed: o.World.Seed, Saves: o.World.Saves, hasSeed: s.Content().Settings.RandomSeed}
	if o.Saves != nil && o.Saves.Empty() {
		start.Saves = nil
	}
	return start
}

func startVerbs() map[string]func(*scanner, *Start) {
	return map[string]func(*scanner, *Start){"scene": (*scanner).parseScene, "seed": (*scanner).parseSeed, "saved": (*scanner).parseSaved}
}

func (s *scanner) parseScene(start *Start) {
	s.usage = "scene NAME"
	if start.Scene != "" {
		s.failf("the starting scene is already named; to change scene later, write FRAME scene NAME")
	}
	start.Scene = s.word()
}

func (s *scanner) parseSeed(start *Start) {
	s.usage = "seed N"
	word := s.word()
	seed, err := strconv.ParseInt(word, 10, 64)
	if err != nil {
		s.failf("the seed must be a whole number of up to 18 digits, not %.60q", word)
	} else if start.hasSeed {
		s.failf("the seed is already given")
	}
	start.Seed, start.hasSeed = seed, true
}

func (s *scanner) parseSaved(start *Start) {
	s.usage = "saved FILE JSON, or saved nothing"
	if start.Saves == nil {
		start.Saves = saves.Files{}
	}
	name := s.word()
	if name == "nothing" {
		return
	}
	if !saves.IsSaveFile(name) {
		s.failf("%.60q is not the name of a save file, such as %s or %s", name, saves.ValuesFile, saves.SlotFile("one"))
	}
	save, problems := saves.Parse(name, s.valueToken())
	if len(problems) > 0 {
		s.failf("the save cannot be read: %s", problems[0].Text)
	}
	start.Saves[name] = save.Format()
}

func (s *Start) bytes() []byte {
	text := fmt.Appendf(nil, "scene %s\n", quoteIfNeeded(s.Scene))
	if s.hasSeed || s.Seed != 0 {
		text = fmt.Appendf(text, "seed %d\n", s.Seed)
	}
	if s.Saves != nil && len(s.Saves) == 0 {
		text = append(text, "saved nothing\n"...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Saves)) {
		save, _ := saves.Parse(name, s.Saves[name]) // it was checked when it was read
		text = fmt.Appendf(text, "saved %s %s\n", name, save.JSON())
	}
	return text
}
