package project

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"path"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/game/script"
	"pinwheel/internal/game/sound"
	"pinwheel/internal/source"
)

// The parts of a project's folder.
const (
	SettingsFile = "pinwheel.json"
	ScenesDir    = "scenes"
	AssetsDir    = "assets"
	PrefabsDir   = "assets/prefabs"
)

// MaxImageSide is the most pixels along an image's side.
const MaxImageSide = 8192

// Kind is what a file holds, as its name tells.
type Kind uint8

const (
	Other Kind = iota
	SettingsKind
	SceneKind
	PrefabKind
	Behavior
	Script
	Map
	MapPart // a tileset, a template, or a .json file that may be either or a map
	Image
	Sound
)

// KindOf tells a file's kind from its project path.
func KindOf(name string) Kind {
	if name == SettingsFile {
		return SettingsKind
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".scene":
		return SceneKind
	case ".prefab":
		return PrefabKind
	case ".behavior":
		return Behavior
	case ".lua":
		return Script
	case ".tmx", ".tmj":
		return Map
	case ".tsx", ".tsj", ".tx", ".tj", ".json":
		return MapPart
	case ".png", ".jpg", ".jpeg":
		return Image
	case ".wav", ".ogg", ".mp3":
		return Sound
	}
	return Other
}

// ScenePath is the file of the scene with a name.
func ScenePath(name string) string { return ScenesDir + "/" + name + ".scene" }

// PrefabPath is the file of the prefab with an id.
func PrefabPath(id string) string { return PrefabsDir + "/" + id + ".prefab" }

// AssetRef is a project path as files write it: relative to assets/.
func AssetRef(name string) string { return strings.TrimPrefix(name, AssetsDir+"/") }

// IDOf is a scene's name or a prefab's id. It is "" for a file in the wrong folder.
func IDOf(name string) string {
	dir := ScenesDir
	if KindOf(name) == PrefabKind {
		dir = PrefabsDir
	}
	if rest, ok := strings.CutPrefix(name, dir+"/"); ok {
		return strings.TrimSuffix(rest, path.Ext(rest))
	}
	return ""
}

// A File is one version of a file, read as far as it can be without the others.
// It is immutable.
type File struct {
	Path     string
	Data     []byte
	Problems source.Problems // of this version
	Removed  bool            // it is kept only for its last good content

	// Doc is this version of a behavior, good or not. It may be nil.
	Doc *graph.Document

	unreadable bool

	// What follows is from the last good version, and nil if there was none.
	Image    image.Image
	Clip     *sound.Clip
	Chunk    *script.Chunk
	lastDoc  *graph.Document
	settings *Settings

	// A draft has a good form. It is put to use once what it names is there.
	scene, draftScene   *sceneFile
	prefab, draftPrefab *prefabFile
}

// readFile makes the version that follows last, which may be nil.
func (k *Kit) readFile(c Change, last *File) *File {
	f := &File{}
	if last != nil {
		*f = *last
	}
	f.Path, f.Data, f.Removed, f.Problems, f.Doc = c.Path, c.Data, c.Removed, nil, nil
	f.unreadable = c.Err != nil
	r := &reader{Reader: source.Reader{File: c.Path}, Kit: k}
	switch {
	case c.Removed:
	case c.Err != nil:
		r.Errorf(source.Pos{}, "cannot be read: %v", c.Err)
	default:
		r.read(f)
	}
	f.Problems = r.Problems
	return f
}

func (r *reader) read(f *File) {
	switch KindOf(f.Path) {
	case Behavior:
		f.Doc, r.Problems = graph.Parse(f.Path, f.Data)
		keepIfGood(r, &f.lastDoc, f.Doc)
	case Script:
		var chunk *script.Chunk
		chunk, r.Problems = script.Compile(f.Path, f.Data)
		keepIfGood(r, &f.Chunk, chunk)
	case SceneKind:
		keepIfGood(r, &f.draftScene, r.scene(f))
	case PrefabKind:
		keepIfGood(r, &f.draftPrefab, r.prefab(r.json(f)))
	case SettingsKind:
		keepIfGood(r, &f.settings, r.settings(r.json(f)))
	case Image:
		if picture, err := decodeImage(f.Data); err != nil {
			r.Errorf(source.Pos{}, "cannot be read as an image: %v", err)
		} else {
			f.Image = picture
		}
	case Sound:
		clip, err := sound.Decode(strings.ToLower(path.Ext(f.Path)), f.Data)
		if err != nil {
			r.Errorf(source.Pos{}, "cannot be read as a sound: %v", err)
		}
		keepIfGood(r, &f.Clip, clip)
	}
}

func keepIfGood[T any](r *reader, good **T, read *T) {
	if !r.Problems.HasErrors() {
		*good = read
	}
}

// Version is the newest format of scenes, prefabs and settings.
const Version = 1

// json gives nil if the file is not JSON of a version that we read.
func (r *reader) json(f *File) *source.Value {
	var v *source.Value
	if v, r.Problems = source.ParseJSON(f.Path, f.Data); v == nil || !r.Version(v, Version) {
		return nil
	}
	return v
}

func decodeImage(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is cut short, or is not PNG or JPEG (%w)", err)
	}
	if max(config.Width, config.Height) > MaxImageSide {
		return nil, fmt.Errorf("it is %d by %d pixels, over the limit of 8,192 a side", config.Width, config.Height)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is cut short or damaged (%w)", err)
	}
	return picture, nil
}
