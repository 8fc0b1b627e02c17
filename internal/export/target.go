package export

import (
	"runtime"
	"strings"
)

// A Target is where a game is to run: a GOOS and a GOARCH, joined by a slash.
type Target string

// Web is the target of browsers.
const Web Target = "js/wasm"

// Systems lists the desktop targets that Pinwheel is released for.
func Systems() []Target {
	return []Target{"windows/amd64", "darwin/arm64", "darwin/amd64", "linux/amd64", "linux/arm64"}
}

// Targets lists the web and the systems.
func Targets() []Target { return append([]Target{Web}, Systems()...) }

// Host is the target that this program runs on.
func Host() Target { return Target(runtime.GOOS + "/" + runtime.GOARCH) }

// Title names the target for a person.
func (t Target) Title() string {
	switch t {
	case Web:
		return "Web"
	case "windows/amd64":
		return "Windows"
	case "darwin/arm64":
		return "macOS (Apple silicon)"
	case "darwin/amd64":
		return "macOS (Intel)"
	case "linux/amd64":
		return "Linux"
	case "linux/arm64":
		return "Linux (ARM)"
	}
	return string(t)
}

func (t Target) goos() string {
	goos, _, _ := strings.Cut(string(t), "/")
	return goos
}

func (t Target) goarch() string {
	_, goarch, _ := strings.Cut(string(t), "/")
	return goarch
}

// slug is the target as a part of a file's name.
func (t Target) slug() string { return t.goos() + "-" + t.goarch() }

// extension is what the system needs at the end of a game's name.
func (t Target) extension() string {
	return map[string]string{"windows": ".exe", "darwin": ".app"}[t.goos()]
}
