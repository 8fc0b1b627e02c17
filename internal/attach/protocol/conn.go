package protocol

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// DefaultTimeout is how long a peer may send nothing, or take nothing, before it is dropped.
const DefaultTimeout = 10 * time.Second

// Limits bound what a peer may send.
type Limits struct {
	Bytes, Values  int // in one message
	BytesPerSecond int // a faster peer is made to wait
}

// WatcherLimits are for a client that has never had control.
func WatcherLimits() Limits {
	return Limits{Bytes: 256 << 10, Values: 1 << 14, BytesPerSecond: 2 << 20}
}

// HolderLimits are for a client that may send files.
func HolderLimits() Limits { return Limits{Bytes: 64 << 20, Values: 1 << 16, BytesPerSecond: 16 << 20} }

// HostLimits are for a peer that sends a whole project.
func HostLimits() Limits { return Limits{Bytes: 512 << 20, Values: 1 << 22, BytesPerSecond: 256 << 20} }

const (
	// chunkSize is the most that is read or written under one deadline.
	chunkSize = 32 << 10
	// messageCost is what each message counts as besides its bytes, which limits the rate of small ones.
	messageCost = 16 << 10
	lengthSize  = 4
)

// The reasons for dropping a peer that sends nothing, or does not take what it is sent.
var (
	ErrSilent = errors.New("it has gone silent")
	ErrSlow   = errors.New("it is too slow to take what it is sent")
)

// ErrUninvited is in the error for a connection that failed because its address is not the host's.
var ErrUninvited = errors.New("the address is not valid")

// A Conn carries messages. Each end sends an empty one several times in each timeout, so that
// a peer with nothing to say can be told from one that is gone. One goroutine may receive while others send.
type Conn struct {
	stream  net.Conn
	timeout time.Duration
	limits  atomic.Pointer[Limits]
	rate    *rate.Limiter
	sending chan struct{} // holds a token while a message is written. A wait for a mutex would stop the clock of a synctest
	open    context.Context
	close   context.CancelCauseFunc
}

// NewConn takes over a stream.
func NewConn(stream net.Conn, timeout time.Duration, limits Limits) *Conn {
	c := &Conn{stream: stream, timeout: timeout, sending: make(chan struct{}, 1), rate: rate.NewLimiter(0, 32*chunkSize)}
	c.SetLimits(limits)
	c.open, c.close = context.WithCancelCause(context.Background())
	context.AfterFunc(c.open, func() { _ = stream.Close() })
	go c.sendHeartbeats()
	return c
}

// SetLimits applies from the next message that begins to arrive.
func (c *Conn) SetLimits(l Limits) {
	c.limits.Store(&l)
	c.rate.SetLimit(rate.Limit(l.BytesPerSecond))
}

// Close ends the connection. It does not wait.
func (c *Conn) Close() { c.close(net.ErrClosed) }

// Drop is Close with a reason, which Receive then returns.
func (c *Conn) Drop(reason error) { c.close(reason) }

// Closed is closed once the connection has been, as it is by any failure to send or receive.
func (c *Conn) Closed() <-chan struct{} { return c.open.Done() }

func (c *Conn) sendHeartbeats() {
	const perTimeout = 10
	ticker := time.NewTicker(c.timeout / perTimeout)
	defer ticker.Stop()
	for {
		select {
		case <-c.Closed():
			return
		case <-ticker.C:
			_ = c.write(make([]byte, lengthSize)) // A failure closes the connection.
		}
	}
}

// Send returns when the message has been written.
func (c *Conn) Send(m Message) error {
	data, err := encode(m)
	if err != nil {
		c.Close()
		return err
	}
	return c.write(data)
}

func (c *Conn) write(data []byte) error {
	c.sending <- struct{}{}
	defer func() { <-c.sending }()
	for chunk := range slices.Chunk(data, chunkSize) {
		err := c.inTime(c.stream.SetWriteDeadline, ErrSlow, func() (int, error) { return c.stream.Write(chunk) })
		if err != nil {
			c.Drop(err)
			return err
		}
	}
	return nil
}

// inTime reads or writes under a deadline. It returns late if that passes, for which each kind of stream has its own error.
func (c *Conn) inTime(setDeadline func(time.Time) error, late error, transfer func() (int, error)) error {
	deadline := time.Now().Add(c.timeout)
	_ = setDeadline(deadline) // It fails only on a closed stream.
	_, err := transfer()
	if err != nil && !time.Now().Before(deadline) {
		return late
	}
	return err
}

// Receive waits for a message, and checks it. It returns the message's size in bytes.
func (c *Conn) Receive(into Message) (size int, err error) {
	data, limits, err := c.readBody()
	if err == nil {
		err = decode(data, limits.Values, into)
	}
	if err != nil {
		c.Drop(err)
		return 0, context.Cause(c.open)
	}
	return len(data), nil
}

func (c *Conn) readBody() ([]byte, *Limits, error) {
	for {
		if err := c.rate.WaitN(c.open, messageCost); err != nil {
			return nil, nil, err
		}
		header, err := c.read(lengthSize)
		if err != nil {
			return nil, nil, err
		}
		size, limits := int64(binary.BigEndian.Uint32(header)), c.limits.Load()
		if size > int64(limits.Bytes) {
			return nil, nil, fmt.Errorf("%w: it has %d bytes, and the limit is %d", ErrMalformed, size, limits.Bytes)
		}
		if size > 0 {
			data, err := c.read(int(size))
			return data, limits, err
		}
	}
}

// read takes memory only as the bytes arrive, whatever size the peer has announced.
func (c *Conn) read(size int) (data []byte, err error) {
	for len(data) < size {
		n := min(size-len(data), chunkSize)
		if err := c.rate.WaitN(c.open, n); err != nil {
			return nil, err
		}
		data = slices.Grow(data, n)[:len(data)+n]
		readChunk := func() (int, error) { return io.ReadFull(c.stream, data[len(data)-n:]) }
		if err := c.inTime(c.stream.SetReadDeadline, ErrSilent, readChunk); err != nil {
			return nil, err
		}
	}
	return data, nil
}
