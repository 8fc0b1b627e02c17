package dom

import (
	"errors"
	"syscall/js"
)

// Document is the page's document.
func Document() js.Value { return js.Global().Get("document") }

// Listen handles an event for as long as the page lives, before any listener below target does. The handler must not block.
func Listen(target js.Value, event string, handle func(e js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", event, listener, true)
}

// Await waits for a promise. A rejection is a [js.Error].
func Await(promise js.Value) (result js.Value, err error) {
	done := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(done)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = js.Error{Value: js.Global().Call("Object", args[0])}
		close(done)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-done
	return result, err
}

// Name is the name of a JavaScript exception, such as "QuotaExceededError", or "" for another error.
func Name(err error) string {
	if thrown, ok := errors.AsType[js.Error](err); ok {
		return thrown.Get("name").String()
	}
	return ""
}

// ToGo copies a Uint8Array.
func ToGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// ToJS copies bytes to a new Uint8Array.
func ToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// NewPromise returns a promise, and the function that resolves it.
func NewPromise() (promise, resolve js.Value) {
	executor := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve = args[0]
		return nil
	})
	defer executor.Release()
	promise = js.Global().Get("Promise").New(executor)
	return promise, resolve
}
