package inspector

import (
	"strings"
	"testing"
)

func TestBindingAProperty(t *testing.T) {
	files := sample()
	files[prefab] = strings.Replace(files[prefab], `"collider": {}`, `"bind": {}`, 1)
	r := newRig(t, files)
	r.pick("Bug")
	r.enter(bug+"bind/add", "visible")
	r.wrote(scene, `"bind": {"visible": "self.visible"}`)
	r.enter(bug+"bind/visible", "fear > 1")
	r.wrote(scene, `"bind": {"visible": "fear > 1"}`)
	if w := r.Session.World(); !w.Hidden(w.Named("Bug")) {
		t.Error("the game has not hidden it")
	}
}
