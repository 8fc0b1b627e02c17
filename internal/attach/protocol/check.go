package protocol

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
)

// The limits of a message's parts.
const (
	MaxName     = 64   // bytes in a client's name or id
	maxSentence = 2000 // bytes
	maxPath     = 1024 // bytes
	maxSteps    = 1000
	maxFrames   = 1 << 20 // in one update
	// MaxRequestedUpdates is for one request. Each may cost the host a compile or a replay.
	MaxRequestedUpdates = 64
)

// Check implements [Message].
func (r *Request) Check() error {
	if r.Restart > RestartNow || r.Role > Asking || len(r.Updates) > MaxRequestedUpdates {
		return errors.New("it asks for what there is not, or for too much")
	}
	if h := r.Hello; h != nil && (h.Name == "" || !isText(h.Name, MaxName) || !isText(h.ID, MaxName) || !isText(h.Build.Release, maxSentence)) {
		return errors.New("its name is not plain text")
	}
	return checkEach(r.Updates, func(u *Update) error {
		switch u.Kind {
		case session.UpdateAction, session.UpdateScrub, session.UpdateBreakpoints, session.UpdatePause, session.UpdateResume, session.UpdateStep:
			return u.check()
		case session.UpdateFiles:
			if len(u.Steps) == 1 {
				return u.check()
			}
		}
		return fmt.Errorf("a client cannot ask for an update of kind %d", u.Kind)
	})
}

// Check implements [Message].
func (r *Report) Check() error {
	plain := isText(r.End, maxSentence) && (r.Answer == nil || isText(r.Answer.Refusal, maxSentence))
	if !plain || r.Status != nil && !isText(r.Status.Holder, MaxName) {
		return errors.New("its words are not plain text")
	}
	return errors.Join(r.Start.check(), r.Unsaved.check(), checkEach(r.Updates, func(u *Update) error {
		if u.Kind < session.UpdateFrames || u.Kind > session.UpdateHandoff {
			return fmt.Errorf("a host cannot report an update of kind %d", u.Kind)
		}
		return u.check()
	}))
}

func (s *Start) check() error {
	if s == nil {
		return nil
	}
	if slices.ContainsFunc(s.Origin.Handoffs, func(h session.Handoff) bool { return !isText(h.Holder, MaxName) }) {
		return errors.New("a name is not plain text")
	}
	return errors.Join(checkSteps(s.Steps), CheckFiles(s.Plays), checkEach(s.Origin.Frames, func(f *session.RecordedFrame) error {
		return checkFrame(f.Input, slices.Concat(f.Before, f.After))
	}))
}

func (u *Unsaved) check() error {
	if u == nil {
		return nil
	}
	return CheckFiles(u.Files)
}

func (u *Update) check() error {
	if u.Count < 0 || u.Count > maxFrames || !isText(u.Holder, MaxName) {
		return errors.New("an update is out of range")
	}
	return errors.Join(checkSteps(u.Steps), checkFrame(u.input(), append(slices.Clip(u.After), u.Action)))
}

func checkFrame(in input.State, actions []session.Action) error {
	if !in.Valid() {
		return errors.New("no device gives such input")
	}
	if slices.ContainsFunc(actions, func(a session.Action) bool { return !a.Valid() }) {
		return errors.New("there is no such action")
	}
	return nil
}

func checkSteps(steps [][]File) error {
	if len(steps) > maxSteps {
		return errors.New("it has too many versions of the files")
	}
	return checkEach(steps, func(files *[]File) error { return CheckFiles(*files) })
}

// CheckFiles returns an error unless each file has a path and a size that a project's could.
func CheckFiles(files []File) error {
	return checkEach(files, func(f *File) error { return f.check() })
}

func (f *File) check() error {
	parts := strings.Split(f.Path, "/")
	hidden := func(part string) bool { return part == "" || part[0] == '.' }
	inProject := parts[0] == project.ScenesDir || parts[0] == project.AssetsDir || f.Path == project.SettingsFile || project.IsPlay(f.Path)
	if !inProject || len(f.Path) > maxPath || slices.ContainsFunc(parts, hidden) {
		return fmt.Errorf("%.200q is not a path in a project", f.Path)
	}
	if err := project.CheckSize(f.Path, len(f.Data)); err != nil {
		return fmt.Errorf("%q: %w", f.Path, err)
	}
	return nil
}

// CheckWritable returns an error unless a peer may edit or save each of the files: they must be
// inside the project, and of a kind that Pinwheel reads.
func CheckWritable(files []File) error {
	return checkEach(files, func(f *File) error {
		if err := f.check(); err != nil {
			return err
		}
		if f.Unreadable || project.KindOf(f.Path) == project.Other && !project.IsPlay(f.Path) {
			return fmt.Errorf("%q is not a kind of file that Pinwheel reads", f.Path)
		}
		if err := project.CheckPortable(f.Path); err != nil {
			return fmt.Errorf("%q: %w", f.Path, err)
		}
		return nil
	})
}

// Checksum identifies the content of a file in a store. It is nil if the file cannot be read.
func Checksum(store *project.Store, path string) []byte {
	data, err := store.Read(path)
	if err != nil {
		return nil
	}
	sum := sha256.Sum256(data)
	return sum[:]
}

// isText reports whether a text is short enough, and safe to print on a terminal.
func isText(text string, limit int) bool {
	return len(text) <= limit && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// Sentence makes any text one that a peer accepts as a reason.
func Sentence(text string) string { return Plain(text, maxSentence) }

// Plain cuts a text to a limit in bytes, and takes out what a peer would refuse.
func Plain(text string, limit int) string {
	text = strings.ToValidUTF8(text[:min(len(text), limit)], "")
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

func checkEach[T any](items []T, check func(*T) error) error {
	for i := range items {
		if err := check(&items[i]); err != nil {
			return err
		}
	}
	return nil
}
