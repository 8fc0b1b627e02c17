package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"pinwheel/editor"
	"pinwheel/internal/attach/serve"
	"pinwheel/internal/browser"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/player"
	"pinwheel/internal/player/window"
	"pinwheel/internal/safefile"
	"pinwheel/internal/screen"
)

type playCommand struct {
	Dir    string `arg:"" optional:"" help:"The project's folder. The default is the project that the current folder is in, else the built-in sample."`
	Scene  string `placeholder:"NAME" help:"The scene to start in."`
	Edit   bool   `help:"Start with the editor open."`
	Record string `placeholder:"FILE" help:"On quitting, write the run to a play file."`
	savesFlag
	listenFlags
}

func (c *playCommand) Run(env *Env) error {
	withEditor := env.game == nil || env.game.Editor
	if (c.Edit || c.Listen.given || c.Serve.given) && !withEditor {
		return errNoEditor()
	}
	if url := serve.OwnURL(); url != "" {
		return c.runServed(env, url)
	}
	if page := browser.Current(); page != nil && env.game != nil && withEditor {
		return c.runInPage(env, page)
	}
	store, err := env.open(c.Dir)
	if err != nil {
		return err
	}
	watcher, err := store.Watch()
	if err != nil && store.Dir != "" {
		env.printf("files will not reload when they change: %v", err)
	}
	report(env.Stderr, store.Dir, watcher.Problems())
	defer watcher.Close()
	content := world.LoadStore(env.Catalog, store)
	report(env.Stderr, store.Dir, content.Problems)
	if err := checkScene(content, c.Scene); err != nil && c.Scene != "" {
		return err
	}
	if c.Serve.given {
		return c.serve(env, store, watcher, content)
	}
	var interrupted <-chan struct{}
	if c.Record != "" {
		if err := safefile.CheckWritable(c.Record); err != nil {
			return usagef("cannot record: %s: %w", c.Record, err)
		}
	}
	if c.Record != "" || c.Listen.given || slices.ContainsFunc(content.Settings.Values, func(v project.GameValue) bool { return v.Saved }) {
		// The first Ctrl+C ends the run, keeps its recording and saved values, and tells attached editors. A second kills the program as usual.
		ctx, release := signal.NotifyContext(context.Background(), os.Interrupt)
		defer release()
		context.AfterFunc(ctx, release)
		interrupted = ctx.Done()
	}
	options := c.liveOptions(env, content.Settings)
	defer options.Saves.Flush()
	options.Forget = !withEditor && c.Record == ""
	s := session.New(content, cmp.Or(c.Scene, content.Settings.StartScene), options)
	win := window.New()
	p := player.New(s, watcher, win)
	if withEditor {
		o := editor.Options{Store: store, Clipboard: screen.Clipboard(), CacheDir: cacheDir(), Open: c.Edit}
		if c.Listen.given {
			stop, err := c.listen(env, p, &o)
			if err != nil {
				return err
			}
			defer stop()
		}
		detach := editor.Attach(p, o)
		defer detach()
	}
	err = win.Run(p, interrupted)
	if err != nil || c.Record == "" {
		return err
	}
	return c.record(env, s)
}

func errNoEditor() error { return usagef("this game was exported without the editor") }

// cacheDir is where the editor keeps unsaved work, or "" if the user has no cache folder.
func cacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "pinwheel")
}

func (c *playCommand) record(env *Env, s *session.Session) error {
	text, faithful, err := play.Record(s)
	if err != nil {
		return err
	}
	if !faithful {
		env.printf("files changed during the run, so the recording expects what its input does under the last of them")
	}
	if err := safefile.WriteFile(c.Record, text, 0); err != nil {
		return fmt.Errorf("cannot write %q: %w", c.Record, err)
	}
	return nil
}
