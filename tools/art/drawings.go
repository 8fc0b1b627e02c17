package main

import (
	_ "embed"
	"fmt"
	"strings"
)

var (
	//go:embed drawings/cast.txt
	castText string
	//go:embed drawings/things.txt
	thingsText string
	//go:embed drawings/font.txt
	fontText string
	//go:embed drawings/logo.txt
	logoText string
)

// drawings holds the pictures of drawings/*.txt by name. There, a block is a
// line "= name name ..." and then those pictures side by side, a letter a pixel.
type drawings map[string]canvas

func loadDrawings() drawings {
	d := drawings{}
	text := strings.Join([]string{castText, thingsText, fontText, logoText}, "\n")
	for block := range strings.SplitSeq(strings.ReplaceAll(text, "\r", ""), "\n\n") {
		lines := strings.Split(strings.TrimSpace(block), "\n")
		names, rows := strings.Fields(lines[0])[1:], lines[1:]
		for y, row := range rows {
			cells := strings.Fields(row)
			if len(cells) != len(names) {
				panic(fmt.Sprintf("row %d under %q has %d pictures", y+1, lines[0], len(cells)))
			}
			for i, cell := range cells {
				if y == 0 {
					d[names[i]] = newCanvas(len(cell), len(rows))
				}
				if len(cell) != d[names[i]].width() {
					panic(fmt.Sprintf("row %d of %q is not as wide as its first", y+1, names[i]))
				}
				for x := range len(cell) {
					d[names[i]].set(x, y, paletteColor(cell[x]))
				}
			}
		}
	}
	return d
}

// frame returns one of the drawings named name0, name1 and so on.
func (d drawings) frame(name string, i int) canvas { return d[fmt.Sprint(name, i)] }
