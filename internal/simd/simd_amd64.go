package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"pinwheel/internal/geom"
)

// Fewer lanes than this are done sooner by a plain loop.
const minLanes = 16

// span returns a run of lanes, a multiple of four long, that covers all of a selection but its rest.
func (s Selection) span() (first, count int, rest []uint8) {
	if len(s.Lanes) < minLanes || !cpu.X86.HasAVX2 {
		return 0, 0, s.Lanes
	}
	first, selected := int(s.Lanes[0]), len(s.Lanes)
	count = int(s.Lanes[selected-1]) + 1 - first
	if count > selected && !s.MayFill || count > 3*selected {
		return 0, 0, s.Lanes
	}
	count &^= 3
	for int(s.Lanes[selected-1]) >= first+count {
		selected--
	}
	return first, count, s.Lanes[selected:]
}

// The commonest functions test the length first, and are small enough to be inlined, so that a few lanes cost no call.

// Add sets out to a + b.
func Add(s Selection, out, a, b *Lanes) []uint8 {
	if len(s.Lanes) < minLanes {
		return s.Lanes
	}
	return s.binary(add, out, a, b)
}

// Sub sets out to a - b.
func Sub(s Selection, out, a, b *Lanes) []uint8 {
	if len(s.Lanes) < minLanes {
		return s.Lanes
	}
	return s.binary(sub, out, a, b)
}

// Mul sets out to a × b.
func Mul(s Selection, out, a, b *Lanes) []uint8 {
	if len(s.Lanes) < minLanes {
		return s.Lanes
	}
	return s.binary(mul, out, a, b)
}

// Less sets out to 1 where a < b, and elsewhere to 0.
func Less(s Selection, out, a, b *Lanes) []uint8 {
	if len(s.Lanes) < minLanes {
		return s.Lanes
	}
	return s.binary(less, out, a, b)
}

// LessOrEqual is like Less.
func LessOrEqual(s Selection, out, a, b *Lanes) []uint8 {
	if len(s.Lanes) < minLanes {
		return s.Lanes
	}
	return s.binary(lessOrEqual, out, a, b)
}

func (s Selection) binary(kernel func(out, a, b *float64, count int), out, a, b *Lanes) []uint8 {
	i, count, rest := s.span()
	if count > 0 {
		kernel(&out[i], &a[i], &b[i], count)
	}
	return rest
}

// Affine sets out to x × scale + offset, rounding after each step.
func Affine(s Selection, out, x *Lanes, scale, offset float64) []uint8 {
	i, count, rest := s.span()
	if count > 0 {
		affine(&out[i], &x[i], scale, offset, count)
	}
	return rest
}

// SquaredBelow sets out to 1 where x² + y² < edge, and elsewhere to 0.
func SquaredBelow(s Selection, out, x, y *Lanes, edge float64) []uint8 {
	i, count, rest := s.span()
	if count > 0 {
		squaredBelow(&out[i], &x[i], &y[i], edge, count)
	}
	return rest
}

// SquaredAtLeast is like SquaredBelow. Neither holds for NaN.
func SquaredAtLeast(s Selection, out, x, y *Lanes, edge float64) []uint8 {
	i, count, rest := s.span()
	if count > 0 {
		squaredAtLeast(&out[i], &x[i], &y[i], edge, count)
	}
	return rest
}

// ScaledUnit sets the outputs to geom.V(x, y).Unit().Scale(scale).
func ScaledUnit(s Selection, outX, outY, x, y, scale *Lanes) []uint8 {
	i, count, rest := s.span()
	if count > 0 {
		scaledUnit(&outX[i], &outY[i], &x[i], &y[i], &scale[i], count)
	}
	return rest
}

// Gather sets x and y to column[ids[lane]&mask]. It does no lane if one of them is out of range.
// The mask is of low bits, and the column has at most mask+1 items.
func Gather[ID ~int64](s Selection, x, y *Lanes, ids []ID, mask int64, column []geom.Vec2) []uint8 {
	i, count, rest := s.span()
	if count == 0 {
		return rest
	}
	inRange := gather(&x[i], &y[i], unsafe.Pointer(&ids[i : i+count][0]), mask, column, count)
	if !inRange {
		return s.Lanes
	}
	return rest
}

// Scatter is the opposite of Gather. It stops at a lane that is out of range, or whose x or y is not finite.
func Scatter[ID ~int64](lanes []uint8, x, y *Lanes, ids []ID, mask int64, column []geom.Vec2) []uint8 {
	if len(lanes) < minLanes || !cpu.X86.HasAVX2 || int(lanes[len(lanes)-1]) >= len(ids) {
		return lanes
	}
	return lanes[scatter(lanes, x, y, unsafe.Pointer(&ids[0]), mask, column):]
}

