package cli

import (
	"pinwheel/editor"
	"pinwheel/internal/browser"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/player"
	"pinwheel/internal/player/window"
	"pinwheel/internal/projectzip"
	"pinwheel/internal/screen"
	"pinwheel/internal/templates"
)

// runInPage plays a web export that has the editor. Its projects are kept in the browser, and
// the user can go from one to another.
func (c *playCommand) runInPage(env *Env, b browser.Browser) error {
	published, err := projectzip.Read(env.game.Project)
	if err != nil {
		return err
	}
	page := editor.Page{Browser: b, Library: browser.OpenLibrary(b, published), Templates: env.templates}
	win, clipboard := window.New(), screen.Clipboard()
	var stop func()
	start := func(p *browser.Project, open bool) *player.Player {
		content := world.LoadStore(env.Catalog, p.Store)
		report(env.Stderr, "", content.Problems)
		options := c.liveOptions(env, content.Settings)
		started := player.New(session.New(content, content.Settings.StartScene, options), nil, win)
		page.Project = p
		detach := editor.Attach(started, editor.Options{Store: p.Store, Clipboard: clipboard, Page: &page, Open: open})
		stop = func() {
			detach()
			options.Saves.Flush()
		}
		return started
	}
	page.Switch = func(p *browser.Project) {
		stop()
		win.SetPlayer(start(p, true))
	}
	first := page.Library.Start()
	return win.Run(start(first, first.Stored()), nil)
}

// templates leaves out the one that a program with a sample of its own lacks.
func (env *Env) templates() (all []editor.Template) {
	for _, name := range templates.Names() {
		if files, err := env.newProject(name, "My game"); err == nil {
			all = append(all, editor.Template{Name: name, Summary: templates.Summary(name), Files: files})
		}
	}
	return all
}
