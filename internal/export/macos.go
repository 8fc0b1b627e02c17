package export

import (
	"context"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image"
	"path"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/gamezip"
)

// bundle is the files of a macOS app. The player is as it was built, since data after it would keep it from being signed.
func (r Request) bundle(ctx context.Context) ([]file, error) {
	packed, err := gamezip.Pack(r.Files, r.Editor, 0)
	if err != nil {
		return nil, err
	}
	player, err := r.players().desktop(ctx, r.Target)
	if err != nil {
		return nil, err
	}
	icon := file{Name: "Contents/Resources/icon.icns", Remove: true}
	if picture := r.Content.Icon(); picture != nil {
		icon.Data, icon.Remove = icns(picture), false
	}
	return []file{
		{Name: "Contents/Info.plist", Data: infoPlist(r.Content.Settings)},
		{Name: gamezip.BundleExecutable, Data: player, Mode: executableMode},
		{Name: gamezip.InBundle, Data: packed},
		icon,
		{Name: "Contents/_CodeSignature/CodeResources", Remove: true}, // macOS calls an app damaged if its signature is out of date
	}, nil
}

const plistFormat = xml.Header + `<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundleName</key><string>%s</string>
	<key>CFBundleIdentifier</key><string>pinwheel.%s</string>
	<key>CFBundleExecutable</key><string>%s</string>
	<key>CFBundleIconFile</key><string>icon.icns</string>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
	<key>CFBundleShortVersionString</key><string>1.0</string>
	<key>CFBundleVersion</key><string>1</string>
	<key>LSApplicationCategoryType</key><string>public.app-category.games</string>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`

func infoPlist(settings *project.Settings) []byte {
	var title strings.Builder
	_ = xml.EscapeText(&title, []byte(settings.Title)) // A Builder does not fail.
	return fmt.Appendf(nil, plistFormat, title.String(), saves.Slug(settings.ID), path.Base(gamezip.BundleExecutable))
}

// icns makes an icon file: a chunk that holds one chunk of PNG for each size.
func icns(picture image.Image) []byte {
	chunk := func(kind string, data []byte) []byte {
		const headerSize = 8
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(headerSize+len(data))), data...)
	}
	var chunks []byte
	for _, size := range []struct {
		kind string
		side int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}} {
		chunks = append(chunks, chunk(size.kind, encodePNG(square(picture, size.side)))...)
	}
	return chunk("icns", chunks)
}
