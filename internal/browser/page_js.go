package browser

import (
	"io/fs"
	"strings"
	"syscall/js"
	"testing/fstest"
	"time"

	"pinwheel/internal/dom"
)

// Current returns the page that this program runs in, or nil.
func Current() Browser {
	if !dom.Document().Truthy() {
		return nil
	}
	p := &page{}
	dom.Listen(js.Global(), "beforeunload", func(e js.Value) {
		if p.askBeforeLeaving {
			e.Call("preventDefault")
		}
	})
	return p
}

type page struct {
	title            string
	askBeforeLeaving bool
}

func (p *page) SetTitle(title string) {
	if title != p.title {
		p.title = title
		dom.Document().Set("title", title)
	}
}

func (p *page) AskBeforeLeaving(ask bool) { p.askBeforeLeaving = ask }

func (*page) Download(name string, data []byte) {
	urls, link := js.Global().Get("URL"), dom.Document().Call("createElement", "a")
	url := urls.Call("createObjectURL", js.Global().Get("Blob").New([]any{dom.ToJS(data)}, map[string]any{"type": "application/octet-stream"}))
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	// Nothing tells a page when a download has ended.
	time.AfterFunc(10*time.Minute, func() { urls.Call("revokeObjectURL", url) })
}

func (*page) Choose(several bool, extensions ...string) <-chan fs.FS {
	chosen := make(chan fs.FS, 1)
	input := dom.Document().Call("createElement", "input")
	input.Set("type", "file")
	input.Set("multiple", several)
	input.Set("accept", strings.Join(extensions, ","))
	dom.Listen(input, "change", func(js.Value) {
		go func() { chosen <- readFiles(input.Get("files")) }()
	})
	input.Call("click")
	return chosen
}

// readFiles reads a FileList. A file that cannot be read is empty, which its reader reports as damaged.
func readFiles(list js.Value) fs.FS {
	files := fstest.MapFS{}
	for i := range list.Length() {
		file := &fstest.MapFile{}
		if buffer, err := dom.Await(list.Index(i).Call("arrayBuffer")); err == nil {
			file.Data = dom.ToGo(js.Global().Get("Uint8Array").New(buffer))
		}
		files[list.Index(i).Get("name").String()] = file
	}
	return files
}
