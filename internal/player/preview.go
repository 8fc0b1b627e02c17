package player

import "pinwheel/internal/game/world"

// PreviewImage is the key, for [draw.Builder.Image], of the rendered [Preview].
const PreviewImage = "<preview>"

// A Preview is a second world that an overlay shows beside the game, such as a prefab on its own.
type Preview struct {
	World    *world.World // nil for none
	Viewport Viewport
}

// SetPreview chooses what [PreviewImage] shows.
func (p *Player) SetPreview(preview Preview) { p.preview = preview }

// Preview returns what SetPreview was last given.
func (p *Player) Preview() Preview { return p.preview }
