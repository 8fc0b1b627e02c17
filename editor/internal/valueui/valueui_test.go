package valueui

import (
	"testing"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
)

func TestEveryTypeHasItsOwnStyle(t *testing.T) {
	colors := map[draw.Color]string{}
	for _, name := range types.Names() {
		typ, _ := types.Parse(name)
		style := Of(typ)
		if style.text == nil || style.width == nil || style.widget == nil && style.names == "" {
			t.Errorf("the style of %s is incomplete", name)
		}
		if other, taken := colors[style.Color]; taken {
			t.Errorf("%s has the color of %s, so it may lack an entry", name, other)
		}
		colors[style.Color] = name
	}
}

func TestLiveTextAndSummaryRoundAlike(t *testing.T) {
	for x, want := range map[float64]string{0.125: "0.13", -0.001: "0", 9.999: "10", 143.25: "143.3", -12.34: "-12.3", 1.2345e13: "1.23e+13"} {
		v := types.FloatValue(x)
		if live, summary := LiveText(v), Summary(v.JSON()); live != want || summary != want {
			t.Errorf("%v shows as %q and %q, want %q", x, live, summary, want)
		}
	}
}
