package saves

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"pinwheel/internal/safefile"
	"pinwheel/internal/source"
)

// A folder keeps a game's saves on disk. It is made by the first write.
type folder struct{ safefile.Folder }

// InFolder returns the storage for the game with an id, in a folder that other games may share.
func InFolder(dir, id string) Storage {
	return folder{safefile.Folder{Path: filepath.Join(dir, folderName(id))}}
}

func (f folder) Locate(name string) string { return filepath.Join(f.Path, name) }

func (f folder) List() (names []string, err error) {
	if err := f.Recover(); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, safefile.Cause(err)
}

func (f folder) Read(name string) (string, error) {
	switch info, err := os.Stat(f.Locate(name)); {
	case err != nil:
		return "", safefile.Cause(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not an ordinary file")
	case info.Size() > source.MaxText:
		return "", source.ErrTooLarge
	}
	data, err := os.ReadFile(f.Locate(name))
	return string(data), safefile.Cause(err)
}

func (f folder) Write(name, text string) error {
	if err := os.MkdirAll(f.Path, 0o777); err != nil {
		return safefile.Cause(err)
	}
	return safefile.Cause(f.Apply(safefile.Change{Name: name, Data: []byte(text)}))
}

func (f folder) Rename(from, to string) error {
	text, err := f.Read(from)
	if err != nil {
		return err
	}
	return safefile.Cause(f.Apply(safefile.Change{Name: to, Data: []byte(text)}, safefile.Change{Name: from, Remove: true}))
}

func (f folder) Remove(name string) error {
	return safefile.Cause(f.Apply(safefile.Change{Name: name, Remove: true}))
}

// WriteInterval is a second, since each write waits for the disk.
func (folder) WriteInterval() int { return 60 }
