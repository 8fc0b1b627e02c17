package ui_test

import (
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/theme"
)

func TestTextAreaGrowsWhileItIsEdited(t *testing.T) {
	value, next := "", ""
	d := drive(t, func(u *ui.UI) {
		if e := u.TextArea("area", row(0), value, ui.TextOptions{}); e.Committed {
			value = e.Text
		}
		textField(u, "next", row(1), &next, ui.TextOptions{})
	})
	d.Click("#area")
	d.Type("Halt!")
	want(t, "the height of one line", d.Find("#area").H(), theme.FieldHeight)
	d.Key("Shift+Enter")
	d.Type("Who goes there?")
	if !d.Find("#area").Contains(d.At("#next")) || !d.Has("Who goes there?") {
		t.Errorf("two lines do not float over the next field: %v", d.Items())
	}
	d.Key("Up", "End", "Backspace", "Tab")
	d.Type("tabbed")
	d.Key("Enter")
	want(t, "the text", value, "Halt\nWho goes there?")
	want(t, "the next field", next, "tabbed")
	d.Find("Halt ¶ Who goes there?")
}
