package interp

// An Entity is an id that is never reused: a serial number above the slot
// that holds the entity's data. So the smaller id is the older entity, and 0
// is none. It fits a float64 exactly.
type Entity int64

const slotBits = 20

// MaxSlots is how many entities can exist at once.
const MaxSlots = 1 << slotBits

// SlotMask is the bits of an id that hold its slot.
const SlotMask = MaxSlots - 1

// NewEntity makes an id. Serial numbers start at 1.
func NewEntity(serial int64, slot int) Entity { return Entity(serial<<slotBits | int64(slot)) }

// Slot indexes the columns that hold the entity's data.
func (e Entity) Slot() int { return int(e & SlotMask) }
