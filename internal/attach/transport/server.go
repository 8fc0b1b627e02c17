//go:build !js

package transport

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"pinwheel/internal/attach/protocol"
)

// A Server takes the connections of clients.
type Server struct {
	listener    net.Listener
	http        *http.Server
	secret, pin string
}

// Listen starts a server on an address, as for Bind. It calls serve, on a goroutine of its own, for
// each connection that has the secret.
func Listen(address string, serve func(net.Conn)) (*Server, error) {
	certificate, err := newCertificate()
	if err != nil {
		return nil, fmt.Errorf("cannot make a certificate: %w", err)
	}
	listener, err := Bind(address)
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, secret: rand.Text()[:codeLength], pin: pinOf(certificate.Certificate[0])}
	secure := tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13})
	s.http = ServeHTTP(secure, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Only a browser sends an Origin.
		if r.Header.Get("Origin") != "" || !SameSecret(r.Header.Get("Authorization"), "Bearer "+s.secret) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		Upgrade(w, r, serve)
	}))
	return s, nil
}

func newCertificate() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{} // A client checks only the pin, so names and dates would mean nothing.
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: private}, err
}

// Invitations has one for each of the server's Addresses.
func (s *Server) Invitations() (all []Invitation) {
	for _, address := range Addresses(s.listener) {
		all = append(all, Invitation{address, s.secret, s.pin})
	}
	return all
}

// Close stops listening. Connections that are being served stay open.
func (s *Server) Close() { _ = s.http.Close() }

// SameSecret compares two texts in a time that says nothing of where they differ.
func SameSecret(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// Upgrade answers a request with a WebSocket, and calls serve with it as a stream. It refuses a page from another origin.
func Upgrade(w http.ResponseWriter, r *http.Request, serve func(net.Conn)) {
	if socket, err := websocket.Accept(w, r, nil); err == nil { // Accept has answered any failure.
		serve(websocket.NetConn(context.Background(), socket, websocket.MessageBinary))
	}
}

// ServeHTTP serves in the background, with limits on how many connections may be open before an upgrade, and for how long.
func ServeHTTP(listener net.Listener, handler http.Handler) *http.Server {
	const maxConnections, maxHeaderBytes, maxDownloadTime = 64, 16 << 10, 10 * time.Minute
	var open atomic.Int64
	server := &http.Server{
		Handler: handler, ErrorLog: log.New(io.Discard, "", 0), MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: protocol.DefaultTimeout, WriteTimeout: maxDownloadTime,
		ConnState: func(conn net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				count := open.Add(1)
				if count > maxConnections {
					_ = conn.Close()
				}
			case http.StateHijacked, http.StateClosed:
				open.Add(-1)
			}
		},
	}
	server.SetKeepAlivesEnabled(false)
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	return server
}
