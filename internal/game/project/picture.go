package project

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"sync"

	"pinwheel/internal/source"
)

// MaxImageSide is the limit on an image's width and height, in pixels.
const MaxImageSide = 8192

// A Picture is an image file whose header has been read. Its pixels are decoded when they are first needed.
type Picture struct {
	Size image.Point

	bytes  int // that the pixels take once they are decoded
	decode func() (image.Image, error)
}

func openPicture(data []byte) (*Picture, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is cut short, or is not PNG or JPEG (%w)", err)
	}
	if max(config.Width, config.Height) > MaxImageSide {
		return nil, fmt.Errorf("it is %d by %d pixels, over the limit of 8,192 a side", config.Width, config.Height)
	}
	bytesPerPixel := 4
	if model := config.ColorModel; model == color.RGBA64Model || model == color.NRGBA64Model || model == color.Gray16Model {
		bytesPerPixel = 8
	}
	return &Picture{
		Size:  image.Pt(config.Width, config.Height),
		bytes: config.Width * config.Height * bytesPerPixel,
		decode: sync.OnceValues(func() (image.Image, error) {
			pixels, _, err := image.Decode(bytes.NewReader(data))
			if err != nil {
				return nil, fmt.Errorf("it is cut short or damaged (%w)", err)
			}
			return pixels, nil
		}),
	}, nil
}

// Pixels returns the decoded image, or nil if the file is damaged.
func (p *Picture) Pixels() image.Image {
	pixels, _ := p.decode()
	return pixels
}

func imageProblem(path string, err error) source.Problem {
	return source.Problem{File: path, Text: fmt.Sprintf("cannot be read as an image: %v", err)}
}

// decodeImage decodes this version of an image, and returns what its header did not show to be wrong.
func (f *File) decodeImage() source.Problems {
	if f.draftImage == nil {
		return nil
	}
	if _, err := f.draftImage.decode(); err != nil {
		return source.Problems{imageProblem(f.Path, err)}
	}
	return nil
}
