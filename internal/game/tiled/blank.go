package tiled

import (
	"errors"
	"fmt"
	"image"
	"path"
	"path/filepath"
	"strings"

	"pinwheel/internal/source"
)

const blankMap = `{ "type":"map",
 "version":"1.8",
 "orientation":"orthogonal",
 "renderorder":"right-down",
 "infinite":false,
 "width":%[1]d,
 "height":%[2]d,
 "tilewidth":%[3]d,
 "tileheight":%[4]d,
 "nextlayerid":4,
 "nextobjectid":1,
 "tilesets":[
  {"firstgid":1, "name":%[5]s, "image":%[6]s, "imagewidth":%[7]d, "imageheight":%[8]d,
   "tilewidth":%[3]d, "tileheight":%[4]d, "margin":0, "spacing":0, "columns":%[9]d, "tilecount":%[10]d}],
 "layers":[
  {"id":1, "name":"Background", "type":"tilelayer", "x":0, "y":0, "width":%[1]d, "height":%[2]d, "opacity":1, "visible":true,
   "data":[%[11]s]},
  {"id":2, "name":"Solid", "type":"tilelayer", "x":0, "y":0, "width":%[1]d, "height":%[2]d, "opacity":1, "visible":true,
   "properties":[{"name":"solid", "type":"bool", "value":true}],
   "data":[%[11]s]},
  {"id":3, "name":"Objects", "type":"objectgroup", "x":0, "y":0, "opacity":1, "visible":true, "draworder":"topdown", "objects":[]}]
}
`

// Blank is an empty JSON map to save at mapPath, over the tileset image at
// imagePath; both are project paths. It has the tile layers "Background" and
// "Solid", in which every tile is solid, and the object layer "Objects".
func Blank(mapPath, imagePath string, imageData []byte, tileSize, cells image.Point) ([]byte, error) {
	size, err := imageSize(imagePath, imageData)
	if err != nil {
		return nil, err
	}
	switch {
	case min(tileSize.X, tileSize.Y, cells.X, cells.Y) < 1:
		return nil, errors.New("a map and its tiles must be at least 1 by 1")
	case tileSize.X > size.X || tileSize.Y > size.Y:
		return nil, fmt.Errorf("the image %q is too small for one tile of %d by %d", imagePath, tileSize.X, tileSize.Y)
	case cellsIn(image.Rectangle{Max: cells}) > maxCells/4:
		return nil, errors.New("a new map is limited to 4 million cells a layer")
	}
	relative, err := filepath.Rel(path.Dir(mapPath), imagePath)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSuffix(path.Base(imagePath), path.Ext(imagePath))
	row := "\n    0" + strings.Repeat(",0", cells.X-1)
	columns := size.X / tileSize.X
	text := fmt.Appendf(nil, blankMap, cells.X, cells.Y, tileSize.X, tileSize.Y,
		source.NewString(name), source.NewString(filepath.ToSlash(relative)), size.X, size.Y,
		columns, columns*(size.Y/tileSize.Y), row+strings.Repeat(","+row, cells.Y-1))
	if len(text) > source.MaxText {
		return nil, source.ErrTooLarge
	}
	return text, nil
}
