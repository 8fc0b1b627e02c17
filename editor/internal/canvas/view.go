package canvas

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
)

// A View is where the user is looking in a document, as plain data that can be kept between runs.
type View struct {
	Page    string                `json:",omitempty"`
	Size    ui.Vec2               // of the canvas
	Cameras map[string]ViewCamera `json:",omitempty"` // by page
}

// A ViewCamera is the pan and the zoom of one page.
type ViewCamera struct {
	Corner ui.Vec2
	Zoom   float64
}

// View returns the present view. It leaves out a camera that the canvas chose by itself.
func (c *Canvas) View() View {
	v := View{Page: c.page, Size: c.rect.Size(), Cameras: map[string]ViewCamera{}}
	add := func(page string, cam camera) {
		if cam.zoom != 0 {
			v.Cameras[page] = ViewCamera{cam.corner, cam.zoom}
		}
	}
	for page, cam := range c.cameras {
		if page != c.page && (page == "" || c.doc.Node(page) != nil) {
			add(page, cam)
		}
	}
	if !c.atInitialView() {
		add(c.page, c.camera)
	}
	return v
}

// SetView restores a view, before the first Draw. The document may have changed since.
func (c *Canvas) SetView(v View) {
	const farthest = 1e7
	limits := geom.Around(ui.Vec2{}, geom.V(farthest, farthest))
	for page, cam := range v.Cameras {
		c.cameras[page] = camera{limits.Clamp(cam.Corner), max(minZoom, min(maxZoom, cam.Zoom))}
	}
	c.page, c.camera, c.rect = v.Page, c.cameras[v.Page], ui.Rect{Max: limits.Clamp(v.Size)}
}
