package editor

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

type missingClipboard struct{}

func (missingClipboard) Read() (string, error) { return "", errors.New("install xclip") }
func (missingClipboard) Write(string) error    { return errors.New("install xclip") }

func TestAMissingClipboardIsReportedOnce(t *testing.T) {
	u := newUI(missingClipboard{})
	d := uitest.New(t, func(in rawinput.Snapshot) *draw.Frame { u.Begin(in); return u.End() })
	for _, want := range []bool{true, false} {
		d.Step(1200)
		u.Copy("text")
		d.Step(30)
		if d.Has("~xclip") != want || u.Paste() != "text" {
			t.Fatalf("the paste is %q, and the screen has %v", u.Paste(), d.Items())
		}
	}
}

func TestTheRenameDialogTakesAChangeOfCase(t *testing.T) {
	r := newRig(t)
	r.e.askRename(driftFile)
	r.Step(2)
	r.enter("Drift")
	r.saved("assets/prefabs/drifter.prefab", "behaviors/Drift.behavior")
	r.noProblems()
}

func TestOneEntityIsSingular(t *testing.T) {
	r := newRig(t)
	r.e.goToScene("other")
	r.Step(3)
	r.Find("Search 1 entity")
}

// runaway is a scene whose camera follows an entity, with a number for each of its place, its size and the zoom.
func runaway(place, size, zoom string) string {
	return strings.NewReplacer("PLACE", place, "SIZE", size, "ZOOM", zoom).Replace(`{"version": 1, "entities": [
		{"name": "Player", "components": {"transform": {"position": [PLACE, 0], "scale": [SIZE, SIZE]}, "tags": ["player"],
			"sprite": {"frame_size": [16, 16]}, "text": {"text": "far"}, "collider": {"size": [16, 16]}}},
		{"name": "Eye", "components": {"camera": {"follow": "Player", "zoom": ZOOM}}}]}`)
}

func TestNoNumberPanicsTheWindow(t *testing.T) {
	program := wintest.NewProgram("pinwheel")
	defer program.Close()
	dir := t.TempDir()
	u := user{t: t, dir: dir}
	u.must(os.CopyFS(dir, playground()))
	scenes := [][3]string{{"1e19", "1", "1"}, {"1e308", "1e308", "1"}, {"0", "1e19", "1e19"}, {"0", "1e-300", "1e-300"}}
	for i, numbers := range scenes {
		u.write(fmt.Sprintf("scenes/far%d.scene", i), runaway(numbers[0], numbers[1], numbers[2]))
	}
	for i := range scenes {
		w := program.Start(t, wintest.Options{Args: []string{"play", dir, "--scene", fmt.Sprint("far", i)}, Width: 800, Height: 600,
			Env: []string{"XDG_CACHE_HOME=" + t.TempDir()}})
		w.Screenshot()
		w.Key("F1")
		picture := w.At("#gameview/picture")
		w.ClickAt(picture, rawinput.MouseLeft)
		w.Screenshot()
		w.Click("#gameview/arrange")
		w.Drag(picture, picture.Add(geom.V(20, 20)))
		w.Key("F")
		w.Wheel(picture, -3)
		w.Screenshot()
		if strings.Contains(w.Output(), "error:") {
			t.Errorf("the scene was refused: %s", w.Output())
		}
		w.Kill()
	}
}
