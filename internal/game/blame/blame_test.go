package blame

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/game/world"
)

// In the game in testdata, Hero walks through Coin and then Spikes. Lookout sees the gold and sends
// "alarm", at which Guard gives chase and Clerk's script counts a visit.
type rig struct {
	*session.Session
	t *testing.T
}

func play(t *testing.T, frames int) rig {
	s := session.New(sessiontest.Load(t, &project.Store{FS: os.DirFS("testdata")}), "main", session.Options{World: world.Options{Cores: 2}})
	sessiontest.Hold(s, frames)
	return rig{s, t}
}

func (r rig) now(kind Kind, entity, name string) Query {
	return Query{Subject: Subject{Kind: kind, Entity: r.World().Named(entity), Name: name}, Before: Moment{Frame: r.World().Frame()}}
}

// find answers a query, and checks that the answer is "WHO WHAT: FROM > TO".
func (r rig) find(q Query, want string) *Change {
	r.t.Helper()
	before, search := r.World().Hash(), Start(r.Session, q)
	for !search.Work(time.Millisecond) {
	}
	c, got := search.Result(), "nothing"
	if c != nil {
		got = fmt.Sprintf("%s %s", c.Who, cmp.Or(c.Author.Node, c.Author.System, c.Author.File, "user"))
		if c.Author.Line > 0 {
			got += fmt.Sprint(":", c.Author.Line)
		}
		if c.To.Set {
			got += fmt.Sprintf(": %s > %s", c.From.Value, c.To.Value)
		}
	}
	if got != want || r.World().Hash() != before {
		r.t.Fatalf("%s was changed by %q, want %q, with the world as it was", q.Name, got, want)
	}
	return c
}

func (r rig) follow(c *Change, name, want string) *Change {
	r.t.Helper()
	i := slices.IndexFunc(c.Leads, func(l Lead) bool { return l.Name == name })
	if i < 0 {
		r.t.Fatalf("%s is not among the leads %v", name, c.Leads)
	}
	return r.find(c.Leads[i].Query, want)
}

func TestFollowingACauseAcrossThreeEntities(t *testing.T) {
	r := play(t, 200)
	count := r.find(r.now(Var, "Guard", "chases"), "Guard count: 0 > 1")
	notice := r.follow(count, "chase", "Guard notice")
	wake := r.follow(notice, "alarmed", "Guard wake: false > true")
	shout := r.follow(wake, "alarm", "Lookout shout")
	pay := r.follow(shout, "gold", "Coin pay: 0 > 5") // Coin despawned in that frame
	if wake.Frame() != shout.Frame()+1 || shout.Frame() != pay.Frame()+1 || pay.Trigger.ID != "touch" {
		t.Errorf("the frames are %d, %d and %d, after %s", wake.Frame(), shout.Frame(), pay.Frame(), pay.Trigger.ID)
	}
	r.follow(shout, "told", "nothing") // it was set in the same frame, but later
	r.follow(count, "chases", "nothing")
	r.find(pay.Earlier(), "nothing")

	r.Scrub(pay.Frame() - 1)
	r.find(r.now(GameValue, "", "gold"), "nothing")
}

func TestEachKindOfAuthor(t *testing.T) {
	r := play(t, 120)
	r.find(r.now(Property, "Hero", "health"), "Spikes hitbox: 3 > 2")
	r.find(r.now(GameValue, "", "loot"), `Coin bag: [] > ["coin"]`)
	visit := r.find(r.now(GameValue, "", "visits"), "Clerk assets/clerk.lua:6: 0 > 1")
	r.follow(visit, "alarm", "Lookout shout")

	moved := r.find(r.now(Property, "Hero", "position"), " physics: 159, 90 > 160, 90")
	r.find(moved.Earlier(), " physics: 158, 90 > 159, 90")
	r.find(moved.EarlierByAnother(), "nothing")
	r.follow(moved, "velocity", "Hero walk: 0, 0 > 60, 0")

	r.Scrub(15)
	r.find(r.now(Var, "Hero", "glow"), "Hero brighten: 0.45 > 0.5")
}

func TestTheUsersOwnEdits(t *testing.T) {
	r := play(t, 100)
	guard := r.World().Named("Guard")
	r.Do(session.Action{Kind: session.SetVar, Entity: guard, Name: "chases", Value: types.FloatValue(7)})
	edit := r.find(r.now(Var, "Guard", "chases"), " user: 1 > 7")
	r.find(edit.Earlier(), "Guard count: 0 > 1")

	r.Do(session.Action{Kind: session.SendEvent, Name: "alarm"})
	sessiontest.Hold(r.Session, 50)
	if edit := r.find(r.now(Var, "Guard", "chases"), " user: 1 > 7"); edit.Frame() != 101 {
		t.Errorf("the edit shows from frame %d", edit.Frame())
	}
	r.find(r.now(Event, "Guard", "alarm"), " user")

	r.Do(session.Action{Kind: session.GoToScene, Name: "main"})
	sessiontest.Hold(r.Session, 1)
	if placed := r.find(r.now(Property, "Hero", "health"), " user: 0 > 3"); !placed.Appeared {
		t.Error("a restart does not count as placing the entity")
	}
}
