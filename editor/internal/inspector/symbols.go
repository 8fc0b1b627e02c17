package inspector

import (
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/rawinput"
)

// offerMenu opens the context menu of a name, if the rectangle that shows it has been right-clicked.
func (ins *Inspector) offerMenu(r ui.Rect, kind ops.Names, name string) {
	if ins.OpenSymbolMenu == nil || !ins.u.Input().Buttons[rawinput.MouseRight].Released || !ins.u.PointerOver(r) {
		return
	}
	symbol, known := refs.Named(kind, name)
	if kind == ops.NamesVar {
		symbol.Behavior = ins.behaviorWith(name)
	}
	if known {
		ins.later(func() { ins.OpenSymbolMenu(symbol) })
	}
}

// behaviorWith is the path of the open or the subject's behavior that declares a var, or "".
func (ins *Inspector) behaviorWith(name string) string {
	content := ins.Session.Content()
	var paths []string
	if ins.Doc != nil && (ins.subject == nil || ins.subjectRunsDoc() || len(ins.Canvas.Selection()) > 0) {
		paths = append([]string{ins.Doc.File}, content.Includes(ins.Doc.File)...)
	}
	if ins.subject != nil {
		paths = append(paths, content.Includes(refs.BehaviorOf(content, ins.subject.spec))...)
	}
	if ins.Doc != nil {
		paths = append(paths, ins.Doc.File)
	}
	for _, path := range paths {
		if refs.VarIn(content, path, name) != nil {
			return path
		}
	}
	return ""
}
