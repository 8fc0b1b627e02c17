package workspace

import (
	"os"
	"strings"
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// addTwoSounds makes one edit that has the strollers play two sounds that their scene does not list.
func (r *rig) addTwoSounds() *File {
	r.write(stroll, `{"version": 1, "vars": {"pace": {"type": "float"}}, "root": "steps", "nodes": [{"id": "steps", "op": "Sequence", "children": ["a", "b", "go"]},
		{"id": "a", "op": "PlaySound", "params": {"sound_id": "old.wav"}}, {"id": "b", "op": "PlaySound", "params": {"sound_id": "old.wav"}},
		{"id": "go", "op": "Wait", "in": {"seconds": {"value": 1}}}]}`)
	for _, name := range []string{"old", "ding", "dong"} {
		r.write("assets/"+name+".wav", sampleSound(r))
	}
	r.start()
	f, before := r.open(stroll), r.session.Content()
	f.Doc.Together(func() {
		f.Doc.SetParam("a", "sound_id", source.NewString("ding.wav"))
		f.Doc.SetParam("b", "sound_id", source.NewString("dong.wav"))
	})
	r.ListNewSounds(f, before)
	return f
}

func sampleSound(r *rig) string {
	data, err := os.ReadFile("../../../assets/sounds/coin.wav")
	r.must(err)
	return string(data)
}

func TestEverySoundOfAnEditIsListed(t *testing.T) {
	r := newRig(t)
	r.addTwoSounds()
	if text := string(r.Bytes(scene)); !strings.Contains(text, "ding.wav") || !strings.Contains(text, "dong.wav") {
		t.Errorf("the scene is %s", text)
	}
}

func TestUndoUnlistsSoundsAfterTheirEditIsAmended(t *testing.T) {
	r := newRig(t)
	before := string(r.Bytes(scene))
	f := r.addTwoSounds()
	f.Doc.Amend(func() { f.Doc.Bind("go", graph.Binding{Pin: "seconds", Value: source.NewNumber(2)}) })
	r.Undo()
	if text := string(r.Bytes(scene)); text != before || f.CanUndo() {
		t.Errorf("the scene is %s", text)
	}
}

func TestSpawningAPrefabListsItsSounds(t *testing.T) {
	r := newRig(t)
	r.write("assets/ding.wav", sampleSound(r))
	r.write("assets/prefabs/bell.prefab", `{"version": 1, "components": {"behavior_graph": {"graph_path": "bell.behavior"}}}`)
	r.write("assets/bell.behavior", `{"version": 1, "root": "a", "nodes": [{"id": "a", "op": "PlaySound", "params": {"sound_id": "ding.wav"}}]}`)
	r.start()
	f, before := r.open(nest), r.session.Content()
	f.Doc.SetParam("go", "prefab_id", source.NewString("bell"))
	r.ListNewSounds(f, before)
	if unlisted := r.session.Content().UnlistedSounds(); len(unlisted) > 0 || !strings.Contains(string(r.Bytes(scene)), "ding.wav") {
		t.Errorf("the scene lacks %v", unlisted)
	}
}
