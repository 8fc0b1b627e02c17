package workspace

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
)

const (
	shopKeeper = "assets/keeper.behavior"
	shopScript = "assets/clerk.lua"
	shopPlay   = "tests/buy.play"
	shopCoin   = "assets/prefabs/coin.prefab"
)

// newShopRig opens the project in which package refs finds every kind of reference.
func newShopRig(t *testing.T) *rig {
	r := &rig{t: t, dir: t.TempDir(), cache: t.TempDir()}
	r.must(os.CopyFS(r.dir, os.DirFS("../refs/testdata")))
	r.start()
	return r
}

// leftToCheck checks where the one rename since the last call has left the old name.
func (r *rig) leftToCheck(want ...string) {
	r.t.Helper()
	var index refs.Index
	var got []string
	index.Update(r.session.Content(), r.Workspace)
	for _, ref := range index.Find(r.TakeRenames()[0].Symbol) {
		got = append(got, fmt.Sprintf("%s:%d", ref.File, ref.Line))
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the old name is left in %v, want %v", got, want)
	}
}

func (r *rig) everything() (text string) {
	for _, path := range r.Paths() {
		text += path + "\n" + string(r.Bytes(path))
	}
	return text
}

func TestRenamesReachEveryFileAndAreOneStep(t *testing.T) {
	rename := func(kind ops.Names, from, to string) func(*rig) error {
		symbol := refs.Symbol{Kind: kind, Name: from}
		if kind == ops.NamesVar {
			symbol.Behavior = shopKeeper
		}
		return func(r *rig) error { return r.Rename(symbol, to) }
	}
	for name, c := range map[string]struct {
		rename    func(*rig) error
		has, left []string
	}{
		"game value": {rename(project.NamesValue, "gold", "my coins"), []string{`expect game "my coins" == 5 # gold`, `Game.add('my coins', 1)`, "game.`my coins` > 3"}, []string{shopScript + ":3", shopPlay + ":2"}},
		"event":      {rename(ops.NamesEvent, "buy", "order"), []string{"2 event order\n", `Event.on("order")`, "function on_order(", `"event": "order"`}, nil},
		"odd event":  {rename(ops.NamesEvent, "buy", "buy now"), []string{`Event.send("buy now")`}, []string{shopScript + ":6", shopScript + ":9"}},
		"tag":        {rename(ops.NamesTag, "loot", "prize"), []string{"count prize", `has_tag(World.find("Keeper"), "prize")`, `["prize"]`, `"hurts": "prize"`, "'prize'"}, nil},
		"var":        {rename(ops.NamesVar, "stock", "wares"), []string{"set Keeper wares 2", "var wares", `get_var(self, "wares")`}, []string{shopScript + ":13"}},
		"node":       {func(r *rig) error { return r.RenameNode(r.open(shopKeeper), "sell", "trade") }, []string{"node trade"}, nil},
		"prefab":     {func(r *rig) error { return r.RenameFile(shopCoin, "assets/prefabs/gem.prefab") }, []string{"expect gem exists", `World.spawn("gem"`}, nil},
		"scene":      {func(r *rig) error { return r.RenameFile(scene, "scenes/shop.scene") }, []string{"scene shop\n"}, nil},
		"odd prefab": {func(r *rig) error { return r.RenameFile(shopCoin, "assets/prefabs/Tom's & co.prefab") }, []string{`expect "Tom's & co" exists`, `World.spawn("Tom's & co"`}, nil},
		"entity": {func(r *rig) error {
			return scenefile.Edit(r.Workspace, scene, "Rename", false, func(f *scenefile.File) error { return f.Rename(r.session.Content(), "Keeper", "Old Tom") })
		}, []string{`set "Old Tom" stock`, `click left "Old Tom/Buy"`, `World.find("Old Tom")`}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newShopRig(t)
			before := r.everything()
			r.must(c.rename(r))
			after := r.everything()
			r.has(after, c.has...)
			if name != "node" {
				r.leftToCheck(c.left...)
			}
			r.Undo()
			if r.everything() != before {
				t.Fatalf("one undo left\n%s", r.everything())
			}
			r.Redo()
			r.must(r.Save(r.Active()))
			r.start()
			if r.everything() != after || r.session.Content().Problems.HasErrors() {
				t.Fatalf("one redo and one save left\n%s\n%v", r.everything(), r.session.Content().Problems)
			}
		})
	}
}

func TestUndoingAnEarlierEditKeepsARenamedTag(t *testing.T) {
	r := newShopRig(t)
	r.Edit("Edit", false, project.Change{Path: shopCoin, Data: []byte(strings.Replace(string(r.Bytes(shopCoin)), "{", `{"$schema": "x",`, 1))})
	keeper := r.open(shopKeeper)
	r.must(r.Rename(refs.Symbol{Kind: ops.NamesTag, Name: "loot"}, "prize"))
	r.open(shopCoin)
	r.Undo()
	r.has(r.running(shopCoin), "prize", "!$schema")
	r.SetActive(keeper)
	r.Undo()
	r.has(r.everything(), "!prize", "!$schema")
}

func TestRenamingASavedGameValueWarns(t *testing.T) {
	r := newShopRig(t)
	r.must(r.RenameGameValue("best", "record"))
	r.must(r.RenameGameValue("gold", "coins"))
	if renames := r.TakeRenames(); !strings.Contains(renames[0].Warning, "players") || renames[1].Warning != "" {
		t.Errorf("the warnings are %q and %q", renames[0].Warning, renames[1].Warning)
	}
}

func TestARenameUnderALockLeavesTheHistoryAlone(t *testing.T) {
	r := newShopRig(t)
	const scene = "scenes/main.scene"
	before := r.everything()
	r.Edit("Type", false, project.Change{Path: scene, Data: append(slices.Clone(r.Bytes(scene)), '\n')})
	locked := errors.New("another editor has control")
	r.Lock(locked)
	for _, tag := range r.session.Content().Choices(ops.NamesTag) {
		if err := r.Rename(refs.Symbol{Kind: ops.NamesTag, Name: tag}, "other"); !errors.Is(err, locked) {
			t.Errorf("renaming %s gave %v", tag, err)
		}
	}
	r.FollowEntityRename(scene, "Keeper", "Owner")
	r.Lock(nil)
	r.SetActive(r.file(scene))
	r.Undo()
	if renames := r.TakeRenames(); len(renames) > 0 || r.everything() != before {
		t.Errorf("the renames %v were made, and Undo gave\n%s", renames, r.everything())
	}
}

func TestARenameRefusesANameThatATextCannotShow(t *testing.T) {
	r := newShopRig(t)
	before := r.everything()
	if r.RenameGameValue("gold", "a}b") == nil || r.RenameVar(r.open(shopKeeper), "stock", "a}b") == nil || r.everything() != before {
		t.Error("a name that ends a {placeholder} was accepted")
	}
}
