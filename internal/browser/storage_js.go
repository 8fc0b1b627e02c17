package browser

import (
	"fmt"
	"strings"
	"syscall/js"

	"pinwheel/internal/dom"
	"pinwheel/internal/safefile"
)

// The storage is one object store of an IndexedDB database, whose values are Uint8Arrays.
const databaseName, objectStore = "pinwheel", "files"

type indexedDB struct{ database js.Value }

func (*page) OpenStorage() (_ Storage, err error) {
	defer explain(&err)
	// The getter can throw, and only Call turns that into a panic that can be recovered.
	request := js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB").Call("open", databaseName)
	dom.Listen(request, "upgradeneeded", func(js.Value) { request.Get("result").Call("createObjectStore", objectStore) })
	if err := finish(request, "success", "error"); err != nil {
		return nil, err
	}
	return indexedDB{request.Get("result")}, nil
}

// explain turns an error or a JavaScript exception into ErrFull or ErrRefused. Call it with defer.
func explain(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case error:
		*err = thrown
	default:
		*err = fmt.Errorf("%v", thrown)
	}
	if *err == nil {
		return
	}
	if dom.Name(*err) == "QuotaExceededError" {
		*err = ErrFull
		return
	}
	fmt.Println("storage:", *err) // The browser's own words are for its console.
	*err = ErrRefused
}

// finish waits for one of the two events that end a request or a transaction.
func finish(target js.Value, success, failure string) error {
	promise, resolve := dom.NewPromise()
	target.Call("addEventListener", success, resolve)
	target.Call("addEventListener", failure, resolve)
	event, _ := dom.Await(promise) // It is never rejected.
	if event.Get("type").String() == failure {
		return js.Error{Value: js.Global().Call("Object", target.Get("error"))}
	}
	return nil
}

func (s indexedDB) Read(prefix string) (_ map[string][]byte, err error) {
	defer explain(&err)
	transaction := s.database.Call("transaction", objectStore)
	store, within := transaction.Call("objectStore", objectStore), js.Global().Get("IDBKeyRange").Call("bound", prefix, prefix+"\uffff")
	keys, values := store.Call("getAllKeys", within), store.Call("getAll", within)
	if err := finish(transaction, "complete", "abort"); err != nil {
		return nil, err
	}
	keys, values = keys.Get("result"), values.Get("result")
	found := map[string][]byte{}
	for i := range keys.Length() {
		found[strings.TrimPrefix(keys.Index(i).String(), prefix)] = dom.ToGo(values.Index(i))
	}
	return found, nil
}

func (s indexedDB) Apply(changes ...safefile.Change) (err error) {
	defer explain(&err)
	transaction := s.database.Call("transaction", objectStore, "readwrite")
	store, queued := transaction.Call("objectStore", objectStore), false
	defer func() {
		if !queued { // An exception must not let the earlier changes through.
			transaction.Call("abort")
		}
	}()
	for _, c := range changes {
		if c.Remove {
			store.Call("delete", c.Name)
		} else {
			store.Call("put", dom.ToJS(c.Data), c.Name)
		}
	}
	queued = true
	return finish(transaction, "complete", "abort")
}

// TryLock succeeds where there are no locks, as in a page that is not served over HTTPS.
func (indexedDB) TryLock(name string) (unlock func()) {
	locks := js.Global().Get("navigator").Get("locks")
	if !locks.Truthy() {
		return func() {}
	}
	held, release := dom.NewPromise()
	answered, answer := dom.NewPromise()
	whileHeld := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer.Invoke(args[0])
		return held
	})
	defer whileHeld.Release()
	ended := locks.Call("request", databaseName+"/"+name, map[string]any{"ifAvailable": true}, whileHeld).Call("catch", answer)
	if lock, _ := dom.Await(answered); lock.IsNull() {
		release.Invoke()
		return nil
	}
	return func() {
		release.Invoke()
		_, _ = dom.Await(ended)
	}
}

func (indexedDB) Persist() {
	if manager := js.Global().Get("navigator").Get("storage"); manager.Truthy() {
		manager.Call("persist")
	}
}
