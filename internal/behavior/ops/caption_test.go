package ops

import (
	"slices"
	"strings"
	"testing"
)

func TestCaptionParts(t *testing.T) {
	op := Op{Name: "acme.FlyTo", In: Pins{Vec2("goal"), Float("top_speed").Or(1)}}
	for caption, want := range map[string][]CaptionPart{
		"": {{Text: "fly to"}, {Text: " ", Pin: "goal"}, {Text: ", top speed ", Pin: "top_speed", Optional: true}},
		"fly[ at {top_speed} px/s] to {goal}!": {
			{Text: "fly"}, {Text: " at ", Pin: "top_speed", Optional: true, Suffix: " px/s"}, {Text: " to ", Pin: "goal"}, {Text: "!"},
		},
	} {
		op.Caption = caption
		if got := op.CaptionParts(); !slices.Equal(got, want) || op.CheckCaption() != nil {
			t.Errorf("%q has the parts %+v, and the error %v", caption, got, op.CheckCaption())
		}
	}
	for _, wrong := range []string{"fly to {gaol}", "fly[ far]", "fly[ {goal} {top_speed}]"} {
		op.Caption = wrong
		if op.CheckCaption() == nil {
			t.Errorf("%q passed", wrong)
		}
	}
}

func FuzzCaption(f *testing.F) {
	f.Add("a {b}[ c {d} e] {")
	f.Fuzz(func(t *testing.T, caption string) {
		for _, part := range (&Op{Caption: caption}).CaptionParts() {
			if !strings.Contains(caption, part.Text) || !strings.Contains(caption, part.Pin) {
				t.Errorf("%q has no %+v", caption, part)
			}
		}
	})
}
