package saves

import (
	"fmt"
	"slices"
	"strings"
	"syscall/js"
)

// A browser keeps a game's saves in localStorage, under keys with one prefix.
type browser struct {
	storage js.Value
	prefix  string
}

// Default returns the storage for the game with an id, in the browser.
func Default(id string) (_ Storage, err error) {
	defer catch(&err)
	// The getter throws where storage is forbidden, and only Call turns that into a panic that can be recovered.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return browser{storage, "pinwheel/" + folderName(id) + "/"}, nil
}

// catch turns a JavaScript exception into an error. Call it with defer.
func catch(err *error) {
	if thrown := recover(); thrown != nil {
		*err = fmt.Errorf("the browser's storage refused: %v", thrown)
	}
}

func (b browser) Locate(name string) string { return b.prefix + name }

func (b browser) List() (names []string, err error) {
	defer catch(&err)
	for i := range b.storage.Length() {
		if name, ok := strings.CutPrefix(b.storage.Call("key", i).String(), b.prefix); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

func (b browser) Read(name string) (_ string, err error) {
	defer catch(&err)
	return b.storage.Call("getItem", b.Locate(name)).String(), nil
}

func (b browser) Write(name, text string) (err error) {
	defer catch(&err)
	b.storage.Call("setItem", b.Locate(name), text)
	return nil
}

func (b browser) Rename(from, to string) error {
	text, err := b.Read(from)
	if err != nil {
		return err
	}
	if err := b.Write(to, text); err != nil {
		return err
	}
	return b.Remove(from)
}

func (b browser) Remove(name string) (err error) {
	defer catch(&err)
	b.storage.Call("removeItem", b.Locate(name))
	return nil
}

// WriteInterval is one frame, since a page can be closed with no warning.
func (browser) WriteInterval() int { return 1 }
