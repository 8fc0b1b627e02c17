package export

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"html/template"

	"pinwheel/internal/gamezip"
)

//go:embed index.html
var pageTemplate string

// Site returns the files of a web game by name, for a server of our own. It ignores the project's errors and the target.
func Site(ctx context.Context, r Request) (map[string][]byte, error) {
	files, err := r.site(ctx)
	byName := map[string][]byte{}
	for _, f := range files {
		if !f.Remove {
			byName[f.Name] = f.Data
		}
	}
	return byName, err
}

// site is the files of a web game. With the editor it also has the player alone, so that the page can export games.
func (r Request) site(ctx context.Context) ([]file, error) {
	packed, err := gamezip.Pack(r.Files, r.Editor, 0)
	if err != nil {
		return nil, err
	}
	parts := []part{webLoader(), webPlayer()}
	if r.Editor {
		parts = append(parts, webEditor())
	}
	found, err := r.players().get(ctx, parts...)
	if err != nil {
		return nil, err
	}
	loader, player, engine := found[0], found[1], found[len(found)-1]
	page, err := r.page(len(engine) + len(packed))
	return []file{
		{Name: "index.html", Data: page},
		{Name: webLoader().name, Data: loader},
		{Name: "game.wasm", Data: engine},
		{Name: gamezip.Name, Data: packed},
		{Name: webPlayer().name, Data: player, Remove: !r.Editor},
	}, err
}

// page is index.html, for a game whose download is of some size.
func (r Request) page(size int) ([]byte, error) {
	var icon []byte
	if picture := r.Content.Icon(); picture != nil {
		icon = encodePNG(square(picture, 64))
	}
	var page bytes.Buffer
	err := template.Must(template.New("").Parse(pageTemplate)).Execute(&page, struct {
		Title, Icon string
		Bytes       int
	}{r.Content.Settings.Title, base64.StdEncoding.EncodeToString(icon), size})
	return page.Bytes(), err
}
