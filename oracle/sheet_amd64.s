//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A row is 128 bytes: four vectors, of two ranks each.

#define BROADCAST(pattern, x, y) \
	MOVL         $pattern, AX; \
	VMOVD        AX, x;        \
	VPBROADCASTD x, y

// SWAP exchanges the bits of b under a mask with the bits of a that lie n higher.
#define SWAP(a, b, n, mask) \
	VPSRLW $n, a, Y8;    \
	VPXOR  b, Y8, Y8;    \
	VPAND  mask, Y8, Y8; \
	VPXOR  Y8, b, b;     \
	VPSLLW $n, Y8, Y8;   \
	VPXOR  Y8, a, a

#define ZIP(low, high, a, b) \
	high    b, a, Y8; \
	low     b, a, a;  \
	VMOVDQA Y8, b

// TO_BYTES turns eight planes of four rows, in Y0 to Y7, into bytes. The swaps
// leave a file in each register, and the zips put the files side by side: each half
// of Y0, Y4, Y2, Y6, Y1, Y5, Y3 and Y7 then has the next two ranks of two rows.
#define TO_BYTES \
	SWAP(Y0, Y1, 1, Y10); SWAP(Y2, Y3, 1, Y10); SWAP(Y4, Y5, 1, Y10); SWAP(Y6, Y7, 1, Y10); \
	SWAP(Y0, Y2, 2, Y11); SWAP(Y1, Y3, 2, Y11); SWAP(Y4, Y6, 2, Y11); SWAP(Y5, Y7, 2, Y11); \
	SWAP(Y0, Y4, 4, Y12); SWAP(Y1, Y5, 4, Y12); SWAP(Y2, Y6, 4, Y12); SWAP(Y3, Y7, 4, Y12); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y0, Y1); ZIP(VPUNPCKLBW, VPUNPCKHBW, Y2, Y3);               \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y4, Y5); ZIP(VPUNPCKLBW, VPUNPCKHBW, Y6, Y7);               \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y0, Y2); ZIP(VPUNPCKLWD, VPUNPCKHWD, Y1, Y3);               \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y4, Y6); ZIP(VPUNPCKLWD, VPUNPCKHWD, Y5, Y7);               \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y4); ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y2, Y6);               \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y1, Y5); ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y3, Y7)

// PLIES loads plane i of the plies, inverted for the losses in Y14 and cut to the
// open set in Y15, and adds it to the distant set in Y13.
#define PLIES(i, y) \
	VMOVDQU (i*512)(SI), y; \
	VPOR    y, Y13, Y13;    \
	VPAND   Y15, y, y;      \
	VPXOR   Y14, y, y

// CELLS joins low bytes with the high bytes that wait on the stack.
#define CELLS(i, low) \
	VPUNPCKLBW   (i*32)(SP), low, Y8;   \
	VPUNPCKHBW   (i*32)(SP), low, Y9;   \
	VMOVDQU      X8, (i*32)(DI);        \
	VMOVDQU      X9, (i*32+16)(DI);     \
	VEXTRACTI128 $1, Y8, (i*32+256)(DI); \
	VEXTRACTI128 $1, Y9, (i*32+272)(DI)

// func decodeAVX2(dst *sheet, wins, draws, losses *game.KingSet, plies *[12]game.KingSet, open, distant *game.KingSet)
TEXT ·decodeAVX2(SB), NOSPLIT, $256-56
	MOVQ dst+0(FP), DI
	MOVQ wins+8(FP), R8
	MOVQ draws+16(FP), R9
	MOVQ losses+24(FP), R10
	MOVQ plies+32(FP), SI
	MOVQ open+40(FP), R11
	MOVQ distant+48(FP), R12
	BROADCAST(0x55555555, X10, Y10)
	BROADCAST(0x33333333, X11, Y11)
	BROADCAST(0x0f0f0f0f, X12, Y12)
	XORQ CX, CX

