package export

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"
)

// released fetches parts from beside the page. It waits for the browser, so it must not be called from an event handler.
func released(ctx context.Context, parts []part) ([][]byte, error) {
	found := make([][]byte, len(parts))
	for i, p := range parts {
		if p.target != Web {
			return nil, fmt.Errorf("a page cannot export for %s; download the project, and export it with Pinwheel on a desktop", p.target.Title())
		}
		name := p.name
		if p == webEditor() {
			name = "game.wasm" // which is running
		}
		data, err := fetch(ctx, name)
		if err != nil {
			return nil, fmt.Errorf("exporting needs the file %s from beside this page: %w", name, err)
		}
		found[i] = data
	}
	return found, nil
}

// fetch calls the download function of index.html, which refuses an error page in the place of a file.
func fetch(ctx context.Context, name string) ([]byte, error) {
	type result struct {
		data []byte
		err  error
	}
	done := make(chan result, 1)
	var onFile, onError js.Func
	finish := func(r result) {
		onFile.Release()
		onError.Release()
		done <- r
	}
	onFile = js.FuncOf(func(_ js.Value, args []js.Value) any {
		data := make([]byte, args[0].Length())
		js.CopyBytesToGo(data, args[0])
		finish(result{data: data})
		return nil
	})
	onError = js.FuncOf(func(_ js.Value, args []js.Value) any {
		finish(result{err: errors.New(args[0].Get("message").String())})
		return nil
	})
	js.Global().Call("pinwheelDownload", name).Call("then", onFile, onError)
	select {
	case r := <-done:
		return r.data, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
