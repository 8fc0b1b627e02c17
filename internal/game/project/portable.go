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

// CheckNewPath returns the reason why a file should not be created at a project path, or nil:
// the project would ignore it, or some system cannot hold it.
func CheckNewPath(name string) error {
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case strings.TrimSpace(part) == "":
			return errors.New("it needs a name")
		case hidden(part):
			return errors.New("a name cannot start with a dot or end with ~")
		}
	}
	return CheckPortable(name)
}

// CheckNewName is [CheckNewPath] for a path that is made from a typed name, which has no folder in it.
func CheckNewName(typed, path string) error {
	switch {
	case typed == "":
		return errors.New("it needs a name")
	case strings.Contains(typed, "/"):
		return errors.New("a name cannot have a /")
	}
	return CheckNewPath(path)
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
