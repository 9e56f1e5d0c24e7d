//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// A set of kings is 512 bytes: sixteen vectors, of half a rank of the white king each.

// func flipAVX2(dst, src *game.KingSet, how *flipping)
TEXT ·flipAVX2(SB), NOSPLIT, $0-24
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           how+16(FP), AX
	MOVQ           flipping_vectors(AX), DX
	VMOVDQU        flipping_words(AX), Y8
	VBROADCASTI128 flipping_bytes(AX), Y9
	VBROADCASTI128 flipping_low(AX), Y10
	VBROADCASTI128 flipping_high(AX), Y11
	MOVL           $0x0f0f0f0f, AX
	VMOVD          AX, X12
	VPBROADCASTD   X12, Y12
	XORQ           CX, CX

vector:
	MOVQ    CX, BX
	XORQ    DX, BX
	VPERMD  (SI)(BX*1), Y8, Y0
	VPSHUFB Y9, Y0, Y0
	VPSRLW  $4, Y0, Y1
	VPAND   Y12, Y0, Y0
	VPAND   Y12, Y1, Y1
	VPSHUFB Y0, Y10, Y0
	VPSHUFB Y1, Y11, Y1
	VPOR    Y1, Y0, Y0
	VMOVDQU Y0, (DI)(CX*1)
	ADDQ    $32, CX
	CMPQ    CX, $512
	JB      vector
	VZEROUPPER
	RET

#define CONSTANT(pattern, x, y) \
	MOVQ         $pattern, AX; \
	VMOVQ        AX, x;        \
	VPBROADCASTQ x, y

#define EXCHANGE(y, distance, lower) \
	VPSRLQ $distance, y, Y8;  \
	VPXOR  y, Y8, Y8;         \
	VPAND  lower, Y8, Y8;     \
	VPXOR  Y8, y, y;          \
	VPSLLQ $distance, Y8, Y8; \
	VPXOR  Y8, y, y

// BLACK loads half a rank of the white king, with the black king's squares transposed.
#define BLACK(at, y) \
	VMOVDQU (at)(SI), y; \
	EXCHANGE(y, 7, Y10); EXCHANGE(y, 14, Y11); EXCHANGE(y, 28, Y12)

// QUARTER transposes a quarter of the white king's board.
#define QUARTER(from, to) \
	BLACK(from, Y0); BLACK(from+64, Y1); BLACK(from+128, Y2); BLACK(from+192, Y3); \
	VPUNPCKLQDQ Y1, Y0, Y4;        \
	VPUNPCKHQDQ Y1, Y0, Y5;        \
	VPUNPCKLQDQ Y3, Y2, Y6;        \
	VPUNPCKHQDQ Y3, Y2, Y7;        \
	VPERM2I128  $0x20, Y6, Y4, Y0; \
	VPERM2I128  $0x20, Y7, Y5, Y1; \
	VPERM2I128  $0x31, Y6, Y4, Y2; \
	VPERM2I128  $0x31, Y7, Y5, Y3; \
	VMOVDQU     Y0, (to)(DI);      \
	VMOVDQU     Y1, (to+64)(DI);   \
	VMOVDQU     Y2, (to+128)(DI);  \
	VMOVDQU     Y3, (to+192)(DI)

// func transposeAVX2(dst, src *game.KingSet)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-16
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	CONSTANT(0x00aa00aa00aa00aa, X10, Y10)
	CONSTANT(0x0000cccc0000cccc, X11, Y11)
	CONSTANT(0x00000000f0f0f0f0, X12, Y12)
	QUARTER(0, 0); QUARTER(32, 256); QUARTER(256, 32); QUARTER(288, 288)
	VZEROUPPER
	RET
