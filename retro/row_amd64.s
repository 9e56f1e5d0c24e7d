//go:build !purego

// The vector twins of the portable operations in row.go. A row is 16 vectors of
// four words, so two vectors hold one rank of the white king.

#include "go_asm.h"
#include "textflag.h"

// SPLAT fills vector y, whose low half is x, with a word.
#define SPLAT(word, x, y) \
	MOVQ         word, AX \
	VMOVQ        AX, x    \
	VPBROADCASTQ x, y

// ADD_TO ORs y into memory, and spoils y.
#define ADD_TO(y, memory) \
	VPOR    memory, y, y \
	VMOVDQU y, memory

// NEXT repeats a loop, with CX as its offset, to the end of the row.
#define NEXT(bytes, loop) \
	ADDQ $bytes, CX          \
	CMPQ CX, $const_rowBytes \
	JB   loop

// EACH_QUARTER repeats a macro for each four vectors of a row.
#define EACH_QUARTER(do) do(0); do(128); do(256); do(384)

#define COMBINE_ONE(offset, y) \
	VPXOR   offset(BX), Y5, y \
	VPAND   offset(SI), y, y  \
	VMOVDQU y, offset(DI)     \
	VPOR    y, Y6, Y6

#define COMBINE(offset) \
	COMBINE_ONE(offset, Y0); COMBINE_ONE((offset+32), Y1) \
	COMBINE_ONE((offset+64), Y2); COMBINE_ONE((offset+96), Y3)

// func combineAVX2(r, a, b *row, invert uint64) bool
TEXT ·combineAVX2(SB), NOSPLIT, $0-33
	MOVQ         r+0(FP), DI
	MOVQ         a+8(FP), SI
	MOVQ         b+16(FP), BX
	VPBROADCASTQ invert+24(FP), Y5
	VPXOR        Y6, Y6, Y6
	EACH_QUARTER(COMBINE)
	VPTEST       Y6, Y6
	SETNE        ret+32(FP)
	VZEROUPPER
	RET

#define SPLIT_ONE(offset) \
	VMOVDQU offset(DI), Y0     \
	VPAND   offset(SI), Y0, Y1 \
	VPXOR   Y1, Y0, Y0         \
	VMOVDQU Y1, offset(DI)     \
	VMOVDQU Y0, offset(BX)     \
	VPOR    Y1, Y5, Y5         \
	VPOR    Y0, Y6, Y6

#define SPLIT(offset) \
	SPLIT_ONE(offset); SPLIT_ONE((offset+32)); SPLIT_ONE((offset+64)); SPLIT_ONE((offset+96))

// func splitAVX2(r, other, rest *row) (kept, moved bool)
TEXT ·splitAVX2(SB), NOSPLIT, $0-26
	MOVQ   r+0(FP), DI
	MOVQ   other+8(FP), SI
	MOVQ   rest+16(FP), BX
	VPXOR  Y5, Y5, Y5
	VPXOR  Y6, Y6, Y6
	EACH_QUARTER(SPLIT)
	VPTEST Y5, Y5
	SETNE  kept+24(FP)
	VPTEST Y6, Y6
	SETNE  moved+25(FP)
	VZEROUPPER
	RET

// EACH_PAIR repeats a macro for four vectors, with two registers for each.
#define EACH_PAIR(do) do(0, Y0, Y4); do(32, Y1, Y5); do(64, Y2, Y6); do(96, Y3, Y7)

#define BEGIN(offset, sum, labelled) \
	VPXOR sum, sum, sum \
	VPXOR labelled, labelled, labelled

#define UNGRAY(offset, sum, labelled) \
	VPXOR offset(AX), sum, sum \
	VPOR  sum, labelled, labelled

#define PUT_BIT(offset, sum, labelled) VMOVDQU sum, offset(BX)

