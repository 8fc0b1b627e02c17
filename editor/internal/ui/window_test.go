package ui_test

import (
	"image"
	"image/color"
	"reflect"
	"strings"
	"testing"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/wintest"
)

var gallery = wintest.NewProgram("./testdata/gallery")

func TestMain(m *testing.M) {
	defer gallery.Close()
	m.Run()
}

func TestTypingAndDraggingReachTheProgram(t *testing.T) {
	w := gallery.Start(t, wintest.Options{})
	w.Click("#name")
	w.Key("Ctrl+A")
	w.Compose("gu")
	w.Find("gu")
	w.Type("guárd")
	w.Type("ing")
	w.Wheel(w.At("Compare <"), -3)
	w.Wheel(w.At("Compare <"), -3)
	at := w.At("#node/limit")
	w.Drag(at, at.Add(geom.V(20, 0)))
	w.Key("Ctrl+S")
	if got := w.Output(); !strings.Contains(got, "saved guárding 100\n") {
		t.Errorf("the program printed %q", got)
	}
	w.Click("File")
	w.Click("Quit")
	if code := w.Exit(func(w *wintest.Window) { w.Click("Discard") }); code != 0 {
		t.Errorf("exit code %d\n%s", code, w.Output())
	}
}

func TestScreenshotAtScaleTwo(t *testing.T) {
	w := gallery.Start(t, wintest.Options{Width: 1000, Height: 600, Scale: 2})
	w.Click("Walker 4")
	shot, row := w.Screenshot(), w.Find("#scene/4")
	if got := shot.Bounds().Size(); got != image.Pt(2000, 1200) {
		t.Fatalf("the screenshot is %v", got)
	}
	x, y := int(2*row.Center().X), int(2*row.Min.Y)
	for dy, want := range map[int]draw.Color{-1: theme.Panel, 0: theme.Selected} {
		if got := shot.At(x, y+dy); got != (color.RGBA{uint8(want >> 24), uint8(want >> 16), uint8(want >> 8), 0xff}) {
			t.Errorf("%d pixels from the selected row's top edge is %v, want %08x", dy, got, want)
		}
	}
}

// The zoom makes more large glyphs than the atlas holds, so it has to start again.
func TestTextSurvivesALongZoom(t *testing.T) {
	w := gallery.Start(t, wintest.Options{})
	at := w.At("Compare <")
	w.Move(at)
	bar := func() []byte {
		shot := w.Screenshot().(*image.RGBA)
		return shot.Pix[:theme.BarHeight*shot.Stride]
	}
	before := bar()
	w.Wheel(at, 15)
	for i := range 60 {
		w.Wheel(at, 0.07)
		if !reflect.DeepEqual(bar(), before) {
			t.Fatalf("the top bar changed after %d steps of zoom", i+1)
		}
	}
}

func TestAProgramThatCannotStartFailsWithItsOutput(t *testing.T) {
	gallery.Start(t, wintest.Options{}).Kill() // Skips if there can be no window.
	err := wintest.Run(func(t wintest.T) { gallery.Start(t, wintest.Options{Args: []string{"nonsense"}}) })
	if err == nil || !strings.Contains(err.Error(), `unexpected argument "nonsense"`) {
		t.Errorf("got %v", err)
	}
}
