package export_test

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"pinwheel/internal/browsertest"
	"pinwheel/internal/game/project"
	"pinwheel/internal/gamezip"
	"pinwheel/internal/geom"
)

// startPhone starts a browser with a touch screen of 320 by 180 CSS pixels, at twice that resolution.
func startPhone(t *testing.T) *browsertest.Page {
	p := browsertest.Start(t, browsertest.Options{})
	browsertest.Run(p, chromedp.EmulateViewport(320, 180, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
	return p
}

func testTouch(t *testing.T, site string) {
	p := startPhone(t)
	p.Visit(browsertest.Serve(t, site))
	p.Step(2)
	p.UntilShown("the hero, and the controls before any touch", func(shot image.Image) bool { return heroAtStart(shot) && showsPad(shot) })

	right, upAndLeft := geom.V(62, 142), geom.V(10, 112)
	p.Touch(right)
	p.UntilShown("the hero at the wall", heroPastTheGem)
	p.Touch(upAndLeft)
	p.UntilShown("the hero in the far corner", func(shot image.Image) bool { return count(shot, image.Pt(1, 1), foxOrange) > 20 })

	// The system takes a finger for a gesture of its own, and its button must not stay down.
	browsertest.Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchCancel, TouchPoints: []*input.TouchPoint{}})
	p.Hold("Down")
	p.UntilShown("the hero walking by key, and no controls", func(shot image.Image) bool {
		return count(shot, image.Pt(1, 1), foxOrange) == 0 && !showsPad(shot)
	})
}

// showsPad looks for the pale arrow of the d-pad's right button.
func showsPad(shot image.Image) bool {
	return count(shot, image.Pt(3, 8), func(r, g, b uint8) bool { return min(r, g, b) > 150 }) > 40
}

// fingersAtTicks makes the page's own touch events at exact ticks, which the browser's input cannot do.
// Its argument maps a tick to a list of [type, finger, x, y]. The clock runs fast, so that the game does.
const fingersAtTicks = `
	const plan = %s, now = performance.now.bind(performance);
	performance.now = () => 3 * now();
	let ticks = 0;
	Object.defineProperty(pinwheelProbe, "ticks", {get: () => ticks, set(done) {
		ticks = done;
		const target = document.querySelector("canvas");
		for (const [type, identifier, clientX, clientY] of plan[done + 1] ?? []) {
			target.dispatchEvent(new TouchEvent(type, {bubbles: true, changedTouches: [new Touch({identifier, target, clientX, clientY})]}));
		}
	}});`

// testPlatformerByTouch plays the sample's own playthrough, with a finger on a button in the place of each key.
func testPlatformerByTouch(t *testing.T, player string) {
	site := t.TempDir()
	must(t, os.CopyFS(site, os.DirFS(player)))
	packed, err := gamezip.Pack((&project.Store{FS: os.DirFS("../..")}).Scan(), false, 0)
	must(t, err)
	write(t, filepath.Join(site, gamezip.Name), string(packed))

	buttons := map[string][3]int{"Enter": {0, 160, 87}, "ArrowLeft": {1, 20, 155}, "ArrowRight": {2, 62, 155}, "Space": {3, 290, 155}}
	plan := map[int][][]any{}
	add := func(frame int, event, key string) {
		b := buttons[key]
		plan[frame] = append(plan[frame], []any{event, b[0], b[1], b[2]})
	}
	for _, line := range regexp.MustCompile(`(?m)^(\d+) (press|release|tap) (\w+)`).FindAllStringSubmatch(read(t, "../../tests/playthrough.play"), -1) {
		frame, _ := strconv.Atoi(line[1])
		switch verb, key := line[2], line[3]; verb {
		case "press":
			add(frame, "touchstart", key)
		case "release":
			add(frame, "touchend", key)
		case "tap": // It is over within one tick, and the click ends in the next.
			add(frame-1, "touchstart", key)
			add(frame-1, "touchend", key)
		}
	}
	encoded, err := json.Marshal(plan)
	must(t, err)

	p := startPhone(t)
	p.BeforeLoad(fmt.Sprintf(fingersAtTicks, encoded))
	p.Visit(browsertest.Serve(t, site))
	for _, stage := range []string{"the meadow", "the door", "the ruins", "the boss"} {
		p.Step(1200)
		p.Save(stage)
	}
	// Only the ending saves a best time.
	p.Until("a best time", func() bool {
		saved := p.Eval("Object.values(localStorage).join()")
		return strings.Contains(saved, `"best_time": 9`)
	})
	p.Save("the ending")
}