// RESULTS stores the wins, the draws and the losses, and leaves the wins in sum.
#define RESULTS(offset, sum, labelled) \
	VMOVDQU (offset)(SI), Y8        \
	VPANDN  labelled, Y8, sum       \
	VMOVDQU sum, offset(R10)(CX*1)  \
	VPANDN  Y8, labelled, Y9        \
	VMOVDQU Y9, offset(R11)(CX*1)   \
	VPAND   Y8, labelled, Y9        \
	VMOVDQU Y9, offset(R12)(CX*1)

#define ADD_PARITY(offset, sum, labelled) VPXOR (const_rowBytes+offset)(SI), sum, sum

#define BORROW(offset, sum, borrow) \
	VPXOR   offset(BX), borrow, sum \
	VMOVDQU sum, offset(BX)         \
	VPAND   sum, borrow, borrow

// func decodeAVX2(planes []row, used label, bits int, wins, draws, losses *game.KingSet, plies *[labelBits]game.KingSet)
// A quarter of the row at a time goes down the planes of the plies, and then up.
TEXT ·decodeAVX2(SB), NOSPLIT, $0-72
	MOVQ    planes_base+0(FP), SI
	MOVQ    planes_len+8(FP), R9
	SHLQ    $9, R9
	MOVWLZX used+24(FP), R8
	MOVQ    bits+32(FP), R13
	MOVQ    wins+40(FP), R10
	MOVQ    draws+48(FP), R11
	MOVQ    losses+56(FP), R12
	MOVQ    plies+64(FP), DI
	XORL    CX, CX

quarter:
	EACH_PAIR(BEGIN)
	LEAQ (SI)(R9*1), AX
	MOVQ R13, DX
	MOVQ R13, BX
	SHLQ $9, BX
	ADDQ DI, BX

down:
	DECQ DX
	JLE  results
	BTL  DX, R8
	JCC  unused
	SUBQ $const_rowBytes, AX
	EACH_PAIR(UNGRAY)

unused:
	SUBQ $const_rowBytes, BX
	EACH_PAIR(PUT_BIT)
	JMP  down

results:
	EACH_PAIR(RESULTS)
	TESTL $1, R8
	JZ    parity
	EACH_PAIR(ADD_PARITY)

parity:
	MOVQ DI, BX
	EACH_PAIR(PUT_BIT)
	MOVQ R13, DX

up:
	DECQ DX
	JLE  next
	ADDQ $const_rowBytes, BX
	EACH_PAIR(BORROW)
	JMP  up

next:
	ADDQ $128, SI
	ADDQ $128, DI
	NEXT(128, quarter)
	VZEROUPPER
	RET

// APPLY combines a vector of the row at SI into that of the row at DI.
#define APPLY(op, offset) \
	VMOVDQU offset(SI), Y0     \
	op      offset(DI), Y0, Y0 \
	VMOVDQU Y0, offset(DI)

#define ADD(offset) \
	APPLY(VPOR, offset); APPLY(VPOR, (offset+32)); APPLY(VPOR, (offset+64)); APPLY(VPOR, (offset+96))

#define TOGGLE(offset) \
	APPLY(VPXOR, offset); APPLY(VPXOR, (offset+32)); APPLY(VPXOR, (offset+64)); APPLY(VPXOR, (offset+96))

// func addAVX2(r, other *row)
TEXT ·addAVX2(SB), NOSPLIT, $0-16
	MOVQ r+0(FP), DI
	MOVQ other+8(FP), SI
	EACH_QUARTER(ADD)
	VZEROUPPER
	RET

// func toggleAVX2(r, other *row)
TEXT ·toggleAVX2(SB), NOSPLIT, $0-16
	MOVQ r+0(FP), DI
	MOVQ other+8(FP), SI
	EACH_QUARTER(TOGGLE)
	VZEROUPPER
	RET

#define COUNT(offset) \
	POPCNTQ offset(SI)(CX*1), BX \
	ADDQ    BX, AX

