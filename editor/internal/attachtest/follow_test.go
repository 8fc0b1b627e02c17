package attachtest

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
	"time"

	"pinwheel/internal/browsertest"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

const tenMinutes = 10 * 60 * world.Rate

// A screen is an open editor, in a peer or in a browser.
type screen interface {
	Key(chords ...string)
	Click(query string)
	Type(text string)
	Items() draw.Items
}

func enter(s screen, field, text string) {
	s.Click(field)
	s.Type(text)
	s.Key("Enter")
}

// shownFrame is the frame that the timeline names, or 0.
func shownFrame(s screen) (frame int64) {
	for _, item := range s.Items() {
		if _, err := fmt.Sscanf(item.Text, "frame %d ·", &frame); err == nil {
			break
		}
	}
	return frame
}

// join attaches a client to a game that has run for ten minutes.
func join(t *testing.T, program []string, address string) *peer {
	began := time.Now()
	client := start(t, program, "client", address)
	until(t, "the client is live", func() bool { state := client.state(); return state.Checks > 0 && state.Behind < world.Rate })
	state := client.state()
	t.Logf("live %.2f s after its process started, with %d frames of the past", time.Since(began).Seconds(), state.Frame-state.First)
	// What it has to replay, and so how long it takes, does not grow with the run.
	if state.Frame < tenMinutes || state.First < tenMinutes-2*session.KeptFrames {
		t.Fatalf("the client began at frame %d, and is at %d", state.First, state.Frame)
	}
	return client
}

// followThroughChanges has a host's user change the scene, reload files and rewind.
func followThroughChanges(t *testing.T, host screen, dir string, client *peer) {
	enter(host, "#entities/scene", "level2")
	until(t, "the scene changes", func() bool { return client.state().Scene == "level2" })
	replace(t, dir, playerFile, `"default": 320`, `"default": 333`)
	client.awaitFile(playerFile, "333")
	replace(t, dir, playerFile, `"StateMachine"`, `"StateMachin"`)
	client.awaitFile(playerFile, `"StateMachin"`)
	client.matches()

	for range 2 {
		host.Click("#timeline/rewind")
	}
	until(t, "the client rewinds", func() bool { state := client.state(); return state.Paused && state.Frame == shownFrame(host) })
	replace(t, dir, playerFile, `"StateMachin"`, `"StateMachine"`)
	client.awaitFile(playerFile, `"StateMachine"`)
	host.Click("Play on")
	until(t, "the client plays on", func() bool { return !client.state().Paused })
	client.matches()
}

func TestAClientJoinsAfterTenMinutesAndFollows(t *testing.T) {
	for name, program := range map[string]func(*testing.T) []string{"native": native, "arm64": underQemu} {
		t.Run(name, func(t *testing.T) {
			clientProgram := program(t)
			host, dir := startHost(t)
			// The run's past has a file that is broken by now, and runs in its last good form.
			replace(t, dir, "assets/prefabs/coin.prefab", `"components"`, `"components`)
			host.awaitFile("assets/prefabs/coin.prefab", `"components:`)
			client := join(t, clientProgram, host.do("play", strconv.Itoa(tenMinutes)).Address)
			host.do("play", "300")
			host.Key("F1")
			followThroughChanges(t, host, dir, client)

			host.Key("F5")
			want := host.state()
			until(t, "the client has the host's last hash", func() bool { return client.state().Hash == want.Hash })
		})
	}
}

func TestAClientFollowsAGameInChromium(t *testing.T) {
	browsertest.Need(t)
	dir, printed := copySample(t), &output{}
	replace(t, dir, "pinwheel.json", `"lives"`, `"pinwheel_speed": 8, "lives"`)
	server := exec.Command(browsertest.Command(t), "play", "--serve", dir, "--control", "--edit", "--scene", "level1")
	server.Stdout, server.Stderr = printed, printed
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
		t.Log(printed)
	})
	var found []string
	until(t, "the server prints its addresses", func() bool {
		found = regexp.MustCompile(`(?s)(http://127\.0\.0\.1:\S+).* attach (127\.0\.0\.1:\S+)\n`).FindStringSubmatch(printed.String())
		return found != nil
	})
	url, address := found[1], found[2]
	contains(t, start(t, native(t), "client", address).failure(), "no browser has the game open")

	page := browsertest.Start(t, browsertest.Options{Width: 1280, Height: 720})
	page.Visit(url)
	page.Find("Listening")
	page.Key("Ctrl+]", "Ctrl+]")
	for mark := int64(0); mark <= tenMinutes; mark += tenMinutes / 10 {
		page.Until("time pass", func() bool { return shownFrame(page) > mark })
	}
	page.Key("Ctrl+[", "Ctrl+[")
	replace(t, dir, "pinwheel.json", `"pinwheel_speed": 8`, `"pinwheel_speed": 1`)
	client := join(t, native(t), address)
	followThroughChanges(t, page, dir, client)

	// A client's edit runs in the page, outlives the page, and is saved in the server's folder.
	client.Key("F1")
	client.takeControl()
	page.Find("laptop has control")
	client.tune("123")
	client.matches()
	page.Save("host")
	page.Reload()
	page.Find("laptop has control")
	until(t, "the client follows the new page", func() bool { return client.state().Frame < tenMinutes })
	client.awaitFile(tuningFile, "123")
	client.Key("Ctrl+Shift+S")
	contains(t, read(t, dir, tuningFile), "123")
	client.matches()
}
