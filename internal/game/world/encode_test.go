package world

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/codec"
	"pinwheel/internal/game/project"
)

// loadSample loads the sample game from disk, anew on each call.
func loadSample(t testing.TB) *project.Content {
	t.Helper()
	content := Load(Catalog(), (&project.Store{FS: os.DirFS("../../..")}).Scan())
	if content.Problems.HasErrors() {
		t.Fatal(content.Problems)
	}
	return content
}

// scripted is the project that is fuzzed, plus a script that makes texts and keeps state.
func scripted() fileSet {
	files := fuzzed()
	files[mainScene] = strings.Replace(files[mainScene], "'entities': [", "'entities': [{'name': 'Writer', 'components': {'script': {'path': 's.lua'}, 'text': {}}}, ", 1)
	files["assets/s.lua"] = `state = {n = 0, seen = {}}
		function on_update(e)
			state.n = state.n + math.random(3)
			state.seen["k" .. state.n % 5] = e
			Log(Game.get("last") or "none")
			Game.set("last", "made " .. state.n)
			Entity.set_text(e, "shown " .. state.n)
			Entity.add_tag(e, "tag " .. state.n % 7)
			Effect.burst(0, 0, "#ff0000")
			if state.n % 4 == 0 then World.spawn("p", state.n, 0) end
		end`
	return files
}

func loadScripted(t testing.TB) *project.Content {
	t.Helper()
	content := Load(Catalog(), scripted().changes())
	if content.Problems.HasErrors() {
		t.Fatal(content.Problems)
	}
	return content
}

// A testGame is a project, with the scene to start in.
type testGame struct {
	name, scene string
	load        func(testing.TB) *project.Content
}

func testGames() []testGame {
	games := []testGame{{"sample", "level1", loadSample}, {"scripted", "main", loadScripted}}
	for seed := range uint64(4) {
		games = append(games, testGame{fmt.Sprint("random", seed), "main", func(testing.TB) *project.Content {
			return Load(Catalog(), randomProject(seed, 20).changes())
		}})
	}
	return games
}

func TestEightWorldsAtOnceGiveTheHashesOfOneAlone(t *testing.T) {
	const frames = 40
	for _, game := range testGames() {
		content := game.load(t)
		var start Snapshot
		New(content, game.scene, Options{}).Save(&start)
		var traces [8][]string
		var running sync.WaitGroup
		for i := range traces {
			running.Go(func() {
				w := New(content, game.scene, Options{Cores: 1 + i%2})
				if i >= 4 { // a snapshot is shared too
					w.Restore(&start)
				}
				traces[i] = trace(w, frames)
			})
		}
		running.Wait()
		want := trace(New(game.load(t), game.scene, Options{}), frames)
		for i, got := range traces {
			if !slices.Equal(got, want) {
				t.Errorf("%s: world %d gives another result than one alone", game.name, i)
			}
		}
	}
}

func encoded(t testing.TB, w *World) []byte {
	t.Helper()
	var s Snapshot
	w.Save(&s)
	data, err := s.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAnEncodedSnapshotPlaysOnInAnotherWorld(t *testing.T) {
	for _, game := range testGames() {
		original, content := New(game.load(t), game.scene, Options{}), game.load(t)
		for range 3 {
			s, err := DecodeSnapshot(encoded(t, original), content)
			if err != nil {
				t.Fatalf("%s, frame %d: %v", game.name, original.Frame(), err)
			}
			copied := New(content, "", Options{})
			copied.Restore(s)
			equal(t, game.name+": the hash", copied.Hash(), original.Hash())
			equal(t, game.name+": the game values", fmt.Sprint(copied.Values()), fmt.Sprint(original.Values()))
			if !slices.Equal(trace(copied, 25), trace(original, 25)) {
				t.Errorf("%s plays another way after decoding, by frame %d", game.name, original.Frame())
			}
		}
	}
}

func playedAndEncoded(t testing.TB) (*project.Content, []byte) {
	content := loadScripted(t)
	w := New(content, "main", Options{})
	trace(w, 12)
	return content, encoded(t, w)
}

func TestASnapshotNeedsItsOwnFiles(t *testing.T) {
	content, data := playedAndEncoded(t)
	_, err := DecodeSnapshot(data, content.With(fileSet{"assets/s.lua": ""}.changes()))
	equal(t, "the error", fmt.Sprint(err), "cannot read the snapshot: it was taken with other files")
}

func TestADamagedSnapshotIsAnError(t *testing.T) {
	content, data := playedAndEncoded(t)
	for i := 0; i < len(data); i += 7 {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{data[:i], flipped} {
			_, err := DecodeSnapshot(damaged, content)
			equal(t, "the error", fmt.Sprint(err), "cannot read the snapshot: it is damaged or cut short")
		}
	}
}

// playIfAccepted gives some bytes a valid checksum, and plays on from them unless they are refused.
func playIfAccepted(content *project.Content, payload []byte) (accepted bool) {
	s, err := DecodeSnapshot(appendChecksum(slices.Clone(payload)), content)
	if err != nil {
		return false
	}
	w := New(content, "", Options{})
	w.Restore(s)
	trace(w, 3)
	for _, e := range w.Entities() {
		w.Bounds(e)
	}
	return true
}

func TestDamageToAColumnUnderAValidChecksumDoesNotPanic(t *testing.T) {
	content, data := playedAndEncoded(t)
	var snapshot encodedSnapshot
	if err := codec.Decode(data[:len(data)-crc32.Size], &snapshot); err != nil {
		t.Fatal(err)
	}
	random, accepted := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for _, column := range snapshot.Columns {
		for range 10 {
			at, bit := random.IntN(len(column.Data)), byte(1)<<random.IntN(8)
			column.Data[at] ^= bit
			payload, _ := codec.Encode(snapshot)
			accepted[playIfAccepted(content, payload)]++
			column.Data[at] ^= bit
		}
	}
	if accepted[true] == 0 || accepted[false] == 0 {
		t.Errorf("want some accepted and some refused, got %v", accepted)
	}
}

func TestDecodingChecksWhatTheFrameReliesOn(t *testing.T) {
	content := loadScripted(t)
	for want, damage := range map[string]func(w *World){
		"slots, not":               func(w *World) { w.pos = w.pos[1:] },
		"slots do not match":       func(w *World) { w.order[0] = w.order[1] },
		"not in the project":       func(w *World) { w.specs[0] = 1 << 20 },
		"no living owner":          func(w *World) { w.sprites.owners[0] += 1 << 30 },
		"contacts are out of":      func(w *World) { w.colliders.rows[0].ContactCount = 1 << 20 },
		"clock is out of range":    func(w *World) { w.sprites.rows[0].Elapsed = -1 },
		"not finite":               func(w *World) { w.vel[0].X = math.NaN() },
		"corners are out of range": func(w *World) { w.paths.put(w.order[0], path{Count: 17}) },
		"belongs to no entity":     func(w *World) { w.rt.Attach(interp.NewEntity(99, 99), w.Spec(w.Named("E")).Setup, 0) },
	} {
		w := New(content, "main", Options{})
		damage(w)
		if _, err := DecodeSnapshot(encoded(t, w), content); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func FuzzDecodeSnapshot(f *testing.F) {
	content, data := playedAndEncoded(f)
	f.Add(data[:len(data)-crc32.Size])
	f.Fuzz(func(_ *testing.T, payload []byte) { playIfAccepted(content, payload) })
}