// func countAVX2(r *row) int
TEXT ·countAVX2(SB), NOSPLIT, $0-16
	MOVQ r+0(FP), SI
	XORL AX, AX
	XORL CX, CX

loop:
	COUNT(0); COUNT(8); COUNT(16); COUNT(24)
	COUNT(32); COUNT(40); COUNT(48); COUNT(56)
	NEXT(64, loop)
	MOVQ AX, ret+8(FP)
	RET

// EMPTY_WORDS sets in AX a bit for each empty word of a vector.
#define EMPTY_WORDS(offset) \
	VPCMPEQQ  offset(SI), Y0, Y1 \
	VMOVMSKPD Y1, BX             \
	SHLQ      $(offset/8), BX    \
	ORQ       BX, AX

#define EMPTY(offset) \
	EMPTY_WORDS(offset); EMPTY_WORDS((offset+32)); EMPTY_WORDS((offset+64)); EMPTY_WORDS((offset+96))

// func whiteSquaresAVX2(r *row) uint64
TEXT ·whiteSquaresAVX2(SB), NOSPLIT, $0-16
	MOVQ  r+0(FP), SI
	XORL  AX, AX
	VPXOR Y0, Y0, Y0
	EACH_QUARTER(EMPTY)
	NOTQ  AX
	MOVQ  AX, ret+8(FP)
	VZEROUPPER
	RET

// The left shifts that bring bits 28 to 31, then 60 to 63, to the sign.
DATA toSign<>+0(SB)/8, $35
DATA toSign<>+8(SB)/8, $34
DATA toSign<>+16(SB)/8, $33
DATA toSign<>+24(SB)/8, $32
DATA toSign<>+32(SB)/8, $3
DATA toSign<>+40(SB)/8, $2
DATA toSign<>+48(SB)/8, $1
DATA toSign<>+56(SB)/8, $0
GLOBL toSign<>(SB), RODATA|NOPTR, $64

// GATHER adds one vector of a linked row to sum. The link's squares mask the
// black king through Y8, and the white king through the signs of Y9, which then
// move on to the vector below.
#define GATHER(offset, sum) \
	VPMASKMOVQ offset(AX), Y9, Y10 \
	VPSLLQ     $4, Y9, Y9          \
	VPAND      Y8, Y10, Y10        \
	VPOR       Y10, sum, sum

#define LOAD(offset, sum) VMOVDQU offset(DI)(CX*1), sum
#define STORE(offset, sum) VMOVDQU sum, offset(DI)(CX*1)

#define EACH_VECTOR(do) \
	do(224, Y7); do(192, Y6); do(160, Y5); do(128, Y4) \
	do(96, Y3); do(64, Y2); do(32, Y1); do(0, Y0)

// func addLinkedAVX2(r *row, rows []row, links []link)
// Half a row at a time is summed in registers.
TEXT ·addLinkedAVX2(SB), NOSPLIT, $0-56
	MOVQ r+0(FP), DI
	MOVQ rows_base+8(FP), SI
	LEAQ toSign<>(SB), R8
	XORL CX, CX

half:
	EACH_VECTOR(LOAD)
	VMOVDQU (R8), Y11
	MOVQ    links_base+32(FP), BX
	MOVQ    links_len+40(FP), DX
	JMP     more

gather:
	MOVL         link_row(BX), AX
	SHLQ         $9, AX
	ADDQ         SI, AX
	VPBROADCASTQ link_squares(BX), Y8
	VPSLLVQ      Y11, Y8, Y9
	EACH_VECTOR(GATHER)
	ADDQ         $link__size, BX

more:
	DECQ DX
	JGE  gather
	EACH_VECTOR(STORE)
	ADDQ $256, SI
	ADDQ $32, R8
	NEXT(256, half)
	VZEROUPPER
	RET

#define EACH_RANK(do) \
	do(0, Z0); do(1, Z1); do(2, Z2); do(3, Z3) \
	do(4, Z4); do(5, Z5); do(6, Z6); do(7, Z7)

