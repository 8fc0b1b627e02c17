//go:build ebitenginevmguest

package screen

import (
	"encoding/json"
	"io/fs"
	"log"
	"os"
	"slices"
	"strconv"

	"pinwheel/internal/draw"
	"pinwheel/internal/gpu"
)

// probe tells package wintest what is on screen, through a file that it reads between ticks.
type probe struct{ last draw.Items }

func (p *probe) report(frame *draw.Frame) {
	path, items := os.Getenv("PINWHEEL_TEST_ITEMS"), frame.Items()
	// JSON has no NaN, and such an item is not painted.
	items = slices.DeleteFunc(items, func(item draw.Item) bool { return !gpu.Holds(item.Rect.W(), item.Rect.H()) })
	if path == "" || slices.Equal(items, p.last) {
		return
	}
	p.last = items
	data, err := json.Marshal(items)
	if err == nil {
		err = os.WriteFile(path, data, 0o600) //nolint:forbidigo // The file is the test's own.
	}
	if err != nil {
		log.Printf("reporting what is on screen: %v", err)
	}
}

func (*probe) wantsPaint() bool { return true }

// displayScale lets a test choose a scale whatever its display has.
func displayScale(device float64) float64 {
	if scale, err := strconv.ParseFloat(os.Getenv("PINWHEEL_TEST_SCALE"), 64); err == nil {
		return scale
	}
	return device
}

// droppedFiles lets a test drop the content of a folder, whose path it leaves in a file.
func droppedFiles(dropped fs.FS) fs.FS {
	request := os.Getenv("PINWHEEL_TEST_DROP")
	dir, err := os.ReadFile(request)
	if err != nil || os.Remove(request) != nil {
		return dropped
	}
	return os.DirFS(string(dir))
}
