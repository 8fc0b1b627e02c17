package ui_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

func drive(t *testing.T, widgets func(u *ui.UI)) *uitest.Driver {
	u := ui.New(nil)
	return uitest.New(t, func(in rawinput.Snapshot) *draw.Frame {
		u.Begin(in)
		widgets(u)
		return u.End()
	})
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %#v, want %#v", what, got, want)
	}
}

func row(i int) ui.Rect { return geom.XYWH(20, 20+30*float64(i), 200, theme.FieldHeight) }

func textField(u *ui.UI, id ui.ID, r ui.Rect, value *string, o ui.TextOptions) {
	if e := u.TextField(id, r, *value, o); e.Committed {
		*value = e.Text
	}
}

func TestTextEditing(t *testing.T) {
	// A step is a chord, or text to type after a quote. The caret starts at the end.
	for steps, result := range map[string]string{
		"'s Enter":                                   "one twö threes",
		"'s Escape":                                  "one twö three",
		"Ctrl+Left Left Backspace Enter":             "one tw three",
		"Ctrl+Backspace Enter":                       "one twö ",
		"Home Ctrl+Delete Delete Tab":                "twö three",
		"Home Ctrl+Shift+Right Ctrl+X End Ctrl+V F2": " twö threeone",
		"Shift+Home Left '> Enter":                   ">one twö three",
		"Ctrl+A 'new Ctrl+Z Right '! Enter":          "one twö three!",
		"Ctrl+A 'new Ctrl+Z Ctrl+Y Enter":            "new",
		"'\x00a\nb Enter":                            "one twö threea b",
	} {
		value := "one twö three"
		d := drive(t, func(u *ui.UI) { textField(u, "f", row(0), &value, ui.TextOptions{}) })
		d.Click("#f")
		for step := range strings.SplitSeq(steps, " ") {
			if text, typed := strings.CutPrefix(step, "'"); typed {
				d.Type(text)
			} else {
				d.Key(step)
			}
		}
		want(t, steps, value, result)
	}
}

func TestMouseSelectsText(t *testing.T) {
	value := "left middle right"
	d := drive(t, func(u *ui.UI) { textField(u, "f", row(0), &value, ui.TextOptions{}) })
	d.DoubleClick(value)
	d.Type("x")
	text := d.Find("left x right")
	d.Drag(geom.V(text.Max.X+20, text.Center().Y), geom.V(text.Min.X+17, text.Center().Y))
	d.Key("Delete", "Enter")
	want(t, "the text", value, "left")
}

func TestMultilineField(t *testing.T) {
	value := ""
	d := drive(t, func(u *ui.UI) { textField(u, "f", geom.XYWH(0, 0, 100, 60), &value, ui.TextOptions{Multiline: true}) })
	d.Click("#f")
	d.Type("a line that wraps")
	d.Key("Enter")
	d.Type("last")
	d.Key("Up", "Home")
	d.Type("*")
	d.Key("Ctrl+Enter")
	want(t, "the note", value, "a line that *wraps\nlast")
}

func TestTypedTextIsCommittedBeforeWhatEndsIt(t *testing.T) {
	for name, gesture := range map[string]func(*uitest.Driver){
		"click":    func(d *uitest.Driver) { d.Click("#other") },
		"shortcut": func(d *uitest.Driver) { d.Key("Ctrl+S") },
		"wheel":    func(d *uitest.Driver) { d.Wheel(d.At("#other"), 1); d.Wheel(d.At("#other"), 1) },
		"quick click": func(d *uitest.Driver) {
			d.In.Mouse, d.In.Buttons[rawinput.MouseLeft] = d.At("#other"), rawinput.ButtonState{Pressed: true, Released: true}
			d.Step(2)
		},
	} {
		value, seen := "", ""
		d := drive(t, func(u *ui.UI) {
			if res := u.Area("other", row(1)); res.Pressed || res.Wheel.Y != 0 || u.Shortcut("Ctrl+S") {
				seen = value
			}
			textField(u, "f", row(0), &value, ui.TextOptions{})
		})
		d.Click("#f")
		d.Type("kept")
		gesture(d)
		want(t, "the value at the "+name, seen, "kept")
	}
}

func TestADialogKeepsTheTextItInterrupts(t *testing.T) {
	value, asking := "", false
	d := drive(t, func(u *ui.UI) {
		textField(u, "f", row(0), &value, ui.TextOptions{})
		if asking {
			u.Dialog("conflict", ui.Dialog{Title: "Changed on disk"})
		}
	})
	d.Click("#f")
	d.Type("kept")
	asking = true
	d.Step(2)
	d.Find("Changed on disk")
	want(t, "the value", value, "kept")
}