#define LOAD_RANK(rank, sum) VMOVDQU64 (rank*64)(DI), sum
#define STORE_RANK(rank, sum) VMOVDQU64 sum, (rank*64)(DI)

// GATHER_RANK is GATHER for a whole rank, with the white king masked through K1.
#define GATHER_RANK(rank, sum) \
	KMOVB      (link_squares+rank)(BX), K1 \
	VPTERNLOGQ $0xf8, (rank*64)(AX), Z8, K1, sum

// func addLinkedAVX512(r *row, rows []row, links []link)
TEXT ·addLinkedAVX512(SB), NOSPLIT, $0-56
	MOVQ r+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ links_base+32(FP), BX
	MOVQ links_len+40(FP), DX
	EACH_RANK(LOAD_RANK)
	JMP  more

gather:
	MOVL         link_row(BX), AX
	SHLQ         $9, AX
	ADDQ         SI, AX
	VPBROADCASTQ link_squares(BX), Z8
	EACH_RANK(GATHER_RANK)
	ADDQ         $link__size, BX

more:
	DECQ DX
	JGE  gather
	EACH_RANK(STORE_RANK)
	VZEROUPPER
	RET

#define PREFETCH(offset) PREFETCHT0 offset(SI); PREFETCHT0 (offset+64)(SI)

// func prefetchSSE(r *row)
TEXT ·prefetchSSE(SB), NOSPLIT, $0-8
	MOVQ r+0(FP), SI
	EACH_QUARTER(PREFETCH)
	RET

