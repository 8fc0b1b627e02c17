package cli

import (
	"cmp"
	"context"
	"errors"
	"net/netip"

	"github.com/alecthomas/kong"

	"pinwheel/editor"
	"pinwheel/internal/attach/serve"
	"pinwheel/internal/attach/transport"
	"pinwheel/internal/browser"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/player"
	"pinwheel/internal/player/window"
	"pinwheel/internal/screen"
)

// listenFlags are the flags of play that let editors attach.
type listenFlags struct {
	Listen  optionalAddress `placeholder:"[HOST:PORT]" help:"Let editors attach, and print what to attach with. Without an address, only this machine can; 0.0.0.0 lets the network."`
	Serve   optionalAddress `placeholder:"[HOST:PORT]" help:"Serve the game to a browser in place of opening a window, and let editors attach to it there."`
	Control bool            `help:"With --listen or --serve: give control to the first editor that asks."`
	Source  string          `placeholder:"DIR" help:"With --serve: where this program's source is, if it has moved since the build."`
}

// An optionalAddress is the value of a flag that may be followed by an address.
type optionalAddress struct {
	given   bool
	address string
}

// Decode takes the next argument only if it looks like an address, since it may be the project's folder.
func (a *optionalAddress) Decode(ctx *kong.DecodeContext) error {
	a.given = true
	next := ctx.Scan.Peek()
	if text, ok := next.Value.(string); ok && (next.Type == kong.FlagValueToken || isAddress(text)) {
		a.address = text
		ctx.Scan.Pop()
	}
	return nil
}

func isAddress(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil || text == "localhost" || transport.HasPort(text) && text[0] != '-'
}

func (c *playCommand) Validate() error {
	switch {
	case c.Control && !c.Listen.given && !c.Serve.given:
		return errors.New("--control goes with --listen or --serve")
	case c.Source != "" && !c.Serve.given:
		return errors.New("--source goes with --serve")
	case c.Serve.given && (c.Record != "" || c.Saves != ""):
		return errors.New("--record and --saves do not go with --serve, since the game runs in a browser")
	}
	return nil
}

// runServed is the page's side of --serve. Its project is the server's folder, and not one in the browser's storage.
func (c *playCommand) runServed(env *Env, url string) error {
	page, err := serve.Join(context.Background(), url)
	if err != nil {
		return err
	}
	content := world.LoadStore(env.Catalog, page.Store)
	options := c.liveOptions(env, content.Settings)
	defer options.Saves.Flush()
	win := window.New()
	p := player.New(session.New(content, cmp.Or(page.Settings.Scene, content.Settings.StartScene), options), nil, win)
	h := page.Host(p, browser.Current().AskBeforeLeaving)
	detach := editor.Attach(p, editor.Options{Store: page.Store, Clipboard: screen.Clipboard(), Open: page.Settings.Edit, Host: h})
	defer detach()
	return win.Run(p, nil)
}
