// Package findui is the editor's Find panel. It searches the whole project, lists the references to
// a symbol by who writes and who reads it, and shows what a rename could not change.
//
// Widgets have ids under "find/".
package findui

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
)

// maxMatches is how many lines a search lists.
const maxMatches = 500

// Host is what the panel asks of the editor around it. All of it must be set.
type Host struct {
	Files   refs.Files
	Content func() *project.Content
	// Open shows a result's place.
	Open func(refs.Place)
	// Actions lists what else can be done with a symbol, such as renaming it.
	Actions func(refs.Symbol) []ui.MenuItem
}

// A Panel shows one search, or the references to one symbol.
type Panel struct {
	host    Host
	index   refs.Index
	content *project.Content // the version that the index and the columns are of; nil if they are stale
	symbols []refs.Symbol

	query     string
	symbol    refs.Symbol // zero while the search shows
	renamedTo string      // set if the references are what a rename has left

	columns    []column
	wantsFocus bool
}

// A column is a list of results under a heading.
type column struct {
	heading  string
	rows     []row
	share    float64 // of the width
	selected int
	match    *regexp.Regexp // what was searched for; nil in a list of references
}

// A row is a place, or else a symbol.
type row struct {
	refs.Place
	symbol refs.Symbol
	note   string
}

// New makes an empty panel.
func New(host Host) *Panel { return &Panel{host: host} }

// Search goes back to the search, and starts typing in it.
func (p *Panel) Search() {
	p.show(refs.Symbol{}, "")
	p.wantsFocus = true
}

// ShowReferences lists the references to a symbol.
func (p *Panel) ShowReferences(s refs.Symbol) { p.show(s, "") }

// ShowRename lists what still names a symbol that has just been renamed, and returns how many places do.
// If there are none, it shows nothing new, except that references to the symbol follow it.
func (p *Panel) ShowRename(s refs.Symbol, renamed refs.Symbol) (left int) {
	p.Refresh()
	left = len(p.leftBy(s))
	if left > 0 {
		p.show(s, renamed.Title())
	} else if p.symbol == s {
		p.show(renamed, "")
	}
	return left
}

// leftBy lists the references to a renamed symbol that may still mean it.
func (p *Panel) leftBy(s refs.Symbol) []refs.Ref {
	// A scene names only its own entities.
	return slices.DeleteFunc(p.index.Find(s), func(ref refs.Ref) bool {
		return s.Kind == project.NamesEntity && project.KindOf(ref.File) == project.SceneKind
	})
}

func (p *Panel) show(s refs.Symbol, renamedTo string) {
	p.symbol, p.renamedTo, p.columns = s, renamedTo, nil
	p.Refresh()
}

// Refresh scans every file again. Between calls, only files that change are scanned.
func (p *Panel) Refresh() {
	p.index, p.content = refs.Index{}, nil
	p.update()
}

// Symbols lists all that has references, as of the last Refresh or Draw.
func (p *Panel) Symbols() []refs.Symbol { return p.symbols }

func (p *Panel) update() {
	if content := p.host.Content(); content != p.content {
		p.content = content
		p.index.Update(content, p.host.Files)
		p.symbols = p.index.Symbols()
		p.list()
	}
}

// list makes the columns. Each keeps its selected row.
func (p *Panel) list() {
	before := p.columns
	switch {
	case p.renamedTo != "":
		p.columns = []column{{heading: "Could not be changed", rows: rowsOf(p.leftBy(p.symbol)), share: 1}}
	case p.symbol != refs.Symbol{}:
		p.columns = p.referenceColumns()
	default:
		p.columns = p.searchColumns()
	}
	docs := map[string]*doc.Doc{}
	for i := range p.columns {
		c := &p.columns[i]
		c.selected = -1
		if i < len(before) && before[i].selected < len(c.rows) {
			c.selected = before[i].selected
		}
		for k, r := range c.rows {
			if r.Node == "" || r.Text != "" && c.match == nil {
				continue
			}
			if docs[r.File] == nil {
				docs[r.File] = refs.OpenBehavior(p.content, r.File, p.host.Files.Bytes(r.File))
			}
			// A search shows the file's line only for a match that the caption leaves out.
			if caption := canvas.Describe(docs[r.File], r.Node); r.Text == "" || c.match.MatchString(caption) {
				c.rows[k].Text = caption
			}
		}
	}
}

func rowsOf(found []refs.Ref, roles ...refs.Role) (rows []row) {
	for _, ref := range found {
		if len(roles) > 0 && !slices.Contains(roles, ref.Role) {
			continue
		}
		r := row{Place: ref.Place}
		if ref.Role == refs.Declares {
			r.note = "declared"
		}
		rows = append(rows, r)
	}
	return rows
}

// headings returns what to call the writers and the readers of a kind of symbol. With "", it has no writers.
func headings(kind ops.Names) (writers, readers string) {
	switch kind {
	case ops.NamesVar, project.NamesValue:
		return "Written by", "Read by"
	case ops.NamesEvent:
		return "Sent by", "Heard by"
	case ops.NamesTag:
		return "Given by", "Asked for by"
	}
	return "", "Used by"
}

func (p *Panel) referenceColumns() (columns []column) {
	found := p.index.Find(p.symbol)
	declared := rowsOf(found, refs.Declares)
	writers, readers := headings(p.symbol.Kind)
	if writers != "" {
		columns = append(columns, column{heading: writers, rows: append(rowsOf(found, refs.Writes), declared...), share: 1})
	} else if len(declared) > 0 {
		columns = append(columns, column{heading: "Declared in", rows: declared, share: 1})
	}
	columns = append(columns, column{heading: readers, rows: rowsOf(found, refs.Reads), share: 1})
	if spelled := rowsOf(found, refs.Spells); len(spelled) > 0 {
		columns = append(columns, column{heading: "Spelled in a text", rows: spelled, share: 0.8})
	}
	return columns
}

func (p *Panel) searchColumns() []column {
	query := strings.TrimSpace(p.query)
	if query == "" {
		return nil
	}
	match := refs.Pattern(query)
	names, lines := column{heading: "Names", share: 1, match: match}, column{heading: "Lines", share: 2.4, match: match}
	for _, s := range p.symbols {
		if strings.EqualFold(s.Title(), query) {
			names.rows = slices.Insert(names.rows, 0, row{symbol: s})
		} else if strings.Contains(strings.ToLower(s.Title()), strings.ToLower(query)) {
			names.rows = append(names.rows, row{symbol: s})
		}
	}
	for _, place := range p.index.Search(query, maxMatches) {
		lines.rows = append(lines.rows, row{Place: place})
	}
	if len(lines.rows) == maxMatches {
		lines.heading = "Lines, the first"
	}
	return []column{names, lines}
}

// where names a row's place in a few words.
func (r row) where() string {
	name := path.Base(r.File)
	switch {
	case r.Entity != "":
		return r.Entity + ", " + name
	case r.Node == "" && r.Line > 0 && project.KindOf(r.File) != project.Behavior:
		return fmt.Sprintf("%s:%d", name, r.Line)
	}
	return name
}
