package cli

import (
	"path/filepath"
	"testing"
)

func TestSimNamesTheMusic(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "scenes/main.scene"), []byte(`{"version": 1, "entities": [{"name": "E", "components": {"script": {"path": "s.lua"}}}]}`))
	writeFile(t, filepath.Join(dir, "assets/s.lua"), []byte(`function on_update(e) if Game.time() > 0.02 then Sound.stop_music() else Sound.play_music("tune.ogg") end end`))
	frames := decodeFrames(t, pinwheel("sim", dir, "--frames", "2", "--every", "1"))
	if frames[0]["music"] != "tune.ogg" || frames[1]["music"] != nil {
		t.Errorf("the music is %v, then %v", frames[0]["music"], frames[1]["music"])
	}
}
