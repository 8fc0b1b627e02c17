package project

import (
	"path"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/game/script"
	"pinwheel/internal/game/sound"
	"pinwheel/internal/source"
	"pinwheel/internal/typeset"
)

// The fixed paths in a project's folder.
const (
	SettingsFile = "pinwheel.json"
	ScenesDir    = "scenes"
	AssetsDir    = "assets"
	PrefabsDir   = "assets/prefabs"
)

// Kind is a file's format, which follows from its name.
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
	Font
)

// IsBinary reports whether files of the kind are images, sounds or fonts. They are not text, and a game runs without them.
func (k Kind) IsBinary() bool { return k == Image || k == Sound || k == Font }

// KindOf returns the kind of the file at a project path.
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
	case ".ttf", ".otf":
		return Font
	}
	return Other
}

// ScenePath returns the path of the scene with a name.
func ScenePath(name string) string { return ScenesDir + "/" + name + ".scene" }

// PrefabPath returns the path of the prefab with an id.
func PrefabPath(id string) string { return PrefabsDir + "/" + id + ".prefab" }

// AssetRef converts a project path to the form that files use, which is relative to assets/.
func AssetRef(name string) string { return strings.TrimPrefix(name, AssetsDir+"/") }

// IDOf returns the name of the scene, or the id of the prefab, at a path. It returns "" for a file in the wrong folder.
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

// A File is one version of a file, parsed as far as is possible without the
// other files. It is immutable.
type File struct {
	Path     string
	Data     []byte
	Problems source.Problems // of this version
	Removed  bool            // the file is gone, and is kept only for its last good content

	doc        func() *graph.Document // see Doc; may be nil
	unreadable bool
	builtIn    bool     // it is a prefab that the engine gives a project that lacks it
	draftImage *Picture // this version of an image, if its header is good

	// These come from the last version that had no errors, and are nil if there was none.
	Image    *Picture
	Clip     *sound.Clip
	Font     []byte // typeset can parse it
	Chunk    *script.Chunk
	goodDoc  *graph.Document // after a numberEdit, its numbers are out of date
	settings *Settings

	// A draft is the newest version that parsed without errors. It replaces the
	// version in use once the files that it names exist. See linker.acceptDraft.
	scene, draftScene   *sceneFile
	prefab, draftPrefab *prefabFile
}

// Doc is this version of a behavior, even if it has errors. It may be nil.
// If only numbers changed in this version, the first call parses the file.
func (f *File) Doc() *graph.Document {
	if f.doc == nil {
		return nil
	}
	return f.doc()
}

// readFile makes the version of a file that follows last, which may be nil.
func (env *Environment) readFile(c Change, last *File) *File {
	f := &File{}
	if last != nil {
		*f = *last
	}
	f.Path, f.Data, f.Removed, f.Problems, f.doc = c.Path, c.Data, c.Removed, nil, nil
	f.unreadable, f.draftImage = c.Err != nil, nil
	f.builtIn = f.builtIn && c.Removed
	r := env.newReader(c.Path)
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
		var doc *graph.Document
		doc, r.Problems = graph.Parse(f.Path, f.Data)
		f.doc = func() *graph.Document { return doc }
		keepIfGood(r, &f.goodDoc, doc)
	case Script:
		var chunk *script.Chunk
		chunk, r.Problems = script.Compile(f.Path, f.Data)
		keepIfGood(r, &f.Chunk, chunk)
	case SceneKind:
		keepIfGood(r, &f.draftScene, r.scene(f))
	case PrefabKind:
		keepIfGood(r, &f.draftPrefab, r.prefab(r.parseJSON(f.Data)))
	case SettingsKind:
		keepIfGood(r, &f.settings, r.settings(r.parseJSON(f.Data)))
	case Image:
		picture, err := openPicture(f.Data)
		if err != nil {
			r.Problems = append(r.Problems, imageProblem(f.Path, err))
		}
		f.draftImage = picture
		keepIfGood(r, &f.Image, picture)
	case Sound:
		clip, err := sound.Open(strings.ToLower(path.Ext(f.Path)), f.Data)
		if err != nil {
			r.Errorf(source.Pos{}, "cannot be read as a sound: %v", err)
		}
		keepIfGood(r, &f.Clip, clip)
	case Font:
		if _, err := typeset.ParseOutline(f.Data); err != nil {
			r.Errorf(source.Pos{}, "cannot be read as a font: %v", err)
		}
		keepIfGood(r, &f.Font, f.Data)
	}
}

// keepIfGood stores what was read, unless the file has errors.
func keepIfGood[T any](r *reader, good *T, read T) {
	if !r.Problems.HasErrors() {
		*good = read
	}
}
