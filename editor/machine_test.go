package editor

import (
	"errors"
	"testing"

	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/draw"
	"pinwheel/internal/rawinput"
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
