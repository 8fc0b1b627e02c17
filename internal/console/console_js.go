package console

import "syscall/js"

func attach() {}

// alert leaves the message for index.html, which shows it when the program has ended.
func alert(_, message string) { js.Global().Set("pinwheelFailure", message) }
