// Package chooser is a dialog that picks a file or a folder on the user's disk, by typing its path or by clicking through folders.
package chooser

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/safefile"
	"pinwheel/internal/theme"
)

const (
	id        ui.ID = "chooser"
	pathField ui.ID = "chooser/path"
	separator       = string(filepath.Separator)
)

// A Chooser shows for as long as its Draw is called.
type Chooser struct {
	Title, Text, Button string
	Accepts             func(name string) bool // which files are listed
	Typed               string                 // the path so far. A folder's ends with a separator

	listed  string   // the folder whose entries these are
	entries []string // names; a folder's ends with a separator
	failure error
}

// Home returns the user's own folder, as Typed holds it.
func Home() string {
	home, _ := os.UserHomeDir()
	return strings.TrimSuffix(home, separator) + separator
}

// path is what is typed, without the quotes that a file manager puts around a copied path.
func (c *Chooser) path() string { return ui.ExpandHome(strings.Trim(c.Typed, `"`)) }

// list returns the folder that is typed, and those of its entries that go on from what is typed after it.
func (c *Chooser) list() (folder string, names []string) {
	folder, start := filepath.Split(c.path())
	if folder != c.listed || c.entries == nil {
		c.read(folder)
	}
	if slices.Contains(c.entries, start) { // A file is chosen, and its neighbors stay in view.
		return folder, c.entries
	}
	return folder, slices.DeleteFunc(slices.Clone(c.entries), func(name string) bool { return !strings.HasPrefix(strings.ToLower(name), strings.ToLower(start)) })
}

func (c *Chooser) read(folder string) {
	var folders, files []string
	entries, err := os.ReadDir(cmp.Or(folder, "."))
	for _, entry := range entries {
		switch info, err := os.Stat(folder + entry.Name()); { // Unlike the entry, this follows a link.
		case err != nil || strings.HasPrefix(entry.Name(), "."):
		case info.IsDir():
			folders = append(folders, entry.Name()+separator)
		case c.Accepts(entry.Name()):
			files = append(files, entry.Name())
		}
	}
	c.listed, c.entries, c.failure = folder, slices.Concat([]string{".." + separator}, folders, files), safefile.Cause(err)
}

// Draw shows the dialog. When the user has answered it reports done, with the path chosen or "".
func (c *Chooser) Draw(u *ui.UI) (chosen string, done bool) {
	folder, names := c.list()
	activated := false
	body := func(r ui.Rect) {
		if edit := u.TextField(pathField, ui.CutTop(&r, 26), c.Typed, ui.TextOptions{Placeholder: "Path"}); edit.Changed {
			c.Typed = edit.Text
		}
		ui.CutTop(&r, 6)
		activated = c.drawEntries(u, r, folder, names)
	}
	answer := u.Dialog(id, ui.Dialog{Title: c.Title, Text: c.Text, Buttons: []string{c.Button, "Cancel"}, Width: 520, Focus: pathField, BodyHeight: 260, Body: body})
	if answer == 0 || activated {
		return c.confirm()
	}
	return "", answer > 0
}

// confirm completes a name that only one entry begins with. It goes into a folder, unless its path already ends with a separator.
func (c *Chooser) confirm() (chosen string, done bool) {
	folder, names := c.list()
	start := strings.TrimPrefix(c.path(), folder)
	if slices.Contains(names, start+separator) {
		names = []string{start + separator}
	}
	if start != "" && len(names) == 1 {
		c.Typed = folder + names[0]
		if strings.HasSuffix(c.Typed, separator) {
			return "", false
		}
	}
	return c.path(), c.Typed != ""
}

// drawEntries reports whether a file was double-clicked.
func (c *Chooser) drawEntries(u *ui.UI, r ui.Rect, folder string, names []string) bool {
	u.Fill(r, theme.Radius, theme.Field)
	if c.failure != nil {
		u.Label(r, ui.Sentence(c.failure), theme.Dim().Center())
		return false
	}
	options := ui.ListOptions{Count: len(names), Selected: slices.Index(names, strings.TrimPrefix(c.path(), folder)), RowHeight: 22}
	clicked := false
	event := u.List(id.With("in").With(folder), r.Grow(-2), options, func(row ui.Row) {
		icon := draw.NoIcon
		if strings.HasSuffix(names[row.Index], separator) {
			icon = draw.IconChevronRight
		}
		u.RowText(row.Rect, icon, names[row.Index], "")
		clicked = clicked || row.Clicked
	})
	if !clicked {
		return false
	}
	name := names[event.Selected]
	c.Typed, _ = filepath.Abs(folder + name)
	if strings.HasSuffix(name, separator) {
		c.Typed = strings.TrimSuffix(c.Typed, separator) + separator
		return false
	}
	return event.Activated >= 0
}
