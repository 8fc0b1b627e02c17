// Command art generates the sprites and sounds of the Platformer and of the
// templates. Run it from the repository's root: go run ./tools/art
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
)

const (
	sampleDir  = "assets"
	emptyDir   = "internal/templates/empty/assets"
	topdownDir = "internal/templates/topdown/assets"
)

func main() {
	if err := run("."); err != nil {
		fmt.Fprintln(os.Stderr, "art:", err)
		os.Exit(1)
	}
}

func run(root string) error {
	if _, err := os.Stat(filepath.Join(root, "tools", "art")); err != nil {
		return fmt.Errorf("run this from the repository's root: %w", err)
	}
	for path, pic := range pictures() {
		var file bytes.Buffer
		if err := png.Encode(&file, pic.NRGBA); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := write(filepath.Join(root, path), file.Bytes()); err != nil {
			return err
		}
	}
	for path, sound := range sounds() {
		if err := write(filepath.Join(root, path), sound.wav()); err != nil {
			return err
		}
	}
	return nil
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

// pictures returns every PNG by its path from the repository's root.
func pictures() map[string]canvas {
	d := loadDrawings()
	sample := map[string]canvas{
		"hero": hero(d), "walker": walker(d), "moth": moth(d), "guard": guard(d), "emotes": emotes(d),
		"boss": boss(d), "projectile": projectile(), "shockwave": shockwave(),
		"coin": coin(d), "spikes": spikes(d), "key": glinting(d["key"]), "door": door(d),
		"checkpoint": checkpoint(), "goal": goal(), "platform": platform(), "spring": spring(d),
		"sign": sign(d), "torch": torch(d), "puff": puff(), "sparkle": sparkle(),
		"icons": icons(d), "logo": logo(d), "panel": panel(), "font": font(d),
		"tiles": tileset(d), "hills": slopeTiles(d), "crate": pushableCrate(), "ball": bouncingBall(),
		"meadow_sky": meadowSky(), "meadow_clouds": meadowClouds(), "meadow_far": meadowFar(), "meadow_near": meadowNear(),
		"ruins_sky": ruinsSky(), "ruins_clouds": ruinsClouds(), "ruins_far": ruinsFar(), "ruins_near": ruinsNear(),
	}
	topdown := map[string]canvas{
		"tiles": dungeonTiles(d), "hero": sample["hero"], "guard": sample["guard"], "font": sample["font"],
		"bug": bug(d), "gem": glinting(d["gem"]), "exit": exit(d), "bullet": bullet(d),
	}
	all := map[string]canvas{}
	for name, pic := range sample {
		all[sampleDir+"/sprites/"+name+".png"] = pic
	}
	for name, pic := range topdown {
		all[topdownDir+"/sprites/"+name+".png"] = pic
	}
	for name, pic := range defensePictures(d) {
		all[defenseDir+"/sprites/"+name+".png"] = pic
	}
	for name, pic := range rpgPictures(d) {
		all[rpgDir+"/sprites/"+name+".png"] = pic
	}
	for _, dir := range []string{sampleDir, emptyDir, topdownDir, rpgDir} {
		all[dir+"/sprites/touch.png"] = touchButtons(d)
	}
	for dir, pic := range map[string]canvas{
		sampleDir: pinwheel(26, 0), emptyDir: pinwheel(26, 0), topdownDir: topdown["gem"].cropped(0, tile),
		defenseDir: newCanvas(tile, 24).put(all[defenseDir+"/sprites/towers.png"], 0, 0), rpgDir: all[rpgDir+"/sprites/hero.png"].cropped(0, tile),
	} {
		all[dir+"/sprites/game_icon.png"] = gameIcon(pic)
	}
	return all
}

// sounds returns every WAV by its path from the repository's root.
func sounds() map[string]track {
	sample := effects()
	sample["music_meadow"] = meadowSong().render()
	sample["music_ruins"] = ruinsSong().render()
	sample["music_boss"] = bossSong().render()
	topdown := map[string]track{
		"shoot": shoot(), "hit": sample["stomp"], "gem": sample["key"],
		"hurt": sample["hurt"], "alarm": sample["alarm"], "win": sample["goal"],
	}
	all := map[string]track{}
	for name, sound := range sample {
		all[sampleDir+"/sounds/"+name+".wav"] = sound
	}
	for name, sound := range topdown {
		all[topdownDir+"/sounds/"+name+".wav"] = sound
	}
	for name, sound := range defenseSounds() {
		all[defenseDir+"/sounds/"+name+".wav"] = sound
	}
	for name, sound := range rpgSounds() {
		all[rpgDir+"/sounds/"+name+".wav"] = sound
	}
	return all
}
