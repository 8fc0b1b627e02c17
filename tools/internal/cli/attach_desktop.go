//go:build !js

package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"

	"pinwheel/editor"
	"pinwheel/internal/attach/client"
	"pinwheel/internal/attach/host"
	"pinwheel/internal/attach/serve"
	"pinwheel/internal/attach/transport"
	"pinwheel/internal/export"
	"pinwheel/internal/game/project"
	"pinwheel/internal/player"
	"pinwheel/internal/player/window"
	"pinwheel/internal/screen"
)

func (c *attachCommand) Run(env *Env) error {
	if env.game != nil && !env.game.Editor {
		return errNoEditor()
	}
	invitation, err := transport.ParseInvitation(c.Address)
	if err != nil {
		return usageError{err}
	}
	machine, _ := os.Hostname() // The client has a name for one that lacks it.
	win := window.New()
	fmt.Fprintf(env.Stderr, "Attaching to %s…\n", invitation.Address)
	attached, err := client.Connect(context.Background(), client.Options{
		Dial: invitation.Dial, Name: cmp.Or(c.Name, machine), Catalog: env.Catalog, World: allCores(), Platform: win,
	})
	if err != nil {
		return fmt.Errorf("cannot attach: %w", err)
	}
	defer attached.Close()
	if c.Control {
		attached.AskForControl()
	}
	p := attached.Player()
	detach := editor.Attach(p, editor.Options{Store: attached.Store(), Clipboard: screen.Clipboard(), CacheDir: cacheDir(), Open: true, Client: attached})
	defer detach()
	return win.Run(p, nil)
}

// listen makes a player a host, and adds that to the options of its editor.
func (c *playCommand) listen(env *Env, p *player.Player, o *editor.Options) (stop func(), err error) {
	h := host.New(p, host.Options{GrantControl: c.Control, Log: env.log})
	server, err := transport.Listen(c.Listen.address, h.Serve)
	if err != nil {
		return nil, err
	}
	env.printInvitations(server)
	o.Host, o.Address = h, server.Invitations()[0].String()
	return func() {
		server.Close()
		h.Close()
	}, nil
}

func (env *Env) log(line string) { env.printf("%s", line) }

func (env *Env) printInvitations(server *transport.Server) {
	fmt.Fprintln(env.Stdout, "Attach an editor with this. Whoever has it can read the project and watch the game:")
	for _, invitation := range server.Invitations() {
		fmt.Fprintf(env.Stdout, "  %s attach %s\n", env.name(), invitation)
	}
}

// serve runs the game in a browser, until it is interrupted.
func (c *playCommand) serve(env *Env, store *project.Store, watcher *project.Watcher, content *project.Content) error {
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt)
	defer release()
	listener, err := transport.Bind(c.Serve.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	site, err := export.Site(ctx, export.Request{Content: content, Editor: true, Source: c.Source, Progress: env.progress})
	if err != nil {
		return err
	}
	settings := serve.Settings{Scene: c.Scene, Edit: c.Edit, GrantControl: c.Control}
	pages := serve.Start(listener, serve.Options{Store: store, Watcher: watcher, Site: site, Settings: settings, Log: env.log})
	defer pages.Close()
	editors, err := transport.Listen(c.Listen.address, pages.Relay)
	if err != nil {
		return err
	}
	defer editors.Close()
	fmt.Fprintln(env.Stdout, "Open the game in a browser at:")
	for _, url := range pages.URLs() {
		fmt.Fprintf(env.Stdout, "  %s\n", url)
	}
	if !transport.IsLoopback(listener) {
		fmt.Fprintln(env.Stdout, "That link is not encrypted. Anyone who can watch this network can read the project, and save changes to its files.")
	}
	env.printInvitations(editors)
	<-ctx.Done()
	return nil
}
