// Package zipfile writes zip archives in memory.
package zipfile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strings"
	"time"

	"pinwheel/internal/safefile"
)

// Options describe an archive.
type Options struct {
	Comment  string
	Offset   int64     // how many bytes will come before it in its file
	Modified time.Time // of every file. The zero value is a fixed date, so that the same files give the same bytes
}

// Pack returns an archive of files, in order, without those that are marked Remove. It keeps which are executable.
func Pack(files []safefile.Change, o Options) ([]byte, error) {
	const umask = 0o022
	modified := cmp.Or(o.Modified, time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC))
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.SetOffset(o.Offset)
	for _, f := range files {
		if f.Remove {
			continue
		}
		header := &zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: modified}
		header.SetMode(cmp.Or(f.Mode, 0o666) &^ umask)
		if strings.EqualFold(path.Ext(f.Name), ".zip") {
			header.Method = zip.Store
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.Data)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot pack %s: %w", f.Name, err)
		}
	}
	if err := archive.SetComment(o.Comment); err != nil {
		return nil, err
	}
	err := archive.Close()
	return packed.Bytes(), err
}
