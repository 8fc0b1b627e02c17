package world

import (
	"strings"
	"testing"
)

func TestANewLargeTextInEveryFrameTakesBoundedMemory(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:      scene("", "E: 'script': {'path': 's.lua'}, 'text': {}"),
		"assets/s.lua": `local filler = string.rep("x", 60000); state = {n = 0}; function on_update(e) state.n = state.n + 1; Entity.set_text(e, state.n .. filler) end`,
	})
	r.run(9900)
	var earlier Snapshot
	r.Save(&earlier)
	r.run(100)
	r.wantLog("")
	if size := r.rt.Heap().Size(); size > 1<<20 {
		t.Errorf("the heap holds %d bytes", size)
	}
	shown := func() string { return r.texts.rows[0].DisplayText(r.World, r.Named("E"))[:6] }
	last := r.Hash()
	equal(t, "the text", shown(), "10000x")
	r.Restore(&earlier)
	equal(t, "the text after rewinding", shown(), "9900xx")
	r.run(100)
	equal(t, "the hash after playing again", r.Hash(), last)
}

func TestCollectionKeepsEveryTextThatTheWorldHolds(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: scene("", "E: 'script': {'path': 's.lua'}, 'text': {}"), "assets/a.wav": click,
		// The texts are joined at run time, so that no file spells them.
		"assets/s.lua": `function on_start(e)
			Entity.set_text(e, "te" .. "xt!"); Entity.add_tag(e, "ta" .. "g!"); Entity.set_custom(e, "C" .. "!", "f", 1)
			Game.set("na" .. "me!", "val" .. "ue!"); Sound.play_music("./" .. "a.wav"); Sound.play("././" .. "a.wav")
		end`,
	})
	garbage := r.Intern(strings.Repeat("x", 1<<20))
	r.run(1)
	r.wantLog("")
	e := r.Named("E")
	equal(t, "the length of the garbage", len(r.Text(garbage)), 0)
	held := []string{
		r.SceneName(), r.Text(r.texts.rows[0].Text), r.Tags(e)[0], r.Text(r.CustomFields(e)[0].Key),
		r.Values()[0].Name, r.Values()[0].Value.Text, r.Text(r.Music().Path), r.Text(r.Sounds()[0].Path),
	}
	equal(t, "the texts", strings.Join(held, " "), "main text! tag! C!\x00f name! value! ./a.wav ././a.wav")
}
