//go:build !js

package saves

import (
	"os"
	"path/filepath"
)

// Default returns the storage for the game with an id, in the user's configuration folder.
func Default(id string) (Storage, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return nil, err
	}
	return InFolder(filepath.Join(dir, "pinwheel", "saves"), id), nil
}
