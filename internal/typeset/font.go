package typeset

// Font names one of the built-in fonts, which are the Go fonts.
type Font uint8

const (
	Regular Font = iota
	Medium
	Bold
	Mono
	fontCount
)

// CapHeight is the height of a capital letter in the built-in fonts, at size 1.
const CapHeight = 0.72

// Fonts loads each built-in font on its first use. The zero value is ready.
type Fonts struct{ loaded [fontCount]*Outline }

// Get returns a built-in font.
func (f *Fonts) Get(which Font) *Outline {
	if f.loaded[which] == nil {
		f.load(which)
	}
	return f.loaded[which]
}

func (f *Fonts) load(which Font) {
	outline, err := ParseOutline(builtInFile(which))
	if err != nil {
		panic(err) // The files are compiled in.
	}
	f.loaded[which] = outline
}