rows:
	VMOVDQU (R11)(CX*1), Y15
	VPAND   (R10)(CX*1), Y15, Y14
	VPXOR   Y13, Y13, Y13

	PLIES(8, Y0); PLIES(9, Y1); PLIES(10, Y2); PLIES(11, Y3)
	VMOVDQA Y14, Y4
	VPAND   (R8)(CX*1), Y15, Y5
	VMOVDQA Y5, Y6
	VPAND   (R9)(CX*1), Y15, Y7
	VPOR    Y14, Y7, Y7
	TO_BYTES
	VMOVDQU Y0, 0(SP)
	VMOVDQU Y4, 32(SP)
	VMOVDQU Y2, 64(SP)
	VMOVDQU Y6, 96(SP)
	VMOVDQU Y1, 128(SP)
	VMOVDQU Y5, 160(SP)
	VMOVDQU Y3, 192(SP)
	VMOVDQU Y7, 224(SP)

	PLIES(0, Y0); PLIES(1, Y1); PLIES(2, Y2); PLIES(3, Y3)
	PLIES(4, Y4); PLIES(5, Y5); PLIES(6, Y6); PLIES(7, Y7)
	VMOVDQU Y13, (R12)(CX*1)
	TO_BYTES
	CELLS(0, Y0); CELLS(1, Y4); CELLS(2, Y2); CELLS(3, Y6)
	CELLS(4, Y1); CELLS(5, Y5); CELLS(6, Y3); CELLS(7, Y7)

	ADDQ $512, DI
	ADDQ $32, SI
	ADDQ $32, CX
	CMPQ CX, $512
	JB   rows
	VZEROUPPER
	RET

#define RAISE(at) \
	VMOVDQU at(SI), Y0;     \
	VPMAXUW at(DI), Y0, Y0; \
	VMOVDQU Y0, at(DI)

// func raiseAVX2(dst, src *sheet)
TEXT ·raiseAVX2(SB), NOSPLIT, $0-16
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ $64, CX

row:
	RAISE(0); RAISE(32); RAISE(64); RAISE(96)
	ADDQ $128, SI
	ADDQ $128, DI
	DECQ CX
	JNZ  row
	VZEROUPPER
	RET

// BESIDE sets sides to the larger of the rows on the two neighbouring files, and
// three to the largest with the row between them.
#define BESIDE(rank, sides, three) \
	VMOVDQU (rank*1024)(R8), sides;        \
	VPMAXUW (rank*1024)(R9), sides, sides; \
	VPMAXUW (rank*1024)(SI), sides, three

// CLIMB finishes a rank, with the three below in Y0 and its own BESIDE in Y1 and
// Y2, and moves these up.
#define CLIMB(rank) \
	BESIDE((rank+1), Y3, Y4);    \
	VPMAXUW Y0, Y1, Y1;          \
	VPMAXUW Y4, Y1, Y1;          \
	VMOVDQU Y1, (rank*1024)(DI); \
	VMOVDQA Y2, Y0;              \
	VMOVDQA Y3, Y1;              \
	VMOVDQA Y4, Y2

// func stepWhiteKingAVX2(dst, src *sheet)
TEXT ·stepWhiteKingAVX2(SB), NOSPLIT, $0-16
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	XORQ CX, CX

vector:
	// At an edge, the one neighbouring file stands for both.
	LEAQ    -128(SI), R8
	LEAQ    128(SI), R9
	CMPQ    CX, $4
	CMOVQLT R9, R8
	CMPQ    CX, $28
	CMOVQGE R8, R9

	VPXOR   Y0, Y0, Y0
	BESIDE(0, Y1, Y2)
	CLIMB(0); CLIMB(1); CLIMB(2); CLIMB(3); CLIMB(4); CLIMB(5); CLIMB(6)
	VPMAXUW Y0, Y1, Y1
	VMOVDQU Y1, (7*1024)(DI)

	ADDQ $32, SI
	ADDQ $32, DI
	INCQ CX
	CMPQ CX, $32
	JB   vector
	VZEROUPPER
	RET

