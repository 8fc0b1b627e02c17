package vm

import "sync"

// An Entity is an id that is never reused: a serial number above the slot
// that holds the entity's data. So the smaller id is the older entity, and 0
// is none. It fits a float64 exactly.
type Entity int64

const slotBits = 20

// MaxSlots is how many entities can exist at once.
const MaxSlots = 1 << slotBits

// NewEntity makes an id. Serial numbers start at 1.
func NewEntity(serial int64, slot int) Entity { return Entity(serial<<slotBits | int64(slot)) }

// Slot indexes the columns that hold the entity's data.
func (e Entity) Slot() int { return int(e & (MaxSlots - 1)) }

// A Symbol stands for a string. It is 53 bits of the string's hash, so it
// fits a float64 and does not depend on the order in which strings were seen.
// The empty string is 0.
type Symbol int64

const low53 = 1<<53 - 1

// SymbolOf is the symbol for text. Only Symbols.Intern makes it reversible.
func SymbolOf(text string) Symbol {
	if text == "" {
		return 0
	}
	h := uint64(14695981039346656037)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 1099511628211
	}
	return Symbol(mix(h) & low53)
}

// Symbols turns symbols back into text. It only grows, so every snapshot and
// fork of a game can share one. It is safe on several cores.
type Symbols struct {
	lock  sync.RWMutex
	texts map[Symbol]string
	bytes int
}

// Intern is SymbolOf, remembering the text.
func (s *Symbols) Intern(text string) Symbol {
	symbol := SymbolOf(text)
	if s.Text(symbol) != text {
		s.lock.Lock()
		defer s.lock.Unlock()
		if s.texts == nil {
			s.texts = map[Symbol]string{}
		}
		const overhead = 48
		s.texts[symbol], s.bytes = text, s.bytes+len(text)+overhead
	}
	return symbol
}

// Text is the string that was interned as symbol, or "".
func (s *Symbols) Text(symbol Symbol) string {
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.texts[symbol]
}

// Size is about how many bytes the strings take.
func (s *Symbols) Size() int {
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.bytes
}
