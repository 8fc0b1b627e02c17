package physics

import (
	"math"
	"slices"
	"sync"

	"github.com/solarlune/resolv"

	"pinwheel/internal/geom"
)

// A broadPhase finds the boxes that overlap an area, with resolv's Space. Boxes
// that would crowd the space's cells, and queries that would cover many of them,
// go to a tree instead. Both give the same answer.
type broadPhase struct {
	boxes []geom.Rect

	space    *resolv.Space
	proxies  []*resolv.Circle // in the space; each encloses the box of the same index
	area     geom.Rect        // of the world that the space covers; what is outside goes in the edge cells
	cellSize float64          // in pixels
	sizedFor int              // how many boxes there were when the space was made
	room     float64          // how many more cells the proxies may cover
	unusable int              // if the space has been given up: in how many updates it is tried again

	tree        tree
	treeBuilt   sync.Once
	treeIndexes []int32 // by box: its index in tree.items. It is empty until the tree is built
}

const (
	unitsPerCell     = 16 // a cell's size in the space's coordinates, since resolv's sizes are integers
	maxProxiesInCell = 48
	cellsPerProxy    = 64 // on average, at most
	maxCellsInQuery  = 256
	updatesToRetry   = 64
)

// resolvCounter guards the package-level counter from which resolv numbers new
// shapes, so that several worlds can step at once. The numbers are never read.
var resolvCounter sync.Mutex

// newProxy makes a circle outside the space, where it is in no cell.
func newProxy() *resolv.Circle {
	resolvCounter.Lock()
	defer resolvCounter.Unlock()
	return resolv.NewCircle(-unitsPerCell, -unitsPerCell, 0)
}

// update must be called after boxes has been filled anew.
func (b *broadPhase) update() {
	b.treeBuilt, b.treeIndexes = sync.Once{}, b.treeIndexes[:0]
	b.room = float64(cellsPerProxy * (len(b.boxes) + 64))
	b.unusable = max(0, b.unusable-1)
	if b.unusable > 0 {
		return
	}
	if b.outgrown() {
		b.resize()
	}
	for i := 0; i < len(b.boxes) && b.unusable == 0; i++ {
		if i == len(b.proxies) {
			proxy := newProxy()
			proxy.SetData(i)
			b.space.Add(proxy)
			b.proxies = append(b.proxies, proxy)
		}
		b.placeProxy(i)
	}
	for i := len(b.boxes); i < len(b.proxies); i++ {
		if proxy := b.proxies[i]; proxy.Radius() > 0 {
			proxy.SetRadius(0) // outside the space, a shape is in no cell
			proxy.SetPosition(-unitsPerCell, -unitsPerCell)
		}
	}
}

// outgrown reports whether the boxes have doubled in number since the space was
// made, or a sample of two has left it.
func (b *broadPhase) outgrown() bool {
	n := len(b.boxes)
	return n > 2*b.sizedFor || n > 0 && !b.area.Overlaps(b.boxes[n/2]) && !b.area.Overlaps(b.boxes[0])
}

// resize makes an empty space around the boxes, with a few cells for each.
func (b *broadPhase) resize() {
	limits := geom.Rect{}.Grow(1e12)
	area := geom.Bounds(limits.Clamp(b.boxes[0].Center())).Grow(1024)
	for _, box := range b.boxes {
		area = area.Union(geom.Bounds(limits.Clamp(box.Center())).Grow(256))
	}
	b.area, b.sizedFor, b.proxies = area, len(b.boxes), b.proxies[:0]
	cells := float64(4*len(b.boxes) + 64)
	b.cellSize = max(32, math.Sqrt(area.W()*area.H()/cells), area.W()/cells, area.H()/cells)
	size := b.toSpace(area.Max)
	b.space = resolv.NewSpace(int(size.X)+1, int(size.Y)+1, unitsPerCell, unitsPerCell)
}

func (b *broadPhase) toSpace(p geom.Vec2) geom.Vec2 {
	return b.area.Clamp(p).Sub(b.area.Min).Scale(unitsPerCell / b.cellSize)
}

// placeProxy puts a proxy around its box, or gives the space up if it is too crowded for that.
func (b *broadPhase) placeProxy(i int) {
	covered := geom.Rect{Min: b.toSpace(b.boxes[i].Min), Max: b.toSpace(b.boxes[i].Max)}
	proxy, center, radius := b.proxies[i], covered.Center(), math.Ceil(max(covered.W(), covered.H())/2)+1
	if across := 2 * radius / unitsPerCell; across > 2 {
		b.room -= float64(across * across)
	}
	if at := proxy.Position(); at.X == center.X && at.Y == center.Y && proxy.Radius() == radius {
		return
	}
	if b.room < 0 || len(b.space.Cell(int(center.X/unitsPerCell), int(center.Y/unitsPerCell)).Shapes) > maxProxiesInCell {
		b.unusable, b.sizedFor, b.proxies = updatesToRetry, 0, nil
		return
	}
	if proxy.Radius() != radius {
		proxy.SetRadius(radius)
	}
	proxy.SetPosition(center.X, center.Y)
}

// move changes one box.
func (b *broadPhase) move(i int, box geom.Rect) {
	b.boxes[i] = box
	if b.unusable == 0 {
		b.placeProxy(i)
	}
	if len(b.treeIndexes) > 0 {
		b.tree.replace(int(b.treeIndexes[i]), box)
	}
}

// search fills an empty list with the indexes of the boxes that overlap an area,
// in no particular order. It may stop once it has more than limit. There must be a box.
func (b *broadPhase) search(area geom.Rect, limit int, into []int32) []int32 {
	if !(area.Min.X <= area.Max.X && area.Min.Y <= area.Max.Y) { // it is not a number
		return into
	}
	from, to := b.toSpace(area.Min).Scale(1.0/unitsPerCell), b.toSpace(area.Max).Scale(1.0/unitsPerCell)
	if b.unusable > 0 || (to.X-from.X+1)*(to.Y-from.Y+1) > maxCellsInQuery {
		b.treeBuilt.Do(b.buildTree)
		return b.tree.search(b.tree.root(), area, limit, into)
	}
	for y := int(from.Y); y <= int(to.Y); y++ {
		for x := int(from.X); x <= int(to.X); x++ {
			for _, proxy := range b.space.Cell(x, y).Shapes {
				if i := proxy.Data().(int); b.boxes[i].Overlaps(area) {
					into = append(into, int32(i))
				}
			}
		}
	}
	if len(into) < 2 {
		return into
	}
	slices.Sort(into)
	return slices.Compact(into)
}

func (b *broadPhase) buildTree() {
	b.tree.items = b.tree.items[:0]
	for i, box := range b.boxes {
		b.tree.items = append(b.tree.items, treeItem{box, int64(i)})
	}
	b.tree.build()
	b.treeIndexes = slices.Grow(b.treeIndexes, len(b.boxes))[:len(b.boxes)]
	for index, item := range b.tree.items {
		b.treeIndexes[item.id] = int32(index)
	}
}
