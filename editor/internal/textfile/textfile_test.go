package textfile

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/draw"
)

func TestHighlight(t *testing.T) {
	names := map[draw.Color]string{commentColor: "comment", keywordColor: "keyword", stringColor: "string", numberColor: "number", callColor: "call"}
	for _, c := range []struct{ path, text, want string }{
		{"a.lua", `local x2 = f(1.5, "a\"--") -- it's`, `keyword:local call:f number:1.5 string:"a\"--" comment:-- it's`},
		{"a.lua", "--[=[ a ]]\nb ]=] t[ [[s]] ] ending", "comment:--[=[ a ]]\nb ]=] string:[[s]]"},
		{"a.lua", "'open\nend", "string:'open keyword:end"},
		{"a.play", `10 expect "A #1" x # why`, `number:10 keyword:expect string:"A #1" comment:# why`},
		{"a.scene", `{"on": true, "at": [[1]]}`, `string:"on" keyword:true string:"at" number:1`},
	} {
		var got []string
		for _, run := range languageOf(c.path).highlight(c.text) {
			got = append(got, names[run.Color]+":"+c.text[run.From:run.To])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q is colored as %q, want %q", c.text, got, c.want)
		}
	}
}

func FuzzHighlight(f *testing.F) {
	for _, seed := range []string{`"\`, "--[==", "[[", "a(\xff1.", "# 語"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.lua", "a.play", "a.json"} {
			end := 0
			for _, run := range languageOf(path).highlight(text) {
				if run.From < end || run.To <= run.From || run.To > len(text) {
					t.Fatalf("%s: the run %v follows %d", path, run.Span, end)
				}
				end = run.To
			}
		}
	})
}

func TestAFileIsOneArgumentOfTheUsersEditor(t *testing.T) {
	const file = "/my games/a;b {line}.lua"
	for arguments, want := range map[string][]string{
		`--goto  {file}:{line}`: {"--goto", file + ":12"},
		`"-x y" +{line}`:        {"-x y", "+12", file},
	} {
		process, err := prepare(fmt.Sprintf(`"%s" %s`, os.Args[0], arguments), file, 12)
		if err != nil || !slices.Equal(process.Args[1:], want) {
			t.Errorf("%s gives %v and %v, want %q", arguments, process, err, want)
		}
	}
	for command, want := range map[string]string{"": "write a program", `"open`: "write a program", "no-such-editor {file}": `no program "no-such-editor"`} {
		if err := CheckCommand(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", command, err, want)
		}
	}
}
