package export

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"fmt"
	"image"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"pinwheel/internal/game/project"
)

// windowsGame gives a Windows player the project's title and icon, and no console window.
func windowsGame(player []byte, content *project.Content) ([]byte, error) {
	resources, err := windowsResources(content)
	if err != nil {
		return nil, err
	}
	var game bytes.Buffer
	// A signature of the player would not hold for the game.
	if err := resources.WriteToEXE(&game, bytes.NewReader(player), winres.WithAuthenticode(winres.RemoveSignature)); err != nil {
		return nil, fmt.Errorf("cannot give the Windows game its title and icon: %w", err)
	}
	// This is the field that the linker sets for -H=windowsgui. WriteToEXE has checked the headers.
	const headerPointer, subsystemField = 0x3c, 92
	header := binary.LittleEndian.Uint32(game.Bytes()[headerPointer:])
	binary.LittleEndian.PutUint16(game.Bytes()[header+subsystemField:], pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	return game.Bytes(), nil
}

func windowsResources(content *project.Content) (*winres.ResourceSet, error) {
	var about version.Info
	for _, key := range []string{version.ProductName, version.FileDescription} {
		if err := about.Set(version.LangDefault, key, content.Settings.Title); err != nil {
			return nil, fmt.Errorf("a Windows game cannot have the title %q: %w", content.Settings.Title, err)
		}
	}
	resources := &winres.ResourceSet{}
	resources.SetVersionInfo(about)
	picture := content.Icon()
	if picture == nil {
		return resources, nil
	}
	var sizes []image.Image
	for _, side := range winres.DefaultIconSizes {
		sizes = append(sizes, square(picture, side))
	}
	icon, err := winres.NewIconFromImages(sizes)
	if err != nil {
		return nil, err
	}
	return resources, resources.SetIcon(winres.ID(1), icon)
}
