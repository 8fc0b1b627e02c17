package session_test

import (
	"slices"
	"testing"

	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// A mirror is a link that keeps a replica, which shares nothing with its original.
type mirror struct {
	t       *testing.T
	replica *session.Session
	backlog []session.Update
}

func (*mirror) Allow(session.Update) bool { return true }

func (r *mirror) Applied(u session.Update) { r.backlog = session.AppendUpdate(r.backlog, u) }

func (r *mirror) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *mirror) start(original *session.Session, leadIn int64) {
	r.t.Helper()
	checkpoint, updates := original.Checkpoint(leadIn)
	data, err := checkpoint.Snapshot.Encode()
	r.must(err)
	content := r.replica.Content().Rebuild(checkpoint.Snapshot.Content().StepsFrom(nil))
	for _, name := range original.Content().Names.Texts() {
		content.Names.Intern(name)
	}
	checkpoint.Snapshot, err = world.DecodeSnapshot(data, content)
	r.must(err)
	r.replica.StartAt(checkpoint)
	r.backlog = updates
}

func (r *mirror) catchUp(original *session.Session) {
	r.t.Helper()
	r.replica.Rejoin()
	for len(r.backlog) > 0 {
		u := r.backlog[0]
		r.backlog = r.backlog[1:]
		if first, _ := r.replica.Span(); u.Kind == session.UpdateScrub && u.Frame < first {
			r.start(original, 0)
			continue
		}
		r.must(r.replica.Apply(u))
	}
	want, got := original.World(), r.replica.World()
	if want.Hash() != got.Hash() || original.Content().Fingerprint() != r.replica.Content().Fingerprint() {
		r.t.Fatalf("the replica, in frame %d, differs from its original, in frame %d", got.Frame(), want.Frame())
	}
	if !slices.Equal(original.Handoffs(), r.replica.Handoffs()) {
		r.t.Fatalf("the replica has the handoffs %v, not %v", r.replica.Handoffs(), original.Handoffs())
	}
}

func TestAReplicaFollowsFromAnyMoment(t *testing.T) {
	eachSample(t, func(t *testing.T, m *monkey) {
		r := &mirror{t: t, replica: session.NewReplica(world.Load(world.Catalog(), nil), session.Options{})}
		m.s.SetLink(r)
		r.start(m.s, 0)
		for range 30 {
			switch m.IntN(8) {
			case 0:
				m.s.Scrub(m.s.World().Frame() + 20 - m.Int64N(80))
			case 1, 2:
				m.meddle()
			case 3:
				r.start(m.s, m.Int64N(100))
			case 4:
				r.must(m.s.Apply(session.Update{Kind: session.UpdateHandoff, Holder: pick(m, []string{"", "laptop"})}))
			default:
				for range m.IntN(40) {
					m.step()
				}
			}
			r.catchUp(m.s)
			// Looking around must leave no trace.
			r.replica.Scrub(r.replica.World().Frame() + 30 - m.Int64N(60))
			if entities := r.replica.World().Entities(); len(entities) > 0 {
				r.replica.Select(pick(m, entities))
			}
		}
	})
}
