package play

import (
	"cmp"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/source"
)

// Read reads and parses one of a project's play files. The file is nil if it cannot be read.
func Read(store *project.Store, name string) (*File, source.Problems) {
	data, err := store.Read(name)
	if err != nil {
		return nil, source.Problems{{File: name, Text: "cannot be read: " + err.Error()}}
	}
	return Parse(name, data)
}

// A Test plays a file to its last line, a frame at a time. A script that stops fails it too.
type Test struct {
	Player
	Problems source.Problems // so far

	frames map[source.Problem]int64
}

// NewTest starts a session for a file, with options that come from [Start.Options]. If the file's
// scene is missing, the test has no session and is done at once.
func NewTest(file *File, content *project.Content, store *project.Store, o session.Options) *Test {
	t := &Test{Player: Player{File: file, Store: store}, frames: map[source.Problem]int64{}}
	scene := cmp.Or(file.Scene, content.Settings.StartScene)
	if message, _ := content.Check(project.NamesScene, scene); message != "" {
		t.Problems = source.Problems{{File: file.Name, Text: message}}
		return t
	}
	o.WatchAll = o.WatchAll || file.ExpectsNodes()
	t.Session = session.New(content, scene, o)
	return t
}

// Done reports whether every line has been played.
func (t *Test) Done() bool { return t.Session == nil || t.Session.World().Frame() >= t.File.Frames() }

// Advance plays one frame.
func (t *Test) Advance() {
	found := t.Step()
	stopped := t.Session.World().ScriptProblems()
	for _, p := range append(found, stopped...) {
		if _, known := t.frames[p]; !known {
			t.frames[p] = t.Session.World().Frame()
			t.Problems = append(t.Problems, p)
		}
	}
}

// FrameOf returns the frame in which one of the Problems arose, or 0 if that was before the first.
func (t *Test) FrameOf(p source.Problem) int64 { return t.frames[p] }
