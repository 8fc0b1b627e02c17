package export_test

import (
	"path/filepath"
	"strings"
	"testing"

	"pinwheel/internal/browsertest"
)

func TestWebExportKeepsSavesAcrossQuittingAndAReload(t *testing.T) {
	browsertest.Need(t)
	dir := newProject(t, "empty")
	write(t, filepath.Join(dir, "pinwheel.json"), `{"version": 1, "id": "web-test", "values": {"gold": 0, "visits": {"type": "float", "saved": true}}}`)
	write(t, filepath.Join(dir, "scenes", "main.scene"), `{"version": 1, "entities": [{"name": "E", "components": {"script": {"path": "s.lua"}}}]}`)
	write(t, filepath.Join(dir, "assets", "s.lua"), `function on_update()
		local frame = math.floor(Game.time() * 60 + 0.5)
		if frame == 1 and Game.has_save("one") then Game.load("one") end
		if frame == 3 then Game.add("visits", 1) Game.add("gold", 10) Game.save("one") end
		if frame == 5 then Game.quit() end
	end`)
	site := browsertest.Serve(t, browsertest.Export(t, dir))

	b := browsertest.Start(t, browsertest.Options{})
	stored := func(name string) string { return b.Eval(`localStorage.getItem("pinwheel/web-test/` + name + `")`) }
	visitUntil := func(what, visits, gold string) {
		b.Visit(site)
		b.Until(what, func() bool {
			return strings.Contains(stored("values.json"), `"visits": `+visits) && strings.Contains(stored("slot-one.json"), `"gold": `+gold)
		})
		b.Until("the page said that the game has ended", func() bool {
			return strings.HasPrefix(b.Eval(`document.getElementById("status").textContent`), "The game has ended.")
		})
	}
	visitUntil("the first visit saved", "1", "10")
	visitUntil("the second visit saved", "2", "20")
	b.Eval(`localStorage.setItem("pinwheel/web-test/slot-one.json", "{damaged")`)
	visitUntil("the third visit saved", "3", "10")
	if got := stored("slot-one.json.bad"); got != "{damaged" {
		t.Errorf("the damaged save was set aside as %q", got)
	}
}
