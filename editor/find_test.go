package editor

import (
	"os"
	"testing"

	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

// alarmGame is the game in which Lookout sees Hero take a coin, and alarms Guard.
const alarmGame = "../internal/game/blame/testdata"

func (u user) rightClick(query string) { u.t.Helper(); u.ClickAt(u.At(query), rawinput.MouseRight) }

// answers waits for a search to end, and checks what its card says.
func (u user) answers(card string, texts ...string) {
	u.t.Helper()
	for u.Step(2); u.Has("Replaying…"); {
		u.Step(1)
	}
	u.Step(1)
	for _, text := range texts {
		u.within("#blame/card/"+card, text)
	}
}

func TestWhoChangedThisInTheWindow(t *testing.T) {
	program, dir, cache := wintest.NewProgram("pinwheel"), sessiontest.Copy(t, alarmGame), t.TempDir()
	defer program.Close()
	u := user{program.Start(t, wintest.Options{Args: []string{"play", dir, "--edit"}, Env: []string{"XDG_CACHE_HOME=" + cache, "LocalAppData=" + cache}}), t, dir}
	u.Step(45)
	u.selectEntity("Guard")
	u.ClickAt(u.At(node("notice")), rawinput.MouseLeft)
	u.Find("alarmed: true")

	u.Click(u.ending("notice/who/alarmed"))
	u.answers("1", "Guard's alarmed", "false → true", "~by Guard")
	u.Find("#inspector/node/wake/id")

	u.Click("#blame/lead/0")
	u.answers("2", "event alarm", "~by Lookout", "lookout.behavior")
	u.Find("#inspector/node/shout/id")
	u.Find("~live on Lookout")

	u.ClickAt(u.within("#blame/leads", "~game.gold"), rawinput.MouseLeft)
	u.answers("3", "0 → 5", "~by Coin")
	u.Find("~live on Coin")

	u.Key("Ctrl+B")
	u.Find("~live on Lookout")
	u.Click("#blame/card/0")
	u.Find("~live on Guard")
	u.Find("alarmed: true")
}

func newRigOn(t *testing.T, dir string) *rig {
	r := &rig{user: user{t: t, dir: t.TempDir()}, cache: t.TempDir()}
	r.must(os.CopyFS(r.dir, os.DirFS(dir)))
	r.start()
	return r
}

func TestWhoChangedThisFromTheInspector(t *testing.T) {
	r := newRigOn(t, alarmGame)
	r.Step(100)
	r.Click(r.ending("values/var/visits/who"))
	r.answers("1", "by Clerk", `Game.add("visits", 1)`, "clerk.lua:6")
	if got := r.e.files.Current().Path; got != "assets/clerk.lua" || r.e.playing() {
		t.Errorf("it shows %s, and must pause", got)
	}

	r.Click("#blame/card/0")
	r.selectEntity("Hero")
	r.Click(r.ending("live/health/who"))
	r.answers("1", "3 → 2", "by Spikes's hitbox")
	r.Click("#blame/earlier")
	r.answers("2", "Nothing changed it.")

	r.Key("F6")
	if r.Has("#blame/card/0") {
		t.Error("the chain outlived its frames")
	}
}

func TestFindingAndRenaming(t *testing.T) {
	r := newRigOn(t, "internal/refs/testdata")
	r.Key("Ctrl+Shift+F")
	r.Type("GAME GOLD")
	r.ClickAt(r.within("#find/column/1", "buy.play:6"), rawinput.MouseLeft)
	if got := r.e.files.Current().Path; got != "tests/buy.play" {
		t.Errorf("a line of a test opened %s", got)
	}
	r.Key("Ctrl+Shift+F")
	r.Type("GOLD")
	r.ClickAt(r.within("#find/column/0", "game value"), rawinput.MouseLeft)
	r.ClickAt(r.within("#find/column/0", "keeper.behavior"), rawinput.MouseLeft)
	r.Find("#inspector/node/pay/id")

	r.Click("#find/action/Rename…")
	r.enter("coins")
	r.Step(2)
	r.within("#find/column/0", `local counted = "gold"`)
	r.Key("Ctrl+S")
	r.saved("tests/buy.play", "expect game coins")
	r.Key("Ctrl+Z", "Ctrl+S")
	r.saved("assets/clerk.lua", "!coins")

	r.e.reveal("assets/keeper.behavior", "asked")
	r.Step(30)
	r.ClickAt(r.head("asked"), rawinput.MouseRight)
	r.Click("Find references to buy")
	r.ClickAt(r.within("#find/column/0", "~Keeper/Buy"), rawinput.MouseLeft)
	if got := r.world().Name(r.e.session.Selected()); got != "Keeper/Buy" {
		t.Errorf("a component's reference selected %q", got)
	}

	r.selectEntity("Keeper")
	r.rightClick(r.ending("vars/var/stock"))
	r.Click("Find references to stock")
	r.Find("var of keeper.behavior")

	r.runCommand("loot")
	r.within("#find/column/0", "coin.prefab:1")
}

func TestOpeningATestsRunForgetsWhoChangedWhat(t *testing.T) {
	r := newRig(t)
	r.hold("Right", 10)
	r.e.blame.Ask(blame.Subject{Kind: blame.Property, Entity: r.world().Named("Player"), Name: "position"}, r.world().Frame())
	r.answers("1", "~by ")
	file, _ := play.Parse("tests/wait.play", []byte("3 expect faults == 0\n"))
	r.e.tests.Open(file, 2)
	for i := 0; i < 100 && r.world().Frame() != 2; i++ {
		r.Step(1)
	}
	r.Step(1)
	if r.world().Frame() != 2 || r.Has("#blame/card/1") {
		t.Errorf("want frame 2 with no card of the old run, in frame %d", r.world().Frame())
	}
}
