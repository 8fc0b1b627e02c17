package valueui

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/project"
)

// StarterPalette offers what an entity can be made from, if the palette is open.
func StarterPalette(u *ui.UI, id ui.ID, content *project.Content, placeholder string) (starter scenefile.Starter, picked bool) {
	if !u.IsOpen(id) {
		return starter, false
	}
	starters := scenefile.Starters(content)
	choices := make([]ui.Choice, len(starters))
	for i, s := range starters {
		switch {
		case s.Prefab != "":
			choices[i] = ui.Choice{Label: s.Prefab, Group: "Prefabs"}
		case s.Components != nil:
			choices[i] = ui.Choice{Label: s.Name, Group: "Interface"}
		default:
			choices[i] = ui.Choice{Label: "An empty entity"}
		}
	}
	i := u.Palette(id, choices, ui.PaletteOptions{Placeholder: placeholder, Width: 260})
	return starters[max(0, i)], i >= 0
}
