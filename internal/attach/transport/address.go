// Package transport connects a client to a host: a WebSocket over TLS, which only a client that
// has been given the host's [Invitation] can open.
//
// The certificate is made at each start and signed by nobody. The invitation pins it, so the client
// knows whom it gives the secret to, and a browser, which accepts no such certificate, cannot connect at all.
package transport

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// An Invitation is all that a client needs to attach. It is written HOST:PORT/SECRET-PIN.
type Invitation struct {
	Address string // host and port
	Secret  string
	Pin     string // identifies the certificate
}

// codeLength is that of a secret and of a pin: 130 bits, in base 32.
const codeLength = 26

func (i Invitation) String() string { return i.Address + "/" + i.Secret + "-" + i.Pin }

// ParseInvitation is the opposite of String.
func ParseInvitation(text string) (Invitation, error) {
	address, codes, _ := strings.Cut(strings.TrimSpace(text), "/")
	secret, pin, _ := strings.Cut(codes, "-")
	if !HasPort(address) || !isCode(secret) || !isCode(pin) {
		return Invitation{}, errors.New(`that is not a whole address; copy all of what "play --listen" printed, which looks like 127.0.0.1:4242/SECRET-PIN`)
	}
	return Invitation{address, secret, pin}, nil
}

func isCode(text string) bool {
	return len(text) == codeLength && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

func pinOf(certificate []byte) string {
	sum := sha256.Sum256(certificate)
	return base32.StdEncoding.EncodeToString(sum[:])[:codeLength]
}

// HasPort reports whether a text is a host, which may be empty, and a port number.
func HasPort(text string) bool {
	_, port, splitErr := net.SplitHostPort(text)
	_, portErr := strconv.ParseUint(port, 10, 16)
	return splitErr == nil && portErr == nil
}

// Bind listens on an address in which either part may be left out. With no host it listens on
// loopback, and with no port the system picks one.
func Bind(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = strings.Trim(address, "[]"), "0"
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w", net.JoinHostPort(host, port), failed.Err)
	}
	return listener, err
}

// IsLoopback reports whether only this machine can reach a listener.
func IsLoopback(l net.Listener) bool { return l.Addr().(*net.TCPAddr).IP.IsLoopback() }

// Addresses lists where a listener can be reached. For one on every interface, those are the
// machine's IPv4 addresses, with loopback last.
func Addresses(l net.Listener) (addresses []string) {
	bound := l.Addr().(*net.TCPAddr)
	if !bound.IP.IsUnspecified() {
		return []string{bound.String()}
	}
	port := strconv.Itoa(bound.Port)
	own, _ := net.InterfaceAddrs() // Without them, loopback still works.
	for _, a := range own {
		if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
			addresses = append(addresses, net.JoinHostPort(prefix.Addr().String(), port))
		}
	}
	return append(addresses, net.JoinHostPort("127.0.0.1", port))
}
