// Package protocol is what a running game, the host, and the editors that are attached to it, its
// clients, say to each other.
//
// A client sends [Request]s, the first with a [Hello]. The host sends [Report]s: a [Start], and from
// then on each update to its session, with a hash now and then. A client changes nothing in its own
// copy. It asks the host, which reports the change to everyone.
//
// A message is CBOR, after its length in four bytes. Neither side trusts the other: see [Conn].
package protocol

import (
	"errors"
	"math"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
)

// A Request is a message from a client. The host acts on its fields in order.
type Request struct {
	Hello   *Hello   `cbor:"1,keyasint,omitzero"`
	Serial  int64    `cbor:"2,keyasint,omitzero"` // counts the client's requests
	Restart Restart  `cbor:"3,keyasint,omitzero"`
	Role    Role     `cbor:"4,keyasint,omitzero"` // Asking for control, or Watching to give it up
	Updates []Update `cbor:"5,keyasint,omitzero"` // only from the holder of control
	Save    []Write  `cbor:"6,keyasint,omitzero"` // likewise
}

// FileBytes adds up the sizes of the request's files.
func (r *Request) FileBytes() (size int) {
	for _, w := range r.Save {
		size += len(w.File.Data)
	}
	for i := range r.Updates {
		for _, f := range slices.Concat(r.Updates[i].Steps...) {
			size += len(f.Data)
		}
	}
	return size
}

// A Hello introduces a client. Every version of Pinwheel must be able to read it.
type Hello struct {
	Build Build
	Name  string // for people, such as the machine's
	ID    string // random, and the same when the client reconnects
}

// A Restart asks for a new Start.
type Restart uint8

const (
	RestartWithPast Restart = iota + 1 // with as much of the recent past as is quick to replay
	RestartNow                         // from the latest snapshot
)

// A Role is a client's part in controlling the game.
type Role uint8

const (
	Watching Role = iota + 1
	Asking
	Holding
)

// A Report is a message from the host. A client acts on its fields in order.
type Report struct {
	End     string   `cbor:"1,keyasint,omitzero"` // why the host is closing the link. Every version must be able to read it
	Start   *Start   `cbor:"2,keyasint,omitzero"`
	Updates []Update `cbor:"3,keyasint,omitzero"`
	Hash    uint64   `cbor:"4,keyasint,omitzero"` // of the world after Updates, or 0
	Unsaved *Unsaved `cbor:"5,keyasint,omitzero"` // if it has changed
	Status  *Status  `cbor:"6,keyasint,omitzero"` // likewise
	Answer  *Answer  `cbor:"7,keyasint,omitzero"`
	ForNow  bool     `cbor:"8,keyasint,omitzero"` // with End: a client that has been attached should try again
}

// A Start is what a client needs to begin its copy of the game.
type Start struct {
	Run      string   // random, and different each time that the host's program starts
	Steps    [][]File // see project.Content.StepsFrom
	Names    []byte   // the list of texts that any version of the files has spelled, encoded by package codec
	Plays    []File
	Snapshot []byte
	Origin   session.Origin
}

// Unsaved lists the files that the host runs with unsaved edits, each as it is on the host's disk.
type Unsaved struct{ Files []File }

// Status is the state of the host's player, as it concerns one client.
type Status struct {
	Paused bool
	Holder string // the name of the client that has control, or "" for the host
	Role   Role
}

// An Answer says that the host has dealt with every request up to a serial number.
type Answer struct {
	Serial  int64
	Refusal string // why that one was not carried out, or ""
}

// A File is a [project.Change] in a message.
type File struct {
	_                   struct{} `cbor:",toarray"`
	Path                string
	Data                []byte
	Removed, Unreadable bool
}

// A Write is a file to save.
type Write struct {
	File     File
	Replaces []byte // the Checksum of what the client takes to be on the disk
}

// FilesOf converts changes for a message.
func FilesOf(changes []project.Change) []File {
	return convert(changes, func(c project.Change) File {
		return File{Path: c.Path, Data: c.Data, Removed: c.Removed, Unreadable: c.Err != nil}
	})
}

// Changes is the opposite of FilesOf.
func Changes(files []File) []project.Change {
	return convert(files, func(f File) project.Change {
		c := project.Change{Path: f.Path, Data: f.Data, Removed: f.Removed}
		if f.Unreadable {
			c.Err = errors.New("the machine that has it cannot read it")
		}
		return c
	})
}

// StepsOf is FilesOf for each step.
func StepsOf(steps [][]project.Change) [][]File { return convert(steps, FilesOf) }

// ChangeSteps is the opposite of StepsOf.
func ChangeSteps(steps [][]File) [][]project.Change { return convert(steps, Changes) }

// An Update is a [session.Update] in a message, where what is unused takes no room.
type Update struct {
	Kind        session.UpdateKind   `cbor:"1,keyasint"`
	Count       int                  `cbor:"2,keyasint,omitzero"`
	Down        input.Keys           `cbor:"3,keyasint,omitzero"`
	Tapped      input.Keys           `cbor:"4,keyasint,omitzero"`
	Stick       vector               `cbor:"5,keyasint,omitzero"`
	Mouse       vector               `cbor:"6,keyasint,omitzero"`
	After       []session.Action     `cbor:"7,keyasint,omitzero"`
	Action      session.Action       `cbor:"8,keyasint,omitzero"`
	Steps       [][]File             `cbor:"9,keyasint,omitzero"`
	Renames     interp.Renames       `cbor:"10,keyasint,omitzero"`
	Frame       int64                `cbor:"11,keyasint,omitzero"`
	Breakpoints []session.Breakpoint `cbor:"12,keyasint,omitzero"`
	Holder      string               `cbor:"13,keyasint,omitzero"`
}

// UpdatesOf converts updates for a message.
func UpdatesOf(updates ...session.Update) []Update {
	return convert(updates, func(u session.Update) Update {
		return Update{
			Kind: u.Kind, Count: u.Count, Down: u.Input.Down, Tapped: u.Input.Tapped, Stick: vectorOf(u.Input.Stick), Mouse: vectorOf(u.Input.Mouse),
			After: u.After, Action: u.Action, Steps: StepsOf(u.Steps), Renames: u.Renames, Frame: u.Frame, Breakpoints: u.Breakpoints, Holder: u.Holder,
		}
	})
}

// ForSession is the opposite of UpdatesOf.
func (u *Update) ForSession() session.Update {
	return session.Update{
		Kind: u.Kind, Count: u.Count, Input: u.input(),
		After: u.After, Action: u.Action, Steps: ChangeSteps(u.Steps), Renames: u.Renames, Frame: u.Frame, Breakpoints: u.Breakpoints, Holder: u.Holder,
	}
}

func (u *Update) input() input.State {
	return input.State{Down: u.Down, Tapped: u.Tapped, Stick: u.Stick.vec2(), Mouse: u.Mouse.vec2()}
}

// A vector is the bits of a geom.Vec2. As numbers, a -0 would be left out as a zero, and change a hash.
type vector [2]uint64

func vectorOf(v geom.Vec2) vector { return vector{math.Float64bits(v.X), math.Float64bits(v.Y)} }

func (v vector) vec2() geom.Vec2 {
	return geom.V(math.Float64frombits(v[0]), math.Float64frombits(v[1]))
}

func convert[From, To any](from []From, f func(From) To) (to []To) {
	for _, item := range from {
		to = append(to, f(item))
	}
	return to
}
