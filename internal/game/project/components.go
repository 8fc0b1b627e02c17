package project

import (
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// What the strings of components and of the world's ops can name.
const (
	NamesKey       vm.Names = "key"
	NamesAction    vm.Names = "action"
	NamesTag       vm.Names = "tag"
	NamesPrefab    vm.Names = "prefab"
	NamesScene     vm.Names = "scene"
	NamesSound     vm.Names = "sound"
	NamesMusic     vm.Names = "music"
	NamesImage     vm.Names = "image"
	NamesMap       vm.Names = "map"
	NamesScript    vm.Names = "script"
	NamesAnimation vm.Names = "animation"
	NamesValue     vm.Names = "game value"
	NamesEntity    vm.Names = "entity"
	NamesEntityVar vm.Names = "entity var" // of any behavior
)

// A Component is the declaration of one key of an entity's "components". The
// reader, hot reload, the inspector, the schema and the manual all use it.
type Component struct {
	Name, Summary string
	Bit           PartSet
	Fields        []Field // none for tags and custom, which have forms of their own
}

// Components declares every component.
func Components() []Component {
	return []Component{
		{"transform", "Where the entity is. Every entity has one.", HasTransform, []Field{
			vector("position", "Its centre, in pixels.", func(p *Parts) *geom.Vec2 { return &p.Transform.Position }),
			number("rotation", "Radians, clockwise.", func(p *Parts) *float64 { return &p.Transform.Rotation }),
			vector("scale", "Of its looks. Colliders do not scale.", func(p *Parts) *geom.Vec2 { return &p.Transform.Scale }),
		}},
		{"velocity", "How it moves. Every entity has one.", HasVelocity, []Field{
			number("x", "Pixels a second, to the right.", func(p *Parts) *float64 { return &p.Velocity.X }),
			number("y", "Pixels a second, down.", func(p *Parts) *float64 { return &p.Velocity.Y }),
		}},
		{"tags", "A list of words that others can find it by.", HasTags, nil},
		{"behavior_graph", "The behavior that it runs.", HasBehavior, []Field{
			asset("graph_path", vm.NamesBehavior, "A .behavior file.", func(p *Parts) *vm.Symbol { return &p.Behavior }),
			{Name: "overrides", Kind: JSONField, Summary: "Params and literals for this entity alone: {node: {field: value}}."},
			{Name: "vars", Kind: JSONField, Summary: "Starting values: {var: value}."},
		}},
		{"sprite", "An image, or one frame of a sheet.", HasSprite, spriteFields()},
		{"collider", "Its shape, for contacts and for stopping bodies.", HasCollider, colliderFields()},
		{"body", "It falls, and solids and tiles stop it.", HasBody, []Field{
			number("gravity_scale", "Times the scene's gravity.", func(p *Parts) *float64 { return &p.Body.GravityScale }),
		}},
		{"health", "Hitboxes can hurt it, through its collider.", HasHealth, []Field{
			amount("max", "It starts with this much.", func(p *Parts) *float64 { return &p.Health.Max }),
			amount("invulnerable_seconds", "How long it is safe after a hit.", func(p *Parts) *float64 { return &p.Health.InvulnerableSeconds }),
		}},
		{"hitbox", "A box that hurts what it overlaps.", HasHitbox, []Field{
			extent("size", "Width and height.", func(p *Parts) *geom.Vec2 { return &p.Hitbox.Size }),
			vector("offset", "From the entity's centre. It flips with the sprite.", func(p *Parts) *geom.Vec2 { return &p.Hitbox.Offset }),
			amount("damage", "Dealt in each frame of overlap.", func(p *Parts) *float64 { return &p.Hitbox.Damage }),
			text("hurts", NamesTag, "Only entities with this tag, if it is given.", func(p *Parts) *vm.Symbol { return &p.Hitbox.Hurts }),
			flag("enabled", "Whether it hurts now.", func(p *Parts) *bool { return &p.Hitbox.Enabled }),
		}},
		{"text", "Words drawn at the entity.", HasText, textFields()},
		{"camera", "The view centres on the oldest entity with one, within the scene's bounds.", HasCamera, []Field{
			text("follow", NamesEntity, "The name of the entity to follow.", func(p *Parts) *vm.Symbol { return &p.Camera.Follow }),
			vector("offset", "From what it follows.", func(p *Parts) *geom.Vec2 { return &p.Camera.Offset }),
			extent("slack", "How far the target may stray before the camera moves.", func(p *Parts) *geom.Vec2 { return &p.Camera.Slack }),
			amount("smoothing", "About how many seconds it takes to catch up.", func(p *Parts) *float64 { return &p.Camera.Smoothing }),
			amount("zoom", "2 shows half as much.", func(p *Parts) *float64 { return &p.Camera.Zoom }),
		}},
		{"tilemap", "A Tiled map, with its top left corner at the entity's position.", HasTilemap, []Field{
			asset("path", NamesMap, "A .tmj or .tmx file.", func(p *Parts) *vm.Symbol { return &p.Tilemap.Path }),
			number("layer", "Higher layers are drawn on top.", func(p *Parts) *float64 { return &p.Tilemap.Layer }),
		}},
		{"script", "A Lua script.", HasScript, []Field{
			asset("path", NamesScript, "A .lua file.", func(p *Parts) *vm.Symbol { return &p.Script }),
		}},
		{"pause", "What it does while the game has paused itself.", HasPause, []Field{
			flag("keeps_running", "It goes on, as a pause menu must.", func(p *Parts) *bool { return &p.Pause.KeepsRunning }),
		}},
		{"custom", "Numbers of your own: {Component: {field: 1}}.", HasCustom, nil},
	}
}

func spriteFields() []Field {
	return []Field{
		asset("image", NamesImage, "A PNG or JPEG file. With none, a box of frame_size is drawn.", func(p *Parts) *vm.Symbol { return &p.Sprite.Image }),
		extent("frame_size", "Of one frame of a sheet. Frames count from 0, row by row.", func(p *Parts) *geom.Vec2 { return &p.Sprite.FrameSize }),
		amount("frame", "Shown when no animation is set.", func(p *Parts) *float64 { return &p.Sprite.Frame }),
		{Name: "animations", Kind: JSONField, Summary: `{name: {"frames": [0, 1], "fps": 10, "loop": true}}.`},
		text("animation", NamesAnimation, "The one that plays.", func(p *Parts) *vm.Symbol { return &p.Sprite.Animation }),
		number("layer", "Higher layers are drawn on top.", func(p *Parts) *float64 { return &p.Sprite.Layer }),
		vector("offset", "From the entity's centre.", func(p *Parts) *geom.Vec2 { return &p.Sprite.Offset }),
		color("color", "Multiplies the image.", func(p *Parts) *Color { return &p.Sprite.Color }),
		flag("flip_x", "Mirrors it left to right.", func(p *Parts) *bool { return &p.Sprite.FlipX }),
		flag("flip_y", "Mirrors it top to bottom.", func(p *Parts) *bool { return &p.Sprite.FlipY }),
		flag("fixed", "Its position is on the screen, not in the world.", func(p *Parts) *bool { return &p.Sprite.Fixed }),
		vector("parallax", "How much of the camera's movement it shows: 0 stays put.", func(p *Parts) *geom.Vec2 { return &p.Sprite.Parallax }),
		flag("repeat_x", "Repeats across the view, for a background.", func(p *Parts) *bool { return &p.Sprite.RepeatX }),
	}
}

func colliderFields() []Field {
	return []Field{
		extent("size", "Width and height of a box.", func(p *Parts) *geom.Vec2 { return &p.Collider.Size }),
		amount("radius", "Of a circle, in place of size.", func(p *Parts) *float64 { return &p.Collider.Radius }),
		vector("offset", "From the entity's centre.", func(p *Parts) *geom.Vec2 { return &p.Collider.Offset }),
		flag("solid", "It stops bodies.", func(p *Parts) *bool { return &p.Collider.Solid }),
		flag("one_way", "A solid that only stops bodies that land on it.", func(p *Parts) *bool { return &p.Collider.OneWay }),
		flag("trigger", "It only senses, through OnTrigger.", func(p *Parts) *bool { return &p.Collider.Trigger }),
		flag("enabled", "Whether it counts now.", func(p *Parts) *bool { return &p.Collider.Enabled }),
		layers("layers", "The layers, 1 to 32, that it is on. Tiles are on layer 1.", func(p *Parts) *uint32 { return &p.Collider.Layers }),
		layers("mask", "The layers that it meets. Each of two colliders must meet the other.", func(p *Parts) *uint32 { return &p.Collider.Mask }),
	}
}

func textFields() []Field {
	align := text("align", "", "Which part of each line is at the entity.", func(p *Parts) *vm.Symbol { return &p.Text.Align }, "left", "center", "right")
	return []Field{
		text("text", "", "{name} shows a var or a game value, and {value} what SetText gave.", func(p *Parts) *vm.Symbol { return &p.Text.Text }),
		asset("font", NamesImage, "A sheet of ASCII 32 to 127, 16 across and 6 down. With none, a smooth font.", func(p *Parts) *vm.Symbol { return &p.Text.Font }),
		amount("size", "The height of a line, in pixels.", func(p *Parts) *float64 { return &p.Text.Size }),
		align,
		color("color", "Of the letters.", func(p *Parts) *Color { return &p.Text.Color }),
		color("shadow", "Of an outline around them.", func(p *Parts) *Color { return &p.Text.Shadow }),
		vector("offset", "From the entity's centre.", func(p *Parts) *geom.Vec2 { return &p.Text.Offset }),
		number("layer", "Higher layers are drawn on top.", func(p *Parts) *float64 { return &p.Text.Layer }),
		flag("fixed", "Its position is on the screen, not in the world.", func(p *Parts) *bool { return &p.Text.Fixed }),
	}
}
