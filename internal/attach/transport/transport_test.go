//go:build !js

package transport

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"pinwheel/internal/attach/protocol"
)

func TestOnlyTheInvitedAreServed(t *testing.T) {
	var served atomic.Int64
	server, err := Listen("", func(stream net.Conn) {
		served.Add(1)
		_, _ = io.WriteString(stream, "the project")
		_ = stream.Close()
	})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	invitation, err := ParseInvitation(server.Invitations()[0].String())
	if err != nil || !strings.HasPrefix(invitation.Address, "127.0.0.1:") || !IsLoopback(server.listener) {
		t.Fatalf("it listens on %v: %v", server.listener.Addr(), err)
	}

	for _, wrong := range []Invitation{{invitation.Address, invitation.Pin, invitation.Pin}, {invitation.Address, "", invitation.Pin}, {invitation.Address, invitation.Secret, invitation.Secret}} {
		if _, err := wrong.Dial(t.Context()); !errors.Is(err, protocol.ErrUninvited) {
			t.Errorf("%v gave %v", wrong, err)
		}
	}
	// A page is refused even if it has the secret and its user has accepted the certificate.
	trusting := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	for _, scheme := range []string{"ws://", "wss://"} {
		header := http.Header{"Authorization": {"Bearer " + invitation.Secret}, "Origin": {"https://" + invitation.Address}}
		if _, _, err := websocket.Dial(t.Context(), scheme+invitation.Address, &websocket.DialOptions{HTTPClient: trusting, HTTPHeader: header}); err == nil { //nolint:bodyclose // Dial closes it.
			t.Errorf("a page connected by %s", scheme)
		}
	}
	if served.Load() != 0 {
		t.Fatal("someone was served")
	}

	stream, err := invitation.Dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(stream); string(got) != "the project" {
		t.Errorf("the invited got %q", got)
	}
	if _, err := Listen(invitation.Address, nil); err == nil || !strings.Contains(err.Error(), "cannot listen on "+invitation.Address) {
		t.Errorf("a port in use gave %v", err)
	}
}

func TestAnAddressWithNoHostIsLoopback(t *testing.T) {
	for _, address := range []string{"", ":0", "127.0.0.1"} {
		listener, err := Bind(address)
		if err != nil {
			t.Fatal(err)
		}
		if !IsLoopback(listener) {
			t.Errorf("%q listens on %v", address, listener.Addr())
		}
		_ = listener.Close()
	}
}

func TestAPartOfAnInvitationIsRefused(t *testing.T) {
	code := strings.Repeat("A", codeLength)
	whole := "[::1]:4242/" + code + "-" + code
	if _, err := ParseInvitation(" " + whole + "\n"); err != nil {
		t.Error(err)
	}
	for n := range len(whole) {
		if _, err := ParseInvitation(whole[:n]); err == nil {
			t.Errorf("%q was accepted", whole[:n])
		}
	}
}
