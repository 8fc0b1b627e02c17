//go:build !js

package serve

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/attach/transport"
	"pinwheel/internal/game/project"
)

// Options configure a server.
type Options struct {
	Store    *project.Store
	Watcher  *project.Watcher  // may be nil
	Site     map[string][]byte // the files of a web export with the editor
	Settings Settings
	Log      func(string)
}

// A Server serves a game to one page at a time, and relays between it and clients.
type Server struct {
	options  Options
	listener net.Listener
	http     *http.Server
	secret   string
	started  time.Time
	stop     context.CancelFunc

	// disk is held from touching the project's files until the page has been told, so that it hears of changes in order.
	disk sync.Mutex

	lock    sync.Mutex
	page    *protocol.Conn           // nil while none is open
	waiting map[string]chan net.Conn // clients, by ticket
}

// Start serves the page on a listener, over plain HTTP and under a secret path.
func Start(listener net.Listener, o Options) *Server {
	s := &Server{options: o, listener: listener, secret: rand.Text(), started: time.Now(), waiting: map[string]chan net.Conn{}}
	ctx, stop := context.WithCancel(context.Background())
	s.stop, s.http = stop, transport.ServeHTTP(listener, http.HandlerFunc(s.route))
	go s.forwardChanges(ctx)
	return s
}

// URLs lists where the game can be opened.
func (s *Server) URLs() (urls []string) {
	for _, address := range transport.Addresses(s.listener) {
		urls = append(urls, "http://"+address+"/"+s.secret+"/")
	}
	return urls
}

// Close stops serving. A page that is open plays on.
func (s *Server) Close() {
	s.stop()
	_ = s.http.Close()
	if page := s.currentPage(); page != nil {
		page.Close()
	}
}

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	secret, name, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	ticket, forClient := strings.CutPrefix(name, clientSocket)
	switch {
	case !transport.SameSecret(secret, s.secret):
		http.Error(w, "This address is not valid. Each start of the server prints a new one.", http.StatusForbidden)
	case !inFolder:
		http.Redirect(w, r, "/"+s.secret+"/", http.StatusFound)
	case name == pageSocket:
		transport.Upgrade(w, r, s.servePage)
	case forClient:
		transport.Upgrade(w, r, func(stream net.Conn) { s.acceptSocket(ticket, stream) })
	default:
		s.serveFile(w, r, name)
	}
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request, name string) {
	data, found := s.options.Site[name]
	if name == "" {
		name, found = "index.html", true
		data = bytes.Replace(s.options.Site[name], []byte("</head>"), []byte("<script>window."+marker+" = true</script></head>"), 1)
	}
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Referrer-Policy", "no-referrer")
	http.ServeContent(w, r, name, s.started, bytes.NewReader(data))
}

func (s *Server) currentPage() *protocol.Conn {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.page
}

// servePage makes a page the host, until it closes or another takes its place.
func (s *Server) servePage(stream net.Conn) {
	page := protocol.NewConn(stream, protocol.DefaultTimeout, protocol.HolderLimits())
	s.greet(page)
	s.options.Log("a page has opened the game")
	for {
		var request save
		if _, err := page.Receive(&request); err != nil {
			break
		}
		s.save(page, request)
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.page == page {
		s.page = nil
		s.options.Log("the page has closed")
	}
}

// greet sends a page the project. Here and below, a failure to send ends the page's connection.
func (s *Server) greet(page *protocol.Conn) {
	s.disk.Lock()
	defer s.disk.Unlock()
	store := s.options.Store
	files := store.Scan()
	for _, name := range store.Plays() {
		files = append(files, s.read(name))
	}
	_ = page.Send(&notice{Settings: &s.options.Settings, Files: protocol.FilesOf(files)})
	s.lock.Lock()
	defer s.lock.Unlock()
	if old := s.page; old != nil {
		go func() {
			_ = old.Send(&notice{Replaced: true})
			old.Close()
		}()
	}
	s.page = page
}

func (s *Server) save(page *protocol.Conn, request save) {
	s.disk.Lock()
	defer s.disk.Unlock()
	err := protocol.CheckWritable(request.Files)
	if err == nil {
		err = s.options.Store.Apply(protocol.Changes(request.Files)...)
	}
	answer := &protocol.Answer{Serial: request.Serial}
	if err != nil {
		answer.Refusal = protocol.Sentence(err.Error())
	}
	_ = page.Send(&notice{Answer: answer})
}

func (s *Server) forwardChanges(ctx context.Context) {
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			s.forward(s.options.Watcher.Take())
		}
	}
}

// forward reads the files again, since what the watcher saw may be older than the page's last save.
func (s *Server) forward(changes []project.Change) {
	s.disk.Lock()
	defer s.disk.Unlock()
	page := s.currentPage()
	if page == nil || len(changes) == 0 {
		return
	}
	for i, c := range changes {
		if project.KindOf(c.Path) != project.Other || project.IsPlay(c.Path) {
			changes[i] = s.read(c.Path)
		}
	}
	_ = page.Send(&notice{Files: protocol.FilesOf(changes)})
}

func (s *Server) read(path string) project.Change {
	data, err := s.options.Store.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return project.Change{Path: path, Removed: true}
	}
	return project.Change{Path: path, Data: data, Err: err}
}

// Relay attaches the client at the other end of a stream to the page. It returns when either has gone.
func (s *Server) Relay(client net.Conn) {
	page := s.requestSocket()
	if page == nil {
		conn := protocol.NewConn(client, protocol.DefaultTimeout, protocol.WatcherLimits())
		_ = conn.Send(&protocol.Report{End: "no browser has the game open; open the address that --serve printed", ForNow: true})
		conn.Close()
		return
	}
	go pipe(client, page)
	pipe(page, client)
}

// requestSocket has the page open a socket for a client. It returns nil if none does.
func (s *Server) requestSocket() net.Conn {
	ticket, opened := rand.Text(), make(chan net.Conn)
	s.lock.Lock()
	page := s.page
	s.waiting[ticket] = opened
	s.lock.Unlock()
	defer func() {
		s.lock.Lock()
		defer s.lock.Unlock()
		delete(s.waiting, ticket)
	}()
	if page == nil {
		return nil
	}
	if err := page.Send(&notice{Ticket: ticket}); err != nil {
		return nil
	}
	select {
	case stream := <-opened:
		return stream
	case <-page.Closed():
	case <-time.After(protocol.DefaultTimeout):
	}
	return nil
}

// acceptSocket hands the socket that the page has opened to the client that waits with its ticket.
func (s *Server) acceptSocket(ticket string, stream net.Conn) {
	s.lock.Lock()
	opened := s.waiting[ticket]
	s.lock.Unlock()
	select {
	case opened <- stream:
	case <-time.After(time.Second): // The client has given up, or there never was one.
		_ = stream.Close()
	}
}

// pipe copies until either end fails, stalls or falls silent, and then closes both.
func pipe(to, from net.Conn) {
	_, _ = io.Copy(timedStream{to}, timedStream{from})
	go to.Close()
	_ = from.Close()
}

// A timedStream has a deadline for each read and write.
type timedStream struct{ stream net.Conn }

func (t timedStream) Read(p []byte) (int, error) {
	_ = t.stream.SetReadDeadline(time.Now().Add(protocol.DefaultTimeout))
	return t.stream.Read(p)
}

func (t timedStream) Write(p []byte) (int, error) {
	_ = t.stream.SetWriteDeadline(time.Now().Add(protocol.DefaultTimeout))
	return t.stream.Write(p)
}
