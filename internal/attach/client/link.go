package client

import (
	"context"
	"errors"
	"time"

	"pinwheel/internal/attach/protocol"
)

// A link is one connection to the host.
type link struct {
	conn   *protocol.Conn
	outbox *protocol.Queue[*protocol.Request]
}

// An event is a new link, a report, or with neither the end of a link or of an attempt to make one.
type event struct {
	link   *link
	report *protocol.Report
	size   int
	err    error
}

const (
	reconnectDelay = 500 * time.Millisecond
	maxOutboxBytes = 256 << 20
	// messageOverhead is about the memory that a message, or an update in one, takes besides its bytes.
	messageOverhead = 512
)

// keepConnected connects again and again until ctx ends, and posts all that happens.
func keepConnected(ctx context.Context, o Options, hello *protocol.Hello, inbox *protocol.Queue[event]) {
	post := func(e event) bool {
		defer inbox.Signal()
		return inbox.Push(e, e.size+messageOverhead)
	}
	for {
		err := connect(ctx, o, hello, post)
		// An editor that has stopped taking events must not be sent the game over and over.
		for hadRoom := false; !hadRoom; {
			hadRoom = post(event{err: err})
			select {
			case <-ctx.Done():
				return
			case <-time.After(reconnectDelay):
			}
		}
	}
}

// connect makes one link, and returns why it ended.
func connect(ctx context.Context, o Options, hello *protocol.Hello, post func(event) bool) error {
	stream, err := o.Dial(ctx)
	if err != nil {
		return err
	}
	l := &link{protocol.NewConn(stream, o.Timeout, protocol.HostLimits()), protocol.NewQueue[*protocol.Request](maxOutboxBytes)}
	defer l.conn.Close()
	defer context.AfterFunc(ctx, l.conn.Close)()
	if err := l.conn.Send(&protocol.Request{Hello: hello}); err != nil {
		return err
	}
	go l.sendRequests()
	hadRoom := post(event{link: l})
	for hadRoom {
		e := event{report: &protocol.Report{}}
		e.size, err = l.conn.Receive(e.report)
		if err != nil {
			return err
		}
		e.size += messageOverhead * len(e.report.Updates)
		hadRoom = post(e)
	}
	return errors.New("the game sends more than this editor can take")
}

func (l *link) sendRequests() {
	for {
		select {
		case <-l.conn.Closed():
			return
		case <-l.outbox.Ready():
		}
		for _, r := range l.outbox.Take() {
			if err := l.conn.Send(r); err != nil {
				return
			}
		}
	}
}
