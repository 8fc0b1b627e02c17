package project

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"pinwheel/internal/source"
)

// Windows takes these for devices, whatever extension follows.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// CheckPortable returns the reason why some system cannot hold a file at a project path, or nil.
func CheckPortable(name string) error {
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case strings.ContainsAny(part, `\:*?"<>|`) || strings.ContainsFunc(part, unicode.IsControl):
			return errors.New(`on Windows a name cannot have any of \ : * ? " < > |`)
		case strings.HasSuffix(part, ".") || strings.HasSuffix(part, " "):
			return errors.New("on Windows a name cannot end with a dot or a space")
		case deviceName.MatchString(part):
			stem, _, _ := strings.Cut(part, ".")
			return fmt.Errorf("on Windows the name %s is kept for a device", stem)
		}
	}
	return nil
}

// PortabilityProblems warns of the files that would not survive a copy of the project to another system.
func PortabilityProblems(names []string) (problems source.Problems) {
	byFolded := map[string]string{}
	for _, name := range names {
		err, folded := CheckPortable(name), strings.ToLower(name)
		if other, clashes := byFolded[folded]; clashes && other != name && err == nil {
			err = fmt.Errorf("on Windows and macOS this is the same file as %s", other)
		}
		byFolded[folded] = name
		if err != nil {
			problems = append(problems, source.Problem{File: name, Severity: source.Warning, Text: err.Error() + "; rename it"})
		}
	}
	return problems
}
