package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/safefile/safefiletest"
)

const savingGame = "../../../testdata/saves/game.txtar"

func wantSavedGame(t *testing.T, got outcome) {
	t.Helper()
	last := decodeFrames(t, got)[0]
	for path, text := range map[string]string{
		"scene": `"cave"`, "Coin": "null", "Hero.position": "[30.5, -40]", "Hero.health": "7",
		"Hero.vars": `{"mood": "très \"brave\"", "target": "Hero/Sword"}`,
		"game":      `{"gold": 6, "best": 120, "bag": [{"item": "key", "count": 2}], "met_the_witch": true}`,
	} {
		var want any
		if err := json.Unmarshal([]byte(text), &want); err != nil || !alike(lookUp(last, path), want, 0) {
			t.Errorf("%s is %v, want %s (%v)", path, lookUp(last, path), text, err)
		}
	}
}

func TestAFrozenSaveOpens(t *testing.T) {
	dir, _ := unpack(t, savingGame)
	saves := t.TempDir()
	if err := os.CopyFS(saves, os.DirFS("../../../testdata/saves/v1")); err != nil {
		t.Fatal(err)
	}
	wantSavedGame(t, pinwheel("sim", dir, "--frames", "1", "--saves", saves))
}

func TestSavesOutliveARunOnlyWithTheFlag(t *testing.T) {
	dir, _ := unpack(t, savingGame)
	saves, config := t.TempDir(), t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "AppData", "HOME"} {
		t.Setenv(variable, config)
	}
	writeFile(t, filepath.Join(dir, "fresh.play"), []byte("1 expect game best == 0\n3 expect game best == 120\n"))
	for _, args := range [][]string{{"sim", dir, "--frames", "3"}, {"test", dir}, {"test", dir, "--saves", saves}} {
		if got := pinwheel(args...); got.status != 0 {
			t.Fatalf("%q: %+v", args, got)
		}
	}
	if files := safefiletest.Files(t, config); len(files) > 0 {
		t.Errorf("the configuration folder has %q", files)
	}
	wantSavedGame(t, pinwheel("sim", dir, "--frames", "1", "--saves", saves))
}

func TestTheGameStartsWithADamagedSave(t *testing.T) {
	dir, _ := unpack(t, savingGame)
	saves := t.TempDir()
	writeFile(t, filepath.Join(saves, "frozen", "slot-%53lot%201.json"), []byte(`{"version": 1, "sce`))
	got := pinwheel("sim", dir, "--frames", "3", "--saves", saves)
	if strings.Count(got.stderr, "warning: this save was set aside") != 1 {
		t.Errorf("sim printed %q", got.stderr)
	}
	wantSavedGame(t, got)
}

func TestNewGivesEachProjectItsOwnID(t *testing.T) {
	ids := map[string]bool{}
	for range 2 {
		dir := filepath.Join(t.TempDir(), "My Game")
		pinwheel("new", dir)
		var settings struct{ ID string }
		data, _ := os.ReadFile(filepath.Join(dir, "pinwheel.json"))
		if err := json.Unmarshal(data, &settings); err != nil || !strings.HasPrefix(settings.ID, "my-game-") || ids[settings.ID] {
			t.Errorf("the id is %q (%v)", settings.ID, err)
		}
		ids[settings.ID] = true
	}
}
