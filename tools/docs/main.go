// Docs writes the manual's reference pages, and the record of what is promised
// to programs, from the declarations. Run it from the repository's root.
package main

import (
	"log"
	"os"
)

// pages is each generated file, by its path from the repository's root.
func pages(root string) (map[string]string, error) {
	api, err := promises(root)
	return map[string]string{
		"docs/ops.md":        opsPage(),
		"docs/components.md": componentsPage(),
		"docs/functions.md":  functionsPage(),
		"docs/lua.md":        luaPage(),
		"testdata/api.txt":   api,
	}, err
}

func main() {
	all, err := pages(".")
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range all {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
