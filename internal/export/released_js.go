package export

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"

	"pinwheel/internal/dom"
)

// released fetches parts from beside the page. It waits for the browser, so it must not be called from an event handler.
func released(_ context.Context, parts []part) ([][]byte, error) {
	found := make([][]byte, len(parts))
	for i, p := range parts {
		if p.target != Web {
			return nil, fmt.Errorf("a page cannot export for %s; download the project, and export it with Pinwheel on a desktop", p.target.Title())
		}
		name := p.name
		if p == webEditor() {
			name = "game.wasm" // which is running
		}
		data, err := fetch(name)
		if err != nil {
			return nil, fmt.Errorf("exporting needs the file %s from beside this page: %w", name, err)
		}
		found[i] = data
	}
	return found, nil
}

// fetch calls the download function of index.html, which refuses an error page in the place of a file.
func fetch(name string) ([]byte, error) {
	array, err := dom.Await(js.Global().Call("pinwheelDownload", name))
	if thrown, ok := errors.AsType[js.Error](err); ok {
		return nil, errors.New(thrown.Get("message").String())
	}
	return dom.ToGo(array), nil
}
