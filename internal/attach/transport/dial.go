//go:build !js

package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/coder/websocket"

	"pinwheel/internal/attach/protocol"
)

// Dial connects to the host. It sends the secret only once the host has shown the pinned certificate.
func (i Invitation) Dial(ctx context.Context) (net.Conn, error) {
	errOtherHost := fmt.Errorf("%w: what listens at %s is not the game that printed it, and each start of a game prints a new one", protocol.ErrUninvited, i.Address)
	transport := &http.Transport{TLSClientConfig: &tls.Config{
		MinVersion:         tls.VersionTLS13,
		InsecureSkipVerify: true, // The pin takes the place of an authority.
		VerifyConnection: func(state tls.ConnectionState) error {
			if pinOf(state.PeerCertificates[0].Raw) != i.Pin {
				return errOtherHost
			}
			return nil
		},
	}}
	defer transport.CloseIdleConnections()
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	ctx, cancel := context.WithTimeout(ctx, protocol.DefaultTimeout)
	defer cancel()
	socket, response, err := websocket.Dial(ctx, "wss://"+i.Address, &websocket.DialOptions{ //nolint:bodyclose // Dial closes it.
		HTTPClient: &http.Client{Transport: transport, CheckRedirect: noRedirects},
		HTTPHeader: http.Header{"Authorization": {"Bearer " + i.Secret}},
	})
	switch unreachable, ok := errors.AsType[*net.OpError](err); {
	case err == nil:
		return websocket.NetConn(context.Background(), socket, websocket.MessageBinary), nil
	case errors.Is(err, errOtherHost):
		return nil, errOtherHost
	case response != nil && response.StatusCode == http.StatusForbidden:
		return nil, fmt.Errorf("%w: its secret is wrong", protocol.ErrUninvited)
	case ok:
		return nil, fmt.Errorf("cannot reach a game at %s: %w", i.Address, unreachable.Err)
	}
	return nil, fmt.Errorf("no game answers at %s", i.Address)
}
