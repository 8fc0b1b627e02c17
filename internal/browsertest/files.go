package browsertest

import (
	"context"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"pinwheel/internal/geom"
)

// Download calls start, waits for the page to download a file of some name, and returns its path.
func (p *Page) Download(name string, start func()) string {
	p.t.Helper()
	dir := p.t.TempDir()
	Call(p, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir})
	start()
	path := filepath.Join(dir, name)
	p.Until("the download of "+name, func() bool {
		info, err := os.Stat(path) // It has another name until it is whole.
		return err == nil && info.Size() > 0
	})
	return path
}

// Choose calls start, waits for the page to ask for files, and chooses some.
func (p *Page) Choose(start func(), paths ...string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	Call(p, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	opened := chromedp.Events(ctx, page.FileChooserOpened)
	start()
	for chooser, err := range opened {
		p.check(err)
		Call(p, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, BackendNodeID: chooser.BackendNodeID})
		return
	}
}

// Drop drops files or folders on the page.
func (p *Page) Drop(at geom.Vec2, paths ...string) {
	p.t.Helper()
	const copyOperation = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: copyOperation}
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		Call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data})
	}
}
