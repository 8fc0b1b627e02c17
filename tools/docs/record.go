package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// withRecorded adds to the current promises those of the record that they extend.
// It is an error if any other recorded promise is missing.
func withRecorded(current []string, record string) ([]string, error) {
	all := slices.Clone(current)
	var broken []error
	for _, line := range regexp.MustCompile(`(?m)^[a-z][^\r\n]*`).FindAllString(record, -1) {
		switch {
		case slices.Contains(current, line):
		case slices.ContainsFunc(current, func(now string) bool { return extends(now, line) }):
			all = append(all, line)
		default:
			broken = append(broken, fmt.Errorf("api.txt promises %q, which no longer holds; only if that was never released, delete the line", line))
		}
	}
	return all, errors.Join(broken...)
}

// extends reports whether a line is an earlier one with more ports, more choices or more optional arguments.
func extends(line, earlier string) bool {
	// Each gain is some text that is inserted before the end of a list.
	for end, gain := range map[string]string{"]": `( ?\w+)+`, "": `(\|[^|]+)+`, ")": `((, )?\w+\?)+`} {
		at := strings.LastIndex(earlier, end)
		if at < 0 || !strings.HasPrefix(line, earlier[:at]) {
			continue
		}
		inserted, ok := strings.CutSuffix(line[at:], earlier[at:])
		renames := end != "" && inserted != "" && !strings.ContainsAny(earlier[at-1:at]+inserted[:1], "[( ,")
		if ok && !renames && regexp.MustCompile("^"+gain+"$").MatchString(inserted) {
			return true
		}
	}
	return false
}
