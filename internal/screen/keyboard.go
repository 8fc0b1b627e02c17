package screen

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pinwheel/internal/rawinput"
)

// A held key repeats after this many ticks, and then this often.
const repeatDelay, repeatEvery = 26, 2

// A keyboard names keys by the characters of the user's layout, so that Ctrl+Z is where Z is printed.
type keyboard struct {
	down     []ebiten.Key
	typed    []rune
	meanings [ebiten.KeyMax + 1]meaning // of each key, when it last went down
}

// A meaning is what a key stands for in shortcuts.
type meaning struct {
	name    rawinput.Key
	ignored rawinput.Mods // held only to reach the character
	implied rawinput.Mods // that the character needs on a US keyboard
}

func (m meaning) press(held rawinput.Mods, repeat bool) rawinput.KeyPress {
	return rawinput.KeyPress{Key: m.name, Mods: held&^m.ignored | m.implied, Repeat: repeat}
}

// read fills in the keys. While a text field is open, the characters typed are the field's.
func (k *keyboard) read(in *rawinput.Snapshot, inField bool) {
	k.down = inpututil.AppendJustPressedKeys(inpututil.AppendPressedKeys(k.down[:0]))
	slices.Sort(k.down)
	k.down = slices.DeleteFunc(slices.Compact(k.down), func(key ebiten.Key) bool { return KeyName(key) == "" })
	k.typed = k.typed[:0]
	// With several keys down, there is no telling which of them typed a character.
	if len(k.down) == 1 && !inField && in.Mods&(rawinput.Ctrl|rawinput.Alt) == 0 {
		k.typed = ebiten.AppendInputChars(k.typed)
	}
	for _, key := range k.down {
		justPressed, m := inpututil.IsKeyJustPressed(key), &k.meanings[key]
		if justPressed || m.name == "" {
			*m = meaningOf(key, string(k.typed), ebiten.KeyName)
		}
		if m.name == "" {
			continue
		}
		in.Held = append(in.Held, m.name)
		if ticks := inpututil.KeyPressDuration(key); justPressed || ticks >= repeatDelay && ticks%repeatEvery == 0 {
			in.Keys = append(in.Keys, m.press(in.Mods, !justPressed))
		}
	}
}

// meaningOf goes by the character that a key typed, if shortcuts use it, and else by the one that
// the layout prints on it. A key with neither, such as a Cyrillic letter, has its US name, unless
// the layout has that character elsewhere.
func meaningOf(key ebiten.Key, typed string, layout func(ebiten.Key) string) meaning {
	us := KeyName(key)
	if len(us) != 1 && key != ebiten.KeyIntlBackslash {
		return meaning{name: us}
	}
	if len(typed) == 1 && strings.Contains(",.?<>", typed) {
		chord := rawinput.ParseChord(typed)
		return meaning{name: chord.Key, ignored: rawinput.Shift, implied: chord.Mods}
	}
	if name := rawinput.KeyPrinted(layout(key)); name != "" {
		return meaning{name: name}
	}
	for other := range ebiten.KeyMax + 1 {
		if len(KeyName(other)) == 1 && rawinput.KeyPrinted(layout(other)) == us {
			return meaning{}
		}
	}
	return meaning{name: us}
}

// KeyName is package rawinput's name for a key of a US keyboard. It is "" for a modifier.
func KeyName(key ebiten.Key) rawinput.Key {
	if i := slices.Index([]ebiten.Key{
		ebiten.KeySlash, ebiten.KeyBackslash, ebiten.KeyMinus, ebiten.KeyEqual, ebiten.KeyComma, ebiten.KeyPeriod,
		ebiten.KeySemicolon, ebiten.KeyQuote, ebiten.KeyBracketLeft, ebiten.KeyBracketRight, ebiten.KeyBackquote,
	}, key); i >= 0 {
		return rawinput.Key(rawinput.Punctuation[i : i+1])
	}
	if key == ebiten.KeyNumpadEnter {
		return "Enter"
	}
	name := key.String()
	for _, modifier := range [...]string{"Shift", "Control", "Alt", "Meta"} {
		if strings.HasPrefix(name, modifier) {
			return ""
		}
	}
	return rawinput.Key(strings.TrimPrefix(strings.TrimPrefix(name, "Arrow"), "Digit"))
}
