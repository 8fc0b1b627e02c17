package saves

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"
)

// ValuesFile holds the game values that are declared as saved.
const ValuesFile = "values.json"

// The limits on slots. An escaped name must fit in a file's name.
const (
	MaxSlots     = 1000
	maxSlotBytes = 64
)

const slotPrefix, extension = "slot-", ".json"

// CheckSlot returns an error unless a text can be a slot's name.
func CheckSlot(slot string) error {
	switch {
	case len(slot) > maxSlotBytes:
		return errors.New("the slot's name is over the limit of 64 bytes")
	case !utf8.ValidString(slot):
		return errors.New("the slot's name is not UTF-8 text")
	}
	return nil
}

// SlotFile returns the name of a slot's file. Capitals are escaped too, since some file systems ignore case.
func SlotFile(slot string) string {
	var name strings.Builder
	for _, c := range []byte(slot) {
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_' {
			name.WriteByte(c)
		} else {
			fmt.Fprintf(&name, "%%%02x", c)
		}
	}
	return slotPrefix + name.String() + extension
}

// SlotOf returns the slot that a file holds, if its name is that of a slot's file.
func SlotOf(file string) (slot string, ok bool) {
	slot, err := url.PathUnescape(strings.TrimSuffix(strings.TrimPrefix(file, slotPrefix), extension))
	return slot, err == nil && CheckSlot(slot) == nil && SlotFile(slot) == file
}

// IsSaveFile reports whether a name is that of ValuesFile or of a slot's file.
func IsSaveFile(name string) bool {
	_, isSlot := SlotOf(name)
	return isSlot || name == ValuesFile
}

// folderName returns the name under which a game's saves are kept, given its id or its title. A plain
// id is kept as it is. It has at least five characters, since Windows reserves names such as "con" and "com1".
func folderName(id string) string {
	if regexp.MustCompile(`^[a-z0-9][a-z0-9-]{4,63}$`).MatchString(id) {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return fmt.Sprintf("%s_%x", Slug(id), sum[:4])
}

// Slug returns the start of a title in lowercase letters, digits and hyphens.
func Slug(title string) string {
	const maxLength = 40
	slug := regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(title), "-")
	slug = strings.Trim(slug[:min(len(slug), maxLength)], "-")
	if slug == "" {
		return "game"
	}
	return slug
}
