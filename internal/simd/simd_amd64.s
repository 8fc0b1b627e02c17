#include "textflag.h"

// In each loop, AX is the lane and CX is the count. No multiply is fused with an add, so every step rounds as it does in Go.

DATA one<>(SB)/8, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $8

DATA infinity<>(SB)/8, $0x7ff0000000000000
GLOBL infinity<>(SB), RODATA|NOPTR, $8

DATA steps<>+0(SB)/8, $0
DATA steps<>+8(SB)/8, $1
DATA steps<>+16(SB)/8, $2
DATA steps<>+24(SB)/8, $3
DATA steps<>+32(SB)/8, $4
GLOBL steps<>(SB), RODATA|NOPTR, $40

// The predicates of VCMPPD. Each is false for NaN.
#define EQUAL $0x00
#define LESS $0x11
#define LESS_OR_EQUAL $0x12
#define GREATER_OR_EQUAL $0x1d

// STORE_AND_REPEAT writes Y0 to the output in DI, and goes on to the next four lanes or returns.
#define STORE_AND_REPEAT \
	VMOVUPD Y0, (DI)(AX*8) \
	ADDQ $4, AX \
	CMPQ AX, CX \
	JB loop \
	VZEROUPPER \
	RET

// func add(out, a, b *float64, count int)
TEXT ·add(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ count+24(FP), CX
	XORQ AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VADDPD (DX)(AX*8), Y0, Y0
	STORE_AND_REPEAT

// func sub(out, a, b *float64, count int)
TEXT ·sub(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ count+24(FP), CX
	XORQ AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VSUBPD (DX)(AX*8), Y0, Y0
	STORE_AND_REPEAT

// func mul(out, a, b *float64, count int)
TEXT ·mul(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ count+24(FP), CX
	XORQ AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VMULPD (DX)(AX*8), Y0, Y0
	STORE_AND_REPEAT

// func less(out, a, b *float64, count int)
TEXT ·less(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ count+24(FP), CX
	VBROADCASTSD one<>(SB), Y8
	XORQ AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VCMPPD LESS, (DX)(AX*8), Y0, Y0
	VANDPD Y8, Y0, Y0
	STORE_AND_REPEAT

// func lessOrEqual(out, a, b *float64, count int)
TEXT ·lessOrEqual(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ count+24(FP), CX
	VBROADCASTSD one<>(SB), Y8
	XORQ AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VCMPPD LESS_OR_EQUAL, (DX)(AX*8), Y0, Y0
	VANDPD Y8, Y0, Y0
	STORE_AND_REPEAT

// func affine(out, x *float64, scale, offset float64, count int)
TEXT ·affine(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ x+8(FP), SI
	VBROADCASTSD scale+16(FP), Y8
	VBROADCASTSD offset+24(FP), Y9
	MOVQ count+32(FP), CX
	XORQ AX, AX

loop:
	VMULPD (SI)(AX*8), Y8, Y0
	VADDPD Y9, Y0, Y0
	STORE_AND_REPEAT

// LOAD_SQUARED reads x from SI into Y1 and y from DX into Y2, and sets Y0 to the sum of their squares.
#define LOAD_SQUARED \
	VMOVUPD (SI)(AX*8), Y1 \
	VMOVUPD (DX)(AX*8), Y2 \
	VMULPD Y1, Y1, Y0 \
	VMULPD Y2, Y2, Y3 \
	VADDPD Y3, Y0, Y0

// func squaredBelow(out, x, y *float64, edge float64, count int)
TEXT ·squaredBelow(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ y+16(FP), DX
	VBROADCASTSD edge+24(FP), Y9
	MOVQ count+32(FP), CX
	VBROADCASTSD one<>(SB), Y8
	XORQ AX, AX

loop:
	LOAD_SQUARED
	VCMPPD LESS, Y9, Y0, Y0
	VANDPD Y8, Y0, Y0
	STORE_AND_REPEAT

// func squaredAtLeast(out, x, y *float64, edge float64, count int)
TEXT ·squaredAtLeast(SB), NOSPLIT, $0-40
	MOVQ out+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ y+16(FP), DX
	VBROADCASTSD edge+24(FP), Y9
	MOVQ count+32(FP), CX
	VBROADCASTSD one<>(SB), Y8
	XORQ AX, AX

loop:
	LOAD_SQUARED
	VCMPPD GREATER_OR_EQUAL, Y9, Y0, Y0
	VANDPD Y8, Y0, Y0
	STORE_AND_REPEAT

// func scaledUnit(outX, outY, x, y, scale *float64, count int)
TEXT ·scaledUnit(SB), NOSPLIT, $0-48
	MOVQ outX+0(FP), DI
	MOVQ outY+8(FP), R8
	MOVQ x+16(FP), SI
	MOVQ y+24(FP), DX
	MOVQ scale+32(FP), R9
	MOVQ count+40(FP), CX
	VBROADCASTSD one<>(SB), Y8
	VXORPD Y9, Y9, Y9
	XORQ AX, AX

loop:
	LOAD_SQUARED
	VSQRTPD Y0, Y4 // the length
	VDIVPD Y4, Y8, Y3
	VMULPD Y3, Y1, Y0
	VMULPD Y3, Y2, Y5
	VMULPD Y2, Y1, Y6
	VCMPPD EQUAL, Y9, Y6, Y6 // the lanes along an axis
	VTESTPD Y6, Y6
	JZ scale

	// Those are divided by the length, and are zero if it is.
	VCMPPD EQUAL, Y9, Y4, Y7
	VDIVPD Y4, Y1, Y1
	VDIVPD Y4, Y2, Y2
	VANDNPD Y1, Y7, Y1
	VANDNPD Y2, Y7, Y2
	VBLENDVPD Y6, Y1, Y0, Y0
	VBLENDVPD Y6, Y2, Y5, Y5

scale:
	VMULPD (R9)(AX*8), Y5, Y5
	VMULPD (R9)(AX*8), Y0, Y0
	VMOVUPD Y5, (R8)(AX*8)
	STORE_AND_REPEAT

// PAIR_OFFSET sets a register to the offset in the column of the id at an address. BX is the mask, and R9 the column's length.
#define PAIR_OFFSET(id, into) \
	MOVQ id, into \
	ANDQ BX, into \
	CMPQ into, R9 \
	JAE stop \
	SHLQ $4, into

// func gather(x, y *float64, ids unsafe.Pointer, mask int64, column []geom.Vec2, count int) (inRange bool)
TEXT ·gather(SB), NOSPLIT, $0-65
	MOVQ x+0(FP), DI
	MOVQ y+8(FP), R8
	MOVQ ids+16(FP), SI
	MOVQ mask+24(FP), BX
	MOVQ column_base+32(FP), DX
	MOVQ column_len+40(FP), R9
	MOVQ count+56(FP), CX
	MOVB $1, inRange+64(FP)
	XORQ AX, AX

	// Entities that were made together have consecutive indexes. While that lasts, whole vectors are read.
	MOVQ (SI), R10
	ANDQ BX, R10
	LEAQ (R10)(CX*1), R11
	CMPQ R11, R9
	JA loop
	VMOVQ R10, X8
	VPBROADCASTQ X8, Y8
	VPADDQ steps<>(SB), Y8, Y8 // the indexes that are expected
	VPBROADCASTQ steps<>+32(SB), Y9
	VPBROADCASTQ mask+24(FP), Y10
	SHLQ $4, R10
	ADDQ DX, R10

consecutive:
	VPXOR (SI)(AX*8), Y8, Y0
	VPTEST Y10, Y0
	JNZ loop
	VMOVUPD (R10), X1
	VMOVUPD 16(R10), X2
	VINSERTF128 $1, 32(R10), Y1, Y1
	VINSERTF128 $1, 48(R10), Y2, Y2
	VUNPCKLPD Y2, Y1, Y0
	VUNPCKHPD Y2, Y1, Y3
	VMOVUPD Y0, (DI)(AX*8)
	VMOVUPD Y3, (R8)(AX*8)
	VPADDQ Y9, Y8, Y8
	ADDQ $64, R10
	ADDQ $4, AX
	CMPQ AX, CX
	JB consecutive
	VZEROUPPER
	RET

loop:
	PAIR_OFFSET((SI)(AX*8), R10)
	PAIR_OFFSET(8(SI)(AX*8), R11)
	PAIR_OFFSET(16(SI)(AX*8), R12)
	PAIR_OFFSET(24(SI)(AX*8), R13)
	VMOVUPD (DX)(R10*1), X1
	VMOVUPD (DX)(R11*1), X2
	VINSERTF128 $1, (DX)(R12*1), Y1, Y1
	VINSERTF128 $1, (DX)(R13*1), Y2, Y2
	VUNPCKLPD Y2, Y1, Y0
	VUNPCKHPD Y2, Y1, Y3
	VMOVUPD Y3, (R8)(AX*8)
	STORE_AND_REPEAT

stop:
	MOVB $0, inRange+64(FP)
	VZEROUPPER
	RET

// func scatter(lanes []uint8, x, y *Lanes, ids unsafe.Pointer, mask int64, column []geom.Vec2) (done int)
TEXT ·scatter(SB), NOSPLIT, $0-88
	MOVQ lanes_base+0(FP), R11
	MOVQ lanes_len+8(FP), CX
	MOVQ x+24(FP), DI
	MOVQ y+32(FP), R8
	MOVQ ids+40(FP), SI
	MOVQ mask+48(FP), BX
	MOVQ column_base+56(FP), DX
	MOVQ column_len+64(FP), R9
	XORQ AX, AX

loop:
	MOVBQZX (R11)(AX*1), R12
	PAIR_OFFSET((SI)(R12*8), R10)
	VMOVSD (DI)(R12*8), X0
	VMOVHPD (R8)(R12*8), X0, X0
	VSUBPD X0, X0, X1 // zero for a finite number, and else NaN
	VPTEST X1, X1
	JNZ stop
	VMOVUPD X0, (DX)(R10*1)
	INCQ AX
	CMPQ AX, CX
	JB loop

stop:
	MOVQ AX, done+80(FP)
	RET

// func split(cond *float64, yes, no *[256]uint8, setBits *[256]uint64, first, count int) (yesCount int)
TEXT ·split(SB), NOSPLIT, $0-56
	MOVQ cond+0(FP), SI
	MOVQ yes+8(FP), DI
	MOVQ no+16(FP), R8
	MOVQ setBits+24(FP), R9
	MOVQ $0x0101010101010101, R10
	MOVQ first+32(FP), R11
	IMULQ R10, R11 // the lane, in each byte
	SHLQ $3, R10
	MOVQ count+40(FP), CX
	XORQ AX, AX

loop:
	// Eight conditions become the bits of BX. Shifted by two, the sign is a bit that 1.0 has and 0.0 lacks.
	VMOVUPD (SI)(AX*8), Y0
	VMOVUPD 32(SI)(AX*8), Y1
	VPSLLQ $2, Y0, Y0
	VPSLLQ $2, Y1, Y1
	VMOVMSKPD Y0, BX
	VMOVMSKPD Y1, DX
	SHLQ $4, DX
	ORQ DX, BX

	// Each list gets eight bytes, and keeps as many as it has lanes.
	MOVQ (R9)(BX*8), DX
	ADDQ R11, DX
	MOVQ DX, (DI)
	POPCNTQ BX, DX
	ADDQ DX, DI
	XORQ $0xff, BX
	MOVQ (R9)(BX*8), DX
	ADDQ R11, DX
	MOVQ DX, (R8)
	POPCNTQ BX, DX
	ADDQ DX, R8

	ADDQ R10, R11
	ADDQ $8, AX
	CMPQ AX, CX
	JB loop
	SUBQ yes+8(FP), DI
	MOVQ DI, yesCount+48(FP)
	VZEROUPPER
	RET

// func addScaled(to, from *geom.Vec2, scale float64, count int) (done int)
TEXT ·addScaled(SB), NOSPLIT, $0-40
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	VBROADCASTSD scale+16(FP), Y8
	MOVQ count+24(FP), CX
	XORQ AX, AX

loop:
	VMULPD (SI), Y8, Y0
	VADDPD (DI), Y0, Y0
	VSUBPD Y0, Y0, Y1 // zero for a finite number, and else NaN
	VPTEST Y1, Y1
	JNZ stop
	VMOVUPD Y0, (DI)
	ADDQ $32, SI
	ADDQ $32, DI
	ADDQ $2, AX
	CMPQ AX, CX
	JB loop

stop:
	MOVQ AX, done+32(FP)
	VZEROUPPER
	RET

// func countZeros(vectors *geom.Vec2, count int) (zeros int)
TEXT ·countZeros(SB), NOSPLIT, $0-24
	MOVQ vectors+0(FP), SI
	MOVQ count+8(FP), CX
	XORQ AX, AX

loop:
	VMOVUPD (SI), Y0
	VORPD 32(SI), Y0, Y0
	VPTEST Y0, Y0
	JNZ stop
	ADDQ $64, SI
	ADDQ $4, AX
	CMPQ AX, CX
	JB loop

stop:
	MOVQ AX, zeros+16(FP)
	VZEROUPPER
	RET

// FIELD_OF_FOUR loads one field of the four points at SI, which are 24 bytes each.
#define FIELD_OF_FOUR(offset, low, all) \
	VMOVSD offset(SI), low \
	VMOVHPD offset+24(SI), low, low \
	VMOVSD offset+48(SI), X6 \
	VMOVHPD offset+72(SI), X6, X6 \
	VINSERTF128 $1, X6, all, all

// func nearestToFour(out *FourNearest, four, others unsafe.Pointer)
TEXT ·nearestToFour(SB), NOSPLIT, $0-24
	MOVQ out+0(FP), DI
	MOVQ four+8(FP), SI
	MOVQ others+16(FP), DX
	FIELD_OF_FOUR(0, X0, Y0)       // x
	FIELD_OF_FOUR(8, X1, Y1)       // y
	FIELD_OF_FOUR(16, X2, Y2)      // id
	VBROADCASTSD infinity<>(SB), Y3 // the least squared distance
	VPXOR Y4, Y4, Y4               // its id
	VPXOR Y5, Y5, Y5               // whether it is tied
	MOVQ $3, BX

slice:
	MOVQ (DX), SI
	MOVQ 8(DX), CX
	TESTQ CX, CX
	JZ next

loop:
	VBROADCASTSD (SI), Y6
	VBROADCASTSD 8(SI), Y7
	VPBROADCASTQ 16(SI), Y8
	VSUBPD Y0, Y6, Y6
	VSUBPD Y1, Y7, Y7
	VMULPD Y6, Y6, Y6
	VMULPD Y7, Y7, Y7
	VADDPD Y7, Y6, Y6
	VPCMPEQQ Y2, Y8, Y7
	VORPD Y7, Y6, Y6 // NaN for the point itself
	VCMPPD EQUAL, Y3, Y6, Y7
	VORPD Y7, Y5, Y5
	VCMPPD LESS, Y3, Y6, Y7
	VANDNPD Y5, Y7, Y5
	VBLENDVPD Y7, Y8, Y4, Y4
	VMINPD Y3, Y6, Y3 // It keeps Y3 if Y6 is NaN.
	ADDQ $24, SI
	DECQ CX
	JNZ loop

next:
	ADDQ $24, DX
	DECQ BX
	JNZ slice
	VORPD Y5, Y3, Y3
	VMOVUPD Y3, (DI)
	VMOVUPD Y4, 32(DI)
	VZEROUPPER
	RET

// func prefetch(address unsafe.Pointer)
TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVQ address+0(FP), AX
	PREFETCHT1 (AX)
	RET

// func prefetchAll(address unsafe.Pointer, size uintptr)
TEXT ·prefetchAll(SB), NOSPLIT, $0-16
	MOVQ address+0(FP), AX
	MOVQ size+8(FP), CX

loop:
	PREFETCHT1 (AX)
	ADDQ $64, AX
	SUBQ $64, CX
	JG loop
	RET

// func prefetchEach(lanes []uint8, ids *Lanes, mask int64, column unsafe.Pointer, itemSize uintptr)
TEXT ·prefetchEach(SB), NOSPLIT, $0-56
	MOVQ lanes_base+0(FP), R11
	MOVQ lanes_len+8(FP), CX
	MOVQ ids+24(FP), SI
	MOVQ mask+32(FP), BX
	MOVQ column+40(FP), DX
	MOVQ itemSize+48(FP), R9
	XORQ AX, AX

loop:
	MOVBQZX (R11)(AX*1), R12
	CVTTSD2SQ (SI)(R12*8), R10
	ANDQ BX, R10
	IMULQ R9, R10
	PREFETCHT1 (DX)(R10*1) // Any address will do.
	INCQ AX
	CMPQ AX, CX
	JB loop
	RET