// Split puts leading lanes in yes where cond is 1, and in no where it is 0. It returns how many it did, and how many of those went to yes.
func Split(lanes []uint8, cond *Lanes, yes, no *[256]uint8) (done, count int) {
	if len(lanes) >= minLanes {
		done, count = splitSpan(lanes, cond, yes, no)
	}
	return
}

func splitSpan(lanes []uint8, cond *Lanes, yes, no *[256]uint8) (done, count int) {
	first, done, _ := Selection{Lanes: lanes}.span()
	done &^= 7
	if done == 0 {
		return 0, 0
	}
	return done, split(&cond[first], yes, no, &setBits, first, done)
}

// AddScaled adds from[i] × scale to to[i], and returns how many it did. It stops at or before a sum that is not finite.
func AddScaled(to, from []geom.Vec2, scale float64) (done int) {
	if len(from) < minLanes || !cpu.X86.HasAVX2 {
		return 0
	}
	return addScaled(&to[:len(from)][0], &from[0], scale, len(from)&^3)
}

// SkipZeros returns how many vectors at the start are known to be zero.
func SkipZeros(vectors []geom.Vec2) int {
	if len(vectors) < minLanes || !cpu.X86.HasAVX2 {
		return 0
	}
	return countZeros(&vectors[0], len(vectors)&^3)
}

// Available reports whether the processor has the instructions.
func Available() bool { return cpu.X86.HasAVX2 }

// NearestToFour finds, for each of four points, the nearest of some others that has a different id.
// It leaves a tie undecided. Call it only if Available.
func NearestToFour[P Point](out *FourNearest, four *[4]P, others *[3][]P) {
	nearestToFour(out, unsafe.Pointer(four), unsafe.Pointer(others))
}

// Prefetch starts to bring a value into the processor's cache, and does not wait for it.
func Prefetch[T any](value *T) { prefetch(unsafe.Pointer(value)) }

// PrefetchAll is Prefetch for a whole slice.
func PrefetchAll[T any](values []T) {
	if len(values) > 0 {
		prefetchAll(unsafe.Pointer(&values[0]), uintptr(len(values))*unsafe.Sizeof(values[0]))
	}
}

// PrefetchEach is Prefetch for column[ids[lane]&mask] on each lane. Those need not be in range.
func PrefetchEach[T any](lanes []uint8, ids *Lanes, mask int64, column []T) {
	if len(lanes) >= minLanes && len(column) > 0 {
		prefetchEach(lanes, ids, mask, unsafe.Pointer(&column[0]), unsafe.Sizeof(column[0]))
	}
}

// setBits holds, for each byte, the places of its set bits, one in each byte from the lowest. It never changes.
var setBits = func() (table [256]uint64) {
	for b := range table {
		for place := 7; place >= 0; place-- {
			if b>>place&1 != 0 {
				table[b] = table[b]<<8 | uint64(place)
			}
		}
	}
	return table
}()

// A count is positive, and a multiple of four; in split, of eight.

//go:noescape
func add(out, a, b *float64, count int)

//go:noescape
func sub(out, a, b *float64, count int)

//go:noescape
func mul(out, a, b *float64, count int)

//go:noescape
func less(out, a, b *float64, count int)

//go:noescape
func lessOrEqual(out, a, b *float64, count int)

//go:noescape
func affine(out, x *float64, scale, offset float64, count int)

//go:noescape
func squaredBelow(out, x, y *float64, edge float64, count int)

//go:noescape
func squaredAtLeast(out, x, y *float64, edge float64, count int)

//go:noescape
func scaledUnit(outX, outY, x, y, scale *float64, count int)

//go:noescape
func gather(x, y *float64, ids unsafe.Pointer, mask int64, column []geom.Vec2, count int) (inRange bool)

//go:noescape
func scatter(lanes []uint8, x, y *Lanes, ids unsafe.Pointer, mask int64, column []geom.Vec2) (done int)

//go:noescape
func split(cond *float64, yes, no *[256]uint8, setBits *[256]uint64, first, count int) (yesCount int)

//go:noescape
func addScaled(to, from *geom.Vec2, scale float64, count int) (done int)

//go:noescape
func countZeros(vectors *geom.Vec2, count int) (zeros int)

//go:noescape
func nearestToFour(out *FourNearest, four, others unsafe.Pointer)

//go:noescape
func prefetch(address unsafe.Pointer)

//go:noescape
func prefetchAll(address unsafe.Pointer, size uintptr)

//go:noescape
func prefetchEach(lanes []uint8, ids *Lanes, mask int64, column unsafe.Pointer, itemSize uintptr)
