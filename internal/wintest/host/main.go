// Host runs one program as an Ebitengine guest, for package wintest. It is a process of its own
// because it needs the main thread and a display, and a process gets only one game.
//
// Its argument is the socket to listen on. Requests come on standard input and replies go to standard output.
package main

import (
	"encoding/gob"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"net"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"pinwheel/internal/rawinput"
	"pinwheel/internal/screen"
	"pinwheel/internal/wintest/wire"
)

// timeout is how long a guest may be silent before it counts as hung.
const timeout = time.Minute

type host struct {
	requests *gob.Decoder
	replies  *gob.Encoder
	guest    *vmhost.GuestSession
	screen   *ebiten.Image
	field    *vmhost.GuestTextInput
}

func main() {
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(socket string) error {
	h := &host{requests: gob.NewDecoder(os.Stdin), replies: gob.NewEncoder(os.Stdout)}
	conn, err := h.accept(socket)
	if err != nil {
		return err
	}
	h.guest, err = vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{
		IdleTimeout: timeout,
		OnTextInput: func(field *vmhost.GuestTextInput) { h.field = field },
	})
	if err != nil {
		return err
	}
	ebiten.SetWindowVisible(false)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetWindowSize(64, 64)
	return ebiten.RunGame(h)
}

func (h *host) accept(socket string) (net.Conn, error) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket, Net: "unix"})
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	endpoint, err := vmhost.EndpointURLFromAddr(listener.Addr())
	if err != nil {
		return nil, err
	}
	if err := errors.Join(h.replies.Encode(wire.Reply{Endpoint: endpoint}), listener.SetDeadline(time.Now().Add(timeout))); err != nil {
		return nil, err
	}
	return listener.Accept()
}

func (h *host) Draw(*ebiten.Image)         {}
func (h *host) Layout(int, int) (int, int) { return 1, 1 }

// Update serves requests until one has drawn, and then lets Ebitengine end its frame and free what that used.
func (h *host) Update() error {
	for {
		var request wire.Request
		if err := h.requests.Decode(&request); errors.Is(err, io.EOF) {
			return errors.Join(h.guest.Close(), ebiten.Termination)
		} else if err != nil {
			return err
		}
		var reply wire.Reply
		if err := errors.Join(h.serve(request, &reply), h.guest.Err()); err != nil {
			reply.Err = err.Error()
		}
		if err := h.replies.Encode(reply); err != nil {
			return err
		}
		if h.guest.Err() != nil {
			// A guest that has quit stays in RunGame until its session is closed.
			return errors.Join(h.guest.Close(), ebiten.Termination)
		}
		if request.Op == wire.Screenshot {
			return nil
		}
	}
}

func (h *host) serve(r wire.Request, reply *wire.Reply) error {
	buttons := [...]ebiten.MouseButton{ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle}
	switch r.Op {
	case wire.Resize:
		h.screen = ebiten.NewImage(int(r.X), int(r.Y))
		return h.guest.SetOutsideScreen(h.screen)
	case wire.Move:
		scale := ebiten.Monitor().DeviceScaleFactor()
		h.guest.MoveCursor(r.X/scale, r.Y/scale)
	case wire.ButtonDown:
		h.guest.PressMouseButton(buttons[r.N])
	case wire.ButtonUp:
		h.guest.ReleaseMouseButton(buttons[r.N])
	case wire.KeyDown, wire.KeyUp:
		key, err := keyNamed(r.Text)
		if err != nil {
			return err
		}
		if r.Op == wire.KeyDown {
			h.guest.PressKey(key)
		} else {
			h.guest.ReleaseKey(key)
		}
	case wire.Wheel:
		h.guest.ScrollWheel(r.X, r.Y)
	case wire.Commit, wire.Compose:
		if h.field == nil || h.field.IsClosed() {
			return fmt.Errorf("no field has the keyboard to take %q", r.Text)
		}
		if r.Op == wire.Commit {
			h.field.Commit(r.Text)
		} else {
			h.field.SetComposition(r.Text, len(r.Text), len(r.Text))
		}
	case wire.Tick:
		h.guest.AdvanceTicks(r.N)
		h.guest.WaitTicks()
	case wire.Screenshot:
		h.guest.AdvanceFrame()
		if !h.guest.WaitFrame() || !h.guest.CompositeFrame() {
			return errors.New("the program drew no frame")
		}
		reply.Image = image.NewRGBA(h.screen.Bounds())
		h.screen.ReadPixels(reply.Image.Pix)
		for i := 3; i < len(reply.Image.Pix); i += 4 {
			reply.Image.Pix[i] = 0xff // A window shows black where nothing is drawn.
		}
	}
	return nil
}

func keyNamed(name string) (ebiten.Key, error) {
	switch name {
	case "Ctrl":
		return ebiten.KeyControlLeft, nil
	case "Shift":
		return ebiten.KeyShiftLeft, nil
	case "Alt":
		return ebiten.KeyAltLeft, nil
	}
	for key := range ebiten.KeyMax + 1 {
		if name != "" && screen.KeyName(key) == rawinput.Key(name) {
			return key, nil
		}
	}
	return 0, fmt.Errorf("no key is named %q", name)
}