// ALONG is like BESIDE for the cells of two ranks. A shift stays within a rank.
#define ALONG(at, sides, three) \
	VMOVDQU at(SI), three;    \
	VPSLLDQ $2, three, sides; \
	VPSRLDQ $2, three, Y8;    \
	VPMAXUW Y8, sides, sides; \
	VPMAXUW sides, three, three

// ACROSS finishes two ranks, given the threes of the ranks below them, and leaves
// those of the ranks above.
#define ACROSS(at, sides, three, next, below, above) \
	VPERM2I128 $0x21, next, three, above; \
	VPMAXUW    below, sides, sides;       \
	VPMAXUW    above, sides, sides;       \
	VMOVDQU    sides, at(DI)

// func stepBlackKingAVX2(dst, src *sheet)
TEXT ·stepBlackKingAVX2(SB), NOSPLIT, $0-16
	MOVQ  dst+0(FP), DI
	MOVQ  src+8(FP), SI
	MOVQ  $64, CX
	VPXOR Y11, Y11, Y11

row:
	ALONG(0, Y0, Y4); ALONG(32, Y1, Y5); ALONG(64, Y2, Y6); ALONG(96, Y3, Y7)
	VPERM2I128 $0x21, Y4, Y11, Y9
	ACROSS(0, Y0, Y4, Y5, Y9, Y10)
	ACROSS(32, Y1, Y5, Y6, Y10, Y9)
	ACROSS(64, Y2, Y6, Y7, Y9, Y10)
	ACROSS(96, Y3, Y7, Y11, Y10, Y9)

	ADDQ $128, SI
	ADDQ $128, DI
	DECQ CX
	JNZ  row
	VZEROUPPER
	RET

#define STRIDE(at, run) \
	VPAND   at(AX), run, run; \
	VPMAXUW at(BX), run, run; \
	VPMAXUW at(DX), run, Y4;  \
	VMOVDQU Y4, at(DX)

// func sweepAVX2(l *line, strides []stride, white int)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-40
	MOVQ  l+0(FP), DI
	MOVQ  strides_base+8(FP), SI
	MOVQ  strides_len+16(FP), CX
	MOVQ  white+32(FP), AX
	SHLQ  $7, AX
	LEAQ  line_passes(DI), R8
	LEAQ  line_after(DI)(AX*1), R9
	LEAQ  line_best(DI)(AX*1), R10
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	TESTQ CX, CX
	JZ    done

stride:
	MOVBQZX stride_pass(SI), AX
	MOVBQZX stride_to(SI), BX
	MOVBQZX stride_from(SI), DX
	SHLQ    $7, AX
	IMUL3Q  $sheet__size, BX, BX
	IMUL3Q  $sheet__size, DX, DX
	ADDQ    R8, AX
	ADDQ    R9, BX
	ADDQ    R10, DX
	STRIDE(0, Y0); STRIDE(32, Y1); STRIDE(64, Y2); STRIDE(96, Y3)
	ADDQ    $stride__size, SI
	DECQ    CX
	JNZ     stride

done:
	VZEROUPPER
	RET

// MATCH tests that a stored cell and the best add up to 0, or to -2 if the best is
// below a draw. Y15 holds -2.
#define MATCH(at, y) \
	VMOVDQU  at(SI), y;    \
	VPSRAW   $15, y, Y2;   \
	VPANDN   Y15, Y2, Y2;  \
	VPADDW   at(DX), y, y; \
	VPCMPEQW Y2, y, y

// func mismatchAVX2(dst *game.KingSet, stored, best *sheet)
TEXT ·mismatchAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ stored+8(FP), DX
	MOVQ best+16(FP), SI
	BROADCAST(0xfffefffe, X15, Y15)
	MOVQ $128, CX

half:
	MATCH(0, Y0); MATCH(32, Y1)
	VPACKSSWB Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VPMOVMSKB Y0, AX
	NOTL      AX
	MOVL      AX, (DI)

	ADDQ $64, SI
	ADDQ $64, DX
	ADDQ $4, DI
	DECQ CX
	JNZ  half
	VZEROUPPER
	RET
