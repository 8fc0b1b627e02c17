package client

import (
	"io/fs"
	"sync/atomic"
	"testing/fstest"

	"pinwheel/internal/attach/protocol"
	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
)

// files is what the client knows of the host's disk.
type files struct {
	store   *project.Store
	disk    disk
	unsaved []project.Change // see protocol.Unsaved
	plays   map[string][]byte
	diskOf  *project.Content // the version from which disk was made, or nil if it must be made again
}

// A disk is a copy of the host's project as it is saved. Any goroutine may read it.
type disk struct{ files atomic.Pointer[fstest.MapFS] }

func (d *disk) Open(name string) (fs.File, error) { return d.files.Load().Open(name) }

// Store is the host's project as it is saved. Writing to it needs control.
func (c *Client) Store() *project.Store { return c.store }

// HostFiles is how the host's files stand, besides what its session runs.
type HostFiles struct {
	Run   string           // differs if the host's program has been started again
	Saved []project.Change // what the disk holds, for each file that has unsaved edits
}

// HostFiles reports false unless the replica has all the host's changes, and the host all the replica's requests.
func (c *Client) HostFiles() (HostFiles, bool) {
	return HostFiles{c.run, c.unsaved}, c.settled()
}

func (c *Client) setUnsaved(saved []protocol.File) {
	c.unsaved, c.diskOf = protocol.Changes(saved), nil
}

func (c *Client) setPlays(plays []protocol.File) {
	c.plays, c.diskOf = map[string][]byte{}, nil
	for _, f := range plays {
		c.plays[f.Path] = f.Data
	}
}

func (c *Client) refreshDisk() {
	content := c.session.Content()
	if c.diskOf == content {
		return
	}
	files := fstest.MapFS{}
	for _, path := range content.Paths() {
		files[path] = &fstest.MapFile{Data: content.File(path).Data}
	}
	for path, data := range c.plays {
		files[path] = &fstest.MapFile{Data: data}
	}
	for _, saved := range c.unsaved {
		files[saved.Path] = &fstest.MapFile{Data: saved.Data}
		if saved.Removed {
			delete(files, saved.Path)
		}
	}
	c.diskOf = content
	c.disk.files.Store(&files)
}

// A writer is the [project.Writer] that saves on the host.
type writer struct{ c *Client }

func (w writer) Apply(changes ...safefile.Change) error {
	c, request := w.c, &protocol.Request{}
	for _, change := range changes {
		file := protocol.File{Path: change.Name, Data: change.Data, Removed: change.Remove}
		request.Save = append(request.Save, protocol.Write{File: file, Replaces: protocol.Checksum(c.store, change.Name)})
	}
	if len(changes) == 0 {
		return nil
	}
	if err := c.save(request); err != nil {
		return &safefile.Error{Name: changes[0].Name, Err: err}
	}
	for _, change := range changes {
		switch {
		case !project.IsPlay(change.Name):
		case change.Remove:
			delete(c.plays, change.Name)
		default:
			c.plays[change.Name] = change.Data
		}
	}
	c.diskOf = nil
	c.refreshDisk()
	return nil
}
