package host

import (
	"errors"
	"net"
	"time"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/codec"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// maxQueued is about how many bytes may wait for a client before it is dropped as too slow.
const maxQueued = 128 << 20

// A client is the host's side of one attached editor.
type client struct {
	conn   *protocol.Conn
	outbox *protocol.Queue[*outgoing]

	// The rest belongs to the player's goroutine.
	name, id  string
	greeted   bool
	started   bool             // whether it has had a Start that the host's updates follow on from
	restart   protocol.Restart // what it is waiting for, or 0
	nextStart int              // the first tick in which it may have one
	status    protocol.Status  // as last sent
	answers   []protocol.Answer
}

// An event is a client's request, or the end of its connection.
type event struct {
	client  *client
	request *protocol.Request
	err     error // why the client must be dropped; nil if it just went away
}

// An outgoing is a report that is yet to be encoded. Several clients may share one.
type outgoing struct {
	protocol.Report
	updates    []session.Update
	checkpoint *session.Checkpoint
	store      *project.Store // with a checkpoint, for the play files
}

// Serve attaches the editor at the other end of a stream, which must have proved that it knows the
// secret. It returns when the connection has ended.
func (h *Host) Serve(stream net.Conn) {
	conn := protocol.NewConn(stream, h.options.Timeout, protocol.WatcherLimits())
	defer conn.Close()
	first := &protocol.Request{}
	helloTimeout := time.AfterFunc(h.options.Timeout, conn.Close)
	_, err := conn.Receive(first)
	helloTimeout.Stop()
	if err != nil || first.Hello == nil {
		return
	}
	if err := h.build.Accepts(first.Hello.Build); err != nil {
		_ = conn.Send(&protocol.Report{End: protocol.Sentence(err.Error())}) // The connection ends either way.
		return
	}
	c := &client{conn: conn, outbox: protocol.NewQueue[*outgoing](maxQueued), name: first.Hello.Name, id: first.Hello.ID, restart: protocol.RestartWithPast}
	for e := (event{client: c, request: first}); ; e = c.receive() {
		posted := h.post(e)
		if !posted || e.request == nil {
			return
		}
	}
}

// post waits until the player's goroutine has room for an event. It reports false if the host has closed.
func (h *Host) post(e event) bool {
	select {
	case h.events <- e:
		return true
	case <-h.closed:
		<-e.client.conn.Closed() // so that its last report is sent
		return false
	}
}

func (c *client) receive() event {
	request := &protocol.Request{}
	_, err := c.conn.Receive(request)
	switch {
	case err == nil:
		return event{client: c, request: request}
	case errors.Is(err, protocol.ErrMalformed), errors.Is(err, protocol.ErrSilent), errors.Is(err, protocol.ErrSlow):
		return event{client: c, err: err}
	}
	return event{client: c}
}

// end sends the last report.
func (c *client) end(reason string) {
	c.outbox.Push(&outgoing{Report: protocol.Report{End: reason}}, 0)
	c.outbox.Signal()
}

// sendReports empties the outbox until the connection ends. It looks once in each frame's time,
// because being woken for every report would cost a small game more than its frame does.
func (c *client) sendReports(run string) {
	defer c.conn.Close()
	ticker := time.NewTicker(time.Second / world.Rate)
	defer ticker.Stop()
	for {
		select {
		case <-c.conn.Closed():
			return
		case <-ticker.C:
		case <-c.outbox.Ready():
		}
		for _, o := range c.outbox.Take() {
			report := o.encode(run)
			err := c.conn.Send(&report)
			if err != nil || report.End != "" {
				return
			}
		}
	}
}

func (o *outgoing) encode(run string) protocol.Report {
	report := o.Report
	report.Updates = protocol.UpdatesOf(o.updates...)
	if o.checkpoint == nil {
		return report
	}
	content := o.checkpoint.Snapshot.Content()
	snapshot, snapshotErr := o.checkpoint.Snapshot.Encode()
	names, namesErr := codec.Encode(content.Names.Texts())
	if err := errors.Join(snapshotErr, namesErr); err != nil {
		return protocol.Report{End: protocol.Sentence(err.Error())}
	}
	report.Start = &protocol.Start{Run: run, Steps: protocol.StepsOf(content.StepsFrom(nil)), Names: names, Snapshot: snapshot, Origin: o.checkpoint.Origin}
	for _, path := range o.store.Plays() {
		if data, err := o.store.Read(path); err == nil {
			report.Start.Plays = append(report.Start.Plays, protocol.File{Path: path, Data: data})
		}
	}
	return report
}

// size estimates the memory that a report holds while it waits. A checkpoint's files are the game's own.
func (o *outgoing) size() int {
	const perUpdate = 1 << 10
	size := perUpdate * (1 + len(o.updates))
	if o.checkpoint != nil {
		size += o.checkpoint.Snapshot.Size()
	}
	for i := range o.updates {
		for _, step := range o.updates[i].Steps {
			for _, c := range step {
				size += len(c.Data)
			}
		}
	}
	return min(size, maxQueued/4) // One large report does not show that a client is slow.
}
