package serve

import "syscall/js"

// OwnURL returns the address of the page that this program runs in, if a Server served it, or else "".
func OwnURL() string {
	if !js.Global().Get(marker).Truthy() {
		return ""
	}
	location := js.Global().Get("location")
	return location.Get("origin").String() + location.Get("pathname").String()
}
