package view

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"pinwheel/internal/game/sound"
)

func TestABrowsersBufferIsAPowerOfTwo(t *testing.T) {
	frames := bufferDuration(bufferFrames("js")) * sound.Rate / time.Second
	if frames < 256 || frames&(frames-1) != 0 {
		t.Errorf("the buffer has %d frames", frames)
	}
}

func TestNoSoundDevicePrintsOneLine(t *testing.T) {
	const inChild = "PINWHEEL_TEST_SPEAKER"
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can the test take the device away")
	}
	if os.Getenv(inChild) != "" {
		NewSpeaker().open()
		return
	}
	config := filepath.Join(t.TempDir(), "alsa.conf")
	if err := os.WriteFile(config, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), inChild+"=1", "ALSA_CONFIG_PATH="+config, "PULSE_SERVER=unix:"+config+".absent")
	out, err := child.CombinedOutput()
	if want := "No sound device could be opened, so the game is silent.\nPASS\n"; err != nil || string(out) != want {
		t.Errorf("got %v and:\n%s", err, out)
	}
}
