package world

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"strings"
	"testing"

	"pinwheel/internal/game/project"
)

func named(op, name string) string { return "'" + op + "', 'params': {'name': '" + name + "'}" }

func TestTyposAreWarnedOfAndOtherUsesCount(t *testing.T) {
	const behavior, script = "assets/e.behavior", "assets/s.lua"
	onTick := func(nodes ...string) string { return flow("", append([]string{"'OnTick'"}, nodes...)...) }
	reads, writes, hears := onTick(logs("x", `GetGameValue("glod")`)), onTick(named("AddGameValue", "glod")), flow("", named("OnEvent", "wave_2"))
	asks := onTick(logs("x", `len(tagged("enemey"))`))
	for name, c := range map[string]struct {
		files      fileSet
		play, want string
	}{
		"a value that is only read":     {files: fileSet{behavior: reads}, want: `n1 value: reads the game value "glod", which is never declared or written; did you mean "gold"?`},
		"a value that is only written":  {files: fileSet{behavior: writes}, want: `n1 name: writes the game value "glod", which is neither declared nor read; did you mean "gold"?`},
		"a value read and written":      {files: fileSet{behavior: writes, "assets/f.behavior": reads}},
		"a value that a script writes":  {files: fileSet{behavior: reads, script: `function on_start() Game.set('glod', 1) end`}},
		"a value in a comment":          {files: fileSet{behavior: reads, script: `-- "glod"`}, want: "never declared"},
		"a value that a text shows":     {files: fileSet{behavior: writes, "assets/prefabs/p.prefab": "'components': {'text': {'text': 'Gold: {glod}'}}"}},
		"a value that a bar shows":      {files: fileSet{behavior: writes, "assets/prefabs/p.prefab": "'components': {'bar': {'value': 'glod'}}"}},
		"a value that the engine reads": {files: fileSet{behavior: onTick(named("AddGameValue", project.GameSpeed))}},
		"a value that a play expects":   {files: fileSet{behavior: writes}, play: "1 expect game glod == 1"},
		"a value of another type":       {files: fileSet{behavior: onTick(changes("AppendGameValue", "gold", "1"))}, want: "as a float[], and the settings declare it as a float"},

		"an event that is never sent":  {files: fileSet{behavior: hears, script: `function on_start() Event.send("wave_1") end`}, want: `n0 name: hears the event "wave_2", which is never sent; did you mean "wave_1"?`},
		"an event that a script joins": {files: fileSet{behavior: hears, script: `function on_start() Event.send("wave_" .. 2) end`}},
		"an event that a play sends":   {files: fileSet{behavior: hears}, play: "1 event wave_2 # wave_3"},
		"an event that is computed":    {files: fileSet{behavior: hears, "assets/f.behavior": onTick("'EmitEvent', " + formula("name", `"wave_" + age`))}},
		"an event that a state sends": {files: fileSet{behavior: hears, "assets/f.behavior": "'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['s']}, " +
			"{'id': 's', 'op': 'State', 'params': {'success_event': 'wave_2', 'failure_event': 'wave_3'}}]"}},
		"an event that nothing hears": {files: fileSet{behavior: onTick(named("EmitEvent", "noise"))}},
		"an event close to one that is heard": {files: fileSet{behavior: onTick(named("EmitEvent", "noice")), script: `function on_start() Event.on("noise") end`},
			want: `sends the event "noice", which is never heard; did you mean "noise"?`},
		"an event of two types": {files: fileSet{behavior: hears, "assets/f.behavior": onTick("'EmitEvent', 'params': {'name': 'wave_2', 'type': 'bool'}")},
			want: `uses the event "wave_2" as a float, and node "n1" of assets/f.behavior uses it as a bool`},

		"a tag that nothing has": {files: fileSet{behavior: asks}, want: `n1 value: asks for the tag "enemey", which nothing has; did you mean "enemy"?`},
		"a tag that a node adds": {files: fileSet{behavior: asks, "assets/f.behavior": onTick("'AddTag', 'params': {'tag': 'enemey'}")}},
		"a tag that is removed":  {files: fileSet{behavior: onTick("'RemoveTag', 'params': {'tag': 'foe'}")}, want: `asks for the tag "foe"`},
		"a tag of a hitbox":      {files: fileSet{"assets/prefabs/p.prefab": "'components': {'hitbox': {'hurts': 'enemi'}}"}, want: `"p" asks for the tag "enemi", which nothing has; did you mean "enemy"?`},
		"a tag that is overridden": {files: fileSet{
			behavior:                  onTick("'DespawnByTag', 'params': {'tag': 'any'}"),
			"assets/prefabs/p.prefab": "'components': {'behavior_graph': {'graph_path': 'e.behavior', 'overrides': {'n1': {'tag': 'enemy'}}}}",
		}},

		"a var that nothing has": {files: fileSet{behavior: "'vars': {'armor': {'type': 'float'}}, " + onTick(logs("x", `GetEntityVar("armour", "float", self)`))},
			want: `reads the var "armour", which no behavior has; did you mean "armor"?`},
		"a var of another type": {files: fileSet{behavior: "'vars': {'armor': {'type': 'bool'}}, " + onTick(logs("x", `GetEntityVar("armor", "float", self)`))}, want: "the var is a bool"},
	} {
		files := fileSet{mainScene: scene("", "E: 'tags': ['enemy']"), project.SettingsFile: "'values': {'gold': 1}"}
		maps.Copy(files, c.files)
		problems := project.NewContent(Catalog(), ComponentTypes(), files.changes(), []byte(c.play)).Problems
		got := ""
		for _, p := range problems {
			_, text, _ := strings.Cut(p.Text, ") ")
			got += p.Node + " " + p.Pin + ": " + text + p.Text
		}
		if !strings.Contains(got, c.want) || len(problems) != min(1, len(c.want)) || problems.HasErrors() {
			t.Errorf("%s: got %s, want %q", name, problems, c.want)
		}
	}
}

