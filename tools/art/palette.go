package main

import (
	"fmt"
	"image/color"
	"strings"
)

// paletteColor returns the palette's color for a letter of a drawing.
func paletteColor(letter byte) color.NRGBA {
	if letter == '.' {
		return color.NRGBA{}
	}
	const letters = "kdpvl" + "wc#" + "yormi" + "nbt" + "eghj" + "uaq" + "zxf"
	colors := [len(letters)]uint32{
		0x2a1f3d, 0x3d3060, 0x5b4682, 0x8467a8, 0xbba3d8, // outline to lilac
		0xfffaf0, 0xffe3b8, 0xffffff, // whites
		0xffd452, 0xf5923e, 0xe5484d, 0x9e2f50, 0xff9aa8, // warm
		0x5e3a3c, 0x8f5a42, 0xc48a58, // browns
		0x1f5f54, 0x3a9a54, 0x7ccb52, 0xc8ec78, // greens
		0x2f4f9e, 0x3f8fe0, 0x86dcf0, // blues
		0x56607f, 0x8e9ab5, 0xcdd8e6, // steel
	}
	i := strings.IndexByte(letters, letter)
	if i < 0 {
		panic(fmt.Sprintf("%q is not in the palette", letter))
	}
	return rgb(colors[i])
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// mix moves a toward b by percent and keeps a's opacity.
func mix(a, b color.NRGBA, percent int) color.NRGBA {
	blend := func(from, to uint8) uint8 { return uint8((int(from)*(100-percent) + int(to)*percent) / 100) }
	return color.NRGBA{R: blend(a.R, b.R), G: blend(a.G, b.G), B: blend(a.B, b.B), A: a.A}
}

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// A ramp is one material's shadow, body and highlight.
type ramp struct{ dark, mid, light color.NRGBA }

func shades(letters string) ramp {
	return ramp{paletteColor(letters[0]), paletteColor(letters[1]), paletteColor(letters[2])}
}

func (r ramp) toward(haze color.NRGBA, percent int) ramp {
	return ramp{mix(r.dark, haze, percent), mix(r.mid, haze, percent), mix(r.light, haze, percent)}
}

// hashNoise returns a number in [0, n) that looks random but depends only on a and b.
func hashNoise(a, b, n int) int {
	h := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca6b + 0x1234567
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return int((h ^ h>>15) % uint32(n))
}
