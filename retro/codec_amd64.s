//go:build !purego

// The vector twins of the portable operations in codec.go.

#include "go_asm.h"
#include "textflag.h"

// Where the choice of each of four words goes in their byte.
DATA choiceShifts<>+0(SB)/8, $0
DATA choiceShifts<>+8(SB)/8, $2
DATA choiceShifts<>+16(SB)/8, $4
DATA choiceShifts<>+24(SB)/8, $6
GLOBL choiceShifts<>(SB), RODATA|NOPTR, $32

// SCORE sets y to the words of Y0 XOR a guess, and score to four for each zero byte.
#define SCORE(distance, y, score) \
	VPXOR    (-8*distance)(SI), Y0, y \
	VPCMPEQB y, Y14, score            \
	VPAND    Y13, score, score        \
	VPSADBW  score, Y14, score

// TRY keeps in Y1 the best differences so far, and in Y2 their score plus their choice.
#define TRY(distance, choice) \
	SCORE(distance, Y3, Y4)  \
	VPOR      choice, Y4, Y4 \
	VPCMPGTQ  Y2, Y4, Y5     \
	VPMAXUD   Y4, Y2, Y2     \
	VBLENDVPD Y5, Y3, Y1, Y1

// func guessAVX2(w *window, chosen *choices, differences *row)
TEXT ·guessAVX2(SB), NOSPLIT, $0-24
	MOVQ         w+0(FP), SI
	MOVQ         chosen+8(FP), BX
	MOVQ         differences+16(FP), DI
	ADDQ         $(8*const_planeStart), SI
	VPXOR        Y14, Y14, Y14
	VPCMPEQB     Y12, Y12, Y12
	VPSRLQ       $63, Y12, Y10 // 1
	VPADDQ       Y10, Y10, Y11 // 2
	VPADDQ       Y10, Y11, Y12 // 3
	VPADDQ       Y11, Y11, Y13
	VPBROADCASTB X13, Y13      // 4 in each byte
	VMOVDQU      choiceShifts<>(SB), Y9
	XORL         CX, CX

loop:
	VMOVDQU (SI), Y0
	SCORE(1, Y1, Y2)
	TRY(8, Y10)
	TRY(64, Y11)
	TRY(const_planeStart, Y12)
	VMOVDQU Y1, (DI)

	VPAND        Y12, Y2, Y2
	VPSLLVQ      Y9, Y2, Y2
	VEXTRACTI128 $1, Y2, X3
	VPOR         X3, X2, X2
	VPSRLDQ      $8, X2, X3
	VPOR         X3, X2, X2
	VPEXTRB      $0, X2, (BX)(CX*1)

	ADDQ $32, SI
	ADDQ $32, DI
	INCL CX
	CMPL CX, $16
	JB   loop
	VZEROUPPER
	RET

// NEXT_WORD takes the lowest bit out of DX, and sets CX to its number.
#define NEXT_WORD \
	TZCNTQ DX, CX     \
	LEAQ   -1(DX), BX \
	ANDQ   BX, DX

// func squeezeAVX2(r *row, to *misses, words uint64, by *shuffles) int
TEXT ·squeezeAVX2(SB), NOSPLIT, $0-40
	MOVQ    r+0(FP), SI
	MOVQ    to+8(FP), DI
	MOVQ    words+16(FP), DX
	MOVQ    by+24(FP), R8
	MOVQ    DI, R9 // the next mask
	VPXOR   X2, X2, X2
	POPCNTQ DX, AX
	JZ      done

word:
	NEXT_WORD
	VMOVQ     (SI)(CX*8), X0
	VPCMPEQB  X0, X2, X1
	VPMOVMSKB X1, BX
	XORL      $0xffff, BX
	MOVB      BX, (R9)
	VMOVQ     (R8)(BX*8), X1
	VPSHUFB   X1, X0, X0
	VMOVQ     X0, (DI)(AX*1)
	POPCNTL   BX, BX
	ADDQ      BX, AX
	INCQ      R9
	TESTQ     DX, DX
	JNZ       word

done:
	MOVQ AX, ret+32(FP)
	RET

// func spreadAVX2(r *row, from *misses, words uint64, by *shuffles) int
TEXT ·spreadAVX2(SB), NOSPLIT, $0-40
	MOVQ    r+0(FP), DI
	MOVQ    from+8(FP), SI
	MOVQ    words+16(FP), DX
	MOVQ    by+24(FP), R8
	MOVQ    SI, R9 // the next mask
	POPCNTQ DX, AX
	JZ      done

word:
	NEXT_WORD
	MOVBLZX (R9), BX
	VMOVQ   (SI)(AX*1), X0
	VMOVQ   (R8)(BX*8), X1
	VPSHUFB X1, X0, X0
	VMOVQ   X0, (DI)(CX*8)
	POPCNTL BX, BX
	ADDQ    BX, AX
	INCQ    R9
	TESTQ   DX, DX
	JNZ     word

done:
	MOVQ AX, ret+32(FP)
	RET