func TestAFrameOutsideItsSheetIsWarnedOfOnce(t *testing.T) {
	var sheet bytes.Buffer
	if err := png.Encode(&sheet, image.NewGray(image.Rect(0, 0, 32, 16))); err != nil {
		t.Fatal(err)
	}
	for sprite, want := range map[string]string{
		"'frame_size': [8, 8], 'animations': {'run': {'frames': [0, 7]}}": "",
		"'frame_size': [8, 8], 'animations': {'run': {'frames': [0, 8]}}": `warning: "p": animation "run" has frame 8, which is outside the sheet "s.png"; frames count from 0, so the last is 7`,
		"'frame': 1": `is "frame_size" missing?`,
	} {
		files := fileSet{
			mainScene:                 "'entities': [{'name': 'A', 'prefab': 'p'}, {'name': 'B', 'prefab': 'p'}]",
			"assets/prefabs/p.prefab": "'components': {'sprite': {'image': 's.png', " + sprite + "}}",
		}
		problems := Load(Catalog(), append(files.changes(), project.Change{Path: "assets/s.png", Data: sheet.Bytes()})).Problems
		if !strings.Contains(problems.String(), want) || len(problems) != min(1, len(want)) {
			t.Errorf("%s: got %s, want %q", sprite, problems, want)
		}
	}
}

func TestEntityNamesInsideListsAreChecked(t *testing.T) {
	files := fileSet{
		mainScene:           scene("", "E: 'behavior_graph': {'graph_path': 'e.behavior', 'vars': {'stops': [{'at': 'Gone'}]}}"),
		"assets/e.behavior": "'vars': {'stops': {'type': '{at: entity}[]', 'default': [{'at': 'E'}, {'at': 'Nobody'}]}}",
	}
	problems := Load(Catalog(), files.changes()).Problems
	if got := problems.String(); len(problems) != 2 || !strings.Contains(got, `"Nobody", which is in no scene`) || !strings.Contains(got, `"Gone", which is not in scene`) {
		t.Error(problems)
	}
}
