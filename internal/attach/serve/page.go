package serve

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"pinwheel/internal/attach/host"
	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/game/project"
	"pinwheel/internal/player"
	"pinwheel/internal/safefile"
)

// A Page is the browser's end of a Server. Its methods are for the player's goroutine.
type Page struct {
	Settings Settings
	// Store is the server's project. What is written to it is saved there.
	Store *project.Store

	url       string
	ctx       context.Context
	answers   chan protocol.Answer
	serial    int64
	mirroring bool // whether a write to Store is the server's own

	lock    sync.Mutex
	server  *protocol.Conn            // closed while it cannot be reached
	paths   map[string]bool           // that the server has
	changes map[string]project.Change // that the game has yet to load
}

// Join fetches the project from the server at a page's URL. The link lasts until ctx ends.
func Join(ctx context.Context, url string) (*Page, error) {
	p := &Page{url: url[:strings.LastIndex(url, "/")+1], ctx: ctx, answers: make(chan protocol.Answer, 1), paths: map[string]bool{}, changes: map[string]project.Change{}}
	p.Store = project.InMemory(nil, pageWriter{p})
	settings, err := p.connect()
	if err != nil {
		return nil, fmt.Errorf("cannot get the game from its server: %w", err)
	}
	p.Settings = settings
	p.takeChanges()
	return p, nil
}

// Host makes the game a host for the server's clients, and has it reload the server's files as they change.
// In each tick it tells askBeforeLeaving whether closing the page would lose edits.
func (p *Page) Host(game *player.Player, askBeforeLeaving func(bool)) *host.Host {
	h := host.New(game, host.Options{GrantControl: p.Settings.GrantControl})
	game.SetLink(pageLink{h, p, game, askBeforeLeaving})
	go p.stayConnected(h)
	return h
}

type pageLink struct {
	*host.Host
	page             *Page
	game             *player.Player
	askBeforeLeaving func(bool)
}

func (l pageLink) Exchange() {
	if changes := l.page.takeChanges(); len(changes) > 0 {
		l.game.Reload(changes)
	}
	l.Host.Exchange()
	l.askBeforeLeaving(l.Unsaved())
}

func (p *Page) dial(name string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(p.ctx, protocol.DefaultTimeout)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, p.url+name, nil) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return nil, err
	}
	return websocket.NetConn(p.ctx, socket, websocket.MessageBinary), nil
}

func (p *Page) connect() (Settings, error) {
	stream, err := p.dial(pageSocket)
	if err != nil {
		return Settings{}, err
	}
	server, first := protocol.NewConn(stream, protocol.DefaultTimeout, protocol.HostLimits()), notice{}
	if _, err := server.Receive(&first); err != nil {
		return Settings{}, err
	}
	if first.Settings == nil {
		server.Close()
		return Settings{}, protocol.ErrMalformed
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	p.server = server
	for path := range p.paths {
		p.changes[path] = project.Change{Path: path, Removed: true}
	}
	clear(p.paths)
	p.note(first.Files)
	return *first.Settings, nil
}

// note queues changes. The lock must be held.
func (p *Page) note(files []protocol.File) {
	for _, c := range protocol.Changes(files) {
		p.changes[c.Path], p.paths[c.Path] = c, true
	}
}

// stayConnected reconnects after a failure, as when a phone has slept, but not once another page is the host.
func (p *Page) stayConnected(h *host.Host) {
	for replaced := p.listen(h); !replaced; {
		select {
		case <-p.ctx.Done():
			return
		case <-time.After(time.Second):
		}
		if _, err := p.connect(); err == nil {
			replaced = p.listen(h)
		}
	}
}

func (p *Page) currentServer() *protocol.Conn {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.server
}

// listen acts on the server's notices until the connection ends.
func (p *Page) listen(h *host.Host) (replaced bool) {
	server := p.currentServer()
	defer server.Close()
	for {
		var n notice
		if _, err := server.Receive(&n); err != nil || n.Replaced {
			return n.Replaced
		}
		p.lock.Lock()
		p.note(n.Files)
		p.lock.Unlock()
		if n.Ticket != "" {
			go p.admit(h, n.Ticket, server)
		}
		if n.Answer != nil {
			p.deliver(*n.Answer)
		}
	}
}

// admit serves a client for as long as this page is the server's host.
func (p *Page) admit(h *host.Host, ticket string, server *protocol.Conn) {
	stream, err := p.dial(clientSocket + ticket)
	if err != nil {
		return
	}
	go h.Serve(stream)
	<-server.Closed()
	_ = stream.Close()
}

// deliver replaces an answer that came too late to be taken.
func (p *Page) deliver(a protocol.Answer) {
	select {
	case <-p.answers:
	default:
	}
	p.answers <- a
}

// takeChanges puts the server's changes in the store, and returns those that the game reads.
func (p *Page) takeChanges() []project.Change {
	p.lock.Lock()
	changes := slices.SortedFunc(maps.Values(p.changes), func(a, b project.Change) int { return strings.Compare(a.Path, b.Path) })
	clear(p.changes)
	p.lock.Unlock()
	p.mirroring = true
	for _, removals := range []bool{true, false} { // A file may take the name of a folder that has gone.
		for _, c := range changes {
			if c.Err == nil && c.Removed == removals {
				_ = p.Store.Apply(c) // The server's disk has held the same.
			}
		}
	}
	p.mirroring = false
	return slices.DeleteFunc(changes, func(c project.Change) bool { return project.IsPlay(c.Path) })
}

// A pageWriter saves on the server.
type pageWriter struct{ *Page }

func (w pageWriter) Apply(changes ...safefile.Change) error {
	if w.mirroring || len(changes) == 0 {
		return nil
	}
	w.serial++
	request := &save{Serial: w.serial}
	for _, c := range changes {
		request.Files = append(request.Files, protocol.File{Path: c.Name, Data: c.Data, Removed: c.Remove})
	}
	if err := w.save(request); err != nil {
		return &safefile.Error{Name: changes[0].Name, Err: err}
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	for _, c := range changes {
		delete(w.changes, c.Name) // That was older than this save.
	}
	return nil
}

func (p *Page) save(request *save) error {
	errGone := errors.New("the server does not answer, or another page has taken this one's place")
	server, deadline := p.currentServer(), time.After(protocol.DefaultTimeout)
	if err := server.Send(request); err != nil {
		return errGone
	}
	for {
		select {
		case <-server.Closed():
			return errGone
		case <-deadline:
			return errGone
		case a := <-p.answers:
			if a.Serial == request.Serial && a.Refusal != "" {
				return errors.New(a.Refusal)
			}
			if a.Serial == request.Serial {
				return nil
			}
		}
	}
}
