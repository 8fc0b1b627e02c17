package export

import (
	"bytes"
	"image"
	"image/png"

	"golang.org/x/image/draw"
)

// square fits a picture into the middle of a square. Enlarging keeps pixel art sharp, and shrinking is smooth.
func square(picture image.Image, side int) image.Image {
	size := picture.Bounds().Size()
	longest := max(size.X, size.Y, 1)
	fitted := size.Mul(side).Div(longest)
	corner := image.Pt(side, side).Sub(fitted).Div(2)
	var scaler draw.Scaler = draw.NearestNeighbor
	if longest > side {
		scaler = draw.CatmullRom
	}
	icon := image.NewNRGBA(image.Rect(0, 0, side, side))
	scaler.Scale(icon, image.Rectangle{Min: corner, Max: corner.Add(fitted)}, picture, picture.Bounds(), draw.Src, nil)
	return icon
}

func encodePNG(icon image.Image) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, icon) // Only an empty image or a failing writer gives an error.
	return encoded.Bytes()
}
