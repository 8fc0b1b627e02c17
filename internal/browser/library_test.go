package browser_test

import (
	"errors"
	"strings"
	"testing"

	"pinwheel/internal/browser"
	"pinwheel/internal/browser/fakebrowser"
)

const script = "assets/a.lua"

func game(version string) map[string][]byte {
	return map[string][]byte{"pinwheel.json": []byte(`{"title": "Fox"}`), script: []byte(version)}
}

func visit(b *fakebrowser.Browser, version string) *browser.Project {
	return browser.OpenLibrary(b, game(version)).Start()
}

func expect(t *testing.T, p *browser.Project, want string) {
	t.Helper()
	if got := string(p.Files()[script]); got != want || len(p.Files()) != 2 {
		t.Fatalf("the script is %q among %d files, want %q", got, len(p.Files()), want)
	}
}

func save(t *testing.T, p *browser.Project, text string) {
	t.Helper()
	if err := p.Store.Write(script, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func TestAVisitorGetsTheLatestGameUntilTheyEditIt(t *testing.T) {
	b := fakebrowser.New()
	expect(t, visit(b, "first"), "first")
	if len(b.Values) > 0 {
		t.Errorf("playing stored %d values", len(b.Values))
	}
	save(t, visit(b, "second"), "mine")
	expect(t, visit(b, "third"), "mine")
	another := game("another")
	another["pinwheel.json"] = []byte(`{"title": "Fox", "id": "another"}`)
	expect(t, browser.OpenLibrary(b, another).Start(), "another")
}

func TestProjectsAreListedOpenedAndDeleted(t *testing.T) {
	b := fakebrowser.New()
	library := browser.OpenLibrary(b, game("published"))
	first, second := library.Add(game("first")), library.Add(game("second"))
	expect(t, visit(b, "published"), "second")
	if _, err := library.Open(first.ID); err != nil {
		t.Fatal(err)
	}
	expect(t, visit(b, "published"), "first")
	err := errors.Join(second.Store.Write("pinwheel.json", []byte(`{"title": "Hen"}`)), first.Cache().Write("x/y", nil), library.Delete(first.ID))
	entries, _ := library.List()
	if err != nil || len(entries) != 1 || entries[0].Title != "Hen" {
		t.Fatalf("the list is %v: %v", entries, err)
	}
	for key := range b.Values {
		if strings.Contains(key, first.ID) {
			t.Errorf("%s is left", key)
		}
	}
	if _, err := library.Open(first.ID); err == nil {
		t.Error("a deleted project opened")
	}
	save(t, first, "from a tab that still had it")
	expect(t, visit(b, "published"), "from a tab that still had it")
}

func TestATabDoesNotOverwriteAnother(t *testing.T) {
	b := fakebrowser.New()
	for range 2 { // before the game is stored, and after
		one, other := visit(b, "published"), visit(b, "published")
		save(t, one, "one")
		if err := other.Store.Write(script, []byte("other")); err == nil || !strings.Contains(err.Error(), "another tab") {
			t.Errorf("the second save gave %v", err)
		}
		expect(t, visit(b, "published"), "one")
	}
}

func TestFullStorageFailsASaveAndRefusedStorageDoesNot(t *testing.T) {
	b := fakebrowser.New()
	p := visit(b, "published")
	b.Full = true
	if err := p.Store.Write(script, []byte("mine")); !errors.Is(err, browser.ErrFull) || !errors.Is(p.Problem(), browser.ErrFull) {
		t.Errorf("saving gave %v, and the problem is %v", err, p.Problem())
	}
	expect(t, p, "published")
	b.Full = false
	save(t, p, "mine")
	if p.Problem() != nil {
		t.Errorf("the problem is still %v", p.Problem())
	}

	b.Refused = true
	p = visit(b, "published")
	save(t, p, "in memory")
	expect(t, p, "in memory")
	if !errors.Is(p.Problem(), browser.ErrRefused) {
		t.Errorf("the problem is %v", p.Problem())
	}
}

func TestAFailedSaveIsReportedAsOnADisk(t *testing.T) {
	b := fakebrowser.New()
	p := visit(b, "first")
	b.Full = true
	if err := p.Store.Write(script, nil); !errors.Is(err, browser.ErrFull) || strings.Contains(err.Error(), script) {
		t.Errorf("Write gave %v, and should leave naming the file to its caller", err)
	}
	if err := p.Store.Apply(); err != nil {
		t.Errorf("saving nothing gave %v", err)
	}
}