// func prefetchBytesSSE(start unsafe.Pointer, bytes uintptr)
TEXT ·prefetchBytesSSE(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ bytes+8(FP), CX

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	SUBQ       $64, CX
	JG         line
	RET

#define CLEAR(offset, sum) VPXOR sum, sum, sum

#define LAND(offset, sum) \
	VPAND offset(AX), Y8, Y9 \
	VPOR  Y9, sum, sum

// STEP_BACK adds the squares around those of y. A byte's overflow is lost, so
// doubling it is a step toward the h-file.
#define STEP_BACK(offset, y) \
	VPADDB y, y, Y8    \
	VPANDN y, Y11, Y9  \
	VPSRLQ $1, Y9, Y9  \
	VPOR   Y9, Y8, Y8  \
	VPOR   Y8, y, y    \
	VPSLLQ $8, y, Y9   \
	VPSRLQ $8, y, y    \
	VPOR   Y9, Y8, Y8  \
	VPOR   Y8, y, y    \
	ADD_TO(y, offset(DI)(CX*1))

// func addBlackLinkedAVX2(r *row, rows []row, links []link)
TEXT ·addBlackLinkedAVX2(SB), NOSPLIT, $0-56
	MOVQ r+0(FP), DI
	MOVQ rows_base+8(FP), SI
	SPLAT($const_fileA, X11, Y11)
	XORL CX, CX

half:
	EACH_VECTOR(CLEAR)
	MOVQ links_base+32(FP), BX
	MOVQ links_len+40(FP), DX
	JMP  more

gather:
	MOVL         link_row(BX), AX
	SHLQ         $9, AX
	ADDQ         SI, AX
	VPBROADCASTQ link_squares(BX), Y8
	EACH_VECTOR(LAND)
	ADDQ         $link__size, BX

more:
	DECQ DX
	JGE  gather
	EACH_VECTOR(STEP_BACK)
	ADDQ $256, SI
	NEXT(256, half)
	VZEROUPPER
	RET

// func addWhiteStepsAVX2(r, source *row)
// Y4 and Y5 carry what the rank below gives to this one.
TEXT ·addWhiteStepsAVX2(SB), NOSPLIT, $0-16
	MOVQ  r+0(FP), DI
	MOVQ  source+8(FP), SI
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	XORL  CX, CX

rank:
	VMOVDQU (SI)(CX*1), Y0       // files a b c d
	VMOVDQU 32(SI)(CX*1), Y1     // e f g h
	VPERMQ  $0x91, Y0, Y2        // b a b c
	VPERMQ  $0xb9, Y1, Y3        // f g h g
	VPOR    8(SI)(CX*1), Y2, Y2  // b c d e
	VPOR    24(SI)(CX*1), Y3, Y3 // d e f g
	VPOR    Y2, Y4, Y6
	VPOR    Y3, Y5, Y7
	ADD_TO(Y6, (DI)(CX*1))
	ADD_TO(Y7, 32(DI)(CX*1))
	VPOR    Y2, Y0, Y4
	VPOR    Y3, Y1, Y5
	TESTQ   CX, CX
	JZ      next
	VPOR    -64(DI)(CX*1), Y4, Y6
	VPOR    -32(DI)(CX*1), Y5, Y7
	VMOVDQU Y6, -64(DI)(CX*1)
	VMOVDQU Y7, -32(DI)(CX*1)

next:
	NEXT(64, rank)
	VZEROUPPER
	RET

// func addFlippedAVX2(r, source *row, f *flip)
TEXT ·addFlippedAVX2(SB), NOSPLIT, $0-24
	MOVQ           r+0(FP), DI
	MOVQ           source+8(FP), SI
	MOVQ           f+16(FP), BX
	VMOVDQU        flip_halves(BX), Y4
	VBROADCASTI128 flip_ranks(BX), Y5
	VBROADCASTI128 flip_low(BX), Y6
	VBROADCASTI128 flip_high(BX), Y7
	MOVQ           flip_offset(BX), BX
	SPLAT($0x0f0f0f0f0f0f0f0f, X8, Y8)
	XORL           CX, CX

loop:
	MOVQ    CX, AX
	XORQ    BX, AX
	VPERMD  (SI)(AX*1), Y4, Y0
	VPSHUFB Y5, Y0, Y0
	VPSRLQ  $4, Y0, Y1
	VPAND   Y8, Y0, Y0
	VPAND   Y8, Y1, Y1
	VPSHUFB Y0, Y6, Y0
	VPSHUFB Y1, Y7, Y1
	VPOR    Y1, Y0, Y0
	ADD_TO(Y0, (DI)(CX*1))
	NEXT(32, loop)
	VZEROUPPER
	RET

// SWAP_BITS is swapBits on each word of y.
#define SWAP_BITS(y, upper, distance) \
	VPSLLQ $distance, y, Y4  \
	VPXOR  y, Y4, Y4         \
	VPAND  upper, Y4, Y4     \
	VPXOR  Y4, y, y          \
	VPSRLQ $distance, Y4, Y4 \
	VPXOR  Y4, y, y

#define ADD_TRANSPOSED(y, offset) \
	SWAP_BITS(y, Y8, 28) \
	SWAP_BITS(y, Y9, 14) \
	SWAP_BITS(y, Y10, 7) \
	ADD_TO(y, offset(DI))

// QUARTER transposes the white king's squares in a quarter of the board, and
// then the black king's in each word.
#define QUARTER(from, to) \
	VMOVDQU     from(SI), Y0           \
	VMOVDQU     (from+128)(SI), Y2     \
	VPUNPCKLQDQ (from+64)(SI), Y0, Y4  \
	VPUNPCKHQDQ (from+64)(SI), Y0, Y5  \
	VPUNPCKLQDQ (from+192)(SI), Y2, Y6 \
	VPUNPCKHQDQ (from+192)(SI), Y2, Y7 \
	VPERM2I128  $0x20, Y6, Y4, Y0      \
	VPERM2I128  $0x20, Y7, Y5, Y1      \
	VPERM2I128  $0x31, Y6, Y4, Y2      \
	VPERM2I128  $0x31, Y7, Y5, Y3      \
	ADD_TRANSPOSED(Y0, to)             \
	ADD_TRANSPOSED(Y1, (to+64))        \
	ADD_TRANSPOSED(Y2, (to+128))       \
	ADD_TRANSPOSED(Y3, (to+192))

// func addTransposedAVX2(r, source *row)
TEXT ·addTransposedAVX2(SB), NOSPLIT, $0-16
	MOVQ r+0(FP), DI
	MOVQ source+8(FP), SI
	SPLAT($0x0f0f0f0f00000000, X8, Y8)
	SPLAT($0x3333000033330000, X9, Y9)
	SPLAT($0x5500550055005500, X10, Y10)
	QUARTER(0, 0)
	QUARTER(32, 256)
	QUARTER(256, 32)
	QUARTER(288, 288)
	VZEROUPPER
	RET

// SWAP_BLOCKS swaps the high blocks of bits of a with the low ones of b.
#define SWAP_BLOCKS(a, b, size, low) \
	VPSRLQ $size, a, Y8  \
	VPXOR  b, Y8, Y8     \
	VPAND  low, Y8, Y8   \
	VPXOR  Y8, b, b      \
	VPSLLQ $size, Y8, Y8 \
	VPXOR  Y8, a, a

#define SWAP_FOUR(a, b, c, d, e, f, g, h, size, low) \
	SWAP_BLOCKS(a, b, size, low); SWAP_BLOCKS(c, d, size, low) \
	SWAP_BLOCKS(e, f, size, low); SWAP_BLOCKS(g, h, size, low)

#define EACH_HALF_RANK(do) \
	do(0, Y0); do(64, Y1); do(128, Y2); do(192, Y3) \
	do(256, Y4); do(320, Y5); do(384, Y6); do(448, Y7)

// func swapKingsAVX2(r *row)
// The kings' ranks are swapped first, and then their files.
TEXT ·swapKingsAVX2(SB), NOSPLIT, $0-8
	MOVQ r+0(FP), DI
	SPLAT($0x00000000ffffffff, X9, Y9)
	SPLAT($0x0000ffff0000ffff, X10, Y10)
	SPLAT($0x00ff00ff00ff00ff, X11, Y11)
	XORL CX, CX

ranks:
	EACH_HALF_RANK(LOAD)
	SWAP_FOUR(Y0, Y4, Y1, Y5, Y2, Y6, Y3, Y7, 32, Y9)
	SWAP_FOUR(Y0, Y2, Y1, Y3, Y4, Y6, Y5, Y7, 16, Y10)
	SWAP_FOUR(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, 8, Y11)
	EACH_HALF_RANK(STORE)
	XORQ $32, CX
	JNZ  ranks

	SPLAT($0x0f0f0f0f0f0f0f0f, X9, Y9)
	SPLAT($0x3333333333333333, X10, Y10)
	SPLAT($0x5555555555555555, X11, Y11)

files:
	LOAD(0, Y0)                   // files a b c d
	LOAD(32, Y1)                  // e f g h
	SWAP_BLOCKS(Y0, Y1, 4, Y9)
	VPERM2I128  $0x20, Y1, Y0, Y2 // a b e f
	VPERM2I128  $0x31, Y1, Y0, Y3 // c d g h
	SWAP_BLOCKS(Y2, Y3, 2, Y10)
	VPUNPCKLQDQ Y3, Y2, Y0        // a c e g
	VPUNPCKHQDQ Y3, Y2, Y1        // b d f h
	SWAP_BLOCKS(Y0, Y1, 1, Y11)
	VPUNPCKLQDQ Y1, Y0, Y2
	VPUNPCKHQDQ Y1, Y0, Y3
	VPERM2I128  $0x20, Y3, Y2, Y0
	VPERM2I128  $0x31, Y3, Y2, Y1
	STORE(0, Y0)
	STORE(32, Y1)
	NEXT(64, files)
	VZEROUPPER
	RET
