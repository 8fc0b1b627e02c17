package refs

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
)

var (
	// luaToken matches a comment, a string, a name with any dots in it, or one other character.
	luaToken  = regexp.MustCompile(`--\[=*\[(?s:.*?)\]=*\]|--.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\[\[(?s:.*?)\]\]|\w+(?:\.\w+)*|\S`)
	luaEscape = regexp.MustCompile(`\\(\d{1,3}|\W)`)
	luaWord   = regexp.MustCompile(`^\w+$`)
)

// hookPrefix starts the name of the function that hears an event.
const hookPrefix = "on_"

// A luaUse is what a function of the Lua API does with the name that it takes.
type luaUse struct {
	kind ops.Names
	role Role
}

// luaUses lists the functions that take a name: first, or after the entity for those of Entity.
func luaUses() map[string]luaUse {
	return map[string]luaUse{
		"Game.get": {project.NamesValue, Reads}, "Game.set": {project.NamesValue, Writes}, "Game.add": {project.NamesValue, Writes},
		"Event.on": {ops.NamesEvent, Reads}, "Event.off": {ops.NamesEvent, Reads}, "Event.send": {ops.NamesEvent, Writes},
		"Entity.get_var": {ops.NamesVar, Reads}, "Entity.set_var": {ops.NamesVar, Writes},
		"Entity.has_tag": {ops.NamesTag, Reads}, "Entity.add_tag": {ops.NamesTag, Writes}, "Entity.remove_tag": {ops.NamesTag, Reads},
		"World.with_tag": {ops.NamesTag, Reads}, "World.nearest": {ops.NamesTag, Reads},
		"World.find": {project.NamesEntity, Reads}, "World.spawn": {ops.NamesPrefab, Reads},
		"Game.change_scene": {ops.NamesScene, Reads}, "Game.fade_to_scene": {ops.NamesScene, Reads},
		"Sound.play": {ops.NamesSound, Reads}, "Sound.play_music": {ops.NamesMusic, Reads},
		"Entity.play_animation": {ops.NamesAnimation, Reads},
		"Input.held":            {project.NamesAction, Reads}, "Input.pressed": {project.NamesAction, Reads}, "Input.released": {project.NamesAction, Reads},
	}
}

type token struct {
	text  string
	start int
}

func (t token) isString() bool {
	return len(t.text) > 1 && strings.ContainsRune(`"'[`, rune(t.text[0]))
}

// luaTokens splits a script, without its comments. There is an empty token at each end.
func luaTokens(text string) []token {
	tokens := []token{{}}
	for _, span := range luaToken.FindAllStringIndex(text, -1) {
		if word := text[span[0]:span[1]]; !strings.HasPrefix(word, "--") {
			tokens = append(tokens, token{word, span[0]})
		}
	}
	return append(tokens, token{})
}

// A bracket is one that is open, with the name before it and the number of commas since.
type bracket struct {
	function string
	commas   int
}

// scanLua knows a name only where it is a whole argument of a function of the API. Any other string only Spells it.
func (s *scanner) scanLua(text string) {
	tokens, uses, lines := luaTokens(text), luaUses(), strings.Split(text, "\n")
	open, subscribed := []bracket{{}}, map[string]bool{}
	var hooks []int // in s.found
	s.Line = 1
	for i := 1; i < len(tokens)-1; i++ {
		before, t, after := tokens[i-1], tokens[i], tokens[i+1]
		s.Line += strings.Count(text[before.start:t.start], "\n")
		s.Text = excerpt(lines[s.Line-1], 0)
		switch innermost := &open[len(open)-1]; {
		case t.text == "(" || t.text == "{":
			open = append(open, bracket{function: before.text})
		case (t.text == ")" || t.text == "}") && len(open) > 1:
			open = open[:len(open)-1]
		case t.text == ",":
			innermost.commas++
		case t.isString():
			function := calledWith(*innermost, before, after)
			s.addLuaString(t, function, uses)
			subscribed[DecodeLua(t.text)] = subscribed[DecodeLua(t.text)] || function == "Event.on"
		case strings.HasPrefix(t.text, hookPrefix) && t.text != "on_start" && t.text != "on_update":
			hooks = append(hooks, len(s.found))
			s.addText(strings.TrimPrefix(t.text, hookPrefix))
			s.found[len(s.found)-1].start, s.found[len(s.found)-1].end = t.start, t.start+len(t.text)
		case after.text == "=" && len(open) > 2 && open[len(open)-2].function == "World.spawn":
			s.addVar("", t.text, Writes)
		}
	}
	for _, i := range hooks {
		if ref := &s.found[i]; subscribed[ref.Name] {
			ref.Kind, ref.Role, ref.spell = ops.NamesEvent, Reads, hookName
		}
	}
}

// calledWith returns the function whose name argument is the string between two tokens, or "".
func calledWith(b bracket, before, after token) string {
	position := 0
	if strings.HasPrefix(b.function, "Entity.") {
		position = 1
	}
	switch {
	case strings.Contains(before.text, ".") && before.text != ".": // a call with no brackets
		return before.text
	case b.commas == position && slices.Contains([]string{"(", ","}, before.text) && slices.Contains([]string{")", ","}, after.text):
		return b.function
	}
	return ""
}

func (s *scanner) addLuaString(t token, function string, uses map[string]luaUse) {
	use := uses[function]
	symbol, known := Named(use.kind, DecodeLua(t.text))
	if !known {
		s.addText(DecodeLua(t.text))
		return
	}
	spell := func(name string) string {
		if use.kind == ops.NamesEvent && use.role == Reads && hookName(name) == "" {
			return "" // its hook could not follow
		}
		return EncodeLua(name, t.text[0])
	}
	s.found = append(s.found, Ref{Symbol: symbol, Role: use.role, Place: s.Place, start: t.start, end: t.start + len(t.text), spell: spell})
}

// hookName is the name of the function that hears an event, or "" if no function can have it.
func hookName(event string) string {
	if !luaWord.MatchString(event) || event == "start" || event == "update" {
		return ""
	}
	return hookPrefix + event
}

// DecodeLua reads a Lua string. It leaves escapes such as \n as they are, since no name has a control character.
func DecodeLua(written string) string {
	if written[0] == '[' {
		return written[2 : len(written)-2]
	}
	return luaEscape.ReplaceAllStringFunc(written[1:len(written)-1], func(escape string) string {
		if code, err := strconv.ParseUint(escape[1:], 10, 8); err == nil {
			return string([]byte{byte(code)})
		}
		return escape[1:]
	})
}

// EncodeLua writes a Lua string with the same kind of quote as another.
func EncodeLua(text string, quote byte) string {
	if quote == '[' {
		quote = '"'
	}
	mark := string(quote)
	return mark + strings.NewReplacer(`\`, `\\`, mark, `\`+mark).Replace(text) + mark
}