func TestTypingIsNotAShortcut(t *testing.T) {
	value, fired := "", 0
	d := drive(t, func(u *ui.UI) {
		textField(u, "f", row(0), &value, ui.TextOptions{})
		if u.Shortcut("C") || u.Shortcut("Delete") || u.Shortcut("Ctrl+Z") || u.Shortcut("Escape") {
			fired++
		}
	})
	d.Click("#f")
	d.Type("c")
	d.Key("Delete", "Ctrl+Z", "Escape")
	want(t, "shortcuts while typing", fired, 0)
	d.Key("C")
	want(t, "shortcuts afterwards", fired, 1)
}

func TestTabGoesRoundTheFields(t *testing.T) {
	first, second := "a", 1.0
	d := drive(t, func(u *ui.UI) {
		textField(u, "first", row(0), &first, ui.TextOptions{})
		second = u.Number("second", row(1), second, ui.NumberOptions{}).Value
	})
	d.Click("#first")
	d.Key("Tab")
	d.Type("2.5")
	d.Key("Tab")
	d.Type("b")
	d.Key("Shift+Tab")
	want(t, "the first", first, "b")
	want(t, "the second", second, 2.5)
	want(t, "the field", d.Frame.Field, "second")
}

func TestScrubbingIsOneGestureAtAnyZoom(t *testing.T) {
	for _, zoom := range []float64{0.25, 1, 3} {
		value, changes, done := 80.0, 0, 0
		d := drive(t, func(u *ui.UI) {
			u.PushView(geom.V(300, 100), zoom)
			e := u.Number("n", row(0), value, ui.NumberOptions{})
			u.Pop()
			if e.Changed {
				value, changes = e.Value, changes+1
			}
			if e.Done {
				done++
			}
		})
		want(t, "the hit area", d.Find("#n"), geom.XYWH(300+20*zoom, 100+20*zoom, 200*zoom, theme.FieldHeight*zoom))
		at := d.At("#n")
		d.Drag(at, at.Add(geom.V(40, 0)))
		want(t, "value, changes and ends", [3]int{int(value), changes, done}, [3]int{120, 4, 1})
		d.Move(at)
		d.Down(rawinput.MouseLeft)
		d.Move(at.Add(geom.V(30, 0)))
		d.Key("Escape")
		d.Move(at.Add(geom.V(50, 0)))
		d.Up(rawinput.MouseLeft)
		want(t, "value and ends after Escape", [2]int{int(value), done}, [2]int{120, 2})
	}
}

func TestTypedNumbers(t *testing.T) {
	for typed, result := range map[string]float64{" 3.6 ": 4, "1e9": 10, "-0.2": 0, "NaN": 1.5, "1e999": 1.5, "fast": 1.5} {
		value := 1.5
		d := drive(t, func(u *ui.UI) {
			value = u.Number("n", row(0), value, ui.NumberOptions{Min: -10, Max: 10, Integer: true}).Value
		})
		d.DoubleClick("#n")
		d.Type(typed)
		d.Key("Enter")
		want(t, typed, value, result)
		want(t, "the sign of "+typed, math.Signbit(value), false)
		want(t, "a warning about "+typed, d.Has("~is not a number"), result == 1.5)
	}
}

type brokenClipboard struct{}

func (brokenClipboard) Read() (string, error) { return "stale", nil }
func (brokenClipboard) Write(string) error    { return errors.New("no clipboard") }

func TestPasteWorksWhenTheSystemRefusesACopy(t *testing.T) {
	u := ui.New(brokenClipboard{})
	u.Copy("nodes")
	want(t, "the paste", u.Paste(), "nodes")
}

func TestLongTextStaysInItsRectangle(t *testing.T) {
	const text = "The quick brown fox jumps over an extraordinarily_long_unbroken_name and more"
	box := geom.XYWH(10, 10, 90, 5*theme.Body().LineHeight())
	d := drive(t, func(u *ui.UI) { u.Paragraph(box, text, theme.Body()) })
	items := d.Items()
	want(t, "lines", len(items), 5)
	want(t, "the line with an ellipsis", slices.IndexFunc(items, func(i draw.Item) bool { return i.Cut }), 4)
	for _, item := range items {
		want(t, item.Text, item.Rect.Union(box), box)
	}
}
