package textfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// DefaultCommand opens a file in Visual Studio Code.
const DefaultCommand = "code --goto {file}:{line}"

// CheckCommand says what is wrong with a command for OpenWith, or returns nil.
func CheckCommand(command string) error {
	_, err := prepare(command, "file", 1)
	return err
}

// OpenWith starts the user's own editor on a line of a file, and does not wait for it. The command
// is words, which may be in double quotes, with {file} and {line} in them. No shell reads it.
func OpenWith(command, file string, line int) error {
	process, err := prepare(command, file, line)
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return fmt.Errorf("cannot start your editor: %w", err)
	}
	go func() { _ = process.Wait() }() // How the editor ends is not our concern.
	return nil
}

func prepare(command, file string, line int) (*exec.Cmd, error) {
	reader := csv.NewReader(strings.NewReader(command))
	reader.Comma = ' '
	words, err := reader.Read()
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	if err != nil || len(words) == 0 {
		return nil, errors.New("write a program and its arguments, with double quotes around any that has a space")
	}
	if !strings.Contains(command, "{file}") {
		words = append(words, "{file}")
	}
	places := strings.NewReplacer("{file}", file, "{line}", strconv.Itoa(line))
	for i := 1; i < len(words); i++ {
		words[i] = places.Replace(words[i])
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		return nil, fmt.Errorf("there is no program %q; give its whole path", words[0])
	}
	// Windows runs a batch file through its shell, which would take these for commands.
	if ext := strings.ToLower(filepath.Ext(program)); (ext == ".cmd" || ext == ".bat") && strings.ContainsAny(file, `&|<>^%"`) {
		return nil, fmt.Errorf("%s cannot be given a path that has any of & | < > ^ %%", filepath.Base(program))
	}
	return exec.Command(program, words[1:]...), nil
}
