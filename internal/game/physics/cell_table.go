package physics

type cell struct{ x, y int32 }

func (c cell) plus(d cell) cell { return cell{c.x + d.x, c.y + d.y} }
func (c cell) reversed() cell   { return cell{-c.x, -c.y} }

// A visit is what a path search knows about a cell.
type visit struct {
	cost  float64 // of the cheapest way to it so far
	step  uint8   // the index in steps of that way's last move
	flags uint8
}

// The flags of a visit.
const (
	examined = 1 << iota // free has been worked out
	free
	reached
	closed
	flooded
)

const pageBits = 4

type cellPage [1 << (2 * pageBits)]visit

// A cellTable has a visit for every cell. It keeps them in square pages, which is several times faster than a map of cells.
type cellTable struct {
	pages   map[cell]*cellPage
	spare   []*cellPage // all that were ever made; the first len(pages) are in use
	last    *cellPage
	lastKey cell
}

func (t *cellTable) clear() {
	if t.pages == nil {
		t.pages = map[cell]*cellPage{}
	}
	clear(t.pages)
	t.last = nil
}

// at returns a cell's visit, which is zero at first. The pointer is valid until the table is cleared.
func (t *cellTable) at(c cell) *visit {
	const mask = 1<<pageBits - 1
	if key := (cell{c.x >> pageBits, c.y >> pageBits}); t.last == nil || key != t.lastKey {
		t.last, t.lastKey = t.page(key), key
	}
	return &t.last[c.y&mask<<pageBits|c.x&mask]
}

func (t *cellTable) page(key cell) *cellPage {
	if page := t.pages[key]; page != nil {
		return page
	}
	if len(t.pages) == len(t.spare) {
		t.spare = append(t.spare, &cellPage{})
	}
	page := t.spare[len(t.pages)]
	*page, t.pages[key] = cellPage{}, page
	return page
}
