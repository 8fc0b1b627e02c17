package cli

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"pinwheel/internal/gamezip"
)

func TestTheAddressAfterListenMayBeLeftOut(t *testing.T) {
	for line, want := range map[string][2]string{
		"game --listen":                {"game", ""},
		"--listen game":                {"game", ""},
		"--listen --edit game":         {"game", ""},
		"--listen 0.0.0.0 game":        {"game", "0.0.0.0"},
		"play game --listen :4242":     {"game", ":4242"},
		"game --listen [::1]:4242":     {"game", "[::1]:4242"},
		"game --listen=desk --control": {"game", "desk"},
		`--listen C:\game`:             {`C:\game`, ""},
	} {
		var parsed commands
		_, err := kong.Must(&parsed, kong.Vars{"version": ""}).Parse(strings.Fields(line))
		if c := parsed.Play; err != nil || !c.Listen.given || [2]string{c.Dir, c.Listen.address} != want {
			t.Errorf("%s gave %+v, %v", line, c, err)
		}
	}
}

func TestMisusingTheLinkIsAUsageError(t *testing.T) {
	for line, want := range map[string]string{
		"--control":              "--control goes with --listen",
		"--serve --record a":     "do not go with --serve",
		"attach 127.0.0.1:4242":  "not a whole address",
		"attach 127.0.0.1:1/A-B": "not a whole address",
	} {
		var printed strings.Builder
		if status := Run(strings.Fields(line), &Env{Stdout: &printed, Stderr: &printed}); status != statusUsage || !strings.Contains(printed.String(), want) {
			t.Errorf("%s gave status %d: %s", line, status, &printed)
		}
	}
}

func TestAnExportWithoutTheEditorDoesNotListen(t *testing.T) {
	env, given := &Env{game: &gamezip.Game{}}, optionalAddress{given: true}
	for _, command := range []interface{ Run(*Env) error }{
		&playCommand{listenFlags: listenFlags{Listen: given}}, &playCommand{listenFlags: listenFlags{Serve: given}}, &attachCommand{},
	} {
		if err := command.Run(env); err == nil || !strings.Contains(err.Error(), "without the editor") {
			t.Errorf("%+v gave %v", command, err)
		}
	}
}
